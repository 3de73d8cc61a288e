// The functions that the host offers to mods, which scripts know as ui.host.
#pragma once

#include "reactive/table.h"

// `mods` are the ids that may call it, ending with NULL; if it is NULL itself, all may.
bool lun_host_function_offer(lun_graph *graph, lun_table *functions, const char *name, lun_value function,
                             const char *const *mods, lun_error *error);
// Does nothing unless the name still stands for that function.
void lun_host_function_withdraw(lun_graph *graph, lun_table *functions, const char *name,
                                const lun_object *function);
// Borrowed; nil if there is none of that name for that mod.
lun_value lun_host_function_for(lun_graph *graph, lun_table *functions, const char *name,
                                const lun_string *mod);
