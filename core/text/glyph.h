// Glyphs, and the making of them by HarfBuzz from text of one face, script and direction.
#pragma once

#include "text/family.h"

#include <hb.h>

enum {
  LUN_GLYPH_SPACE = 1,
  LUN_GLYPH_STARTS_CLUSTER = 2,
  LUN_GLYPH_MAY_START_LINE = 4,
  LUN_GLYPH_SYNTHETIC_BOLD = 8,
  LUN_GLYPH_SYNTHETIC_ITALIC = 16,
  LUN_GLYPH_BOX = 32,  // the room for an inline view
  LUN_GLYPH_BLANK = 64 // nothing is drawn for it
};

enum { LUN_OFFSET_UNITS = 2048 }; // in an em

enum { LUN_FACE_BITS = 10, LUN_LEVEL_BITS = 6, LUN_CLUSTER_BITS = 24 };

typedef struct lun_glyph {
  uint16_t id;
  uint16_t face : LUN_FACE_BITS;   // an index of lun_fonts.faces
  uint16_t level : LUN_LEVEL_BITS; // of Unicode's bidirectional algorithm
  unsigned flags : 8;
  unsigned cluster : LUN_CLUSTER_BITS; // the byte of the paragraph at which its first grapheme starts
  float advance;                       // units
  int16_t dx, dy;                      // from the pen, in LUN_OFFSET_UNITS
} lun_glyph;

_Static_assert(LUN_MAX_FACES <= 1 << LUN_FACE_BITS, "a glyph can name any face");

// A glyph's *look* is all that decides its picture, as one number of less than 30 bits.
enum { LUN_LOOK_FACE_SHIFT = 16, LUN_LOOK_FLAGS_SHIFT = 23 };
enum { LUN_LOOK_FLAGS = LUN_GLYPH_SYNTHETIC_BOLD | LUN_GLYPH_SYNTHETIC_ITALIC };

_Static_assert(LUN_MAX_FACES << LUN_LOOK_FACE_SHIFT <= LUN_GLYPH_SYNTHETIC_BOLD << LUN_LOOK_FLAGS_SHIFT,
               "the parts of a look do not overlap");

static inline uint32_t lun_look(uint32_t face, uint32_t id, uint32_t flags) {
  return id | face << LUN_LOOK_FACE_SHIFT | (flags & LUN_LOOK_FLAGS) << LUN_LOOK_FLAGS_SHIFT;
}

static inline uint32_t lun_look_of(const lun_glyph *glyph) {
  return lun_look(glyph->face, glyph->id, glyph->flags);
}

static inline uint32_t lun_look_with_id(uint32_t look, uint16_t id) {
  return (look & ~(uint32_t)UINT16_MAX) | id;
}

static inline lun_glyph lun_glyph_with_look(uint32_t look) {
  return (lun_glyph){.id = (uint16_t)look,
                     .face = (look >> LUN_LOOK_FACE_SHIFT) % LUN_MAX_FACES,
                     .flags = look >> LUN_LOOK_FLAGS_SHIFT & LUN_LOOK_FLAGS};
}

static inline bool lun_is_rtl_level(unsigned level) { return level % 2 == 1; }

typedef LUN_ARRAY(lun_glyph) lun_glyphs;

// The bytes from `start` to `end` of a paragraph, which have one face, size, script and direction.
typedef struct lun_item {
  const char *text; // the paragraph, which is valid UTF-8
  uint32_t text_size, start, end;
  lun_face_choice choice;
  float size, letter_spacing;
  uint32_t script; // an hb_script_t
  uint8_t level;
  const uint8_t *grapheme_starts; // by byte of the paragraph; NULL if each character is a grapheme
} lun_item;

typedef LUN_ARRAY(lun_item) lun_items;

static inline unsigned lun_choice_flags(lun_face_choice choice) {
  return (choice.synthetic_bold ? LUN_GLYPH_SYNTHETIC_BOLD : 0) |
         (choice.synthetic_italic ? LUN_GLYPH_SYNTHETIC_ITALIC : 0);
}

// Text with no letters is shaped as Latin.
static inline uint32_t lun_script_of(const lun_item *item) {
  return item->script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : item->script;
}

// The letters of these scripts are joined, so they get no letter spacing.
bool lun_is_cursive(uint32_t script);

// Spaced text has no ligatures, which would keep some of its letters together.
static inline bool lun_is_spaced(const lun_item *item) {
  return item->letter_spacing != 0 && !lun_is_cursive(item->script);
}

// Appends in reading order, with no letter spacing yet. False when out of memory.
bool lun_shape_item(lun_fonts *fonts, lun_glyphs *glyphs, const lun_item *item);
// For all the glyphs of a spaced item.
void lun_add_letter_spacing(lun_glyph *glyphs, uint32_t count, const lun_item *item);
// The plan that HarfBuzz follows for the item. The caller destroys it.
hb_shape_plan_t *lun_plan_for(const lun_fonts *fonts, const lun_item *item);
