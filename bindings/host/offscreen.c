// The renderer on a device of Lunette's own, for screenshots and measuring.
#include "host/offscreen.h"

#include "image/codec.h"
#include "paint/glyph_queue.h"

#ifdef __EMSCRIPTEN__
static const lun_offscreen_backend *find_backend(const char *renderer, lun_error *error) {
  (void)renderer;
  lun_error_set_as(error, LUN_ERROR_UNSUPPORTED, "in a browser, Lunette draws only on a canvas");
  return NULL;
}
#else
static const lun_offscreen_backend *find_backend(const char *renderer, lun_error *error) {
  if (!renderer || strcmp(renderer, "vulkan") == 0) return &lun_vulkan_offscreen;
  if (strcmp(renderer, "opengl") != 0 && strcmp(renderer, "opengl-es") != 0) {
    lun_error_set(error, "renderer: expected vulkan, opengl or opengl-es, got '%.200s'", renderer);
    return NULL;
  }
#ifdef LUN_OPENGL
  return &lun_opengl_offscreen;
#else
  lun_error_set_as(error, LUN_ERROR_UNSUPPORTED, "this Lunette was built with LUNETTE_OPENGL off");
  return NULL;
#endif
}
#endif

lun_offscreen *lun_offscreen_create_on(lun_ui *ui, const lun_offscreen_device *given,
                                       const lun_offscreen_options *options, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return NULL;
  lun_offscreen_device device = given ? *given : (lun_offscreen_device){0};
  const lun_offscreen_backend *backend = find_backend(device.renderer, error);
  if (!backend) return NULL;
  lun_offscreen *offscreen = lun_allocate(&lun_instance_env(ui->instance)->heap, backend->size);
  if (!offscreen) {
    lun_out_of_memory(error);
    return NULL;
  }
  offscreen->backend = backend;
  offscreen->ui = ui;
  if (backend->open(offscreen, &device, options ? *options : (lun_offscreen_options){0}, error))
    return offscreen;
  lun_error_blame(error, LUN_ERROR_DEVICE);
  lun_offscreen_destroy(offscreen);
  return NULL;
}

lun_offscreen *lun_offscreen_create(lun_ui *ui, const lun_offscreen_options *options, lun_error *error) {
  return lun_offscreen_create_on(ui, NULL, options, error);
}

void lun_offscreen_destroy(lun_offscreen *offscreen) {
  if (!offscreen) return;
  offscreen->backend->close(offscreen);
  lun_free(&lun_instance_env(offscreen->ui->instance)->heap, offscreen, offscreen->backend->size);
}

const char *lun_offscreen_device_name(const lun_offscreen *offscreen) {
  if (!offscreen) return NULL;
  return offscreen->device_name;
}

static bool draw(lun_offscreen *offscreen, bool everything, bool reads_back, lun_draw_report *report,
                 lun_error *error) {
  lun_display display = lun_get_display(offscreen->ui);
  lun_draw_report unwanted;
  if (!report) report = &unwanted;
  *report = (lun_draw_report){0};
  if (!display.width || !display.height) {
    if (!reads_back) return true;
    return LUN_FAIL(error, "the screen has no pixels: it is %dx%d", display.width, display.height);
  }
  if (reads_back) lun_glyph_queue_finish(lun_instance_glyphs(offscreen->ui->instance));
  bool lacks_pixels = reads_back && !offscreen->pixels;
  if (!everything && !lacks_pixels && !lun_frame_source_needs_frame(offscreen->source)) return true;
  offscreen->pixels = NULL;
  if (offscreen->backend->draw(offscreen, everything, reads_back, report, error)) return true;
  return lun_error_blame(error, LUN_ERROR_DEVICE);
}

bool lun_offscreen_draw(lun_offscreen *offscreen, bool everything, lun_draw_report *report,
                        lun_error *error) {
  if (!LUN_GIVEN(offscreen, error)) return false;
  return draw(offscreen, everything, false, report, error);
}

const uint8_t *lun_offscreen_pixels(lun_offscreen *offscreen, lun_error *error) {
  if (!LUN_GIVEN(offscreen, error)) return NULL;
  return draw(offscreen, false, true, NULL, error) ? offscreen->pixels : NULL;
}

bool lun_offscreen_save_png(lun_offscreen *offscreen, const char *path, lun_error *error) {
  if (!LUN_GIVEN(offscreen, error) || !LUN_GIVEN(path, error)) return false;
  const lun_color *pixels = (const void *)lun_offscreen_pixels(offscreen, error);
  if (!pixels) return false;
  lun_heap *heap = &lun_instance_env(offscreen->ui->instance)->heap;
  lun_display display = lun_get_display(offscreen->ui);
  lun_bitmap *straight = lun_bitmap_create(heap, display.width, display.height);
  if (!straight) return lun_out_of_memory(error);
  for (size_t i = 0; i < (size_t)straight->width * (size_t)straight->height; i++)
    straight->pixels[i] = lun_unpremultiply(pixels[i]);
  bool ok = lun_png_write(path, straight->pixels, straight->width, straight->height, error);
  lun_bitmap_release(heap, straight);
  return ok || lun_error_blame(error, LUN_ERROR_FILE);
}
