#include "text/glyph.h"

#include "base/geometry.h"
#include "text/unicode.h"

#include <hb.h>
#include <stdlib.h>

enum { HIGHEST_MARK = 2 * LUN_OFFSET_UNITS };

static int16_t to_offset(hb_position_t position, const lun_face *face) {
  return (int16_t)lun_clamp(lun_round((float)position * face->per_unit * LUN_OFFSET_UNITS), INT16_MIN,
                            INT16_MAX);
}

bool lun_is_cursive(uint32_t script) {
  return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_NKO ||
         script == HB_SCRIPT_MONGOLIAN || script == HB_SCRIPT_DEVANAGARI || script == HB_SCRIPT_BENGALI ||
         script == HB_SCRIPT_GURMUKHI;
}

static bool is_space(const lun_item *item, uint32_t at) {
  return item->text[at] == ' ' || LUN_STARTS_WITH(item->text + at, LUN_IDEOGRAPHIC_SPACE);
}

// Many languages put one between the thousands of a number, and before a unit.
static bool is_no_break_space(const lun_item *item, uint32_t at) {
  const char *text = item->text + at;
  return LUN_STARTS_WITH(text, LUN_NO_BREAK_SPACE) || LUN_STARTS_WITH(text, LUN_NARROW_NO_BREAK_SPACE);
}

static const hb_feature_t NO_LIGATURES[] = {
    {.tag = HB_TAG('l', 'i', 'g', 'a'), .value = 0, .end = HB_FEATURE_GLOBAL_END},
    {.tag = HB_TAG('c', 'l', 'i', 'g'), .value = 0, .end = HB_FEATURE_GLOBAL_END}};

// How many of those apply.
static unsigned feature_count(const lun_item *item) {
  return lun_is_spaced(item) ? LUN_COUNT(NO_LIGATURES) : 0;
}

static hb_segment_properties_t properties_of(const lun_fonts *fonts, const lun_item *item) {
  return (hb_segment_properties_t){.direction =
                                       lun_is_rtl_level(item->level) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR,
                                   .script = lun_script_of(item),
                                   .language = hb_language_from_string(fonts->language, -1)};
}

hb_shape_plan_t *lun_plan_for(const lun_fonts *fonts, const lun_item *item) {
  hb_font_t *font = item->choice.face->shaper;
  hb_segment_properties_t properties = properties_of(fonts, item);
  unsigned axes;
  const int *coordinates = hb_font_get_var_coords_normalized(font, &axes);
  return hb_shape_plan_create_cached2(hb_font_get_face(font), &properties, NO_LIGATURES, feature_count(item),
                                      coordinates, axes, NULL);
}

// Leaves the glyphs in the fonts' buffer, in reading order.
static bool run_harfbuzz(lun_fonts *fonts, const lun_item *item) {
  hb_buffer_t *buffer = fonts->buffer;
  hb_segment_properties_t properties = properties_of(fonts, item);
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf8(buffer, item->text, (int)item->text_size, item->start, (int)(item->end - item->start));
  hb_buffer_set_segment_properties(buffer, &properties);
  if (!hb_buffer_allocation_successful(buffer)) return false;
  if (!hb_shape_full(item->choice.face->shaper, buffer, NO_LIGATURES, feature_count(item), NULL))
    return false;
  if (lun_is_rtl_level(item->level)) hb_buffer_reverse(buffer);
  return true;
}

// Widens each cluster on its right, so that its marks stay over their base. Negative spacing takes away no
// more than the cluster's width.
void lun_add_letter_spacing(lun_glyph *glyphs, uint32_t count, const lun_item *item) {
  float spacing = item->letter_spacing;
  bool is_rtl = lun_is_rtl_level(item->level);
  unsigned first = 0;
  float width = 0;
  for (unsigned i = 0; i < count; i++) {
    width += glyphs[i].advance;
    bool ends_cluster = i + 1 == count || glyphs[i + 1].flags & LUN_GLYPH_STARTS_CLUSTER;
    if (!ends_cluster) continue;
    unsigned rightmost = is_rtl ? first : i;
    if (width > 0) glyphs[rightmost].advance += lun_max(spacing, -width);
    first = i + 1;
    width = 0;
  }
}

bool lun_shape_item(lun_fonts *fonts, lun_glyphs *glyphs, const lun_item *item) {
  assert(item->start <= item->end && item->level < 1 << LUN_LEVEL_BITS);
  assert(lun_is_character_boundary(item->text, item->text_size, item->start));
  assert(lun_is_character_boundary(item->text, item->text_size, item->end));
  if (item->start == item->end) return true;
  const lun_face *face = item->choice.face;
  if (!run_harfbuzz(fonts, item)) {
    fonts->env->heap.exhausted = true;
    return false;
  }
  unsigned count;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(fonts->buffer, &count);
  const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(fonts->buffer, NULL);
  if (!LUN_RESERVE(&fonts->env->heap, *glyphs, (size_t)glyphs->count + count)) return false;
  lun_glyph *made = glyphs->items + glyphs->count;
  uint32_t cluster = 0;
  for (unsigned i = 0; i < count; i++) {
    uint32_t at = infos[i].cluster;
    unsigned flags = lun_choice_flags(item->choice);
    // HarfBuzz may start a cluster inside a grapheme, where no caret or line break may go.
    bool starts_cluster = i == 0 || (at != cluster && (!item->grapheme_starts || item->grapheme_starts[at]));
    if (starts_cluster) {
      cluster = at;
      flags |= LUN_GLYPH_STARTS_CLUSTER;
      if (is_space(item, at)) flags |= LUN_GLYPH_SPACE | LUN_GLYPH_BLANK;
      if (is_no_break_space(item, at)) flags |= LUN_GLYPH_BLANK;
    }
    made[i] = (lun_glyph){.id = infos[i].codepoint,
                          .face = face->index,
                          .level = item->level,
                          .cluster = cluster,
                          .flags = flags,
                          .advance = (float)positions[i].x_advance * face->per_unit * item->size,
                          .dx = to_offset(positions[i].x_offset, face),
                          .dy = to_offset(positions[i].y_offset, face)};
    // Marks that are piled ever higher would scribble over the rest of the screen.
    if (abs(made[i].dy) > HIGHEST_MARK) {
      made[i].flags |= LUN_GLYPH_BLANK;
      made[i].dy = 0;
    }
  }
  glyphs->count += count;
  return true;
}
