// Calls a callback of the host's, which in C++ may throw. Nothing may unwind through Lunette or Lua, so each
// such call is made as run(call) inside the host's guard, where `call` holds the arguments and the result.
#pragma once

#include "base/env.h"

// False if it threw, and then the error says what. `guard` may be NULL. Any thread may call this.
bool lun_try_host(lun_exception_guard guard, void (*run)(void *call), void *call, lun_error *error);
// For a callback that has no way to fail: logs what it threw. `what` names it, such as "cursor hook".
bool lun_call_host(lun_env *env, const char *what, void (*run)(void *call), void *call);

typedef struct lun_host_allocator {
  lun_allocator given;
  lun_exception_guard guard;
} lun_host_allocator;

// One for which an exception, such as std::bad_alloc, is a failed allocation. `host` must outlive it.
lun_allocator lun_guarded_allocator(lun_host_allocator *host);
