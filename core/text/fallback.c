#include "text/fallback.h"

#include "text/system_fonts.h"

#include <hb.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

enum {
  MOST_CHARACTERS = 8, // of a grapheme, that a face is asked for
  // The variation selectors that ask for the character before them as plain text, or in colour.
  AS_TEXT = 0xfe0e,
  AS_EMOJI = 0xfe0f,
  // No character below these has the property, which saves asking ICU about most letters.
  FIRST_IGNORABLE = 0xad,
  FIRST_EMOJI = 0x231a
};

static bool suits(const lun_face *face, lun_font_need need) {
  if (!face || (need.color && !face->has_color)) return false;
  for (uint32_t i = 0; i < need.count; i++)
    if (!lun_face_glyph(face, (uint32_t)need.characters[i])) return false;
  return true;
}

// What a face must have to show the grapheme. The characters that need a glyph go to `characters`.
static lun_font_need need_of(const char *text, uint32_t size, int32_t characters[MOST_CHARACTERS]) {
  lun_font_need need = {.characters = characters};
  for (uint32_t at = 0; at < size && need.count < MOST_CHARACTERS;) {
    UChar32 character;
    bool first = at == 0;
    U8_NEXT_UNSAFE(text, at, character);
    if (character == AS_TEXT || character == AS_EMOJI)
      need.color = character == AS_EMOJI;
    else if (character >= FIRST_EMOJI && u_hasBinaryProperty(character, UCHAR_EMOJI_PRESENTATION))
      need.color |= first || u_hasBinaryProperty(character, UCHAR_EMOJI_MODIFIER);
    if (character < FIRST_IGNORABLE || !u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT))
      characters[need.count++] = character;
  }
  return need;
}

static lun_face_choice search(lun_fonts *fonts, const lun_font_style *style, lun_font_need need,
                              lun_face_choice previous) {
  lun_face_choice choice = lun_primary_choice(style);
  const lun_family *family = style->family;
  // If a mod's own fonts have an emoji, theirs is used even if it has no colour.
  lun_font_need own = need;
  if (family != lun_built_in_family(fonts) && need.characters[0] >= FIRST_EMOJI) own.color = false;
  if (suits(choice.face, own)) return choice;
  for (uint32_t i = 0; i < family->fallback_count; i++) {
    choice = lun_family_choose(fonts, family->fallbacks[i], style->weight, style->italic);
    if (suits(choice.face, own)) return choice;
  }
  // A word stays in one face, or its letters would not join.
  if (suits(previous.face, need)) return previous;
  choice = lun_family_choose(fonts, lun_built_in_family(fonts), style->weight, style->italic);
  if (suits(choice.face, need)) return choice;
  lun_face *face = lun_system_face(fonts, need);
  if (!suits(face, need)) return (lun_face_choice){0};
  return lun_member_choose(fonts, lun_member_of(face), style->weight, style->italic);
}

lun_face_choice lun_face_for(lun_fonts *fonts, const lun_font_style *style, const char *grapheme,
                             uint32_t size, lun_face_choice previous) {
  int32_t characters[MOST_CHARACTERS] = {0};
  lun_font_need need = need_of(grapheme, size, characters);
  lun_face_choice primary = lun_primary_choice(style);
  if (!need.count) return previous.face ? previous : primary;
  need.bold = style->weight > LUN_MEDIUM_WEIGHT;
  lun_face_choice choice = search(fonts, style, need, previous);
  // If no face has it all, one without colour will do, and then one that has only the first character.
  if (!choice.face && need.color) {
    need.color = false;
    choice = search(fonts, style, need, previous);
  }
  if (!choice.face && need.count > 1) {
    need.count = 1;
    choice = search(fonts, style, need, previous);
  }
  return choice.face ? choice : primary;
}

lun_glyph lun_glyph_for_character(lun_fonts *fonts, const lun_font_style *style, const char *character) {
  lun_face_choice choice =
      lun_face_for(fonts, style, character, (uint32_t)strlen(character), (lun_face_choice){0});
  UChar32 code;
  U8_GET_UNSAFE((const uint8_t *)character, 0, code);
  hb_codepoint_t id = 0;
  hb_font_get_nominal_glyph(choice.face->shaper, (hb_codepoint_t)code, &id);
  return (lun_glyph){.id = id,
                     .face = choice.face->index,
                     .flags = LUN_GLYPH_STARTS_CLUSTER | lun_choice_flags(choice),
                     .advance = (float)hb_font_get_glyph_h_advance(choice.face->shaper, id) *
                                choice.face->per_unit * style->size};
}
