// The device's copy of a display list. Each frame copies only what changed.
#pragma once

#include "paint/display_list.h"
#include "vulkan/pipelines.h"

enum { LUN_MAX_FRAMES_IN_FLIGHT = 3 };

// What must last until a frame's commands have run.
typedef struct lun_frame_slot {
  lun_resource staging;
  LUN_ARRAY(lun_resource) retired;
} lun_frame_slot;

typedef struct lun_mirror {
  const lun_gpu *gpu;
  const lun_shaders *shaders;
  lun_frame_slot slots[LUN_MAX_FRAMES_IN_FLIGHT];
  uint32_t slot_count, slot;
  VkDeviceSize staged; // bytes of this frame's staging buffer
  lun_resource streams[LUN_STREAM_COUNT], stream_set, indices, atlas;
  lun_resource blank; // a picture for the draws that have none
  bool repeats_slot;
  LUN_ARRAY(lun_resource) pictures;
  LUN_ARRAY(VkBufferCopy) copies;
  uint32_t atlas_epoch;
  size_t uploaded; // bytes, in the last frame
} lun_mirror;

// The commands of the frame that last had the next slot must have finished.
bool lun_mirror_update(lun_mirror *mirror, lun_display_list *list, VkCommandBuffer commands,
                       lun_error *error);
// The commands of the last update will never run.
void lun_mirror_abandon(lun_mirror *mirror, lun_display_list *list);
// Destroys the resource once the frames that may use it have finished.
bool lun_mirror_retire(lun_mirror *mirror, lun_resource *resource, lun_error *error);
// The device must be idle.
void lun_mirror_destroy(lun_mirror *mirror);
