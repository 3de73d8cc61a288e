// All but files and folders, which are in os_files_posix.c.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#define _DEFAULT_SOURCE   // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include "base/os.h"

#include <dlfcn.h>
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#else
#include <sys/auxv.h>
#endif

#ifdef __APPLE__
static bool find_executable(char path[LUN_PATH_SIZE]) {
  char given[LUN_PATH_SIZE];
  uint32_t size = sizeof given;
  return _NSGetExecutablePath(given, &size) == 0 && lun_os_resolve(given, path);
}

static const char DATA_IN_HOME[] = "Library/Application Support";
#else
// Once an update has replaced the executable, the link leads nowhere, and Linux adds a mark to its text.
static bool find_executable(char path[LUN_PATH_SIZE]) {
  static const char MARK[] = " (deleted)";
  ssize_t size = readlink("/proc/self/exe", path, LUN_PATH_SIZE - 1);
  // A chroot may have no /proc. The path that the program was started by is then the best that there is.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (size <= 0) return lun_os_resolve((const char *)getauxval(AT_EXECFN), path);
  path[size] = '\0';
  ssize_t mark_at = size - (ssize_t)strlen(MARK);
  if (mark_at > 0 && strcmp(path + mark_at, MARK) == 0 && access(path, F_OK) != 0) path[mark_at] = '\0';
  return path[0] == '/';
}

static const char DATA_IN_HOME[] = ".local/share";
#endif

bool lun_os_data_folder(char folder[LUN_PATH_SIZE]) {
  const char *data = getenv("XDG_DATA_HOME");
  const char *home = getenv("HOME");
  char program[LUN_PATH_SIZE];
  if (!find_executable(program)) return false;
  const char *name = strrchr(program, '/') + 1;
  if (data && data[0] == '/') return snprintf(folder, LUN_PATH_SIZE, "%s/%s", data, name) < LUN_PATH_SIZE;
  if (!home || !*home) return false;
  return snprintf(folder, LUN_PATH_SIZE, "%s/%s/%s", home, DATA_IN_HOME, name) < LUN_PATH_SIZE;
}

const char *lun_os_variable(const char *name, char value[LUN_PATH_SIZE]) {
  const char *found = getenv(name);
  return found && snprintf(value, LUN_PATH_SIZE, "%s", found) < LUN_PATH_SIZE ? value : NULL;
}

void lun_os_list_arguments(char **given, void (*visit)(void *user, const char *argument), void *user) {
  for (int i = 1; given[0] && given[i]; i++) visit(user, given[i]);
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void lun_os_expect_writes(void *start, size_t size) {
#ifdef MADV_POPULATE_WRITE
  size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
  int kept_errno = errno;
  (void)madvise((char *)start - into_page, size + into_page, MADV_POPULATE_WRITE);
  errno = kept_errno;
#else
  (void)start;
  (void)size;
#endif
}

double lun_os_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double lun_os_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double lun_os_thread_clock_step(void) { return 0; }

int32_t lun_os_utc_offset(int64_t seconds) {
  time_t moment = (time_t)seconds;
  struct tm local;
  return localtime_r(&moment, &local) ? (int32_t)local.tm_gmtoff : 0;
}

// Every language puts "a" before "B", and the order of bytes does not.
static bool is_plain_locale(void) { return *nl_langinfo(RADIXCHAR) == '.' && strcoll("a", "B") > 0; }

static locale_t make_plain_locale(void) {
  locale_t copy = duplocale(uselocale((locale_t)0));
  if (!copy) return (locale_t)0;
  locale_t plain = newlocale(LC_NUMERIC_MASK | LC_COLLATE_MASK, "C", copy);
  if (!plain) freelocale(copy);
  return plain;
}

bool lun_os_locale_begin(void **cache, lun_os_locale *saved) {
  if (!*cache && !is_plain_locale()) *cache = make_plain_locale();
  if (!*cache) return false;
  saved->previous = uselocale(*cache);
  return saved->previous != NULL;
}

void lun_os_locale_end(const lun_os_locale *saved) { uselocale(saved->previous); }

void lun_os_locale_free(void **cache) {
  if (*cache) freelocale(*cache);
  *cache = NULL;
}

struct lun_os_thread {
  pthread_t id;
};

lun_os_thread *lun_os_thread_start(lun_heap *heap, void *(*run)(void *argument), void *argument) {
  lun_os_thread *thread = lun_allocate(heap, sizeof *thread);
  // The new thread inherits this mask, so the host's signals never go to it.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  bool started = thread && pthread_create(&thread->id, NULL, run, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (!started) lun_free(heap, thread, sizeof *thread);
  return started ? thread : NULL;
}

void lun_os_thread_join(lun_heap *heap, lun_os_thread *thread) {
  pthread_join(thread->id, NULL);
  lun_free(heap, thread, sizeof *thread);
}

lun_os_function lun_os_library_function(lun_os_library library, const char *name) {
#ifdef __APPLE__
  const char *file = library.macos;
#else
  const char *file = library.posix;
#endif
  void *module = file ? dlopen(file, RTLD_NOW | RTLD_LOCAL) : NULL;
  void *symbol = module ? dlsym(module, name) : NULL;
  lun_os_function function;
  memcpy(&function, &symbol, sizeof function);
  return function;
}
