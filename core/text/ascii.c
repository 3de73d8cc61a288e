#include "text/ascii.h"

#include "text/shaper.h"

#include <hb-aat.h>
#include <hb-ot.h>

enum { FIRST = ' ', COUNT = 95, END = COUNT }; // END stands for "no next character"
enum { UNKNOWN, SIMPLE, COMPLEX };
enum { CURSIVE = 3, MARK_TO_MARK = 6, EXTENSION = 9 }; // GPOS lookup types

struct lun_ascii_table {
  uint16_t glyphs[COUNT];
  uint8_t verdicts[COUNT][COUNT + 1];
  float advances[COUNT][COUNT + 1]; // of the first character, before the second
};

static unsigned read_u16(hb_blob_t *blob, unsigned offset) {
  unsigned size;
  const unsigned char *bytes = (const unsigned char *)hb_blob_get_data(blob, &size);
  return offset + 2 <= size ? (unsigned)bytes[offset] << 8 | bytes[offset + 1] : 0;
}

// HarfBuzz does not tell a lookup's type.
static bool positions_by_context(hb_blob_t *gpos, unsigned lookup) {
  unsigned list = read_u16(gpos, 8), table = list + read_u16(gpos, list + 2 + 2 * lookup),
           type = read_u16(gpos, table);
  if (type == EXTENSION) type = read_u16(gpos, table + read_u16(gpos, table + 6) + 2);
  return type == CURSIVE || type > MARK_TO_MARK;
}

static bool can_substitute(hb_face_t *face, unsigned lookup, const hb_set_t *ascii) {
  hb_set_t *reached = hb_set_copy(ascii), *output = hb_set_create();
  hb_ot_layout_lookup_substitute_closure(face, lookup, reached);
  hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, lookup, NULL, NULL, NULL, output);
  hb_set_intersect(output, reached);
  bool possible = !hb_set_is_empty(output);
  hb_set_destroy(reached);
  hb_set_destroy(output);
  return possible;
}

static void refuse_pairs(lun_ascii_table *table, hb_face_t *face, hb_tag_t tag, unsigned lookup) {
  hb_set_t *named = hb_set_create();
  hb_ot_layout_lookup_collect_glyphs(face, tag, lookup, named, named, named, NULL);
  for (int a = 0; a < COUNT; a++)
    for (int b = hb_set_has(named, table->glyphs[a]) ? 0 : COUNT; b < COUNT; b++)
      if (hb_set_has(named, table->glyphs[b])) table->verdicts[a][b] = COMPLEX;
  hb_set_destroy(named);
}

static void study(lun_ascii_table *table, hb_font_t *font) {
  hb_face_t *face = hb_font_get_face(font);
  hb_set_t *ascii = hb_set_create(), *lookups = hb_set_create();
  for (int i = 0; i < COUNT; i++) {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font, (hb_codepoint_t)(FIRST + i), &glyph);
    table->glyphs[i] = (uint16_t)glyph;
    hb_set_add(ascii, glyph);
  }
  hb_segment_properties_t latin = {.direction = HB_DIRECTION_LTR, .script = HB_SCRIPT_LATIN};
  hb_shape_plan_t *plan = hb_shape_plan_create_cached(face, &latin, NULL, 0, NULL);
  hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GSUB, lookups);
  for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
    if (can_substitute(face, lookup, ascii)) refuse_pairs(table, face, HB_OT_TAG_GSUB, lookup);
  hb_set_clear(lookups);
  hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GPOS, lookups);
  hb_blob_t *gpos = hb_face_reference_table(face, HB_OT_TAG_GPOS);
  for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
    if (positions_by_context(gpos, lookup)) refuse_pairs(table, face, HB_OT_TAG_GPOS, lookup);
  // Apple's and Graphite's tables are state machines, of which pairs tell nothing.
  if (strcmp(hb_shape_plan_get_shaper(plan), "ot") != 0 || hb_aat_layout_has_substitution(face) ||
      hb_aat_layout_has_positioning(face))
    memset(table->verdicts, COMPLEX, sizeof table->verdicts);
  hb_blob_destroy(gpos);
  hb_shape_plan_destroy(plan);
  hb_set_destroy(ascii);
  hb_set_destroy(lookups);
}

static bool is_plain(const lun_face *face, const lun_glyph *glyph, unsigned character) {
  return glyph->face == face->index && glyph->id == face->ascii->glyphs[character] && !glyph->dx &&
         !glyph->dy;
}

// A pair is simple if shaping it moves nothing but the first character's advance.
static uint8_t judge(lun_fonts *fonts, lun_face *face, unsigned a, unsigned b) {
  lun_ascii_table *table = face->ascii;
  if (b != END && table->verdicts[b][END] == UNKNOWN) table->verdicts[b][END] = judge(fonts, face, b, END);
  const char text[] = {(char)(FIRST + a), (char)(FIRST + b)};
  uint32_t size = b == END ? 1 : 2;
  lun_paragraph pair = {0};
  bool simple = lun_shape(fonts, &pair, face, text, size) && pair.glyphs.count == size &&
                is_plain(face, &pair.glyphs.items[0], a);
  if (simple && b != END)
    simple = table->verdicts[b][END] == SIMPLE && is_plain(face, &pair.glyphs.items[1], b) &&
             pair.glyphs.items[1].advance == table->advances[b][END];
  if (simple) table->advances[a][b] = pair.glyphs.items[0].advance;
  LUN_ARRAY_FREE(&fonts->env->heap, pair.glyphs);
  return simple ? SIMPLE : COMPLEX;
}

static bool prepare(lun_fonts *fonts, lun_face *face) {
  face->ascii = lun_allocate(&fonts->env->heap, sizeof *face->ascii);
  if (face->ascii) study(face->ascii, face->shaper);
  return face->ascii != NULL;
}

bool lun_ascii_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text,
                     size_t size) {
  if ((!face->ascii && !prepare(fonts, face)) || !LUN_RESERVE(&fonts->env->heap, paragraph->glyphs, size))
    return false;
  lun_ascii_table *table = face->ascii;
  float width = 0;
  for (size_t i = 0; i < size; i++) {
    bool last = i + 1 == size;
    unsigned a = (unsigned char)text[i] - FIRST, b = last ? END : (unsigned char)text[i + 1] - FIRST;
    if (a >= COUNT || (!last && b >= COUNT)) return false;
    if (table->verdicts[a][b] == UNKNOWN) table->verdicts[a][b] = judge(fonts, face, a, b);
    if (table->verdicts[a][b] != SIMPLE) return false;
    uint8_t flags = LUN_GLYPH_STARTS_CLUSTER | (a == 0 ? LUN_GLYPH_SPACE : 0);
    paragraph->glyphs.items[i] =
        (lun_glyph){table->glyphs[a], flags, 0, i & 0xffffff, face->index, table->advances[a][b], 0, 0};
    width += table->advances[a][b];
  }
  paragraph->glyphs.count = (uint32_t)size;
  paragraph->width = width;
  return true;
}

void lun_ascii_free(lun_heap *heap, lun_ascii_table *table) { lun_free(heap, table, sizeof *table); }
