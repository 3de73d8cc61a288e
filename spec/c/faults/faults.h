// A machine that fails. Each of these is a test, and prints what it tried.
#pragma once

#include "../host.h"

void fail_allocations(void);
void fail_library_allocations(void);
void fail_package_allocations(void);
void fail_vulkan_calls(void);
void fail_opening_a_device(void);
void lack_device_limits(void);
void kill_while_saving(void);
void starve_while_saving(void);
void fill_the_disk(void);

// The number in an environment variable, if that is set.
long setting(const char *name, long usual);
// From 0 to below `range`, and the same in every run.
long random_below(long range);
