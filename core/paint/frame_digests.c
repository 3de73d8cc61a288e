#include "paint/frame_digests.h"

static uint64_t mix_in(uint64_t digest, const void *record, size_t size) {
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, (const char *)record + at, sizeof word);
    digest = (digest ^ word) * 0x9e3779b97f4a7c15U;
    digest ^= digest >> 32;
  }
  return digest;
}

uint64_t lun_digest_bytes(uint64_t digest, const void *bytes, size_t size) {
  return digest ? mix_in(digest, bytes, size) | 1 : 0;
}

uint64_t lun_digest_run(uint64_t digest, const lun_display_list *list, lun_run run, uint32_t root,
                        uint64_t *looks) {
  *looks += run.end - run.first;
  if (!digest) return 0;
  const uint32_t *order = list->order.items;
  uint32_t last_node = root;
  uint32_t last_parent = root;
  for (uint32_t at = run.first; at < run.end; at++) {
    if (!order[at]) continue;
    const lun_quad *quad = lun_quad_at(list, order[at]);
    if (lun_quad_host_pipeline(quad) || lun_quad_picture(quad) >= LUN_FIRST_HOST_PICTURE) return 0;
    digest = mix_in(digest, quad, sizeof *quad);
    if (!quad->node || quad->node == last_node) continue;
    // The way up from the last quad's node is in the digest already.
    for (uint32_t node = quad->node; node && node != root && node != last_node && node != last_parent;
         node = lun_node_at(list, node)->parent) {
      digest = mix_in(digest, lun_node_at(list, node), sizeof(lun_node));
      *looks += 1;
    }
    last_node = quad->node;
    last_parent = lun_node_at(list, last_node)->parent;
  }
  return digest | 1;
}

uint64_t lun_digest_placement(uint64_t digest, const lun_display_list *list, uint32_t index) {
  enum { BITS_BELOW_OPACITY = 0xffff };
  while (index) {
    lun_node node = *lun_node_at(list, index);
    if (!(node.bits & LUN_NODE_CLIP)) node.bits &= BITS_BELOW_OPACITY;
    digest = lun_digest_bytes(digest, &node, sizeof node);
    index = node.parent;
  }
  return digest;
}
