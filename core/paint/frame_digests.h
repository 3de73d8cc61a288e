// Digests of all that the pixels of a texture depend on. A digest of 0 means that they can change unseen, as
// with a texture or a pipeline of the game's; it stays 0 whatever is added.
#pragma once

#include "paint/display_list.h"

// `size` is a multiple of 8.
uint64_t lun_digest_bytes(uint64_t digest, const void *bytes, size_t size);
// The quads of a run, and their nodes up to but not including `root`. It adds their number to `looks`.
uint64_t lun_digest_run(uint64_t digest, const lun_display_list *list, lun_run run, uint32_t root,
                        uint64_t *looks);
// Where a node lies on the screen, and how it is clipped, but not how it is faded.
uint64_t lun_digest_placement(uint64_t digest, const lun_display_list *list, uint32_t node);

static inline uint64_t lun_new_digest(const lun_display_list *list) {
  return (uint64_t)list->atlas.epoch + 1;
}
