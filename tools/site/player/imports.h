// What the program asks of the JavaScript that has started it. imports.js has these functions.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The level is "info", "warning" or "error".
void page_log(const char *level, const char *message);
// NULL if there is no such save. The caller frees it.
char *page_read_save(const char *mod, const char *name);
bool page_write_save(const char *mod, const char *name, const char *text, size_t size);
// See run_specs.lua.
void page_report_spec(const char *outcome, const char *name, const char *message);
