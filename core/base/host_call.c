#include "base/host_call.h"

bool lun_try_host(lun_exception_guard guard, void (*run)(void *call), void *call, lun_error *error) {
  if (!guard) {
    run(call);
    return true;
  }
  lun_error thrown; // not zeroed, since each of Lua's allocations may come this way
  thrown.message[0] = '\0';
  if (guard(run, call, &thrown)) return true;
  return LUN_FAIL(error, "it threw: %.1000s", thrown.message);
}

bool lun_call_host(lun_env *env, const char *what, void (*run)(void *call), void *call) {
  lun_error error;
  if (lun_try_host(env->guard, run, call, &error)) return true;
  lun_report(env, "the game's %s failed: %s", what, error.message);
  return false;
}

typedef struct resize_call {
  const lun_allocator *allocator;
  void *block;
  size_t old_size, new_size;
  void *resized;
} resize_call;

static void run_resize(void *user) {
  resize_call *call = user;
  call->resized = call->allocator->resize(call->allocator->user, call->block, call->old_size, call->new_size);
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  const lun_host_allocator *host = user;
  resize_call call = {.allocator = &host->given, .block = block, .old_size = old_size, .new_size = new_size};
  lun_try_host(host->guard, run_resize, &call, NULL);
  return call.resized;
}

lun_allocator lun_guarded_allocator(lun_host_allocator *host) {
  if (!host->guard || !host->given.resize) return host->given;
  return (lun_allocator){.resize = resize, .user = host};
}
