#include "paint/frame_uploads.h"

// OpenGL reads the buffers from textures, and cannot upload less than a texel.
enum { RANGE_STEP = 16 };
// A device takes longer to start a copy than to copy a gap of this many bytes. A few copies do not matter.
enum { LARGEST_JOINED_GAP = 1024, FEW_RANGES = 16 };

lun_stream *lun_buffer_stream(lun_display_list *list, int buffer) {
  assert(buffer < LUN_STREAM_COUNT);
  if (buffer == LUN_BUFFER_NODES) return &list->nodes;
  return buffer == LUN_BUFFER_QUADS ? &list->quads : &list->order;
}

static bool take_marks(lun_heap *heap, lun_stream *stream, lun_byte_ranges *ranges) {
  ranges->count = 0;
  uint32_t first;
  uint32_t count;
  while (lun_stream_take(stream, &first, &count)) {
    lun_byte_range range = {.offset = first * stream->stride, .size = count * stream->stride};
    if (!LUN_PUSH(heap, *ranges, range)) return false;
  }
  return true;
}

// Rounds the ranges outwards, and joins neighbours. `joined` may be `ranges` itself.
static bool join_ranges(lun_heap *heap, const lun_byte_ranges *ranges, lun_byte_ranges *joined) {
  uint32_t count = ranges->count;
  uint32_t largest_gap = count > FEW_RANGES ? LARGEST_JOINED_GAP : 0;
  if (!LUN_RESERVE(heap, *joined, count)) return false;
  joined->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    lun_byte_range range = ranges->items[i];
    uint32_t start = range.offset / RANGE_STEP * RANGE_STEP;
    uint32_t end = (range.offset + range.size + RANGE_STEP - 1) / RANGE_STEP * RANGE_STEP;
    lun_byte_range *last = joined->count ? &joined->items[joined->count - 1] : NULL;
    if (last && start <= last->offset + last->size + largest_gap)
      last->size = end - last->offset;
    else
      joined->items[joined->count++] = (lun_byte_range){.offset = start, .size = end - start};
  }
  return true;
}

// This frame's set lacks the changes of every frame since it was last used.
static void mark_missed_changes(const lun_upload_plan *plan, int buffer, lun_stream *stream) {
  for (uint32_t set = 0; set < plan->sets.count; set++) {
    const lun_byte_ranges *changes = &plan->sets.items[set].changes[buffer];
    for (uint32_t i = 0; i < changes->count; i++)
      lun_stream_mark_range(stream, changes->items[i].offset / stream->stride,
                            changes->items[i].size / stream->stride);
  }
}

static bool grow_buffer(lun_upload_plan *plan, int buffer, uint32_t size) {
  lun_buffer_set *set = &plan->sets.items[plan->set];
  plan->new_sizes[buffer] = 0;
  if (size <= set->sizes[buffer]) return false;
  plan->new_sizes[buffer] = size;
  set->sizes[buffer] = size;
  return true;
}

static bool plan_buffer(lun_upload_plan *plan, int buffer, lun_stream *stream) {
  lun_heap *heap = &plan->env->heap;
  if (!take_marks(heap, stream, &plan->changed[buffer])) return false;
  if (!join_ranges(heap, &plan->changed[buffer], &plan->sets.items[plan->set].changes[buffer])) return false;
  // The shaders need a buffer to be bound even while its stream is empty.
  uint32_t size = stream->capacity ? stream->capacity * stream->stride : RANGE_STEP;
  if (grow_buffer(plan, buffer, size))
    lun_stream_mark_all(stream);
  else
    mark_missed_changes(plan, buffer, stream);
  lun_byte_ranges *ranges = &plan->ranges[buffer];
  if (!take_marks(heap, stream, ranges)) return false;
  return join_ranges(heap, ranges, ranges);
}

static bool plan_buffers(lun_upload_plan *plan, lun_display_list *list, bool starts_over) {
  plan->set = starts_over ? 0 : (plan->set + 1) % plan->set_count;
  if (plan->set == plan->sets.count && !LUN_PUSH(&plan->env->heap, plan->sets, (lun_buffer_set){0}))
    return false;
  if (starts_over) {
    for (uint32_t i = 0; i < plan->sets.count; i++)
      memset(plan->sets.items[i].sizes, 0, sizeof plan->sets.items[i].sizes);
    for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++)
      lun_stream_mark_all(lun_buffer_stream(list, buffer));
  }
  for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++)
    if (!plan_buffer(plan, buffer, lun_buffer_stream(list, buffer))) return false;
  uint32_t quad_count = plan->sets.items[plan->set].sizes[LUN_BUFFER_ORDER] / list->order.stride;
  grow_buffer(plan, LUN_BUFFER_INDICES, quad_count * LUN_INDICES_A_QUAD * (uint32_t)sizeof(uint32_t));
  return true;
}

uint32_t lun_atlas_texture(const lun_upload_plan *plan) { return LUN_FIRST_ATLAS_TEXTURE + plan->atlas_copy; }

static void include_area(lun_pixel_rect *bounds, lun_pixel_rect area) {
  if (!bounds->width) *bounds = area;
  uint32_t right = bounds->x + bounds->width;
  uint32_t bottom = bounds->y + bounds->height;
  if (area.x + area.width > right) right = area.x + area.width;
  if (area.y + area.height > bottom) bottom = area.y + area.height;
  if (area.x < bounds->x) bounds->x = area.x;
  if (area.y < bounds->y) bounds->y = area.y;
  bounds->width = right - bounds->x;
  bounds->height = bottom - bounds->y;
}

// Tells every copy what it now lacks. Returns whether anything was added.
static bool take_page_changes(lun_upload_plan *plan, lun_atlas *atlas) {
  bool has_changed = false;
  for (uint32_t index = 0; index < atlas->page_count; index++) {
    lun_page *page = &atlas->pages[index];
    lun_pixel_rect area = {.x = (uint32_t)page->x0,
                           .y = (uint32_t)page->y0,
                           .width = (uint32_t)(page->x1 - page->x0),
                           .height = (uint32_t)(page->y1 - page->y0)};
    page->x0 = page->y0 = page->x1 = page->y1 = 0;
    if (!area.width || !area.height) continue;
    has_changed = true;
    for (uint32_t i = 0; i < plan->atlas_copies.count; i++)
      include_area(&plan->atlas_copies.items[i].missing[index], area);
  }
  return has_changed;
}

// This frame then samples the new copy.
static bool add_atlas_copy(lun_upload_plan *plan, const lun_atlas *atlas) {
  lun_atlas_copy copy = {0};
  for (uint32_t i = 0; i < atlas->page_count; i++)
    copy.missing[i] =
        (lun_pixel_rect){.width = LUN_PAGE_SIDE, .height = (uint32_t)atlas->pages[i].used_height};
  plan->atlas_copy = plan->atlas_copies.count;
  lun_texture_change change = {.texture = lun_atlas_texture(plan),
                               .width = LUN_PAGE_SIDE,
                               .height = LUN_PAGE_SIDE,
                               .pages = plan->uploaded.atlas_pages};
  assert(change.texture < LUN_FIRST_PICTURE_TEXTURE);
  if (!LUN_PUSH(&plan->env->heap, plan->atlas_copies, copy)) return false;
  return LUN_PUSH(&plan->env->heap, plan->texture_changes, change);
}

static bool grow_atlas(lun_upload_plan *plan, const lun_atlas *atlas, uint32_t needed_pages) {
  for (uint32_t i = 1; i < plan->atlas_copies.count; i++) {
    lun_texture_change drop = {.texture = LUN_FIRST_ATLAS_TEXTURE + i};
    if (!LUN_PUSH(&plan->env->heap, plan->texture_changes, drop)) return false;
  }
  plan->atlas_copies.count = 0;
  // It gets spare pages, because growing means uploading every page again.
  plan->uploaded.atlas_pages = needed_pages + needed_pages / 2;
  return add_atlas_copy(plan, atlas);
}

// If all are in use and another would take too much memory, the frame keeps its copy, and its upload waits.
static bool move_to_idle_copy(lun_upload_plan *plan, const lun_atlas *atlas) {
  for (uint32_t i = 0; i < plan->atlas_copies.count; i++) {
    if (plan->atlas_copies.items[i].frames_until_idle) continue;
    plan->atlas_copy = i;
    return true;
  }
  bool has_room = plan->atlas_copies.count * plan->uploaded.atlas_pages <= LUN_MAX_COPIED_PAGES;
  return !has_room || add_atlas_copy(plan, atlas);
}

static bool upload_missing_areas(lun_upload_plan *plan, const lun_atlas *atlas) {
  lun_atlas_copy *copy = &plan->atlas_copies.items[plan->atlas_copy];
  for (uint32_t page = 0; page < atlas->page_count; page++) {
    lun_pixel_rect area = copy->missing[page];
    copy->missing[page] = (lun_pixel_rect){0};
    if (!area.width || !area.height) continue;
    assert(area.x + area.width <= LUN_PAGE_SIDE && area.y + area.height <= LUN_PAGE_SIDE);
    const lun_color *pixels = atlas->pages[page].bitmap->pixels;
    lun_texture_upload upload = {.texture = lun_atlas_texture(plan),
                                 .page = page,
                                 .area = area,
                                 .pixels = pixels + (size_t)area.y * LUN_PAGE_SIDE + area.x,
                                 .row_length = LUN_PAGE_SIDE,
                                 .is_idle = copy->frames_until_idle == 0};
    if (!LUN_PUSH(&plan->env->heap, plan->texture_uploads, upload)) return false;
  }
  return true;
}

static bool plan_atlas(lun_upload_plan *plan, lun_atlas *atlas) {
  for (uint32_t i = 0; i < plan->atlas_copies.count; i++)
    if (plan->atlas_copies.items[i].frames_until_idle) plan->atlas_copies.items[i].frames_until_idle--;
  bool has_changed = take_page_changes(plan, atlas);
  uint32_t needed_pages = atlas->page_count ? atlas->page_count : 1;
  if (needed_pages > plan->uploaded.atlas_pages) {
    if (!grow_atlas(plan, atlas, needed_pages)) return false;
  } else if (has_changed && !move_to_idle_copy(plan, atlas)) {
    return false;
  }
  if (!upload_missing_areas(plan, atlas)) return false;
  plan->atlas_copies.items[plan->atlas_copy].frames_until_idle = plan->set_count;
  return true;
}

static bool add_picture(lun_upload_plan *plan, uint32_t picture, int width, int height,
                        const lun_color *pixels) {
  lun_texture_change change = {
      .texture = LUN_FIRST_PICTURE_TEXTURE + picture, .width = (uint32_t)width, .height = (uint32_t)height};
  lun_texture_upload upload = {.texture = change.texture,
                               .area = {.width = change.width, .height = change.height},
                               .pixels = pixels,
                               .row_length = change.width,
                               .is_idle = true};
  if (!LUN_PUSH(&plan->env->heap, plan->texture_changes, change)) return false;
  return LUN_PUSH(&plan->env->heap, plan->texture_uploads, upload);
}

static bool fits_device(const lun_upload_plan *plan, const lun_bitmap *bitmap) {
  return (uint32_t)bitmap->width <= plan->largest_side && (uint32_t)bitmap->height <= plan->largest_side;
}

// `picture` is NULL for a number that the atlas no longer has.
static bool plan_picture(lun_upload_plan *plan, uint32_t number, const lun_picture *picture) {
  uint64_t *uploaded = &plan->uploaded.pictures_added[number - 1];
  uint64_t added = picture ? picture->added : 0;
  if (*uploaded == added) return true;
  lun_texture_change drop = {.texture = LUN_FIRST_PICTURE_TEXTURE + number};
  if (*uploaded && !LUN_PUSH(&plan->env->heap, plan->texture_changes, drop)) return false;
  *uploaded = added;
  if (!added) return true;
  const lun_bitmap *bitmap = picture->bitmap;
  if (fits_device(plan, bitmap))
    return add_picture(plan, number, bitmap->width, bitmap->height, bitmap->pixels);
  lun_report(plan->env, "an image of %dx%d is left out: this device's limit is %u a side", bitmap->width,
             bitmap->height, plan->largest_side);
  return true;
}

static bool plan_pictures(lun_upload_plan *plan, const lun_atlas *atlas) {
  lun_uploaded *uploaded = &plan->uploaded;
  for (uint32_t i = 0; i < atlas->pictures.count || i < uploaded->picture_count; i++)
    if (!plan_picture(plan, i + 1, i < atlas->pictures.count ? &atlas->pictures.items[i] : NULL))
      return false;
  uploaded->picture_count = atlas->pictures.count;
  uploaded->atlas_epoch = atlas->epoch;
  return true;
}

bool lun_plan_uploads(lun_upload_plan *plan, lun_display_list *list, bool starts_over) {
  static const lun_color CLEAR_PIXEL = 0;
  plan->texture_changes.count = 0;
  plan->texture_uploads.count = 0;
  if (starts_over) {
    plan->uploaded = (lun_uploaded){0};
    plan->atlas_copies.count = 0;
    if (!add_picture(plan, 0, 1, 1, &CLEAR_PIXEL)) return false;
  }
  if (!plan_buffers(plan, list, starts_over)) return false;
  if (!plan_atlas(plan, &list->atlas)) return false;
  return plan_pictures(plan, &list->atlas);
}

uint32_t lun_picture_texture(const lun_upload_plan *plan, const lun_atlas *atlas, uint32_t picture) {
  assert(picture <= plan->uploaded.picture_count);
  if (picture && !fits_device(plan, atlas->pictures.items[picture - 1].bitmap)) picture = 0;
  return LUN_FIRST_PICTURE_TEXTURE + picture;
}

void lun_upload_plan_free(lun_upload_plan *plan) {
  lun_heap *heap = &plan->env->heap;
  for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++) {
    for (uint32_t i = 0; i < plan->sets.count; i++) LUN_ARRAY_FREE(heap, plan->sets.items[i].changes[buffer]);
    LUN_ARRAY_FREE(heap, plan->changed[buffer]);
    LUN_ARRAY_FREE(heap, plan->ranges[buffer]);
  }
  LUN_ARRAY_FREE(heap, plan->sets);
  LUN_ARRAY_FREE(heap, plan->atlas_copies);
  LUN_ARRAY_FREE(heap, plan->texture_changes);
  LUN_ARRAY_FREE(heap, plan->texture_uploads);
}
