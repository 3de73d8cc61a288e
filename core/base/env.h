// What every module of an instance shares: memory, interned strings and the log.
#pragma once

#include "base/clock.h"
#include "base/env_log.h"
#include "base/hash_set.h"
#include "base/heap.h"
#include "base/quarantine.h"

#include <stdatomic.h>

// How many events someone has sent during one delivery of them, or between two.
typedef struct lun_event_tally {
  uint64_t delivery;
  uint32_t count;
} lun_event_tally;

// Whoever is running code in the instance, so that a report can blame a script's line.
typedef struct lun_actor {
  struct lun_string *name;
  void (*locate)(struct lun_actor *actor, char *place, size_t size); // "mod/file.lua:12: " or ""
  uint32_t number; // tells one sandboxed mod from another; 0 for any other
  lun_log_share log_shares[LUN_LOG_LEVELS];
  lun_event_tally events;
} lun_actor;

typedef struct lun_env {
  lun_heap heap;
  lun_hash_set strings;
  lun_logger logger;
  lun_exception_guard guard;    // the host's, or NULL; see host_call.h
  struct lun_package *packages; // newest first
  lun_quarantine ended_mods;
  lun_actor *actor;           // NULL while only the host runs
  atomic_size_t device_bytes; // that its renderers have allocated
  uintptr_t stack_start;      // where on the C stack the outermost call into a script began; or 0
  // How many templates and calls were refused for being nested too deeply, since an outermost template began.
  uint32_t depth_refusals;
  lun_actor *failed_actor;   // whose call has just failed, so that the next error is its own; or NULL
  lun_actor *reacting_actor; // the sandboxed mod whose effects and bindings are being run; or NULL
  double charged_seconds;    // to all mods together
  lun_cost_clock clock;      // by which mods are timed
  double simulated_seconds;  // that a spec has added to the clocks by which mods are charged
  bool times_trusted_mods;   // the host has asked what a mod costs
  void *script_locale;       // see lun_os_locale_begin
  bool is_locale_plain;      // as found earlier in the present run of a mod's effects and bindings
  lun_log_state log;
} lun_env;

void lun_env_init(lun_env *env, lun_allocator allocator, lun_logger logger);
void lun_env_free(lun_env *env);

// An error with an empty message is not logged: that is how a failure says that it has been reported already.
// Nor is all that repeats or floods; see env_log.h.
void lun_log(lun_env *env, lun_log_level level, const char *message);
// The same, about a mod that need not be the one that is running.
void lun_log_about(lun_env *env, const char *mod, lun_log_level level, const char *message);
// Logs an error, after the place of the running script.
LUN_COLD void lun_report(lun_env *env, const char *format, ...) LUN_PRINTF(2, 3);
LUN_COLD void lun_report_about(lun_env *env, const char *mod, const char *format, ...) LUN_PRINTF(3, 4);

// Its code is LUN_ERROR_ARGUMENT, since most failures are of a wrong value.
LUN_COLD void lun_error_set(lun_error *error, const char *format, ...) LUN_PRINTF(2, 3);
LUN_COLD void lun_error_set_as(lun_error *error, lun_error_code code, const char *format, ...)
    LUN_PRINTF(3, 4);
// For when the wrong value was not the caller's, but came from a file or a device: gives the error this code,
// unless it has a more exact one than LUN_ERROR_ARGUMENT. Returns false.
bool lun_error_blame(lun_error *error, lun_error_code code);
// Puts more words in front of the message, and keeps the code.
LUN_COLD void lun_error_prefix(lun_error *error, const char *format, ...) LUN_PRINTF(2, 3);

// Whether it starts with "file:12:".
bool lun_starts_with_place(const char *message);

// These evaluate to false, so that a function can fail in one statement.
#define LUN_FAIL(error, ...) (lun_error_set(error, __VA_ARGS__), false)
#define LUN_FAIL_AS(error, code, ...) (lun_error_set_as(error, code, __VA_ARGS__), false)
#define LUN_FAIL_IN(error, ...) (lun_error_prefix(error, __VA_ARGS__), false)
static inline bool lun_out_of_memory(lun_error *error) {
  return LUN_FAIL_AS(error, LUN_ERROR_MEMORY, "out of memory");
}

// For the pointers that a public call is given: false, with an error that names both, if it is NULL.
#define LUN_GIVEN(pointer, error) ((pointer) || LUN_FAIL(error, "%s: `%s` is NULL", __func__, #pointer))
