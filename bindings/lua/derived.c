// ui.sorted and ui.filtered.
#include "lua/module.h"

#include "derived/derived_list.h"
#include "lua/convert.h"

static int derive(lua_State *L, lun_derivation derivation) {
  lun_script *script = lun_current_script(L);
  luaL_checkany(L, 1);
  luaL_argcheck(L, lua_isnoneornil(L, 3), 3, "it takes a list, and one argument that says all the rest");
  lua_settop(L, 2);
  uint32_t mark = script->held.count;
  lun_derived_request request = {.derivation = derivation, .package = script->package};
  request.source = lun_to_value(L, script, 1, LUN_BY_REFERENCE);
  request.criterion = lun_to_value(L, script, 2, LUN_BY_COPY);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_table *list = lun_derived_list_create(lun_instance_locale(script->instance), lun_running_scope(script),
                                            request, &error);
  lun_stop_acting(lun_check_open(L, script), outer);
  if (!list) lun_raise(L, &error);
  lun_push_value(L, script, lun_hold(L, script, lun_wrap(LUN_TABLE, list)));
  lun_let_go(script, mark);
  return 1;
}

static int sorted(lua_State *L) { return derive(L, LUN_SORTED); }
static int filtered(lua_State *L) { return derive(L, LUN_FILTERED); }

const luaL_Reg lun_derived_functions[] = {{"sorted", sorted}, {"filtered", filtered}, {NULL, NULL}};
