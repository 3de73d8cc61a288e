#include "../host.h"
#include "pages.h"

#include <lunette/render.h>

static bool is_device_lost;
static int fresh_starts;

static bool carry_out(const lun_frame *frame) {
  fresh_starts += frame->starts_over;
  return !is_device_lost;
}

static lun_frame_source *open_source(lun_ui *ui, lun_error *error) {
  lun_frame_source_config config = {.largest_texture = 8192};
  return lun_frame_source_create(ui, &config, error);
}

// Once a frame, after lun_update.
static bool draw_ui(lun_frame_source *source, lun_error *error) {
  const lun_frame *frame = lun_frame_source_next(source, error);
  if (!frame) return false;
  if (!carry_out(frame)) lun_frame_source_restart(source);
  lun_frame_release(frame);
  return true;
}

void test_renderers_page(void) {
  test_host host;
  host_open(&host, 100, 100);
  host_load(&host, "game", UI "ui.push { view = function() return ui.text 'Hi' end }");
  lun_frame_source *source = open_source(host.ui, NULL);
  CHECK(draw_ui(source, NULL) && draw_ui(source, NULL) && fresh_starts == 1);
  is_device_lost = true;
  CHECK(draw_ui(source, NULL) && draw_ui(source, NULL) && fresh_starts == 2);
  lun_frame_source_destroy(source);
  host_close(&host);
}
