// A browser as the operating system, but for files and folders, which are in os_files_posix.c. It has one
// thread, one locale, no shared libraries and no environment.
#include "base/os.h"

#include "base/site.h"

// These are in os_web.js.
double lun_js_seconds(void);
int32_t lun_js_utc_offset(double seconds);

// Files are in memory, and a save that was written there would be lost with the page.
bool lun_os_data_folder(char folder[LUN_PATH_SIZE]) {
  folder[0] = '\0';
  return false;
}

const char *lun_os_variable(const char *name, char value[LUN_PATH_SIZE]) {
  (void)name;
  value[0] = '\0';
  return NULL;
}

void lun_os_list_arguments(char **given, void (*visit)(void *user, const char *argument), void *user) {
  for (int i = 1; given[0] && given[i]; i++) visit(user, given[i]);
}

void lun_os_expect_writes(void *start, size_t size) {
  (void)start;
  (void)size;
}

double lun_os_seconds(void) { return lun_js_seconds(); }

// A browser does not tell for how long a thread has run. But a mod is not to blame for a slow network.
double lun_os_thread_seconds(void) { return lun_js_seconds() - lun_site_waited_seconds(); }

// Firefox and Safari round their clocks to a millisecond, and Chromium to a tenth of that.
double lun_os_thread_clock_step(void) { return 0.001; }

int32_t lun_os_utc_offset(int64_t seconds) { return lun_js_utc_offset((double)seconds); }

bool lun_os_locale_begin(void **cache, lun_os_locale *saved) {
  (void)cache;
  (void)saved;
  return false;
}

void lun_os_locale_end(const lun_os_locale *saved) { (void)saved; }
void lun_os_locale_free(void **cache) { (void)cache; }

lun_os_thread *lun_os_thread_start(lun_heap *heap, void *(*run)(void *argument), void *argument) {
  (void)heap;
  (void)run;
  (void)argument;
  return NULL;
}

void lun_os_thread_join(lun_heap *heap, lun_os_thread *thread) {
  (void)heap;
  (void)thread;
  LUN_UNREACHABLE();
}

lun_os_function lun_os_library_function(lun_os_library library, const char *name) {
  (void)library;
  (void)name;
  return NULL;
}
