#include "animation/morph.h"

#include "style/path_value.h"

static float between(float from, float to, float share) { return from + (to - from) * share; }

// The end that has fewer shadows has transparent ones of the other end's shape.
static lun_shadow shadow_at(const lun_string *end, const lun_string *other, uint32_t index) {
  if (index < lun_shadow_count(end)) return *lun_shadow_at(end, index);
  lun_shadow shadow = *lun_shadow_at(other, index);
  shadow.color = 0;
  return shadow;
}

static lun_shadow shadow_between(lun_shadow from, lun_shadow to, float share) {
  lun_shadow shadow = {.x = between(from.x, to.x, share),
                       .y = between(from.y, to.y, share),
                       .blur = between(from.blur, to.blur, share),
                       .spread = between(from.spread, to.spread, share),
                       .color = lun_color_between(from.color, to.color, share),
                       .is_inset = share < 0.5F ? from.is_inset : to.is_inset};
  // One that changes sides fades out, and in again.
  if (from.is_inset != to.is_inset) shadow.color = lun_color_between(0, shadow.color, fabsf(2 * share - 1));
  return shadow;
}

static lun_string *blend_shadows(lun_env *env, const lun_string *from, const lun_string *to, float share) {
  lun_shadow shadows[LUN_MAX_SHADOWS];
  uint32_t count = 0;
  for (; count < lun_shadow_count(from) || count < lun_shadow_count(to); count++)
    shadows[count] = shadow_between(shadow_at(from, to, count), shadow_at(to, from, count), share);
  return lun_intern(env, shadows, count * sizeof *shadows);
}

// A plain colour is a gradient of the other end's shape that has that colour at every stop.
static lun_gradient gradient_at(lun_pose end, lun_pose other) {
  lun_gradient gradient;
  memcpy(&gradient, end.shape ? end.shape->text : other.shape->text, sizeof gradient);
  for (uint32_t i = 0; !end.shape && i < gradient.count; i++) gradient.colors[i] = lun_blend_color(end.blend);
  return gradient;
}

// The gradient that has fewer stops repeats its last.
static uint32_t stop_of(const lun_gradient *gradient, uint32_t stop) {
  return stop < gradient->count ? stop : gradient->count - 1;
}

static lun_string *blend_gradients(lun_env *env, lun_pose start, lun_pose end, float share) {
  lun_gradient from = gradient_at(start, end);
  lun_gradient to = gradient_at(end, start);
  lun_gradient gradient = {.type = share < 0.5F ? from.type : to.type,
                           .count = from.count > to.count ? from.count : to.count,
                           .angle = between(from.angle, to.angle, share),
                           .center = {between(from.center[LUN_X], to.center[LUN_X], share),
                                      between(from.center[LUN_Y], to.center[LUN_Y], share)},
                           .radius = between(from.radius, to.radius, share)};
  for (uint32_t i = 0; i < gradient.count; i++) {
    uint32_t old_stop = stop_of(&from, i);
    uint32_t new_stop = stop_of(&to, i);
    gradient.positions[i] = between(from.positions[old_stop], to.positions[new_stop], share);
    gradient.colors[i] = lun_color_between(from.colors[old_stop], to.colors[new_stop], share);
  }
  return lun_intern(env, &gradient, sizeof gradient);
}

bool lun_can_morph(lun_property property, lun_pose from, lun_pose to) {
  return lun_properties[property].type != LUN_TYPE_PATH || lun_path_values_match(from.shape, to.shape);
}

lun_datum lun_morph(lun_env *env, lun_property property, lun_pose from, lun_pose to, float share) {
  assert(from.shape || to.shape);
  share = lun_clamp(share, 0, 1); // a spring overshoots
  lun_datum datum = {{0, 0}};
  if (lun_properties[property].type == LUN_TYPE_SHADOW)
    datum.string = blend_shadows(env, from.shape, to.shape, share);
  else if (lun_properties[property].type == LUN_TYPE_PATH)
    datum.string = lun_path_value_between(env, from.shape, to.shape, share);
  else
    datum.fill = (lun_fill){.gradient = blend_gradients(env, from, to, share), .color = LUN_WHITE};
  return datum;
}
