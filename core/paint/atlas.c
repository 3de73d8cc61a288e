#include "paint/atlas.h"

enum { LARGEST_SHARED_AREA = 256 * 512, SHELF_STEP = 4, LEAST_SLOTS = 512, MOST_BYTES = 1024 << 20 };

// Its array may be half empty, and the hash table three quarters.
static const size_t ENTRY_BYTES = 2 * sizeof(lun_atlas_entry) + 4 * sizeof(lun_atlas_slot);

static void put_slot(lun_atlas *atlas, lun_atlas_slot slot) {
  uint32_t mask = atlas->slot_count - 1;
  uint32_t at = slot.hash & mask;
  while (atlas->slots[at].entry) at = (at + 1) & mask;
  atlas->slots[at] = slot;
}

static bool grow_slots(lun_atlas *atlas) {
  lun_atlas_slot *old = atlas->slots;
  uint32_t old_count = atlas->slot_count;
  uint32_t count = old_count ? old_count * 2 : LEAST_SLOTS;
  lun_atlas_slot *slots = lun_allocate(atlas->heap, count * sizeof *slots);
  if (!slots) return false;
  atlas->slots = slots;
  atlas->slot_count = count;
  for (uint32_t i = 0; i < old_count; i++)
    if (old[i].entry) put_slot(atlas, old[i]);
  lun_free(atlas->heap, old, old_count * sizeof *old);
  return true;
}

// The slots that follow it move back, if a search for them would have passed through its place.
static void remove_slot(lun_atlas *atlas, uint32_t entry) {
  lun_atlas_slot *slots = atlas->slots;
  uint32_t mask = atlas->slot_count - 1;
  uint32_t gap = lun_atlas_hash(atlas->entries.items[entry - 1].key) & mask;
  while (slots[gap].entry != entry) gap = (gap + 1) & mask;
  for (uint32_t at = (gap + 1) & mask; slots[at].entry; at = (at + 1) & mask) {
    if (((at - slots[at].hash) & mask) < ((at - gap) & mask)) continue;
    slots[gap] = slots[at];
    gap = at;
  }
  slots[gap].entry = 0;
  atlas->used_slots--;
}

static bool refuse(lun_atlas *atlas) {
  atlas->is_full = true;
  return false;
}

static void charge(lun_atlas *atlas, lun_atlas_group *group, size_t bytes) {
  atlas->bytes += bytes;
  group->bytes += bytes;
}

// Starts a shelf on the first page that has room, which may be a new one.
static bool add_shelf(lun_atlas *atlas, int height) {
  uint32_t index = 0;
  while (index < atlas->page_count && atlas->pages[index].used_height + height > LUN_PAGE_SIDE) index++;
  if (index == LUN_MAX_PAGES) return refuse(atlas);
  lun_page *page = &atlas->pages[index];
  if (index == atlas->page_count) {
    page->bitmap = lun_bitmap_create(atlas->heap, LUN_PAGE_SIDE, LUN_PAGE_SIDE);
    if (!page->bitmap) return false;
    atlas->page_count++;
  }
  lun_shelf shelf = {.page = (uint16_t)index, .y = (uint16_t)page->used_height, .height = (uint16_t)height};
  if (!LUN_PUSH(atlas->heap, atlas->shelves, shelf)) return false;
  page->used_height += height;
  charge(atlas, &page->group, (size_t)height * LUN_PAGE_SIDE * sizeof(lun_color));
  return true;
}

// Heights are rounded up, so that things of about one height share a shelf.
static lun_shelf *find_shelf(lun_atlas *atlas, int width, int height) {
  int step = height > 16 * SHELF_STEP ? 4 * SHELF_STEP : SHELF_STEP;
  height = (height + step - 1) / step * step;
  for (uint32_t i = atlas->shelves.count; i-- > 0;) {
    lun_shelf *shelf = &atlas->shelves.items[i];
    if (shelf->height == height && shelf->x + width <= LUN_PAGE_SIDE) return shelf;
  }
  if (!add_shelf(atlas, height)) return NULL;
  return &atlas->shelves.items[atlas->shelves.count - 1];
}

static void mark_for_upload(lun_page *page, int x, int y, int width, int height) {
  bool was_clean = page->x1 == 0;
  if (was_clean || x < page->x0) page->x0 = x;
  if (was_clean || y < page->y0) page->y0 = y;
  if (was_clean || y + height > page->y1) page->y1 = y + height;
  if (x + width > page->x1) page->x1 = x + width;
}

static bool reserve_entry(lun_atlas *atlas) {
  if (atlas->bytes > MOST_BYTES) return refuse(atlas);
  if (atlas->used_slots >= atlas->slot_count / 2 && !grow_slots(atlas)) return false;
  return atlas->free_entries || LUN_RESERVE(atlas->heap, atlas->entries, (size_t)atlas->entries.count + 1);
}

// One must have been reserved.
static lun_atlas_entry *add_entry(lun_atlas *atlas, lun_atlas_group *group, lun_atlas_entry entry) {
  assert(!lun_atlas_find(atlas, entry.key));
  uint32_t number = atlas->free_entries;
  if (number)
    atlas->free_entries = atlas->entries.items[number - 1].next;
  else
    number = ++atlas->entries.count;
  entry.next = group->first_entry;
  group->first_entry = number;
  group->last_used = ++atlas->clock;
  charge(atlas, group, ENTRY_BYTES);
  atlas->entries.items[number - 1] = entry;
  put_slot(atlas, (lun_atlas_slot){.hash = lun_atlas_hash(entry.key), .entry = number});
  atlas->used_slots++;
  return &atlas->entries.items[number - 1];
}

static lun_atlas_entry entry_for(lun_atlas_key key, const lun_bitmap *bitmap) {
  return (lun_atlas_entry){.key = key, .width = (uint16_t)bitmap->width, .height = (uint16_t)bitmap->height};
}

static lun_atlas_entry *add_to_page(lun_atlas *atlas, lun_atlas_key key, const lun_bitmap *bitmap) {
  lun_shelf *shelf = reserve_entry(atlas) ? find_shelf(atlas, bitmap->width, bitmap->height) : NULL;
  if (!shelf) return NULL;
  lun_atlas_entry entry = entry_for(key, bitmap);
  entry.page = shelf->page;
  entry.x = shelf->x;
  entry.y = shelf->y;
  shelf->x += bitmap->width;
  lun_page *page = &atlas->pages[entry.page];
  assert(shelf->x <= LUN_PAGE_SIDE && entry.y + bitmap->height <= page->used_height);
  for (ptrdiff_t row = 0; row < bitmap->height; row++)
    memcpy(page->bitmap->pixels + (entry.y + row) * LUN_PAGE_SIDE + entry.x,
           bitmap->pixels + row * bitmap->width, (size_t)bitmap->width * sizeof(lun_color));
  mark_for_upload(page, entry.x, entry.y, bitmap->width, bitmap->height);
  return add_entry(atlas, &page->group, entry);
}

static lun_atlas_entry *add_picture(lun_atlas *atlas, lun_atlas_key key, lun_bitmap *bitmap) {
  uint32_t index = 0;
  while (index < atlas->pictures.count && atlas->pictures.items[index].bitmap) index++;
  if (index == LUN_MAX_PICTURES) {
    refuse(atlas);
    return NULL;
  }
  if (!reserve_entry(atlas)) return NULL;
  if (index == atlas->pictures.count && !LUN_PUSH(atlas->heap, atlas->pictures, (lun_picture){0}))
    return NULL;
  lun_picture *picture = &atlas->pictures.items[index];
  *picture = (lun_picture){.bitmap = bitmap, .added = ++atlas->clock};
  bitmap->refs++;
  charge(atlas, &picture->group, lun_bitmap_size(bitmap->width, bitmap->height));
  lun_atlas_entry entry = entry_for(key, bitmap);
  entry.picture = (uint16_t)(index + 1);
  return add_entry(atlas, &picture->group, entry);
}

static bool shares_a_page(const lun_bitmap *bitmap) {
  return bitmap->width <= LUN_PAGE_SIDE && bitmap->height <= LUN_PAGE_SIDE / 2 &&
         bitmap->width * bitmap->height <= LARGEST_SHARED_AREA;
}

lun_atlas_entry *lun_atlas_add(lun_atlas *atlas, lun_atlas_key key, lun_bitmap *bitmap) {
  if (!bitmap)
    return reserve_entry(atlas) ? add_entry(atlas, &atlas->blanks, (lun_atlas_entry){.key = key}) : NULL;
  lun_atlas_entry *entry =
      shares_a_page(bitmap) ? add_to_page(atlas, key, bitmap) : add_picture(atlas, key, bitmap);
  lun_bitmap_release(atlas->heap, bitmap);
  return entry;
}

lun_atlas_entry *lun_atlas_add_copy(lun_atlas *atlas, lun_atlas_key key, const lun_bitmap *bitmap) {
  if (!bitmap) return lun_atlas_add(atlas, key, NULL);
  if (shares_a_page(bitmap)) return add_to_page(atlas, key, bitmap);
  lun_bitmap *copy = lun_bitmap_create(atlas->heap, bitmap->width, bitmap->height);
  if (!copy) return NULL;
  lun_bitmap_resample(copy, bitmap, lun_whole_region(bitmap->width, bitmap->height));
  return lun_atlas_add(atlas, key, copy);
}

static void evict(lun_atlas *atlas, lun_atlas_group *group) {
  while (group->first_entry) {
    uint32_t number = group->first_entry;
    lun_atlas_entry *entry = &atlas->entries.items[number - 1];
    remove_slot(atlas, number);
    group->first_entry = entry->next;
    entry->next = atlas->free_entries;
    atlas->free_entries = number;
  }
  assert(group->bytes <= atlas->bytes);
  atlas->bytes -= group->bytes;
  *group = (lun_atlas_group){0};
  atlas->epoch++;
}

void lun_atlas_evict_page(lun_atlas *atlas, uint32_t page) {
  assert(page < atlas->page_count);
  evict(atlas, &atlas->pages[page].group);
  atlas->pages[page] = (lun_page){.bitmap = atlas->pages[page].bitmap};
  uint32_t kept = 0;
  for (uint32_t i = 0; i < atlas->shelves.count; i++)
    if (atlas->shelves.items[i].page != page) atlas->shelves.items[kept++] = atlas->shelves.items[i];
  atlas->shelves.count = kept;
}

void lun_atlas_evict_picture(lun_atlas *atlas, uint32_t picture) {
  assert(picture > 0 && picture <= atlas->pictures.count);
  lun_picture *evicted = &atlas->pictures.items[picture - 1];
  evict(atlas, &evicted->group);
  lun_bitmap_release(atlas->heap, evicted->bitmap);
  *evicted = (lun_picture){0};
  while (atlas->pictures.count && !atlas->pictures.items[atlas->pictures.count - 1].bitmap)
    atlas->pictures.count--;
}

void lun_atlas_evict_blanks(lun_atlas *atlas) { evict(atlas, &atlas->blanks); }

void lun_atlas_clear(lun_atlas *atlas) {
  for (uint32_t page = 0; page < atlas->page_count; page++) lun_atlas_evict_page(atlas, page);
  while (atlas->pictures.count) lun_atlas_evict_picture(atlas, atlas->pictures.count);
  lun_atlas_evict_blanks(atlas);
  assert(atlas->bytes == 0 && atlas->used_slots == 0);
  atlas->is_full = false;
}

void lun_atlas_free(lun_atlas *atlas) {
  lun_atlas_clear(atlas);
  for (uint32_t i = 0; i < atlas->page_count; i++) lun_bitmap_release(atlas->heap, atlas->pages[i].bitmap);
  lun_free(atlas->heap, atlas->slots, atlas->slot_count * sizeof *atlas->slots);
  LUN_ARRAY_FREE(atlas->heap, atlas->entries);
  LUN_ARRAY_FREE(atlas->heap, atlas->shelves);
  LUN_ARRAY_FREE(atlas->heap, atlas->pictures);
}
