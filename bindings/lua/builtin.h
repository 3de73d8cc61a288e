// The parts of Lunette that are written in Lua. They are built into the library, and loaded on first use.
#pragma once
#include "lua/script.h"

// Compiles a Lua file that the build has embedded, and pushes its chunk.
void lun_load_embedded(lua_State *L, const lun_file *file);
// Pushes the name that `require` knows such a file by.
void lun_push_module_name(lua_State *L, const lun_file *file);
// Compiles one of the library's own files, such as "environment.lua", and pushes its chunk.
void lun_load_builtin(lua_State *L, const char *name);
// Lets `require` find them: model/fields.lua is "lunette.model.fields".
void lun_preload_builtins(lua_State *L);
// If a built-in module has this field of `ui`, pushes it.
bool lun_push_builtin_field(lua_State *L, const char *name);
// Pushes a table whose keys are the names of all those fields.
void lun_push_builtin_names(lua_State *L);
// Pushes what the file returns. It runs once for each state: busted forgets what a spec file has required,
// but what that made lives on.
void lun_push_builtin(lua_State *L, const char *file);
// Lets the script's templates and view files use the stock controls as types, and `tr` in binds.
void lun_offer_controls(lua_State *L, lun_script *script);
