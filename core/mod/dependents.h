// Which mods need which, and turning a mod off together with those that need it.
#pragma once

#include "mod/mods.h"

// Directly or through other loaded mods. Optional dependencies do not count.
bool lun_mods_needs(const lun_mod *mod, const lun_mod *needed);
// For a mod that is about to be unloaded alone.
void lun_mods_warn_dependents(const lun_mod *mod);
// Those that can do without what has gone are reloaded. It may not be called inside a frame or a script.
void lun_mods_unload_with_dependents(lun_mod *mod);
