#include "paint/brush.h"

#include "layout/geometry.h"
#include "layout/scroll.h"
#include "paint/draw_figure.h"
#include "paint/effects.h"
#include "paint/payer.h"
#include "view/host_view.h"

static void draw_scroll_bars(lun_painter *painter, const lun_view *view) {
  uint16_t radius = lun_subpixels(view->props->scrollbar_width * painter->scale / 2);
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    float travel;
    lun_box thumb = lun_scroll_thumb(view, axis, &travel);
    if (!lun_box_is_empty(thumb))
      lun_emit(painter, (lun_quad){.rect = lun_box_scaled(thumb, painter->scale),
                                   .node = lun_paint_of(view)->node,
                                   .shape = LUN_QUAD_BOX,
                                   .color = view->props->scrollbar_color,
                                   .radii = {radius, radius, radius, radius}});
  }
}

static size_t line_bytes(const lun_view *view) { return lun_most_segments(view->props) * sizeof(lun_quad); }

// Counts the bytes against the view's mod, in place of those that were counted before. If they are too many,
// it reports so and returns false, and what they are for must not be drawn.
static bool charge(lun_tree *tree, lun_view *view, bool is_for_art, size_t bytes) {
  lun_package *package = view->package;
  if (!package || !package->shown.limit || (!bytes && !view->extra) || !lun_view_extra(tree, view))
    return true;
  size_t *held = is_for_art ? &lun_paint_extra_of(view)->art_charge : &lun_paint_extra_of(view)->charge;
  assert(package->shown.used >= *held);
  package->shown.used -= *held;
  *held = 0;
  if (lun_quota_allows(package->shown, bytes)) {
    *held = bytes;
    package->shown.used += bytes;
    return true;
  }
  if (!package->has_overdrawn)
    lun_report(tree->env,
               "the text, lines and layers of the mod '%s' may take at most %zu MB, so some are not drawn",
               package->id->text, package->shown.limit >> 20);
  package->has_overdrawn = true;
  return false;
}

bool lun_charge_art(lun_tree *tree, lun_view *view, size_t bytes) { return charge(tree, view, true, bytes); }

void lun_paint_refund(lun_view *view) {
  lun_paint_extra *extra = lun_paint_extra_of(view);
  size_t bytes = extra->charge + extra->art_charge;
  if (!bytes) return;
  assert(view->package->shown.used >= bytes);
  view->package->shown.used -= bytes;
  extra->charge = 0;
  extra->art_charge = 0;
}

bool lun_update_layer(lun_painter *painter, lun_view *view) {
  uint32_t bits = lun_wanted_layer_bits(view);
  if (!bits) return lun_records_set_layer(painter, view, 0);
  // A layer that a stranger has given to another's view is left to the stranger's budget.
  bool is_own = lun_paying_package(painter->tree->env, view) == view->package;
  size_t bytes = is_own ? lun_layer_bytes(painter, view, bits) : 0;
  if (!charge(painter->tree, view, false, bytes + line_bytes(view))) bits = 0;
  return lun_records_set_layer(painter, view, bits);
}

uint8_t lun_draw_view(lun_painter *painter, lun_view *view) {
  painter->quads.count = 0;
  if (lun_is_inline(view)) return 0;
  const lun_props *props = view->props;
  bool is_figure = lun_is_figure(view);
  if (is_figure || view->sprite || view->kind == LUN_KIND_HOST_VIEW)
    lun_cost_expect_much(&painter->tree->cost);
  // A line that has a layer was charged for both together.
  bool may_draw =
      !is_figure || lun_layer_bits(painter, view) || charge(painter->tree, view, false, line_bytes(view));
  bool has_effects = props->layer || lun_may_have_effects(props);
  if (has_effects) lun_begin_effects(painter, view);
  uint32_t first = painter->quads.count;
  if (lun_shows_box(props) || props->shadow) lun_draw_box(painter, view);
  if (view->sprite || props->pipeline) lun_draw_image(painter, view);
  if (props->shadow) lun_draw_inset_shadows(painter, view);
  if (view->kind == LUN_KIND_EDIT)
    lun_draw_edit(painter, view);
  else if (lun_has_label(view))
    lun_draw_text(painter, view);
  if (is_figure && may_draw) lun_draw_figure(painter, view);
  if (view->kind == LUN_KIND_HOST_VIEW && view->host_view)
    view->host_view->class->paint(view->host_view, painter);
  uint32_t below = painter->quads.count;
  if (view->kind == LUN_KIND_SCROLL) draw_scroll_bars(painter, view);
  uint32_t above = painter->quads.count - below;
  if (!has_effects) return (uint8_t)above;
  lun_end_effects(painter, view, first);
  bool has_end = first && lun_layer_bits(painter, view) & LUN_NODE_LAYER;
  if (!has_end) return (uint8_t)above;
  return painter->quads.count > below ? (uint8_t)(above + 1) : 1;
}
