// The public calls of the image hook, and of the cache of images.
#include "host/frame_source.h"

#include "asset/supplied_image.h"

bool lun_set_image_hook(lun_ui *ui, const lun_image_hook *hook, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !lun_ui_is_free(ui, error)) return false;
  if (hook && !LUN_GIVEN(hook->request, error)) return false;
  lun_library *library = lun_instance_library(ui->instance);
  return lun_library_set_image_hook(library, hook ? *hook : (lun_image_hook){0}, error);
}

static void copy_pixels(lun_bitmap *bitmap, const lun_supplied_image *given, size_t row_bytes) {
  lun_color *out = bitmap->pixels;
  for (size_t y = 0; y < given->height; y++) {
    const uint8_t *in = (const uint8_t *)given->pixels + y * row_bytes;
    for (uint32_t x = 0; x < given->width; x++) {
      uint32_t alpha = given->alpha == LUN_ALPHA_OPAQUE ? UINT8_MAX : in[3];
      lun_color color = in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | alpha << 24;
      *out++ = given->alpha == LUN_ALPHA_STRAIGHT ? lun_premultiply(color) : color;
      in += sizeof color;
    }
  }
}

static bool supply_pixels(lun_library *library, lun_image *image, const lun_supplied_image *given,
                          lun_error *error) {
  if (!given->width || !given->height || given->width > LUN_MAX_IMAGE_SIDE ||
      given->height > LUN_MAX_IMAGE_SIDE)
    return LUN_FAIL(error, "expected 1 to %d pixels a side, got %ux%u", LUN_MAX_IMAGE_SIDE, given->width,
                    given->height);
  int width = (int)given->width;
  int height = (int)given->height;
  if (!given->pixels) return lun_image_supply_size(library, image, width, height, error);
  size_t least_row = given->width * sizeof(lun_color);
  if (given->row_bytes && given->row_bytes < least_row)
    return LUN_FAIL(error, "row_bytes: expected at least %zu, got %zu", least_row, given->row_bytes);
  if (given->alpha > LUN_ALPHA_OPAQUE)
    return LUN_FAIL(error, "alpha: expected a lun_alpha_mode, got %u", given->alpha);
  lun_bitmap *bitmap = lun_bitmap_create(&library->graph->env->heap, width, height);
  if (!bitmap) return lun_out_of_memory(error);
  copy_pixels(bitmap, given, given->row_bytes ? given->row_bytes : least_row);
  return lun_image_supply_pixels(library, image, bitmap, error);
}

static bool supply(lun_ui *ui, lun_image *image, const lun_supplied_image *given, lun_error *error) {
  if (!given->texture) return supply_pixels(lun_instance_library(ui->instance), image, given, error);
  if (given->pixels) return LUN_FAIL(error, "give pixels or a texture, not both");
  if (!given->source || given->source->ui != ui)
    return LUN_FAIL(error, "a texture needs the `source` of one of this instance's renderers");
  return lun_frame_source_supply(given->source, image, given->texture, given->texture_bytes, error);
}

bool lun_supply_image(lun_ui *ui, uint64_t id, const lun_supplied_image *given, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(given, error)) return false;
  lun_library *library = lun_instance_library(ui->instance);
  lun_image *image = lun_image_of_request(library, id);
  if (!image)
    return LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND,
                       "cannot supply the image: no request has this id, or it is over");
  lun_error problem;
  if (supply(ui, image, given, &problem)) return true;
  if (image->is_awaited) lun_image_fail(library, image, &problem);
  return LUN_FAIL_AS(error, problem.code, "cannot supply the image '%.200s': %s", image->asset.path->text,
                     problem.message);
}

void lun_fail_image(lun_ui *ui, uint64_t id, const char *reason) {
  if (!ui) return;
  lun_library *library = lun_instance_library(ui->instance);
  lun_image *image = lun_image_of_request(library, id);
  lun_error error;
  lun_error_set(&error, "%s", reason ? reason : "the game could not load it");
  if (image) lun_image_fail(library, image, &error);
}

size_t lun_purge_images(lun_ui *ui) {
  return ui && lun_ui_is_free(ui, NULL) ? lun_instance_purge_images(ui->instance) : 0;
}
