// Writes a planned frame out as the public lun_frame, in one block of memory that nothing else points into.
#pragma once

#include "paint/frame_planner.h"

typedef struct lun_texture_binding {
  uint64_t handle; // 0 while the game gives none
  uint32_t flags;  // LUN_PICTURE_*
} lun_texture_binding;

typedef struct lun_pipeline_binding {
  uint32_t id;
  uint64_t handle;
} lun_pipeline_binding;

// What the frames of one renderer say that the display list does not.
typedef struct lun_frame_writer {
  lun_heap *heap;
  uint32_t writes; // LUN_WRITES_*, on the screen
  float white;     // in the screen's linear light
  uint32_t x, y;   // of the viewport
  bool is_bottom_up;
  LUN_ARRAY(lun_texture_binding) textures; // the game's, by slot
  lun_texture_binding scene;
  LUN_ARRAY(lun_pipeline_binding) pipelines;
  uint64_t frame_count;
  struct lun_frame_block *blocks; // of the frames that are out, and of released ones
} lun_frame_writer;

// With `borrows`, the bytes and pixels to upload stay the list's own, and last only until it is next painted.
// NULL when out of memory.
const lun_frame *lun_write_frame(lun_frame_writer *writer, const lun_planner *planner, lun_display_list *list,
                                 bool borrows);
// A frame that asks for nothing. It too may be released.
const lun_frame *lun_empty_frame(void);
// NULL if the game has given none with that id.
lun_pipeline_binding *lun_find_pipeline_binding(const lun_frame_writer *writer, uint32_t id);
void lun_frame_writer_free(lun_frame_writer *writer);
