#include "vulkan/renderer.h"

#include "base/host_call.h"

static VkRect2D to_vulkan_rect(lun_pixel_rect rect) {
  return (VkRect2D){.offset = {(int32_t)rect.x, (int32_t)rect.y}, .extent = {rect.width, rect.height}};
}

bool lun_clearing_pass_create(const lun_gpu *gpu, VkFormat format, VkRenderPass *pass, lun_error *error) {
  lun_use use = LUN_USE_DRAW_TO;
  VkAttachmentDescription attachment = {.format = format,
                                        .samples = VK_SAMPLE_COUNT_1_BIT,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                        .initialLayout = use.layout,
                                        .finalLayout = use.layout};
  VkAttachmentReference color = {.attachment = 0, .layout = use.layout};
  VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &color};
  VkSubpassDependency after_last_pass = {.srcSubpass = VK_SUBPASS_EXTERNAL,
                                         .srcStageMask = use.stages,
                                         .dstStageMask = use.stages,
                                         .srcAccessMask = use.access,
                                         .dstAccessMask = use.access};
  VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                 .attachmentCount = 1,
                                 .pAttachments = &attachment,
                                 .subpassCount = 1,
                                 .pSubpasses = &subpass,
                                 .dependencyCount = 1,
                                 .pDependencies = &after_last_pass};
  return LUN_CREATE(gpu, RenderPass, &info, pass, "create a render pass", error);
}

void lun_clearing_pass_begin(const lun_gpu *gpu, VkCommandBuffer commands, VkRenderPass pass,
                             const lun_resource *image, lun_pixel_rect area, float alpha) {
  assert(area.x + area.width <= image->width && area.y + area.height <= image->height);
  VkClearValue black = {.color.float32 = {0, 0, 0, alpha}};
  VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                .renderPass = pass,
                                .framebuffer = image->framebuffer,
                                .renderArea = to_vulkan_rect(area),
                                .clearValueCount = 1,
                                .pClearValues = &black};
  gpu->CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

bool lun_renderer_init(lun_renderer *renderer, const lun_gpu *gpu, lun_render_pass screen_pass,
                       uint32_t frames_in_flight, lun_error *error) {
  *renderer = (lun_renderer){.gpu = gpu,
                             .mirror = {.gpu = gpu, .heap = &renderer->heap, .shaders = &renderer->shaders},
                             .screen_pass = screen_pass,
                             .layer_pass = {.format = LUN_TEXTURE_FORMAT}};
  lun_heap_init(&renderer->heap, gpu->env->heap.allocator);
  if (!lun_mirror_add_slots(&renderer->mirror, frames_in_flight, error)) return false;
  if (!lun_shaders_create(gpu, &renderer->shaders, error)) return false;
  if (!lun_clearing_pass_create(gpu, LUN_TEXTURE_FORMAT, &renderer->layer_pass.handle, error)) return false;
  renderer->mirror.layer_pass = renderer->layer_pass.handle;
  return true;
}

void lun_renderer_destroy(lun_renderer *renderer) {
  const lun_gpu *gpu = renderer->gpu;
  if (!gpu) return;
  for (uint32_t i = 0; i < renderer->host_pipelines.count; i++)
    lun_host_pipeline_destroy(gpu, &renderer->host_pipelines.items[i]);
  lun_mirror_destroy(&renderer->mirror);
  lun_shaders_destroy(gpu, &renderer->shaders);
  gpu->DestroyRenderPass(gpu->device, renderer->layer_pass.handle, NULL);
  LUN_ARRAY_FREE(&renderer->heap, renderer->host_pipelines);
  LUN_ARRAY_FREE(&renderer->heap, renderer->picture_sets);
  lun_heap_close(&renderer->heap);
}

typedef struct bind_call {
  const lun_host_pipeline *host;
  VkCommandBuffer commands;
} bind_call;

static void run_bind(void *data) {
  const bind_call *call = data;
  call->host->given.bind(call->host->given.user, call->commands, call->host->layout);
}

static void record_draw(lun_renderer *renderer, VkCommandBuffer commands, const lun_frame_pass *pass,
                        const lun_frame_draw *draw) {
  const lun_gpu *gpu = renderer->gpu;
  const lun_host_pipeline *host = NULL;
  VkPipeline pipeline = renderer->shaders.pipelines[draw->program];
  if (draw->host_pipeline) {
    assert(draw->host_pipeline <= renderer->host_pipelines.count);
    host = &renderer->host_pipelines.items[draw->host_pipeline - 1];
    pipeline = pass->target ? host->for_layers : host->for_screen;
  }
  assert(pipeline);
  gpu->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  bind_call call = {.host = host, .commands = commands};
  if (host && host->given.bind && !lun_try_host(gpu->env->guard, run_bind, &call, &renderer->bind_error))
    return;
  gpu->CmdPushConstants(commands, renderer->shaders.layout, LUN_BOTH_STAGES, 0, draw->uniform_size,
                        draw->uniforms);
  gpu->CmdDrawIndexed(commands, draw->index_count, 1, draw->first_index, 0, 0);
}

// `first_set` is where the pass's draws start in `picture_sets`.
static void record_pass(lun_renderer *renderer, VkCommandBuffer commands, const lun_frame *frame,
                        const lun_frame_pass *pass, uint32_t first_set) {
  if (!pass->draw_count) return;
  const lun_gpu *gpu = renderer->gpu;
  const lun_device_buffers *buffers = &renderer->mirror.buffer_sets.items[frame->buffer_set];
  VkViewport viewport = {.x = (float)pass->viewport.x,
                         .y = (float)pass->viewport.y,
                         .width = (float)pass->viewport.width,
                         .height = (float)pass->viewport.height,
                         .maxDepth = 1};
  VkRect2D scissor = to_vulkan_rect(pass->scissor);
  const lun_resource *atlas = lun_mirror_texture(&renderer->mirror, pass->draws[0]->textures[0].texture);
  VkDescriptorSet sets[] = {[LUN_SET_BUFFERS] = buffers->descriptor.set, [LUN_SET_ATLAS] = atlas->set};
  VkPipelineLayout layout = renderer->shaders.layout;
  gpu->CmdSetViewport(commands, 0, 1, &viewport);
  gpu->CmdSetScissor(commands, 0, 1, &scissor);
  gpu->CmdBindIndexBuffer(commands, buffers->buffers[LUN_BUFFER_INDICES].buffer, 0, VK_INDEX_TYPE_UINT32);
  gpu->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, LUN_COUNT(sets), sets, 0,
                             NULL);
  const VkDescriptorSet *pictures = &renderer->picture_sets.items[first_set];
  for (uint32_t i = 0; i < pass->draw_count; i++) {
    if (i == 0 || pictures[i] != pictures[i - 1])
      gpu->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, LUN_SET_PICTURES, 1,
                                 &pictures[i], 0, NULL);
    record_draw(renderer, commands, pass, pass->draws[i]);
  }
}

void lun_renderer_draw(lun_renderer *renderer, const lun_frame *frame, uint32_t index,
                       VkCommandBuffer commands) {
  uint32_t first_set = renderer->picture_sets.count;
  for (uint32_t i = index; i < frame->screen_pass_count; i++)
    first_set -= frame->screen_passes[i]->draw_count;
  record_pass(renderer, commands, frame, frame->screen_passes[index], first_set);
}

static void record_layer(lun_renderer *renderer, VkCommandBuffer commands, const lun_frame *frame,
                         const lun_frame_pass *pass) {
  const lun_gpu *gpu = renderer->gpu;
  const lun_resource *texture = lun_mirror_texture(&renderer->mirror, pass->target);
  lun_pixel_rect whole = {.width = texture->width, .height = texture->height};
  lun_image_barrier(gpu, commands, texture->image, LUN_USE_SAMPLE_THEN_DISCARD, LUN_USE_DRAW_TO);
  lun_clearing_pass_begin(gpu, commands, renderer->layer_pass.handle, texture, whole, 0);
  record_pass(renderer, commands, frame, pass, renderer->picture_sets.count - pass->draw_count);
  gpu->CmdEndRenderPass(commands);
  lun_image_barrier(gpu, commands, texture->image, LUN_USE_DRAW_TO, LUN_USE_SAMPLE);
}

static bool have_same_textures(const lun_frame_draw *first, const lun_frame_draw *second) {
  for (int i = 0; i < LUN_DRAW_TEXTURES; i++)
    if (!lun_is_same_texture(first->textures[i], second->textures[i])) return false;
  return true;
}

// Drawing cannot fail, so its pipelines and descriptor sets are made first.
static bool prepare_pass(lun_renderer *renderer, const lun_frame_pass *pass, lun_error *error) {
  const lun_render_pass *render_pass = pass->target ? &renderer->layer_pass : &renderer->screen_pass;
  VkDescriptorSet set = VK_NULL_HANDLE;
  for (uint32_t i = 0; i < pass->draw_count; i++) {
    const lun_frame_draw *draw = pass->draws[i];
    if (!lun_shaders_add_program(renderer->gpu, &renderer->shaders, render_pass, draw->program, error))
      return false;
    bool needs_set = i == 0 || !have_same_textures(draw, pass->draws[i - 1]);
    if (needs_set && !lun_mirror_add_picture_set(&renderer->mirror, draw, &set, error)) return false;
    if (!LUN_PUSH(&renderer->heap, renderer->picture_sets, set)) return lun_out_of_memory(error);
  }
  return true;
}

bool lun_renderer_prepare(lun_renderer *renderer, const lun_frame *frame, VkCommandBuffer commands,
                          lun_error *error) {
  if (renderer->bind_error.code) {
    lun_error_set_as(error, renderer->bind_error.code, "a pipeline's `bind`: %s",
                     renderer->bind_error.message);
    renderer->bind_error = (lun_error){0};
    return false;
  }
  if (!lun_mirror_update(&renderer->mirror, frame, commands, error)) return false;
  if (!lun_mirror_reserve_picture_sets(&renderer->mirror, lun_count_frame_draws(frame), error)) return false;
  renderer->picture_sets.count = 0;
  for (uint32_t i = 0; i < frame->texture_pass_count; i++) {
    if (!prepare_pass(renderer, frame->texture_passes[i], error)) return false;
    record_layer(renderer, commands, frame, frame->texture_passes[i]);
  }
  for (uint32_t i = 0; i < frame->screen_pass_count; i++)
    if (!prepare_pass(renderer, frame->screen_passes[i], error)) return false;
  return true;
}
