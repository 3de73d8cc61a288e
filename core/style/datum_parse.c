#include "style/datum.h"

#include "base/suggest.h"
#include "style/easing.h"
#include "style/path_value.h"

const char *const lun_cap_names[] = {"butt", "round", "square", NULL};
const char *const lun_join_names[] = {"round", "bevel", "miter", NULL};
const char *const lun_gradient_names[] = {"linear", "radial", "conic", NULL};

// A glyph is rasterised at 512 pixels an em at most, with up to 64 pixels of outline or blur. At the largest
// font size, that is this many units.
enum { LARGEST_FONT_SIZE = 10000, WIDEST_TEXT_EFFECT = LARGEST_FONT_SIZE * 64 / 512 };
enum { WIDEST_BLUR = 1000, GREATEST_STRENGTH = 100 };
static const float DEFAULT_MITER_LIMIT = 4;

typedef bool (*element_parser)(lun_value value, float *number, lun_error *error);

// A reader of the count depends on every item.
static uint32_t item_count(lun_graph *graph, lun_value value) {
  return value.type == LUN_TABLE ? lun_table_track_list(graph, value.table) : 0;
}

static lun_value item(lun_value list, uint32_t index) {
  return index < list.table->length ? list.table->list.items[index].value : LUN_NIL_VALUE;
}

static bool has_names(lun_value value) {
  return value.type == LUN_TABLE && value.table->fields.count && lun_table_has_names(value.table);
}

static bool parse_amount(lun_value value, float *number, lun_error *error) {
  return lun_parse_number(value, number, error) &&
         (*number >= 0 || lun_expected("a number that is not negative", value, error));
}

static bool parse_at_most(lun_value value, int most, float *number, lun_error *error) {
  if (!parse_amount(value, number, error)) return false;
  return *number <= (float)most || LUN_FAIL(error, "%g is beyond the limit of %d", (double)*number, most);
}

static bool parse_text_effect(lun_value value, float *number, lun_error *error) {
  return parse_at_most(value, WIDEST_TEXT_EFFECT, number, error);
}

static bool parse_margin(lun_value value, float *number, lun_error *error) {
  *number = LUN_AUTO;
  return lun_is_word(value, "auto") || lun_parse_number(value, number, error);
}

static bool parse_place(lun_value value, float *number, lun_error *error) {
  static const char *const names[] = {"start", "left", "top", "end", "right", "bottom", "center", NULL};
  static const float places[] = {0, 0, 0, 1, 1, 1, 0.5F};
  if (value.type != LUN_STRING) return lun_parse_number(value, number, error);
  int index = lun_choose(value.string->text, names, "place", error);
  if (index < 0) return false;
  *number = places[index];
  return true;
}

// One value for all, or a list; as in CSS, two values stand for four.
static inline bool parse_numbers(lun_graph *graph, lun_value value, uint32_t count, element_parser parse,
                                 float *numbers, lun_error *error) {
  uint32_t given = item_count(graph, value);
  if (has_names(value))
    return LUN_FAIL(error, "expected values by position, such as {%s}, got named keys",
                    count == 2 ? "1, 2" : "1, 2, 3, 4");
  if (value.type == LUN_TABLE && given != count && given != 2)
    return LUN_FAIL(error, "expected one value or a list of %s, got a list of %u",
                    count == 2 ? "2" : "2 or 4", given);
  if (!given && !parse(value, &numbers[0], error)) return false;
  for (uint32_t i = 0; i < given; i++)
    if (!parse(item(value, i), &numbers[i], error)) return false;
  uint32_t period = given ? given : 1;
  for (uint32_t i = period; i < count; i++) numbers[i] = numbers[i - period];
  return true;
}

// Those that are left out stay 0.
static bool parse_vector(lun_graph *graph, lun_value value, float vector[4], lun_error *error) {
  uint32_t given = item_count(graph, value);
  if (value.type != LUN_TABLE) return lun_parse_number(value, vector, error);
  if (given > 4 || has_names(value)) return LUN_FAIL(error, "expected a list of up to four numbers");
  for (uint32_t i = 0; i < given; i++)
    if (!lun_parse_number(item(value, i), &vector[i], error)) return false;
  return true;
}

static bool parse_arc(lun_graph *graph, lun_value value, float ends[2], lun_error *error) {
  if (lun_is_number(value)) return lun_parse_number(value, &ends[1], error);
  if (item_count(graph, value) != 2) return lun_expected("degrees, or {from, to}", value, error);
  return parse_numbers(graph, value, 2, lun_parse_number, ends, error);
}

// As in SVG, an empty list is a solid stroke, and one length is that of both the dashes and the gaps.
static bool parse_dash(lun_graph *graph, lun_value value, float lengths[4], lun_error *error) {
  bool is_list = value.type == LUN_TABLE && !has_names(value);
  if (is_list && item_count(graph, value) == 0) return true;
  if (is_list && item_count(graph, value) == 1 && lun_is_number(item(value, 0))) value = item(value, 0);
  return parse_numbers(graph, value, 4, parse_amount, lengths, error);
}

static bool parse_point(lun_graph *graph, lun_value value, float point[2], lun_error *error) {
  if (!parse_numbers(graph, value, 2, parse_place, point, error)) return false;
  if (lun_is_word(value, "left") || lun_is_word(value, "right")) point[LUN_Y] = 0.5F;
  if (lun_is_word(value, "top") || lun_is_word(value, "bottom")) point[LUN_X] = 0.5F;
  return true;
}

// A sum of plain and percentage terms: "50%", "100% - 16".
static bool scan_length(const char *text, lun_length *length) {
  *length = (lun_length){0, 0};
  for (double sign = 1, term;; text++) {
    text += strspn(text, " ");
    if (!lun_scan_number(&text, &term) || fabs(term) > LUN_LARGEST_NUMBER) return false;
    if (*text == '%') {
      length->scale += (float)(sign * term / 100);
      text++;
    } else
      length->offset += (float)(sign * term);
    text += strspn(text, " ");
    if (*text != '+' && *text != '-') return *text == '\0';
    sign = *text == '-' ? -1 : 1;
  }
}

static LUN_NOINLINE bool parse_compound_length(lun_graph *graph, lun_value value, lun_length *length,
                                               lun_error *error) {
  if (item_count(graph, value) == 2 && !has_names(value))
    return lun_parse_number(item(value, 0), &length->offset, error) &&
           lun_parse_number(item(value, 1), &length->scale, error);
  if (value.type == LUN_STRING && scan_length(value.string->text, length)) return true;
  *length = (lun_length){0, LUN_AUTO};
  return lun_is_word(value, "auto") ||
         lun_expected("a number, \"50%\", \"50% - 8\", {offset, scale} or \"auto\"", value, error);
}

static inline bool parse_length(lun_graph *graph, lun_value value, lun_length *length, lun_error *error) {
  *length = (lun_length){0, 0};
  return lun_is_number(value) ? lun_parse_number(value, &length->offset, error)
                              : parse_compound_length(graph, value, length, error);
}

static bool parse_translation(lun_graph *graph, lun_value value, lun_length *length, lun_error *error) {
  if (lun_is_number(value)) return lun_parse_number(value, &length->offset, error);
  return (parse_length(graph, value, length, NULL) && !lun_is_auto(*length)) ||
         lun_expected("a number, \"50%\", \"50% - 8\" or {offset, scale}", value, error);
}

static bool parse_corner(lun_value value, float *number, lun_error *error) {
  if (value.type != LUN_STRING) return parse_amount(value, number, error);
  const char *text = value.string->text;
  double percent;
  if (!lun_scan_number(&text, &percent) || strcmp(text, "%") != 0 || percent < 0 ||
      percent > LUN_LARGEST_NUMBER)
    return lun_expected("a number, or a percentage such as \"50%\"", value, error);
  *number = 0.0F - (float)(percent / 100);
  return true;
}

static bool parse_color(lun_value value, lun_color *color, lun_error *error) {
  return (value.type == LUN_STRING && lun_color_parse(value.string->text, value.string->size, color)) ||
         lun_expected("a colour such as \"#rgb\", \"#rrggbb\", \"#rrggbbaa\" or \"$accent\"", value, error);
}

static bool intern(lun_graph *graph, const void *data, size_t size, lun_string **interned, lun_error *error) {
  *interned = lun_intern(graph->env, data, size);
  return *interned || lun_out_of_memory(error);
}

// Fills `values` in the order of `names`, and refuses any other key but those of a list.
static bool read_fields(lun_graph *graph, lun_table *table, const char *const *names, lun_value *values,
                        lun_error *error) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);) {
    int index = key.type == LUN_STRING ? lun_choose(key.string->text, names, "key", error) : 0;
    if (index < 0) return false;
    if (key.type == LUN_STRING) values[index] = value;
  }
  return true;
}

static bool parse_optional(lun_value value, element_parser parse, float *number, lun_error *error) {
  return value.type == LUN_NIL || parse(value, number, error);
}

static bool parse_stops(lun_graph *graph, lun_value list, lun_gradient *gradient, lun_error *error) {
  gradient->count = item_count(graph, list);
  if (gradient->count < 2 || gradient->count > LUN_MAX_STOPS)
    return LUN_FAIL(error, "a gradient takes 2 to %d colours, got %u", LUN_MAX_STOPS, gradient->count);
  for (uint32_t i = 0; i < gradient->count; i++) {
    lun_value stop = item(list, i);
    if (has_names(stop) || item_count(graph, stop) > 2)
      return LUN_FAIL(error, "expected a colour or {colour, position} as stop %u", i + 1);
    float position = (float)i / (float)(gradient->count - 1);
    if (stop.type == LUN_TABLE && !parse_optional(item(stop, 1), lun_parse_number, &position, error))
      return false;
    if (!parse_color(stop.type == LUN_TABLE ? item(stop, 0) : stop, &gradient->colors[i], error))
      return false;
    gradient->positions[i] = lun_clamp(position, i ? gradient->positions[i - 1] : 0, 1);
  }
  return true;
}

static bool parse_gradient_type(lun_value value, uint32_t *type, lun_error *error) {
  if (value.type == LUN_NIL) return true;
  if (value.type != LUN_STRING) return lun_expected("\"linear\", \"radial\" or \"conic\"", value, error);
  int index = lun_choose(value.string->text, lun_gradient_names, "gradient type", error);
  *type = (uint32_t)index;
  return index >= 0;
}

static bool parse_fill(lun_graph *graph, lun_value value, lun_fill *fill, lun_error *error) {
  if (value.type != LUN_TABLE) return parse_color(value, &fill->color, error);
  enum { TYPE, ANGLE, CENTER, RADIUS, COLORS, FIELD_COUNT };
  static const char *const names[] = {"type", "angle", "center", "radius", "colors", NULL};
  lun_value fields[FIELD_COUNT] = {0};
  lun_gradient gradient = {.angle = 180, .center = {0.5F, 0.5F}, .radius = 0.5F};
  if (!read_fields(graph, value.table, names, fields, error)) return false;
  // JSON cannot give values both by position and by name.
  bool names_colors = fields[COLORS].type != LUN_NIL;
  if (names_colors && item_count(graph, value))
    return LUN_FAIL(error, "a gradient has its colours either by position or in `colors`, but not both");
  if (!parse_stops(graph, names_colors ? fields[COLORS] : value, &gradient, error)) return false;
  if (!parse_gradient_type(fields[TYPE], &gradient.type, error)) return false;
  if (gradient.type == LUN_GRADIENT_RADIAL && fields[ANGLE].type != LUN_NIL)
    return LUN_FAIL(error, "a radial gradient has no angle");
  if (gradient.type == LUN_GRADIENT_LINEAR &&
      (fields[CENTER].type != LUN_NIL || fields[RADIUS].type != LUN_NIL))
    return LUN_FAIL(error, "a gradient has a center and a radius only with type = \"radial\"");
  if (gradient.type == LUN_GRADIENT_CONIC && fields[RADIUS].type != LUN_NIL)
    return LUN_FAIL(error, "a conic gradient has no radius");
  if (gradient.type == LUN_GRADIENT_CONIC) gradient.angle = 0;
  fill->color = LUN_WHITE;
  return parse_optional(fields[ANGLE], lun_parse_number, &gradient.angle, error) &&
         (fields[CENTER].type == LUN_NIL || parse_point(graph, fields[CENTER], gradient.center, error)) &&
         parse_optional(fields[RADIUS], parse_amount, &gradient.radius, error) &&
         intern(graph, &gradient, sizeof gradient, &fill->gradient, error);
}

static bool parse_mask(lun_graph *graph, lun_value value, lun_fill *mask, lun_error *error) {
  if (value.type == LUN_TABLE) return parse_fill(graph, value, mask, error);
  if (value.type != LUN_STRING || value.string->text[0] == '#')
    return lun_expected("an image, or a gradient such as { \"#000\", \"#0000\" }", value, error);
  if (value.string->size) *mask = (lun_fill){.gradient = lun_string_retain(value.string), .is_image = true};
  return true;
}

static bool parse_shadow(lun_graph *graph, lun_value value, lun_shadow *shadow, lun_error *error) {
  static const char *const names[] = {"x", "y", "blur", "spread", "color", "inset", NULL};
  if (value.type != LUN_TABLE || item_count(graph, value))
    return lun_expected("{ x =, y =, blur =, spread =, color = }", value, error);
  lun_value fields[6] = {0};
  if (!read_fields(graph, value.table, names, fields, error)) return false;
  if (fields[5].type != LUN_NIL && fields[5].type != LUN_BOOLEAN)
    return lun_expected("true or false for `inset`", fields[5], error);
  *shadow = (lun_shadow){.color = 0x80000000U, .is_inset = lun_is_truthy(fields[5])};
  return parse_optional(fields[0], lun_parse_number, &shadow->x, error) &&
         parse_optional(fields[1], lun_parse_number, &shadow->y, error) &&
         parse_optional(fields[2], parse_amount, &shadow->blur, error) &&
         parse_optional(fields[3], lun_parse_number, &shadow->spread, error) &&
         (fields[4].type == LUN_NIL || parse_color(fields[4], &shadow->color, error));
}

static bool parse_shadows(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  lun_shadow shadows[LUN_MAX_SHADOWS];
  uint32_t count = item_count(graph, value);
  if (!count || item(value, 0).type != LUN_TABLE)
    return parse_shadow(graph, value, shadows, error) &&
           intern(graph, shadows, sizeof *shadows, interned, error);
  if (has_names(value)) return LUN_FAIL(error, "a list of shadows has no named keys");
  if (count > LUN_MAX_SHADOWS)
    return LUN_FAIL(error, "a view has at most %d shadows, got %u", LUN_MAX_SHADOWS, count);
  for (uint32_t i = 0; i < count; i++)
    if (!parse_shadow(graph, item(value, i), &shadows[i], error))
      return LUN_FAIL_IN(error, "shadow %u: ", i + 1);
  return intern(graph, shadows, count * sizeof *shadows, interned, error);
}

static bool parse_text_shadow(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  if (value.type == LUN_TABLE && lun_table_field(graph, value.table, "spread").type != LUN_NIL)
    return LUN_FAIL(error, "a text shadow has no spread; it takes the shape of the outline");
  lun_value blur = value.type == LUN_TABLE ? lun_table_field(graph, value.table, "blur") : LUN_NIL_VALUE;
  if (!parse_optional(blur, parse_text_effect, &(float){0}, error)) return LUN_FAIL_IN(error, "blur: ");
  lun_shadow shadow;
  if (!parse_shadow(graph, value, &shadow, error)) return false;
  if (shadow.is_inset) return LUN_FAIL(error, "a text shadow cannot be inset");
  return intern(graph, &shadow, sizeof shadow, interned, error);
}

static bool parse_keyword(const char *const *keywords, lun_value value, uint8_t *keyword, lun_error *error) {
  if (value.type != LUN_STRING)
    return lun_expected("a word", value, error) ||
           LUN_FAIL_IN(error, "takes words such as \"%s\": ", keywords[1]);
  int index = lun_choose(value.string->text, keywords, "value", error);
  *keyword = (uint8_t)index;
  return index >= 0;
}

// In SVG, `fill` is a shape's colour.
static bool point_to_background(lun_error *error) {
  if (!error || strstr(error->message, "did you mean")) return false;
  lun_error cause = *error;
  return LUN_FAIL(error, "%s; `fill` shows a part of an image, and a colour goes in `background`",
                  cause.message);
}

// A number alone stands for the first name, and a colour alone for the second.
static bool read_stroke(lun_graph *graph, lun_value value, const char *const *names, lun_value *fields,
                        lun_error *error) {
  if (lun_is_number(value) || value.type == LUN_STRING) fields[value.type == LUN_STRING] = value;
  if (value.type == LUN_TABLE && !item_count(graph, value))
    return read_fields(graph, value.table, names, fields, error);
  return value.type == LUN_BOOLEAN || lun_is_number(value) || value.type == LUN_STRING ||
         lun_expected("true, a number, a colour or a table with named keys", value, error);
}

static bool check_miter_limit(const lun_outline *outline, lun_error *error) {
  if (outline->join == LUN_JOIN_MITER || outline->miter_limit == DEFAULT_MITER_LIMIT) return true;
  return LUN_FAIL(error, "miter_limit has no effect without join = \"miter\"");
}

static bool parse_outline(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  static const char *const names[] = {"width", "color", "hollow", "cap", "join", "miter_limit", NULL};
  lun_value fields[6] = {0};
  if (!read_stroke(graph, value, names, fields, error)) return false;
  if (fields[2].type != LUN_NIL && fields[2].type != LUN_BOOLEAN)
    return lun_expected("true or false for `hollow`", fields[2], error);
  lun_outline outline = {.width = value.type != LUN_BOOLEAN || lun_is_truthy(value),
                         .miter_limit = DEFAULT_MITER_LIMIT,
                         .is_hollow = lun_is_truthy(fields[2]),
                         .has_color = fields[1].type != LUN_NIL};
  return parse_optional(fields[0], parse_text_effect, &outline.width, error) &&
         (!outline.has_color || parse_color(fields[1], &outline.color, error)) &&
         (fields[3].type == LUN_NIL || parse_keyword(lun_cap_names, fields[3], &outline.cap, error)) &&
         (fields[4].type == LUN_NIL || parse_keyword(lun_join_names, fields[4], &outline.join, error)) &&
         parse_optional(fields[5], parse_amount, &outline.miter_limit, error) &&
         check_miter_limit(&outline, error) && intern(graph, &outline, sizeof outline, interned, error);
}

static bool parse_rule(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  static const char *const names[] = {"thickness", "color", NULL};
  lun_value fields[2] = {0};
  if (!read_stroke(graph, value, names, fields, error)) return false;
  lun_text_decoration rule = {.is_on = lun_is_truthy(value), .has_color = fields[1].type != LUN_NIL};
  return parse_optional(fields[0], parse_amount, &rule.thickness, error) &&
         (!rule.has_color || parse_color(fields[1], &rule.color, error)) &&
         intern(graph, &rule, sizeof rule, interned, error);
}

static bool parse_count(lun_value value, uint32_t most, uint32_t *count, lun_error *error) {
  double number = lun_is_number(value) ? lun_to_number(value) : -1;
  if (!(number >= 0 && number == floor(number)))
    return lun_expected("a whole number that is not negative", value, error);
  if (number > most) return LUN_FAIL(error, "%.0f is beyond the limit of %u", number, most);
  *count = (uint32_t)number;
  return true;
}

static uint32_t largest_count(lun_property property) {
  enum { LONGEST_SPAN = 1000 }; // each child costs a grid as much as it covers
  if (property == LUN_P_row_span || property == LUN_P_column_span) return LONGEST_SPAN;
  return property == LUN_P_max_length ? LUN_MAX_STRING_SIZE : LUN_MAX_TRACKS;
}

static bool parse_track(lun_graph *graph, lun_value value, lun_track_size *track, lun_error *error) {
  const char *text = value.type == LUN_STRING ? value.string->text : "";
  double fraction;
  *track = (lun_track_size){{0, LUN_AUTO}, -1};
  if (lun_scan_number(&text, &fraction) && strcmp(text, "fr") == 0 && fraction >= 0 &&
      fraction <= LUN_LARGEST_NUMBER) {
    track->fraction = (float)fraction;
    return true;
  }
  return parse_length(graph, value, &track->length, NULL) ||
         lun_expected("a track such as 40, \"25%\", \"1fr\" or \"auto\"", value, error);
}

static bool parse_tracks(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  bool listed = value.type == LUN_TABLE;
  uint32_t count;
  if (listed ? has_names(value) : !lun_is_number(value))
    return lun_expected("a list of tracks", value, error);
  if (!parse_count(listed ? lun_integer(item_count(graph, value)) : value, LUN_MAX_TRACKS, &count, error))
    return false;
  LUN_ARRAY(lun_track_size) tracks = {0};
  bool ok = true;
  for (uint32_t i = 0; i < count && ok; i++) {
    lun_track_size track = {{0, LUN_AUTO}, 1};
    ok = (!listed || parse_track(graph, item(value, i), &track, error)) &&
         (LUN_PUSH(&graph->env->heap, tracks, track) || lun_out_of_memory(error));
  }
  ok = ok && intern(graph, tracks.items, count * sizeof *tracks.items, interned, error);
  LUN_ARRAY_FREE(&graph->env->heap, tracks);
  return ok;
}

// {{x, y}, ...}, or flat: {x, y, x, y, ...}
static bool parse_points(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  if (value.type != LUN_TABLE || has_names(value)) return lun_expected("a list of {x, y}", value, error);
  bool flat = lun_is_number(item(value, 0));
  bool ok = true;
  uint32_t count = flat ? (item_count(graph, value) + 1) / 2 * 2 : item_count(graph, value) * 2;
  LUN_ARRAY(float) numbers = {0};
  for (uint32_t i = 0; i < count && ok; i++) {
    lun_value element = item(value, flat ? i : i / 2);
    float number = 0;
    ok = flat || (item_count(graph, element) == 2 && !has_names(element)) ||
         lun_expected("{x, y}", element, error);
    ok = ok && lun_parse_number(flat ? element : item(element, i % 2), &number, error) &&
         (LUN_PUSH(&graph->env->heap, numbers, number) || lun_out_of_memory(error));
  }
  ok = ok && intern(graph, numbers.items, count * sizeof(float), interned, error);
  LUN_ARRAY_FREE(&graph->env->heap, numbers);
  return ok;
}

bool lun_parse_plain_points(lun_graph *graph, lun_object *list, lun_datum *datum) {
  enum { MOST_POINTS = 1 << 18 }; // any more go the way that has the limits and their messages
  uint32_t length;
  if (!list->class->length(list, &length, NULL) || !length || length > MOST_POINTS) return false;
  lun_heap *heap = &graph->env->heap;
  size_t size = (size_t)2 * length * (sizeof(double) + sizeof(float));
  double *given = lun_reallocate(heap, NULL, 0, size);
  if (!given) return false;
  float *numbers = (float *)(given + (size_t)2 * length);
  size_t count = list->class->pairs(list, length, given);
  bool ok = count > 0 && count % 2 == 0;
  for (size_t i = 0; ok && i < count; i++) ok = lun_parse_number(lun_number(given[i]), &numbers[i], NULL);
  *datum = (lun_datum){{0, 0}};
  ok = ok && intern(graph, numbers, count * sizeof *numbers, &datum->string, NULL);
  lun_free(heap, given, size);
  return ok;
}

static bool parse_transition(lun_graph *graph, lun_value value, lun_string **interned, lun_error *error) {
  lun_transition transition;
  return lun_transition_parse(graph, value, &transition, error) &&
         intern(graph, &transition, sizeof transition, interned, error);
}

bool lun_datum_parse(lun_graph *graph, lun_property property, lun_value value, lun_datum *datum,
                     lun_error *error) {
  const lun_property_info *info = &lun_properties[property];
  float *numbers = datum->numbers;
  *datum = (lun_datum){{0, 0}};
  switch (info->type) {
  case LUN_TYPE_BOOLEAN:
    datum->boolean = lun_is_truthy(value);
    return value.type == LUN_BOOLEAN || lun_expected("true or false", value, error);
  case LUN_TYPE_KEYWORD:
    if (parse_keyword(info->keywords, value, &datum->keyword, error)) return true;
    return property == LUN_P_fill ? point_to_background(error) : false;
  case LUN_TYPE_NUMBER: return lun_parse_number(value, numbers, error);
  case LUN_TYPE_AMOUNT:
    if (property == LUN_P_font_size || property == LUN_P_min_font_size)
      return parse_at_most(value, LARGEST_FONT_SIZE, numbers, error);
    if (property == LUN_P_blur || property == LUN_P_backdrop_blur)
      return parse_at_most(value, WIDEST_BLUR, numbers, error);
    return parse_amount(value, numbers, error);
  case LUN_TYPE_FRACTION:
    if (!lun_parse_number(value, numbers, error)) return false;
    *numbers = lun_clamp(*numbers, 0, 1);
    return true;
  case LUN_TYPE_WEIGHT:
    *numbers = lun_is_word(value, "bold") ? 700 : 400;
    return lun_is_word(value, "bold") || lun_is_word(value, "normal") || parse_amount(value, numbers, error);
  case LUN_TYPE_STRENGTH:
    *numbers = lun_is_truthy(value);
    return value.type == LUN_BOOLEAN || parse_at_most(value, GREATEST_STRENGTH, numbers, error);
  case LUN_TYPE_COUNT: return parse_count(value, largest_count(property), &datum->count, error);
  case LUN_TYPE_COLOR: return parse_color(value, &datum->color, error);
  case LUN_TYPE_LENGTH:
    if (property == LUN_P_translate_x || property == LUN_P_translate_y)
      return parse_translation(graph, value, &datum->length, error);
    return parse_length(graph, value, &datum->length, error);
  case LUN_TYPE_PAIR: return parse_numbers(graph, value, 2, lun_parse_number, numbers, error);
  case LUN_TYPE_GAP: return parse_numbers(graph, value, 2, parse_amount, numbers, error);
  case LUN_TYPE_POINT: return parse_point(graph, value, numbers, error);
  case LUN_TYPE_EDGES: return parse_numbers(graph, value, 4, parse_amount, numbers, error);
  case LUN_TYPE_CORNERS: return parse_numbers(graph, value, 4, parse_corner, numbers, error);
  case LUN_TYPE_MARGINS: return parse_numbers(graph, value, 4, parse_margin, numbers, error);
  case LUN_TYPE_VECTOR: return parse_vector(graph, value, numbers, error);
  case LUN_TYPE_ARC: return parse_arc(graph, value, numbers, error);
  case LUN_TYPE_DASH: return parse_dash(graph, value, numbers, error);
  case LUN_TYPE_REGION:
    if (item_count(graph, value) != 4) return lun_expected("{x, y, width, height}", value, error);
    return parse_numbers(graph, value, 4, lun_parse_number, numbers, error) &&
           ((numbers[2] > 0 && numbers[3] > 0) || LUN_FAIL(error, "the width and height must be above 0"));
  case LUN_TYPE_STRING:
    if (value.type != LUN_STRING) return lun_expected("a string", value, error);
    datum->string = lun_string_retain(value.string);
    return true;
  case LUN_TYPE_FILL: return parse_fill(graph, value, &datum->fill, error);
  case LUN_TYPE_MASK: return parse_mask(graph, value, &datum->fill, error);
  case LUN_TYPE_SHADOW:
    return (property == LUN_P_text_shadow ? parse_text_shadow : parse_shadows)(graph, value, &datum->string,
                                                                               error);
  case LUN_TYPE_OUTLINE: return parse_outline(graph, value, &datum->string, error);
  case LUN_TYPE_RULE: return parse_rule(graph, value, &datum->string, error);
  case LUN_TYPE_TRANSITION: return parse_transition(graph, value, &datum->string, error);
  case LUN_TYPE_TRACKS: return parse_tracks(graph, value, &datum->string, error);
  case LUN_TYPE_POINTS: return parse_points(graph, value, &datum->string, error);
  case LUN_TYPE_PATH: return lun_path_value_parse(graph->env, value, &datum->string, error);
  default: return LUN_FAIL(error, "it cannot be part of a style");
  }
}
