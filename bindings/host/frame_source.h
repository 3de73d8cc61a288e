// What stands behind lun_frame_source, and what Lunette's own renderers share.
#pragma once

#include "host/ui.h"

#include "asset/image.h"
#include "paint/frame_writer.h"

#include <stdatomic.h>

struct lun_frame_source {
  lun_ui *ui;
  lun_frame_source_config config;
  lun_planner planner;
  lun_frame_writer writer;
  lun_texture_binder binder;    // of the textures that the image hook supplies for it
  uint32_t named_texture_count; // of those that the game has set by name
  bool needs_whole_frame;       // a setting has changed that the display list knows nothing of
  atomic_bool must_restart;     // a render thread may set it
};

// A renderer's place in the frames of its source. It belongs to the thread that draws.
typedef struct lun_frame_reader {
  lun_frame_source *source;
  const lun_frame *borrowed; // the last frame that the renderer made for itself
  uint64_t next_number;      // of the frame that builds on what the device has; 0 if none does
} lun_frame_reader;

// Makes a frame that is carried out at once, so its uploads are not copied. It lasts until the next.
const lun_frame *lun_frame_reader_borrow(lun_frame_reader *reader, bool may_be_partial, lun_error *error);
// False if the frame builds on one that was not carried out. The source is then made to start over.
bool lun_frame_reader_accept(lun_frame_reader *reader, const lun_frame *frame);
// The last frame was not carried out whole.
void lun_frame_reader_fail(lun_frame_reader *reader);

// textures.c. Answers the image's request with a texture of this source's renderer. `bytes` may be 0.
bool lun_frame_source_supply(lun_frame_source *source, lun_image *image, const lun_frame_texture *texture,
                             size_t bytes, lun_error *error);
// As the source is destroyed.
void lun_frame_source_drop_textures(lun_frame_source *source);

bool lun_frame_source_has_pipeline(const lun_frame_source *source, const char *name);
