#pragma once

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                                     \
  ((condition)                                                                                               \
       ? (void)0                                                                                             \
       : (fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition), _Exit(EXIT_FAILURE)))
