#include "style/easing.h"

#include "base/suggest.h"
#include "style/datum.h"
#include "style/foreign_names.h"

static const char *const names[] = {"linear",      "ease", "ease_in", "ease_out",
                                    "ease_in_out", "back", "bounce",  NULL};
static const lun_easing easings[] = {{LUN_EASING_LINEAR, 0, {0}},
                                     {LUN_EASING_CUBIC, 1, {0.25F, 0.1F, 0.25F, 1}},
                                     {LUN_EASING_CUBIC, 2, {0.42F, 0, 1, 1}},
                                     {LUN_EASING_CUBIC, 3, {0, 0, 0.58F, 1}},
                                     {LUN_EASING_CUBIC, 4, {0.42F, 0, 0.58F, 1}},
                                     {LUN_EASING_CUBIC, 5, {0.3F, 1.6F, 0.6F, 1}},
                                     {LUN_EASING_BOUNCE, 0, {0}}};
enum { EASE_OUT = 3 }; // in both of those
static const char *const timing_keys[] = {"duration", "delay", "easing", "spring", NULL};
static const char *const spring_keys[] = {"stiffness", "damping", NULL};

const lun_timing lun_default_timing = {.duration = 0.25F,
                                       .easing = {LUN_EASING_CUBIC, 4, {0.42F, 0, 0.58F, 1}}};

static float bezier(float first, float second, float t) {
  return t * (3 * (1 - t) * ((1 - t) * first + t * second) + t * t);
}

static float bezier_slope(float first, float second, float t) {
  return 3 * ((1 - t) * ((1 - t) * first + 2 * t * (second - first)) + t * t * (1 - second));
}

// Finds where the curve is at `x` by Newton's method. Where the curve is so steep that a step would leave
// what is known to hold the answer, that is halved instead.
static float cubic(const float points[4], float x) {
  enum { MOST_STEPS = 24 };
  const float CLOSE_ENOUGH = 1e-6F;
  float low = 0;
  float high = 1;
  float t = x;
  for (int step = 0; step < MOST_STEPS; step++) {
    float excess = bezier(points[0], points[2], t) - x;
    if (fabsf(excess) < CLOSE_ENOUGH) break;
    if (excess > 0)
      high = t;
    else
      low = t;
    float next = t - excess / lun_max(bezier_slope(points[0], points[2], t), CLOSE_ENOUGH);
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return bezier(points[1], points[3], t);
}

// A fall, then three rebounds that each last half as long as the one before.
static float bounce(float progress) {
  float time = progress * 2.75F;
  float centre = 0;
  float half = 1;
  while (time > centre + half && half > 0.125F) {
    centre += half * 1.5F;
    half /= 2;
  }
  return 1 - (half * half - (time - centre) * (time - centre));
}

static float spring(const float numbers[4], float progress) {
  float frequency = numbers[0];
  float ratio = numbers[1];
  float time = progress * numbers[2];
  float speed = numbers[3];
  float decay = ratio * frequency;
  float swing = frequency * sqrtf(fabsf(1 - ratio * ratio));
  float push = decay - speed;
  if (swing < 1e-3F) return 1 - expf(-decay * time) * (1 + push * time);
  if (ratio < 1) return 1 - expf(-decay * time) * (cosf(swing * time) + push / swing * sinf(swing * time));
  float slow = expf((swing - decay) * time);
  float fast = expf(-(swing + decay) * time);
  return 1 - (slow + fast + push / swing * (slow - fast)) / 2;
}

float lun_ease(const lun_easing *easing, float progress) {
  if (progress <= 0 || progress >= 1) return progress >= 1;
  switch (easing->kind) {
  case LUN_EASING_CUBIC: return cubic(easing->numbers, progress);
  case LUN_EASING_BOUNCE: return bounce(progress);
  case LUN_EASING_SPRING: return spring(easing->numbers, progress);
  default: return progress;
  }
}

bool lun_easing_range(const lun_easing *easing, float *least, float *most) {
  const float *numbers = easing->numbers;
  *least = 0;
  *most = 1;
  if (easing->kind == LUN_EASING_CUBIC) {
    // A Bézier stays between its points.
    *least = lun_min(lun_min(numbers[1], numbers[3]), 0);
    *most = lun_max(lun_max(numbers[1], numbers[3]), 1);
  }
  if (easing->kind != LUN_EASING_SPRING) return true;
  // Its first swing past the goal is the widest.
  float ratio = numbers[1];
  if (ratio < 1) *most += expf(-LUN_PI * ratio / sqrtf(1 - ratio * ratio));
  return numbers[3] == 0;
}

bool lun_same_easing(const lun_easing *a, const lun_easing *b) {
  bool is_same = a->kind == b->kind && a->curve == b->curve;
  for (int i = 0; i < 4; i++) is_same &= a->numbers[i] == b->numbers[i];
  return is_same;
}

bool lun_can_blend(lun_property property) {
  lun_property_type type = lun_properties[property].type;
  return (type >= LUN_TYPE_NUMBER && type < LUN_TYPE_STRING && type != LUN_TYPE_COUNT) ||
         type == LUN_TYPE_FILL || type == LUN_TYPE_MASK || type == LUN_TYPE_SHADOW || type == LUN_TYPE_PATH;
}

static bool read_amount(lun_graph *graph, lun_table *options, const char *name, float least, float *number,
                        lun_error *error) {
  lun_value value = lun_table_field(graph, options, name);
  if (value.type == LUN_NIL) return true;
  if (lun_parse_number(value, number, error)) {
    if (*number >= least) return true;
    lun_expected(least > 0 ? "a number above 0" : "a number that is not negative", value, error);
  }
  return LUN_FAIL_IN(error, "%s: ", name);
}

static bool fail_unknown_easing(const char *typed, lun_error *error) {
  lun_suggestion suggestion = lun_suggest(typed);
  for (const char *const *name = names; *name; name++) lun_suggest_consider(&suggestion, *name);
  lun_suggest_foreign_easings(&suggestion);
  return lun_suggest_fail(&suggestion, "easing", error);
}

static bool parse_easing(lun_graph *graph, lun_value value, lun_easing *easing, lun_error *error) {
  if (value.type == LUN_STRING) {
    int index = lun_choose(value.string->text, names, "easing", NULL);
    if (index < 0) return fail_unknown_easing(value.string->text, error);
    *easing = easings[index];
    return true;
  }
  if (value.type != LUN_TABLE || value.table->length != 4)
    return lun_expected("a name, or a Bézier's {x1, y1, x2, y2}", value, error);
  *easing = (lun_easing){.kind = LUN_EASING_CUBIC};
  for (int i = 0; i < 4; i++) {
    if (!lun_parse_number(lun_table_get(graph, value.table, lun_integer(i + 1)), &easing->numbers[i], error))
      return false;
    easing->numbers[i] =
        i % 2 ? lun_clamp(easing->numbers[i], -100, 100) : lun_clamp(easing->numbers[i], 0, 1);
  }
  return true;
}

// It lasts until it is within a thousandth of its goal.
static bool parse_spring(lun_graph *graph, lun_value value, lun_timing *timing, lun_error *error) {
  float stiffness = 200;
  float damping = 18;
  if (value.type != LUN_TABLE && value.type != LUN_BOOLEAN)
    return lun_expected("true, or { stiffness =, damping = }", value, error);
  lun_value key, member;
  for (uint64_t cursor = 0;
       value.type == LUN_TABLE && lun_table_next(graph, value.table, &cursor, &key, &member);) {
    if (key.type != LUN_STRING)
      return LUN_FAIL(error, "expected { stiffness =, damping = }, got values by position");
    if (lun_choose(key.string->text, spring_keys, "key", error) < 0) return false;
  }
  if (value.type == LUN_TABLE && !(read_amount(graph, value.table, "stiffness", 1e-3F, &stiffness, error) &&
                                   read_amount(graph, value.table, "damping", 1e-3F, &damping, error)))
    return false;
  float frequency = sqrtf(stiffness);
  float ratio = lun_min(damping / (2 * frequency), 50);
  timing->duration = 9 / (frequency * (ratio < 1 ? ratio : 1 / (ratio + sqrtf(ratio * ratio - 1))));
  timing->easing = (lun_easing){LUN_EASING_SPRING, 0, {frequency, ratio, timing->duration, 0}};
  return true;
}

bool lun_timing_parse(lun_graph *graph, lun_table *options, lun_timing *timing, lun_error *error) {
  lun_value easing = lun_table_field(graph, options, "easing");
  lun_value bouncy = lun_table_field(graph, options, "spring");
  bool has_duration = lun_table_field(graph, options, "duration").type != LUN_NIL;
  if (lun_is_truthy(bouncy) && (has_duration || easing.type != LUN_NIL))
    return LUN_FAIL(error, "a spring sets its own pace, so give it no `duration` or `easing`");
  if (!read_amount(graph, options, "duration", 0, &timing->duration, error)) return false;
  if (!read_amount(graph, options, "delay", 0, &timing->delay, error)) return false;
  if (easing.type != LUN_NIL && !parse_easing(graph, easing, &timing->easing, error))
    return LUN_FAIL_IN(error, "easing: ");
  if (lun_is_truthy(bouncy) && !parse_spring(graph, bouncy, timing, error))
    return LUN_FAIL_IN(error, "spring: ");
  return true;
}

bool lun_transition_parse(lun_graph *graph, lun_value value, lun_transition *transition, lun_error *error) {
  *transition = (lun_transition){.timing = {.duration = 0.15F, .easing = easings[EASE_OUT]}};
  for (lun_property each = 0; each < LUN_PROPERTY_COUNT && (value.type != LUN_TABLE || !value.table->length);
       each++)
    if (lun_can_blend(each)) lun_property_set_add(&transition->properties, each);
  if (value.type != LUN_TABLE)
    return (lun_parse_number(value, &transition->timing.duration, NULL) &&
            transition->timing.duration >= 0) ||
           lun_expected("seconds, or { \"opacity\", duration =, easing = }", value, error);
  lun_value key, member;
  lun_property property;
  for (uint64_t cursor = 0; lun_table_next(graph, value.table, &cursor, &key, &member);) {
    if (key.type == LUN_STRING && lun_choose(key.string->text, timing_keys, "key", error) < 0) return false;
    if (key.type == LUN_STRING) continue;
    if (member.type != LUN_STRING) return lun_expected("the name of a property", member, error);
    if (!lun_property_find(member.string->text, &property, error)) return false;
    if (!lun_can_blend(property))
      return LUN_FAIL(error, "%s is neither a number nor a colour", member.string->text);
    lun_property_set_add(&transition->properties, property);
  }
  return lun_timing_parse(graph, value.table, &transition->timing, error);
}
