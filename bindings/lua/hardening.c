#include "lua/hardening.h"

// The collector visits a table with weak keys and values only once in a cycle, and does not notice a
// metatable that the table gets afterwards, which is then freed while in use (up to 5.4.8). A script can
// change __mode at any time, so whenever a metatable is replaced, the new one is also kept in the upvalue.
// That has weak keys, and so holds it for exactly as long as the table lives.
static void anchor_metatable(lua_State *L, int table, int metatable) {
  lua_pushvalue(L, table);
  bool has_had_one = lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL || lua_getmetatable(L, table);
  if (!has_had_one) return;
  lua_pushvalue(L, table);
  if (lua_isnil(L, metatable))
    lua_pushboolean(L, false);
  else
    lua_pushvalue(L, metatable);
  lua_rawset(L, lua_upvalueindex(1));
}

// It is in C, as no error may come between anchoring a metatable and setting it.
static int set_metatable(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  luaL_argexpected(L, lua_isnoneornil(L, 2) || lua_istable(L, 2), 2, "nil or table");
  lua_settop(L, 2);
  // A finaliser runs where the time limit does not reach.
  lua_pushliteral(L, "__gc");
  if (lua_istable(L, 2) && lua_rawget(L, 2) != LUA_TNIL)
    return luaL_error(L, "a sandboxed mod cannot use __gc; use ui.cleanup");
  if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
    return luaL_error(L, "cannot change a protected metatable");
  anchor_metatable(L, 1, 2);
  lua_settop(L, 2);
  lua_setmetatable(L, 1);
  return 1;
}

static void replace_setmetatable(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "k");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  lua_pushcclosure(L, set_metatable, 1);
  lua_setglobal(L, "setmetatable");
}

// Lua makes these strings where it cannot recover from running out of memory. A short string exists only
// once, so while the registry holds them, making them allocates nothing.
static void preallocate_messages(lua_State *L) {
  static const char *const messages[] = {"error in error handling", "cannot resume dead coroutine",
                                         "cannot resume non-suspended coroutine", "C stack overflow"};
  for (size_t i = 0; i < LUN_COUNT(messages); i++) {
    lua_pushstring(L, messages[i]);
    luaL_ref(L, LUA_REGISTRYINDEX);
  }
}

// Lua makes the metatable of large string buffers on first use. If memory runs out half way, it stays without
// the function that frees them.
static void preallocate_buffer_metatable(lua_State *L) {
  luaL_Buffer buffer;
  luaL_buffinitsize(L, &buffer, LUAL_BUFFERSIZE + 1);
  luaL_pushresult(&buffer);
  lua_pop(L, 1);
}

// A message handler. Tells whether Lua has left a bare message in the frame of the function that failed.
static int finds_stray_message(lua_State *L) {
  lua_Debug frame;
  bool found = false;
  if (lua_getstack(L, 1, &frame))
    for (int slot = 1; lua_getlocal(L, &frame, slot); slot++) {
      const char *text = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
      if (strcmp(text, "attempt to compare number with nil") == 0) found = true;
      lua_pop(L, 1);
    }
  lua_pushboolean(L, found);
  return 1;
}

// Before 5.4.5, a runtime error leaves a copy of its message on the stack, and errors within errors then
// write past the stack's end (CVE-2022-33099). Nothing outside Lua can prevent that. Distributions mend it
// without changing the version, and a shared library may be older than its headers, so look for the copy
// itself.
void lun_refuse_unsafe_lua(lua_State *L) {
  lua_pushcfunction(L, finds_stray_message);
  if (luaL_loadstring(L, "local a, b, c = 1, nil, nil return a < b") != LUA_OK) lua_error(L);
  if (lua_pcall(L, 0, 1, -2) != LUA_ERRRUN) lua_error(L);
  if (lua_toboolean(L, -1))
    luaL_error(L,
               "this Lua cannot run sandboxed mods safely: the game must link Lua 5.4.5 or later, or a 5.4.4 "
               "with the fix for CVE-2022-33099, such as Debian's");
  lua_pop(L, 2);
}

void lun_harden_state(lua_State *L) {
  preallocate_messages(L);
  preallocate_buffer_metatable(L);
  replace_setmetatable(L);
}
