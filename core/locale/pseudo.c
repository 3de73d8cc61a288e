#include "locale/pseudo.h"

#include <unicode/utf8.h>

// The text gains two characters for every five. Vowels are repeated, so that words stay readable and wrap as
// longer words would. A script that has none of these vowels gets tildes.
enum { GAIN = 2, FOR_EVERY = 5, MOST_OWED = 4 * FOR_EVERY };

static const char *const capitals[] = {"Å", "Ɓ", "Ç", "Ð", "É", "Ƒ", "Ĝ", "Ĥ", "Î", "Ĵ", "Ķ", "Ļ", "Ṁ",
                                       "Ñ", "Ö", "Þ", "Ǫ", "Ŕ", "Š", "Ţ", "Û", "Ṽ", "Ŵ", "Ẋ", "Ý", "Ž"};
static const char *const small_letters[] = {"å", "ƀ", "ç", "ð", "é", "ƒ", "ĝ", "ĥ", "í", "ĵ", "ķ", "ļ", "ṁ",
                                            "ñ", "ö", "þ", "ǫ", "ŕ", "š", "ţ", "û", "ṽ", "ŵ", "ẋ", "ý", "ž"};

typedef struct writer {
  lun_locale *locale;
  int owed; // in fifths of a character
  lun_error *error;
} writer;

static bool append(writer *job, lun_slice text) {
  return lun_locale_append(job->locale, text.text, text.size, job->error);
}

static bool pay_with(writer *job, lun_slice character) {
  for (; job->owed >= FOR_EVERY; job->owed -= FOR_EVERY)
    if (!append(job, character)) return false;
  return true;
}

static bool append_character(writer *job, lun_slice character) {
  char first = *character.text;
  bool is_vowel = first && strchr("aeiouAEIOU", first);
  if (lun_is_ascii_letter(first))
    character = lun_slice_of(first >= 'a' ? small_letters[first - 'a'] : capitals[first - 'A']);
  job->owed += GAIN;
  if (!append(job, character)) return false;
  if (is_vowel) return pay_with(job, character);
  return job->owed < MOST_OWED || pay_with(job, lun_slice_of("~"));
}

// The length of the tag or the entity of markup that the text starts with, or 0.
static size_t markup_size(lun_slice text) {
  lun_slice rest = text;
  if (lun_take_word(&rest, "<")) {
    lun_take_word(&rest, "/");
    if (lun_take_while(&rest, lun_is_name_byte).size == 0) return 0;
    lun_take_until(&rest, "<>");
    return lun_take_word(&rest, ">") ? text.size - rest.size : 0;
  }
  if (!lun_take_word(&rest, "&")) return 0;
  lun_take_word(&rest, "#");
  lun_take_while(&rest, lun_is_alphanumeric);
  return lun_take_word(&rest, ";") ? text.size - rest.size : 0;
}

static bool is_trail_byte(char byte) { return U8_IS_TRAIL(byte); }

// Markup and placeholders stay as they are.
static bool append_stretched(writer *job, const lun_phrase *phrase) {
  const lun_placeholder *next = phrase->placeholders;
  const lun_placeholder *end = next + phrase->count;
  for (lun_slice rest = lun_slice_of_string(phrase->text); rest.size;) {
    while (next < end && next->whole.text < rest.text) next++;
    size_t kept = next < end && next->whole.text == rest.text ? next->whole.size : markup_size(rest);
    const char *start = rest.text;
    rest = lun_slice_after(rest, kept ? kept : 1);
    if (!kept) lun_take_while(&rest, is_trail_byte);
    lun_slice piece = lun_slice_between(start, rest.text);
    if (!(kept ? append(job, piece) : append_character(job, piece))) return false;
  }
  return pay_with(job, lun_slice_of("~"));
}

lun_phrase *lun_pseudo_phrase(lun_locale *locale, lun_phrase *phrase, lun_error *error) {
  if (phrase->pseudo) return phrase->pseudo;
  writer job = {.locale = locale, .error = error};
  uint32_t start = locale->text.count;
  bool ok =
      append(&job, lun_slice_of("[")) && append_stretched(&job, phrase) && append(&job, lun_slice_of("]"));
  lun_string *text = ok ? lun_locale_take_text(locale, start, error) : NULL;
  locale->text.count = start;
  if (text) phrase->pseudo = lun_phrase_compile(lun_locale_env(locale), text, error);
  lun_string_release(lun_locale_env(locale), text);
  return phrase->pseudo;
}
