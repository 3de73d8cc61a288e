// JPEG files, by libjpeg-turbo.
#include "image/exif.h"
#include "image/formats.h"

#include <setjmp.h>
#include <stdio.h>

// These need stdio.h, and this order.
#include <jpeglib.h>

#include <jerror.h>

// A scan of a few bytes can make the decoder visit the whole image. Encoders write about ten.
enum { MOST_SCANS = 100 };

typedef struct decoder {
  struct jpeg_decompress_struct jpeg;
  struct jpeg_error_mgr errors;
  struct jpeg_progress_mgr progress;
  jmp_buf on_failure;
  const uint8_t *file;
  size_t size;
  lun_orientation orientation;
  bool has_orientation;   // it is settled
  uint32_t width, height; // once it is upright
  lun_bitmap *bitmap;     // NULL to read only the header
  lun_error *error;
} decoder;

bool lun_is_jpeg(const uint8_t *file, size_t size) { return size >= 2 && file[0] == 0xff && file[1] == 0xd8; }

static void on_error(j_common_ptr common) {
  decoder *job = common->client_data;
  char message[JMSG_LENGTH_MAX];
  job->errors.format_message(common, message);
  int code = job->errors.msg_code;
  if (code == JERR_OUT_OF_MEMORY)
    lun_out_of_memory(job->error);
  else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
    lun_error_set(job->error, "it is not an 8-bit baseline or progressive JPEG: %s", message);
  else
    lun_error_set(job->error, LUN_DAMAGED_IMAGE ": %s", message);
  longjmp(job->on_failure, 1);
}

// Most warnings are about harmless quirks, but a file that is cut short would be finished in grey.
static void on_message(j_common_ptr common, int level) {
  (void)level;
  if (common->err->msg_code == JWRN_JPEG_EOF) on_error(common);
}

static void limit_scans(j_common_ptr common) {
  decoder *job = common->client_data;
  if (job->jpeg.input_scan_number <= MOST_SCANS) return;
  lun_error_set(job->error, "a JPEG may have at most %d scans", MOST_SCANS);
  longjmp(job->on_failure, 1);
}

// JPEG files hold CMYK as Photoshop writes it, with 255 for no ink.
static void convert_from_cmyk(uint8_t *row, int width) {
  for (uint8_t *pixel = row; pixel < row + 4 * (ptrdiff_t)width; pixel += 4) {
    for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
    pixel[3] = 255;
  }
}

static void place_row(const decoder *job, const lun_color *row, ptrdiff_t number) {
  lun_orientation turn = job->orientation;
  ptrdiff_t width = job->bitmap->width;
  ptrdiff_t corner = (turn.flips_x ? width - 1 : 0) + (turn.flips_y ? (job->bitmap->height - 1) * width : 0);
  ptrdiff_t x_step = turn.flips_x ? -1 : 1;
  ptrdiff_t y_step = turn.flips_y ? -width : width;
  ptrdiff_t start = corner + number * (turn.transposes ? x_step : y_step);
  ptrdiff_t step = turn.transposes ? y_step : x_step;
  for (ptrdiff_t i = 0; i < (ptrdiff_t)job->jpeg.image_width; i++)
    job->bitmap->pixels[start + i * step] = row[i];
}

static bool read_pixels(decoder *job) {
  struct jpeg_decompress_struct *jpeg = &job->jpeg;
  lun_bitmap *bitmap = job->bitmap;
  if (job->width != (uint32_t)bitmap->width || job->height != (uint32_t)bitmap->height)
    return LUN_FAIL(job->error, LUN_CHANGED_SIZE);
  bool is_cmyk = jpeg->num_components == 4;
  jpeg->out_color_space = is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg->do_block_smoothing = FALSE; // it would guess at detail that a progressive file leaves out
  job->progress.progress_monitor = limit_scans;
  jpeg->progress = &job->progress;
  jpeg_start_decompress(jpeg);
  assert(jpeg->output_components == sizeof(lun_color) && jpeg->output_width == jpeg->image_width);
  // libjpeg frees this, also after an error.
  JSAMPROW row =
      jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->image_width * sizeof(lun_color));
  for (JDIMENSION y = 0; y < jpeg->image_height; y++) {
    jpeg_read_scanlines(jpeg, &row, 1);
    if (is_cmyk) convert_from_cmyk(row, (int)jpeg->image_width);
    place_row(job, (const void *)row, (ptrdiff_t)y);
  }
  return true;
}

// Reads an APP1 segment where it lies. libjpeg would keep each in a list, at a cost that grows with the
// square.
static boolean read_exif(j_decompress_ptr jpeg) {
  decoder *job = jpeg->client_data;
  const uint8_t *segment = jpeg->src->next_input_byte;
  size_t left = jpeg->src->bytes_in_buffer;
  size_t size = left >= 2 ? (size_t)segment[0] << 8 | segment[1] : 0; // counting these two bytes
  if (size < 2) size = 2;
  if (size <= left && !job->has_orientation)
    job->has_orientation = lun_exif_orientation(segment + 2, size - 2, &job->orientation);
  jpeg->src->skip_input_data(jpeg, (long)size);
  return TRUE;
}

static bool read_header(decoder *job) {
  jpeg_create_decompress(&job->jpeg);
  jpeg_mem_src(&job->jpeg, job->file, (unsigned long)job->size);
  jpeg_set_marker_processor(&job->jpeg, JPEG_APP0 + 1, read_exif);
  jpeg_read_header(&job->jpeg, TRUE);
  job->has_orientation = true; // a segment between two scans comes too late to change the size
  job->width = job->orientation.transposes ? job->jpeg.image_height : job->jpeg.image_width;
  job->height = job->orientation.transposes ? job->jpeg.image_width : job->jpeg.image_height;
  // The arithmetic decoder goes on through the whole image when a scan's data ends, which is too slow.
  if (job->jpeg.arith_code)
    return LUN_FAIL(job->error, "it uses arithmetic coding; save it as a baseline or progressive JPEG");
  if (job->jpeg.jpeg_color_space == JCS_UNKNOWN)
    return LUN_FAIL(job->error, "it has %d channels, and a JPEG must be grey, RGB or CMYK",
                    job->jpeg.num_components);
  return true;
}

// libjpeg reports an error by jumping back here.
static bool try_to_read(decoder *job) {
  if (setjmp(job->on_failure)) return false;
  if (!read_header(job)) return false;
  return !job->bitmap || read_pixels(job);
}

static bool run(decoder *job) {
  job->jpeg.err = jpeg_std_error(&job->errors);
  job->errors.error_exit = on_error;
  job->errors.emit_message = on_message;
  job->jpeg.client_data = job;
  bool ok = try_to_read(job);
  jpeg_destroy_decompress(&job->jpeg);
  return ok;
}

bool lun_jpeg_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error) {
  decoder job = {.file = file, .size = size, .error = error};
  if (!run(&job)) return false;
  *width = job.width;
  *height = job.height;
  return true;
}

bool lun_jpeg_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error) {
  decoder job = {.file = file, .size = size, .bitmap = bitmap, .error = error};
  return run(&job);
}
