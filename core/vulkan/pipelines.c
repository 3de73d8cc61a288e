#include "vulkan/pipelines.h"

#include "base/embedded.h"

enum { BOTH_STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT };

static bool load_shader(const lun_gpu *gpu, const char *name, VkShaderModule *module, lun_error *error) {
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = file->size,
                                   .pCode = (const void *)file->data};
  return lun_vulkan_ok(gpu->CreateShaderModule(gpu->device, &info, NULL, module), "load a shader", error);
}

static bool create_set_layout(const lun_gpu *gpu, const VkDescriptorSetLayoutBinding *bindings,
                              uint32_t count, VkDescriptorSetLayout *layout, lun_error *error) {
  VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = count,
                                          .pBindings = bindings};
  return lun_vulkan_ok(gpu->CreateDescriptorSetLayout(gpu->device, &info, NULL, layout),
                       "create a descriptor layout", error);
}

bool lun_shaders_create(const lun_gpu *gpu, lun_shaders *shaders, lun_error *error) {
  VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .addressModeU = clamp,
                                 .addressModeV = clamp,
                                 .addressModeW = clamp};
  VkDescriptorSetLayoutBinding streams[LUN_STREAM_COUNT],
      texture = {0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT, NULL};
  for (uint32_t i = 0; i < LUN_STREAM_COUNT; i++)
    streams[i] = (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, BOTH_STAGES, NULL};
  if (!load_shader(gpu, "quad.vert.spv", &shaders->vertex, error) ||
      !load_shader(gpu, "quad.frag.spv", &shaders->fragment, error) ||
      !lun_vulkan_ok(gpu->CreateSampler(gpu->device, &sampler, NULL, &shaders->sampler), "create a sampler",
                     error) ||
      !create_set_layout(gpu, streams, LUN_STREAM_COUNT, &shaders->streams_layout, error) ||
      !create_set_layout(gpu, &texture, 1, &shaders->texture_layout, error))
    return false;
  VkDescriptorSetLayout sets[] = {shaders->streams_layout, shaders->texture_layout, shaders->texture_layout};
  VkPushConstantRange constants = {BOTH_STAGES, 0, sizeof(lun_push_constants)};
  VkPipelineLayoutCreateInfo layout = {
      VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, LUN_COUNT(sets), sets, 1, &constants};
  return lun_vulkan_ok(gpu->CreatePipelineLayout(gpu->device, &layout, NULL, &shaders->layout),
                       "create a pipeline layout", error);
}

void lun_shaders_destroy(const lun_gpu *gpu, lun_shaders *shaders) {
  gpu->DestroyPipelineLayout(gpu->device, shaders->layout, NULL);
  gpu->DestroyDescriptorSetLayout(gpu->device, shaders->streams_layout, NULL);
  gpu->DestroyDescriptorSetLayout(gpu->device, shaders->texture_layout, NULL);
  gpu->DestroySampler(gpu->device, shaders->sampler, NULL);
  gpu->DestroyShaderModule(gpu->device, shaders->vertex, NULL);
  gpu->DestroyShaderModule(gpu->device, shaders->fragment, NULL);
}

bool lun_pass_need(const lun_gpu *gpu, const lun_shaders *shaders, lun_pass *pass, unsigned features,
                   lun_error *error) {
  if (pass->pipelines[features]) return true;
  uint32_t constants[] = {features,
                          pass->format == VK_FORMAT_R8G8B8A8_SRGB || pass->format == VK_FORMAT_B8G8R8A8_SRGB};
  VkSpecializationMapEntry entries[] = {{0, 0, sizeof constants[0]},
                                        {1, sizeof constants[0], sizeof constants[1]}};
  VkSpecializationInfo specialisation = {LUN_COUNT(entries), entries, sizeof constants, constants};
  VkPipelineShaderStageCreateInfo stages[] = {
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_VERTEX_BIT,
       shaders->vertex, "main", &specialisation},
      {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, VK_SHADER_STAGE_FRAGMENT_BIT,
       shaders->fragment, "main", &specialisation}};
  VkPipelineColorBlendAttachmentState premultiplied = {VK_TRUE,
                                                       VK_BLEND_FACTOR_ONE,
                                                       VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                       VK_BLEND_OP_ADD,
                                                       VK_BLEND_FACTOR_ONE,
                                                       VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                       VK_BLEND_OP_ADD,
                                                       0xf};
  VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  VkGraphicsPipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
      .stageCount = LUN_COUNT(stages),
      .pStages = stages,
      .pVertexInputState =
          &(VkPipelineVertexInputStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
      .pInputAssemblyState =
          &(VkPipelineInputAssemblyStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
      .pViewportState =
          &(VkPipelineViewportStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                               .viewportCount = 1,
                                               .scissorCount = 1},
      .pRasterizationState =
          &(VkPipelineRasterizationStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
      .pMultisampleState =
          &(VkPipelineMultisampleStateCreateInfo){
              .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
              .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
      .pColorBlendState =
          &(VkPipelineColorBlendStateCreateInfo){.sType =
                                                     VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                 .attachmentCount = 1,
                                                 .pAttachments = &premultiplied},
      .pDynamicState =
          &(VkPipelineDynamicStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                              .dynamicStateCount = LUN_COUNT(dynamic),
                                              .pDynamicStates = dynamic},
      .layout = shaders->layout,
      .renderPass = pass->handle};
  return lun_vulkan_ok(
      gpu->CreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pass->pipelines[features]),
      "create a pipeline", error);
}

void lun_pass_destroy_pipelines(const lun_gpu *gpu, lun_pass *pass) {
  for (size_t i = 0; i < LUN_COUNT(pass->pipelines); i++)
    gpu->DestroyPipeline(gpu->device, pass->pipelines[i], NULL);
}

bool lun_texture_create(const lun_gpu *gpu, const lun_shaders *shaders, lun_resource *texture,
                        VkExtent3D size_and_layers, VkRenderPass pass, lun_error *error) {
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT |
                            (pass ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_TRANSFER_DST_BIT);
  if (!lun_image_create(gpu, texture, size_and_layers, VK_FORMAT_R8G8B8A8_UNORM, usage, pass, error))
    return false;
  if (!lun_resource_add_set(gpu, texture, shaders->texture_layout,
                            (VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1}, error)) {
    lun_resource_destroy(gpu, texture);
    return false;
  }
  VkDescriptorImageInfo image = {shaders->sampler, texture->view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
  VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                .dstSet = texture->set,
                                .descriptorCount = 1,
                                .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                .pImageInfo = &image};
  gpu->UpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
  return true;
}
