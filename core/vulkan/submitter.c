#include "vulkan/submitter.h"

enum { START_TIME, END_TIME, TIMESTAMP_COUNT };

static bool create_timestamps(lun_submitter *submitter, lun_error *error) {
  const lun_gpu *gpu = &submitter->device->gpu;
  if (!gpu->properties.limits.timestampComputeAndGraphics)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "the Vulkan device has no timestamps");
  VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                .queryCount = TIMESTAMP_COUNT};
  return LUN_CREATE(gpu, QueryPool, &info, &submitter->timestamps, "create a query pool", error);
}

bool lun_submitter_init(lun_submitter *submitter, const lun_device *device, bool is_timed, lun_error *error) {
  const lun_gpu *gpu = &device->gpu;
  *submitter = (lun_submitter){.device = device};
  VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                  .queueFamilyIndex = device->queue_family};
  if (!LUN_CREATE(gpu, CommandPool, &pool, &submitter->pool, "create a command pool", error)) return false;
  VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = submitter->pool,
                                        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
                                        .commandBufferCount = 1};
  VkResult result = gpu->AllocateCommandBuffers(gpu->device, &buffer, &submitter->commands);
  if (!lun_vulkan_ok(result, "allocate command buffers", error)) return false;
  VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  if (!LUN_CREATE(gpu, Fence, &fence, &submitter->fence, "create a fence", error)) return false;
  return !is_timed || create_timestamps(submitter, error);
}

void lun_submitter_destroy(lun_submitter *submitter) {
  if (!submitter->device) return;
  const lun_gpu *gpu = &submitter->device->gpu;
  gpu->DeviceWaitIdle(gpu->device);
  gpu->DestroyQueryPool(gpu->device, submitter->timestamps, NULL);
  gpu->DestroyFence(gpu->device, submitter->fence, NULL);
  gpu->DestroyCommandPool(gpu->device, submitter->pool, NULL);
  *submitter = (lun_submitter){0};
}

static bool finish(lun_submitter *submitter, lun_error *error) {
  if (!submitter->is_in_flight) return true;
  const lun_gpu *gpu = &submitter->device->gpu;
  VkResult result = gpu->WaitForFences(gpu->device, 1, &submitter->fence, VK_TRUE, UINT64_MAX);
  if (!lun_vulkan_ok(result, "finish a frame", error)) return false;
  if (!lun_vulkan_ok(gpu->ResetFences(gpu->device, 1, &submitter->fence), "reset a fence", error))
    return false;
  submitter->is_in_flight = false;
  return true;
}

bool lun_submitter_begin(lun_submitter *submitter, lun_error *error) {
  const lun_gpu *gpu = &submitter->device->gpu;
  VkCommandBuffer commands = submitter->commands;
  VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                    .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  if (!finish(submitter, error)) return false;
  if (!lun_vulkan_ok(gpu->ResetCommandBuffer(commands, 0), "start a frame", error)) return false;
  if (!lun_vulkan_ok(gpu->BeginCommandBuffer(commands, &begin), "start a frame", error)) return false;
  if (!submitter->timestamps) return true;
  gpu->CmdResetQueryPool(commands, submitter->timestamps, 0, TIMESTAMP_COUNT);
  gpu->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, submitter->timestamps, START_TIME);
  return true;
}

void lun_submitter_stop_timing(const lun_submitter *submitter) {
  if (!submitter->timestamps) return;
  submitter->device->gpu.CmdWriteTimestamp(submitter->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                           submitter->timestamps, END_TIME);
}

bool lun_submitter_run(lun_submitter *submitter, lun_error *error) {
  assert(!submitter->is_in_flight);
  const lun_gpu *gpu = &submitter->device->gpu;
  if (!lun_vulkan_ok(gpu->EndCommandBuffer(submitter->commands), "record a frame", error)) return false;
  VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &submitter->commands};
  VkResult result = gpu->QueueSubmit(submitter->device->queue, 1, &submit, submitter->fence);
  if (!lun_vulkan_ok(result, "submit a frame", error)) return false;
  submitter->is_in_flight = true;
  return finish(submitter, error);
}

double lun_submitter_seconds(const lun_submitter *submitter) {
  if (!submitter->timestamps) return 0;
  const lun_gpu *gpu = &submitter->device->gpu;
  uint64_t ticks[TIMESTAMP_COUNT];
  VkResult result =
      gpu->GetQueryPoolResults(gpu->device, submitter->timestamps, 0, TIMESTAMP_COUNT, sizeof ticks, ticks,
                               sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
  if (result != VK_SUCCESS) return 0;
  return (double)(ticks[END_TIME] - ticks[START_TIME]) * gpu->properties.limits.timestampPeriod * 1e-9;
}
