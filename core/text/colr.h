// Reads a glyph of a font's COLR table, version 1, into a drawing. FreeType paints version 0 itself.
#pragma once

#include "vector/drawing.h"

struct hb_face_t;

// Where the shapes of a colour glyph come from: the font's plain glyphs, in its own units with y up.
typedef struct lun_glyph_shapes {
  void (*add)(void *user, uint32_t glyph, lun_path_builder *builder);
  void *user;
} lun_glyph_shapes;

bool lun_has_colr_1(struct hb_face_t *font);
// False if the glyph is not in the table. `bounds` holds all that it paints. If the table is damaged, or the
// glyph refers to itself, the budget fails. The caller frees the drawing in any case.
bool lun_read_colr_glyph(struct hb_face_t *font, uint32_t glyph, lun_glyph_shapes shapes,
                         lun_work_budget *budget, lun_drawing *drawing, lun_box *bounds);
