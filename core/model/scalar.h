// What a field of numbers, booleans, strings or names accepts.
#pragma once
#include "model/shape.h"

// Gives the value as the field stores it, borrowed from the value or the rule. With `is_typing`, text may
// stand for a number.
bool lun_scalar_admit(lun_graph *graph, const lun_rule *rule, lun_value value, bool is_typing,
                      lun_value *admitted, lun_error *error);
// The nearest number within the rule's limits.
lun_value lun_scalar_clamp(const lun_rule *rule, lun_value number);
