#include "style/property.h"

#include "base/suggest.h"
#include "style/foreign_names.h"

const char *const lun_kind_names[LUN_KIND_COUNT] = {"view",   "row",    "column", "grid",   "text", "span",
                                                    "image",  "button", "edit",   "scroll", "line", "path",
                                                    "custom", "mount",  "menu",   "canvas"};

static const char *const layouts[] = {"flex", "grid", NULL};
static const char *const directions[] = {"column", "row", "column_reverse", "row_reverse", NULL};
static const char *const alignments[] = {"auto",          "start",        "end",          "center", "stretch",
                                         "space_between", "space_around", "space_evenly", NULL};
static const char *const positions[] = {"relative", "absolute", NULL};
static const char *const aspect_fits[] = {"none", "contain", "cover", NULL};
static const char *const hit_tests[] = {"auto", "none", "always", NULL};
static const char *const image_modes[] = {"simple", "sliced", "tiled", NULL};
static const char *const image_fits[] = {"none", "contain", "cover", "stretch", "whole", NULL};
static const char *const blend_modes[] = {"normal", "add", "multiply", "screen", NULL};
static const char *const image_fills[] = {"none", "horizontal", "vertical", "radial", NULL};
static const char *const fill_sides[] = {"top", "right", "bottom", "left", "auto", NULL};
static const char *const image_filters[] = {"linear", "nearest", NULL};
static const char *const image_addresses[] = {"none", "clamp", "repeat", "mirror", "border", NULL};
static const char *const text_alignments[] = {"start", "end", "center", "left", "right", "justify", NULL};
static const char *const text_directions[] = {"auto", "ltr", "rtl", NULL};
static const char *const line_breaks[] = {"word", "none", "character", NULL};
static const char *const vertical_alignments[] = {"auto", "top", "center", "bottom", NULL};
static const char *const overflows[] = {"visible", "clip", "ellipsis", "shrink", NULL};
static const char *const input_filters[] = {"none",    "digits",       "integer", "number",
                                            "letters", "alphanumeric", NULL};
static const char *const scroll_axes[] = {"auto", "x", "y", "both", NULL};
static const char *const areas[] = {"none", "below", "inside", NULL};
static const char *const fill_rules[] = {"nonzero", "evenodd", NULL};
static const char *const stroke_caps[] = {"butt", "round", "square", "auto", NULL};
static const char *const stroke_joins[] = {"miter", "round", "bevel", "auto", NULL};
static const char *const cursors[] = {"auto",        "arrow",     "text",        "hand",
                                      "crosshair",   "move",      "resize_x",    "resize_y",
                                      "resize_down", "resize_up", "not_allowed", NULL};
#define NONE NULL

enum {
  FOR_ANY = (1 << LUN_KIND_COUNT) - 1,
  FOR_TEXT = 1 << LUN_KIND_TEXT,
  FOR_EDIT = 1 << LUN_KIND_EDIT,
  FOR_SELECTABLE = FOR_TEXT | FOR_EDIT,
  FOR_SCROLL = 1 << LUN_KIND_SCROLL,
  FOR_LINE = 1 << LUN_KIND_LINE,
  FOR_PATH = 1 << LUN_KIND_PATH,
  FOR_FIGURE = FOR_LINE | FOR_PATH,
  FOR_LABEL = 1 << LUN_KIND_TEXT | 1 << LUN_KIND_SPAN | 1 << LUN_KIND_BUTTON,
  FOR_TEXTUAL = FOR_LABEL | FOR_EDIT
};

_Static_assert(LUN_KIND_COUNT <= 16, "lun_property_info needs more bits for `kinds`");

#define DESCRIBE_TYPE(name, c_type, doc) static const char name##_doc[] = doc;
LUN_PROPERTY_TYPES(DESCRIBE_TYPE)

const lun_property_info lun_properties[LUN_PROPERTY_COUNT] = {
#define STYLE(id, type_id, default_text, dirtied, takers, words, text)                                       \
  {.name = #id,                                                                                              \
   .initial = (default_text),                                                                                \
   .doc = (text),                                                                                            \
   .type_doc = type_id##_doc,                                                                                \
   .keywords = (words),                                                                                      \
   .offset = offsetof(lun_props, id),                                                                        \
   .stages = LUN_STAGE_##dirtied,                                                                            \
   .kinds = FOR_##takers,                                                                                    \
   .type = LUN_TYPE_##type_id,                                                                               \
   .size = sizeof(lun_type_##type_id)},
#define OWN(id, takers, type_text, text)                                                                     \
  {.name = #id, .doc = (text), .type_doc = (type_text), .kinds = FOR_##takers, .type = LUN_TYPE_OWN},
#define EVENT(id, goes_up, text)                                                                             \
  {.name = "on_" #id,                                                                                        \
   .doc = (text),                                                                                            \
   .type_doc = "function",                                                                                   \
   .kinds = FOR_ANY,                                                                                         \
   .type = LUN_TYPE_EVENT,                                                                                   \
   .bubbles = (goes_up)},
#include "style/properties.def"
};

// The names and their sizes are constants, so the compiler makes these comparisons a search by size and then
// by whole words.
#define RETURN_IF_NAMED(text, property)                                                                      \
  if (size == sizeof(text) - 1 && memcmp(name, text, sizeof(text) - 1) == 0) return property;

lun_property lun_event_named(const char *name, size_t size) {
#define EVENT(id, ...) RETURN_IF_NAMED(#id, LUN_ON_##id)
#include "style/properties.def"
  return LUN_PROPERTY_COUNT;
}

// NOLINTNEXTLINE(readability-function-size)
lun_property lun_property_named(const char *name, size_t size) {
  size_t prefix = strlen("on_");
  if (size > prefix && memcmp(name, "on_", prefix) == 0) return lun_event_named(name + prefix, size - prefix);
#define STYLE(id, ...) RETURN_IF_NAMED(#id, LUN_P_##id)
#define OWN(id, ...) RETURN_IF_NAMED(#id, LUN_P_##id)
#include "style/properties.def"
  return LUN_PROPERTY_COUNT;
}

bool lun_property_find(const char *name, lun_property *property, lun_error *error) {
  *property = lun_property_named(name, strlen(name));
  if (*property != LUN_PROPERTY_COUNT) return true;
  if (!error) return false;
  lun_suggestion suggestion = lun_suggest(name);
  lun_suggest_properties(&suggestion);
  return lun_suggest_fail(&suggestion, "property", error);
}

const char *lun_property_group(lun_property property) {
  // The table's lines in order: a title for a group, NULL for a property.
  static const char *const lines[] = {
#define GROUP(title) title,
#define STYLE(...) NULL,
#define OWN(...) NULL,
#define EVENT(...) NULL,
#include "style/properties.def"
  };
  unsigned passed = 0;
  for (size_t i = 0; i < LUN_COUNT(lines) && passed <= property; i++) {
    if (lines[i] && passed == property) return lines[i];
    passed += !lines[i];
  }
  return NULL;
}
