// Asks the processor for memory that is about to be used. A screen of thousands of views outgrows its nearer
// caches, and it cannot foresee where a pointer leads.
#pragma once

#include "base/compiler.h"

#include <stddef.h>

enum { LUN_CACHE_LINE = 64 };

// Only a hint: it reads nothing, so the bytes need not be valid. `start` may be NULL.
static LUN_ALWAYS_INLINE void lun_prefetch(const void *start, size_t size) {
  if (!start) return;
  for (size_t at = 0; at < size; at += LUN_CACHE_LINE) LUN_PREFETCH((const char *)start + at);
}
