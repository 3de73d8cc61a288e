#include "lua/save_allowance.h"

#include <math.h>

// Each mod has a reserve of time, which refills slowly. A mod that saves or restores in a loop empties it,
// and is then stopped as for any other loop.
enum { RESERVE_SECONDS = 10 };
static const double REFILL_PER_SECOND = 0.25;
// Work is charged at least this much, so that a fast machine too lets only 64 MB through in one go.
static const double LEAST_SECONDS_PER_BYTE = RESERVE_SECONDS / (4.0 * LUN_MAX_STRING_SIZE);
// And it is excused at most this much, so that a migration that never ends is stopped in good time.
static const double MOST_SECONDS_PER_BYTE = 1e-6;
// Anything smaller is quick on every machine, and needs no excuse.
enum { SMALLEST_EXCUSED = 64 << 10 };
// A restore holds the model as it was, the model that it has read, and the text.
enum { CORE_LIMIT_FACTOR = 3 };

typedef struct lun_save_reserve {
  double seconds;
  double last_used; // by the monotonic clock
  bool is_in_use;   // a migration may save or restore too, and gets nothing more
} lun_save_reserve;

// Its address is the reserve's key in the registry of each Lua state.
static const char RESERVE_KEY = 0;

static lun_save_reserve *reserve_of(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &RESERVE_KEY) == LUA_TNIL) {
    lua_pop(L, 1);
    lun_save_reserve *fresh = lua_newuserdatauv(L, sizeof *fresh, 0);
    *fresh = (lun_save_reserve){.seconds = RESERVE_SECONDS, .last_used = lun_os_seconds()};
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &RESERVE_KEY);
  }
  lun_save_reserve *reserve = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return reserve;
}

static void grant(lun_save_work *work, double seconds) {
  work->sandbox->excused += seconds - work->granted;
  work->granted = seconds;
  // The deadline was worked out from the old excuse. One that has passed makes the sandbox work it out again.
  if (work->sandbox->deadline != 0) work->sandbox->deadline = lun_wall_seconds(work->sandbox->clock);
}

lun_save_work lun_save_work_begin(lua_State *L, lun_script *script, bool makes_model) {
  lun_sandbox *sandbox = script->sandbox;
  if (!sandbox) return (lun_save_work){0};
  lun_sandbox_poll(L, sandbox); // stops a call that is late already
  lun_sandbox_start_clock(sandbox);
  lun_save_reserve *reserve = reserve_of(L);
  if (reserve->is_in_use) return (lun_save_work){0};
  reserve->is_in_use = true;
  double refill = (lun_os_seconds() - reserve->last_used) * REFILL_PER_SECOND;
  reserve->seconds = fmin(reserve->seconds + refill, RESERVE_SECONDS);
  lun_save_work work = {.sandbox = sandbox,
                        .reserve = reserve,
                        .usual_core_limit = sandbox->core_limit,
                        .started_cpu = lun_thread_seconds(sandbox->clock)};
  grant(&work, reserve->seconds);
  // Asking the guard brings its count up to date. A mod that is over its limit already gets no more.
  const lun_heap *heap = &lun_graph_of(script)->env->heap;
  bool is_within_limit = heap->guard == &sandbox->guard && sandbox->guard.admit(&sandbox->guard, heap, 0);
  if (!makes_model && is_within_limit && sandbox->core_limit <= SIZE_MAX / (CORE_LIMIT_FACTOR + 1))
    sandbox->core_limit *= CORE_LIMIT_FACTOR;
  return work;
}

static size_t excused_size(const lun_save_work *work) {
  return work->size < SMALLEST_EXCUSED ? 0 : work->size;
}

void lun_save_work_set_size(lun_save_work *work, size_t size) {
  work->size = size;
  if (!work->sandbox) return;
  grant(work, fmin(work->reserve->seconds, (double)excused_size(work) * MOST_SECONDS_PER_BYTE));
}

void lun_save_work_end(lun_save_work *work) {
  if (!work->sandbox) return;
  lun_save_reserve *reserve = work->reserve;
  assert(reserve->is_in_use);
  lun_save_work_set_size(work, work->size); // for work that failed before its size was known
  grant(work, fmin(work->granted, lun_thread_seconds(work->sandbox->clock) - work->started_cpu));
  double charge = fmax(work->granted, (double)excused_size(work) * LEAST_SECONDS_PER_BYTE);
  reserve->seconds = fmax(reserve->seconds - charge, 0);
  reserve->last_used = lun_os_seconds();
  reserve->is_in_use = false;
  work->sandbox->core_limit = work->usual_core_limit;
}
