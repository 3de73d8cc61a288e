#include "text/analysis.h"

#include "text/boundary.h"
#include "text/character.h"
#include "text/unicode.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>

enum { DEEPEST_LEVEL = (1 << LUN_LEVEL_BITS) - 2 }; // the deepest even bidi level that a glyph can hold

// The questions that are asked of a text: its graphemes in each of the three directions, and its line breaks.
enum { LINE_BREAKS = LUN_DIRECTION_RTL + 1 };
// An answer has a byte for each of the text's, and then these.
enum { IS_RTL, HAS_LEVELS, EXTRA_BYTES };

// ICU takes quadratic time over brackets that are never closed. Unicode pairs only 63 at a time, so this
// makes any more of them plain punctuation.
static void hide_excess_brackets(UChar *text, int32_t length) {
  enum { MOST_OPEN = 63, TOO_SHORT_TO_MATTER = 1000 };
  if (length <= TOO_SHORT_TO_MATTER) return;
  UChar32 closers[MOST_OPEN];
  int32_t open = 0;
  for (int32_t at = 0; at < length; at++) {
    int type = u_getIntPropertyValue(text[at], UCHAR_BIDI_PAIRED_BRACKET_TYPE);
    if (type == U_BPT_OPEN && open == MOST_OPEN)
      text[at] = '!';
    else if (type == U_BPT_OPEN)
      closers[open++] = u_getBidiPairedBracket(text[at]);
    if (type != U_BPT_CLOSE) continue;
    // A closing bracket also closes those that were opened after its partner.
    int32_t partner = open - 1;
    while (partner >= 0 && closers[partner] != text[at]) partner--;
    if (partner >= 0) open = partner;
  }
}

// Runs the bidirectional algorithm, whose results stay in `fonts->bidi`.
static bool find_levels(lun_fonts *fonts, const char *text, uint32_t size, uint8_t direction,
                        uint8_t *extra) {
  static const UBiDiLevel base_levels[] = {[LUN_DIRECTION_AUTO] = UBIDI_DEFAULT_LTR,
                                           [LUN_DIRECTION_LTR] = UBIDI_LTR,
                                           [LUN_DIRECTION_RTL] = UBIDI_RTL};
  assert(direction < LUN_COUNT(base_levels));
  int32_t length = 0;
  if (!LUN_RESERVE(&fonts->env->heap, fonts->utf16, (size_t)size + 1)) return false;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(fonts->utf16.items, (int32_t)size + 1, &length, text, (int32_t)size, &status);
  hide_excess_brackets(fonts->utf16.items, U_SUCCESS(status) ? length : 0);
  if (!fonts->bidi) fonts->bidi = ubidi_open();
  ubidi_setPara(fonts->bidi, fonts->utf16.items, length, base_levels[direction], NULL, &status);
  if (U_FAILURE(status)) {
    fonts->env->heap.exhausted = true;
    return false;
  }
  extra[IS_RTL] = length ? lun_is_rtl_level(ubidi_getParaLevel(fonts->bidi)) : direction == LUN_DIRECTION_RTL;
  extra[HAS_LEVELS] = extra[IS_RTL] || ubidi_getDirection(fonts->bidi) != UBIDI_LTR;
  return true;
}

// The bidi level at a UTF-16 offset. One that is too deep for a glyph keeps only its direction.
static uint8_t level_at(const lun_fonts *fonts, int32_t utf16_offset) {
  uint8_t level = ubidi_getLevelAt(fonts->bidi, utf16_offset);
  return level > DEEPEST_LEVEL ? DEEPEST_LEVEL + level % 2 : level;
}

static int32_t utf16_length(const char *text, uint32_t size) {
  enum { FIRST_LEAD_OF_FOUR_BYTES = 0xf0 }; // such a character is a surrogate pair
  int32_t length = 0;
  for (uint32_t at = 0; at < size; at++) {
    if (!U8_IS_TRAIL(text[at])) length++;
    if ((unsigned char)text[at] >= FIRST_LEAD_OF_FOUR_BYTES) length++;
  }
  return length;
}

static bool mark_graphemes(lun_fonts *fonts, const char *text, uint32_t size, uint8_t direction,
                           uint8_t *answer) {
  uint8_t *extra = answer + size;
  bool needs_levels = direction == LUN_DIRECTION_RTL || lun_affects_direction(text, size);
  if (needs_levels && !find_levels(fonts, text, size, direction, extra)) return false;
  lun_scan scan = lun_scan_start(fonts, LUN_GRAPHEME, text, size);
  int32_t utf16_offset = 0;
  for (uint32_t at = 0; at < size;) {
    uint32_t end = lun_scan_next(scan);
    answer[at] = 1 + (extra[HAS_LEVELS] ? level_at(fonts, utf16_offset) : 0);
    utf16_offset += utf16_length(text + at, end - at);
    at = end;
  }
  return true;
}

static void mark_line_breaks(lun_fonts *fonts, const char *text, uint32_t size, uint8_t *answer) {
  lun_scan scan = lun_scan_start(fonts, LUN_LINE_BREAK, text, size);
  for (uint32_t at = lun_scan_next(scan); at < size; at = lun_scan_next(scan)) answer[at] = true;
}

static uint8_t *blank_answer(lun_fonts *fonts, uint32_t size) {
  lun_text_cache *cache = fonts->cache;
  if (!LUN_RESERVE(&fonts->env->heap, cache->analysis, (size_t)size + EXTRA_BYTES)) return NULL;
  return memset(cache->analysis.items, 0, (size_t)size + EXTRA_BYTES);
}

// NULL when out of memory.
static const uint8_t *ask_icu(lun_fonts *fonts, const char *text, uint32_t size, uint8_t question) {
  lun_text_memo *memo = &fonts->cache->analyses;
  char pattern[LUN_LONGEST_MEMO_TEXT];
  lun_text_key key = {.text = pattern, .size = size, .question = question};
  bool remembers =
      size <= sizeof pattern && lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_CACHED_ANALYSES);
  if (remembers) {
    for (uint32_t at = 0; at < size; at++) pattern[at] = (char)(lun_is_digit(text[at]) ? '0' : text[at]);
    uint32_t answer_size;
    const uint8_t *known = lun_text_memo_get(memo, key, &answer_size);
    if (known) return known;
  }
  uint8_t *answer = blank_answer(fonts, size);
  if (!answer) return NULL;
  if (question == LINE_BREAKS)
    mark_line_breaks(fonts, text, size, answer);
  else if (!mark_graphemes(fonts, text, size, question, answer))
    return NULL;
  if (remembers) lun_text_memo_put(&fonts->env->heap, memo, key, answer, size + EXTRA_BYTES);
  return answer;
}

static bool has_only_lone_characters(lun_fonts *fonts, const char *text, uint32_t size) {
  enum { RELEVANT = LUN_CHARACTER_STANDS_ALONE | LUN_CHARACTER_AFFECTS_DIRECTION };
  const uint8_t *early = fonts->cache->early_flags;
  for (uint32_t at = 0; at < size;) {
    uint32_t code = lun_next_character(text, &at);
    if (code >= LUN_ASCII_END &&
        (lun_character_flags(fonts, early, code) & RELEVANT) != LUN_CHARACTER_STANDS_ALONE)
      return false;
  }
  return true;
}

bool lun_find_graphemes(lun_fonts *fonts, const char *text, uint32_t size, uint8_t direction,
                        lun_graphemes *found) {
  *found = (lun_graphemes){0};
  if (direction != LUN_DIRECTION_RTL && lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_LONE_CHARACTERS) &&
      has_only_lone_characters(fonts, text, size))
    return true;
  const uint8_t *answer = ask_icu(fonts, text, size, direction);
  if (!answer) return false;
  *found = (lun_graphemes){
      .starts = answer, .is_rtl = answer[size + IS_RTL], .has_levels = answer[size + HAS_LEVELS]};
  return true;
}

// The kinds of character that ordinary prose is made of, each with what may come before it.
enum { SPACE = 1, LETTER = 2, SYMBOL = 4, OPENER = 8, APOSTROPHE = 16, CLOSER = 32 };
static const uint8_t MAY_FOLLOW[] = {[SPACE] = SPACE | LETTER | SYMBOL | CLOSER,
                                     [LETTER] = SPACE | LETTER | SYMBOL | OPENER | APOSTROPHE,
                                     [SYMBOL] = SPACE | LETTER | SYMBOL,
                                     [OPENER] = SPACE,
                                     [APOSTROPHE] = LETTER,
                                     [CLOSER] = LETTER | CLOSER};

static const uint8_t PUNCTUATION[LUN_ASCII_END] = {
    [' '] = SPACE,  ['\''] = APOSTROPHE, ['('] = OPENER, ['['] = OPENER, ['!'] = CLOSER,
    [')'] = CLOSER, [','] = CLOSER,      ['.'] = CLOSER, [':'] = CLOSER, [';'] = CLOSER,
    ['?'] = CLOSER, [']'] = CLOSER,      ['#'] = SYMBOL, ['&'] = SYMBOL, ['*'] = SYMBOL,
    ['<'] = SYMBOL, ['='] = SYMBOL,      ['>'] = SYMBOL, ['@'] = SYMBOL, ['_'] = SYMBOL};

// 0 for any other. Digits count as letters.
static inline unsigned kind_of(lun_fonts *fonts, const uint8_t *early, uint32_t code) {
  if (code >= LUN_ASCII_END)
    return lun_character_flags(fonts, early, code) & LUN_CHARACTER_IS_ALPHABETIC ? LETTER : 0;
  if (lun_is_ascii_letter((char)code) || lun_is_digit((char)code)) return LETTER;
  return PUNCTUATION[code];
}

// Unicode's rules break words of an alphabet, with ordinary punctuation in its usual places, after their
// spaces and nowhere else. False if the text is not like that.
static bool mark_after_spaces(lun_fonts *fonts, const char *text, uint32_t size, uint8_t *answer) {
  const uint8_t *early = fonts->cache->early_flags;
  unsigned previous = SPACE;
  for (uint32_t at = 0; at < size;) {
    uint32_t start = at;
    unsigned kind = kind_of(fonts, early, lun_next_character(text, &at));
    if (kind == LETTER && previous == LETTER) continue;
    if (!(MAY_FOLLOW[kind] & previous)) return false;
    if (previous == SPACE && kind != SPACE && start > 0) answer[start] = true;
    previous = kind;
  }
  return true;
}

const uint8_t *lun_find_line_breaks(lun_fonts *fonts, const char *text, uint32_t size) {
  uint8_t *answer =
      lun_shortcut_take(&fonts->shortcuts, LUN_SHORTCUT_PLAIN_PROSE) ? blank_answer(fonts, size) : NULL;
  if (answer && mark_after_spaces(fonts, text, size, answer)) return answer;
  return ask_icu(fonts, text, size, LINE_BREAKS);
}
