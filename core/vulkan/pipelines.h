// The quad shaders' layouts, and their pipelines, each made when it is first needed.
#pragma once

#include "shaders/constants.h"
#include "vulkan/gpu.h"

enum { LUN_SET_STREAMS, LUN_SET_ATLAS, LUN_SET_PICTURE };
enum { LUN_STREAM_COUNT = 3 };

typedef struct lun_push_constants {
  float origin[2], size[2], layer_origin[2];
} lun_push_constants;

// A render pass that quads are drawn in.
typedef struct lun_pass {
  VkRenderPass handle;
  VkFormat format;
  VkPipeline pipelines[LUN_DRAWS_ALL + 1];
} lun_pass;

typedef struct lun_shaders {
  VkShaderModule vertex, fragment;
  VkSampler sampler;
  VkDescriptorSetLayout streams_layout, texture_layout;
  VkPipelineLayout layout;
} lun_shaders;

// On failure they must still be destroyed.
bool lun_shaders_create(const lun_gpu *gpu, lun_shaders *shaders, lun_error *error);
void lun_shaders_destroy(const lun_gpu *gpu, lun_shaders *shaders);
bool lun_pass_need(const lun_gpu *gpu, const lun_shaders *shaders, lun_pass *pass, unsigned features,
                   lun_error *error);
void lun_pass_destroy_pipelines(const lun_gpu *gpu, lun_pass *pass);
// An RGBA image that the shaders can sample, through its `set`.
bool lun_texture_create(const lun_gpu *gpu, const lun_shaders *shaders, lun_resource *texture,
                        VkExtent3D size_and_layers, VkRenderPass pass, lun_error *error);
