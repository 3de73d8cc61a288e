// What the last frame cost, and what the instance holds.
#include "instance/parts.h"

#include "asset/upkeep.h"

// The fewest calls that can draw the run. On most screens this needs no look at its quads.
static uint32_t count_draws(lun_instance *instance, lun_run run) {
  uint32_t first = instance->batches.list.count;
  lun_batch_run(&instance->painter.list, run, &instance->batches);
  uint32_t end = instance->batches.list.count;
  uint32_t draws = end - first;
  for (uint32_t i = first; i < end; i++) {
    lun_batch batch = instance->batches.list.items[i];
    if (batch.is_layer) draws += count_draws(instance, lun_layer_contents(batch.run));
  }
  instance->batches.list.count = first;
  return draws;
}

lun_stats lun_instance_stats(lun_instance *instance) {
  uint64_t allocations = instance->env.heap.allocations;
  lun_stats stats = {.views = instance->tree.view_count,
                     .bindings = instance->graph.effect_count,
                     .menus = instance->menus.stack.count,
                     .layouts = instance->last_layouts,
                     .paragraphs = instance->last_paragraphs,
                     .draws = count_draws(instance, (lun_run){0, instance->painter.list.order.count}),
                     .bytes = instance->last_bytes,
                     .allocations = instance->last_allocations,
                     .texture_bytes = instance->painter.list.atlas.bytes,
                     .device_bytes = atomic_load(&instance->env.device_bytes)};
  lun_image_usage images = lun_library_image_usage(&instance->library);
  stats.image_bytes = images.bytes;
  stats.unused_image_bytes = images.unused_bytes;
  stats.heap_bytes = instance->env.heap.bytes;
  // What the counting allocated is no part of the next frame.
  instance->counted_allocations += instance->env.heap.allocations - allocations;
  return stats;
}
