// The quad shaders' layouts, and their pipelines, each made when it is first needed.
#pragma once

#include "vulkan/gpu.h"

#include <lunette/shaders/constants.h>

enum { LUN_SET_STREAMS, LUN_SET_ATLAS, LUN_SET_PICTURE };
enum { LUN_STREAM_COUNT = 3 };

typedef struct lun_push_constants {
  float origin[2], size[2], layer_origin[2];
  uint32_t picture_flags;
} lun_push_constants;

// A render pass that quads are drawn in.
typedef struct lun_pass {
  VkRenderPass handle; // null for dynamic rendering
  VkFormat format, depth_format, stencil_format;
  uint32_t subpass;
  VkSampleCountFlagBits samples;
  VkPipeline pipelines[LUN_DRAWS_ALL + 1];
} lun_pass;

typedef struct lun_shaders {
  VkShaderModule vertex, fragment;
  VkSampler sampler;
  VkDescriptorSetLayout streams_layout, texture_layout;
  VkPipelineLayout layout;
} lun_shaders;

typedef struct lun_program {
  VkShaderModule vertex, fragment;
  VkPipelineLayout layout;
  unsigned features;
} lun_program;

// Whether shaders read and write it as linear light.
bool lun_is_linear_format(VkFormat format);
bool lun_shader_create(const lun_gpu *gpu, const void *code, size_t size, VkShaderModule *module,
                       lun_error *error);
// `guest` is a further set, and may be null.
bool lun_layout_create(const lun_gpu *gpu, const lun_shaders *shaders, VkDescriptorSetLayout guest,
                       VkPipelineLayout *layout, lun_error *error);
bool lun_pipeline_create(const lun_gpu *gpu, const lun_pass *pass, lun_program program, VkPipeline *pipeline,
                         lun_error *error);

// On failure they must still be destroyed.
bool lun_shaders_create(const lun_gpu *gpu, lun_shaders *shaders, lun_error *error);
void lun_shaders_destroy(const lun_gpu *gpu, lun_shaders *shaders);
bool lun_pass_need(const lun_gpu *gpu, const lun_shaders *shaders, lun_pass *pass, unsigned features,
                   lun_error *error);
void lun_pass_destroy_pipelines(const lun_gpu *gpu, lun_pass *pass);
// Gives `holder` a set through which the shaders sample the view.
bool lun_texture_describe(const lun_gpu *gpu, const lun_shaders *shaders, lun_resource *holder,
                          VkImageView view, lun_error *error);
// An RGBA image that the shaders can sample, through its `set`.
bool lun_texture_create(const lun_gpu *gpu, const lun_shaders *shaders, lun_resource *texture,
                        VkExtent3D size_and_layers, VkRenderPass pass, lun_error *error);
