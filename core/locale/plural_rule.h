// The formula by which a gettext file numbers its plural forms, such as "n != 1".
#pragma once

#include "base/intern.h"
#include "locale/slice.h"

// Gives its compiled steps, which the caller releases. NULL on failure.
lun_string *lun_plural_rule_compile(lun_env *env, lun_slice formula, lun_error *error);
// The number of the count's form. It may be one that no message has.
uint64_t lun_plural_rule_apply(const lun_string *rule, double count);
