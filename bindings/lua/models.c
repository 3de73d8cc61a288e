#include "lua/native.h"
const luaL_Reg lun_native_model_functions[] = {{NULL, NULL}};
