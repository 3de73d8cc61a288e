#include "lua/locale_inspection.h"

#include "lua/convert.h"
#include "lua/markup_views.h"

static lun_script *check_trusted(lua_State *L) {
  lun_script *script = lun_current_script(L);
  if (script->sandbox) luaL_error(L, "only a trusted mod may inspect");
  return script;
}

static lun_slice check_slice(lua_State *L, int index) {
  lun_slice text;
  text.text = luaL_checklstring(L, index, &text.size);
  return text;
}

// (text) gives a list of { path, problem }. The second is what is wrong with the format, if anything.
static int placeholders(lua_State *L) {
  check_trusted(L);
  lun_slice rest = check_slice(L, 1);
  lua_newtable(L);
  for (lun_placeholder each; lun_placeholder_find(rest, &each);) {
    lun_error error;
    lua_createtable(L, 0, 2);
    lua_pushlstring(L, each.path.text, each.path.size);
    lua_setfield(L, -2, "path");
    if (!lun_format_parse(each.format_text, &each.format, &error)) lun_put_text(L, "problem", error.message);
    lun_append_top(L);
    rest = lun_slice_between(lun_slice_end(each.whole), lun_slice_end(rest));
  }
  return 1;
}

// (template, tags) gives what is wrong with its markup, or nil.
static int markup_problem(lua_State *L) {
  lun_markup_job job = {.L = L, .script = check_trusted(L), .tags = 2};
  lun_error error;
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_pushstring(L, lun_check_markup(&job, check_slice(L, 1), &error) ? NULL : error.message);
  return 1;
}

const luaL_Reg lun_locale_inspection_functions[] = {
    {"placeholders", placeholders}, {"markup_problem", markup_problem}, {NULL, NULL}};
