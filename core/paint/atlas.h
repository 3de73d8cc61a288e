// Everything that quads sample: glyphs, images and gradient ramps. Small things share the pages of one
// array texture; a large one is a picture, with a texture of its own.
//
// Entries are not freed singly, but a page or a picture at a time. eviction.h chooses which.
#pragma once

#include "image/bitmap.h"

enum { LUN_PAGE_SIDE = 1024, LUN_MAX_PAGES = 64, LUN_MAX_PICTURES = 1023 };

typedef struct lun_atlas_key {
  uint64_t high, low;
} lun_atlas_key;

typedef struct lun_atlas_entry {
  lun_atlas_key key;
  uint16_t x, y, width, height;
  int16_t left, top;      // a glyph's bearing
  uint16_t page, picture; // a picture counts from 1
  float magnified;        // how much larger a glyph is drawn than it is stored
  lun_color whitener;     // sets the colour's channels for a glyph that has colours of its own
  uint32_t next;          // the following entry of its page, counted from 1, or 0
  bool has_been_shown;
} lun_atlas_entry;

// What is evicted together.
typedef struct lun_atlas_group {
  uint32_t first_entry; // counted from 1, or 0
  size_t bytes;
  uint64_t last_used; // by the atlas's clock
} lun_atlas_group;

typedef struct lun_page {
  lun_bitmap *bitmap;
  lun_atlas_group group;
  int used_height;
  int x0, y0, x1, y1; // what no frame has uploaded yet; x1 is 0 if there is nothing
} lun_page;

typedef struct lun_picture {
  lun_bitmap *bitmap; // NULL if its number is free
  lun_atlas_group group;
  uint64_t added; // by the atlas's clock; 0 if its number is free
} lun_picture;

typedef struct lun_shelf {
  uint16_t page, x, y, height; // x: where the next entry goes
} lun_shelf;

typedef struct lun_atlas_slot {
  uint32_t hash;
  uint32_t entry; // counted from 1, or 0 if the slot is empty
} lun_atlas_slot;

typedef struct lun_atlas {
  lun_heap *heap;
  LUN_ARRAY(lun_atlas_entry) entries;
  uint32_t free_entries; // linked as those of a page are
  lun_atlas_slot *slots; // a hash table, at most half full
  uint32_t used_slots, slot_count;
  lun_page pages[LUN_MAX_PAGES];
  uint32_t page_count;
  LUN_ARRAY(lun_shelf) shelves;
  LUN_ARRAY(lun_picture) pictures; // the last one is not free
  lun_atlas_group blanks;          // the entries that have no pixels
  size_t bytes;
  size_t budget;  // beyond this, something should be evicted
  uint64_t clock; // goes up with each entry that is added
  uint32_t epoch; // goes up with each eviction
  bool is_full;   // something was refused
} lun_atlas;

static inline uint32_t lun_atlas_hash(lun_atlas_key key) {
  return (uint32_t)((key.high + key.low * 0x9e3779b1U) * 0x9e3779b97f4a7c15U >> 40);
}

// Entries stay where they are until the next one is added.
static inline lun_atlas_entry *lun_atlas_find(const lun_atlas *atlas, lun_atlas_key key) {
  if (!atlas->slots) return NULL;
  uint32_t hash = lun_atlas_hash(key);
  for (uint32_t at = hash;; at++) {
    lun_atlas_slot slot = atlas->slots[at & (atlas->slot_count - 1)];
    if (!slot.entry) return NULL;
    lun_atlas_entry *entry = &atlas->entries.items[slot.entry - 1];
    if (slot.hash == hash && entry->key.high == key.high && entry->key.low == key.low) return entry;
  }
}

// The key must be new. `bitmap` is NULL for something with no pixels. Both give NULL if there is no room.
// The first takes over the reference to the bitmap, and the second only reads it.
lun_atlas_entry *lun_atlas_add(lun_atlas *atlas, lun_atlas_key key, lun_bitmap *bitmap);
lun_atlas_entry *lun_atlas_add_copy(lun_atlas *atlas, lun_atlas_key key, const lun_bitmap *bitmap);

// Quads that sample what these take away must be made again before they are next drawn.
void lun_atlas_evict_page(lun_atlas *atlas, uint32_t page);
void lun_atlas_evict_picture(lun_atlas *atlas, uint32_t picture);
void lun_atlas_evict_blanks(lun_atlas *atlas);
void lun_atlas_clear(lun_atlas *atlas);

void lun_atlas_free(lun_atlas *atlas);
