// Memory that a test can refuse: that of a game's allocator, or what the libraries take with malloc.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct failing_memory {
  bool (*is_refused)(size_t size); // on any thread
  atomic_bool starves_libraries;   // in place of the game's allocator
  long bytes;                      // that the game's allocator has given out
} failing_memory;

extern failing_memory memory;

// For a lun_allocator.
void *memory_resize(void *user, void *block, size_t old_size, size_t new_size);
