#include "base/suggest.h"

#include "base/env.h"

enum {
  LONGEST = 48, // the bytes of a name that are compared
  // Text that starts with a whole name, as "background_color" does with "background", is at most this far
  // from it however many edits it takes. Shorter names would be the start of too many words.
  PREFIX_DISTANCE = 3,
  SHORTEST_PREFIX = 4
};

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static int folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

// Edit distance in which swapping two neighbours is one edit, and case does not count.
static size_t edit_distance(const char *a, const char *b) {
  size_t rows = least(strlen(a), LONGEST);
  size_t columns = least(strlen(b), LONGEST);
  unsigned char cost[LONGEST + 1][LONGEST + 1];
  for (size_t i = 0; i <= rows; i++)
    for (size_t j = 0; j <= columns; j++) {
      size_t best = i + j; // right if either prefix is empty
      if (i > 0 && j > 0) {
        size_t by_deleting = cost[i - 1][j] + 1U;
        size_t by_inserting = cost[i][j - 1] + 1U;
        size_t by_replacing = cost[i - 1][j - 1] + (folded(a[i - 1]) == folded(b[j - 1]) ? 0U : 1U);
        best = least(by_replacing, least(by_deleting, by_inserting));
      }
      bool is_swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (is_swapped) best = least(best, cost[i - 2][j - 2] + 1U);
      cost[i][j] = (unsigned char)best;
    }
  return cost[rows][columns];
}

void lun_suggest_consider(lun_suggestion *suggestion, const char *name) {
  size_t distance = edit_distance(suggestion->typed, name);
  bool is_prefix = strlen(name) >= SHORTEST_PREFIX && strncmp(suggestion->typed, name, strlen(name)) == 0;
  if (is_prefix) distance = least(distance, PREFIX_DISTANCE);
  if (distance >= suggestion->distance) return;
  suggestion->distance = distance;
  suggestion->best = name;
}

static const char *past_separators(const char *text) { return text + strspn(text, "_-"); }

// The name ends at a space, or at the end of its string.
static bool is_respelling(const char *typed, const char *name) {
  for (;; typed++, name++) {
    typed = past_separators(typed);
    name = past_separators(name);
    if (*name == ' ' || *name == '\0') return *typed == '\0';
    if (folded(*typed) != *name) return false;
  }
}

static bool is_among(const char *typed, const char *names) {
  while (!is_respelling(typed, names)) {
    const char *space = strchr(names, ' ');
    if (!space) return false;
    names = space + 1;
  }
  return true;
}

void lun_suggest_consider_foreign(lun_suggestion *suggestion, const lun_foreign_name *names) {
  if (suggestion->distance == 0) return; // it is one of our names, in another case
  while (names->theirs && !is_among(suggestion->typed, names->theirs)) names++;
  if (!names->theirs) return;
  suggestion->best = names->ours;
  suggestion->advice = names->advice;
  suggestion->distance = 0;
}

// A third of what was typed may be wrong, or else one of the two starts with the other.
static bool is_near(const lun_suggestion *suggestion) {
  if (!suggestion->best) return false;
  size_t typed_size = least(strlen(suggestion->typed), LONGEST);
  if (suggestion->distance <= (typed_size + 1) / 3) return true;
  size_t shorter = least(typed_size, strlen(suggestion->best));
  return shorter >= SHORTEST_PREFIX && strncmp(suggestion->typed, suggestion->best, shorter) == 0;
}

bool lun_suggest_fail(const lun_suggestion *suggestion, const char *what, lun_error *error) {
  if (suggestion->advice)
    return LUN_FAIL(error, "unknown %s '%.100s'; %s", what, suggestion->typed, suggestion->advice);
  if (!is_near(suggestion)) return LUN_FAIL(error, "unknown %s '%.100s'", what, suggestion->typed);
  return LUN_FAIL(error, "unknown %s '%.100s'; did you mean '%s'?", what, suggestion->typed,
                  suggestion->best);
}

int lun_choose(const char *typed, const char *const *names, const char *what, lun_error *error) {
  for (int i = 0; names[i]; i++)
    if (typed[0] == names[i][0] && strcmp(typed, names[i]) == 0) return i;
  if (!error) return -1;
  lun_suggestion suggestion = lun_suggest(typed);
  for (int i = 0; names[i]; i++) lun_suggest_consider(&suggestion, names[i]);
  lun_suggest_fail(&suggestion, what, error);
  return -1;
}
