#include "lua/series.h"

#include "lua/convert.h"
#include "lua/reference.h"
#include "lua/sandbox.h"

typedef struct lua_series {
  lun_series series;
  lun_script *script;
  lua_State *L;
  lun_series_work *work;
  void *user;
} lua_series;

// Pops the value, and gives the caller a reference to it.
static lun_value take_top(lua_State *L, lun_script *script) {
  lun_value value = LUN_NIL_VALUE;
  int type = lua_type(L, -1);
  if (type == LUA_TBOOLEAN) {
    value = lun_boolean(lua_toboolean(L, -1));
  } else if (type != LUA_TNIL) {
    uint32_t mark = script->held.count;
    value = lun_retain(lun_to_value(L, script, -1, LUN_BY_REFERENCE));
    lun_let_go(script, mark);
  }
  lua_pop(L, 1);
  return value;
}

static void push(lua_State *L, lun_script *script, lun_value value) {
  if (!lun_push_own_object(L, script, value)) lun_push_value(L, script, value);
}

static lun_value call(lun_series *series, lun_value function, const lun_value *arguments, int count) {
  const lua_series *self = LUN_CONTAINER(series, lua_series, series);
  lua_State *L = self->L;
  lun_script *script = self->script;
  assert(count < LUA_MINSTACK / 2);
  lun_sandbox_step(L, script->sandbox); // the function may be written in C
  push(L, script, function);
  for (int i = 0; i < count; i++) push(L, script, arguments[i]);
  lua_call(L, count, 1);
  return take_top(L, lun_check_open(L, script));
}

// A userdata that nothing holds would be collected, and made again for the next call.
static lun_value translate(lun_series *series, lun_value value) {
  const lua_series *self = LUN_CONTAINER(series, lua_series, series);
  if (value.type != LUN_TABLE) return lun_retain(value);
  uint32_t mark = self->script->held.count;
  lun_push_value(self->L, self->script, value);
  lun_value reference = lun_retain(lun_reference_to(self->L, self->script, -1));
  lun_let_go(self->script, mark);
  lua_pop(self->L, 1);
  return reference;
}

static int work_protected(lua_State *L) {
  lua_series *self = lua_touserdata(L, 1);
  self->L = L;
  self->work(self->user, &self->series);
  return 0;
}

bool lun_run_series(lun_script *script, lun_series_work *work, void *user, lun_error *error) {
  lua_series self = {
      .series = {.call = call, .translate = translate}, .script = script, .work = work, .user = user};
  return lun_script_run(script, work_protected, &self, error);
}
