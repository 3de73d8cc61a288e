#include "lua/sandbox.h"

#include "lua/find_line.h"

enum { LONGEST_PERIOD = 200, LARGE_BLOCK = 64 << 10, LONGEST_STRING = LUN_MAX_STRING_SIZE + 64 };

lun_sandbox *lun_sandbox_of(lua_State *L) {
  void *sandbox;
  lua_getallocf(L, &sandbox);
  return sandbox;
}

// A frame may hold many runaways, and only the first gets the whole allowance.
static double allowance(const lun_sandbox *sandbox) {
  return sandbox->time_limit / (sandbox->stopped_this_frame ? 32 : 1);
}

// The thread's own clock is slow to read, so it is asked only once the wall clock says that time may be up.
static bool is_late(lun_sandbox *sandbox) {
  if (sandbox->timed_out || !sandbox->depth) return sandbox->timed_out;
  double now = lun_wall_seconds(sandbox->clock);
  double left = allowance(sandbox) + lun_clock_tolerance(sandbox->clock);
  if (sandbox->deadline == 0)
    sandbox->started_cpu = lun_thread_seconds(sandbox->clock);
  else if (now < sandbox->deadline)
    return false;
  else
    left -= lun_thread_seconds(sandbox->clock) - sandbox->started_cpu - sandbox->excused;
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

// `type` is that of a new object, or LUA_TNIL for an array: the parts of a table, a stack, a buffer.
static bool may_resize(lun_sandbox *sandbox, lun_resize_request request, int type) {
  if (type == LUA_TNIL && request.block == sandbox->refused.block &&
      request.old_size == sandbox->refused.old_size && request.new_size == sandbox->refused.new_size)
    return false;
  if (request.new_size <= request.old_size) return true;
  size_t growth = request.new_size - request.old_size;
  size_t limit = sandbox->byte_limit;
  if (type == LUA_TNIL && limit <= SIZE_MAX / 2) limit += limit / 2;
  bool fits = sandbox->bytes <= limit && growth <= limit - sandbox->bytes;
  if (fits && growth <= LARGE_BLOCK) return true;
  // A large block takes time to fill, and a refusal costs a full collection.
  bool late = check_clock(sandbox, NULL);
  return fits && !late && !(type == LUA_TSTRING && request.new_size > LONGEST_STRING);
}

static void *resize(lun_sandbox *sandbox, lun_resize_request request) {
  void *resized =
      sandbox->allocator.resize(sandbox->allocator.user, request.block, request.old_size, request.new_size);
  if (!resized && request.new_size) {
    sandbox->is_starved = true;
    return NULL;
  }
  assert(sandbox->bytes >= request.old_size && sandbox->large_bytes >= if_large(request.old_size));
  sandbox->bytes += request.new_size - request.old_size;
  sandbox->large_bytes += if_large(request.new_size) - if_large(request.old_size);
  return resized;
}

// When an allocation fails, Lua collects garbage and asks again. Before 5.4.8, that collection can free the
// very table that is growing, if it is the __newindex of a weak metatable, and a second answer other than
// NULL is then written into freed memory. So a request for an array that has failed once fails again. In
// order that garbage does not make it fail, an array may exceed the limit by half until the next instruction,
// which collects.
static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
  lun_sandbox *sandbox = user;
  if (!block && !new_size) return NULL;
  int type = block ? LUA_TNIL : (int)old_size; // for a new block, Lua passes its type there
  lun_resize_request request = {.block = block, .old_size = block ? old_size : 0, .new_size = new_size};
  if (!new_size || !is_sandboxed(sandbox)) return resize(sandbox, request);

  void *resized = may_resize(sandbox, request, type) ? resize(sandbox, request) : NULL;
  sandbox->refused = !resized && type == LUA_TNIL ? request : (lun_resize_request){0};
  if (resized && new_size > request.old_size && sandbox->bytes > sandbox->byte_limit)
    sandbox->must_collect = true;
  if (!resized || sandbox->must_collect || new_size > LARGE_BLOCK) set_hook(sandbox, sandbox->thread);
  return resized;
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
  bool fits = sandbox->core_bytes + growth <= sandbox->core_limit;
  sandbox->overgrew |= !fits;
  return fits;
}

lua_State *lun_sandbox_new_state(lun_sandbox *sandbox) {
  sandbox->guard.admit = admit;
  lua_State *L = lua_newstate(allocate, sandbox);
  if (!L) return NULL;
  lua_gc(L, LUA_GCINC, 200, 4, 13); // the shortest worst pause on a large heap
  if (is_sandboxed(sandbox)) set_hook(sandbox, L);
  return L;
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

// The thread's own clock is slow to read, so a frame's calls are timed by the wall until they are many.
static double wall_allowance(const lun_sandbox *sandbox) { return sandbox->time_limit / 16; }
static double frame_clock(const lun_sandbox *sandbox, double wall) {
  return sandbox->spent < wall_allowance(sandbox) ? wall : lun_thread_seconds(sandbox->clock);
}

static void count_call(lun_sandbox *sandbox, double wall) {
  double taken = frame_clock(sandbox, wall) - sandbox->entered - sandbox->excused;
  // The wall clock also runs while the thread does not, so it can only use up its own allowance.
  if (sandbox->spent < wall_allowance(sandbox) && taken > wall_allowance(sandbox))
    taken = wall_allowance(sandbox);
  if (taken > 0) sandbox->spent += taken;
  sandbox->overworked |=
      sandbox->spent > sandbox->time_limit * LUN_CALLS_A_FRAME + lun_clock_tolerance(sandbox->clock);
}

static double end_call(lun_sandbox *sandbox, lun_sandbox *caller) {
  double now = lun_wall_seconds(sandbox->clock);
  if (!caller)
    count_call(sandbox, now);
  else
    caller->excused +=
        sandbox->timed_out ? lun_thread_seconds(sandbox->clock) - sandbox->started_cpu : sandbox->excused;
  sandbox->stops += sandbox->timed_out;
  sandbox->stopped_this_frame |= sandbox->timed_out;
  sandbox->timed_out = sandbox->overgrew = sandbox->is_starved = false;
  return now - sandbox->began - sandbox->excused;
}

lun_sandbox_visit lun_sandbox_enter(lun_sandbox *sandbox, lun_heap *heap, lua_State *L) {
  lun_sandbox_visit visit = {.guard = heap->guard, .thread = lun_sandbox_switch(sandbox, L)};
  // The time of another mod's code counts towards that of its caller, unless it runs away.
  if (heap->guard && (!sandbox || heap->guard != &sandbox->guard))
    is_late(LUN_CONTAINER(heap->guard, lun_sandbox, guard));
  change_guard(heap, sandbox ? &sandbox->guard : NULL);
  if (!sandbox) return visit;
  sandbox->depth++;
  if (sandbox->depth > 1) return visit;
  sandbox->deadline = sandbox->excused = 0;
  sandbox->steps_left = sandbox->period;
  sandbox->began = lun_wall_seconds(sandbox->clock);
  if (!visit.guard) sandbox->entered = frame_clock(sandbox, sandbox->began);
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
  }
  lun_sandbox_switch(sandbox, visit.thread);
  if (caller && caller != sandbox) check_clock(caller, caller->thread);
  return seconds;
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
