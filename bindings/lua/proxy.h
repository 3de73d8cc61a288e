// Observable tables and cells as Lua sees them.
#pragma once

#include "lua/script.h"

typedef struct lun_proxy {
  const void *tag;
  lun_script *script; // NULL once that has closed
  lun_value value;    // nil once it has closed
  struct lun_proxy *next, **link;
} lun_proxy;

lun_proxy *lun_test_proxy(lua_State *L, int index);
// These raise an error unless it is one, and its script is open. The second takes the item of a row too.
const lun_proxy *lun_check_proxy(lua_State *L, int index, const char *expected);
lun_table *lun_check_observable(lua_State *L, int index, lun_script **script);
// Argument 1 of a metamethod. Raises an error if its script has closed.
const lun_proxy *lun_proxy_of_metamethod(lua_State *L);
// Brings a sorted or filtered list up to date before it is read.
void lun_refresh_observable(lua_State *L, lun_script *script, lun_table *table);
// Pushes the member whose key is argument 2.
void lun_index_observable(lua_State *L, lun_script *script, lun_table *table);
// The same value always gives the same userdata.
void lun_push_proxy(lua_State *L, lun_script *script, lun_value value);
void lun_proxies_close(lun_script *script);
void lun_open_proxies(lua_State *L);

// item.c
extern const char lun_item_class[];
extern const luaL_Reg lun_item_metamethods[];
// If the value is the item of a row, replaces it with its record.
void lun_resolve_item(lua_State *L, int index);
