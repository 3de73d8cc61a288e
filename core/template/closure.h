// The functions of a data template, which serve every row and so must be told which one they are called for.
#pragma once
#include "template/bind.h"

// Calls `function` with the subject's item and index after its own arguments. The caller releases the result,
// which is nil when out of memory.
lun_value lun_closure_create(lun_graph *graph, lun_value function, const lun_subject *subject);
