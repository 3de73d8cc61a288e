// Making any bytes safe to show.
#pragma once

#include "base/heap.h"

enum { LUN_LONGEST_TEXT = 4 << 20 }; // bytes that one view shows or edits

#define LUN_OBJECT_CHARACTER "\xef\xbf\xbc"

bool lun_is_ascii(const char *text, size_t size);
// Whether it has a character that runs right to left, or one that steers direction.
bool lun_affects_direction(const char *text, size_t size);

// These return false when out of memory.
// With U+FFFD for whatever is not UTF-8.
bool lun_append_valid(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size);
// Valid, and enclosed so that nothing in it can change the direction of the text around it.
bool lun_append_isolated(lun_heap *heap, lun_bytes *bytes, const char *text, size_t size);
