// The values that cross between scripts, the host and the core.
#pragma once

#include "base/intern.h"
#include "base/number.h"

#include <math.h>

typedef struct lun_graph lun_graph;
typedef struct lun_table lun_table;
typedef struct lun_cell lun_cell;
typedef struct lun_object lun_object;
typedef struct lun_pace lun_pace;

typedef enum lun_type {
  LUN_NIL,
  LUN_BOOLEAN,
  LUN_INTEGER,
  LUN_NUMBER,
  LUN_VIEW,  // a generational handle
  LUN_EVENT, // only as the argument of a call
  // The rest are counted, and start with their count.
  LUN_STRING,
  LUN_TABLE,
  LUN_CELL,
  LUN_OBJECT
} lun_type;

typedef struct lun_value {
  lun_type type;
  union {
    int64_t integer; // booleans too
    double number;
    uint64_t handle;
    void *pointer;
    uint32_t *refs;
    lun_string *string;
    lun_table *table;
    lun_cell *cell;
    lun_object *object;
  };
} lun_value;

enum { LUN_MOST_NUMBERS = 4 };

// Calls that count as one call into a script, which makes each several times cheaper. Neither function
// returns if it fails: that ends the series. The caller releases what they give.
typedef struct lun_series {
  lun_value (*call)(struct lun_series *series, lun_value function, const lun_value *arguments, int count);
  // The value as the script sees it, which is quicker to pass to that script again.
  lun_value (*translate)(struct lun_series *series, lun_value value);
} lun_series;

typedef void lun_series_work(void *user, lun_series *series);

// Something that lives in a script: a function, or a table or userdata kept by reference.
typedef struct lun_object_class {
  // `result` may be NULL; the caller releases it.
  bool (*call)(lun_object *object, const lun_value *arguments, int count, lun_value *result,
               lun_error *error);
  // A script's functions have these two. The first gives -1 for one that takes any number.
  int (*count_parameters)(lun_object *object);
  bool (*run_series)(lun_object *object, lun_series_work *work, void *user, lun_error *error);
  // A copy of a plain table's contents, which the caller releases.
  bool (*snapshot)(lun_object *object, lun_value *copy, lun_error *error);
  // A list of one to four numbers, such as a point or a rectangle. Returns how many; 0 for anything else.
  uint32_t (*numbers)(lun_object *object, double numbers[LUN_MOST_NUMBERS]);
  // A list of `count` pairs of numbers, or of `count` numbers, into room for twice as many. Returns how many
  // numbers it holds; 0 for anything else.
  size_t (*pairs)(lun_object *object, uint32_t count, double *numbers);
  // For a table: its members, which the caller releases, and the length of its list.
  bool (*get)(lun_object *object, lun_value key, lun_value *member, lun_error *error);
  bool (*set)(lun_object *object, lun_value key, lun_value member, lun_error *error);
  bool (*length)(lun_object *object, uint32_t *length, lun_error *error);
  // Where a function was written: "mod/file.lua:12".
  void (*describe)(lun_object *object, char *place, size_t size);
  lun_pace (*pace)(const lun_object *object); // of its mod; may be NULL
  void (*destroy)(lun_object *object);
} lun_object_class;

struct lun_object {
  uint32_t refs;
  bool callable, is_table, is_plain_table;
  bool is_gone;         // its script has closed
  const void *identity; // two objects with the same identity are equal
  const lun_object_class *class;
  const lun_string *mod; // the name of the script that it lives in
};

#define LUN_NIL_VALUE ((lun_value){LUN_NIL, {0}})
static inline lun_value lun_boolean(bool value) { return (lun_value){LUN_BOOLEAN, {.integer = value}}; }
static inline lun_value lun_integer(int64_t value) { return (lun_value){LUN_INTEGER, {.integer = value}}; }
static inline lun_value lun_number(double value) { return (lun_value){LUN_NUMBER, {.number = value}}; }

// An integer if it is whole; otherwise the number that prints as the float does.
lun_value lun_from_float(float value);

// A NULL pointer gives nil. No reference is added.
static inline lun_value lun_wrap(lun_type type, void *pointer) {
  lun_value value = LUN_NIL_VALUE;
  if (pointer) {
    value.type = type;
    value.pointer = pointer;
  }
  return value;
}

static inline bool lun_is_number(lun_value value) {
  return value.type == LUN_INTEGER || value.type == LUN_NUMBER;
}
static inline double lun_to_number(lun_value value) {
  return value.type == LUN_INTEGER ? (double)value.integer : value.number;
}
// A float that an integer can stand for.
static inline bool lun_is_whole_float(lun_value value) {
  return value.type == LUN_NUMBER && fabs(value.number) < 0x1p63 && value.number == floor(value.number);
}
static inline bool lun_is_truthy(lun_value value) {
  return value.type != LUN_NIL && (value.type != LUN_BOOLEAN || value.integer);
}
static inline bool lun_is_callable(lun_value value) {
  return value.type == LUN_OBJECT && value.object->callable;
}
// A script's table with no metatable.
static inline bool lun_is_plain(lun_value value) {
  return value.type == LUN_OBJECT && value.object->is_plain_table;
}
static inline bool lun_is_word(lun_value value, const char *word) {
  return value.type == LUN_STRING && lun_string_is(value.string, word);
}

static inline lun_value lun_retain(lun_value value) {
  if (value.type >= LUN_STRING) ++*value.refs;
  return value;
}

void lun_value_destroy(lun_graph *graph, lun_value value);

static inline void lun_release(lun_graph *graph, lun_value value) {
  if (value.type >= LUN_STRING && --*value.refs == 0) lun_value_destroy(graph, value);
}

// Stores a new reference to `value` in `slot`, and releases what was there.
static inline void lun_assign(lun_graph *graph, lun_value *slot, lun_value value) {
  lun_value old = *slot;
  *slot = lun_retain(value);
  lun_release(graph, old);
}

// A copy of a plain table, or else the value itself. The caller releases `held`, which is nil on failure.
bool lun_copy_if_plain(lun_value value, lun_value *held, lun_error *error);

// The part of lun_equal that is too long to inline.
bool lun_equals_float(lun_value value, double number);

// As in Lua 1 equals 1.0; unlike there, NaN equals NaN, so that it cannot wake readers for ever.
static inline bool lun_equal(lun_value a, lun_value b) {
  if (a.type == LUN_NUMBER) return lun_equals_float(b, a.number);
  if (b.type == LUN_NUMBER) return lun_equals_float(a, b.number);
  if (a.type != b.type) return false;
  if (a.type == LUN_OBJECT) return a.object->identity == b.object->identity;
  return a.type == LUN_NIL || a.handle == b.handle;
}

// The same for values that are equal.
uint64_t lun_value_bits(lun_value value);

// Keeps the function alive for the length of the call.
bool lun_try_call(lun_graph *graph, lun_value function, const lun_value *arguments, int count,
                  lun_value *result, lun_error *error);
// The same, but an error goes to the log.
bool lun_call(lun_graph *graph, lun_value function, const lun_value *arguments, int count, lun_value *result);
// A string, number or boolean as text; `buffer` holds it where the value does not.
const char *lun_value_text(lun_value value, char buffer[LUN_NUMBER_TEXT_SIZE], size_t *size);
// What a player has typed as a number, or nil.
lun_value lun_typed_number(const lun_string *text);
enum { LUN_DESCRIPTION_SIZE = 72 };
// The value in a few words, for an error.
const char *lun_describe(lun_value value, char buffer[LUN_DESCRIPTION_SIZE]);
LUN_COLD void lun_error_expected(const char *what, lun_value got, lun_error *error);

// Fails with "expected <what>, got <value>".
static inline bool lun_expected(const char *what, lun_value got, lun_error *error) {
  lun_error_expected(what, got, error);
  return false;
}
