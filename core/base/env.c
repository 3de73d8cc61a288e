#include "base/env.h"

#include "base/os.h"

#include <stdarg.h>
#include <stdio.h>

static void write_to_stderr(void *user, const lun_log_entry *entry) {
  static const char *const PREFIXES[] = {
      [LUN_LOG_INFO] = "", [LUN_LOG_ERROR] = "error: ", [LUN_LOG_WARNING] = "warning: "};
  (void)user;
  fprintf(stderr, "%s%s\n", PREFIXES[entry->level], entry->message);
}

void lun_env_init(lun_env *env, lun_allocator allocator, lun_logger logger) {
  if (!logger.write && !logger.write_entry) logger = (lun_logger){.write_entry = write_to_stderr};
  *env = (lun_env){.logger = logger, .clock = {.step = lun_os_thread_clock_step()}};
  lun_heap_init(&env->heap, allocator);
}

void lun_env_free(lun_env *env) {
  lun_log_forget_repeats(env);
  lun_os_locale_free(&env->script_locale);
  lun_hash_set_free(&env->heap, &env->strings);
  lun_heap_close(&env->heap);
}

LUN_PRINTF(3, 0)
static void report(lun_env *env, const char *mod, const char *format, va_list arguments) {
  lun_error error = {""};
  if (env->actor) env->actor->locate(env->actor, error.message, sizeof error.message / 2);
  size_t used = strlen(error.message);
  vsnprintf(error.message + used, sizeof error.message - used, format, arguments);
  lun_log_about(env, mod, LUN_LOG_ERROR, error.message);
}

void lun_report(lun_env *env, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(env, NULL, format, arguments);
  va_end(arguments);
}

void lun_report_about(lun_env *env, const char *mod, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(env, mod, format, arguments);
  va_end(arguments);
}

LUN_PRINTF(3, 0)
static void fill_error(lun_error *error, lun_error_code code, const char *format, va_list arguments) {
  if (!error) return;
  vsnprintf(error->message, sizeof error->message, format, arguments);
  error->code = code;
  memset(error->reserved, 0, sizeof error->reserved);
}

void lun_error_set(lun_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fill_error(error, LUN_ERROR_ARGUMENT, format, arguments);
  va_end(arguments);
}

void lun_error_set_as(lun_error *error, lun_error_code code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fill_error(error, code, format, arguments);
  va_end(arguments);
}

bool lun_error_blame(lun_error *error, lun_error_code code) {
  if (error && (error->code == LUN_ERROR_NONE || error->code == LUN_ERROR_ARGUMENT)) error->code = code;
  return false;
}

void lun_error_prefix(lun_error *error, const char *format, ...) {
  if (!error) return;
  lun_error prefix;
  lun_error cause = *error;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(prefix.message, sizeof prefix.message, format, arguments);
  va_end(arguments);
  lun_error_set_as(error, cause.code, "%s%s", prefix.message, cause.message);
}

bool lun_starts_with_place(const char *message) {
  enum { LONGEST_FILE = 200 };
  // The file's name may hold colons, as "C:/mods/init.lua" does, but a colon and a space start the message.
  for (const char *colon = strchr(message, ':'); colon; colon = strchr(colon + 1, ':')) {
    if (colon - message >= LONGEST_FILE) break;
    size_t digits = strspn(colon + 1, "0123456789");
    if (digits && colon[digits + 1] == ':') return true;
    if (colon[1] == ' ') break;
  }
  return false;
}
