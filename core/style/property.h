// The property table, and the C types of its values.
#pragma once

#include "base/color.h"
#include "base/compiler.h"
#include "base/geometry.h"
#include "base/intern.h"
#include "text/style.h"

typedef enum lun_kind {
  LUN_KIND_VIEW,
  LUN_KIND_ROW,
  LUN_KIND_COLUMN,
  LUN_KIND_GRID,
  LUN_KIND_TEXT,
  LUN_KIND_SPAN,
  LUN_KIND_IMAGE,
  LUN_KIND_BUTTON,
  LUN_KIND_EDIT,
  LUN_KIND_SCROLL,
  LUN_KIND_LINE,
  LUN_KIND_PATH,
  LUN_KIND_HOST_VIEW, // of a type of the host's, and so with no constructor
  // The rest are never seen by scripts.
  LUN_KIND_MOUNT,  // holds an independent root
  LUN_KIND_MENU,   // holds a menu's root
  LUN_KIND_CANVAS, // holds both
  LUN_KIND_COUNT
} lun_kind;

extern const char *const lun_kind_names[LUN_KIND_COUNT];

// Keywords, in the order of their lists in property.c.
enum { LUN_FLEX, LUN_GRID };
enum { LUN_COLUMN, LUN_ROW, LUN_COLUMN_REVERSE, LUN_ROW_REVERSE };
enum {
  LUN_ALIGN_AUTO,
  LUN_START,
  LUN_END,
  LUN_CENTER,
  LUN_STRETCH,
  LUN_SPACE_BETWEEN,
  LUN_SPACE_AROUND,
  LUN_SPACE_EVENLY
};
enum { LUN_RELATIVE, LUN_ABSOLUTE };
enum { LUN_HIT_AUTO, LUN_HIT_NONE, LUN_HIT_ALWAYS };
enum { LUN_SIMPLE, LUN_SLICED, LUN_TILED };
enum { LUN_FIT_NONE, LUN_FIT_CONTAIN, LUN_FIT_COVER, LUN_FIT_STRETCH, LUN_FIT_WHOLE };
enum { LUN_FILL_NONE, LUN_FILL_HORIZONTAL, LUN_FILL_VERTICAL, LUN_FILL_RADIAL };
enum { LUN_FROM_AUTO = 4 }; // after the four sides
enum { LUN_AREA_NONE, LUN_AREA_BELOW, LUN_AREA_INSIDE };
enum { LUN_STROKE_AUTO = 3 }; // after the caps, or the joins, of vector/stroke.h
enum { LUN_LINEAR, LUN_NEAREST };
enum { LUN_ADDRESS_NONE, LUN_ADDRESS_CLAMP, LUN_ADDRESS_REPEAT, LUN_ADDRESS_MIRROR, LUN_ADDRESS_BORDER };
enum {
  LUN_SCROLL_AUTO,
  LUN_SCROLL_X,
  LUN_SCROLL_Y,
  LUN_SCROLL_BOTH
}; // the last three are a bit for each axis

// What a change makes stale.
enum {
  LUN_STAGE_NONE = 0,
  LUN_STAGE_ITEM = 1,    // how the parent sizes and places the view
  LUN_STAGE_CONTENT = 2, // how the view arranges what is in it
  LUN_STAGE_MOVE = 4,    // its transform record
  LUN_STAGE_PAINT = 8,   // its quads
  LUN_STAGE_ORDER = 16,  // its place among its siblings
  LUN_STAGE_FONT = 32,   // inherited by the text below it
  LUN_STAGE_WORDS = 64,  // its own text
  LUN_STAGE_IMAGE = 128,
  LUN_STAGE_DISABLE = 256,
  LUN_STAGE_INPUT = 512,
  LUN_STAGE_SIBLINGS = 1024, // it joins or leaves the flow
  LUN_STAGE_REVEAL = 2048,   // how much of its text shows
  LUN_STAGE_PLACE = 4096,    // where the parent puts it, but not the size of its content
  LUN_STAGE_MIRROR = 8192,   // whether it, and what is in it, runs from right to left
  LUN_STAGE_LETTERING = LUN_STAGE_WORDS | LUN_STAGE_PAINT,
  LUN_STAGE_FLOW = LUN_STAGE_ITEM | LUN_STAGE_SIBLINGS | LUN_STAGE_MOVE | LUN_STAGE_INPUT,
  LUN_STAGE_BORDER = LUN_STAGE_ITEM | LUN_STAGE_PAINT,
  LUN_STAGE_SKIN = LUN_STAGE_CONTENT | LUN_STAGE_PAINT,
  LUN_STAGE_ALL = 16383
};

#define LUN_AUTO (-1e30F)      // as a length's scale, a margin, or an unset point
#define LUN_LARGEST_NUMBER 1e9 // so that sums and products of sizes stay finite

// offset + scale x parent
typedef struct lun_length {
  float offset, scale;
} lun_length;

typedef struct lun_fill {
  lun_string *gradient; // holds a lun_gradient; NULL for a plain colour
  lun_color color;
  uint32_t is_image; // of a mask, whose `gradient` is then a path
#if UINTPTR_MAX == UINT32_MAX
  uint32_t zero; // so that it has one of the sizes that a property can have
#endif
} lun_fill;

enum { LUN_MAX_STOPS = 16, LUN_MAX_SHADOWS = 16, LUN_MAX_TRACKS = 100000 };
enum { LUN_GRADIENT_LINEAR, LUN_GRADIENT_RADIAL, LUN_GRADIENT_CONIC };

typedef struct lun_gradient {
  uint32_t type, count;
  float angle, center[2], radius;
  float positions[LUN_MAX_STOPS];
  lun_color colors[LUN_MAX_STOPS];
} lun_gradient;

// For what cannot show a gradient.
static inline lun_color lun_first_color(lun_fill fill) {
  return fill.gradient ? ((const lun_gradient *)(const void *)fill.gradient->text)->colors[0] : fill.color;
}

typedef struct lun_shadow {
  float x, y, blur, spread;
  lun_color color;
  uint32_t is_inset;
} lun_shadow;

// The value of a SHADOW property holds one or more, from the top one down.
static inline uint32_t lun_shadow_count(const lun_string *shadows) {
  return shadows ? shadows->size / (uint32_t)sizeof(lun_shadow) : 0;
}
static inline const lun_shadow *lun_shadow_at(const lun_string *shadows, uint32_t index) {
  return (const lun_shadow *)(const void *)shadows->text + index;
}

typedef struct lun_track_size {
  lun_length length; // auto for "auto" and "fr"
  float fraction;    // negative unless "fr"
} lun_track_size;

typedef struct lun_style lun_style;
typedef float lun_two[2];
typedef float lun_four[4];

// X(type, C type, type for the documentation). Counted types come last, and start with their pointer.
// CORNERS keeps a percentage as a negative fraction.
#define LUN_PROPERTY_TYPES(X)                                                                                \
  X(BOOLEAN, bool, "boolean")                                                                                \
  X(KEYWORD, uint8_t, "")                                                                                    \
  X(NUMBER, float, "number")                                                                                 \
  X(AMOUNT, float, "number, 0 or more")                                                                      \
  X(FRACTION, float, "number, clamped to 0..1")                                                              \
  X(WEIGHT, float, "number, `\"normal\"`, `\"bold\"`")                                                       \
  X(STRENGTH, float, "number from 0 to 100, or `true` for 1")                                                \
  X(COUNT, uint32_t, "whole number")                                                                         \
  X(COLOR, lun_color, "colour")                                                                              \
  X(LENGTH, lun_length, "length")                                                                            \
  X(PAIR, lun_two, "number or `{x, y}`")                                                                     \
  X(GAP, lun_two, "number or `{row, column}`")                                                               \
  X(POINT, lun_two, "point")                                                                                 \
  X(EDGES, lun_four, "edges")                                                                                \
  X(MARGINS, lun_four, "edges, each a number or `\"auto\"`")                                                 \
  X(CORNERS, lun_four, "number or percentage, or four clockwise from the top left")                          \
  X(VECTOR, lun_four, "number, or a list of up to four")                                                     \
  X(ARC, lun_two, "degrees, or `{from, to}`")                                                                \
  X(DASH, lun_four, "number, or a list of two or four")                                                      \
  X(REGION, lun_four, "`{x, y, width, height}`")                                                             \
  X(STRING, lun_string *, "string")                                                                          \
  X(FILL, lun_fill, "colour or gradient")                                                                    \
  X(MASK, lun_fill, "image or gradient")                                                                     \
  X(SHADOW, lun_string *, "`{ x, y, blur, spread, color, inset }` by name, or a list of those")              \
  X(OUTLINE, lun_string *, "width, or `{ width, color, hollow, cap, join, miter_limit }` by name")           \
  X(RULE, lun_string *, "`true`, a thickness, a colour, or `{ thickness, color }` by name")                  \
  X(TRANSITION, lun_string *, "seconds, or `{ \"opacity\", duration, delay, easing, spring }`")              \
  X(TRACKS, lun_string *, "list of tracks, or a count of `\"1fr\"` tracks")                                  \
  X(POINTS, lun_string *, "list of `{x, y}`")                                                                \
  X(PATH, lun_string *, "SVG path data")                                                                     \
  X(SHARED, lun_style *, "table of properties, name of a theme style, or list of those")                     \
  X(STATES, lun_style *, "table with `hover`, `selected`, `focus`, `pressed`, `dragged`, `disabled`")

#define LUN_DECLARE_TYPE(name, c_type, doc)                                                                  \
  typedef c_type lun_type_##name;                                                                            \
  _Static_assert(sizeof(c_type) == 1 || sizeof(c_type) == 4 || sizeof(c_type) == 8 || sizeof(c_type) == 16,  \
                 "properties are copied and compared in these sizes");
LUN_PROPERTY_TYPES(LUN_DECLARE_TYPE)

typedef enum lun_property_type {
#define LUN_NAME_TYPE(name, c_type, doc) LUN_TYPE_##name,
  LUN_PROPERTY_TYPES(LUN_NAME_TYPE) LUN_TYPE_OWN,
  LUN_TYPE_EVENT
} lun_property_type;

typedef enum lun_property {
#define STYLE(name, ...) LUN_P_##name,
#define OWN(name, ...) LUN_P_##name,
#define EVENT(name, ...) LUN_ON_##name,
#include "style/properties.def"
  LUN_PROPERTY_COUNT
} lun_property;

// A parsed value of any type. Unused bytes are zero, so two compare word by word.
typedef union lun_datum {
  uint64_t words[2];
  bool boolean;
  uint8_t keyword;
  float numbers[4];
  uint32_t count;
  lun_color color;
  lun_length length;
  lun_fill fill;
  lun_string *string;
  lun_style *style;
  struct lun_table *table;
} lun_datum;

static inline bool lun_same_datum(lun_datum a, lun_datum b) {
  return a.words[0] == b.words[0] && a.words[1] == b.words[1];
}

typedef struct lun_property_set {
  uint64_t words[4];
} lun_property_set;

_Static_assert(LUN_PROPERTY_COUNT <= 256, "lun_property_set needs another word");

static inline bool lun_property_set_has(const lun_property_set *set, unsigned property) {
  return set->words[property / 64] >> property % 64 & 1;
}
static inline void lun_property_set_add(lun_property_set *set, unsigned property) {
  set->words[property / 64] |= (uint64_t)1 << property % 64;
}

static inline lun_property lun_take_lowest_of_word(uint64_t *word, unsigned first) {
  unsigned bit = lun_lowest_bit(*word);
  *word &= *word - 1;
  return (lun_property)(first + bit);
}

// Removes and returns the lowest member, or LUN_PROPERTY_COUNT. With no loop, a set can stay in registers.
static inline lun_property lun_property_set_take(lun_property_set *set) {
  _Static_assert(LUN_COUNT(set->words) == 4, "each word has a line here");
  if (set->words[0]) return lun_take_lowest_of_word(&set->words[0], 0);
  if (set->words[1]) return lun_take_lowest_of_word(&set->words[1], 64);
  if (set->words[2]) return lun_take_lowest_of_word(&set->words[2], 128);
  if (set->words[3]) return lun_take_lowest_of_word(&set->words[3], 192);
  return LUN_PROPERTY_COUNT;
}

// Takes each member out of the set, lowest first.
#define LUN_TAKE_EACH_PROPERTY(property, set)                                                                \
  for (lun_property property = lun_property_set_take(set); (property) != LUN_PROPERTY_COUNT;                 \
       (property) = lun_property_set_take(set))

// The value of every style property, for one style in one state. Views that look alike share one.
typedef struct lun_props {
  lun_style *owner;
  struct lun_props *next_state;
  uint32_t theme_version;
  uint16_t theme_stages; // that the last change of theme made stale
  uint8_t state;
  lun_property_set declared;   // by anything in the cascade
  lun_property_set overridden; // by the view's own state styles
#define STYLE(name, type, ...) lun_type_##type name;
#include "style/properties.def"
} lun_props;

// Whether it declares any of the properties from `first` to `last`. With constants, this is one or two tests.
static LUN_ALWAYS_INLINE bool lun_declares_any(const lun_props *props, unsigned first, unsigned last) {
  assert(first <= last && last - first < 64);
  uint64_t low = props->declared.words[first / 64] & UINT64_MAX << first % 64;
  uint64_t up_to_last = UINT64_MAX >> (63 - last % 64);
  if (first / 64 == last / 64) return low & up_to_last;
  return low || props->declared.words[last / 64] & up_to_last;
}

// False for nearly every view, which then needs no look at each effect.
static LUN_ALWAYS_INLINE bool lun_may_have_effects(const lun_props *props) {
  return lun_declares_any(props, LUN_P_saturation, LUN_P_perspective);
}

typedef struct lun_property_info {
  const char *name, *initial, *doc, *type_doc;
  const char *const *keywords;
  uint16_t offset, stages, kinds;
  uint8_t type, size;
  bool bubbles;
} lun_property_info;

extern const lun_property_info lun_properties[LUN_PROPERTY_COUNT];

// LUN_PROPERTY_COUNT if there is none. An event's name has no "on_" for the second.
lun_property lun_property_named(const char *name, size_t size);
lun_property lun_event_named(const char *name, size_t size);
// On failure the error names the nearest property.
bool lun_property_find(const char *name, lun_property *property, lun_error *error);
// The title of the group that this property opens in the reference, or NULL.
const char *lun_property_group(lun_property property);

static inline bool lun_is_style(lun_property property) {
  return lun_properties[property].type < LUN_TYPE_OWN;
}
// It has a say in the values of other properties.
static inline bool lun_chooses_styles(lun_property property) {
  return lun_properties[property].type >= LUN_TYPE_SHARED || property == LUN_P_selected;
}
static inline bool lun_takes_numbers(lun_property property) {
  return lun_properties[property].type >= LUN_TYPE_LENGTH && lun_properties[property].type <= LUN_TYPE_REGION;
}
static inline bool lun_is_event(lun_property property) {
  return lun_properties[property].type == LUN_TYPE_EVENT;
}
static inline bool lun_is_auto(lun_length length) { return length.scale == LUN_AUTO; }
