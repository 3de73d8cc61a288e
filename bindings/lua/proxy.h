// Observable tables and cells as Lua sees them.
#pragma once

#include "lua/script.h"

typedef struct lun_proxy {
  const void *tag;
  lun_script *script; // NULL once that has closed
  lun_value value;
  struct lun_proxy *next, **link;
} lun_proxy;

lun_proxy *lun_test_proxy(lua_State *L, int index);
// The same value always gives the same userdata.
void lun_push_proxy(lua_State *L, lun_script *script, lun_value value);
void lun_proxies_close(lun_script *script);
void lun_open_proxies(lua_State *L);
