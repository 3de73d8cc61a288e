// For the libraries that use the Lua of the program that links them.
#include "lua/linkage.h"

const bool lun_is_lua_private = false;
