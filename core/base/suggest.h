// Finds the valid name nearest to a misspelt one.
#pragma once

#include <lunette/types.h>

typedef struct lun_suggestion {
  const char *typed, *best;
  size_t distance;
  const char *advice; // in place of a name
} lun_suggestion;

// What other frameworks call something of ours.
typedef struct lun_foreign_name {
  const char *theirs; // with spaces between them
  const char *ours;
  const char *advice; // where no one name of ours means the same
} lun_foreign_name;

static inline lun_suggestion lun_suggest(const char *typed) {
  return (lun_suggestion){.typed = typed, .distance = SIZE_MAX};
}
void lun_suggest_consider(lun_suggestion *suggestion, const char *name);
// Case, hyphens and underscores do not count, and a match beats any misspelling. The list ends with {NULL}.
void lun_suggest_consider_foreign(lun_suggestion *suggestion, const lun_foreign_name *names);
// Fails with "unknown <what> '<typed>'; did you mean '<best>'?", or without the question if no name is near.
bool lun_suggest_fail(const lun_suggestion *suggestion, const char *what, lun_error *error);
// The index of a name in a NULL-ended list; or -1 and that failure.
int lun_choose(const char *typed, const char *const *names, const char *what, lun_error *error);
