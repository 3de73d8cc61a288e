#include "locale/message.h"

#include "locale/message_values.h"
#include "locale/nesting.h"

#include <stdio.h>

static lun_graph *graph_of(const lun_local_message *message) { return message->locale->library->graph; }

// Encloses the locale's text from `start` on, so that it cannot turn the text around it.
static LUN_NOINLINE bool isolate(lun_locale *locale, uint32_t start, lun_error *error) {
  lun_string *value = lun_locale_take_text(locale, start, error);
  if (!value) return false;
  bool ok = lun_append_isolated(lun_locale_heap(locale), &locale->text, value->text, value->size);
  lun_string_release(lun_locale_env(locale), value);
  return ok || lun_out_of_memory(error);
}

typedef struct filling {
  const lun_local_message *message;
  lun_phrase *phrase;
  lun_value count; // the number that chose the phrase, which need not be read again; or nil
  bool has_isolates;
} filling;

static bool append_placeholder(filling *job, const lun_placeholder *placeholder, lun_error *error) {
  const lun_local_message *message = job->message;
  lun_locale *locale = message->locale;
  lun_value value = placeholder->name == locale->words.count ? job->count : LUN_NIL_VALUE;
  if (value.type == LUN_NIL && !lun_message_value(message, placeholder->name, &value, error)) return false;
  if (value.type == LUN_NIL)
    return lun_locale_append(locale, placeholder->whole.text, placeholder->whole.size, error);
  uint32_t start = locale->text.count;
  bool ok = lun_message_append_value(message, placeholder, value, error);
  // Digits keep their order in text of either direction. A minus sign would change sides.
  bool is_only_digits =
      lun_is_number(value) && lun_to_number(value) >= 0 && placeholder->format.kind <= LUN_FORMAT_NUMBER;
  lun_release(graph_of(message), value);
  if (!ok || is_only_digits) return ok;
  bool is_mixed = job->phrase->affects_direction ||
                  lun_affects_direction(locale->text.items + start, locale->text.count - start);
  job->has_isolates |= is_mixed;
  return !is_mixed || isolate(locale, start, error);
}

static bool append_between(const lun_local_message *message, const char *start, const char *end,
                           lun_error *error) {
  return start == end || lun_locale_append(message->locale, start, (size_t)(end - start), error) ||
         lun_message_blame(message, error);
}

// A phrase such as "{{ware}} {{owner}}" has no letter outside its isolates, and so would run left to right in
// any language. A mark at its end gives it the language's direction, and gives way to any letter before it.
static bool mark_direction(lun_locale *locale, lun_error *error) {
  bool is_needed = lun_is_rtl_language(locale->language.tags[0]);
  return !is_needed ||
         lun_locale_append(locale, LUN_RIGHT_TO_LEFT_MARK, strlen(LUN_RIGHT_TO_LEFT_MARK), error);
}

// Only the phrase was parsed, so a value that looks like a placeholder stays as it is. NULL on failure.
static lun_string *fill(filling *job, lun_error *error) {
  const lun_local_message *message = job->message;
  const lun_phrase *phrase = job->phrase;
  if (phrase->count == 0) return lun_string_retain(phrase->text);
  lun_locale *locale = message->locale;
  uint32_t start = locale->text.count;
  const char *at = phrase->text->text;
  bool ok = true;
  for (uint32_t i = 0; ok && i < phrase->count; i++) {
    const lun_placeholder *placeholder = &phrase->placeholders[i];
    ok = append_between(message, at, placeholder->whole.text, error) &&
         append_placeholder(job, placeholder, error);
    at = lun_slice_end(placeholder->whole);
  }
  if (ok) ok = append_between(message, at, phrase->text->text + phrase->text->size, error);
  if (ok && job->has_isolates && !phrase->affects_direction) ok = mark_direction(locale, error);
  if (ok) return lun_locale_take_text(locale, start, error);
  locale->text.count = start;
  return NULL;
}

static bool translate(const lun_local_message *message, lun_value *result, lun_error *error) {
  filling job = {.message = message};
  if (!lun_message_phrase(message, &job.phrase, &job.count, error)) return false;
  lun_string *text = job.phrase ? fill(&job, error) : lun_string_retain(message->key);
  lun_phrase_release(graph_of(message)->env, job.phrase);
  if (result)
    *result = lun_wrap(LUN_STRING, text);
  else
    lun_string_release(graph_of(message)->env, text);
  return text != NULL;
}

bool lun_message_placeholder(const lun_local_message *message, const lun_placeholder *placeholder,
                             lun_value *shown, lun_error *error) {
  lun_locale *locale = message->locale;
  if (!lun_message_value(message, placeholder->name, shown, error)) return false;
  lun_value value = *shown;
  // A label writes a number itself.
  bool is_ready = lun_is_number(value) && placeholder->format.kind == LUN_FORMAT_NONE;
  if (is_ready || value.type == LUN_STRING || value.type == LUN_VIEW) return true;
  uint32_t start = locale->text.count;
  bool ok = value.type == LUN_NIL
                ? lun_locale_append(locale, placeholder->whole.text, placeholder->whole.size, error)
                : lun_message_append_value(message, placeholder, value, error);
  lun_release(graph_of(message), value);
  *shown = lun_wrap(LUN_STRING, ok ? lun_locale_take_text(locale, start, error) : NULL);
  locale->text.count = start;
  return shown->type == LUN_STRING;
}

static bool call_message(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                         lun_error *error) {
  (void)arguments;
  (void)count;
  return translate((lun_local_message *)object, result, error);
}

// A bound table holds the message's values. Anything else is its `value`, and a number is its `count` too.
static bool call_converter(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                           lun_error *error) {
  lun_local_message message = *(lun_local_message *)object;
  lun_local_message defaults = message;
  lun_value given = count > 0 ? arguments[0] : LUN_NIL_VALUE;
  const lun_message_words *words = &message.locale->words;
  lun_named_value named[] = {{.name = words->value, .value = given}, {.name = words->count, .value = given}};
  if (given.type == LUN_TABLE || (given.type == LUN_OBJECT && !given.object->callable)) {
    message.table = given;
  } else {
    message.named = named;
    message.named_count = lun_is_number(given) ? 2 : 1;
  }
  if (count > 1 && arguments[1].type != LUN_NIL) {
    defaults.table = arguments[1];
    message.outer = &defaults;
  }
  return translate(&message, result, error);
}

static void describe(lun_object *object, char *place, size_t size) {
  const lun_local_message *message = (lun_local_message *)object;
  snprintf(place, size, "%s", (message->place ? message->place : message->package->id)->text);
}

static size_t message_size(uint32_t named_count) {
  return sizeof(lun_local_message) + named_count * sizeof(lun_named_value);
}

static void destroy(lun_object *object) {
  lun_local_message *message = (lun_local_message *)object;
  lun_graph *graph = graph_of(message);
  for (uint32_t i = 0; i < message->named_count; i++) {
    lun_string_release(graph->env, message->named[i].name);
    lun_release(graph, message->named[i].value);
  }
  lun_release(graph, message->table);
  lun_release(graph, lun_message_as_value(message->outer));
  lun_string_release(graph->env, message->key);
  lun_string_release(graph->env, message->place);
  lun_package_release(message->package);
  lun_free(&graph->env->heap, message, message_size(message->named_count));
}

// The names of the values that choose a form are interned once.
static bool has_words(lun_locale *locale) {
  lun_env *env = lun_locale_env(locale);
  lun_message_words *words = &locale->words;
  if (!words->count) words->count = lun_intern_text(env, "count");
  if (!words->context) words->context = lun_intern_text(env, "context");
  if (!words->ordinal) words->ordinal = lun_intern_text(env, "ordinal");
  if (!words->value) words->value = lun_intern_text(env, "value");
  return words->count && words->context && words->ordinal && words->value;
}

lun_local_message *lun_message_create(lun_locale *locale, lun_package *package, uint32_t named_count) {
  static const lun_object_class class = {.call = call_message, .describe = describe, .destroy = destroy};
  if (!has_words(locale)) return NULL;
  lun_local_message *message = lun_allocate(lun_locale_heap(locale), message_size(named_count));
  if (!message) return NULL;
  message->object =
      (lun_object){.refs = 1, .callable = true, .identity = message, .class = &class, .mod = package->id};
  message->locale = locale;
  message->package = lun_package_retain(package);
  message->named = (lun_named_value *)(message + 1);
  message->named_count = named_count;
  return message;
}

lun_value lun_message_converter(lun_locale *locale, lun_package *package, lun_string *key,
                                lun_string *place) {
  static const lun_object_class class = {.call = call_converter, .describe = describe, .destroy = destroy};
  lun_local_message *message = lun_message_create(locale, package, 0);
  if (!message) return LUN_NIL_VALUE;
  message->object.class = &class;
  message->key = lun_string_retain(key);
  message->place = lun_string_retain(place);
  return lun_message_as_value(message);
}
