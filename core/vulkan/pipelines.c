#include "vulkan/pipelines.h"

#include "base/embedded.h"

bool lun_is_linear_format(VkFormat format) {
  switch (format) {
  case VK_FORMAT_R8G8B8A8_SRGB:
  case VK_FORMAT_B8G8R8A8_SRGB:
  case VK_FORMAT_A8B8G8R8_SRGB_PACK32:
  case VK_FORMAT_R16G16B16A16_SFLOAT:
  case VK_FORMAT_R32G32B32A32_SFLOAT:
  case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
  case VK_FORMAT_BC1_RGB_SRGB_BLOCK:
  case VK_FORMAT_BC1_RGBA_SRGB_BLOCK:
  case VK_FORMAT_BC2_SRGB_BLOCK:
  case VK_FORMAT_BC3_SRGB_BLOCK:
  case VK_FORMAT_BC7_SRGB_BLOCK: return true;
  default: break;
  }
  // In these two ranges UNORM and sRGB formats alternate, and the sRGB ones have the even numbers.
  bool is_etc2 = format >= VK_FORMAT_ETC2_R8G8B8_SRGB_BLOCK && format <= VK_FORMAT_ETC2_R8G8B8A8_SRGB_BLOCK;
  bool is_astc = format >= VK_FORMAT_ASTC_4x4_SRGB_BLOCK && format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK;
  return (is_etc2 || is_astc) && format % 2 == 0;
}

bool lun_shader_create(const lun_gpu *gpu, const void *code, size_t size, VkShaderModule *module,
                       lun_error *error) {
  VkShaderModuleCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
  return LUN_CREATE(gpu, ShaderModule, &info, module, "load a shader", error);
}

static bool load_shader(const lun_gpu *gpu, const char *name, VkShaderModule *module, lun_error *error) {
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  assert(file && "the build embeds the shaders");
  return lun_shader_create(gpu, file->data, file->size, module, error);
}

bool lun_pipeline_layout_create(const lun_gpu *gpu, const lun_shaders *shaders,
                                VkDescriptorSetLayout host_set, VkPipelineLayout *layout, lun_error *error) {
  VkDescriptorSetLayout sets[] = {[LUN_SET_BUFFERS] = shaders->buffers_layout,
                                  [LUN_SET_ATLAS] = shaders->atlas_layout,
                                  [LUN_SET_PICTURES] = shaders->pictures_layout,
                                  [LUN_PIPELINE_SET] = host_set};
  VkPushConstantRange constants = {.stageFlags = LUN_BOTH_STAGES, .size = LUN_PUSH_CONSTANTS_SIZE};
  VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                     .setLayoutCount = host_set ? LUN_PIPELINE_SET + 1 : LUN_PIPELINE_SET,
                                     .pSetLayouts = sets,
                                     .pushConstantRangeCount = 1,
                                     .pPushConstantRanges = &constants};
  return LUN_CREATE(gpu, PipelineLayout, &info, layout, "create a pipeline layout", error);
}

static bool create_set_layout(const lun_gpu *gpu, const VkDescriptorSetLayoutBinding *bindings,
                              uint32_t count, VkDescriptorSetLayout *layout, lun_error *error) {
  VkDescriptorSetLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = count,
                                          .pBindings = bindings};
  return LUN_CREATE(gpu, DescriptorSetLayout, &info, layout, "create a descriptor layout", error);
}

bool lun_shaders_create(const lun_gpu *gpu, lun_shaders *shaders, lun_error *error) {
  VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  VkSamplerCreateInfo sampler = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                 .magFilter = VK_FILTER_LINEAR,
                                 .minFilter = VK_FILTER_LINEAR,
                                 .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                 .maxLod = VK_LOD_CLAMP_NONE,
                                 .addressModeU = clamp,
                                 .addressModeV = clamp,
                                 .addressModeW = clamp};
  VkDescriptorSetLayoutBinding textures[LUN_PICTURES_A_DRAW];
  for (uint32_t i = 0; i < LUN_PICTURES_A_DRAW; i++)
    textures[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                 .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                                 .descriptorCount = 1,
                                                 .stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT};
  VkDescriptorSetLayoutBinding buffers[LUN_STREAM_COUNT];
  for (uint32_t i = 0; i < LUN_STREAM_COUNT; i++)
    buffers[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                                .descriptorCount = 1,
                                                .stageFlags = LUN_BOTH_STAGES};
  if (!load_shader(gpu, "quad.vert.spv", &shaders->vertex, error)) return false;
  if (!load_shader(gpu, "quad.frag.spv", &shaders->fragment, error)) return false;
  if (!LUN_CREATE(gpu, Sampler, &sampler, &shaders->sampler, "create a sampler", error)) return false;
  if (!create_set_layout(gpu, buffers, LUN_STREAM_COUNT, &shaders->buffers_layout, error)) return false;
  if (!create_set_layout(gpu, textures, 1, &shaders->atlas_layout, error)) return false;
  if (!create_set_layout(gpu, textures, LUN_PICTURES_A_DRAW, &shaders->pictures_layout, error)) return false;
  return lun_pipeline_layout_create(gpu, shaders, VK_NULL_HANDLE, &shaders->layout, error);
}

void lun_shaders_destroy(const lun_gpu *gpu, lun_shaders *shaders) {
  for (size_t i = 0; i < LUN_MAX_PROGRAMS; i++)
    if (shaders->pipelines[i]) gpu->DestroyPipeline(gpu->device, shaders->pipelines[i], NULL);
  gpu->DestroyPipelineLayout(gpu->device, shaders->layout, NULL);
  gpu->DestroyDescriptorSetLayout(gpu->device, shaders->buffers_layout, NULL);
  gpu->DestroyDescriptorSetLayout(gpu->device, shaders->atlas_layout, NULL);
  gpu->DestroyDescriptorSetLayout(gpu->device, shaders->pictures_layout, NULL);
  gpu->DestroySampler(gpu->device, shaders->sampler, NULL);
  gpu->DestroyShaderModule(gpu->device, shaders->vertex, NULL);
  gpu->DestroyShaderModule(gpu->device, shaders->fragment, NULL);
}

// The state that every pipeline shares.
static const VkPipelineVertexInputStateCreateInfo NO_VERTEX_INPUT = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
static const VkPipelineInputAssemblyStateCreateInfo TRIANGLES = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
static const VkPipelineViewportStateCreateInfo ONE_VIEWPORT = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
static const VkPipelineRasterizationStateCreateInfo NO_CULLING = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
static const VkPipelineDepthStencilStateCreateInfo NO_DEPTH_OR_STENCIL = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
static const VkDynamicState VIEWPORT_AND_SCISSOR[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
static const VkPipelineDynamicStateCreateInfo DYNAMIC_STATE = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = LUN_COUNT(VIEWPORT_AND_SCISSOR),
    .pDynamicStates = VIEWPORT_AND_SCISSOR};

static VkPipelineShaderStageCreateInfo shader_stage(VkShaderStageFlagBits stage, VkShaderModule module,
                                                    const VkSpecializationInfo *constants) {
  return (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = stage,
                                           .module = module,
                                           .pName = "main",
                                           .pSpecializationInfo = constants};
}

static VkPipelineColorBlendAttachmentState blending_of(uint32_t program) {
  static const VkBlendFactor FACTORS[] = {
      [LUN_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
      [LUN_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
      [LUN_FACTOR_ONE_MINUS_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
      [LUN_FACTOR_ONE_MINUS_SOURCE_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
      [LUN_FACTOR_TARGET_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
      [LUN_FACTOR_ONE_MINUS_TARGET_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA};
  lun_blend_state state = lun_get_blend_state(program);
  return (VkPipelineColorBlendAttachmentState){.blendEnable = VK_TRUE,
                                               .srcColorBlendFactor = FACTORS[state.source_color],
                                               .dstColorBlendFactor = FACTORS[state.target_color],
                                               .colorBlendOp = VK_BLEND_OP_ADD,
                                               .srcAlphaBlendFactor = FACTORS[state.source_alpha],
                                               .dstAlphaBlendFactor = FACTORS[state.target_alpha],
                                               .alphaBlendOp = VK_BLEND_OP_ADD,
                                               .colorWriteMask =
                                                   VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                                   VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
}

bool lun_pipeline_create(const lun_gpu *gpu, const lun_render_pass *pass, lun_pipeline_recipe recipe,
                         VkPipeline *pipeline, lun_error *error) {
  // This is PROGRAM in lunette/shaders/common.glsl.
  VkSpecializationMapEntry entry = {.constantID = 0, .size = sizeof recipe.program};
  VkSpecializationInfo constants = {
      .mapEntryCount = 1, .pMapEntries = &entry, .dataSize = entry.size, .pData = &recipe.program};
  VkPipelineShaderStageCreateInfo stages[] = {
      shader_stage(VK_SHADER_STAGE_VERTEX_BIT, recipe.vertex, &constants),
      shader_stage(VK_SHADER_STAGE_FRAGMENT_BIT, recipe.fragment, &constants)};
  VkPipelineColorBlendAttachmentState attachment = blending_of(recipe.program);
  VkPipelineColorBlendStateCreateInfo blending = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &attachment};
  VkPipelineMultisampleStateCreateInfo samples = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
      .rasterizationSamples = pass->samples ? pass->samples : VK_SAMPLE_COUNT_1_BIT};
  VkPipelineRenderingCreateInfoKHR dynamic_rendering = {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
      .colorAttachmentCount = 1,
      .pColorAttachmentFormats = &pass->format,
      .depthAttachmentFormat = pass->depth_format,
      .stencilAttachmentFormat = pass->stencil_format};
  VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                       .pNext = pass->handle ? NULL : &dynamic_rendering,
                                       .stageCount = LUN_COUNT(stages),
                                       .pStages = stages,
                                       .pVertexInputState = &NO_VERTEX_INPUT,
                                       .pInputAssemblyState = &TRIANGLES,
                                       .pViewportState = &ONE_VIEWPORT,
                                       .pRasterizationState = &NO_CULLING,
                                       .pMultisampleState = &samples,
                                       .pDepthStencilState = &NO_DEPTH_OR_STENCIL,
                                       .pColorBlendState = &blending,
                                       .pDynamicState = &DYNAMIC_STATE,
                                       .layout = recipe.layout,
                                       .renderPass = pass->handle,
                                       .subpass = pass->subpass};
  VkResult result = gpu->CreateGraphicsPipelines(gpu->device, gpu->pipeline_cache, 1, &info, NULL, pipeline);
  return lun_vulkan_ok(result, "create a pipeline", error);
}

bool lun_shaders_add_program(const lun_gpu *gpu, lun_shaders *shaders, const lun_render_pass *pass,
                             uint32_t program, lun_error *error) {
  assert(program < LUN_MAX_PROGRAMS);
  if (shaders->pipelines[program]) return true;
  lun_pipeline_recipe recipe = {.vertex = shaders->vertex,
                                .fragment = shaders->fragment,
                                .layout = shaders->layout,
                                .program = program};
  return lun_pipeline_create(gpu, pass, recipe, &shaders->pipelines[program], error);
}

void lun_write_texture_set(const lun_gpu *gpu, const lun_shaders *shaders, VkDescriptorSet set,
                           const VkImageView *views, uint32_t count) {
  assert(count <= LUN_PICTURES_A_DRAW);
  VkDescriptorImageInfo images[LUN_PICTURES_A_DRAW];
  VkWriteDescriptorSet writes[LUN_PICTURES_A_DRAW];
  for (uint32_t i = 0; i < count; i++) {
    images[i] = (VkDescriptorImageInfo){
        .sampler = shaders->sampler, .imageView = views[i], .imageLayout = LUN_USE_SAMPLE.layout};
    writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set,
                                       .dstBinding = i,
                                       .descriptorCount = 1,
                                       .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                       .pImageInfo = &images[i]};
  }
  gpu->UpdateDescriptorSets(gpu->device, count, writes, 0, NULL);
}
