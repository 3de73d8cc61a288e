// Views that are placed against their containing block, and take no room in it.
#include "layout/algorithms.h"

// One axis of the containing block, and the view's distances from its two ends.
typedef struct span {
  float origin, length, start, end;
  float anchor; // the share of the view's size that lies before the point that it hangs from
} span;

static bool is_pinned_twice(span axis) { return lun_known(axis.start) && lun_known(axis.end); }
static bool is_anchored(const lun_props *props) { return props->anchor[LUN_X] != LUN_AUTO; }

static float room_in(const lun_props *props, int axis, span block) {
  float taken = (lun_known(block.start) ? block.start : 0) + (lun_known(block.end) ? block.end : 0);
  // An anchored view is not squeezed by the point that it hangs from.
  return block.length - lun_margins(props, axis) -
         (is_anchored(props) && !is_pinned_twice(block) ? 0 : taken);
}

// Where it would be as its parent's only child.
static float static_position(const lun_view *view, int axis, span block, float size) {
  const lun_view *container = lun_container_of(view);
  const lun_props *props = view->props;
  const lun_props *parent = container->props;
  int alignment =
      axis == LUN_X && parent->layout == LUN_GRID ? props->justify_self : lun_align_of(props, parent);
  if (parent->layout != LUN_GRID)
    block = (span){lun_inset(parent, axis, 0), container->size[axis] - lun_insets(parent, axis), 0, 0, 0};
  if (parent->layout != LUN_GRID && axis == lun_main_axis(parent)) {
    bool centred = parent->justify == LUN_CENTER || parent->justify == LUN_SPACE_AROUND ||
                   parent->justify == LUN_SPACE_EVENLY;
    bool is_at_end = (parent->justify == LUN_END) != (parent->direction >= LUN_COLUMN_REVERSE);
    alignment = is_at_end ? LUN_END : LUN_START;
    if (centred) alignment = LUN_CENTER;
  }
  float spare = block.length - size - lun_margins(props, axis);
  return block.origin + lun_margin(props, axis, 0) + lun_room_before(alignment, spare);
}

static float position_on(const lun_view *view, int axis, span block, float size) {
  const lun_props *props = view->props;
  if (is_pinned_twice(block)) {
    float spare = room_in(props, axis, block) - size;
    // Only a vertical centring may overflow at both ends.
    if (lun_auto_margins(props, axis) == 2 && axis == LUN_Y) return block.origin + block.start + spare / 2;
    if (lun_auto_margins(props, axis) == 1 && lun_margin_is_auto(props, axis, 0))
      return block.origin + block.start + spare;
    return block.origin + block.start +
           lun_align_in(props, axis, axis == LUN_Y ? props->align_self : props->justify_self, spare);
  }
  float anchor = block.anchor;
  if (lun_known(block.start))
    return block.origin + block.start + lun_margin(props, axis, 0) - (is_anchored(props) ? anchor * size : 0);
  if (lun_known(block.end))
    return block.origin + block.length - block.end - lun_margin(props, axis, 1) -
           (is_anchored(props) ? anchor * size : size);
  if (is_anchored(props))
    return block.origin + lun_margin(props, axis, 0) + anchor * (room_in(props, axis, block) - size);
  return static_position(view, axis, block, size);
}

static void fit_aspect(lun_layout *layout, lun_view *view, const span block[2]) {
  const lun_props *props = view->props;
  float room[2], at[2];
  for (int axis = LUN_X; axis <= LUN_Y; axis++) room[axis] = lun_max(room_in(props, axis, block[axis]), 0);
  float by_height = lun_min(room[LUN_Y] * props->aspect_ratio, 1e12F);
  float width =
      props->aspect_fit == LUN_FIT_COVER ? lun_max(room[LUN_X], by_height) : lun_min(room[LUN_X], by_height);
  float size[] = {width, lun_min(width / props->aspect_ratio, 1e12F)};
  for (int axis = LUN_X; axis <= LUN_Y; axis++)
    at[axis] = block[axis].origin + (lun_known(block[axis].start) ? block[axis].start : 0) +
               lun_margin(props, axis, 0) +
               (room[axis] - size[axis]) * (is_anchored(props) ? block[axis].anchor : 0.5F);
  lun_place_in(layout, lun_container_of(view), view, at[LUN_X], at[LUN_Y], size[LUN_X], size[LUN_Y], true);
}

// An anchor is a point on the screen, as `left` is, unless the view is placed from a start or an end.
static float anchor_across(const lun_view *container, const lun_props *props) {
  bool is_reflected =
      lun_is_mirrored(container) && lun_is_auto(props->inset_start) && lun_is_auto(props->inset_end);
  return is_reflected ? 1 - props->anchor[LUN_X] : props->anchor[LUN_X];
}

void lun_place_absolute(lun_layout *layout, lun_view *view, lun_box box) {
  const lun_props *props = view->props;
  const lun_view *container = lun_container_of(view);
  if (props->safe_area) {
    lun_box safe = lun_box_intersection(box, lun_reflected(container, lun_safe_area_for(layout, view)));
    if (!lun_box_is_empty(safe)) box = safe;
  }
  float across = lun_max(box.x1 - box.x0, 0);
  float down = lun_max(box.y1 - box.y0, 0);
  const span block[] = {{box.x0, across, lun_length_in(lun_inset_across(container, props, 0), across),
                         lun_length_in(lun_inset_across(container, props, 1), across),
                         anchor_across(container, props)},
                        {box.y0, down, lun_length_in(props->top, down), lun_length_in(props->bottom, down),
                         props->anchor[LUN_Y]}};
  bool has_ratio = props->aspect_ratio > 0;
  if (props->aspect_fit && has_ratio) {
    fit_aspect(layout, view, block);
    return;
  }
  lun_sizing sizing = lun_sizing_of(props, across, down);
  float room = room_in(props, LUN_X, block[LUN_X]);
  float height = sizing.size[LUN_Y];
  bool fills_width = is_pinned_twice(block[LUN_X]) && !lun_known(sizing.size[LUN_X]) &&
                     !(has_ratio && lun_known(height)) && props->justify_self == LUN_STRETCH;
  bool fills_height = is_pinned_twice(block[LUN_Y]) && !lun_known(height) &&
                      (props->align_self == LUN_ALIGN_AUTO || props->align_self == LUN_STRETCH) &&
                      !(has_ratio && (fills_width || lun_known(sizing.size[LUN_X])));
  if (fills_height) height = room_in(props, LUN_Y, block[LUN_Y]);
  bool definite = lun_known(height);
  if (definite) height = lun_limit(&sizing, LUN_Y, height);
  // A parent with no width is a point to hang things on, and would wrap their text after each character.
  float width = fills_width ? lun_limit(&sizing, LUN_X, room)
                            : lun_fit_width(layout, view, &sizing, across > 0 ? room : INFINITY, height);
  if (!definite) height = lun_limit(&sizing, LUN_Y, lun_natural_height(layout, view, width));
  lun_place_in(layout, container, view, position_on(view, LUN_X, block[LUN_X], width),
               position_on(view, LUN_Y, block[LUN_Y], height), width, height, definite || has_ratio);
}
