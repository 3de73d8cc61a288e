// TGA files: grey, true colour or with a palette, and plain or run-length encoded.
#include "image/formats.h"

enum { HEADER_SIZE = 18 };
enum { WITH_PALETTE = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH = 8 };                 // the image's type
enum { ALPHA_BITS = 15, RIGHT_TO_LEFT = 16, TOP_DOWN = 32, INTERLEAVED = 64 | 128 }; // its descriptor
enum { IS_RUN = 128 };                                                               // a packet's first byte

typedef struct header {
  unsigned id_size, has_palette, type, is_encoded;
  unsigned first_entry, entry_count, entry_bits;
  unsigned width, height, pixel_bits, descriptor;
} header;

typedef struct decoder {
  header header;
  const uint8_t *palette, *unread, *end;
  unsigned packet_left; // pixels
  bool is_run;
  lun_color color; // the last that was read
  lun_error *error;
} decoder;

static unsigned short_at(const uint8_t *bytes) { return bytes[0] | (unsigned)bytes[1] << 8; }
static size_t bytes_for(unsigned bits) { return (bits + 7) / 8; }
static bool is_color_depth(unsigned bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

static header read_header(const uint8_t *file) {
  return (header){.id_size = file[0],
                  .has_palette = file[1],
                  .type = file[2] & ~(unsigned)RUN_LENGTH,
                  .is_encoded = file[2] & RUN_LENGTH,
                  .first_entry = short_at(file + 3),
                  .entry_count = file[1] ? short_at(file + 5) : 0,
                  .entry_bits = file[7],
                  .width = short_at(file + 12),
                  .height = short_at(file + 14),
                  .pixel_bits = file[16],
                  .descriptor = file[17]};
}

// The format has no signature, so it is known by a header that makes sense.
bool lun_is_tga(const uint8_t *file, size_t size) {
  if (size < HEADER_SIZE) return false;
  header head = read_header(file);
  if (head.has_palette > 1 || head.descriptor & INTERLEAVED || !head.width || !head.height) return false;
  bool is_narrow = head.pixel_bits == 8 || head.pixel_bits == 16;
  if (head.type == WITH_PALETTE) return head.has_palette && is_narrow && is_color_depth(head.entry_bits);
  return head.type == GREY ? is_narrow : head.type == TRUE_COLOR && is_color_depth(head.pixel_bits);
}

bool lun_tga_measure(const uint8_t *file, size_t size, uint32_t *width, uint32_t *height, lun_error *error) {
  (void)size;
  (void)error;
  header head = read_header(file);
  *width = head.width;
  *height = head.height;
  return true;
}

static lun_color widen(unsigned five_bits) { return ((five_bits & 31) * 255 + 15) / 31; }

static lun_color true_color(const decoder *job, const uint8_t *bytes, unsigned bits) {
  if (bits >= 24) {
    lun_color alpha = bits == 32 ? bytes[3] : 255;
    return bytes[2] | (lun_color)bytes[1] << 8 | (lun_color)bytes[0] << 16 | alpha << 24;
  }
  unsigned packed = short_at(bytes);
  bool is_clear = bits == 16 && job->header.descriptor & ALPHA_BITS && !(packed >> 15);
  return widen(packed >> 10) | widen(packed >> 5) << 8 | widen(packed) << 16 | (is_clear ? 0 : 255U << 24);
}

// NULL if the file ends first.
static const uint8_t *take(decoder *job, size_t size) {
  if (size > (size_t)(job->end - job->unread)) {
    lun_error_set(job->error, LUN_DAMAGED_IMAGE ": it ends too early");
    return NULL;
  }
  job->unread += size;
  return job->unread - size;
}

static bool read_color(decoder *job) {
  const header *head = &job->header;
  const uint8_t *bytes = take(job, bytes_for(head->pixel_bits));
  if (!bytes) return false;
  if (head->type == TRUE_COLOR) {
    job->color = true_color(job, bytes, head->pixel_bits);
  } else if (head->type == GREY) {
    job->color = bytes[0] * 0x010101U | (head->pixel_bits == 16 ? bytes[1] : 255U) << 24;
  } else {
    unsigned entry = (head->pixel_bits == 16 ? short_at(bytes) : bytes[0]) - head->first_entry;
    if (entry >= head->entry_count)
      return LUN_FAIL(job->error, LUN_DAMAGED_IMAGE ": a pixel is not in its palette");
    job->color = true_color(job, job->palette + entry * bytes_for(head->entry_bits), head->entry_bits);
  }
  return true;
}

// A packet may go on into the next row.
static bool read_pixel(decoder *job) {
  if (!job->header.is_encoded) return read_color(job);
  if (job->packet_left) {
    job->packet_left--;
    return job->is_run || read_color(job);
  }
  const uint8_t *packet = take(job, 1);
  if (!packet) return false;
  job->is_run = *packet & IS_RUN;
  job->packet_left = *packet & ~(unsigned)IS_RUN;
  return read_color(job);
}

bool lun_tga_decode(const uint8_t *file, size_t size, lun_bitmap *bitmap, lun_error *error) {
  header head = read_header(file);
  decoder job = {.header = head, .unread = file, .end = file + size, .error = error};
  if (head.width != (unsigned)bitmap->width || head.height != (unsigned)bitmap->height)
    return LUN_FAIL(error, LUN_CHANGED_SIZE);
  if (!take(&job, HEADER_SIZE + head.id_size)) return false;
  job.palette = take(&job, head.entry_count * bytes_for(head.entry_bits));
  if (!job.palette) return false;
  lun_color all_bits = 0;
  for (size_t y = 0; y < head.height; y++) {
    lun_color *row = bitmap->pixels + (head.descriptor & TOP_DOWN ? y : head.height - 1 - y) * head.width;
    for (size_t x = 0; x < head.width; x++) {
      if (!read_pixel(&job)) return false;
      row[head.descriptor & RIGHT_TO_LEFT ? head.width - 1 - x : x] = job.color;
      all_bits |= job.color;
    }
  }
  // Some tools write a fourth channel of zeros, and others leave a real one out of the descriptor.
  if (lun_alpha(all_bits) || head.descriptor & ALPHA_BITS) return true;
  for (size_t i = 0; i < (size_t)head.width * head.height; i++) bitmap->pixels[i] |= 255U << 24;
  return true;
}
