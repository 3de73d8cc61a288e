// Lua's patterns, matched within a sandbox's time limit. Classes are ASCII, whatever the host's locale.
//
// A pattern has no alternatives or repeated groups, so it is a row of steps, each of which is at one place in
// the subject at a time. Backtracking walks back along the row, and needs no stack.
#pragma once

#include "lua/script.h"

enum { LUN_MOST_CAPTURES = 32, LUN_SHORT_PATTERN = 48 };

typedef struct lun_pattern_step {
  const char *text, *text_end; // its class, as the pattern spells it
  size_t start, size;          // what it has taken of the subject
  uint8_t kind, repeat, capture;
} lun_pattern_step;

typedef struct lun_pattern {
  lua_State *L;
  const char *subject;
  size_t subject_size, start, end; // the last two are of the match
  lun_pattern_step *steps, short_steps[LUN_SHORT_PATTERN];
  size_t step_count, work;
  bool is_anchored;
  int capture_count;
  struct {
    size_t open, close; // steps; equal for a position
  } captures[LUN_MOST_CAPTURES];
} lun_pattern;

// The subject and the pattern are strings at these indices. It may push a value, which must outlive its use.
void lun_pattern_compile(lun_pattern *pattern, lua_State *L, int subject, int text, bool may_anchor);
// Finds the first match from `from` on that does not end at `old_end`.
bool lun_pattern_search(lun_pattern *pattern, size_t from, size_t old_end);
// Counts from 0. Without captures, the first is the whole match.
void lun_pattern_push_capture(const lun_pattern *pattern, int capture);
