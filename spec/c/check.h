#pragma once

#include <stdio.h>
#include <stdlib.h>

// Whether the tests draw under Vulkan's validation layer. Wine takes no layers.
#ifdef _WIN32
enum { VALIDATES_VULKAN = 0 };
#else
enum { VALIDATES_VULKAN = 1 };
#endif

#define CHECK(condition)                                                                                     \
  ((condition)                                                                                               \
       ? (void)0                                                                                             \
       : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), _Exit(EXIT_FAILURE)))
