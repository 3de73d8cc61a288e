#include "style/path_value.h"

#include "base/number.h"
#include "style/property.h"
#include "vector/path_data.h"

enum { MOST_STEPS = 1 << 16, LONGEST_TEXT = 2 << 20 };

static size_t size_before_text(uint32_t count) {
  return sizeof(lun_path_value) + count * sizeof(lun_path_step);
}

// The caller fills in its steps. NULL when out of memory.
static lun_path_value *begin_value(lun_heap *heap, uint32_t count, size_t text_size) {
  lun_path_value *value = lun_reallocate(heap, NULL, 0, size_before_text(count) + text_size);
  if (value) value->count = count;
  return value;
}

// Frees the value.
static lun_string *end_value(lun_env *env, lun_path_value *value, const char *text, size_t text_size) {
  size_t size = size_before_text(value->count) + text_size;
  value->bounds = lun_vector_path_bounds((lun_vector_path){value->steps, value->count});
  memcpy(value->steps + value->count, text, text_size);
  lun_string *interned = lun_intern(env, value, size);
  lun_free(&env->heap, value, size);
  return interned;
}

static bool is_in_range(lun_point point) {
  return fabsf(point.x) <= LUN_LARGEST_NUMBER && fabsf(point.y) <= LUN_LARGEST_NUMBER;
}

static bool read_steps(lun_heap *heap, const lun_string *text, lun_path_steps *steps, lun_error *error) {
  if (text->size > LONGEST_TEXT) return LUN_FAIL(error, "it is longer than %d MB", LONGEST_TEXT >> 20);
  if (strlen(text->text) != text->size) return LUN_FAIL(error, "it holds a zero byte");
  lun_work_budget budget = {.heap = heap, .left = MOST_STEPS * sizeof(lun_path_step)};
  const char *mistake =
      lun_parse_path_data(text->text, &(lun_path_builder){.budget = &budget, .steps = steps});
  if (budget.is_out_of_memory) return lun_out_of_memory(error);
  if (lun_work_has_failed(&budget)) return LUN_FAIL(error, "a path has at most %d steps", MOST_STEPS);
  if (mistake && !*mistake) return LUN_FAIL(error, "the last command of the path data lacks a number");
  if (mistake)
    return LUN_FAIL(error, "expected path data such as \"M0 0L10 10\", but cannot read '%.12s' at byte %d",
                    mistake, (int)(mistake - text->text) + 1);
  for (const lun_path_step *step = steps->items; step && step < steps->items + steps->count; step++)
    if (!is_in_range(step->to) || !is_in_range(step->controls[0]) || !is_in_range(step->controls[1]))
      return LUN_FAIL(error, "the path reaches beyond 1e9");
  return true;
}

bool lun_path_value_parse(lun_env *env, lun_value value, lun_string **interned, lun_error *error) {
  if (value.type != LUN_STRING) return lun_expected("path data such as \"M0 0L10 10\"", value, error);
  lun_path_steps steps = {0};
  bool ok = read_steps(&env->heap, value.string, &steps, error);
  lun_path_value *made = ok ? begin_value(&env->heap, steps.count, value.string->size) : NULL;
  if (made && steps.count) memcpy(made->steps, steps.items, steps.count * sizeof *steps.items);
  LUN_ARRAY_FREE(&env->heap, steps);
  if (!ok) return false;
  *interned = made ? end_value(env, made, value.string->text, value.string->size) : NULL;
  return *interned || lun_out_of_memory(error);
}

static bool append_number(lun_heap *heap, lun_bytes *text, float number) {
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size = lun_format_number(lun_float_to_double(number), digits);
  return lun_append(heap, text, " ", 1) && lun_append(heap, text, digits, size);
}

static bool append_step(lun_heap *heap, lun_bytes *text, const lun_path_step *step) {
  static const char *const commands[] = {
      [LUN_MOVE_TO] = "M", [LUN_LINE_TO] = "L", [LUN_CUBIC_TO] = "C", [LUN_CLOSE] = "Z"};
  if (!lun_append(heap, text, commands[step->verb], 1)) return false;
  if (step->verb == LUN_CLOSE) return true;
  const lun_point points[] = {step->controls[0], step->controls[1], step->to};
  for (size_t i = step->verb == LUN_CUBIC_TO ? 0 : 2; i < LUN_COUNT(points); i++)
    if (!append_number(heap, text, points[i].x) || !append_number(heap, text, points[i].y)) return false;
  return true;
}

lun_string *lun_path_value_text(lun_env *env, const lun_string *interned) {
  const lun_path_value *value = lun_path_value_in(interned);
  size_t start = size_before_text(value->count);
  if (interned->size > start || !value->count)
    return lun_intern(env, interned->text + start, interned->size - start);
  lun_bytes text = {0};
  bool ok = true;
  for (uint32_t i = 0; i < value->count && ok; i++) ok = append_step(&env->heap, &text, &value->steps[i]);
  lun_string *made = ok ? lun_intern(env, text.items, text.count) : NULL;
  LUN_ARRAY_FREE(&env->heap, text);
  return made;
}

bool lun_path_values_match(const lun_string *first, const lun_string *second) {
  if (!first || !second) return false;
  const lun_path_value *a = lun_path_value_in(first);
  const lun_path_value *b = lun_path_value_in(second);
  if (a->count != b->count) return false;
  for (uint32_t i = 0; i < a->count; i++)
    if (a->steps[i].verb != b->steps[i].verb) return false;
  return true;
}

lun_string *lun_path_value_between(lun_env *env, lun_string *from, lun_string *to, float share) {
  if (!from || !to) return lun_string_retain(from ? from : to);
  if (share <= 0 || share >= 1 || !lun_path_values_match(from, to))
    return lun_string_retain(share < 0.5F ? from : to);
  const lun_path_value *start = lun_path_value_in(from);
  const lun_path_value *end = lun_path_value_in(to);
  lun_path_value *made = begin_value(&env->heap, start->count, 0);
  if (!made) return NULL;
  for (uint32_t i = 0; i < made->count; i++) {
    const lun_path_step *a = &start->steps[i];
    const lun_path_step *b = &end->steps[i];
    made->steps[i] = (lun_path_step){.verb = a->verb,
                                     .controls = {lun_point_between(a->controls[0], b->controls[0], share),
                                                  lun_point_between(a->controls[1], b->controls[1], share)},
                                     .to = lun_point_between(a->to, b->to, share)};
  }
  return end_value(env, made, "", 0);
}
