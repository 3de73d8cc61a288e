#include "paint/eviction.h"

#include "view/dirty.h"

enum { PAGE_BYTES = LUN_PAGE_SIDE * LUN_PAGE_SIDE * (int)sizeof(lun_color) };

// Each page and each picture has a *place* in one numbering, in which the pictures follow the pages.
enum { PLACE_COUNT = LUN_MAX_PAGES + LUN_MAX_PICTURES, NOWHERE = PLACE_COUNT };

static uint32_t place_of(const lun_quad *quad) {
  uint32_t kind = quad->shape & LUN_QUAD_KIND;
  if (kind == LUN_QUAD_NONE && quad->flags & LUN_EXTRA_RAMP)
    return (quad->flags >> LUN_EXTRA_PAGE_SHIFT) % LUN_MAX_PAGES;
  if (kind == LUN_QUAD_NONE || kind == LUN_QUAD_SEGMENT || quad->texels[2] <= quad->texels[0]) return NOWHERE;
  uint32_t picture = lun_quad_picture(quad);
  if (picture) return picture <= LUN_MAX_PICTURES ? LUN_MAX_PAGES + picture - 1 : NOWHERE;
  return (quad->shape >> LUN_QUAD_PAGE_SHIFT) % LUN_MAX_PAGES;
}

// NULL if it holds nothing.
static lun_atlas_group *group_at(lun_atlas *atlas, uint32_t place) {
  lun_atlas_group *group = NULL;
  if (place < LUN_MAX_PAGES)
    group = &atlas->pages[place].group;
  else if (place - LUN_MAX_PAGES < atlas->pictures.count)
    group = &atlas->pictures.items[place - LUN_MAX_PAGES].group;
  return group && group->bytes ? group : NULL;
}

// Finds about how many bytes of each place are on screen, and returns their sum. What several quads share is
// counted for each, up to the size of its place.
static size_t measure_use(lun_display_list *list, size_t *used) {
  for (uint32_t at = 0; at < list->order.count; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    uint32_t place = place_of(quad);
    if (place == NOWHERE || used[place] >= PAGE_BYTES) continue;
    size_t width = quad->texels[2] - quad->texels[0];
    used[place] += width * (uint16_t)(quad->texels[3] - quad->texels[1]) * sizeof(lun_color);
  }
  size_t sum = 0;
  for (uint32_t place = 0; place < PLACE_COUNT; place++) {
    lun_atlas_group *group = used[place] ? group_at(&list->atlas, place) : NULL;
    if (!group) continue;
    group->last_used = list->atlas.clock;
    if (used[place] > group->bytes || place >= LUN_MAX_PAGES) used[place] = group->bytes;
    sum += used[place];
  }
  return sum;
}

// The place that is least in use, or NOWHERE. Evicting a picture that is in use would gain nothing.
static uint32_t choose_victim(lun_atlas *atlas, const size_t *used) {
  uint32_t best = NOWHERE;
  for (uint32_t place = 0; place < LUN_MAX_PAGES + atlas->pictures.count; place++) {
    const lun_atlas_group *group = group_at(atlas, place);
    if (!group || (used[place] && place >= LUN_MAX_PAGES)) continue;
    if (best == NOWHERE || used[place] < used[best] ||
        (used[place] == used[best] && group->last_used < group_at(atlas, best)->last_used))
      best = place;
  }
  return best;
}

static bool samples(const lun_display_list *list, const lun_view *view, uint32_t place) {
  const lun_paint_state *state = lun_paint_of(view);
  for (uint32_t i = 0; i < state->quad_count; i++)
    if (place_of(lun_quad_at(list, state->first_quad + i)) == place) return true;
  return false;
}

static void mark_users(lun_painter *painter, uint32_t place) {
  lun_view *canvas = painter->tree->canvas;
  for (lun_view *view = canvas; view;) {
    bool is_painted = lun_is_painted(view);
    if (is_painted && samples(&painter->list, view, place))
      lun_mark_dirty(painter->tree, view, LUN_DIRTY_PAINT);
    view = is_painted ? lun_after(canvas, view) : lun_after_subtree(canvas, view);
  }
}

bool lun_evict_from_atlas(lun_painter *painter) {
  lun_atlas *atlas = &painter->list.atlas;
  size_t used[PLACE_COUNT] = {0};
  size_t on_screen = measure_use(&painter->list, used);
  atlas->budget = on_screen + (on_screen > LUN_SPARE_ATLAS_BYTES ? on_screen : LUN_SPARE_ATLAS_BYTES);
  lun_atlas_evict_blanks(atlas);
  // It leaves some room, so that the next frame need not do this again.
  while (atlas->bytes > atlas->budget - PAGE_BYTES / 2) {
    uint32_t place = choose_victim(atlas, used);
    if (place == NOWHERE) break;
    if (place < LUN_MAX_PAGES)
      lun_atlas_evict_page(atlas, place);
    else
      lun_atlas_evict_picture(atlas, place - LUN_MAX_PAGES + 1);
    if (!used[place]) continue;
    mark_users(painter, place);
    return true;
  }
  return false;
}
