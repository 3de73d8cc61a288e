// The sizes of a view's content, cached on the view.
#include "layout/algorithms.h"

#include "layout/figure.h"
#include "layout/inline.h"
#include "view/host_view.h"
#include "view/images.h"
#include "view/restyle.h"

enum {
  KNOWS_MAX_WIDTH = 1 << LUN_MAX_CONTENT,
  KNOWS_MIN_WIDTH = 1 << LUN_MIN_CONTENT,
  KNOWS_HEIGHT = 4,
  WIDTH_USES_HEIGHT = 8,
  HEIGHT_USES_WIDTH = 16,
  FORGOT_SOME = 32, // an answer that the parent may rely on was replaced by another
  KNOWS_OTHER_HEIGHT = 64
};

static bool same(float a, float b) { return a == b || (isnan(a) && isnan(b)); }

static lun_point image_size(const lun_view *view) {
  lun_sprite_frame frame = lun_view_frame(view);
  float units = frame.units * view->props->image_scale;
  return (lun_point){(float)frame.region.full_width * units, (float)frame.region.full_height * units};
}

// A view box keeps its proportions when only one side is given.
static float figure_side(lun_layout *layout, const lun_view *view, int axis, float other) {
  lun_point size = lun_figure_size(layout->tree, view);
  float own = axis == LUN_X ? size.x : size.y;
  float across = axis == LUN_X ? size.y : size.x;
  bool is_fitted =
      view->kind == LUN_KIND_PATH && view->props->view_box[2] > 0 && view->props->fit != LUN_FIT_NONE;
  if (!is_fitted || across <= 0) return own;
  layout->input_mattered = true;
  return lun_known(other) ? lun_min(own * other / across, LUN_LARGEST_NUMBER) : own;
}

static bool is_sized_by_image(const lun_view *view) {
  if (view->kind != LUN_KIND_IMAGE || !view->sprite) return false;
  LUN_EACH_CHILD (child, view)
    if (lun_in_flow(child)) return false;
  return true;
}

// A simple image keeps its proportions when only one side is given.
static float image_side(lun_layout *layout, const lun_view *view, int axis, float other) {
  lun_point size = image_size(view);
  float own = axis == LUN_X ? size.x : size.y;
  float across = axis == LUN_X ? size.y : size.x;
  // A nine-patch lies under its padding.
  if (lun_view_patch(view)) return lun_max(own - lun_insets(view->props, axis), 0);
  if (view->props->mode != LUN_SIMPLE || view->props->fit == LUN_FIT_NONE || across <= 0) return own;
  layout->input_mattered = true;
  return lun_known(other) ? own * other / across : own;
}

static float host_view_side(lun_layout *layout, const lun_view *view, int axis, float other) {
  layout->input_mattered = true;
  return view->host_view ? view->host_view->class->measure(view->host_view, axis, other) : 0;
}

static float inner_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float inner_height) {
  if (lun_has_label(view)) return lun_text_width(layout, view, mode);
  if (lun_is_sized_by_figure(view)) return figure_side(layout, view, LUN_X, inner_height);
  if (view->kind == LUN_KIND_HOST_VIEW) return host_view_side(layout, view, LUN_X, inner_height);
  if (is_sized_by_image(view)) return image_side(layout, view, LUN_X, inner_height);
  if (view->props->layout == LUN_GRID) return lun_grid_width(layout, view, mode, inner_height);
  // A scroll view can be narrower than its content.
  return view->kind == LUN_KIND_SCROLL && mode == LUN_MIN_CONTENT
             ? 0
             : lun_flex_width(layout, view, mode, inner_height);
}

static float inner_height(lun_layout *layout, lun_view *view, float inner_width) {
  if (lun_has_label(view)) return lun_text_height(layout, view, inner_width);
  if (lun_is_sized_by_figure(view)) return figure_side(layout, view, LUN_Y, inner_width);
  if (view->kind == LUN_KIND_HOST_VIEW) return host_view_side(layout, view, LUN_Y, inner_width);
  if (is_sized_by_image(view)) return image_side(layout, view, LUN_Y, inner_width);
  if (view->props->layout == LUN_GRID) return lun_grid_height(layout, view, inner_width);
  return view->first_child ? lun_flex_height(layout, view, inner_width) : 0;
}

// NAN stays NAN.
static float without_insets(const lun_view *view, int axis, float size) {
  return lun_max(0, size - lun_insets(view->props, axis));
}

static float content_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float height) {
  lun_layout_state *state = lun_layout_of(view);
  lun_measures *measures = &state->measures;
  float *width = mode == LUN_MAX_CONTENT ? &measures->max_width : &measures->min_width;
  if (state->measured & WIDTH_USES_HEIGHT && !same(measures->given_height, height))
    state->measured = (state->measured & ~(KNOWS_MAX_WIDTH | KNOWS_MIN_WIDTH)) | FORGOT_SOME;
  if (!(state->measured & 1 << mode)) {
    bool outer = layout->input_mattered;
    layout->input_mattered = false;
    lun_package *payer = lun_cost_enter(&layout->tree->cost, view, 1 + view->child_count);
    *width =
        inner_width(layout, view, mode, without_insets(view, LUN_Y, height)) + lun_insets(view->props, LUN_X);
    lun_cost_leave(&layout->tree->cost, payer);
    measures->given_height = height;
    view->flags |= LUN_MEASURED;
    state->measured |= 1 << mode | (layout->input_mattered ? WIDTH_USES_HEIGHT : 0);
    layout->input_mattered = outer;
  }
  layout->input_mattered |= (state->measured & WIDTH_USES_HEIGHT) != 0;
  return *width;
}

// A wrapping column asks for two heights in turn: one to find its width, and one at the width that it got.
// Were only the last cached, each such column inside another would measure everything again.
static void switch_width(lun_layout *layout, lun_view *view, float width) {
  lun_layout_state *state = lun_layout_of(view);
  lun_measures *measures = &state->measures;
  bool is_in_columns = view->first_child && view->parent && view->parent->props->wrap &&
                       lun_main_axis(view->parent->props) == LUN_Y;
  state->measured |= FORGOT_SOME;
  if (!is_in_columns || !lun_view_extra(layout->tree, view)) {
    state->measured &= ~KNOWS_HEIGHT;
    return;
  }
  lun_point *other = &lun_layout_extra_of(view)->other_size;
  lun_point last = {measures->given_width, measures->height};
  if (state->measured & KNOWS_OTHER_HEIGHT && other->x == width) {
    measures->given_width = width;
    measures->height = other->y;
  } else {
    state->measured &= ~KNOWS_HEIGHT;
  }
  state->measured |= KNOWS_OTHER_HEIGHT;
  *other = last;
}

void lun_copy_measures(lun_view *view, const lun_view *twin) {
  lun_set_measured(view, lun_layout_of(twin)->measured & ~KNOWS_OTHER_HEIGHT);
  lun_layout_of(view)->measures = lun_layout_of(twin)->measures;
}

static float content_height(lun_layout *layout, lun_view *view, float width) {
  lun_layout_state *state = lun_layout_of(view);
  lun_measures *measures = &state->measures;
  if (state->measured & HEIGHT_USES_WIDTH && measures->given_width != width)
    switch_width(layout, view, width);
  if (!(state->measured & KNOWS_HEIGHT)) {
    bool outer = layout->input_mattered;
    layout->input_mattered = false;
    lun_package *payer = lun_cost_enter(&layout->tree->cost, view, 1 + view->child_count);
    measures->height =
        inner_height(layout, view, without_insets(view, LUN_X, width)) + lun_insets(view->props, LUN_Y);
    lun_cost_leave(&layout->tree->cost, payer);
    measures->given_width = width;
    view->flags |= LUN_MEASURED;
    state->measured |= KNOWS_HEIGHT | (layout->input_mattered ? HEIGHT_USES_WIDTH : 0);
    layout->input_mattered = outer;
  }
  layout->input_mattered |= (state->measured & HEIGHT_USES_WIDTH) != 0;
  return measures->height;
}

float lun_natural_width(lun_layout *layout, lun_view *view, const lun_sizing *sizing, lun_width_mode mode,
                        float height) {
  float ratio = view->props->aspect_ratio;
  if (ratio <= 0) return content_width(layout, view, mode, height);
  layout->input_mattered = true;
  if (lun_known(height)) return lun_min(height * ratio, 1e12F);
  return lun_clamp(content_width(layout, view, mode, height), sizing->min[LUN_Y] * ratio,
                   sizing->max[LUN_Y] * ratio);
}

float lun_natural_height(lun_layout *layout, lun_view *view, float width) {
  float ratio = view->props->aspect_ratio;
  if (ratio <= 0) return content_height(layout, view, width);
  layout->input_mattered = true;
  return lun_min(width / ratio, 1e12F);
}

float lun_fit_width(lun_layout *layout, lun_view *view, const lun_sizing *sizing, float room, float height) {
  float width = sizing->size[LUN_X];
  if (!lun_known(width)) {
    width = lun_natural_width(layout, view, sizing, LUN_MAX_CONTENT, height);
    if (width > room)
      width = lun_min(width, lun_max(room, lun_natural_width(layout, view, sizing, LUN_MIN_CONTENT, height)));
  }
  return lun_limit(sizing, LUN_X, width);
}

bool lun_measures_changed(lun_layout *layout, lun_view *view) {
  const lun_layout_state *state = lun_layout_of(view);
  lun_measures old = state->measures;
  uint8_t known = state->measured;
  lun_set_measured(view, 0);
  // A span is never measured itself, but what is in it takes room in its text.
  if (!known) return lun_is_inline(view);
  layout->count++;
  if (known & FORGOT_SOME) return true;
  if (known & KNOWS_MAX_WIDTH &&
      content_width(layout, view, LUN_MAX_CONTENT, old.given_height) != old.max_width)
    return true;
  if (known & KNOWS_MIN_WIDTH &&
      content_width(layout, view, LUN_MIN_CONTENT, old.given_height) != old.min_width)
    return true;
  if (known & KNOWS_HEIGHT && content_height(layout, view, old.given_width) != old.height) return true;
  return state->measured != known;
}
