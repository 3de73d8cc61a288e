#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "allocator.h"

#include <lunette/types.h>

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

failing_memory memory;

#if defined(__SANITIZE_ADDRESS__)
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
// NOLINTBEGIN(bugprone-reserved-identifier)
void *REAL(malloc)(size_t size), *REAL(calloc)(size_t count, size_t size),
    *REAL(realloc)(void *block, size_t size);
// NOLINTEND(bugprone-reserved-identifier)

// jansson reads beyond the buffer of a token when that cannot grow, which it does by doubling.
static bool may_hold_a_token(const Dl_info *library, size_t size) {
  return strstr(library->dli_fname, "jansson") && size >= 32 && !(size & (size - 1));
}

// A sanitizer asks the C library about each new thread, and dies if that fails.
static bool may_start_a_thread(const Dl_info *library) {
  return strstr(library->dli_fname, "libc.so") && gettid() != getpid();
}

static bool is_refused_to(const void *caller, size_t size) {
  static _Thread_local bool is_deciding;
  Dl_info library;
  if (is_deciding) return false;
  is_deciding = true;
  bool refused = dladdr(caller, &library) && !may_hold_a_token(&library, size) &&
                 !may_start_a_thread(&library) && memory.is_refused(size);
  is_deciding = false;
  if (refused) errno = ENOMEM;
  return refused;
}

// These run before the sanitizers have started.
#define REPLACEMENT LUN_API __attribute__((no_sanitize("address", "undefined"), noinline))
#define UNLESS_REFUSED(size, call)                                                                           \
  (memory.starves_libraries && (size) > 0 && is_refused_to(__builtin_return_address(0), size) ? NULL : (call))
REPLACEMENT void *malloc(size_t size) { return UNLESS_REFUSED(size, REAL(malloc)(size)); }
REPLACEMENT void *calloc(size_t count, size_t size) {
  return UNLESS_REFUSED(count * size, REAL(calloc)(count, size));
}
REPLACEMENT void *realloc(void *block, size_t size) {
  return UNLESS_REFUSED(size, REAL(realloc)(block, size));
}

void *memory_resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  if (new_size > old_size && !memory.starves_libraries && memory.is_refused(new_size)) return NULL;
  memory.bytes += (long)new_size - (long)old_size;
  if (new_size) return REAL(realloc)(block, new_size);
  free(block);
  return NULL;
}
