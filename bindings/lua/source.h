// Compiling a mod's Lua text.
#pragma once

#include "lua/script.h"

// Like luaL_loadbuffer, but for text only, and within the limits of `sandbox`, which may be NULL.
int lun_load_text(lua_State *L, struct lun_sandbox *sandbox, const char *text, size_t size, const char *name);
// Loads a file of the mod, and pushes its chunk. Raises Lua errors.
void lun_load_file(lua_State *L, lun_script *script, const char *path);
