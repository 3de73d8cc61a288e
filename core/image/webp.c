// WebP files, by libwebp.
#include "image/formats.h"

#include <webp/decode.h>

enum { FORM_OFFSET = 8, TAG_SIZE = 4 };

bool lun_is_webp(const uint8_t *file, size_t size) {
  return size >= FORM_OFFSET + TAG_SIZE && memcmp(file, "RIFF", TAG_SIZE) == 0 &&
         memcmp(file + FORM_OFFSET, "WEBP", TAG_SIZE) == 0;
}

static bool succeeded(VP8StatusCode status, lun_error *error) {
  if (status == VP8_STATUS_OUT_OF_MEMORY) return lun_out_of_memory(error);
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) return LUN_FAIL(error, LUN_DAMAGED_IMAGE ": it ends too early");
  return status == VP8_STATUS_OK || LUN_FAIL(error, LUN_DAMAGED_IMAGE ": it is not valid WebP");
}

bool lun_webp_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error) {
  WebPBitstreamFeatures features;
  if (!succeeded(WebPGetFeatures(file, size, &features), error)) return false;
  if (features.has_animation)
    return LUN_FAIL(error,
                    "it is an animated WebP; export its frames as an atlas, from Aseprite or TexturePacker");
  *width = (uint32_t)features.width;
  *height = (uint32_t)features.height;
  return true;
}

bool lun_webp_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error) {
  WebPDecoderConfig job;
  if (!WebPInitDecoderConfig(&job)) return LUN_FAIL(error, "the game's libwebp is of another version");
  int stride = bitmap->width * (int)sizeof(lun_color);
  job.output.colorspace = MODE_RGBA;
  job.output.is_external_memory = 1;
  job.output.u.RGBA = (WebPRGBABuffer){
      .rgba = (uint8_t *)bitmap->pixels, .stride = stride, .size = (size_t)stride * (size_t)bitmap->height};
  if (!succeeded(WebPDecode(file, size, &job), error)) return false;
  bool is_as_measured = job.output.width == bitmap->width && job.output.height == bitmap->height;
  return is_as_measured || LUN_FAIL(error, LUN_CHANGED_SIZE);
}
