#include "layout/layout.h"

#include "layout/algorithms.h"
#include "layout/copy_layout.h"
#include "layout/geometry.h"
#include "layout/inline.h"
#include "layout/scroll.h"
#include "view/dirty.h"

enum { SAFE_AREA_PASSES = 8 };

static lun_box safe_area_in(const lun_layout *layout, const lun_view *parent) {
  lun_box area = layout->safe_area;
  for (; parent; parent = parent->parent)
    area = lun_box_moved(area, -parent->position[LUN_X], -parent->position[LUN_Y]);
  return area;
}

lun_box lun_safe_area_for(lun_layout *layout, lun_view *view) {
  lun_safe_view entry = {lun_handle_of(view), safe_area_in(layout, view->parent)};
  if (!lun_view_extra(layout->tree, view)) return entry.area;
  lun_layout_extra *extra = lun_layout_extra_of(view);
  if (extra->safe_place < layout->safe_views.count &&
      layout->safe_views.items[extra->safe_place].view == entry.view)
    layout->safe_views.items[extra->safe_place] = entry;
  else if (LUN_PUSH(&layout->tree->env->heap, layout->safe_views, entry))
    extra->safe_place = layout->safe_views.count - 1;
  return entry.area;
}

// An ancestor can move without its descendants being laid out, which shifts the safe area under them.
static void requeue_safe_views(lun_layout *layout) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < layout->safe_views.count; i++) {
    lun_safe_view entry = layout->safe_views.items[i];
    lun_view *view = lun_resolve(layout->tree, entry.view);
    if (!view || !view->props->safe_area) continue;
    if (lun_box_equals(entry.area, safe_area_in(layout, view->parent))) {
      lun_layout_extra_of(view)->safe_place = count;
      layout->safe_views.items[count++] = entry;
    } else {
      lun_relayout_item(layout->tree, view);
    }
  }
  layout->safe_views.count = count;
}

static void keep_inside(float *position, float *size, float low, float high) {
  *size = lun_clamp(*size, 0, high - low);
  *position = lun_clamp(*position, low, high - *size);
}

static void arrange_children(lun_layout *layout, lun_view *view) {
  bool is_grid = view->props->layout == LUN_GRID;
  bool has_flow = false;
  bool has_absolute = false;
  LUN_EACH_ITEM (child, view) {
    if (!child->props->visible) continue;
    has_flow = !lun_is_out_of_flow(child->props);
    if (has_flow) break;
    has_absolute = true;
  }
  if (is_grid && view->first_child)
    lun_grid_arrange(layout, view);
  else if (has_flow)
    has_absolute = lun_flex_arrange(layout, view);
  if (has_absolute && !is_grid)
    LUN_EACH_ITEM (child, view)
      if (child->props->visible && lun_is_out_of_flow(child->props))
        lun_place_absolute(layout, child, lun_padding_box(view));
}

static void arrange_content(lun_layout *layout, lun_view *view) {
  lun_package *payer = lun_cost_enter(&layout->tree->cost, view, 1 + view->child_count);
  if (lun_virtual_layout_of(view)) {
    view->scroll->placer->arrange(view->scroll->placer);
  } else if (lun_is_text_or_span(view)) {
    lun_text_arrange(layout, view);
  } else if (view->kind == LUN_KIND_SCROLL) {
    arrange_children(layout, view);
    lun_scroll_find_range(layout->tree, view);
  } else {
    if (!lun_layout_copy_from_twin(layout, view)) arrange_children(layout, view);
    // Even a copy is offered, since its absolute children may be more like the next view's.
    lun_layout_offer_as_twin(layout, view);
  }
  lun_cost_leave(&layout->tree->cost, payer);
}

static inline void arrange(lun_layout *layout, lun_view *view) {
  view->dirty &= ~LUN_DIRTY_ARRANGE;
  layout->count++;
  if (view->first_child || view->kind == LUN_KIND_SCROLL) arrange_content(layout, view);
}

void lun_place(lun_layout *layout, lun_view *view, float x, float y, float width, float height,
               bool definite_height) {
  assert(!lun_is_boxless(view));
  if (view->props->safe_area) {
    lun_box area = lun_safe_area_for(layout, view);
    keep_inside(&x, &width, area.x0, area.x1);
    keep_inside(&y, &height, area.y0, area.y1);
  }
  uint32_t changes = 0;
  lun_layout_state *state = lun_layout_of(view);
  if (x != view->position[LUN_X] || y != view->position[LUN_Y]) changes = LUN_DIRTY_MOVED | LUN_DIRTY_BOUNDS;
  if (width != view->size[LUN_X] || height != view->size[LUN_Y])
    changes |= LUN_DIRTY_RESIZED | LUN_DIRTY_BOUNDS;
  bool rearrange = changes & LUN_DIRTY_RESIZED || view->dirty & LUN_DIRTY_ARRANGE ||
                   state->has_definite_height != definite_height;
  state->has_definite_height = definite_height;
  view->dirty &= ~LUN_DIRTY_PLACE;
  if (changes) {
    // When a long column shifts, each row's bounds only shift with it. Whole steps add no rounding error.
    float dx = x - view->position[LUN_X];
    float dy = y - view->position[LUN_Y];
    if (!(changes & LUN_DIRTY_RESIZED) && dx == lun_floor(dx) && dy == lun_floor(dy) &&
        fabsf(x) + fabsf(y) + fabsf(dx) + fabsf(dy) < 65536 &&
        lun_shortcut_take(&layout->tree->shortcuts, LUN_SHORTCUT_SHIFTED_BOUNDS)) {
      view->bounds = lun_box_moved(view->bounds, dx, dy);
      changes = LUN_DIRTY_MOVED;
    }
    view->position[LUN_X] = x;
    view->position[LUN_Y] = y;
    view->size[LUN_X] = width;
    view->size[LUN_Y] = height;
    lun_mark_dirty(layout->tree, view, changes);
  }
  if (rearrange) arrange(layout, view);
}

// The first loop goes outwards: a view whose sizes have changed queues its parent. The second goes back
// inwards, and places the children of those that were queued.
static void drain(lun_layout *layout) {
  lun_tree *tree = layout->tree;
  lun_views *queue = &tree->layout_queue;
  for (uint32_t i = 0; i < queue->count; i++) {
    lun_view *view = queue->items[i];
    bool must_measure = view->dirty & LUN_DIRTY_MEASURE;
    view->dirty &= ~LUN_DIRTY_MEASURE;
    if (lun_is_mounted(view)) {
      if (must_measure && lun_measures_changed(layout, view)) lun_relayout_item(tree, view);
      if (view->dirty & LUN_DIRTY_PLACE && lun_container_of(view)->props->layout == LUN_GRID)
        lun_relayout(tree, lun_container_of(view), LUN_DIRTY_ARRANGE);
    }
    view->dirty &= ~LUN_DIRTY_QUEUED;
  }
  layout->twins.pass++;
  while (queue->count) {
    lun_view *view = queue->items[--queue->count];
    lun_view *parent = lun_container_of(view);
    if (!lun_is_mounted(view) || !view->props->visible || (parent && parent->dirty & LUN_DIRTY_ARRANGE))
      continue;
    if (view->dirty & LUN_DIRTY_PLACE && parent && lun_is_out_of_flow(view->props))
      lun_place_absolute(layout, view, lun_padding_box(parent));
    else if (view->dirty & LUN_DIRTY_ARRANGE)
      arrange(layout, view);
  }
  layout->twins.pass++;
}

void lun_layout_run(lun_layout *layout) {
  layout->safe_area_moved = false;
  drain(layout);
  for (int pass = 0; pass < SAFE_AREA_PASSES && layout->safe_views.count; pass++) {
    requeue_safe_views(layout);
    if (!layout->tree->layout_queue.count) break;
    drain(layout);
  }
  lun_heap *heap = &layout->tree->env->heap;
  if (heap->exhausted || heap->guard) layout->tree->layout_may_be_incomplete = true;
  if (!layout->scratch.top.block) lun_scratch_trim(heap, &layout->scratch);
}

void lun_layout_set_canvas(lun_layout *layout, float width, float height, lun_box safe_area) {
  lun_view *canvas = layout->tree->canvas;
  layout->safe_area_moved |= !lun_box_equals(layout->safe_area, safe_area);
  layout->safe_area = safe_area;
  if (canvas->size[LUN_X] == width && canvas->size[LUN_Y] == height) return;
  canvas->size[LUN_X] = width;
  canvas->size[LUN_Y] = height;
  lun_relayout(layout->tree, canvas, LUN_DIRTY_ARRANGE);
  lun_mark_dirty(layout->tree, canvas, LUN_DIRTY_RESIZED | LUN_DIRTY_BOUNDS);
}

void lun_layout_free(lun_layout *layout) {
  lun_heap *heap = &layout->tree->env->heap;
  lun_scratch_free(heap, &layout->scratch);
  LUN_ARRAY_FREE(heap, layout->safe_views);
}
