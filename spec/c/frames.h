// A UI whose public frames a test takes and counts, with no device. Its scripts follow `ui.data.step`.
#pragma once

#include "host.h"

#include <lunette/render.h>

enum { WIDTH = 1920, HEIGHT = 1080 };

// A bound value that changes at a step.
#define AFTER                                                                                                \
  "local function after(step, old, new) return function() return ui.data.step < step and old or new end "    \
  "end "

static test_host host;
static lun_frame_source *source;

static inline void open_frames(lun_frame_source_config config) {
  host_open(&host, WIDTH, HEIGHT);
  source = lun_frame_source_create(host.ui, &config, NULL);
  CHECK(source && lun_set_data(host.ui, "step", lun_data_integer(0), NULL));
}

static inline void finish(void) {
  lun_frame_source_destroy(source);
  host_close(&host);
}

// The frame lasts until the next step.
static inline const lun_frame *frame_at(int step) {
  CHECK(lun_set_data(host.ui, "step", lun_data_integer(step), NULL));
  lun_update(host.ui, 1);
  const lun_frame *frame = lun_frame_source_next(source, NULL);
  CHECK(frame);
  lun_frame_release(frame);
  return frame;
}
