#include "text/pairs.h"

#include "text/character.h"

#include <hb-ot.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

static const lun_pair APART = {.bond = LUN_APART}, BOUND = {.bond = LUN_BOUND};

bool lun_runs_against_script(const lun_item *item) {
  bool is_rtl_script = hb_script_get_horizontal_direction(item->script) == HB_DIRECTION_RTL;
  return is_rtl_script != lun_is_rtl_level(item->level);
}

// Shapes one or two characters at a size of one em. NULL unless each gives one glyph.
static const lun_glyph *shape(lun_fonts *fonts, const lun_item *like, uint32_t first, uint32_t second) {
  uint8_t text[2 * U8_MAX_LENGTH];
  uint32_t size = 0;
  U8_APPEND_UNSAFE(text, size, first);
  if (second != LUN_NO_CHARACTER) U8_APPEND_UNSAFE(text, size, second);
  lun_item item = {.text = (const char *)text,
                   .text_size = size,
                   .end = size,
                   .choice = {.face = like->choice.face},
                   .size = 1,
                   .letter_spacing = like->letter_spacing,
                   .script = like->script,
                   .level = like->level};
  lun_glyphs *glyphs = &fonts->cache->word;
  glyphs->count = 0;
  if (!lun_shape_item(fonts, glyphs, &item)) return NULL;
  return glyphs->count == (second == LUN_NO_CHARACTER ? 1 : 2) ? glyphs->items : NULL;
}

// The glyph that shaping starts from, or 0.
static uint32_t nominal_glyph(const lun_item *item, uint32_t code) {
  hb_font_t *font = item->choice.face->shaper;
  hb_codepoint_t glyph = 0;
  bool is_mirrored =
      lun_is_rtl_level(item->level) &&
      hb_font_get_nominal_glyph(font, hb_unicode_mirroring(hb_unicode_funcs_get_default(), code), &glyph);
  if (!is_mirrored) hb_font_get_nominal_glyph(font, code, &glyph);
  return glyph;
}

static lun_pair shape_alone(lun_fonts *fonts, const lun_item *item, uint32_t code) {
  lun_character character = lun_character_of(fonts, code);
  fonts->cache->new_characters++;
  if (!(character.flags & LUN_CHARACTER_IS_SIMPLE) || !lun_face_glyph(item->choice.face, code)) return APART;
  const lun_glyph *glyph = shape(fonts, item, code, LUN_NO_CHARACTER);
  if (!glyph || glyph->dx || glyph->dy || glyph->advance <= 0) return APART;
  // Lookups may pass over marks and ligatures, to what lies beyond them.
  hb_face_t *face = hb_font_get_face(item->choice.face->shaper);
  if (hb_ot_layout_get_glyph_class(face, glyph->id) > HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH) return APART;
  return (lun_pair){.advance = glyph->advance, .glyph = glyph->id, .flags = glyph->flags, .bond = LUN_KERNED};
}

static bool is_in_number(uint32_t first, uint32_t second) {
  if (u_isalpha((UChar32)first) || u_isalpha((UChar32)second)) return false;
  return u_isdigit((UChar32)first) || u_isdigit((UChar32)second);
}

static lun_pair shape_pair(lun_pair_table table, uint32_t first, uint32_t second) {
  lun_fonts *fonts = table.fonts;
  const lun_item *item = table.item;
  const lun_font_rules *rules = fonts->cache->plans.items[table.plan].rules;
  if (lun_character_of(fonts, second).flags & LUN_CHARACTER_CLINGS) return BOUND;
  if (lun_runs_against_script(item) && (lun_is_rtl_level(item->level) || !is_in_number(first, second)))
    return BOUND;
  lun_pair pair = lun_pair_of(table, first, LUN_NO_CHARACTER);
  lun_pair next = lun_pair_of(table, second, LUN_NO_CHARACTER);
  if (pair.bond != LUN_KERNED && next.bond != LUN_KERNED) return BOUND;
  // What is not plain may turn into any glyph, so no rule at all may reach it from the other one.
  if (next.bond != LUN_KERNED)
    return lun_rules_reach_after(rules, nominal_glyph(item, first)) ? BOUND : APART;
  if (pair.bond != LUN_KERNED)
    return lun_rules_reach_before(rules, nominal_glyph(item, second)) ? BOUND : APART;
  if (lun_rules_reach_between(rules, nominal_glyph(item, first), nominal_glyph(item, second))) return BOUND;
  if (!lun_rules_may_kern(rules, pair.glyph)) return pair;
  const lun_glyph *glyphs = shape(fonts, item, first, second);
  if (!glyphs || !lun_is_glyph_of(&glyphs[0], pair) || !lun_is_glyph_of(&glyphs[1], next)) return BOUND;
  if (glyphs[0].advance <= 0 || glyphs[1].advance != next.advance) return BOUND;
  pair.advance = glyphs[0].advance;
  return pair;
}

uint64_t lun_pair_learn(lun_fonts *fonts, const lun_item *item, uint32_t first, uint32_t second) {
  lun_pair_table table = lun_pair_table_for(fonts, item);
  lun_pair pair =
      second == LUN_NO_CHARACTER ? shape_alone(fonts, item, first) : shape_pair(table, first, second);
  uint64_t value;
  memcpy(&value, &pair, sizeof value);
  lun_memo_put(&fonts->env->heap, &fonts->cache->pairs, lun_pair_key(table.plan, first, second), value);
  return value;
}
