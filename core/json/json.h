// JSON as values, and back.
#pragma once
#include "reactive/value.h"

typedef struct json_t json_t;

// jansson's memory is beyond any mod's limits, and "{}," takes hundreds of bytes of it.
enum { LUN_MAX_JSON_VALUES = 1 << 20 };

// Whether the text is within the limits of size, which hold for reading and so for writing.
bool lun_json_fits(const char *text, size_t size, lun_error *error);

// Objects keep the order of their keys. The caller releases `value`. An error starts with
// "<name>:<line>:<column>: ".
bool lun_json_parse(lun_graph *graph, const char *name, const char *text, size_t size, lun_value *value,
                    lun_error *error);
// The same, but a key may not be repeated, and a wrong value can be placed (place.h).
bool lun_json_parse_strictly(lun_graph *graph, const char *name, const char *text, size_t size,
                             lun_value *value, lun_error *error);
// The same for JSON that is built in, which is trusted to be right and to have no escape, null or exponent.
// Only so many `levels` of tables are made. Each table below those is given as a string of its JSON.
bool lun_json_parse_embedded(lun_graph *graph, const char *text, int levels, lun_value *value,
                             lun_error *error);
// Removes every "_comment", for the files that people write.
void lun_json_drop_comments(lun_graph *graph, lun_value document);
// The caller releases `text`.
bool lun_json_print(lun_graph *graph, lun_value value, lun_string **text, lun_error *error);

// The halves of those. The caller releases each result; NULL is a failure.
json_t *lun_json_read(const char *name, const char *text, size_t size, bool is_strict, lun_error *error);
bool lun_json_to_value(lun_graph *graph, json_t *json, lun_value *value, lun_error *error);
// An empty table is a list. An error starts with the path to the value, such as ".bag[2]: ".
json_t *lun_json_from_value(lun_graph *graph, lun_value value, lun_error *error);
lun_string *lun_json_write(lun_env *env, json_t *json, lun_error *error);
