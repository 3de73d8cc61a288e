#include "text/character.h"

#include "text/unicode.h"

#include <hb.h>
#include <unicode/uchar.h>

// HarfBuzz neither joins nor reorders the letters of these scripts.
static bool is_simple_script(hb_script_t script) {
  switch (script) {
  case HB_SCRIPT_COMMON:
  case HB_SCRIPT_LATIN:
  case HB_SCRIPT_GREEK:
  case HB_SCRIPT_CYRILLIC:
  case HB_SCRIPT_ARMENIAN:
  case HB_SCRIPT_GEORGIAN:
  case HB_SCRIPT_HEBREW:
  case HB_SCRIPT_ETHIOPIC:
  case HB_SCRIPT_HAN:
  case HB_SCRIPT_HIRAGANA:
  case HB_SCRIPT_KATAKANA:
  case HB_SCRIPT_BOPOMOFO:
  case HB_SCRIPT_HANGUL: return true;
  default: return false;
  }
}

static unsigned grapheme_flags(UChar32 code) {
  switch (u_getIntPropertyValue(code, UCHAR_GRAPHEME_CLUSTER_BREAK)) {
  case U_GCB_OTHER:
    return U_GET_GC_MASK(code) & U_GC_M_MASK ? LUN_CHARACTER_CLINGS : LUN_CHARACTER_STANDS_ALONE;
  case U_GCB_CONTROL:
  case U_GCB_LV:
  case U_GCB_LVT: return LUN_CHARACTER_STANDS_ALONE;
  default: return LUN_CHARACTER_CLINGS;
  }
}

static bool may_join(UChar32 code) {
  return u_getIntPropertyValue(code, UCHAR_JOINING_TYPE) != U_JT_NON_JOINING;
}

static bool is_simple(UChar32 code, hb_script_t script) {
  if (code == LUN_FRACTION_SLASH_CHARACTER ||
      U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK))
    return false;
  if (u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) return false;
  if (may_join(code)) return false;
  return is_simple_script(script) || u_isdigit(code);
}

lun_character lun_character_learn(lun_fonts *fonts, uint32_t code) {
  hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
  if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) script = HB_SCRIPT_COMMON;
  UChar32 character = (UChar32)code;
  unsigned flags = grapheme_flags(character);
  if (flags & LUN_CHARACTER_STANDS_ALONE) {
    if (is_simple(character, script)) flags |= LUN_CHARACTER_IS_SIMPLE;
    if (u_isalpha(character) && u_getIntPropertyValue(character, UCHAR_LINE_BREAK) == U_LB_ALPHABETIC)
      flags |= LUN_CHARACTER_IS_ALPHABETIC;
  }
  if (may_join(character)) flags |= LUN_CHARACTER_MAY_JOIN;
  if (lun_character_affects_direction(code)) flags |= LUN_CHARACTER_AFFECTS_DIRECTION;
  if (u_charType(character) == U_CONTROL_CHAR) flags |= LUN_CHARACTER_IS_CONTROL;
  lun_memo_put(&fonts->env->heap, &fonts->cache->characters, (uint64_t)code + 1,
               (uint64_t)script << 32 | flags);
  return (lun_character){.script = script, .flags = flags};
}

unsigned lun_character_note_flags(lun_fonts *fonts, uint32_t code) {
  assert(code < sizeof fonts->cache->early_flags);
  unsigned flags = lun_character_of(fonts, code).flags;
  fonts->cache->early_flags[code] = (uint8_t)flags;
  return flags;
}
