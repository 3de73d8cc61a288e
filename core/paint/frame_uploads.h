// The first half of a frame: what brings a renderer's buffers and textures up to date with the display list.
#pragma once

#include "paint/display_list.h"
#include "paint/frame.h"

// One of the sets of buffers that frames take turns with.
typedef struct lun_buffer_set {
  uint32_t sizes[LUN_BUFFER_COUNT];
  lun_byte_ranges changes[LUN_STREAM_COUNT]; // of the last frame that had it, which the other sets still lack
} lun_buffer_set;

// One of the textures that each hold the atlas. A frame that adds to the atlas moves on to a copy that no
// frame in flight samples, so that its upload waits for nothing.
typedef struct lun_atlas_copy {
  uint32_t frames_until_idle;            // when the last frame that sampled it will have finished
  lun_pixel_rect missing[LUN_MAX_PAGES]; // around what it lacks of each page
} lun_atlas_copy;

// The textures that the renderer has, once it has carried out all the frames so far.
typedef struct lun_uploaded {
  uint32_t atlas_pages, atlas_epoch;
  uint32_t picture_count;                    // not counting picture 0
  uint64_t pictures_added[LUN_MAX_PICTURES]; // as the atlas has it; 0 for a number with no texture
} lun_uploaded;

typedef struct lun_upload_plan {
  lun_env *env;
  uint32_t largest_side; // of a texture, on the renderer's device
  lun_uploaded uploaded;
  LUN_ARRAY(lun_buffer_set) sets;
  uint32_t set_count; // which is also the number of frames in flight
  LUN_ARRAY(lun_atlas_copy) atlas_copies;
  // The rest describes this frame.
  uint32_t set, atlas_copy;
  lun_byte_ranges changed[LUN_STREAM_COUNT]; // exactly what changed in each stream since the last frame
  lun_byte_ranges ranges[LUN_STREAM_COUNT];  // what is uploaded, which may be more
  uint32_t new_sizes[LUN_BUFFER_COUNT];      // 0 for a buffer that is kept
  LUN_ARRAY(lun_texture_change) texture_changes;
  LUN_ARRAY(lun_texture_upload) texture_uploads;
} lun_upload_plan;

// The stream that a buffer mirrors.
lun_stream *lun_buffer_stream(lun_display_list *list, int buffer);
// Takes the list's change marks. False when out of memory.
bool lun_plan_uploads(lun_upload_plan *plan, lun_display_list *list, bool starts_over);
// The copy of the atlas that this frame samples.
uint32_t lun_atlas_texture(const lun_upload_plan *plan);
// The texture for a picture of the atlas's. One that is too large for the device is left out.
uint32_t lun_picture_texture(const lun_upload_plan *plan, const lun_atlas *atlas, uint32_t picture);
void lun_upload_plan_free(lun_upload_plan *plan);
