// JSON text as values.
#pragma once

#include "reactive/value.h"

// Objects keep the order of their keys. The caller releases `value`. An error starts with "<name>:<line>: ".
bool lun_json_parse(lun_graph *graph, const char *name, const char *text, size_t size, lun_value *value,
                    lun_error *error);
