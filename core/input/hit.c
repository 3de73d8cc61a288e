#include "input/hit.h"

#include "label/label.h"
#include "layout/child_index.h"
#include "layout/figure.h"
#include "layout/geometry.h"
#include "layout/scroll.h"
#include "style/cascade.h"
#include "text/placement.h"
#include "view/override.h"

static const float BAR_REACH = 4, LINE_REACH = 4;

lun_point lun_to_local(const lun_view *view, lun_point point) {
  if (view->parent) {
    lun_point scrolled = lun_scrolled_by(view->parent);
    point = lun_to_local(view->parent, point);
    point = (lun_point){point.x + scrolled.x, point.y + scrolled.y};
  }
  return lun_point_from_parent(view, point);
}

// In the border box or the padding box, with its corners rounded.
static bool is_within(const lun_view *view, lun_point point, lun_box box) {
  if (!lun_box_contains(box, point)) return false;
  if (!lun_is_rounded(view->props)) return true;
  lun_corners corners = lun_corners_within(view, box);
  for (int i = 0; i < 4; i++) {
    float x = corners.widths[i] - (i == 0 || i == 3 ? point.x - box.x0 : box.x1 - point.x);
    float y = corners.heights[i] - (i < 2 ? point.y - box.y0 : box.y1 - point.y);
    if (x > 0 && y > 0 && hypotf(x / corners.widths[i], y / corners.heights[i]) > 1) return false;
  }
  return true;
}

bool lun_covers(lun_tree *tree, const lun_view *view, lun_point point) {
  const lun_props *props = view->props;
  bool fills_box = !lun_fills_figure(view) && lun_alpha(props->background.color);
  if (!lun_is_figure(view) || props->hit_test == LUN_HIT_ALWAYS || fills_box)
    return is_within(view, point, lun_border_box(view));
  return lun_figure_covers(tree, view, point, LINE_REACH);
}

static bool shows_text(const lun_view *view) {
  lun_value text = view->label->text;
  return view->first_child || (text.type == LUN_STRING ? text.string->size : text.type != LUN_NIL);
}

// A view that is on its way in has not faded, and nor has one that its style shows under the pointer.
static bool has_faded(const lun_view *view) {
  if (view->props->opacity > 0 || lun_base_props(view)->opacity > 0) return false;
  lun_style *style = view->props->owner;
  const lun_props *hovered = lun_cascade(style->styles, style, view->state | LUN_HOVER);
  return !hovered || hovered->opacity <= 0;
}

bool lun_is_passed_through(const lun_view *view) {
  if (view->props->hit_test == LUN_HIT_NONE) return true;
  return view->props->hit_test != LUN_HIT_ALWAYS && has_faded(view);
}

static bool is_span_passed_through(const lun_view *span, const lun_view *text) {
  while (span != text && !lun_is_passed_through(span)) span = span->parent;
  return span != text;
}

static lun_view *span_at(lun_tree *tree, lun_view *view, lun_point point) {
  const lun_block *block = lun_fitted_text(tree, view);
  if (!block) return NULL;
  lun_box box = lun_content_box(view);
  point = (lun_point){point.x - box.x0, point.y - box.y0};
  uint32_t revealed = lun_label_revealed(tree, view, block).fading;
  lun_placed_line line = lun_place_line(tree->fonts, block, lun_block_line_near(block, point.y), false);
  for (const lun_placed_glyph *glyph = line.glyphs; glyph < line.glyphs + line.count; glyph++) {
    lun_view *span = glyph->run->owner;
    if (glyph->run->is_box || glyph->start >= revealed) continue;
    lun_box cell = {glyph->x, line.box.y0, glyph->x + glyph->advance, line.box.y1};
    if (lun_box_contains(cell, point) && !is_span_passed_through(span, view)) return span;
  }
  return NULL;
}

bool lun_catches_pointer(const lun_view *view) {
  const lun_props *props = view->props;
  if (lun_is_internal(view) || lun_is_inline(view)) return false;
  if (props->hit_test == LUN_HIT_ALWAYS || lun_listens_to_pointer(view) || props->focusable ||
      view->kind == LUN_KIND_SCROLL)
    return true;
  return lun_alpha(props->background.color) || (lun_has_border(props) && lun_alpha(props->border_color)) ||
         view->sprite || props->pipeline || props->backdrop_blur > 0 ||
         (lun_has_label(view) && shows_text(view)) || props->owner->states_used & (LUN_HOVER | LUN_PRESSED);
}

int lun_scroll_bar_at(const lun_view *view, lun_point point) {
  for (int axis = LUN_X; axis <= LUN_Y && view->kind == LUN_KIND_SCROLL; axis++) {
    float travel;
    lun_box thumb = lun_scroll_thumb(view, axis, &travel);
    if (lun_box_is_empty(thumb)) continue;
    bool is_at_side =
        lun_is_mirrored(view) ? point.x <= thumb.x1 + BAR_REACH : point.x >= thumb.x0 - BAR_REACH;
    if (axis == LUN_X ? point.y >= thumb.y0 - BAR_REACH : is_at_side) return axis;
  }
  return -1;
}

bool lun_shows_children_at(const lun_view *view, lun_point point) {
  return is_within(view, point, lun_padding_box(view)) && lun_scroll_bar_at(view, point) < 0;
}

lun_view *lun_hit_test(lun_tree *tree, lun_view *root, lun_point point) {
  if (!lun_box_contains(root->bounds, point) || lun_is_leaving(root) || lun_is_passed_through(root))
    return NULL;
  point = lun_point_from_parent(root, point);
  if (root->first_child && (!lun_clips(root) || lun_shows_children_at(root, point))) {
    lun_point scrolled = lun_scrolled_by(root);
    lun_point inner = {point.x + scrolled.x, point.y + scrolled.y};
    lun_child_cursor cursor =
        lun_children_in(root, lun_box_grown((lun_box){inner.x, inner.y, inner.x, inner.y}, 1));
    for (lun_view *child = lun_child_from_front(&cursor); child; child = lun_child_from_front(&cursor)) {
      lun_view *hit = lun_hit_test(tree, child, inner);
      if (hit) return root->kind == LUN_KIND_BUTTON && hit == root->caption ? root : hit;
    }
    lun_view *span = lun_is_text_or_span(root) && !lun_is_inline(root) ? span_at(tree, root, point) : NULL;
    if (span) return span;
  }
  return lun_catches_pointer(root) && lun_covers(tree, root, point) ? root : NULL;
}
