#include "layout/bounds.h"

#include "label/label.h"
#include "layout/child_index.h"
#include "layout/edit_scroll.h"
#include "layout/figure.h"
#include "layout/geometry.h"
#include "layout/scroll.h"
#include "view/dirty.h"
#include "view/override.h"
#include "view/size_watch.h"

// The same chains as in the measuring of a long column of paragraphs, but along the list of dirty children.
static LUN_ALWAYS_INLINE void prefetch_later_blocks(const lun_view *view) {
  const lun_view *coming = view->dirty & LUN_DIRTY_LINKED ? view->next_dirty : NULL;
  for (int i = 0; coming && i < 2; i++) coming = coming->next_dirty;
  if (coming && lun_has_label(coming)) lun_prefetch(coming->label->block, sizeof(lun_block) + LUN_CACHE_LINE);
  for (int i = 0; coming && i < 2; i++) coming = coming->next_dirty;
  if (coming) lun_prefetch(coming->content, sizeof(lun_label) + LUN_CACHE_LINE);
  lun_prefetch_earlier_views(view);
}

static lun_box text_ink(lun_tree *tree, lun_view *view) {
  const lun_text_style *style = lun_label_style(view);
  lun_box box = lun_content_box(view);
  float width = box.x1 - box.x0;
  float reach = style->ink.reach;
  if (lun_label_is_bare(tree, view, width)) {
    float overhang = (float)view->label->line.overhang / LUN_OVERHANG_STEPS * style->font.size;
    return lun_box_grown(lun_bare_line_box(view, box), reach + overhang);
  }
  prefetch_later_blocks(view);
  const lun_block *block = lun_fitted_text(tree, view);
  if (!block) return LUN_EMPTY_BOX;
  reach = lun_block_reach(block);
  // A line that is too long may stick out on either side.
  float excess = lun_max(block->size.x - width, 0);
  float top = box.y0 + block->top;
  lun_point scrolled = lun_scrolled_by(view);
  return lun_box_moved(
      lun_box_grown((lun_box){box.x0 - excess, top, box.x1 + excess, top + block->size.y}, reach),
      -scrolled.x, -scrolled.y);
}

static LUN_ALWAYS_INLINE lun_box own_bounds(lun_tree *tree, lun_view *view) {
  if (lun_is_inline(view)) return LUN_EMPTY_BOX;
  const lun_props *props = view->props;
  lun_box box = lun_border_box(view);
  lun_box bounds = lun_box_is_empty(box) ? LUN_EMPTY_BOX : box;
  for (uint32_t i = 0; i < lun_shadow_count(props->shadow); i++) {
    const lun_shadow *shadow = lun_shadow_at(props->shadow, i);
    if (shadow->is_inset) continue;
    bounds = lun_box_union(
        bounds, lun_box_moved(lun_box_grown(box, lun_max(shadow->spread, 0) + shadow->blur * 1.5F + 1),
                              shadow->x, shadow->y));
  }
  if (lun_clips(view)) return bounds;
  if (lun_has_label(view)) return lun_box_union(bounds, text_ink(tree, view));
  if (!lun_is_figure(view)) return bounds;
  lun_cost_expect_much(&tree->cost);
  return lun_box_union(bounds, lun_figure_ink(view));
}

// A box of the view's own space in its parent's content, at every scale and rotation of the sweep.
static lun_box swept_about_pivot(const lun_view *view, lun_box box, lun_sweep sweep) {
  const lun_props *props = view->props;
  lun_point pivot = {props->pivot[LUN_X] * view->size[LUN_X], props->pivot[LUN_Y] * view->size[LUN_Y]};
  box = lun_box_union(lun_box_moved(box, -pivot.x, -pivot.y), (lun_box){0, 0, 0, 0});
  if (sweep.turns || props->rotate != 0 || props->scale[LUN_X] < 0 || props->scale[LUN_Y] < 0) {
    float radius = hypotf(lun_max(-box.x0, box.x1), lun_max(-box.y0, box.y1));
    box = (lun_box){-radius, -radius, radius, radius};
  }
  box = lun_box_scaled(box, lun_max(sweep.most_scale, lun_largest_scale(props->scale)));
  lun_point shift = lun_translation_of(view);
  return lun_box_moved(box, view->position[LUN_X] + shift.x + pivot.x,
                       view->position[LUN_Y] + shift.y + pivot.y);
}

static lun_box swept(const lun_view *view, lun_box box) {
  // It shows nothing, and is first painted when it has a size.
  if (lun_is_flat(view->props->scale)) return LUN_EMPTY_BOX;
  lun_sweep sweep = lun_layout_extra_of(view)->sweep;
  box = sweep.turns || sweep.most_scale > 0 ? swept_about_pivot(view, box, sweep)
                                            : lun_box_in_parent(view, box);
  float x = view->props->translate_x.offset;
  float y = view->props->translate_y.offset;
  return (lun_box){box.x0 + lun_min(sweep.shifts.x0 - x, 0), box.y0 + lun_min(sweep.shifts.y0 - y, 0),
                   box.x1 + lun_max(sweep.shifts.x1 - x, 0), box.y1 + lun_max(sweep.shifts.y1 - y, 0)};
}

void lun_bounds_start_glide(lun_tree *tree, lun_view *view, lun_sweep sweep) {
  assert(view->flags & LUN_OVERRIDDEN);
  lun_sweep *known = &lun_layout_extra_of(view)->sweep;
  if (!lun_layout_of(view)->is_gliding) *known = (lun_sweep){.shifts = LUN_EMPTY_BOX};
  // A property has one animation at a time, so the newer one's range replaces the older one's.
  if (sweep.shifts.x0 <= sweep.shifts.x1) {
    known->shifts.x0 = sweep.shifts.x0;
    known->shifts.x1 = sweep.shifts.x1;
  }
  if (sweep.shifts.y0 <= sweep.shifts.y1) {
    known->shifts.y0 = sweep.shifts.y0;
    known->shifts.y1 = sweep.shifts.y1;
  }
  if (sweep.most_scale > 0) known->most_scale = sweep.most_scale;
  known->turns |= sweep.turns;
  lun_layout_of(view)->is_gliding = true;
  lun_mark_dirty(tree, view, LUN_DIRTY_MOVED | LUN_DIRTY_BOUNDS);
}

void lun_bounds_override_ended(lun_tree *tree, lun_view *view) {
  if (!lun_layout_of(view)->is_gliding) return;
  lun_layout_of(view)->is_gliding = lun_is_overridden_by_animation(view);
  lun_mark_dirty(tree, view, LUN_DIRTY_MOVED | LUN_DIRTY_BOUNDS);
}

lun_box lun_bounds_before_effects(lun_tree *tree, lun_view *view) {
  bool shows_children = view->first_child && !lun_clips(view);
  return lun_box_union(own_bounds(tree, view), shows_children ? lun_children_bounds(view) : LUN_EMPTY_BOX);
}

static lun_box find_bounds(lun_tree *tree, lun_view *view) {
  // This also mends the child index's groups, which a view that clips needs as much as any.
  lun_box children = view->first_child ? lun_children_bounds(view) : LUN_EMPTY_BOX;
  if (!view->props->visible || lun_layout_of(view)->is_cut_off) return LUN_EMPTY_BOX;
  lun_box local = lun_box_union(own_bounds(tree, view), lun_clips(view) ? LUN_EMPTY_BOX : children);
  if (lun_box_is_empty(local)) return LUN_EMPTY_BOX;
  if (lun_may_have_effects(view->props)) local = lun_box_after_effects(view, local);
  return lun_layout_of(view)->is_gliding ? swept(view, local) : lun_box_in_parent(view, local);
}

enum {
  UPDATE_MARKS = LUN_DIRTY_INDEX | LUN_DIRTY_SCROLLED | LUN_DIRTY_PAINT | LUN_DIRTY_RESIZED | LUN_DIRTY_BOUNDS
};

// Returns whether its bounds may have changed.
static bool update(lun_tree *tree, lun_view *view) {
  lun_package *payer = lun_cost_enter(&tree->cost, view, 1 + view->child_count);
  if (view->dirty & LUN_DIRTY_INDEX) lun_child_index_rebuild(tree, view);
  if (view->kind == LUN_KIND_SCROLL && view->dirty & LUN_DIRTY_SCROLLED) lun_scroll_clamp(tree, view);
  if (view->kind == LUN_KIND_EDIT && view->dirty & (LUN_DIRTY_PAINT | LUN_DIRTY_RESIZED))
    lun_edit_scroll_update(tree, view);
  if (view->flags & LUN_SIZE_WATCHED) lun_size_watch_check(tree, view);
  bool stale = view->dirty & LUN_DIRTY_BOUNDS;
  view->dirty &= ~LUN_DIRTY_BOUNDS;
  lun_child_index *index = lun_index_of(view);
  for (lun_view *child = view->first_dirty; child; child = child->next_dirty) {
    lun_prefetch(child->next_dirty, LUN_VIEW_FOOTPRINT);
    bool has_work = child->dirty & UPDATE_MARKS || child->first_dirty;
    bool changed = has_work ? update(tree, child) : child->dirty & LUN_DIRTY_MOVED;
    if (!changed) continue;
    stale = true;
    if (index) lun_group_in(index, child)->is_stale = true;
  }
  bool has_changed = view->dirty & LUN_DIRTY_MOVED;
  if (stale) {
    lun_box old = view->bounds;
    view->bounds = find_bounds(tree, view);
    has_changed = has_changed || !lun_box_equals(old, view->bounds);
  }
  lun_cost_leave(&tree->cost, payer);
  return has_changed;
}

void lun_bounds_update(lun_tree *tree) {
  if (!tree->bounds_stale) return;
  update(tree, tree->canvas);
  tree->bounds_stale = false;
  tree->input_stale = true;
}
