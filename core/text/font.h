// Font faces, and what else all the text of an instance shares.
#pragma once

#include "base/env.h"
#include "base/shortcuts.h"

struct hb_blob_t;

enum { LUN_REGULAR_FACE, LUN_BOLD_FACE, LUN_MAX_FACES = 1024, LUN_LANGUAGE_SIZE = 36 };

// One font of a file, at one weight if it is variable. Faces last as long as the instance.
typedef struct lun_face {
  uint16_t index; // in its lun_fonts
  bool is_italic, has_color;
  bool is_alphabetic;   // it has no ideographs, Hangul or emoji, so its text soon stops needing new glyphs
  bool may_have_blanks; // glyphs that stand for nothing, or for pictures that Lunette cannot draw
  float weight;
  float lightest, heaviest;                  // the range of its weight axis, or else both are its weight
  float ascent, descent, line_gap, per_unit; // in ems
  struct hb_font_t *shaper;
  struct lun_outlines *outlines, *worker_outlines; // each is opened when its thread first draws a glyph
  const char *data;                                // the font file
  unsigned size;
  const char *bitmaps; // the table that bitmap_glyph.h describes, in that file
  unsigned bitmaps_size;
  unsigned number;      // its place in a collection, from 0
  lun_bytes owned_data; // the same file, in the first face that was loaded from it, unless a pool has it
  struct lun_face *next_instance; // the other weights of a variable face
} lun_face;

typedef struct lun_fonts {
  lun_env *env;
  LUN_ARRAY(lun_face *) faces;
  LUN_ARRAY(struct lun_family *) families; // the first is the built-in one
  size_t file_bytes;
  struct lun_font_pool *pool;       // keeps the files that are loaded, for several instances; or NULL
  char language[LUN_LANGUAGE_SIZE]; // a BCP 47 tag
  uint32_t language_version;
  uint32_t paragraphs_laid_out; // for the statistics
  lun_shortcuts shortcuts;      // those of shaping; the tree has the rest
  struct lun_text_cache *cache;
  // Each is opened when it is first needed.
  struct lun_system_fonts *system;
  struct UBreakIterator *breakers[3]; // by lun_boundary
  struct UBiDi *bidi;
  // Scratch space.
  struct hb_buffer_t *buffer;
  LUN_ARRAY(uint16_t) utf16;
  LUN_ARRAY(struct lun_placed_glyph) placed;
  LUN_ARRAY(struct lun_grapheme_box) boxes;
} lun_fonts;

// Takes the bytes. A file that is loaded already gives the same face, so reloading a mod adds none.
lun_face *lun_face_load(lun_fonts *fonts, lun_bytes *file, unsigned number, lun_error *error);
// Another font of the same collection.
lun_face *lun_face_load_sibling(lun_fonts *fonts, const lun_face *face, unsigned number, lun_error *error);
// Takes over the reference to the blob.
lun_face *lun_face_open(lun_fonts *fonts, struct hb_blob_t *blob, unsigned number, lun_error *error);
// The instance of a variable face for that weight and slant. Any other face is returned as it is.
lun_face *lun_face_varied(lun_fonts *fonts, lun_face *face, float weight, bool italic);
void lun_face_free(lun_heap *heap, lun_face *face);

// Fills in the weights and the slant, from the shaper.
void lun_face_read_style(lun_face *face);
// 0 if the face has no glyph for the character, or cannot draw the one that it has.
uint32_t lun_face_glyph(const lun_face *face, uint32_t character);

// Where the middle of an underline or a strike lies below the baseline, and how thick it is, in ems.
void lun_face_decoration(const lun_face *face, bool strike, float *below, float *thickness);
