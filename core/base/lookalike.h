// Characters that word processors, web pages and input methods put in place of ASCII, and that look right in
// an editor.
#pragma once

#include <stddef.h>

// What is wrong with the UTF-8 character that starts the text, as a sentence for a syntax error. NULL if it
// is not one of them.
const char *lun_explain_lookalike(const char *text, size_t size);
