// The bytes of a text file, however it was saved, as UTF-8 with "\n" at the ends of lines.
#pragma once

#include "base/env.h"

// Takes UTF-8, and UTF-16 that has a byte-order mark. The error starts with "<name>:". Either way, the caller
// still frees `file`.
bool lun_decode_text_file(lun_heap *heap, const char *name, lun_bytes *file, lun_error *error);
