// How text looks, with inheritance worked out. Lengths are units. No struct here has padding, so two compare
// with memcmp.
#pragma once

#include "base/color.h"
#include "text/family.h"

// Keywords, in the order of their lists in the property table.
enum { LUN_TEXT_START, LUN_TEXT_END, LUN_TEXT_CENTER, LUN_TEXT_LEFT, LUN_TEXT_RIGHT, LUN_TEXT_JUSTIFY };
enum { LUN_BREAK_WORD, LUN_BREAK_NONE, LUN_BREAK_CHARACTER };
enum { LUN_DIRECTION_AUTO, LUN_DIRECTION_LTR, LUN_DIRECTION_RTL };
enum { LUN_OVERFLOW_VISIBLE, LUN_OVERFLOW_CLIP, LUN_OVERFLOW_ELLIPSIS, LUN_OVERFLOW_SHRINK };
enum { LUN_TEXT_AUTO, LUN_TEXT_TOP, LUN_TEXT_MIDDLE, LUN_TEXT_BOTTOM };
enum { LUN_CAP_BUTT, LUN_CAP_ROUND, LUN_CAP_SQUARE };
enum { LUN_JOIN_ROUND, LUN_JOIN_BEVEL, LUN_JOIN_MITER };

// All that decides the glyphs and their advances.
typedef struct lun_font_style {
  const lun_family *family;
  lun_face *face;
  float size, weight, letter_spacing;
  uint8_t direction;
  bool italic, synthetic_bold, synthetic_italic;
} lun_font_style;

// All that decides the lines.
typedef struct lun_line_style {
  float height, baseline; // from the top of the line
  float spacing, first_indent, head_indent, tail_indent;
  float min_size;
  uint32_t max_lines;
  uint8_t breaking, overflow, align, vertical_align;
  uint32_t language_version;
} lun_line_style;

typedef struct lun_outline {
  float width, miter_limit;
  lun_color color;
  uint8_t cap, join;
  bool is_hollow, has_color;
} lun_outline;

// An underline or a strike.
typedef struct lun_text_decoration {
  float thickness; // 0 for the font's own
  lun_color color;
  uint16_t is_on, has_color;
} lun_text_decoration;

typedef struct lun_text_shadow {
  float x, y, blur;
  lun_color color;
} lun_text_shadow;

// How far a letter moves at a strength of 1.
#define LUN_WAVE_EMS 0.15F
#define LUN_SHAKE_EMS 0.06F

typedef struct lun_letter_motion {
  float wave, wave_speed, shake, shake_speed;
} lun_letter_motion;

// All that decides how the glyphs are painted, and nothing that changes their layout.
typedef struct lun_text_paint {
  lun_color color, background;
  lun_outline outline;
  lun_text_decoration underline, strike;
  lun_text_shadow shadow;
  lun_letter_motion motion;
  float reach;    // how far it may paint outside its line boxes
  float swing;    // what transforms add to that, as a multiple of the size of a line
  bool is_crisp;  // drawn without smoothing, on whole pixels
  bool is_plain;  // only the glyphs' fill is drawn
  bool is_bare;   // a short line of it needs nothing but its glyphs
  bool is_moving; // its letters wave or shake
  // A gradient and the transforms of spans go by boxes, so the painter reads those from the views.
  uint16_t has_gradient, is_transformed;
} lun_text_paint;

typedef struct lun_text_style {
  lun_font_style font;
  lun_line_style lines;
  lun_text_paint ink;
} lun_text_style;

_Static_assert(sizeof(lun_text_style) == 2 * sizeof(void *) + 152, "there is no padding");

// Whether text that is too large for its box is cut or shrunk. Only then do its lines depend on the box's
// height.
static inline bool lun_is_made_to_fit(const lun_line_style *style) {
  return style->overflow == LUN_OVERFLOW_ELLIPSIS || style->overflow == LUN_OVERFLOW_SHRINK;
}

// The face for the characters that need no fallback.
static inline lun_face_choice lun_primary_choice(const lun_font_style *font) {
  return (lun_face_choice){
      .face = font->face, .synthetic_bold = font->synthetic_bold, .synthetic_italic = font->synthetic_italic};
}

static inline bool lun_same_font(const lun_font_style *a, const lun_font_style *b) {
  return a == b || memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

static inline lun_color lun_faded(lun_color color, float opacity) {
  lun_color rgb = color & 0xffffff;
  lun_color alpha = (lun_color)((float)lun_alpha(color) * opacity + 0.5F);
  return rgb | alpha << 24;
}
