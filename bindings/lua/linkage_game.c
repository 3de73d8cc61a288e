// For the libraries that use the Lua of the program that links them.
#include "lua/linkage.h"

#include "lua/script.h"

const bool lun_is_lua_private = false;

// Each lua_ name is bound to the first library that has it, so a program with two Luas links without a word.
// Until the version is known, this calls only functions that are the same in all of them. lua_version is not:
// 5.1 lacks it, and so 5.4's would answer.
bool lun_check_linked_lua(lun_error *error) {
  lua_State *L = luaL_newstate();
  if (!L) return lun_out_of_memory(error);
  int status = luaL_loadstring(L, "local new_in_5_4 <const> = 1");
  bool is_right = status == LUA_OK && lua_version(L) == LUA_VERSION_NUM;
  lua_close(L);
  if (status == LUA_ERRMEM) return lun_out_of_memory(error);
  if (is_right) return true;
  return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                     "this library shares the game's Lua, which is not 5.4: link lunette::static or "
                     "lunette::shared (pkg-config: lunette-static or lunette-shared), which hold their own");
}
