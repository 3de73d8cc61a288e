// A Vulkan driver that passes every call on to the real one, but for the one that is to fail.
#pragma once

#include "vulkan/gpu.h"
#include "window/functions.h"

typedef struct failing_driver {
  long calls, fail_at;    // of those that may fail, from 1; 0 for none
  const char *failed;     // the name of that call
  bool is_out_of_date;    // the window's calls fail in that way, and no others count
  uint32_t largest_image; // unless it is 0, the device claims this limit for a side
  long objects;           // alive
} failing_driver;

extern failing_driver driver;

// Puts it between the device and Vulkan.
void driver_insert(lun_gpu *gpu);
