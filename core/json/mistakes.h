// The usual mistakes in JSON that people write, which jansson reports only as an unexpected token.
#pragma once

#include <stddef.h>

// A sentence that names the mistake, or NULL. `end` is where jansson stopped, just after the token, and
// `complaint` is what it said.
const char *lun_json_explain_mistake(const char *text, size_t size, size_t end, const char *complaint);
