// The line of a wrong value in a JSON file. jansson keeps no positions, so each table that is read strictly
// remembers where it opens.
#pragma once
#include "reactive/table.h"

// What follows the next opening bracket, or `end`.
const char *lun_json_next_opening(const char *at, const char *end);
// The closing quote of the string that opens there, or the last byte.
const char *lun_json_string_end(const char *at, const char *end);

// Notes the member as the cause of a failure, unless something inside it has been. A nil key is the table
// itself. Returns false.
bool lun_json_blame(lun_graph *graph, const lun_table *table, lun_value key);
// The same for a member of the table with that origin. The name may be NULL.
bool lun_json_blame_name(lun_graph *graph, uint32_t origin, const char *name);
// Reading a document does this too.
static inline void lun_json_forgive(lun_graph *graph) { graph->blame.origin = 0; }

// Puts "<name>:<line>: " in front of the message, or "<name>: " if nothing was blamed. Returns false.
bool lun_json_fail_in(lun_graph *graph, const char *name, const char *text, size_t size, lun_error *error);
