// Many calls of a script's functions inside one protected call.
#pragma once

#include "lua/script.h"

// False if a call failed, which has left `work` by a jump.
bool lun_run_series(lun_script *script, lun_series_work *work, void *user, lun_error *error);
