#include "lua/merge_sort.h"

typedef struct sorter {
  lua_State *L;
  lun_sandbox *sandbox;
  int list, comparison;
  bool has_comparison;
  uint32_t *spare;
} sorter;

static bool precedes(const sorter *job, uint32_t a, uint32_t b) {
  lua_State *L = job->L;
  lun_sandbox_step(L, job->sandbox); // the comparison may be written in C
  if (job->has_comparison) lua_pushvalue(L, job->comparison);
  lua_rawgeti(L, job->list, a);
  lua_rawgeti(L, job->list, b);
  if (job->has_comparison) lua_call(L, 2, 1);
  bool is_less = job->has_comparison ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
  lua_pop(L, job->has_comparison ? 1 : 2);
  return is_less;
}

// Whatever the comparison answers, each position ends up in the result once.
static void sort(const sorter *job, uint32_t *positions, uint32_t count) {
  enum {
    SHORTEST_CHECKED_RUN = 8
  }; // shorter ones are merged with so few comparisons that a check costs more
  if (count < 2) return;
  uint32_t middle = count / 2;
  sort(job, positions, middle);
  sort(job, positions + middle, count - middle);
  if (middle >= SHORTEST_CHECKED_RUN && !precedes(job, positions[middle], positions[middle - 1])) return;
  const uint32_t *left = memcpy(job->spare, positions, middle * sizeof *positions);
  const uint32_t *right = positions + middle;
  uint32_t *to = positions;
  for (; to < right && right < positions + count; to++)
    *to = precedes(job, *right, *left) ? *right++ : *left++;
  memcpy(to, left, (size_t)(right - to) * sizeof *positions);
}

const uint32_t *lun_push_sorted_positions(lua_State *L, lun_sandbox *sandbox, int list, uint32_t length,
                                          int comparison) {
  uint32_t *positions = lua_newuserdatauv(L, ((size_t)length + length / 2) * sizeof *positions, 0);
  for (uint32_t i = 0; i < length; i++) positions[i] = i + 1;
  sorter job = {.L = L,
                .sandbox = sandbox,
                .list = list,
                .comparison = comparison,
                .has_comparison = !lua_isnil(L, comparison),
                .spare = positions + length};
  sort(&job, positions, length);
  return positions;
}
