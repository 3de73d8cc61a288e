#include "animation/animation.h"

#include "layout/bounds.h"
#include "paint/glide.h"
#include "view/override.h"

enum { TURNING_CHANNELS = 1 << LUN_GLIDE_SCALE_X | 1 << LUN_GLIDE_ROTATE };

// LUN_GLIDE_CHANNELS if the property cannot glide.
static unsigned channel_of(lun_property property) {
  switch (property) {
  case LUN_P_opacity: return LUN_GLIDE_OPACITY;
  case LUN_P_translate_x: return LUN_GLIDE_X;
  case LUN_P_translate_y: return LUN_GLIDE_Y;
  case LUN_P_scale: return LUN_GLIDE_SCALE_X;
  case LUN_P_rotate: return LUN_GLIDE_ROTATE;
  case LUN_P_background: return LUN_GLIDE_BACKGROUND;
  default: return LUN_GLIDE_CHANNELS;
  }
}

static bool has(const lun_runner *runner, int channel) { return runner->channels & 1 << channel; }

static float number_at(const lun_runner *runner, int channel, float share) {
  return runner->from[channel] + runner->change[channel] * share;
}

// False unless all the segments can glide, side by side and at one pace.
static bool take_channels(lun_runner *runner, const lun_plan *plan) {
  for (uint32_t i = 0; i < plan->segments.count; i++) {
    const lun_segment *segment = &plan->segments.items[i];
    unsigned channel = channel_of(segment->property);
    if (channel == LUN_GLIDE_CHANNELS || has(runner, (int)channel)) return false;
    if (segment->duration != plan->length || lun_is_morphing(segment)) return false;
    const float *from = segment->from.blend.numbers;
    const float *to = segment->to.blend.numbers;
    bool is_translation = channel == LUN_GLIDE_X || channel == LUN_GLIDE_Y;
    // The sweep of a percentage would change with the view's size.
    if (is_translation && (from[1] != 0 || to[1] != 0)) return false;
    if (!lun_same_easing(&segment->easing, &plan->segments.items[0].easing)) return false;
    runner->channels |= 1U << channel;
    size_t count = segment->is_color ? 4 : lun_properties[segment->property].size / sizeof(float);
    if (is_translation) count = 1;
    for (size_t k = 0; k < count; k++) {
      runner->from[channel + k] = from[k];
      runner->change[channel + k] = to[k] - from[k];
    }
  }
  return true;
}

// What the view's transform does between these two shares.
static lun_sweep sweep_of(const lun_runner *runner, float least, float most) {
  lun_sweep sweep = {.shifts = LUN_EMPTY_BOX, .turns = has(runner, LUN_GLIDE_ROTATE)};
  const float ends[] = {least, most};
  for (size_t i = 0; i < LUN_COUNT(ends); i++) {
    lun_box shift = LUN_EMPTY_BOX;
    if (has(runner, LUN_GLIDE_X)) shift.x0 = shift.x1 = number_at(runner, LUN_GLIDE_X, ends[i]);
    if (has(runner, LUN_GLIDE_Y)) shift.y0 = shift.y1 = number_at(runner, LUN_GLIDE_Y, ends[i]);
    sweep.shifts = lun_box_union(sweep.shifts, shift);
    for (int channel = LUN_GLIDE_SCALE_X; channel <= LUN_GLIDE_SCALE_Y; channel++) {
      float scale = number_at(runner, channel, ends[i]);
      sweep.most_scale = lun_max(sweep.most_scale, fabsf(scale));
      sweep.turns |= scale < 0; // a mirror image lies across the pivot
    }
  }
  return sweep;
}

void lun_runner_try_to_glide(lun_runner *runner) {
  lun_animator *animator = runner->animation->animator;
  const lun_plan *plan = &runner->animation->plan;
  lun_view *view = runner->view;
  if (!view || !plan->segments.count || plan->callbacks.count || plan->length <= 0) return;
  if (view->props->layer || lun_text_around(view)) return;
  if (!(view->flags & LUN_OVERRIDDEN)) return; // there was no memory for the override
  const lun_easing *easing = &plan->segments.items[0].easing;
  float least, most;
  if (!take_channels(runner, plan) || !lun_easing_range(easing, &least, &most)) return;
  if (!lun_shortcut_take(&animator->tree->shortcuts, LUN_SHORTCUT_GLIDES)) return;
  lun_bounds_start_glide(animator->tree, view, sweep_of(runner, least, most));
  runner->rate = 1 / plan->length;
  runner->is_linear = easing->kind == LUN_EASING_LINEAR;
  runner->curve = lun_curve_of(&animator->curves, easing);
  // The last frame is left to lun_animation_step, which ends the animation.
  runner->glides_until = runner->started + fmin(lun_plan_seconds(plan), 1e12 * plan->length) - 1e-6;
}

static inline float share_at(const lun_runner *runner, double time) {
  float progress = lun_loop_share(time * runner->rate, runner->alternates);
  if (runner->is_linear) return progress;
  if (runner->curve) return lun_curve_at(runner->curve, progress);
  return lun_ease(&runner->animation->plan.segments.items[0].easing, progress);
}

static inline void turn(lun_glide *batch, const lun_runner *runner, float share, lun_props *props) {
  if (has(runner, LUN_GLIDE_SCALE_X)) {
    float old_scale[] = {props->scale[LUN_X], props->scale[LUN_Y]};
    props->scale[LUN_X] = number_at(runner, LUN_GLIDE_SCALE_X, share);
    props->scale[LUN_Y] = number_at(runner, LUN_GLIDE_SCALE_Y, share);
    lun_glide_rescale(batch->painter, runner->view, old_scale);
  }
  if (has(runner, LUN_GLIDE_ROTATE)) props->rotate = number_at(runner, LUN_GLIDE_ROTATE, share);
  lun_glide_turned(batch, runner->view);
}

static inline void recolor(lun_glide *batch, const lun_runner *runner, float share, lun_props *props) {
  lun_blend blend;
  for (int i = 0; i < 4; i++) blend.numbers[i] = number_at(runner, LUN_GLIDE_BACKGROUND + i, share);
  lun_color old_color = props->background.color;
  props->background.color = lun_blend_color(blend);
  if (lun_glide_recolor(batch->painter, runner->view, old_color)) lun_glide_add_damage(batch, runner->view);
}

static inline void glide(lun_glide *batch, const lun_runner *runner, double time) {
  float share = share_at(runner, time);
  lun_props *props = &lun_override_of(runner->view)->shown;
  if (has(runner, LUN_GLIDE_OPACITY))
    props->opacity = lun_clamp(number_at(runner, LUN_GLIDE_OPACITY, share), 0, 1);
  if (has(runner, LUN_GLIDE_X)) props->translate_x.offset = number_at(runner, LUN_GLIDE_X, share);
  if (has(runner, LUN_GLIDE_Y)) props->translate_y.offset = number_at(runner, LUN_GLIDE_Y, share);
  if (has(runner, LUN_GLIDE_BACKGROUND)) recolor(batch, runner, share, props);
  if (runner->channels & TURNING_CHANNELS)
    turn(batch, runner, share, props);
  else
    lun_glide_moved(batch, runner->view);
}

uint32_t lun_runners_glide(lun_animator *animator, uint32_t first, uint32_t end) {
  lun_glide batch = lun_glide_start(animator->painter);
  const lun_runner *runners = animator->runners.items;
  const lun_runner *runner = runners + first;
  const double *clocks = animator->timers->now;
  for (; runner < runners + end; runner++) {
    double now = clocks[runner->clock];
    if (now < runner->glides_until && now >= runner->started && lun_can_glide(runner->view))
      glide(&batch, runner, now - runner->started);
    else if (runner->animation)
      break;
  }
  lun_glide_end(&batch);
  return (uint32_t)(runner - runners);
}
