/* A game with a Lua of any version. It calls that Lua from inside a callback of Lunette's. */
#include <lunette/lunette.h>

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

static const char script[] = "print(_VERSION .. ' calls ' .. require('lunette').host.version())";

static bool version(void *L, lun_host_call *call) {
  if (luaL_dostring(L, "return jit and 'LuaJIT' or _VERSION")) return false;
  call->result = lun_data_text(lua_tostring(L, -1));
  return true;
}

static void print_line(void *user, lun_log_level level, const char *message) {
  (void)user;
  (void)level;
  puts(message);
}

int main(void) {
  const lun_file files[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1}, {0}};
  lun_error error;
  lun_ui *ui = lun_create(&(lun_config){.logger.write = print_line}, &error);
  if (!ui) {
    puts(error.message);
    return 1;
  }
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  bool ok = lun_register_function(ui, "version", version, L, NULL, &error) &&
            lun_load_mod(ui, "game", &(lun_mod_options){.bundle = files}, &error);
  if (!ok) puts(error.message);
  lun_destroy(ui);
  lua_close(L);
  return !ok;
}
