#include "paint/frame_signatures.h"

#include "paint/frame_variants.h"

typedef struct lun_quad_signature {
  uint32_t node, host_pipeline;
  uint16_t picture;
  uint8_t kind, variant;
  uint32_t size_class; // this decides only how fast the draws are, so it is coarse
} lun_quad_signature;

static lun_quad_signature quad_signature(const lun_quad *quad) {
  float area = lun_box_area(quad->rect);
  return (lun_quad_signature){.node = quad->node,
                              .host_pipeline = lun_quad_host_pipeline(quad),
                              .picture = (uint16_t)lun_quad_picture(quad),
                              .kind = (uint8_t)(quad->shape & LUN_QUAD_KIND),
                              .variant = (uint8_t)lun_quad_variant(quad),
                              .size_class = area >= LUN_LARGE_QUAD_AREA ? (uint32_t)ilogbf(area) : 0};
}

// Below a node with a general bit, the way to the root makes no difference.
static uint32_t node_signature(const lun_node *node) {
  return node->bits & LUN_GENERAL_NODE_BITS ? UINT32_MAX - (node->bits & LUN_NODE_OVAL) : node->parent;
}

// Both of these return whether a signature changed.
static bool update_quads(lun_signatures *signatures, const lun_display_list *list, lun_byte_range range) {
  bool changed = false;
  uint32_t end = (range.offset + range.size) / sizeof(lun_quad);
  assert(end <= signatures->quads.count);
  for (uint32_t i = range.offset / sizeof(lun_quad); i < end; i++) {
    lun_quad_signature signature = quad_signature(lun_quad_at(list, i));
    changed |= memcmp(&signature, &signatures->quads.items[i], sizeof signature) != 0;
    signatures->quads.items[i] = signature;
  }
  return changed;
}

static bool update_nodes(lun_signatures *signatures, const lun_display_list *list, lun_byte_range range) {
  bool changed = false;
  uint32_t end = (range.offset + range.size) / sizeof(lun_node);
  assert(end <= signatures->nodes.count);
  for (uint32_t i = range.offset / sizeof(lun_node); i < end; i++) {
    uint32_t signature = node_signature(lun_node_at(list, i));
    changed |= signature != signatures->nodes.items[i];
    signatures->nodes.items[i] = signature;
  }
  return changed;
}

static bool grow(lun_signatures *signatures, const lun_display_list *list) {
  lun_heap *heap = list->atlas.heap;
  if (!LUN_RESERVE(heap, signatures->quads, list->quads.count)) return false;
  if (!LUN_RESERVE(heap, signatures->nodes, list->nodes.count)) return false;
  while (signatures->quads.count < list->quads.count)
    signatures->quads.items[signatures->quads.count++] = (lun_quad_signature){0};
  while (signatures->nodes.count < list->nodes.count) signatures->nodes.items[signatures->nodes.count++] = 0;
  return true;
}

bool lun_signatures_update(lun_signatures *signatures, const lun_display_list *list,
                           const lun_byte_ranges *changes, bool *changed) {
  if (!grow(signatures, list)) return false;
  *changed = changes[LUN_BUFFER_ORDER].count > 0;
  const lun_byte_ranges *quads = &changes[LUN_BUFFER_QUADS];
  for (uint32_t i = 0; i < quads->count; i++) *changed |= update_quads(signatures, list, quads->items[i]);
  const lun_byte_ranges *nodes = &changes[LUN_BUFFER_NODES];
  for (uint32_t i = 0; i < nodes->count; i++) *changed |= update_nodes(signatures, list, nodes->items[i]);
  return true;
}

void lun_signatures_free(lun_heap *heap, lun_signatures *signatures) {
  LUN_ARRAY_FREE(heap, signatures->quads);
  LUN_ARRAY_FREE(heap, signatures->nodes);
}
