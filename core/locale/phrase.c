#include "locale/phrase.h"

static bool is_path_byte(char byte) { return byte != ',' && !lun_is_space(byte); }

// "name", "gold, number", or "- name", which is how i18next asks for a value that is not escaped.
static void split(lun_slice inside, lun_placeholder *placeholder) {
  lun_skip_spaces(&inside);
  lun_take_word(&inside, "-");
  lun_skip_spaces(&inside);
  placeholder->path = lun_take_while(&inside, is_path_byte);
  lun_skip_spaces(&inside);
  lun_take_word(&inside, ",");
  lun_skip_spaces(&inside);
  placeholder->format_text = inside;
}

static bool read_placeholder(lun_slice text, lun_placeholder *found) {
  lun_slice rest = text;
  if (!lun_take_word(&rest, "{{")) return false;
  lun_slice inside = lun_take_until(&rest, "{}");
  if (!lun_take_word(&rest, "}}")) return false;
  *found = (lun_placeholder){.whole = lun_slice_between(text.text, rest.text)};
  split(inside, found);
  return true;
}

bool lun_placeholder_find(lun_slice text, lun_placeholder *found) {
  for (const char *brace; (brace = lun_slice_find(text, '{')); text = lun_slice_after(text, 1)) {
    text = lun_slice_between(brace, lun_slice_end(text));
    if (read_placeholder(text, found)) return true;
  }
  return false;
}

bool lun_placeholder_compile(lun_env *env, lun_placeholder *placeholder) {
  placeholder->has_wrong_format = !lun_format_parse(placeholder->format_text, &placeholder->format, NULL);
  placeholder->name = lun_intern(env, placeholder->path.text, placeholder->path.size);
  return placeholder->name != NULL;
}

static size_t phrase_size(uint32_t count) { return sizeof(lun_phrase) + count * sizeof(lun_placeholder); }

static bool take_placeholder(lun_slice *rest, lun_placeholder *taken) {
  if (!lun_placeholder_find(*rest, taken)) return false;
  *rest = lun_slice_between(lun_slice_end(taken->whole), lun_slice_end(*rest));
  return true;
}

lun_phrase *lun_phrase_compile(lun_env *env, lun_string *text, lun_error *error) {
  uint32_t count = 0;
  lun_slice rest = lun_slice_of_string(text);
  for (lun_placeholder each; count <= LUN_MOST_PLACEHOLDERS && take_placeholder(&rest, &each);) count++;
  if (count > LUN_MOST_PLACEHOLDERS) {
    lun_error_set(error, "it has more than %d placeholders", LUN_MOST_PLACEHOLDERS);
    return NULL;
  }
  lun_phrase *phrase = lun_allocate(&env->heap, phrase_size(count));
  bool ok = phrase != NULL;
  rest = lun_slice_of_string(text);
  if (ok) {
    lun_nesting first;
    phrase->refs = 1;
    phrase->has_nesting = lun_nesting_find(rest, &first);
    phrase->affects_direction = lun_affects_direction(text->text, text->size);
    phrase->text = lun_string_retain(text);
    phrase->count = count;
  }
  uint32_t dates_and_lists = 0;
  for (uint32_t i = 0; ok && i < count; i++) {
    take_placeholder(&rest, &phrase->placeholders[i]);
    ok = lun_placeholder_compile(env, &phrase->placeholders[i]);
    dates_and_lists += phrase->placeholders[i].format.kind > LUN_FORMAT_NUMBER;
  }
  if (ok && dates_and_lists <= LUN_MOST_DATES_AND_LISTS) return phrase;
  lun_phrase_release(env, phrase);
  if (ok)
    lun_error_set(error, "it has more than %d dates and lists", LUN_MOST_DATES_AND_LISTS);
  else
    lun_out_of_memory(error);
  return NULL;
}

void lun_phrase_release(lun_env *env, lun_phrase *phrase) {
  if (!phrase) return;
  assert(phrase->refs > 0);
  phrase->refs--;
  if (phrase->refs > 0) return;
  for (uint32_t i = 0; i < phrase->count; i++) lun_string_release(env, phrase->placeholders[i].name);
  lun_string_release(env, phrase->text);
  lun_string_release(env, phrase->space);
  lun_phrase_release(env, phrase->expansion);
  lun_phrase_release(env, phrase->pseudo);
  lun_free(&env->heap, phrase, phrase_size(phrase->count));
}

// Without options in braces, all of it is the key.
static void split_nesting(lun_slice inside, lun_nesting *nesting) {
  nesting->key = inside;
  nesting->options = (lun_slice){inside.text, 0};
  lun_slice rest = inside;
  lun_slice key = lun_take_until(&rest, ",");
  if (!lun_take_word(&rest, ",")) return;
  lun_skip_spaces(&rest);
  if (!lun_take_word(&rest, "{")) return;
  while (rest.size && rest.text[rest.size - 1] != '}') rest.size--;
  if (rest.size == 0) return;
  nesting->key = key;
  nesting->options = (lun_slice){rest.text, rest.size - 1};
}

bool lun_nesting_find(lun_slice text, lun_nesting *found) {
  for (const char *dollar; (dollar = lun_slice_find(text, '$')); text = lun_slice_after(text, 1)) {
    text = lun_slice_between(dollar, lun_slice_end(text));
    lun_slice rest = text;
    if (!lun_take_word(&rest, "$t(")) continue;
    lun_slice inside = lun_take_until(&rest, "()");
    if (inside.size == 0 || !lun_take_word(&rest, ")")) continue;
    found->whole = lun_slice_between(dollar, rest.text);
    split_nesting(inside, found);
    return true;
  }
  return false;
}

static bool is_outside_name(char byte) { return !lun_is_name_byte(byte); }

static void skip_quote(lun_slice *rest) {
  if (rest->size && lun_is_quote(*rest->text)) *rest = lun_slice_after(*rest, 1);
}

// One in quotes may hold commas, and quotes of the other kind.
static lun_slice take_value(lun_slice *rest) {
  if (lun_take_word(rest, "\"")) return lun_take_until(rest, "\"");
  if (lun_take_word(rest, "'")) return lun_take_until(rest, "'");
  return lun_take_until(rest, ",\"'");
}

// The options look like JSON, but a placeholder may stand where a value does, and translators drop quotes.
bool lun_nesting_option_named(const lun_nesting *nesting, lun_slice name, lun_nesting_option *option) {
  bool is_found = false;
  for (lun_slice rest = nesting->options; rest.size;) {
    lun_take_while(&rest, is_outside_name);
    lun_slice each = lun_take_while(&rest, lun_is_name_byte);
    skip_quote(&rest);
    lun_skip_spaces(&rest);
    if (!lun_take_word(&rest, ":")) continue;
    lun_skip_spaces(&rest);
    lun_slice value = take_value(&rest);
    if (!lun_slices_equal(each, name)) continue;
    lun_placeholder placeholder;
    is_found = true;
    option->is_path = read_placeholder(value, &placeholder);
    while (value.size && lun_is_space(value.text[value.size - 1])) value.size--;
    option->text = option->is_path ? placeholder.path : value;
  }
  return is_found;
}
