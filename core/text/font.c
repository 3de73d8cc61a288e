#include "text/font.h"

#include "base/embedded.h"
#include "text/ascii.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb-ot.h>
#include <unicode/ubrk.h>

static void free_face(lun_heap *heap, lun_face *face) {
  if (face->outlines) FT_Done_Face(face->outlines);
  hb_font_destroy(face->shaper);
  lun_ascii_free(heap, face->ascii);
  LUN_ARRAY_FREE(heap, face->owned_data);
  lun_free(heap, face, sizeof *face);
}

static lun_face *open_face(lun_fonts *fonts, const void *data, size_t size, lun_error *error) {
  lun_heap *heap = &fonts->env->heap;
  lun_face *face = lun_allocate(heap, sizeof *face);
  if (!face) return lun_out_of_memory(error), NULL;
  hb_blob_t *blob = hb_blob_create(data, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *tables = hb_face_create(blob, 0);
  *face = (lun_face){
      .index = (uint8_t)fonts->faces.count, .shaper = hb_font_create(tables), .data = data, .size = size};
  face->per_unit = 1.0F / (float)hb_face_get_upem(tables);
  bool valid =
      hb_face_get_glyph_count(tables) > 0 || LUN_FAIL(error, "it is not a TrueType or OpenType font");
  hb_face_destroy(tables);
  hb_blob_destroy(blob);
  if (!valid || !(LUN_PUSH(heap, fonts->faces, face) || lun_out_of_memory(error))) {
    free_face(heap, face);
    return NULL;
  }
  hb_font_extents_t extents;
  hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &extents);
  face->ascent = (float)extents.ascender * face->per_unit;
  face->descent = (float)-extents.descender * face->per_unit;
  face->line_gap = (float)extents.line_gap * face->per_unit;
  face->is_bold = hb_style_get_value(face->shaper, HB_STYLE_TAG_WEIGHT) >= 600;
  return face;
}

bool lun_fonts_init(lun_fonts *fonts, lun_env *env) {
  *fonts = (lun_fonts){.env = env, .buffer = hb_buffer_create()};
  const lun_file *regular = lun_find_file(lun_embedded_files, "regular.ttf"),
                 *bold = lun_find_file(lun_embedded_files, "bold.ttf");
  return open_face(fonts, regular->data, regular->size, NULL) &&
         open_face(fonts, bold->data, bold->size, NULL);
}

void lun_fonts_free(lun_fonts *fonts) {
  if (!fonts->env) return;
  for (uint32_t i = 0; i < fonts->faces.count; i++) free_face(&fonts->env->heap, fonts->faces.items[i]);
  LUN_ARRAY_FREE(&fonts->env->heap, fonts->faces);
  for (size_t i = 0; i < LUN_COUNT(fonts->breakers); i++) ubrk_close(fonts->breakers[i]);
  if (fonts->freetype) FT_Done_FreeType(fonts->freetype);
  hb_buffer_destroy(fonts->buffer);
}

lun_face *lun_fonts_add(lun_fonts *fonts, lun_bytes *file, lun_error *error) {
  lun_face *face = NULL;
  for (uint32_t i = 0; i < fonts->faces.count && !face; i++) {
    lun_face *known = fonts->faces.items[i];
    if (known->size == file->count && memcmp(known->data, file->items, file->count) == 0) face = known;
  }
  if (!face && fonts->faces.count == LUN_MAX_FACES) {
    lun_error_set(error, "%d fonts are loaded, which is the limit", LUN_MAX_FACES);
  } else if (!face && (face = open_face(fonts, file->items, file->count, error))) {
    face->owned_data = *file;
    *file = (lun_bytes){0};
  }
  LUN_ARRAY_FREE(&fonts->env->heap, *file);
  return face;
}

static bool set_size(lun_fonts *fonts, lun_face *face, float size) {
  if (!fonts->freetype && FT_Init_FreeType(&fonts->freetype)) return false;
  if (!face->outlines &&
      FT_New_Memory_Face(fonts->freetype, face->data, (FT_Long)face->size, 0, &face->outlines))
    return false;
  if (size != face->outline_size && FT_Set_Char_Size(face->outlines, 0, (FT_F26Dot6)(size * 64), 72, 72))
    return false;
  face->outline_size = size;
  return true;
}

bool lun_face_draw(lun_fonts *fonts, lun_face *face, lun_glyph_request request, lun_glyph_bitmap *bitmap) {
  // Light hinting moves points vertically only, so the shaped advances stay true.
  if (!set_size(fonts, face, request.size) ||
      FT_Load_Glyph(face->outlines, request.glyph, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
    return false;
  FT_GlyphSlot slot = face->outlines->glyph;
  if (slot->format != FT_GLYPH_FORMAT_OUTLINE) return false;
  if (request.bold && !face->is_bold)
    FT_Outline_EmboldenXY(&slot->outline, (FT_Pos)(request.size * 64 / 24), 0);
  if (request.italic) FT_Outline_Transform(&slot->outline, &(FT_Matrix){0x10000, 0x3600, 0, 0x10000});
  FT_Outline_Translate(&slot->outline, (FT_Pos)(request.shift * 64), 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT)) return false;
  *bitmap = (lun_glyph_bitmap){slot->bitmap.buffer, (int)slot->bitmap.width, (int)slot->bitmap.rows,
                               slot->bitmap.pitch,  slot->bitmap_left,       slot->bitmap_top};
  return true;
}
