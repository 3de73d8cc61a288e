// A mod's Lua state: its libraries, its `require`, and the limits on one that is not trusted.
#pragma once

#include "lua/script.h"

typedef struct lun_sandbox {
  lun_allocator allocator;
  size_t bytes, byte_limit;
  double time_limit;            // seconds for each call from the core; 0 for a trusted mod
  double deadline, started_cpu; // the clock starts only once a call has run for a while
  int depth;
  bool timed_out;
} lun_sandbox;

// The sandbox must outlive the state.
lua_State *lun_sandbox_new_state(lun_sandbox *sandbox);
// Raises Lua errors.
void lun_sandbox_open_libraries(lua_State *L, lun_script *script);
// Loads a file of the mod as text, and pushes its chunk. Raises Lua errors.
void lun_load_file(lua_State *L, lun_script *script, const char *path);

static inline void lun_sandbox_enter(lun_sandbox *sandbox) {
  if (sandbox->depth++ == 0) sandbox->deadline = 0;
}

static inline void lun_sandbox_leave(lun_sandbox *sandbox) {
  if (--sandbox->depth == 0) sandbox->timed_out = false;
}
