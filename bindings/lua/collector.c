#include "lua/collector.h"

#include <math.h>

// A cycle starts when the heap has doubled, and takes a small step for each 2 KB that is allocated.
enum { PAUSE_PERCENT = 200, STEP_MULTIPLIER = 4, STEP_SIZE_BITS = 11 };
// No step takes long in a smaller heap.
enum { LEAST_STAGGERED_KILOBYTES = 512 };

void lun_tune_collector(lua_State *L) {
  lua_gc(L, LUA_GCINC, PAUSE_PERCENT, STEP_MULTIPLIER, STEP_SIZE_BITS);
}

// (count)
static int make_unused_strings(lua_State *L) {
  for (lua_Integer left = lua_tointeger(L, 1); left > 0; left--) {
    lua_pushfstring(L, "unused %I", left);
    lua_pop(L, 1);
  }
  return 0;
}

void lun_stagger_collector(lua_State *L, uint32_t rank) {
  const double GOLDEN_RATIO = 1.618034; // the fractions of its multiples lie evenly, however many are taken
  if (rank == 0 || lua_gc(L, LUA_GCCOUNT) < LEAST_STAGGERED_KILOBYTES) return;
  lua_gc(L, LUA_GCCOLLECT);
  int head_start = (int)(fmod(rank * GOLDEN_RATIO, 1) * lua_gc(L, LUA_GCCOUNT));
  // The table of strings doubles at a count of strings, live or dead, and not at a point of the cycle.
  lua_pushcfunction(L, make_unused_strings);
  lua_pushinteger(L, head_start);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1); // out of memory, which only leaves it less staggered
  lua_gc(L, LUA_GCSTEP, head_start);                  // as if that many kilobytes had been allocated
}
