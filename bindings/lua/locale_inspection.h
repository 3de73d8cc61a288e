// The part of "lunette.inspection" by which `lunette check` reads translations as the core does.
#pragma once

#include "lua/script.h"

// Each has the lun_module as its first upvalue.
extern const luaL_Reg lun_locale_inspection_functions[];
