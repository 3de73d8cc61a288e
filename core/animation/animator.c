#include "animation/animation.h"

#include "animation/morph.h"
#include "layout/geometry.h"
#include "template/rows.h"
#include "view/restyle.h"
#include "view/stored.h"

lun_ticket *lun_animate(lun_animator *animator, lun_plan_subject subject, lun_value description,
                        lun_scope *owner, lun_error *error) {
  lun_plan plan;
  if (!lun_plan_parse(animator->tree, subject, description, &plan, error)) {
    lun_plan_free(animator->tree->graph, &plan);
    return NULL;
  }
  plan.delay += subject.delay;
  lun_context outer = lun_enter(animator->tree->graph, NULL);
  lun_animation *animation = lun_animation_start(animator, subject, &plan, owner);
  lun_leave(animator->tree->graph, outer);
  if (animation) return &animation->ticket;
  lun_out_of_memory(error);
  return NULL;
}

// Drops the runners of the animations that have ended.
static void close_gaps(lun_animator *animator) {
  lun_runner *runners = animator->runners.items;
  uint32_t count = 0;
  for (uint32_t i = 0; i < animator->runners.count; i++) {
    if (!runners[i].animation) continue;
    runners[i].animation->place = count;
    runners[count++] = runners[i];
  }
  animator->runners.count = count;
  animator->gap_count = 0;
}

bool lun_animator_step(lun_animator *animator) {
  // An animation that a callback starts has shown its start already, and waits for the next frame.
  uint32_t count = animator->runners.count;
  for (uint32_t i = 0; i < count; i++) {
    if (!animator->tree->reduces_motion) i = lun_runners_glide(animator, i, count);
    if (i == count) break;
    if (animator->runners.items[i].animation) lun_animation_step(animator->runners.items[i].animation);
  }
  // That moves every runner, so it waits until a quarter of them are gaps.
  if (4 * animator->gap_count >= animator->runners.count) close_gaps(animator);
  return count > 0;
}

bool lun_animator_is_busy(const lun_animator *animator) {
  for (uint32_t i = 0; i < animator->runners.count; i++)
    if (animator->runners.items[i].animation && !isinf(animator->runners.items[i].animation->plan.loops))
      return true;
  return false;
}

void lun_animator_free(lun_animator *animator) {
  lun_heap *heap = &animator->tree->env->heap;
  LUN_ARRAY_FREE(heap, animator->runners);
  LUN_ARRAY_FREE(heap, animator->entering);
  LUN_ARRAY_FREE(heap, animator->sprite_views);
  lun_hash_set_free(heap, &animator->of_states);
}

static lun_animation *animation_of(const lun_view *view, lun_property property) {
  lun_animation *each = view->extra ? lun_animation_extra_of(view)->animations : NULL;
  while (each && !lun_animation_changes(each, property)) each = each->next;
  return each;
}

static void interrupt(lun_animator *animator, lun_animation *animation, lun_property property) {
  lun_view *view = animation->view;
  lun_animation_give_up(animation, property);
  lun_animation_end_override(animator->tree, view, property);
}

void lun_animator_declaring(lun_animator *animator, lun_view *view, lun_property property) {
  lun_animation *animation = animation_of(view, property);
  if (animation && !animation->plan.returns) interrupt(animator, animation, property);
}

// Whether it was a part of the last frame. That includes a view that had nothing to paint because it was
// empty or out of sight, as a closed drawer is. Any other has no old look to start from.
static bool was_shown(const lun_view *view) {
  if (lun_is_painted(view)) return true;
  if (!lun_is_mounted(view)) return false;
  for (; view; view = view->parent)
    if (!view->props->visible || view->dirty & LUN_DIRTY_APPEARED) return false;
  return true;
}

// Gives the segment its two ends. False if they are the same, or there is nothing between them.
static bool find_ends(const lun_tree *tree, const lun_view *view, const lun_props *props,
                      lun_segment *segment) {
  lun_property property = segment->property;
  lun_goal from = lun_goal_of(tree, view, view->props, property);
  lun_goal to = lun_goal_of(tree, view, props, property);
  if (!from.is_blendable || !to.is_blendable) return false;
  segment->from = from.pose;
  segment->to = to.pose;
  segment->is_color = to.is_color;
  if (lun_is_morphing(segment))
    return from.pose.shape != to.pose.shape && lun_can_morph(property, from.pose, to.pose);
  if (property == LUN_P_radius) lun_match_corners(view, &segment->from.blend, &segment->to.blend);
  return !lun_same_datum(lun_blend_datum(property, from.pose.blend),
                         lun_blend_datum(property, to.pose.blend));
}

static bool start_transition(lun_animator *animator, lun_view *view, const lun_props *props,
                             lun_property property) {
  lun_tree *tree = animator->tree;
  const lun_transition *transition = props->transition ? (const void *)props->transition->text : NULL;
  if (!transition || !lun_property_set_has(&transition->properties, property)) return false;
  lun_timing timing = transition->timing;
  if (timing.duration <= 0 || !was_shown(view)) return false;
  lun_plan plan = {.length = timing.duration, .delay = timing.delay, .loops = 1, .returns = true};
  lun_segment segment = {
      .duration = timing.duration, .easing = timing.easing, .property = (uint16_t)property};
  if (!find_ends(tree, view, props, &segment) || !LUN_PUSH(&tree->env->heap, plan.segments, segment))
    return false;
  lun_string_retain(segment.from.shape);
  lun_string_retain(segment.to.shape);
  return lun_animation_start(animator, (lun_plan_subject){.view = view}, &plan, NULL);
}

void lun_animator_restyling(lun_animator *animator, lun_view *view, const lun_props *props,
                            lun_property_set changed) {
  LUN_TAKE_EACH_PROPERTY (property, &changed) {
    lun_animation *running = animation_of(view, property);
    if ((running && !running->plan.returns) || start_transition(animator, view, props, property)) continue;
    if (running) interrupt(animator, running, property);
  }
}

static void report_mistake(lun_env *env, const lun_view *view, lun_property occasion, const lun_string *place,
                           lun_error *error) {
  const lun_string *name = lun_view_name(view);
  lun_error_prefix(error, "%s: ", lun_properties[occasion].name);
  if (name) lun_error_prefix(error, "%s '%s': ", lun_kind_names[view->kind], name->text);
  lun_error_prefix(error, "%s: ", (place ? place : view->package->id)->text);
  lun_log_about(env, view->package->id->text, LUN_LOG_ERROR, error->message);
}

static lun_animation *play(lun_animator *animator, lun_view *view, lun_property occasion,
                           lun_value description, const lun_string *place, float delay) {
  lun_error error;
  lun_plan_subject subject = {.view = view, .is_entrance = occasion == LUN_P_enter, .delay = delay};
  lun_ticket *ticket = lun_animate(animator, subject, description, NULL, &error);
  if (!ticket) report_mistake(animator->tree->env, view, occasion, place, &error);
  return (lun_animation *)ticket;
}

// How many children of a view with `stagger` have begun to enter in this frame, and are in sight.
typedef struct queue {
  const lun_view *parent;
  uint32_t length;
} queue;

typedef struct entrances {
  lun_animator *animator;
  uint32_t first_runner; // of those that this frame starts
  LUN_ARRAY(queue) queues;
} entrances;

// The view that staggers this one's entrance, or NULL.
static lun_view *staggering_parent(const lun_view *view) {
  lun_view *parent = lun_is_boxless(view) ? NULL : lun_container_of(view);
  return parent && parent->props->stagger > 0 && view->props->visible ? parent : NULL;
}

// What is inside a view waits until that view's turn has come.
static float wait_of_ancestors(const entrances *job, const lun_view *view) {
  for (view = view->parent; view && job->queues.count; view = view->parent) {
    const lun_animation *newest = view->extra ? lun_animation_extra_of(view)->animations : NULL;
    if (newest && newest->place >= job->first_runner) return newest->stagger;
  }
  return 0;
}

// A transform may bring in what is laid out beyond the screen, or hold back for now what is laid out on it.
static bool is_in_sight(const lun_tree *tree, const lun_view *view) {
  lun_box screen = lun_box_grown(lun_border_box(tree->canvas), 1);
  if (lun_is_inline(view)) return true;
  if (lun_is_scrolled_away(view)) return false;
  return lun_box_overlaps(lun_canvas_rect(view), screen) ||
         lun_box_overlaps(lun_box_on_canvas(view, lun_border_box(view)), screen);
}

// NULL when out of memory.
static queue *queue_of(entrances *job, lun_view *parent) {
  lun_tree *tree = job->animator->tree;
  // Views come in the order of the document, so the queue is one of the last.
  for (uint32_t i = job->queues.count; i-- > 0;)
    if (job->queues.items[i].parent == parent) return &job->queues.items[i];
  // A scroll view that starts at its end has not gone there yet.
  for (lun_view *pane = parent; pane; pane = pane->parent)
    if (pane->kind == LUN_KIND_SCROLL) lun_scroll_clamp(tree, pane);
  if (!LUN_PUSH(&tree->env->heap, job->queues, ((queue){.parent = parent}))) return NULL;
  return &job->queues.items[job->queues.count - 1];
}

// Nobody waits for a view that cannot be seen.
static float take_turn(entrances *job, lun_view *parent, const lun_view *view) {
  queue *waiting = queue_of(job, parent);
  if (!waiting) return 0;
  float wait = parent->props->stagger * (float)waiting->length;
  waiting->length += is_in_sight(job->animator->tree, view);
  return wait;
}

// To the player, a row that a virtual list builds as it scrolls was there all along.
static bool has_only_scrolled_in(const lun_view *view) {
  for (const lun_view *row = view; row->parent; row = row->parent) {
    const lun_view *list = row->parent;
    const lun_rows *rows = lun_virtual_layout_of(list) ? lun_rows_of(list) : NULL;
    if (rows && rows->has_scrolled && was_shown(list) && !was_shown(row)) return true;
  }
  return false;
}

static lun_animation *fade_in(lun_animator *animator, lun_view *view, float delay) {
  lun_plan plan = {.length = lun_default_timing.duration, .delay = delay, .loops = 1, .returns = true};
  lun_segment segment = {.duration = plan.length,
                         .easing = lun_default_timing.easing,
                         .to.blend = {{view->props->opacity}},
                         .property = LUN_P_opacity};
  if (!LUN_PUSH(&animator->tree->env->heap, plan.segments, segment)) return NULL;
  return lun_animation_start(animator, (lun_plan_subject){.view = view}, &plan, NULL);
}

static void play_entrance(entrances *job, lun_view *view) {
  lun_value description = lun_stored_value(view, LUN_P_enter);
  lun_view *parent = staggering_parent(view);
  if ((description.type == LUN_NIL && !parent) || has_only_scrolled_in(view)) return;
  float wait = wait_of_ancestors(job, view) + (parent ? take_turn(job, parent, view) : 0);
  lun_animation *animation = description.type == LUN_NIL ? fade_in(job->animator, view, wait)
                                                         : play(job->animator, view, LUN_P_enter, description,
                                                                lun_stored_place(view, LUN_P_enter), wait);
  if (animation) animation->stagger = wait;
}

void lun_animator_play_entrances(lun_animator *animator) {
  if (!animator->entering.count) return;
  entrances job = {.animator = animator, .first_runner = animator->runners.count};
  for (uint32_t i = 0; i < animator->entering.count; i++) {
    lun_view *view = lun_resolve(animator->tree, animator->entering.items[i]);
    if (view) play_entrance(&job, view);
  }
  animator->entering.count = 0;
  LUN_ARRAY_FREE(&animator->tree->env->heap, job.queues);
}

double lun_animator_play_exit(lun_animator *animator, lun_view *view, bool then_destroy) {
  lun_tree *tree = animator->tree;
  lun_value description = lun_retain(was_shown(view) ? lun_stored_value(view, LUN_P_exit) : LUN_NIL_VALUE);
  lun_string *place =
      description.type != LUN_NIL ? lun_string_retain(lun_stored_place(view, LUN_P_exit)) : NULL;
  if (description.type != LUN_NIL && then_destroy) lun_view_freeze(tree, view);
  lun_animation *animation = description.type != LUN_NIL && lun_is_alive(view)
                                 ? play(animator, view, LUN_P_exit, description, place, 0)
                                 : NULL;
  lun_release(tree->graph, description);
  lun_string_release(tree->env, place);
  if (!animation) return 0;
  animation->destroys_view = then_destroy;
  animation->plan.loops = 1;
  animator->runners.items[animation->place].glides_until = 0;
  return fmax(animation->plan.delay + animation->plan.length, 1e-6);
}
