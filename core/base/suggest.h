// Finds the valid name nearest to a misspelt one.
#pragma once

#include <lunette/types.h>

typedef struct lun_suggestion {
  const char *typed, *best;
  size_t distance;
} lun_suggestion;

static inline lun_suggestion lun_suggest(const char *typed) {
  return (lun_suggestion){.typed = typed, .distance = SIZE_MAX};
}
void lun_suggest_consider(lun_suggestion *suggestion, const char *name);
// Fails with "unknown <what> '<typed>'; did you mean '<best>'?", or without the question if no name is near.
bool lun_suggest_fail(const lun_suggestion *suggestion, const char *what, lun_error *error);
// The index of a name in a NULL-ended list; or -1 and that failure.
int lun_choose(const char *typed, const char *const *names, const char *what, lun_error *error);
