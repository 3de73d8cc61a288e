// What a list is sorted or filtered by, and how that is read from an item.
#pragma once

#include "locale/locale.h"
#include "reactive/path.h"

enum { LUN_MOST_TERMS = 8 };

typedef enum lun_criterion_kind {
  LUN_BY_KEYS,       // an order. Each term gives a key, and the first that differs decides
  LUN_BY_COMPARISON, // an order. Its one term is a function of two items
  LUN_BY_TEST,       // a filter. Its one term gives whether the item passes
  LUN_BY_SEARCH      // a filter. Each term gives folded text, in which the words are looked for
} lun_criterion_kind;

// A path in the item, or a function of it.
typedef struct lun_term {
  lun_path *path;
  lun_value function;
  bool descends;
} lun_term;

typedef struct lun_criterion {
  lun_criterion_kind kind;
  uint32_t count;
  lun_term terms[LUN_MOST_TERMS];
  lun_value words; // of a search: a lun_folded_text
} lun_criterion;

// An item with the key of each term.
typedef struct lun_keyed {
  lun_value *keys;
  uint64_t rank; // greater for an item that is later in its source, which settles ties
  lun_value item;
  lun_value argument; // the item as the criterion's function takes it; nil until that is first called
} lun_keyed;

// These two are tracked reads of what a script gave, which may be a state or a function that gives it. The
// criterion starts as zero, and must be cleared even after a failure.
bool lun_order_parse(lun_graph *graph, lun_value given, lun_criterion *order, lun_error *error);
bool lun_filter_parse(lun_locale *locale, lun_value given, lun_criterion *filter, lun_error *error);
void lun_criterion_clear(lun_graph *graph, lun_criterion *criterion);

// Whether the two give every item the same keys.
bool lun_criteria_share_keys(const lun_criterion *a, const lun_criterion *b);
bool lun_criteria_are_equal(const lun_criterion *a, const lun_criterion *b);

// Runs the work in a series of the criterion's first function, or with no series if it has none.
bool lun_criterion_run(const lun_criterion *criterion, lun_series_work *work, void *user, lun_error *error);

typedef struct lun_key_reader {
  lun_locale *locale;
  const lun_criterion *criterion;
  const lun_string *accessor; // as in lun_member
} lun_key_reader;

// A tracked read of the item's key for one term, within lun_criterion_run. The caller releases `key`.
bool lun_read_key(const lun_key_reader *reader, lun_series *series, lun_keyed *keyed, uint32_t term,
                  lun_value *key, lun_error *error);
// Whether an item with these keys belongs in the list.
bool lun_criterion_admits(const lun_criterion *criterion, const lun_value *keys);
