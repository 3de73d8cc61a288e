#include "paint/display_list.h"

bool lun_display_list_init(lun_display_list *list, lun_heap *heap) {
  *list = (lun_display_list){.quads.stride = sizeof(lun_quad),
                             .nodes.stride = sizeof(lun_node),
                             .order.stride = sizeof(uint32_t),
                             .atlas.heap = heap};
  // Quad 0 stands for a gap, and node 0 for the screen.
  if (!lun_stream_resize(heap, &list->quads, 1)) return false;
  return lun_stream_resize(heap, &list->nodes, 1);
}

void lun_display_list_free(lun_display_list *list) {
  lun_heap *heap = list->atlas.heap;
  lun_stream_free(heap, &list->quads);
  lun_stream_free(heap, &list->nodes);
  lun_stream_free(heap, &list->order);
  LUN_ARRAY_FREE(heap, list->effects);
  lun_atlas_free(&list->atlas);
}

static lun_box on_screen(const lun_display_list *list, lun_box box) {
  if (lun_box_is_empty(box)) return LUN_EMPTY_BOX;
  // Snapping and antialiasing each reach a pixel further.
  box = (lun_box){lun_floor(box.x0) - 1, lun_floor(box.y0) - 1, lun_ceil(box.x1) + 1, lun_ceil(box.y1) + 1};
  return lun_box_intersection(box, (lun_box){0, 0, (float)list->width, (float)list->height});
}

lun_effect_area *lun_find_effect_area(const lun_display_list *list, uint32_t node) {
  for (uint32_t i = list->effects.count; i-- > 0;)
    if (list->effects.items[i].node == node) return &list->effects.items[i];
  return NULL;
}

lun_box lun_screen_box(const lun_display_list *list, uint32_t node, lun_box box) {
  while (node) {
    assert(node < list->nodes.count);
    const lun_node *at = lun_node_at(list, node);
    if (at->bits & LUN_NODE_SURFACE) box = lun_find_effect_area(list, node)->surface;
    const float *m = at->matrix;
    box = at->bits & LUN_NODE_MATRIX
              ? lun_transform_box((lun_transform){m[0], m[1], m[2], m[3], at->x, at->y}, box)
              : lun_box_moved(box, at->x, at->y);
    if (at->bits & LUN_NODE_CLIP) box = lun_box_intersection(box, (lun_box){0, 0, at->clip.x1, at->clip.y1});
    node = at->parent;
  }
  return on_screen(list, box);
}

// The rect that the box must join, or the count if it can stand alone.
static uint32_t rect_to_join(const lun_display_list *list, lun_box box) {
  uint32_t best = list->damage_count;
  float least_waste = INFINITY;
  for (uint32_t i = 0; i < list->damage_count; i++) {
    lun_box rect = list->damage[i].rect;
    if (lun_box_overlaps(rect, box)) return i;
    float waste = lun_box_area(lun_box_union(rect, box)) - lun_box_area(rect);
    if (list->damage_count == LUN_DAMAGE_RECTS && waste < least_waste) {
      best = i;
      least_waste = waste;
    }
  }
  return best;
}

// The nearest node with glass from this one up, or 0.
static uint32_t glass_around(const lun_display_list *list, uint32_t node) {
  while (node && !(lun_node_at(list, node)->bits & LUN_NODE_GLASS)) node = lun_node_at(list, node)->parent;
  return node;
}

static bool is_inside(const lun_display_list *list, uint32_t node, uint32_t outer) {
  while (node && node != outer) node = lun_node_at(list, node)->parent;
  return node == outer;
}

static LUN_NOINLINE uint32_t glass_around_both(const lun_display_list *list, uint32_t glass, uint32_t node) {
  while (glass && !is_inside(list, node, glass)) glass = glass_around(list, lun_node_at(list, glass)->parent);
  return glass;
}

void lun_add_damage(lun_display_list *list, uint32_t parent, lun_box box) {
  for (uint32_t i = 0; i < list->damage_count; i++) {
    lun_damage *old = &list->damage[i];
    if (!lun_box_covers(lun_box_grown(old->rect, -1), box)) continue;
    if (old->glass) old->glass = glass_around_both(list, old->glass, parent);
    return;
  }
  box = on_screen(list, box);
  if (lun_box_is_empty(box)) return;
  uint32_t glass = list->effects.count ? glass_around(list, parent) : 0;
  for (uint32_t joined = rect_to_join(list, box); joined < list->damage_count;
       joined = rect_to_join(list, box)) {
    box = lun_box_union(box, list->damage[joined].rect);
    if (glass) glass = glass_around_both(list, glass, list->damage[joined].glass);
    list->damage[joined] = list->damage[--list->damage_count];
  }
  assert(list->damage_count < LUN_DAMAGE_RECTS);
  lun_damage *added = &list->damage[list->damage_count++];
  added->rect = box;
  added->glass = glass;
}

bool lun_damage_is_behind(const lun_display_list *list, const lun_damage *damage, uint32_t node,
                          lun_box area) {
  return lun_box_overlaps(damage->rect, area) && !is_inside(list, damage->glass, node);
}

void lun_damage_forget_node(lun_display_list *list, uint32_t node) {
  for (lun_damage *damage = list->damage; damage < list->damage + list->damage_count; damage++)
    if (damage->glass && is_inside(list, damage->glass, node))
      damage->glass = glass_around(list, lun_node_at(list, node)->parent);
}

// Returns whether it added the pane. That comes after its cause, and so lies over the same glass.
static bool spread_over(lun_display_list *list, const lun_effect_area *effect) {
  for (const lun_damage *damage = list->damage; damage < list->damage + list->damage_count; damage++) {
    if (!lun_damage_is_behind(list, damage, effect->node, effect->pane)) continue;
    if (lun_box_covers(damage->rect, effect->pane)) return false;
    lun_add_damage(list, damage->glass, effect->pane);
    return true;
  }
  return false;
}

void lun_spread_damage(lun_display_list *list) {
  if (!list->damage_count) return;
  for (uint32_t i = 0; i < list->effects.count; i++) {
    lun_effect_area *effect = &list->effects.items[i];
    bool has_glass = !lun_box_is_empty(effect->glass);
    effect->pane = has_glass ? lun_screen_box(list, effect->node, effect->glass) : LUN_EMPTY_BOX;
  }
  // Damage only grows, so each pane is added at most once.
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (uint32_t i = 0; i < list->effects.count; i++) {
      const lun_effect_area *effect = &list->effects.items[i];
      if (!lun_box_is_empty(effect->pane)) has_grown |= spread_over(list, effect);
    }
  }
}
