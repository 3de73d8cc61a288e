// Only the text of the files is put together here. A value is at most renamed, so that it is still put in
// once, and literally.
#include "locale/nesting.h"

#include "locale/message_values.h"
#include "locale/pseudo.h"
#include "locale/translations.h"

enum { DEEPEST = 8, MOST_NESTED = 100, LONGEST_NESTING = 2000 };

typedef struct expansion {
  const lun_local_message *message;
  lun_locale *locale;
  lun_graph *graph;
  lun_value count; // the message's own, if that is a number
  int nested;      // how many messages have been named so far
  int renamed;     // how many placeholders have been compared with options
} expansion;

// A $t() that is being expanded, inside those of `outer`.
typedef struct level {
  const lun_nesting *nesting;
  const lun_string *space; // of the message that it is in
  const struct level *outer;
  int depth;
} level;

static bool append(const expansion *job, lun_slice text, lun_error *error) {
  return lun_locale_append(job->locale, text.text, text.size, error) ||
         lun_message_blame(job->message, error);
}

// The value as the innermost message sees it, which the caller releases. The options of $t() are all text.
static LUN_NOINLINE bool read_nested_value(const expansion *job, const level *inside, lun_string *name,
                                           lun_value *value, lun_error *error) {
  lun_nesting_option option = {.text = lun_slice_of_string(name), .is_path = true};
  for (; inside && option.is_path; inside = inside->outer)
    lun_nesting_option_named(inside->nesting, option.text, &option);
  lun_string *text = lun_intern(job->graph->env, option.text.text, option.text.size);
  *value = lun_wrap(LUN_STRING, text);
  if (!text || !option.is_path) return text || lun_out_of_memory(error);
  bool ok = lun_message_value(job->message, text, value, error);
  lun_string_release(job->graph->env, text);
  return ok;
}

static inline bool read_value(const expansion *job, const level *inside, lun_string *name, lun_value *value,
                              lun_error *error) {
  if (inside) return read_nested_value(job, inside, name, value, error);
  *value = LUN_NIL_VALUE;
  return !lun_message_may_have(job->message, name) || lun_message_value(job->message, name, value, error);
}

static lun_value as_count(lun_value value) {
  if (value.type == LUN_STRING) return lun_typed_number(value.string);
  return lun_is_number(value) ? value : LUN_NIL_VALUE;
}

// The caller releases it.
static lun_string *as_context(lun_env *env, lun_value value) {
  if (value.type != LUN_STRING && !lun_is_number(value)) return NULL;
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *text = lun_value_text(value, digits, &size);
  return lun_intern(env, text, size);
}

// The form that the count and the context choose, which the caller releases; or NULL.
static LUN_ALWAYS_INLINE bool find_form(expansion *job, const level *inside, lun_string *key,
                                        lun_phrase **phrase, lun_error *error) {
  const lun_message_words *words = &job->locale->words;
  lun_value count = LUN_NIL_VALUE;
  lun_value context = LUN_NIL_VALUE;
  lun_value ordinal = LUN_NIL_VALUE;
  bool ok = read_value(job, inside, words->count, &count, error) &&
            read_value(job, inside, words->context, &context, error) &&
            (count.type == LUN_NIL || read_value(job, inside, words->ordinal, &ordinal, error));
  lun_string *variant = context.type == LUN_NIL ? NULL : as_context(job->graph->env, context);
  lun_message_query query = {.key = key,
                             .context = variant,
                             .space = inside ? inside->space : NULL,
                             .count = as_count(count),
                             .is_ordinal = lun_is_truthy(ordinal) && !lun_is_word(ordinal, "false")};
  if (!inside && lun_is_number(count)) job->count = count;
  *phrase = NULL;
  if (ok)
    ok = lun_find_message(job->locale, job->message->package, &query, job->message->place, phrase, error);
  if (*phrase) (*phrase)->refs++;
  lun_string_release(job->graph->env, variant);
  lun_release(job->graph, count);
  lun_release(job->graph, context);
  lun_release(job->graph, ordinal);
  return ok;
}

static bool append_option(const expansion *job, lun_placeholder *placeholder, lun_nesting_option option,
                          lun_error *error) {
  if (option.is_path)
    return append(job, lun_slice_of("{{"), error) && append(job, option.text, error) &&
           append(job, lun_slice_of(","), error) && append(job, placeholder->format_text, error) &&
           append(job, lun_slice_of("}}"), error);
  if (placeholder->format_text.size == 0) return append(job, option.text, error);
  lun_env *env = job->graph->env;
  lun_string *text = lun_intern(env, option.text.text, option.text.size);
  bool ok = (text && lun_placeholder_compile(env, placeholder)) || lun_out_of_memory(error);
  lun_value number = ok ? lun_typed_number(text) : LUN_NIL_VALUE;
  if (ok)
    ok = lun_message_append_value(job->message, placeholder,
                                  lun_is_number(number) ? number : lun_wrap(LUN_STRING, text), error);
  lun_string_release(env, placeholder->name);
  lun_string_release(env, text);
  return ok;
}

// Rewrites the placeholders that the options give, in the locale's text from `start` on.
static bool apply_options(expansion *job, const lun_nesting *nesting, uint32_t start, lun_error *error) {
  lun_string *expanded = lun_locale_take_text(job->locale, start, error);
  if (!expanded) return false;
  lun_slice rest = lun_slice_of_string(expanded);
  bool ok = true;
  for (lun_placeholder each; ok && lun_placeholder_find(rest, &each);) {
    job->renamed++;
    if (job->renamed > LUN_MOST_PLACEHOLDERS) {
      lun_error_set(error, "it has more than %d placeholders", LUN_MOST_PLACEHOLDERS);
      ok = lun_message_blame(job->message, error);
      break;
    }
    lun_nesting_option option;
    bool is_given = lun_nesting_option_named(nesting, each.path, &option);
    ok = append(job, lun_slice_between(rest.text, each.whole.text), error) &&
         (is_given ? append_option(job, &each, option, error) : append(job, each.whole, error));
    rest = lun_slice_between(lun_slice_end(each.whole), lun_slice_end(rest));
  }
  if (ok) ok = append(job, rest, error);
  lun_string_release(job->graph->env, expanded);
  return ok;
}

static bool append_expanded(expansion *job, const level *inside, const lun_phrase *phrase, lun_error *error);

static bool check_limits(const expansion *job, const level *inside, lun_error *error) {
  const lun_local_message *message = job->message;
  if (inside->depth > DEEPEST || job->nested > MOST_NESTED) {
    lun_error_set(error, "the message '%.200s' names itself, or more than %d others, or goes over %d deep",
                  message->key->text, MOST_NESTED, DEEPEST);
    if (message->place) lun_error_prefix(error, "%s: ", message->place->text);
    return false;
  }
  if (inside->nesting->whole.size <= LONGEST_NESTING) return true;
  lun_error_set(error, "a $t() is longer than %d bytes", LONGEST_NESTING);
  return lun_message_blame(message, error);
}

// A key that is nowhere stays as it is written.
static bool append_nested(expansion *job, const level *inside, lun_error *error) {
  job->nested++;
  if (!check_limits(job, inside, error)) return false;
  const lun_nesting *nesting = inside->nesting;
  lun_env *env = job->graph->env;
  lun_string *key = lun_intern(env, nesting->key.text, nesting->key.size);
  if (!key) return lun_out_of_memory(error);
  lun_phrase *phrase;
  uint32_t start = job->locale->text.count;
  bool ok = find_form(job, inside, key, &phrase, error);
  if (ok) ok = phrase ? append_expanded(job, inside, phrase, error) : append(job, nesting->whole, error);
  if (ok && phrase && nesting->options.size) ok = apply_options(job, nesting, start, error);
  lun_phrase_release(env, phrase);
  lun_string_release(env, key);
  return ok;
}

static bool append_expanded(expansion *job, const level *inside, const lun_phrase *phrase, lun_error *error) {
  lun_slice rest = lun_slice_of_string(phrase->text);
  for (lun_nesting nesting; lun_nesting_find(rest, &nesting);) {
    level deeper = {.nesting = &nesting,
                    .space = phrase->space,
                    .outer = inside,
                    .depth = inside ? inside->depth + 1 : 2};
    if (!append(job, lun_slice_between(rest.text, nesting.whole.text), error)) return false;
    if (!append_nested(job, &deeper, error)) return false;
    rest = lun_slice_between(lun_slice_end(nesting.whole), lun_slice_end(rest));
  }
  return append(job, rest, error);
}

// Brings the phrase's `expansion` up to date. It is compiled again only when its text has changed.
static LUN_NOINLINE bool expand(expansion *job, lun_phrase *phrase, lun_error *error) {
  lun_env *env = job->graph->env;
  uint32_t start = job->locale->text.count;
  bool ok = append_expanded(job, NULL, phrase, error);
  lun_string *text = ok ? lun_locale_take_text(job->locale, start, error) : NULL;
  job->locale->text.count = start;
  if (!text) return false;
  if (!phrase->expansion || phrase->expansion->text != text) {
    lun_phrase_release(env, phrase->expansion);
    phrase->expansion = lun_phrase_compile(env, text, error);
  }
  lun_string_release(env, text);
  return phrase->expansion || lun_message_blame(job->message, error);
}

bool lun_message_phrase(const lun_local_message *message, lun_phrase **phrase, lun_value *count,
                        lun_error *error) {
  expansion job = {.message = message, .locale = message->locale, .graph = message->locale->library->graph};
  if (!find_form(&job, NULL, message->key, phrase, error)) return false;
  *count = job.count;
  lun_phrase *found = *phrase;
  if (!found || !(found->has_nesting || job.locale->is_pseudo)) return true;
  if (found->has_nesting) *phrase = expand(&job, found, error) ? found->expansion : NULL;
  if (*phrase && job.locale->is_pseudo) *phrase = lun_pseudo_phrase(job.locale, *phrase, error);
  if (*phrase) (*phrase)->refs++;
  lun_phrase_release(job.graph->env, found);
  return *phrase != NULL;
}
