// Templates by name. A name that ends in ".json" is a view file of the mod.
#pragma once
#include "template/template.h"

// A later one of the same name replaces the earlier.
bool lun_registry_define(lun_factory *factory, lun_package *package, lun_string *name, lun_value definition,
                         lun_string *place, lun_error *error);
// `name` is the package's own, or "mod:name". The result is borrowed.
lun_template *lun_registry_find(lun_factory *factory, lun_package *package, lun_string *name,
                                lun_error *error);
// Compiles a view file again if its text has changed since it was last asked for.
bool lun_registry_reread(lun_factory *factory, lun_package *package, lun_string *path, lun_error *error);
bool lun_is_view_file(const lun_string *name);

// NULL if the package has none.
const lun_stock_maker *lun_registry_stock_maker(const lun_factory *factory, const lun_package *package);
bool lun_registry_has_stock(const lun_factory *factory, const lun_package *package, const lun_string *type);
// Drops the package's templates.
void lun_registry_forget(lun_factory *factory, const lun_package *package);
void lun_registry_free(lun_factory *factory);
