#include "text/font.h"

#include "base/file_format.h"
#include "base/geometry.h"
#include "text/bitmap_glyph.h"
#include "text/colr.h"
#include "text/font_pool.h"

#include <hb-ot.h>
#include <unicode/uchar.h>

enum { MOST_FILE_BYTES = 512 << 20, WEIGHT_STEP = 25 };

// Limits on an underline or a strike, in ems, since fonts have all sorts of values for them.
static const float THINNEST_LINE = 0.04F, THICKEST_LINE = 0.2F;
static const float HIGHEST_STRIKE = -0.6F, HIGHEST_UNDERLINE = 0.11F, LOWEST_LINE = 0.3F;

void lun_face_free(lun_heap *heap, lun_face *face) {
  hb_font_destroy(face->shaper);
  LUN_ARRAY_FREE(heap, face->owned_data);
  lun_free(heap, face, sizeof *face);
}

// Also makes room for it in the list of faces.
static lun_face *allocate_face(lun_fonts *fonts, lun_error *error) {
  lun_heap *heap = &fonts->env->heap;
  if (fonts->faces.count >= LUN_MAX_FACES) {
    lun_error_set(error, "%d fonts are loaded, which is the limit", LUN_MAX_FACES);
    return NULL;
  }
  lun_face *face = NULL;
  if (LUN_RESERVE(heap, fonts->faces, fonts->faces.count + 1)) face = lun_allocate(heap, sizeof *face);
  if (!face) lun_out_of_memory(error);
  return face;
}

static bool is_alphabetic(const lun_face *face) {
  enum { HAN_ONE = 0x4e00, HANGUL_GA = 0xac00 }; // even a font that is cut down to a game's text has these
  hb_codepoint_t glyph;
  return !face->has_color && !hb_font_get_nominal_glyph(face->shaper, HAN_ONE, &glyph) &&
         !hb_font_get_nominal_glyph(face->shaper, HANGUL_GA, &glyph);
}

// NULL if the font has none of that name. It lies in the font's file.
static const char *find_table(const lun_face *face, hb_tag_t tag, unsigned *size) {
  hb_blob_t *table = hb_face_reference_table(hb_font_get_face(face->shaper), tag);
  const char *data = hb_blob_get_data(table, size);
  hb_blob_destroy(table);
  return *size ? data : NULL;
}

// `names` are tags of four letters, one after the other.
static bool has_any_table(const lun_face *face, const char *names) {
  unsigned size;
  for (; *names; names += 4)
    if (find_table(face, hb_tag_from_string(names, 4), &size)) return true;
  return false;
}

static bool may_have_blanks(const lun_face *face) {
  // Pictures that can be drawn need no outlines.
  if (face->has_color || face->bitmaps || has_any_table(face, "EBDTbdat")) return false;
  if (has_any_table(face, "SVG COLR") || !has_any_table(face, "glyfCFF CFF2")) return true;
  // A font of icons has blank letters on purpose, which its ligatures turn into the icon that they spell.
  return !has_any_table(face, "GSUBmorx");
}

uint32_t lun_face_glyph(const lun_face *face, uint32_t character) {
  enum { BLANK_BRAILLE = 0x2800 };
  hb_codepoint_t glyph;
  if (!hb_font_get_nominal_glyph(face->shaper, character, &glyph)) return 0;
  if (!face->may_have_blanks || !u_isgraph((UChar32)character) || character == BLANK_BRAILLE) return glyph;
  hb_glyph_extents_t extents;
  bool has_ink = hb_font_get_glyph_extents(face->shaper, glyph, &extents) && extents.width && extents.height;
  return has_ink ? glyph : 0;
}

// Adds a copy of `model` with its metrics filled in. Takes over the model's shaper, even on failure.
static lun_face *add_face(lun_fonts *fonts, lun_face model, lun_error *error) {
  lun_face *face = allocate_face(fonts, error);
  if (!face) {
    hb_font_destroy(model.shaper);
    return NULL;
  }
  hb_font_extents_t extents;
  hb_font_get_extents_for_direction(model.shaper, HB_DIRECTION_LTR, &extents);
  *face = model;
  face->index = (uint16_t)fonts->faces.count;
  face->bitmaps = find_table(face, LUN_BITMAP_TABLE, &face->bitmaps_size);
  face->may_have_blanks = may_have_blanks(face);
  face->is_alphabetic = is_alphabetic(face);
  face->per_unit = 1.0F / (float)hb_face_get_upem(hb_font_get_face(model.shaper));
  face->ascent = (float)extents.ascender * face->per_unit;
  face->descent = (float)-extents.descender * face->per_unit;
  face->line_gap = (float)extents.line_gap * face->per_unit;
  fonts->faces.items[fonts->faces.count++] = face;
  return face;
}

static bool is_font(hb_blob_t *blob, hb_face_t *tables, unsigned number, lun_error *error) {
  unsigned count = hb_face_count(blob);
  if (count && number >= count)
    return LUN_FAIL(error, "it holds %u fonts, so none has index %u", count, number + 1);
  if (hb_face_get_glyph_count(tables) > 0) return true;
  unsigned size;
  const char *file = hb_blob_get_data(blob, &size);
  return lun_refuse_format(file, size, LUN_USE_AS_FONT, error);
}

void lun_face_read_style(lun_face *face) {
  hb_ot_var_axis_info_t axis;
  face->weight = hb_style_get_value(face->shaper, HB_STYLE_TAG_WEIGHT);
  face->lightest = face->weight;
  face->heaviest = face->weight;
  if (hb_ot_var_find_axis_info(hb_font_get_face(face->shaper), HB_OT_TAG_VAR_AXIS_WEIGHT, &axis)) {
    face->lightest = axis.min_value;
    face->heaviest = axis.max_value;
  }
  face->is_italic = hb_style_get_value(face->shaper, HB_STYLE_TAG_ITALIC) > 0;
}

lun_face *lun_face_open(lun_fonts *fonts, hb_blob_t *blob, unsigned number, lun_error *error) {
  hb_face_t *tables = hb_face_create(blob, number);
  lun_face model = {.number = number};
  lun_face *face = NULL;
  model.data = hb_blob_get_data(blob, &model.size);
  if (is_font(blob, tables, number, error)) {
    model.shaper = hb_font_create(tables);
    lun_face_read_style(&model);
    model.has_color = hb_ot_color_has_png(tables) || hb_ot_color_has_layers(tables) || lun_has_colr_1(tables);
    face = add_face(fonts, model, error);
  }
  hb_face_destroy(tables);
  hb_blob_destroy(blob);
  return face;
}

// Takes the bytes of a file that no face has yet, unless the pool keeps them.
static lun_face *open_new_file(lun_fonts *fonts, lun_bytes *file, unsigned number, lun_error *error) {
  if (fonts->file_bytes + file->count > MOST_FILE_BYTES) {
    lun_error_set(error, "the fonts that are loaded would exceed %d MB", MOST_FILE_BYTES >> 20);
    return NULL;
  }
  hb_blob_t *blob = fonts->pool
                        ? lun_font_pool_share(fonts->pool, file->items, file->count)
                        : hb_blob_create(file->items, file->count, HB_MEMORY_MODE_READONLY, NULL, NULL);
  if (!blob) {
    lun_out_of_memory(error);
    return NULL;
  }
  lun_face *face = lun_face_open(fonts, blob, number, error);
  if (!face) return NULL;
  fonts->file_bytes += file->count;
  if (!fonts->pool) {
    face->owned_data = *file;
    *file = (lun_bytes){0};
  }
  return face;
}

lun_face *lun_face_load_sibling(lun_fonts *fonts, const lun_face *face, unsigned number, lun_error *error) {
  for (uint32_t i = 0; i < fonts->faces.count; i++) {
    lun_face *known = fonts->faces.items[i];
    if (known->data == face->data && known->number == number) return known;
  }
  hb_blob_t *blob = hb_blob_create(face->data, face->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  return lun_face_open(fonts, blob, number, error);
}

// NULL if no face has an equal file.
static const lun_face *face_with_file(const lun_fonts *fonts, const lun_bytes *file) {
  for (uint32_t i = 0; i < fonts->faces.count; i++) {
    const lun_face *known = fonts->faces.items[i];
    if (known->size == file->count && memcmp(known->data, file->items, file->count) == 0) return known;
  }
  return NULL;
}

lun_face *lun_face_load(lun_fonts *fonts, lun_bytes *file, unsigned number, lun_error *error) {
  const lun_face *known = face_with_file(fonts, file);
  lun_face *face =
      known ? lun_face_load_sibling(fonts, known, number, error) : open_new_file(fonts, file, number, error);
  LUN_ARRAY_FREE(&fonts->env->heap, *file);
  return face;
}

// The setting that makes a variable font italic, or else slanted. It is all zero if the font has neither
// axis.
static hb_variation_t italic_setting(hb_face_t *tables) {
  hb_ot_var_axis_info_t axis;
  if (hb_ot_var_find_axis_info(tables, HB_OT_TAG_VAR_AXIS_ITALIC, &axis))
    return (hb_variation_t){.tag = axis.tag, .value = axis.max_value};
  if (hb_ot_var_find_axis_info(tables, HB_OT_TAG_VAR_AXIS_SLANT, &axis))
    return (hb_variation_t){.tag = axis.tag, .value = axis.min_value}; // negative angles lean forwards
  return (hb_variation_t){0};
}

lun_face *lun_face_varied(lun_fonts *fonts, lun_face *face, float weight, bool italic) {
  hb_face_t *tables = hb_font_get_face(face->shaper);
  weight = lun_clamp(lun_round(weight / WEIGHT_STEP) * WEIGHT_STEP, face->lightest, face->heaviest);
  hb_variation_t slant = italic ? italic_setting(tables) : (hb_variation_t){0};
  bool is_italic = face->is_italic || slant.value != 0;
  lun_face *last = face;
  for (lun_face *known = face; known; known = known->next_instance) {
    if (known->weight == weight && known->is_italic == is_italic) return known;
    last = known;
  }
  // Text can do without an exact weight, so instances leave half of the faces to files that are loaded later.
  if (fonts->faces.count >= LUN_MAX_FACES / 2) return face;

  lun_face model = {.is_italic = is_italic,
                    .has_color = face->has_color,
                    .weight = weight,
                    .shaper = hb_font_create(tables),
                    .data = face->data,
                    .size = face->size,
                    .number = face->number};
  hb_variation_t settings[] = {{.tag = HB_OT_TAG_VAR_AXIS_WEIGHT, .value = weight}, slant};
  hb_font_set_variations(model.shaper, settings, LUN_COUNT(settings));
  last->next_instance = add_face(fonts, model, NULL);
  return last->next_instance ? last->next_instance : face;
}

void lun_face_decoration(const lun_face *face, bool strike, float *below, float *thickness) {
  hb_position_t top, size;
  hb_ot_metrics_get_position_with_fallback(
      face->shaper, strike ? HB_OT_METRICS_TAG_STRIKEOUT_OFFSET : HB_OT_METRICS_TAG_UNDERLINE_OFFSET, &top);
  hb_ot_metrics_get_position_with_fallback(
      face->shaper, strike ? HB_OT_METRICS_TAG_STRIKEOUT_SIZE : HB_OT_METRICS_TAG_UNDERLINE_SIZE, &size);
  *thickness = lun_clamp((float)size * face->per_unit, THINNEST_LINE, THICKEST_LINE);
  *below = lun_clamp(*thickness / 2 - (float)top * face->per_unit,
                     strike ? HIGHEST_STRIKE : HIGHEST_UNDERLINE, LOWEST_LINE);
}
