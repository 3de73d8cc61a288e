// Turns parsed property data back into the values that a script would write. Each function here returns a new
// reference. When memory runs out, a value is nil or lacks members.
#include "style/datum.h"

#include "style/easing.h"
#include "style/path_value.h"

#include <stdio.h>

static lun_value new_string(lun_graph *graph, const char *text) {
  return lun_wrap(LUN_STRING, lun_intern_text(graph->env, text));
}

static lun_value new_table(lun_graph *graph) { return lun_wrap(LUN_TABLE, lun_table_create(graph)); }

// These two take over the reference to `value`.
static void append(lun_graph *graph, lun_value list, lun_value value) {
  if (list.type == LUN_TABLE)
    lun_table_set(graph, list.table, lun_integer(list.table->length + 1), value, NULL);
  lun_release(graph, value);
}

static void put(lun_graph *graph, lun_value table, const char *name, lun_value value) {
  if (table.type == LUN_TABLE)
    lun_table_put(graph, table.table, name, value);
  else
    lun_release(graph, value);
}

static lun_value export_color(lun_graph *graph, lun_color value) {
  char digits[LUN_COLOR_TEXT_SIZE];
  lun_color_format(value, digits);
  return new_string(graph, digits);
}

static lun_value number_or_auto(lun_graph *graph, float number) {
  return number == LUN_AUTO ? new_string(graph, "auto") : lun_from_float(number);
}

static lun_value list_of(lun_graph *graph, const float *numbers, size_t count) {
  lun_value list = new_table(graph);
  for (size_t i = 0; i < count; i++) append(graph, list, number_or_auto(graph, numbers[i]));
  return list;
}

// One number stands for all, if they are equal.
static lun_value one_or_list(lun_graph *graph, const float *numbers, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (numbers[i] != numbers[0]) return list_of(graph, numbers, count);
  return number_or_auto(graph, numbers[0]);
}

static lun_value with_unit(lun_graph *graph, double amount, const char *unit) {
  char digits[LUN_NUMBER_TEXT_SIZE];
  char text[2 * LUN_NUMBER_TEXT_SIZE];
  lun_format_number(amount, digits);
  snprintf(text, sizeof text, "%s%s", digits, unit);
  return new_string(graph, text);
}

static lun_value export_length(lun_graph *graph, lun_length value) {
  if (lun_is_auto(value)) return new_string(graph, "auto");
  if (value.scale == 0) return lun_from_float(value.offset);
  if (value.offset == 0) return with_unit(graph, lun_float_to_double(value.scale) * 100, "%");
  return list_of(graph, (float[]){value.offset, value.scale}, 2);
}

static lun_value export_gradient(lun_graph *graph, const lun_gradient *value) {
  lun_value table = new_table(graph);
  for (uint32_t i = 0; i < value->count; i++) {
    lun_value stop = new_table(graph);
    append(graph, stop, export_color(graph, value->colors[i]));
    append(graph, stop, lun_from_float(value->positions[i]));
    append(graph, table, stop);
  }
  put(graph, table, "type", new_string(graph, lun_gradient_names[value->type]));
  if (value->type != LUN_GRADIENT_RADIAL) put(graph, table, "angle", lun_from_float(value->angle));
  if (value->type != LUN_GRADIENT_LINEAR) put(graph, table, "center", list_of(graph, value->center, 2));
  if (value->type == LUN_GRADIENT_RADIAL) put(graph, table, "radius", lun_from_float(value->radius));
  return table;
}

static lun_value export_corner(lun_graph *graph, float corner) {
  return corner < 0 ? with_unit(graph, lun_float_to_double(-corner) * 100, "%") : lun_from_float(corner);
}

static lun_value export_corners(lun_graph *graph, const float corners[4]) {
  if (corners[1] == corners[0] && corners[2] == corners[0] && corners[3] == corners[0])
    return export_corner(graph, corners[0]);
  lun_value list = new_table(graph);
  for (int i = 0; i < 4; i++) append(graph, list, export_corner(graph, corners[i]));
  return list;
}

static lun_value export_shadow(lun_graph *graph, const lun_shadow *value, bool has_spread) {
  lun_value table = new_table(graph);
  put(graph, table, "x", lun_from_float(value->x));
  put(graph, table, "y", lun_from_float(value->y));
  put(graph, table, "blur", lun_from_float(value->blur));
  if (has_spread) put(graph, table, "spread", lun_from_float(value->spread));
  put(graph, table, "color", export_color(graph, value->color));
  if (value->is_inset) put(graph, table, "inset", lun_boolean(true));
  return table;
}

static lun_value export_shadows(lun_graph *graph, const lun_string *shadows, bool has_spread) {
  if (lun_shadow_count(shadows) == 1) return export_shadow(graph, lun_shadow_at(shadows, 0), has_spread);
  lun_value list = new_table(graph);
  for (uint32_t i = 0; i < lun_shadow_count(shadows); i++)
    append(graph, list, export_shadow(graph, lun_shadow_at(shadows, i), has_spread));
  return list;
}

static lun_value export_outline(lun_graph *graph, const lun_outline *value) {
  lun_value table = new_table(graph);
  put(graph, table, "width", lun_from_float(value->width));
  if (value->has_color) put(graph, table, "color", export_color(graph, value->color));
  put(graph, table, "hollow", lun_boolean(value->is_hollow));
  put(graph, table, "cap", new_string(graph, lun_cap_names[value->cap]));
  put(graph, table, "join", new_string(graph, lun_join_names[value->join]));
  put(graph, table, "miter_limit", lun_from_float(value->miter_limit));
  return table;
}

// An underline or a strikethrough.
static lun_value export_rule(lun_graph *graph, const lun_text_decoration *value) {
  if (value->thickness == 0 && !value->has_color) return lun_boolean(value->is_on);
  lun_value table = new_table(graph);
  if (value->thickness > 0) put(graph, table, "thickness", lun_from_float(value->thickness));
  if (value->has_color) put(graph, table, "color", export_color(graph, value->color));
  return table;
}

static lun_value export_easing(lun_graph *graph, const lun_easing *easing) {
  if (easing->kind == LUN_EASING_CUBIC) return list_of(graph, easing->numbers, 4);
  return new_string(graph, easing->kind == LUN_EASING_LINEAR ? "linear" : "bounce");
}

// A spring is kept as its natural frequency and its damping ratio.
static lun_value export_spring(lun_graph *graph, const lun_easing *easing) {
  float frequency = easing->numbers[0];
  float ratio = easing->numbers[1];
  lun_value table = new_table(graph);
  put(graph, table, "stiffness", lun_from_float(frequency * frequency));
  put(graph, table, "damping", lun_from_float(2 * frequency * ratio));
  return table;
}

static bool has_all_that_blend(const lun_property_set *properties) {
  for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++)
    if (lun_can_blend(property) && !lun_property_set_has(properties, property)) return false;
  return true;
}

static lun_value export_transition(lun_graph *graph, const lun_transition *transition) {
  lun_value table = new_table(graph);
  // A transition of every property is written by naming none.
  if (!has_all_that_blend(&transition->properties)) {
    for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++)
      if (lun_property_set_has(&transition->properties, property))
        append(graph, table, new_string(graph, lun_properties[property].name));
  }
  const lun_timing *timing = &transition->timing;
  put(graph, table, "delay", lun_from_float(timing->delay));
  if (timing->easing.kind == LUN_EASING_SPRING) {
    put(graph, table, "spring", export_spring(graph, &timing->easing));
    return table;
  }
  put(graph, table, "duration", lun_from_float(timing->duration));
  put(graph, table, "easing", export_easing(graph, &timing->easing));
  return table;
}

static lun_value export_track(lun_graph *graph, lun_track_size track) {
  if (track.fraction < 0) return export_length(graph, track.length);
  return with_unit(graph, lun_float_to_double(track.fraction), "fr");
}

static lun_value export_tracks(lun_graph *graph, const lun_track_size *tracks, size_t count) {
  lun_value list = new_table(graph);
  for (size_t i = 0; i < count; i++) append(graph, list, export_track(graph, tracks[i]));
  return list;
}

static lun_value export_points(lun_graph *graph, const float *numbers, size_t count) {
  lun_value list = new_table(graph);
  for (size_t i = 0; i < count; i += 2) append(graph, list, list_of(graph, numbers + i, 2));
  return list;
}

static lun_value export_dash(lun_graph *graph, const float lengths[4]) {
  bool repeats = lengths[2] == lengths[0] && lengths[3] == lengths[1];
  return one_or_list(graph, lengths, repeats ? 2 : 4);
}

lun_value lun_datum_export(lun_graph *graph, lun_property property, lun_datum datum) {
  const lun_property_info *info = &lun_properties[property];
  // These types keep their struct or array as the bytes of an interned string, which is NULL if there is
  // none.
  bool is_interned = info->type >= LUN_TYPE_STRING;
  if (is_interned && !datum.string)
    return info->type == LUN_TYPE_FILL ? export_color(graph, datum.fill.color) : LUN_NIL_VALUE;
  const void *data = is_interned ? datum.string->text : NULL;
  switch (info->type) {
  case LUN_TYPE_BOOLEAN: return lun_boolean(datum.boolean);
  case LUN_TYPE_KEYWORD: return new_string(graph, info->keywords[datum.keyword]);
  case LUN_TYPE_COUNT: return lun_integer(datum.count);
  case LUN_TYPE_COLOR: return export_color(graph, datum.color);
  case LUN_TYPE_LENGTH: return export_length(graph, datum.length);
  case LUN_TYPE_POINT: return datum.numbers[0] == LUN_AUTO ? LUN_NIL_VALUE : list_of(graph, datum.numbers, 2);
  case LUN_TYPE_VECTOR: return list_of(graph, datum.numbers, 4);
  case LUN_TYPE_ARC:
    return datum.numbers[0] == 0 ? lun_from_float(datum.numbers[1]) : list_of(graph, datum.numbers, 2);
  case LUN_TYPE_DASH: return export_dash(graph, datum.numbers);
  case LUN_TYPE_REGION: return datum.numbers[2] > 0 ? list_of(graph, datum.numbers, 4) : LUN_NIL_VALUE;
  case LUN_TYPE_STRING: return lun_retain(lun_wrap(LUN_STRING, datum.string));
  case LUN_TYPE_FILL: return export_gradient(graph, data);
  case LUN_TYPE_MASK:
    return datum.fill.is_image ? lun_retain(lun_wrap(LUN_STRING, datum.string))
                               : export_gradient(graph, data);
  case LUN_TYPE_CORNERS: return export_corners(graph, datum.numbers);
  case LUN_TYPE_SHADOW: return export_shadows(graph, datum.string, property != LUN_P_text_shadow);
  case LUN_TYPE_OUTLINE: return export_outline(graph, data);
  case LUN_TYPE_RULE: return export_rule(graph, data);
  case LUN_TYPE_TRANSITION: return export_transition(graph, data);
  case LUN_TYPE_TRACKS: return export_tracks(graph, data, datum.string->size / sizeof(lun_track_size));
  case LUN_TYPE_POINTS: return export_points(graph, data, datum.string->size / sizeof(float));
  case LUN_TYPE_PATH: return lun_wrap(LUN_STRING, lun_path_value_text(graph->env, datum.string));
  default: return one_or_list(graph, datum.numbers, info->size / sizeof(float));
  }
}
