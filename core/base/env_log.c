#include "base/host_call.h"
#include "base/intern.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const double SECONDS_BETWEEN_COUNTS = 10;
// A sandboxed mod may log this much at once at each level, and then this much a second.
static const double MOST_LINES = 1000, LINES_A_SECOND = 60;
enum { BYTES_A_LINE = 256 };

void lun_logger_write(const lun_logger *logger, const lun_log_entry *entry) {
  if (logger->write)
    logger->write(logger->user, entry->level == LUN_LOG_WARNING ? LUN_LOG_INFO : entry->level,
                  entry->message);
  else
    logger->write_entry(logger->user, entry);
}

typedef struct log_call {
  const lun_logger *logger;
  lun_log_entry entry;
} log_call;

static void run_logger(void *user) {
  const log_call *call = user;
  lun_logger_write(call->logger, &call->entry);
}

// If the logger throws, there is nobody to tell.
static void write_message(const lun_env *env, const char *mod, lun_log_level level, const char *message) {
  log_call call = {.logger = &env->logger, .entry = {.level = level, .message = message, .mod = mod}};
  lun_try_host(env->guard, run_logger, &call, NULL);
}

static uint64_t hash_of(const char *text) {
  uint64_t hash = 0;
  for (; *text; text++) hash = lun_mix(hash, (unsigned char)*text);
  return hash;
}

// The host's logger may cause more messages, so the repeat is brought up to date before that is called.
static void tell_count(lun_env *env, lun_logged_error *repeat) {
  if (!repeat->count) return;
  lun_error note;
  lun_error_set(&note, "repeated %" PRIu64 " more %s: %s", repeat->count,
                repeat->count == 1 ? "time" : "times", repeat->text);
  repeat->count = 0;
  repeat->since = env->log.now;
  write_message(env, *repeat->mod ? repeat->mod : NULL, LUN_LOG_WARNING, note.message);
}

static void forget(lun_env *env, uint32_t index) {
  lun_log_state *log = &env->log;
  lun_logged_error forgotten = log->repeats[index];
  log->repeat_count--;
  log->repeats[index] = log->repeats[log->repeat_count];
  tell_count(env, &forgotten);
}

void lun_log_tell_counts(lun_env *env) {
  lun_log_state *log = &env->log;
  for (uint32_t i = 0; i < log->repeat_count;) {
    lun_logged_error *repeat = &log->repeats[i];
    bool is_due = log->now - repeat->since >= SECONDS_BETWEEN_COUNTS;
    if (is_due && !repeat->count) {
      forget(env, i);
      continue;
    }
    if (is_due) tell_count(env, repeat);
    i++;
  }
}

void lun_log_forget_repeats(lun_env *env) {
  while (env->log.repeat_count) forget(env, env->log.repeat_count - 1);
}

static bool count_if_repeat(lun_log_state *log, uint64_t hash) {
  for (uint32_t i = 0; i < log->repeat_count; i++) {
    if (log->repeats[i].hash != hash) continue;
    log->repeats[i].count++;
    return true;
  }
  return false;
}

// When all places are taken, one that has not repeated gives way, so a flood displaces nobody's count.
static lun_logged_error *find_place(lun_log_state *log) {
  if (log->repeat_count < LUN_MOST_REPEATS) return &log->repeats[log->repeat_count++];
  lun_logged_error *oldest = NULL;
  for (lun_logged_error *each = log->repeats; each < log->repeats + LUN_MOST_REPEATS; each++)
    if (!each->count && (!oldest || each->since < oldest->since)) oldest = each;
  return oldest;
}

static void remember(lun_log_state *log, uint64_t hash, const char *mod, const char *message) {
  lun_logged_error *repeat = find_place(log);
  if (!repeat) return;
  size_t size = strcspn(message, "\n");
  if (size >= sizeof repeat->text) size = sizeof repeat->text - 1;
  while (size && ((unsigned char)message[size] & 0xc0) == 0x80) size--; // not inside a character
  *repeat = (lun_logged_error){.hash = hash, .since = log->now};
  memcpy(repeat->text, message, size);
  if (mod) snprintf(repeat->mod, sizeof repeat->mod, "%s", mod);
}

// Says so when it starts to refuse a mod's messages, and how many those were when it stops.
static bool take_share(lun_env *env, lun_actor *author, lun_log_level level, const char *message) {
  lun_log_share *share = &author->log_shares[level];
  const char *kind = level == LUN_LOG_ERROR ? "errors" : "lines";
  share->lines = fmax(share->lines - (env->log.now - share->counted_at) * LINES_A_SECOND, 0);
  share->counted_at = env->log.now;
  lun_error note;
  // Once it is over its share it waits for half of that, or these notes would be a flood themselves.
  if (share->lines >= (share->left_out ? MOST_LINES / 2 : MOST_LINES)) {
    share->left_out++;
    if (share->left_out > 1) return false;
    lun_error_set(&note, "%s: the mod logs too many %s, so some are left out", author->name->text, kind);
    write_message(env, author->name->text, level == LUN_LOG_ERROR ? level : LUN_LOG_WARNING, note.message);
    return false;
  }
  share->lines += fmin(1 + floor((double)strlen(message) / BYTES_A_LINE), MOST_LINES);
  if (!share->left_out) return true;
  lun_error_set(&note, "%s: %" PRIu64 " of the mod's %s were left out", author->name->text, share->left_out,
                kind);
  share->left_out = 0;
  write_message(env, author->name->text, LUN_LOG_WARNING, note.message);
  return true;
}

static lun_actor *take_author(lun_env *env, lun_log_level level) {
  lun_actor *failed = level == LUN_LOG_ERROR ? env->failed_actor : NULL;
  env->failed_actor = NULL;
  if (failed) return failed;
  return env->actor ? env->actor : env->reacting_actor;
}

void lun_log(lun_env *env, lun_log_level level, const char *message) {
  lun_log_about(env, NULL, level, message);
}

void lun_log_about(lun_env *env, const char *mod, lun_log_level level, const char *message) {
  lun_actor *author = take_author(env, level);
  if (!mod && author) mod = author->name->text;
  if (level == LUN_LOG_ERROR && !*message) return;
  bool is_counted = level == LUN_LOG_ERROR && env->log.counts_repeats;
  uint64_t hash = is_counted ? hash_of(message) : 0;
  if (is_counted && count_if_repeat(&env->log, hash)) return;
  if (author && author->number && !take_share(env, author, level, message)) return;
  if (is_counted) remember(&env->log, hash, mod, message);
  write_message(env, mod, level, message);
}
