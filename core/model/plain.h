// Saves of tables that have no model. JSON's keys are only text, so an integer key is written as "$12", and a
// name that starts with "$" gets a second one.
#pragma once
#include "json/json.h"

// The caller releases each result. NULL is a failure.
lun_string *lun_plain_to_save(lun_graph *graph, lun_table *table, lun_error *error);
// `name` is that of the file, for errors.
bool lun_plain_from_save(lun_graph *graph, const char *name, const lun_string *text, lun_value *table,
                         lun_error *error);
