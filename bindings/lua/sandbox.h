// The limits on a mod's Lua state: time for each call, its own memory, and what it makes the core hold.
#pragma once

#include "lua/script.h"

// A mod that is stopped this many times is not called again.
enum { LUN_MOST_STOPS = 5 };
// Nor is one whose calls in one frame add up to this many times its limit.
enum { LUN_CALLS_A_FRAME = 3 };

// What Lua asks of its allocator. `block` is NULL for a new one.
typedef struct lun_resize_request {
  void *block;
  size_t old_size, new_size;
} lun_resize_request;

typedef struct lun_sandbox {
  lun_pool pool; // of Lua's memory
  lun_cost_clock *clock;
  lun_heap_guard guard;
  lua_State *thread; // the one that is running

  size_t bytes, byte_limit;   // of Lua's memory
  size_t large_bytes;         // in blocks that one instruction can take long over
  lun_resize_request refused; // the last request for an array that failed, which Lua may be about to repeat
  bool must_collect;          // an array has taken `bytes` past the limit
  size_t core_bytes, core_limit;
  size_t others_bytes; // what other mods that are near their limit are known to hold

  double time_limit;  // seconds for each call from the core; 0 for a trusted mod
  double deadline;    // by the wall clock, for the next real look; 0 until the call has run a while
  double started_cpu; // when this call began by the thread's clock, if `knows_cpu`
  double excused;     // of this call's time, what the runaways of other mods took
  double entered;     // when this call began, by the clock that `spent` is counted with
  double began;       // the same by the wall clock
  double spent;       // how long the calls of this frame have taken
  int depth;          // of calls from the core that are inside each other
  int period;         // instructions, or rounds of a loop in C, between looks at the clock
  int steps_left;     // rounds of a loop in C until the next look

  int untimed_calls; // reacting ones, that have ended since `entered`
  bool is_reacting;  // this call is one of a run of the mod's effects and bindings
  bool knows_cpu;

  int stops; // calls that ran out of time and have not been forgiven
  bool stopped_this_frame;
  bool timed_out;  // this call has had its time
  bool overgrew;   // this call went over `core_limit`
  bool is_starved; // the allocator itself has failed in this call
  bool overworked; // the calls of one frame took too long together
} lun_sandbox;

// What a call interrupted.
typedef struct lun_sandbox_visit {
  lun_heap_guard *guard;
  lua_State *thread;
} lun_sandbox_visit;

// The sandbox must outlive the state.
lua_State *lun_sandbox_new_state(lun_sandbox *sandbox);
// Of a state that lun_sandbox_new_state made.
lun_sandbox *lun_sandbox_of(lua_State *L);

// Frees the state, which may be NULL, and all of its memory.
void lun_sandbox_close_state(lun_sandbox *sandbox, lua_State *L);

// These bracket a call from the core. `sandbox` is NULL for a trusted script, which lifts any other's limits.
// A call that `is_reacting` is one of a run of small ones, which are timed several at once.
lun_sandbox_visit lun_sandbox_enter(lun_sandbox *sandbox, lun_heap *heap, lua_State *L, bool is_reacting);
// Returns the seconds that the call took and is not excused for; 0 if it was reacting, or inside another call
// of the same mod.
double lun_sandbox_leave(lun_sandbox *sandbox, lun_heap *heap, lun_sandbox_visit visit);
// Ends a run of such calls. `now` is by the wall clock.
void lun_sandbox_stop_reacting(lun_sandbox *sandbox, double now);
static inline bool lun_sandbox_is_halted(const lun_sandbox *sandbox) {
  return sandbox->stops >= LUN_MOST_STOPS || sandbox->overworked;
}
// Call it before resuming a coroutine, and afterwards with the thread that it returned.
lua_State *lun_sandbox_switch(lun_sandbox *sandbox, lua_State *thread);
// What it makes the core hold, if that is near its limit; or else 0.
size_t lun_sandbox_bytes_near_limit(const lun_sandbox *sandbox);
// `all_near_limit` is the sum of that over all the mods. `forgives` lets a frame with no stop clear the count
// of stops.
void lun_sandbox_end_frame(lun_sandbox *sandbox, size_t all_near_limit, bool forgives);

// Makes the time that follows count in full. Call it before work that may take long and never polls.
void lun_sandbox_start_clock(lun_sandbox *sandbox);
// Raises a Lua error once the call has had its time.
void lun_sandbox_poll(lua_State *L, lun_sandbox *sandbox);

// For each round of a loop in C, which the hook does not see. `sandbox` may be NULL.
static inline void lun_sandbox_step(lua_State *L, lun_sandbox *sandbox) {
  if (!sandbox) return;
  sandbox->steps_left--;
  if (sandbox->steps_left <= 0) lun_sandbox_poll(L, sandbox);
}
