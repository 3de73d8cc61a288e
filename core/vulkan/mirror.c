#include "vulkan/mirror.h"

enum { LEAST_STAGING = 256 << 10, MOST_KEPT_STAGING = 8 << 20 };

static const lun_use DRAWING = {.stages = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
                                          VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                          VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                .access = VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_SHADER_READ_BIT};

typedef struct recording {
  lun_mirror *mirror;
  VkCommandBuffer commands;
  lun_error *error;
  bool has_copied_buffers;
} recording;

bool lun_mirror_retire(lun_mirror *mirror, lun_resource *resource, lun_error *error) {
  if (!resource->allocation.memory && !resource->pool) return true;
  if (!LUN_PUSH(mirror->heap, mirror->slots.items[mirror->slot].retired, *resource))
    return lun_out_of_memory(error);
  *resource = (lun_resource){0};
  return true;
}

static void destroy_all(const lun_gpu *gpu, lun_resources *resources) {
  for (uint32_t i = 0; i < resources->count; i++)
    if (resources->items[i].allocation.memory || resources->items[i].pool)
      lun_resource_destroy(gpu, &resources->items[i]);
  resources->count = 0;
}

bool lun_mirror_add_slots(lun_mirror *mirror, uint32_t count, lun_error *error) {
  if (!LUN_RESERVE(mirror->heap, mirror->slots, count)) return lun_out_of_memory(error);
  while (mirror->slots.count < count) mirror->slots.items[mirror->slots.count++] = (lun_frame_slot){0};
  return true;
}

void lun_mirror_begin_frame(lun_mirror *mirror) {
  assert(mirror->slots.count > 0);
  // What an abandoned frame retired may still be in use by those before it, so its slot is not emptied.
  if (!mirror->repeats_slot) {
    mirror->slot = (mirror->slot + 1) % mirror->slots.count;
    lun_frame_slot *slot = &mirror->slots.items[mirror->slot];
    destroy_all(mirror->gpu, &slot->retired);
    if (slot->staging.size > MOST_KEPT_STAGING) lun_resource_destroy(mirror->gpu, &slot->staging);
  }
  mirror->repeats_slot = false;
  mirror->staged = 0;
  mirror->uploaded = 0;
}

void lun_mirror_abandon_frame(lun_mirror *mirror) { mirror->repeats_slot = true; }

static VkBuffer staging_buffer(const lun_mirror *mirror) {
  return mirror->slots.items[mirror->slot].staging.buffer;
}

// Room in the staging buffer, which may be a new one afterwards. NULL on failure.
static void *stage(const recording *job, size_t size, VkDeviceSize *offset) {
  assert(size > 0 && size % sizeof(uint32_t) == 0);
  lun_mirror *mirror = job->mirror;
  lun_resource *staging = &mirror->slots.items[mirror->slot].staging;
  if (mirror->staged + size > staging->size) {
    // The new one has room for this frame's earlier uploads too, so that the next such frame fits.
    VkDeviceSize earlier = mirror->staged < MOST_KEPT_STAGING ? mirror->staged : 0;
    if (!lun_mirror_retire(mirror, staging, job->error)) return NULL;
    if (!lun_buffer_create(mirror->gpu, staging, size + earlier + LEAST_STAGING,
                           VK_BUFFER_USAGE_TRANSFER_SRC_BIT, job->error))
      return NULL;
    mirror->staged = 0;
  }
  *offset = mirror->staged;
  mirror->staged += size;
  mirror->uploaded += size;
  return (char *)staging->mapped + *offset;
}

// No barrier comes first. The last frame that read this set of buffers has finished, and those in flight read
// others, so they can overlap with the copies.
static bool update_buffer(recording *job, lun_device_buffers *set, int index,
                          const lun_buffer_update *update) {
  lun_mirror *mirror = job->mirror;
  lun_resource *buffer = &set->buffers[index];
  if (update->new_size) {
    VkBufferUsageFlags usage =
        index == LUN_BUFFER_INDICES ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT : VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    if (!lun_mirror_retire(mirror, &set->descriptor, job->error)) return false;
    if (!lun_mirror_retire(mirror, buffer, job->error)) return false;
    if (!lun_buffer_create(mirror->gpu, buffer, update->new_size, usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                           job->error))
      return false;
  }
  if (!update->range_count) return true;
  if (!LUN_RESERVE(mirror->heap, mirror->copies, update->range_count)) return lun_out_of_memory(job->error);
  size_t total = 0;
  for (uint32_t i = 0; i < update->range_count; i++) total += update->ranges[i].size;
  VkDeviceSize offset;
  char *staged = stage(job, total, &offset);
  if (!staged) return false;
  for (uint32_t i = 0; i < update->range_count; i++) {
    lun_buffer_range range = update->ranges[i];
    assert(range.offset + range.size <= buffer->size);
    memcpy(staged, range.bytes, range.size);
    mirror->copies.items[i] =
        (VkBufferCopy){.srcOffset = offset, .dstOffset = range.offset, .size = range.size};
    staged += range.size;
    offset += range.size;
  }
  mirror->gpu->CmdCopyBuffer(job->commands, staging_buffer(mirror), buffer->buffer, update->range_count,
                             mirror->copies.items);
  job->has_copied_buffers = true;
  return true;
}

static bool update_descriptor(const recording *job, lun_device_buffers *set) {
  lun_mirror *mirror = job->mirror;
  if (set->descriptor.set) return true;
  VkDescriptorPoolSize contents = {.type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                   .descriptorCount = LUN_STREAM_COUNT};
  if (!lun_resource_add_set(mirror->gpu, &set->descriptor, mirror->shaders->buffers_layout, contents,
                            job->error))
    return false;
  for (uint32_t i = 0; i < LUN_STREAM_COUNT; i++) {
    assert(set->buffers[i].buffer);
    VkDescriptorBufferInfo buffer = {.buffer = set->buffers[i].buffer, .range = VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set->descriptor.set,
                                  .dstBinding = i,
                                  .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  .pBufferInfo = &buffer};
    mirror->gpu->UpdateDescriptorSets(mirror->gpu->device, 1, &write, 0, NULL);
  }
  return true;
}

static bool update_buffers(recording *job, const lun_frame *frame) {
  lun_mirror *mirror = job->mirror;
  assert(frame->buffer_set < mirror->slots.count);
  while (mirror->buffer_sets.count <= frame->buffer_set)
    if (!LUN_PUSH(mirror->heap, mirror->buffer_sets, (lun_device_buffers){0}))
      return lun_out_of_memory(job->error);
  lun_device_buffers *set = &mirror->buffer_sets.items[frame->buffer_set];
  for (int i = 0; i < LUN_BUFFER_COUNT; i++)
    if (!update_buffer(job, set, i, frame->buffers[i])) return false;
  return update_descriptor(job, set);
}

const lun_resource *lun_mirror_texture(const lun_mirror *mirror, uint32_t id) {
  assert(id < mirror->textures.count && mirror->textures.items[id].view);
  return &mirror->textures.items[id];
}

bool lun_mirror_reserve_picture_sets(lun_mirror *mirror, uint32_t count, lun_error *error) {
  enum { SPARE_SETS = 8 };
  const lun_gpu *gpu = mirror->gpu;
  lun_frame_slot *slot = &mirror->slots.items[mirror->slot];
  if (slot->pictures && count <= slot->picture_set_capacity) {
    gpu->ResetDescriptorPool(gpu->device, slot->pictures, 0);
    return true;
  }
  gpu->DestroyDescriptorPool(gpu->device, slot->pictures, NULL);
  slot->picture_set_capacity = count + count / 2 + SPARE_SETS;
  VkDescriptorPoolSize contents = {.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                   .descriptorCount = slot->picture_set_capacity * LUN_PICTURES_A_DRAW};
  VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                     .maxSets = slot->picture_set_capacity,
                                     .poolSizeCount = 1,
                                     .pPoolSizes = &contents};
  return LUN_CREATE(gpu, DescriptorPool, &info, &slot->pictures, "create a descriptor pool", error);
}

bool lun_mirror_add_picture_set(const lun_mirror *mirror, const lun_frame_draw *draw, VkDescriptorSet *set,
                                lun_error *error) {
  const lun_gpu *gpu = mirror->gpu;
  if (!lun_descriptor_set_allocate(gpu, mirror->slots.items[mirror->slot].pictures,
                                   mirror->shaders->pictures_layout, set, error))
    return false;
  VkImageView views[LUN_PICTURES_A_DRAW];
  for (uint32_t i = 0; i < LUN_PICTURES_A_DRAW; i++) {
    const lun_draw_texture *picture = &draw->textures[1 + i];
    if (picture->texture)
      views[i] = lun_mirror_texture(mirror, picture->texture)->view;
    else
      memcpy(&views[i], &picture->host_handle, sizeof picture->host_handle);
  }
  lun_write_texture_set(gpu, mirror->shaders, *set, views, LUN_PICTURES_A_DRAW);
  return true;
}

static bool add_atlas_set(const recording *job, lun_resource *atlas) {
  const lun_mirror *mirror = job->mirror;
  VkDescriptorPoolSize contents = {.type = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, .descriptorCount = 1};
  if (!lun_resource_add_set(mirror->gpu, atlas, mirror->shaders->atlas_layout, contents, job->error))
    return false;
  lun_write_texture_set(mirror->gpu, mirror->shaders, atlas->set, &atlas->view, 1);
  return true;
}

static bool change_texture(const recording *job, const lun_texture_change *change) {
  lun_mirror *mirror = job->mirror;
  const lun_gpu *gpu = mirror->gpu;
  while (mirror->textures.count <= change->texture)
    if (!LUN_PUSH(mirror->heap, mirror->textures, (lun_resource){0})) return lun_out_of_memory(job->error);
  lun_resource *texture = &mirror->textures.items[change->texture];
  if (!lun_mirror_retire(mirror, texture, job->error)) return false;
  if (!change->width) return true;

  VkImageUsageFlags written =
      change->is_target ? VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT : VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  lun_image_info info = {.width = change->width,
                         .height = change->height,
                         .array_layers = change->pages,
                         .format = LUN_TEXTURE_FORMAT,
                         .usage = written | VK_IMAGE_USAGE_SAMPLED_BIT,
                         .pass = change->is_target ? mirror->layer_pass : VK_NULL_HANDLE};
  if (!lun_image_create(gpu, texture, &info, job->error)) return false;
  if (change->pages && !add_atlas_set(job, texture)) return false;
  texture->is_undefined = true;
  return true;
}

static bool upload_pixels(const recording *job, const lun_texture_upload *upload) {
  const lun_gpu *gpu = job->mirror->gpu;
  const lun_resource *texture = lun_mirror_texture(job->mirror, upload->texture);
  lun_pixel_rect area = upload->area;
  assert(area.x + area.width <= texture->width && area.y + area.height <= texture->height);
  VkBufferImageCopy copy = {.imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT,
                                                 .baseArrayLayer = upload->page,
                                                 .layerCount = 1},
                            .imageOffset = {(int32_t)area.x, (int32_t)area.y, 0},
                            .imageExtent = {area.width, area.height, 1}};
  size_t row_size = area.width * sizeof *upload->pixels;
  char *staged = stage(job, row_size * area.height, &copy.bufferOffset);
  if (!staged) return false;
  for (size_t row = 0; row < area.height; row++)
    memcpy(staged + row * row_size, upload->pixels + row * upload->row_length, row_size);
  gpu->CmdCopyBufferToImage(job->commands, staging_buffer(job->mirror), texture->image,
                            LUN_USE_COPY_TO.layout, 1, &copy);
  return true;
}

// The uploads are all to one texture, so they share a pair of barriers.
static bool upload_to_texture(const recording *job, const lun_texture_upload *const *uploads,
                              uint32_t count) {
  const lun_gpu *gpu = job->mirror->gpu;
  lun_resource *texture = &job->mirror->textures.items[uploads[0]->texture];
  lun_use before = uploads[0]->is_idle ? LUN_USE_IDLE : LUN_USE_SAMPLE;
  if (texture->is_undefined) before = LUN_USE_NONE;
  texture->is_undefined = false;
  lun_image_barrier(gpu, job->commands, texture->image, before, LUN_USE_COPY_TO);
  for (uint32_t i = 0; i < count; i++)
    if (!upload_pixels(job, uploads[i])) return false;
  lun_image_barrier(gpu, job->commands, texture->image, LUN_USE_COPY_TO, LUN_USE_SAMPLE);
  return true;
}

// Afterwards every texture is ready to be sampled.
static bool update_textures(const recording *job, const lun_frame *frame) {
  for (uint32_t i = 0; i < frame->texture_change_count; i++)
    if (!change_texture(job, frame->texture_changes[i])) return false;
  const lun_texture_upload *const *uploads = frame->texture_uploads;
  for (uint32_t first = 0; first < frame->texture_upload_count;) {
    uint32_t end = first + 1;
    while (end < frame->texture_upload_count && uploads[end]->texture == uploads[first]->texture) end++;
    if (!upload_to_texture(job, &uploads[first], end - first)) return false;
    first = end;
  }
  for (uint32_t i = 0; i < frame->texture_change_count; i++) {
    lun_resource *texture = &job->mirror->textures.items[frame->texture_changes[i]->texture];
    if (!texture->is_undefined) continue;
    lun_image_barrier(job->mirror->gpu, job->commands, texture->image, LUN_USE_NONE, LUN_USE_SAMPLE);
    texture->is_undefined = false;
  }
  return true;
}

static bool retire_everything(lun_mirror *mirror, lun_error *error) {
  for (uint32_t set = 0; set < mirror->buffer_sets.count; set++)
    for (int i = 0; i < LUN_BUFFER_COUNT; i++)
      if (!lun_mirror_retire(mirror, &mirror->buffer_sets.items[set].buffers[i], error)) return false;
  for (uint32_t i = 0; i < mirror->textures.count; i++)
    if (!lun_mirror_retire(mirror, &mirror->textures.items[i], error)) return false;
  return true;
}

bool lun_mirror_update(lun_mirror *mirror, const lun_frame *frame, VkCommandBuffer commands,
                       lun_error *error) {
  if (frame->starts_over && !retire_everything(mirror, error)) return false;
  recording job = {.mirror = mirror, .commands = commands, .error = error};
  bool has_buffers = update_buffers(&job, frame);
  // The commands of a frame that failed may still be submitted, so this barrier comes either way.
  if (job.has_copied_buffers) lun_memory_barrier(mirror->gpu, commands, LUN_USE_COPY_TO, DRAWING);
  return has_buffers && update_textures(&job, frame);
}

void lun_mirror_destroy(lun_mirror *mirror) {
  const lun_gpu *gpu = mirror->gpu;
  lun_heap *heap = mirror->heap;
  for (uint32_t i = 0; i < mirror->slots.count; i++) {
    destroy_all(gpu, &mirror->slots.items[i].retired);
    LUN_ARRAY_FREE(heap, mirror->slots.items[i].retired);
    lun_resource_destroy(gpu, &mirror->slots.items[i].staging);
    gpu->DestroyDescriptorPool(gpu->device, mirror->slots.items[i].pictures, NULL);
  }
  for (uint32_t i = 0; i < mirror->buffer_sets.count; i++) {
    lun_device_buffers *set = &mirror->buffer_sets.items[i];
    for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++)
      lun_resource_destroy(gpu, &set->buffers[buffer]);
    lun_resource_destroy(gpu, &set->descriptor);
  }
  destroy_all(gpu, &mirror->textures);
  LUN_ARRAY_FREE(heap, mirror->textures);
  LUN_ARRAY_FREE(heap, mirror->buffer_sets);
  LUN_ARRAY_FREE(heap, mirror->slots);
  LUN_ARRAY_FREE(heap, mirror->copies);
}
