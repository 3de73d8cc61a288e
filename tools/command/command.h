// The `lunette` command. It uses the public API alone.
#pragma once

#include <lunette/lunette.h>

enum { EXIT_USAGE = 2 };

typedef struct options {
  const char *path; // NULL for the built-in demo
  const char *output;
  lun_display display;
  bool trusted;
} options;

// Each returns the exit status.
int command_run(const options *given);
int command_shot(const options *given);
int command_test(int count, char **arguments);
