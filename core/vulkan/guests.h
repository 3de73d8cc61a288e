// The game's own textures and pipelines, as one renderer has them.
#pragma once

#include "vulkan/mirror.h"

typedef struct lun_guest_texture {
  lun_resource descriptor; // has only a set; none while the game gives no texture
  uint32_t flags;          // LUN_PICTURE_*
} lun_guest_texture;

typedef struct lun_guest_pipeline {
  uint32_t id;
  lun_pipeline given;
  VkShaderModule fragment;
  VkPipelineLayout layout;
  VkPipeline for_screen, for_layers;
} lun_guest_pipeline;

typedef struct lun_guests {
  LUN_ARRAY(lun_guest_texture) textures; // by slot
  LUN_ARRAY(lun_guest_pipeline) pipelines;
} lun_guests;

// `texture` may be NULL.
bool lun_guests_set_texture(lun_guests *guests, lun_mirror *mirror, uint32_t slot, const lun_texture *texture,
                            lun_error *error);
bool lun_guests_add_pipeline(lun_guests *guests, const lun_mirror *mirror, const lun_pass *screen,
                             const lun_pass *layers, uint32_t id, const lun_pipeline *given,
                             lun_error *error);
// These give NULL if there is none.
const lun_guest_texture *lun_guest_texture_at(const lun_guests *guests, uint32_t slot);
const lun_guest_pipeline *lun_guest_pipeline_of(const lun_guests *guests, uint32_t id);
void lun_guests_destroy(lun_guests *guests, const lun_gpu *gpu);
