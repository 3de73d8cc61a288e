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
