#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/os.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

_Static_assert(LUN_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

lun_path_kind lun_os_stat(const char *path, lun_file_stamp *stamp) {
  struct stat status;
  *stamp = (lun_file_stamp){0};
  if (stat(path, &status) != 0) return LUN_PATH_MISSING;
  *stamp = (lun_file_stamp){status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec, status.st_size,
                            (int64_t)status.st_ino};
  if (S_ISDIR(status.st_mode)) return LUN_PATH_FOLDER;
  return S_ISREG(status.st_mode) ? LUN_PATH_FILE : LUN_PATH_OTHER;
}

bool lun_os_resolve(const char *path, char resolved[LUN_PATH_SIZE]) {
  return realpath(path, resolved) != NULL;
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double lun_os_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double lun_os_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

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

lun_os_function lun_os_vulkan_function(const char *name) {
  void *library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  void *symbol = library ? dlsym(library, name) : NULL;
  lun_os_function function;
  memcpy(&function, &symbol, sizeof function);
  return function;
}
