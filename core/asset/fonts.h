// What a `font` names: a family that a mod has registered, or one of its files.
#pragma once

#include "asset/library.h"
#include "text/family.h"

// NULL if it cannot be used, which is reported once.
const lun_family *lun_library_family(lun_library *library, lun_package *package, lun_string *name);
// `definition` is a file, or a table as ui.font takes it. Text must then be restyled.
bool lun_library_register_family(lun_library *library, lun_package *package, lun_string *name,
                                 lun_value definition, lun_error *error);
