#include "derived/criterion.h"

#include "derived/folded_text.h"

enum { MOST_INDIRECTIONS = 8, LONGEST_SEARCH = 1024 };

static lun_graph *graph_of(const lun_locale *locale) { return locale->library->graph; }

static bool is_scripts_function(lun_value value) {
  return lun_is_callable(value) && value.object->class->run_series;
}

static int count_parameters(lun_value function) {
  return function.object->class->count_parameters(function.object);
}

// Looks through states, and through functions that take no item. The caller releases `value`.
static bool resolve(lun_graph *graph, lun_value given, lun_value *value, lun_error *error) {
  *value = lun_retain(given);
  for (int depth = 0; depth < MOST_INDIRECTIONS; depth++) {
    if (!lun_unwrap(graph, value, error)) return false;
    lun_value found = *value;
    bool gives_it = is_scripts_function(found) && count_parameters(found) == 0;
    bool ok =
        gives_it ? lun_try_call(graph, found, NULL, 0, value, error) : lun_copy_if_plain(found, value, error);
    lun_release(graph, found);
    if (!ok || !gives_it) return ok;
  }
  return LUN_FAIL(error, "functions give each other more than %d deep", MOST_INDIRECTIONS);
}

static bool resolve_field(lun_graph *graph, lun_table *table, const char *name, lun_value *value,
                          lun_error *error) {
  return resolve(graph, lun_table_field(graph, table, name), value, error) ||
         LUN_FAIL_IN(error, "%s: ", name);
}

// Nil stands for the item itself.
static bool add_term(lun_graph *graph, lun_criterion *criterion, lun_value by, bool descends,
                     lun_error *error) {
  if (criterion->count == LUN_MOST_TERMS)
    return LUN_FAIL(error, "it has more than %d fields", LUN_MOST_TERMS);
  lun_term term = {.descends = descends};
  if (is_scripts_function(by)) {
    term.function = lun_retain(by);
  } else if (by.type == LUN_NIL || by.type == LUN_STRING) {
    term.path = lun_path_parse(graph, by.type == LUN_STRING ? by.string->text : "", error);
    if (!term.path) return false;
  } else {
    return lun_expected("the name of a field, or a function of the item", by, error);
  }
  criterion->terms[criterion->count++] = term;
  return true;
}

static bool check_keys(lun_graph *graph, lun_table *table, const char *const *names, lun_error *error) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);) {
    if (key.type != LUN_STRING)
      return LUN_FAIL(error, "expected { %s =, %s = }, got values by position too", names[0], names[1]);
    if (lun_choose(key.string->text, names, "key", error) < 0) return false;
  }
  return true;
}

static bool is_comparison(lun_value value) {
  return is_scripts_function(value) && count_parameters(value) != 1;
}

static bool add_key(lun_graph *graph, lun_criterion *criterion, lun_value by, bool descends,
                    lun_error *error) {
  if (is_scripts_function(by) && count_parameters(by) > 1)
    return LUN_FAIL(error, "expected a function that gives the key of one item; one that compares two items "
                           "must be the whole order");
  return add_term(graph, criterion, by, descends, error);
}

// A field, a function, or { by =, descending = }.
static bool add_order_term(lun_graph *graph, lun_criterion *order, lun_value given, lun_error *error) {
  static const char *const names[] = {"by", "descending", NULL};
  if (given.type != LUN_TABLE) return add_key(graph, order, given, false, error);
  lun_value by = LUN_NIL_VALUE;
  lun_value descending = LUN_NIL_VALUE;
  bool ok = check_keys(graph, given.table, names, error) &&
            resolve_field(graph, given.table, "by", &by, error) &&
            resolve_field(graph, given.table, "descending", &descending, error);
  if (ok && descending.type != LUN_NIL && descending.type != LUN_BOOLEAN)
    ok = lun_expected("true or false for `descending`", descending, error);
  if (ok) ok = add_key(graph, order, by, lun_is_truthy(descending), error);
  lun_release(graph, by);
  lun_release(graph, descending);
  return ok;
}

static bool add_search_term(lun_graph *graph, lun_criterion *search, lun_value given, lun_error *error) {
  return add_key(graph, search, given, false, error);
}

typedef bool term_adder(lun_graph *graph, lun_criterion *criterion, lun_value given, lun_error *error);

// One term, or a list of them.
static bool add_terms(lun_graph *graph, lun_criterion *criterion, lun_value given, term_adder *add,
                      lun_error *error) {
  if (given.type != LUN_TABLE || lun_table_has_names(given.table)) return add(graph, criterion, given, error);
  bool ok = true;
  for (uint32_t i = 0; ok && i < lun_table_length(graph, given.table); i++) {
    lun_value term;
    ok = resolve(graph, lun_table_get(graph, given.table, lun_integer(i + 1)), &term, error) &&
         add(graph, criterion, term, error);
    lun_release(graph, term);
  }
  return ok;
}

bool lun_order_parse(lun_graph *graph, lun_value given, lun_criterion *order, lun_error *error) {
  lun_value value;
  bool ok = resolve(graph, given, &value, error);
  order->kind = is_comparison(value) ? LUN_BY_COMPARISON : LUN_BY_KEYS;
  // An order that is not chosen yet leaves the items as they are.
  bool is_unset = value.type == LUN_NIL && given.type != LUN_NIL;
  if (ok && order->kind == LUN_BY_COMPARISON)
    ok = add_term(graph, order, value, false, error);
  else if (ok && !is_unset)
    ok = add_terms(graph, order, value, add_order_term, error);
  lun_release(graph, value);
  return ok || LUN_FAIL_IN(error, "the order: ");
}

static bool is_text(lun_value value) { return value.type == LUN_STRING || lun_is_number(value); }

// { search =, by = }
static bool parse_search(lun_locale *locale, lun_table *given, lun_criterion *search, lun_error *error) {
  static const char *const names[] = {"search", "by", NULL};
  lun_graph *graph = graph_of(locale);
  lun_value words = LUN_NIL_VALUE;
  lun_value by = LUN_NIL_VALUE;
  bool ok = check_keys(graph, given, names, error) && resolve_field(graph, given, "search", &words, error) &&
            resolve_field(graph, given, "by", &by, error) &&
            add_terms(graph, search, by, add_search_term, error);
  if (ok && words.type != LUN_NIL && !is_text(words)) ok = lun_expected("text to search for", words, error);
  if (ok && words.type == LUN_STRING && words.string->size > LONGEST_SEARCH)
    ok = LUN_FAIL(error, "the text to search for is longer than %d bytes", LONGEST_SEARCH);
  if (ok) ok = lun_folded_text_create(locale, words, &search->words, error);
  lun_release(graph, words);
  lun_release(graph, by);
  return ok;
}

bool lun_filter_parse(lun_locale *locale, lun_value given, lun_criterion *filter, lun_error *error) {
  lun_graph *graph = graph_of(locale);
  // A test may well ignore its item, so a function here is always the test itself.
  lun_value found = lun_retain(given);
  lun_value value = LUN_NIL_VALUE;
  bool ok = lun_unwrap(graph, &found, error) && lun_copy_if_plain(found, &value, error);
  filter->kind = value.type == LUN_TABLE ? LUN_BY_SEARCH : LUN_BY_TEST;
  if (ok && value.type == LUN_TABLE)
    ok = parse_search(locale, value.table, filter, error);
  else if (ok && given.type == LUN_NIL)
    ok = lun_expected("a function of the item, the name of a field, or { search =, by = }", value, error);
  else if (ok && value.type != LUN_NIL)
    ok = add_term(graph, filter, value, false, error);
  lun_release(graph, found);
  lun_release(graph, value);
  return ok || LUN_FAIL_IN(error, "the filter: ");
}

void lun_criterion_clear(lun_graph *graph, lun_criterion *criterion) {
  for (uint32_t i = 0; i < criterion->count; i++) {
    lun_path_release(graph, criterion->terms[i].path);
    lun_release(graph, criterion->terms[i].function);
  }
  lun_release(graph, criterion->words);
  *criterion = (lun_criterion){0};
}

static bool are_same_path(const lun_path *a, const lun_path *b) {
  if (!a || !b) return a == b;
  bool same = a->count == b->count;
  for (uint32_t i = 0; same && i < a->count; i++) same = lun_equal(a->keys[i], b->keys[i]);
  return same;
}

bool lun_criteria_share_keys(const lun_criterion *a, const lun_criterion *b) {
  bool same = a->kind == b->kind && a->count == b->count;
  for (uint32_t i = 0; same && i < a->count; i++)
    same = are_same_path(a->terms[i].path, b->terms[i].path) &&
           lun_equal(a->terms[i].function, b->terms[i].function);
  return same;
}

bool lun_criteria_are_equal(const lun_criterion *a, const lun_criterion *b) {
  bool same = lun_criteria_share_keys(a, b) && lun_folded_texts_are_equal(a->words, b->words);
  for (uint32_t i = 0; same && i < a->count; i++) same = a->terms[i].descends == b->terms[i].descends;
  return same;
}

static const lun_term *first_function(const lun_criterion *criterion) {
  for (uint32_t i = 0; i < criterion->count; i++)
    if (!criterion->terms[i].path) return &criterion->terms[i];
  return NULL;
}

bool lun_criterion_run(const lun_criterion *criterion, lun_series_work *work, void *user, lun_error *error) {
  const lun_term *term = first_function(criterion);
  if (term) return term->function.object->class->run_series(term->function.object, work, user, error);
  work(user, NULL);
  return true;
}

// A comparison has no key. It compares the item with itself, and so shows what it reads.
static lun_value call_term(const lun_criterion *criterion, lun_series *series, const lun_term *term,
                           lun_keyed *keyed) {
  if (term != first_function(criterion)) return series->call(series, term->function, &keyed->item, 1);
  if (keyed->argument.type == LUN_NIL) keyed->argument = series->translate(series, keyed->item);
  lun_value arguments[] = {keyed->argument, keyed->argument};
  return series->call(series, term->function, arguments, criterion->kind == LUN_BY_COMPARISON ? 2 : 1);
}

static bool check_sort_key(lun_value *key, lun_error *error) {
  if (key->type == LUN_NUMBER && isnan(key->number)) *key = LUN_NIL_VALUE;
  return is_text(*key) || key->type == LUN_NIL || key->type == LUN_BOOLEAN ||
         lun_expected("a number, a string or a boolean to sort by", *key, error);
}

// A message from ui.tr is sorted and searched as the text that it shows.
static bool resolve_message(lun_graph *graph, lun_value *value, lun_error *error) {
  lun_value message = *value;
  *value = LUN_NIL_VALUE;
  bool ok = lun_try_call(graph, message, NULL, 0, value, error);
  lun_release(graph, message);
  return ok;
}

bool lun_read_key(const lun_key_reader *reader, lun_series *series, lun_keyed *keyed, uint32_t term,
                  lun_value *key, lun_error *error) {
  lun_graph *graph = graph_of(reader->locale);
  const lun_criterion *criterion = reader->criterion;
  const lun_path *path = criterion->terms[term].path;
  lun_value found = path ? LUN_NIL_VALUE : call_term(criterion, series, &criterion->terms[term], keyed);
  bool ok = path ? lun_follow(graph, keyed->item, path->keys, path->count, reader->accessor, &found, error)
                 : found.type != LUN_CELL || lun_unwrap(graph, &found, error);
  if (ok && lun_is_callable(found) && (criterion->kind == LUN_BY_KEYS || criterion->kind == LUN_BY_SEARCH))
    ok = resolve_message(graph, &found, error);
  *key = LUN_NIL_VALUE;
  if (ok && criterion->kind == LUN_BY_TEST) *key = lun_boolean(lun_is_truthy(found));
  if (ok && criterion->kind == LUN_BY_KEYS) {
    ok = check_sort_key(&found, error);
    if (ok) *key = lun_retain(found);
  }
  if (ok && criterion->kind == LUN_BY_SEARCH && lun_is_truthy(found))
    ok = is_text(found) ? lun_folded_text_create(reader->locale, found, key, error)
                        : lun_expected("a string or a number to search in", found, error);
  lun_release(graph, found);
  return ok;
}

bool lun_criterion_admits(const lun_criterion *criterion, const lun_value *keys) {
  if (criterion->kind == LUN_BY_TEST) return !criterion->count || lun_is_truthy(keys[0]);
  return criterion->kind != LUN_BY_SEARCH ||
         lun_folded_texts_have_words(keys, criterion->count, criterion->words);
}
