// Keeps the log readable: an error that repeats is counted, and no sandboxed mod can flood it.
#pragma once

#include "base/heap.h"

enum { LUN_LOG_LEVELS = LUN_LOG_WARNING + 1 };
enum { LUN_MOST_REPEATS = 64, LUN_REPEAT_TEXT_SIZE = 200 };

// An error that has been logged lately.
typedef struct lun_logged_error {
  uint64_t hash;  // of its whole text
  uint64_t count; // of the times that it has come again since `since`
  double since;
  char text[LUN_REPEAT_TEXT_SIZE]; // the start of its first line
  char mod[LUN_REPEAT_TEXT_SIZE];  // the id of the mod that it was about, or empty
} lun_logged_error;

// How much one mod has logged lately at one level.
typedef struct lun_log_share {
  double lines, counted_at;
  uint64_t left_out; // messages since the last that got through
} lun_log_share;

typedef struct lun_log_state {
  double now; // by the time of the frames
  bool counts_repeats;
  uint32_t repeat_count;
  lun_logged_error repeats[LUN_MOST_REPEATS];
} lun_log_state;

struct lun_env;

// Passes the entry to whichever function the logger has.
void lun_logger_write(const lun_logger *logger, const lun_log_entry *entry);
// Logs the counts that are due. Call it once a frame while there are repeats.
void lun_log_tell_counts(struct lun_env *env);
// Logs all the counts, after which each error is new again.
void lun_log_forget_repeats(struct lun_env *env);
