#include "lua/sandbox.h"

#include "lua/collector.h"
#include "lua/find_line.h"

enum { LONGEST_PERIOD = 200, LARGE_BLOCK = 64 << 10, LONGEST_STRING = LUN_MAX_STRING_SIZE + 64 };
// Reading a clock costs about as much as a small binding does.
enum { CALLS_TIMED_AT_ONCE = 16 };
// Blocks that are scattered thinly over many pages may take this many times the limit, and this much more.
enum { MOST_SCATTER = 3, SCATTER_MARGIN = 1 << 20 };

lun_sandbox *lun_sandbox_of(lua_State *L) {
  void *sandbox;
  lua_getallocf(L, &sandbox);
  return sandbox;
}

// A frame may hold many runaways, and only the first gets the whole allowance.
static double allowance(const lun_sandbox *sandbox) {
  return sandbox->time_limit / (sandbox->stopped_this_frame ? 32 : 1);
}

// The thread's own clock is slow to read, so the wall clock stands in for it for this part of a limit.
static double wall_allowance(double limit) { return limit / 16; }

// Once a call is being watched, it may have used up its wall allowance.
void lun_sandbox_start_clock(lun_sandbox *sandbox) {
  if (sandbox->knows_cpu) return;
  double now = lun_wall_seconds(sandbox->clock);
  double most = wall_allowance(allowance(sandbox));
  if (sandbox->deadline == 0) sandbox->deadline = now + most;
  double before = now < sandbox->deadline ? most - (sandbox->deadline - now) : most;
  sandbox->started_cpu = lun_thread_seconds(sandbox->clock) - before;
  sandbox->knows_cpu = true;
}

static double call_seconds(lun_sandbox *sandbox) {
  lun_sandbox_start_clock(sandbox);
  return lun_thread_seconds(sandbox->clock) - sandbox->started_cpu;
}

static bool is_late(lun_sandbox *sandbox) {
  if (sandbox->timed_out || !sandbox->depth) return sandbox->timed_out;
  double now = lun_wall_seconds(sandbox->clock);
  if (sandbox->deadline == 0) sandbox->deadline = now + wall_allowance(allowance(sandbox));
  if (now < sandbox->deadline) return false;
  double taken = call_seconds(sandbox) - sandbox->excused;
  double left = allowance(sandbox) + lun_clock_tolerance(sandbox->clock) - taken;
  sandbox->deadline = now + left;
  sandbox->timed_out = left <= 0;
  return sandbox->timed_out;
}

// Between two instructions, a collection is safe. See `allocate`.
static void enforce_memory_limit(lua_State *L, lun_sandbox *sandbox) {
  lua_gc(L, LUA_GCCOLLECT);
  sandbox->must_collect = false;
  if (sandbox->bytes <= sandbox->byte_limit) return;
  lua_pushliteral(L, "not enough memory"); // Lua raises this text as a memory error
  lua_error(L);
}

static void on_count(lua_State *L, lua_Debug *event) {
  (void)event;
  lun_sandbox *sandbox = lun_sandbox_of(L);
  sandbox->refused = (lun_resize_request){0};
  lun_sandbox_poll(L, sandbox);
  if (sandbox->must_collect) enforce_memory_limit(L, sandbox);
}

// The hook is never off, though it slows every instruction. Lua lets a signal handler set one later, but
// signals are the game's; and another thread cannot, since lua_sethook writes to the frames of running calls.
//
// The more that one instruction can have to work on, the fewer may pass between looks at the clock. Firing on
// every one also stops a script that catches the error.
static void set_hook(lun_sandbox *sandbox, lua_State *L) {
  size_t load = (sandbox->large_bytes + sandbox->core_bytes / 16) / ((size_t)2 * LARGE_BLOCK);
  bool is_urgent = sandbox->timed_out || sandbox->must_collect || load >= LONGEST_PERIOD;
  sandbox->period = is_urgent ? 1 : LONGEST_PERIOD / (int)(load + 1);
  assert(sandbox->period >= 1); // 0 would turn the hook off
  if (L && lua_gethookcount(L) != sandbox->period) lua_sethook(L, on_count, LUA_MASKCOUNT, sandbox->period);
}

// Returns whether the call has had its time. `L` is the thread whose hook to adjust, or NULL.
static bool check_clock(lun_sandbox *sandbox, lua_State *L) {
  bool late = is_late(sandbox);
  set_hook(sandbox, L);
  sandbox->steps_left = sandbox->period;
  return late;
}

void lun_sandbox_poll(lua_State *L, lun_sandbox *sandbox) {
  if (!check_clock(sandbox, L)) return;
  char place[LUA_IDSIZE + 16];
  bool has_place = lun_find_line(L, &(int){0}, place, sizeof place);
  lua_pushfstring(L, "%s%sthe mod ran for more than %d ms, and was stopped", has_place ? place : "",
                  has_place ? ": " : "", (int)(allowance(sandbox) * 1000));
  lua_error(L);
}

static size_t if_large(size_t size) { return size > LARGE_BLOCK ? size : 0; }

static bool is_sandboxed(const lun_sandbox *sandbox) { return sandbox->time_limit > 0; }

static bool is_scattered(const lun_sandbox *sandbox) {
  size_t taken = lun_pool_bytes(&sandbox->pool);
  return taken > SCATTER_MARGIN && (taken - SCATTER_MARGIN) / MOST_SCATTER > sandbox->byte_limit;
}

// `type` is that of a new object, or LUA_TNIL for an array: the parts of a table, a stack, a buffer.
static bool may_resize(lun_sandbox *sandbox, lun_resize_request request, int type) {
  if (type == LUA_TNIL && request.block == sandbox->refused.block &&
      request.old_size == sandbox->refused.old_size && request.new_size == sandbox->refused.new_size)
    return false;
  if (request.new_size <= request.old_size) return true;
  size_t growth = request.new_size - request.old_size;
  size_t limit = sandbox->byte_limit;
  if (type == LUA_TNIL && limit <= SIZE_MAX / 2) limit += limit / 2;
  bool fits = sandbox->bytes <= limit && growth <= limit - sandbox->bytes && !is_scattered(sandbox);
  if (fits && growth <= LARGE_BLOCK) return true;
  // A large block takes time to fill, and a refusal costs a full collection.
  bool late = check_clock(sandbox, NULL);
  return fits && !late && !(type == LUA_TSTRING && request.new_size > LONGEST_STRING);
}

static void count_bytes(lun_sandbox *sandbox, size_t old_size, size_t new_size) {
  assert(sandbox->bytes >= old_size && sandbox->large_bytes >= if_large(old_size));
  sandbox->bytes += new_size - old_size;
  sandbox->large_bytes += if_large(new_size) - if_large(old_size);
}

static inline void *resize(lun_sandbox *sandbox, lun_resize_request request) {
  void *resized = request.block
                      ? lun_pool_resize(&sandbox->pool, request.block, request.old_size, request.new_size)
                      : lun_pool_take(&sandbox->pool, request.new_size);
  if (resized)
    count_bytes(sandbox, request.old_size, request.new_size);
  else
    sandbox->is_starved = true;
  return resized;
}

// When an allocation fails, Lua collects garbage and asks again. Before 5.4.8, that collection can free the
// very table that is growing, if it is the __newindex of a weak metatable, and a second answer other than
// NULL is then written into freed memory. So a request for an array that has failed once fails again. In
// order that garbage does not make it fail, an array may exceed the limit by half until the next instruction,
// which collects.
static void *resize_within_limits(lun_sandbox *sandbox, lun_resize_request request, int type) {
  void *resized = may_resize(sandbox, request, type) ? resize(sandbox, request) : NULL;
  sandbox->refused = !resized && type == LUA_TNIL ? request : (lun_resize_request){0};
  if (resized && request.new_size > request.old_size && sandbox->bytes > sandbox->byte_limit)
    sandbox->must_collect = true;
  if (!resized || sandbox->must_collect || request.new_size > LARGE_BLOCK) set_hook(sandbox, sandbox->thread);
  return resized;
}

// Whether no limit can bear on a new block: it is small, and its page is there already.
static bool is_routine(const lun_sandbox *sandbox, size_t size) {
  return lun_pool_has_room(&sandbox->pool, size) && sandbox->bytes + size <= sandbox->byte_limit &&
         !sandbox->refused.new_size;
}

// Apart, so that the routine cases save no registers for it.
static LUN_NOINLINE void *allocate_with_care(lun_sandbox *sandbox, void *block, size_t old_size,
                                             size_t new_size) {
  int type = block ? LUA_TNIL : (int)old_size; // for a new block, Lua passes its type there
  lun_resize_request request = {.block = block, .old_size = block ? old_size : 0, .new_size = new_size};
  return is_sandboxed(sandbox) ? resize_within_limits(sandbox, request, type) : resize(sandbox, request);
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
  lun_sandbox *sandbox = user;
  if (!new_size) {
    if (!block) return NULL;
    count_bytes(sandbox, old_size, 0);
    lun_pool_give_back(&sandbox->pool, block, old_size);
    return NULL;
  }
  if (block || !is_routine(sandbox, new_size)) return allocate_with_care(sandbox, block, old_size, new_size);
  count_bytes(sandbox, 0, new_size);
  return lun_pool_take(&sandbox->pool, new_size);
}

static size_t held_by(const lun_heap *heap) { return heap->bytes - heap->pixel_bytes; }

// Charges the mod with how the heap has changed since it was last looked at. What the core frees between
// calls is credited to nobody, so the size of the whole heap bounds the charge.
static void settle_account(lun_heap_guard *guard, const lun_heap *heap) {
  size_t held = held_by(heap);
  lun_sandbox *sandbox = LUN_CONTAINER(guard, lun_sandbox, guard);
  size_t total = sandbox->core_bytes + held;
  total = total > guard->bytes_seen ? total - guard->bytes_seen : 0;
  size_t most = held > sandbox->others_bytes ? held - sandbox->others_bytes : 0;
  sandbox->core_bytes = total < most ? total : most;
  guard->bytes_seen = held;
}

static bool admit(lun_heap_guard *guard, const lun_heap *heap, size_t growth) {
  lun_sandbox *sandbox = LUN_CONTAINER(guard, lun_sandbox, guard);
  settle_account(guard, heap);
  // Refusing is the only way to stop a loop in the core.
  if (check_clock(sandbox, sandbox->thread)) return false;
  if (!growth) return true; // the core only asks whether it is being stopped
  bool fits = sandbox->core_bytes + growth <= sandbox->core_limit;
  sandbox->overgrew |= !fits;
  return fits;
}

lua_State *lun_sandbox_new_state(lun_sandbox *sandbox) {
  sandbox->guard.admit = admit;
  lua_State *L = lua_newstate(allocate, sandbox);
  if (!L) return NULL;
  lun_tune_collector(L);
  if (is_sandboxed(sandbox)) set_hook(sandbox, L);
  return L;
}

void lun_sandbox_close_state(lun_sandbox *sandbox, lua_State *L) {
  if (L) lua_close(L);
  assert(sandbox->bytes == 0);
  lun_pool_close(&sandbox->pool);
}

lua_State *lun_sandbox_switch(lun_sandbox *sandbox, lua_State *thread) {
  if (!sandbox) return NULL;
  lua_State *previous = sandbox->thread;
  sandbox->thread = thread;
  set_hook(sandbox, thread);
  return previous;
}

static void change_guard(lun_heap *heap, lun_heap_guard *guard) {
  if (heap->guard == guard) return;
  if (heap->guard) settle_account(heap->guard, heap);
  heap->guard = guard;
  if (guard) guard->bytes_seen = held_by(heap);
}

// A frame's calls too are timed by the wall until they have taken long.
static bool is_frame_light(const lun_sandbox *sandbox) {
  return sandbox->spent < wall_allowance(sandbox->time_limit);
}

static double frame_clock(const lun_sandbox *sandbox, double wall) {
  return is_frame_light(sandbox) ? wall : lun_thread_seconds(sandbox->clock);
}

// Adds the time since `entered` to what the frame has spent.
static void count_calls(lun_sandbox *sandbox, double wall) {
  double taken = frame_clock(sandbox, wall) - sandbox->entered - sandbox->excused;
  // The wall clock also runs while the thread does not, so it can only use up its own allowance.
  double most = is_frame_light(sandbox) ? wall_allowance(sandbox->time_limit) : taken;
  if (taken > 0) sandbox->spent += taken < most ? taken : most;
  sandbox->overworked |=
      sandbox->spent > sandbox->time_limit * LUN_CALLS_A_FRAME + lun_clock_tolerance(sandbox->clock);
  sandbox->untimed_calls = 0;
}

static void begin_call(lun_sandbox *sandbox, bool has_caller, bool is_reacting) {
  sandbox->deadline = sandbox->excused = 0;
  sandbox->knows_cpu = false;
  sandbox->is_reacting = is_reacting;
  sandbox->steps_left = sandbox->period;
  if (is_reacting && sandbox->untimed_calls > 0) return;
  sandbox->began = lun_wall_seconds(sandbox->clock);
  if (!has_caller && !sandbox->untimed_calls) sandbox->entered = frame_clock(sandbox, sandbox->began);
}

static bool may_go_untimed(const lun_sandbox *sandbox) {
  return sandbox->is_reacting && !sandbox->knows_cpu && sandbox->untimed_calls < CALLS_TIMED_AT_ONCE &&
         is_frame_light(sandbox);
}

static double end_call(lun_sandbox *sandbox, lun_sandbox *caller) {
  double seconds = 0;
  if (may_go_untimed(sandbox)) {
    sandbox->untimed_calls++;
  } else {
    double now = lun_wall_seconds(sandbox->clock);
    if (!sandbox->is_reacting) seconds = now - sandbox->began - sandbox->excused;
    if (!caller) count_calls(sandbox, now);
  }
  if (caller) caller->excused += sandbox->timed_out ? call_seconds(sandbox) : sandbox->excused;
  sandbox->stops += sandbox->timed_out;
  sandbox->stopped_this_frame |= sandbox->timed_out;
  sandbox->timed_out = sandbox->overgrew = sandbox->is_starved = false;
  return seconds;
}

lun_sandbox_visit lun_sandbox_enter(lun_sandbox *sandbox, lun_heap *heap, lua_State *L, bool is_reacting) {
  assert(!is_reacting || !heap->guard);
  lun_sandbox_visit visit = {.guard = heap->guard, .thread = lun_sandbox_switch(sandbox, L)};
  // The time of another mod's code counts towards that of its caller, unless it runs away.
  if (heap->guard && (!sandbox || heap->guard != &sandbox->guard))
    lun_sandbox_start_clock(LUN_CONTAINER(heap->guard, lun_sandbox, guard));
  change_guard(heap, sandbox ? &sandbox->guard : NULL);
  if (!sandbox) return visit;
  sandbox->depth++;
  if (sandbox->depth == 1) begin_call(sandbox, visit.guard != NULL, is_reacting);
  return visit;
}

double lun_sandbox_leave(lun_sandbox *sandbox, lun_heap *heap, lun_sandbox_visit visit) {
  double seconds = 0;
  change_guard(heap, visit.guard);
  lun_sandbox *caller = visit.guard ? LUN_CONTAINER(visit.guard, lun_sandbox, guard) : NULL;
  if (sandbox) {
    assert(sandbox->depth > 0);
    sandbox->depth--;
    if (sandbox->depth == 0) seconds = end_call(sandbox, caller);
    // A hook that is left urgent is put right at the next call.
    sandbox->thread = visit.thread;
    if (sandbox->depth > 0) set_hook(sandbox, visit.thread);
  }
  if (caller && caller != sandbox) check_clock(caller, caller->thread);
  return seconds;
}

void lun_sandbox_stop_reacting(lun_sandbox *sandbox, double now) {
  if (sandbox->untimed_calls > 0) count_calls(sandbox, now);
}

size_t lun_sandbox_bytes_near_limit(const lun_sandbox *sandbox) {
  return sandbox->core_bytes > sandbox->core_limit / 4 * 3 ? sandbox->core_bytes : 0;
}

void lun_sandbox_end_frame(lun_sandbox *sandbox, size_t all_near_limit, bool forgives) {
  sandbox->others_bytes = all_near_limit - lun_sandbox_bytes_near_limit(sandbox);
  if (forgives && !sandbox->stopped_this_frame && sandbox->stops < LUN_MOST_STOPS) sandbox->stops = 0;
  sandbox->stopped_this_frame = false;
  sandbox->spent = 0;
}
