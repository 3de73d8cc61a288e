#include "scene.h"

#include <string.h>

typedef struct constants {
  float to_clip[16];
  struct {
    vec3 value;
    float padding;
  } board[3];
} constants;

extern const lun_file shader_files[];

const VkClearColorValue SEA_COLOR = {{0.13F, 0.38F, 0.53F, 1}};

const lun_file *shader_file(const char *name) {
  const lun_file *file = shader_files;
  while (strcmp(file->name, name) != 0) file++;
  return file;
}

static VkPipelineShaderStageCreateInfo load_stage(VkDevice device, VkShaderStageFlagBits stage,
                                                  const char *name) {
  VkPipelineShaderStageCreateInfo loaded = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
  VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = shader_file(name)->size,
                                   .pCode = (const void *)shader_file(name)->data};
  GPU_CHECK(vkCreateShaderModule(device, &info, NULL, &loaded.module));
  return loaded;
}

static VkPipeline make_pipeline(const scene *self, const char *vertex, const char *fragment,
                                bool is_for_boxes) {
  VkDevice device = self->target->owner->device;
  VkPipelineShaderStageCreateInfo stages[] = {load_stage(device, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                              load_stage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
  VkVertexInputAttributeDescription members[] = {
      {.location = 0, .binding = 0, .format = VK_FORMAT_R32G32B32A32_SFLOAT, .offset = offsetof(box, foot)},
      {.location = 1, .binding = 0, .format = VK_FORMAT_R32G32B32_SFLOAT, .offset = offsetof(box, size)},
      {.location = 2, .binding = 0, .format = VK_FORMAT_B8G8R8A8_UNORM, .offset = offsetof(box, color)}};
  VkPipelineVertexInputStateCreateInfo input = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = is_for_boxes,
      .pVertexBindingDescriptions =
          &(VkVertexInputBindingDescription){
              .binding = 0, .stride = sizeof(box), .inputRate = VK_VERTEX_INPUT_RATE_INSTANCE},
      .vertexAttributeDescriptionCount = is_for_boxes ? 3 : 0,
      .pVertexAttributeDescriptions = members};
  VkPipelineInputAssemblyStateCreateInfo triangles = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  VkPipelineViewportStateCreateInfo viewport = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  VkPipelineRasterizationStateCreateInfo raster = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = is_for_boxes ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
      .lineWidth = 1};
  VkPipelineMultisampleStateCreateInfo samples = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = self->target->samples};
  VkPipelineDepthStencilStateCreateInfo depth = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = VK_TRUE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_LESS};
  VkPipelineColorBlendAttachmentState over = {.blendEnable = VK_TRUE,
                                              .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                              .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                              .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                              .colorWriteMask = 15};
  VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                               .attachmentCount = 1,
                                               .pAttachments = &over};
  VkPipelineDynamicStateCreateInfo dynamic = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
      .dynamicStateCount = 2,
      .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
  VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                       .stageCount = 2,
                                       .pStages = stages,
                                       .pVertexInputState = &input,
                                       .pInputAssemblyState = &triangles,
                                       .pViewportState = &viewport,
                                       .pRasterizationState = &raster,
                                       .pMultisampleState = &samples,
                                       .pDepthStencilState = &depth,
                                       .pColorBlendState = &blend,
                                       .pDynamicState = &dynamic,
                                       .layout = self->layout,
                                       .renderPass = self->target->pass};
  VkPipeline pipeline;
  GPU_CHECK(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
  for (int i = 0; i < 2; i++) vkDestroyShaderModule(device, stages[i].module, NULL);
  return pipeline;
}

void scene_open(scene *self, const display *target) {
  const gpu *owner = target->owner;
  *self = (scene){.target = target,
                  .faces = descriptors_create(owner, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)};
  VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                 .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
  GPU_CHECK(vkCreateSampler(owner->device, &sampler, NULL, &self->sampler));
  VkPipelineLayoutCreateInfo layout = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
      .setLayoutCount = 1,
      .pSetLayouts = &self->faces.layout,
      .pushConstantRangeCount = 1,
      .pPushConstantRanges = &(VkPushConstantRange){
          .stageFlags = VK_SHADER_STAGE_VERTEX_BIT, .offset = 0, .size = sizeof(constants)}};
  GPU_CHECK(vkCreatePipelineLayout(owner->device, &layout, NULL, &self->layout));
  self->box_pipeline = make_pipeline(self, "box.vert.spv", "box.frag.spv", true);
  self->board_pipeline = make_pipeline(self, "board.vert.spv", "board.frag.spv", false);
  for (int i = 0; i < FRAMES_IN_FLIGHT; i++)
    self->boxes[i] = buffer_create(owner, MOST_BOXES * sizeof(box), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
}

void scene_close(const scene *self) {
  const gpu *owner = self->target->owner;
  for (int i = 0; i < FRAMES_IN_FLIGHT; i++) buffer_destroy(owner, self->boxes[i]);
  vkDestroyPipeline(owner->device, self->box_pipeline, NULL);
  vkDestroyPipeline(owner->device, self->board_pipeline, NULL);
  vkDestroyPipelineLayout(owner->device, self->layout, NULL);
  vkDestroySampler(owner->device, self->sampler, NULL);
  descriptors_destroy(owner, self->faces);
}

void scene_update(scene *self, const battle *fight, VkImageView board) {
  uint32_t frame = self->target->frame;
  boxes list = {.items = self->boxes[frame].bytes, .count = 0};
  model_world(&list, fight);
  self->box_count = list.count;
  descriptor_write(self->target->owner, self->faces.sets[frame], VK_NULL_HANDLE, board, self->sampler);
}

void scene_draw(const scene *self, VkCommandBuffer commands, const camera *view, VkExtent2D size) {
  uint32_t frame = self->target->frame;
  constants pushed = {.board = {{BOARD.corner}, {BOARD.across}, {BOARD.down}}};
  camera_matrix(view, pushed.to_clip);
  VkViewport viewport = {.width = (float)size.width, .height = (float)size.height, .maxDepth = 1};
  vkCmdSetViewport(commands, 0, 1, &viewport);
  vkCmdSetScissor(commands, 0, 1, &(VkRect2D){.extent = size});
  vkCmdPushConstants(commands, self->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof pushed, &pushed);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->board_pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->layout, 0, 1,
                          &self->faces.sets[frame], 0, NULL);
  vkCmdDraw(commands, 6, 1, 0, 0);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->box_pipeline);
  vkCmdBindVertexBuffers(commands, 0, 1, &self->boxes[frame].handle, &(VkDeviceSize){0});
  vkCmdDraw(commands, 30, self->box_count, 0, 0);
}
