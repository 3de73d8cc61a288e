#include "template/visible_rows.h"

#include "layout/algorithms.h"
#include "layout/scroll.h"
#include "view/dirty.h"

enum { FIRST_ESTIMATE = 32 }; // of the length of a line, until one has been seen

static lun_tree *tree_of(const lun_visible_rows *visible) { return visible->rows.factory->tree; }

static inline lun_view *placed_view(const lun_visible_rows *visible, const lun_row *row) {
  lun_view *view = lun_resolve(tree_of(visible), row->view);
  if (!view || view->parent != visible->rows.view || !view->props->visible) return NULL;
  view = lun_box_view(view);
  return view->props->visible && !lun_is_boxless(view) ? view : NULL;
}

static float lane_size(const lun_visible_rows *visible) {
  int cross = 1 - visible->axis;
  float gaps = lun_gap(visible->rows.view->props, cross) * (float)(visible->lanes - 1);
  return lun_known(visible->item_size[cross]) ? visible->item_size[cross]
                                              : lun_max((visible->across - gaps) / (float)visible->lanes, 0);
}

static bool is_share(lun_length length) { return length.scale != 0 && !lun_is_auto(length); }

// Whether the size that the last layout gave it is the one that it would be given now.
static inline bool is_settled(const lun_visible_rows *visible, const lun_view *view) {
  const lun_props *props = view->props;
  if (view->dirty & LUN_DIRTY_PLACE || visible->is_reshaping || view->parent != visible->rows.view ||
      lun_is_out_of_flow(props))
    return false;
  if (lun_known(visible->item_size[visible->axis])) return true;
  // A row that is alone on its line decides the line's length, unless its own is a share of that.
  return visible->lanes == 1 && visible->axis == LUN_Y && view->size[LUN_Y] >= 1 &&
         !is_share(props->height) && !is_share(props->min_height) && !is_share(props->max_height);
}

// Its border box in a cell. A side of the cell that is NAN comes from the row.
static void size_in(const lun_visible_rows *visible, lun_view *view, const float cell[2], float size[2]) {
  lun_layout *layout = visible->rows.factory->layout;
  lun_sizing sizing = lun_sizing_of(view->props, cell[LUN_X], cell[LUN_Y]);
  for (int axis = LUN_X; axis <= LUN_Y; axis++)
    size[axis] =
        lun_known(sizing.size[axis]) ? sizing.size[axis] : cell[axis] - lun_margins(view->props, axis);
  if (!lun_known(size[LUN_X]))
    size[LUN_X] = lun_natural_width(layout, view, &sizing, LUN_MAX_CONTENT, size[LUN_Y]);
  size[LUN_X] = lun_limit(&sizing, LUN_X, size[LUN_X]);
  if (!lun_known(size[LUN_Y])) size[LUN_Y] = lun_natural_height(layout, view, size[LUN_X]);
  size[LUN_Y] = lun_limit(&sizing, LUN_Y, size[LUN_Y]);
}

static float longest(const lun_visible_rows *visible, lun_row *const *rows, uint32_t count, int axis,
                     float other) {
  float cell[2] = {other, other};
  float size[2];
  float most = 0;
  cell[axis] = NAN;
  for (uint32_t i = 0; i < count; i++) {
    lun_view *view = placed_view(visible, rows[i]);
    if (!view) continue;
    bool is_known = axis == visible->axis && is_settled(visible, view);
    if (!is_known) size_in(visible, view, cell, size);
    most = lun_max(most, (is_known ? view->size : size)[axis] + lun_margins(view->props, axis));
  }
  return most;
}

double lun_visible_rows_pitch(lun_visible_rows *visible, lun_row *const *rows, uint32_t count) {
  float size = visible->item_size[visible->axis];
  if (!lun_known(size)) size = longest(visible, rows, count, visible->axis, lane_size(visible));
  if (size == 0 && count && lun_should_skip_row(&visible->hidden, rows[0]))
    return visible->extents.estimate > 0 ? visible->extents.estimate : FIRST_ESTIMATE;
  // A line of nothing still counts, or filling the view might never end.
  double pitch = (double)size + visible->gap;
  return pitch > 1 ? pitch : 1;
}

static double content_length(const lun_visible_rows *visible) {
  return fmax(lun_extents_start(&visible->extents, lun_visible_rows_lines(visible)) - visible->gap, 0);
}

double lun_visible_rows_range(const lun_visible_rows *visible) {
  double range =
      content_length(visible) + lun_insets(visible->rows.view->props, visible->axis) - visible->viewport;
  return range > LUN_FIT_TOLERANCE ? range : 0;
}

static uint32_t count_lanes(const lun_visible_rows *visible, int axis, float across) {
  const lun_props *props = visible->rows.view->props;
  const lun_string *tracks = axis == LUN_Y ? props->columns : props->rows;
  float gap = lun_gap(props, 1 - axis);
  float fitting = (across + gap + LUN_FIT_TOLERANCE) / (visible->item_size[1 - axis] + gap);
  if (tracks && tracks->size) return tracks->size / sizeof(lun_track_size);
  return fitting >= 1 ? (uint32_t)lun_min(fitting, LUN_MAX_TRACKS) : 1;
}

static uint32_t lane_of(const lun_visible_rows *visible, const lun_row *row) {
  return visible->lanes == 1 ? 0 : lun_slot_of(&visible->hidden.positions, row->position) % visible->lanes;
}

static uint32_t line_length(const lun_visible_rows *visible, uint32_t first) {
  uint32_t left = visible->shown.count - first;
  uint32_t room = visible->lanes - lane_of(visible, visible->shown.items[first]);
  return left < room ? left : room;
}

// Returns whether the lines have changed.
static bool take_shape(lun_visible_rows *visible, float across) {
  const lun_props *props = visible->rows.view->props;
  int axis = lun_main_axis(props);
  uint32_t lanes = count_lanes(visible, axis, across);
  bool reshaped = axis != visible->axis || lanes != visible->lanes || lun_gap(props, axis) != visible->gap;
  bool changed = reshaped || across != visible->across;
  visible->is_reshaping = changed || lun_gap(props, 1 - axis) != visible->lane_gap;
  visible->lane_gap = lun_gap(props, 1 - axis);
  visible->axis = axis;
  visible->lanes = lanes;
  visible->across = across;
  visible->gap = lun_gap(props, axis);
  if (reshaped || visible->extents.estimate <= 0) {
    bool can_tell = visible->shown.count || lun_known(visible->item_size[axis]);
    lun_extents_reset(&tree_of(visible)->env->heap, &visible->extents,
                      can_tell ? lun_visible_rows_pitch(visible, visible->shown.items,
                                                        visible->shown.count ? line_length(visible, 0) : 0)
                               : 0);
    changed |= can_tell;
  }
  return changed;
}

float lun_visible_rows_measure(lun_visible_rows *visible, int axis, float other) {
  const lun_props *props = visible->rows.view->props;
  int main = lun_main_axis(props);
  if (axis != main) {
    float lanes = (float)count_lanes(visible, main, NAN);
    float size = visible->item_size[axis];
    // It never narrows, or scrolling would make it twitch.
    if (!lun_known(size)) {
      visible->widest = lun_max(visible->widest, longest(visible, visible->shown.items, visible->shown.count,
                                                         axis, visible->item_size[main]));
      size = visible->widest;
    }
    return lanes * size + (lanes - 1) * lun_gap(props, axis);
  }
  lun_visible_rows trial = *visible;
  trial.is_reshaping = true;
  trial.extents.blocks.count = 0;
  trial.axis = main;
  trial.lanes = count_lanes(visible, main, other);
  trial.across = lun_known(other) ? other : lun_visible_rows_measure(visible, 1 - axis, NAN);
  trial.gap = lun_gap(props, main);
  if (visible->extents.estimate > 0 && trial.lanes == visible->lanes && trial.gap == visible->gap &&
      main == visible->axis)
    trial.extents = visible->extents;
  else
    trial.extents.estimate =
        lun_visible_rows_pitch(&trial, trial.shown.items, trial.shown.count ? line_length(&trial, 0) : 0);
  visible->rows.factory->layout->input_mattered = true;
  // More than the screen could never be seen, and would only squeeze the list's neighbours.
  return (float)fmin(content_length(&trial), tree_of(visible)->canvas->size[axis]);
}

// What all the lines of a list have in common.
typedef struct placing {
  lun_visible_rows *visible;
  lun_point inset;
  float lane_size, lane_pitch;
} placing;

static placing start_placing(lun_visible_rows *visible) {
  const lun_props *props = visible->rows.view->props;
  float size = lane_size(visible);
  return (placing){.visible = visible,
                   .inset = {lun_inset(props, LUN_X, 0), lun_inset(props, LUN_Y, 0)},
                   .lane_size = size,
                   .lane_pitch = size + lun_gap(props, 1 - visible->axis)};
}

static inline lun_point in_axes(int axis, float along, float across) {
  return axis == LUN_X ? (lun_point){along, across} : (lun_point){across, along};
}

static LUN_ALWAYS_INLINE void place_line(const placing *job, lun_row *const *rows, uint32_t count,
                                         double start, double pitch) {
  lun_visible_rows *visible = job->visible;
  const lun_view *list = visible->rows.view;
  float along = (float)(start - list->scroll->origin[visible->axis]);
  for (uint32_t i = 0; i < count; i++) {
    lun_view *view = placed_view(visible, rows[i]);
    if (!view) {
      visible->shows_hidden_rows |=
          rows[i] != visible->focused_row && lun_should_skip_row(&visible->hidden, rows[i]);
      continue;
    }
    rows[i]->was_placed = true;
    float size[2] = {view->size[LUN_X], view->size[LUN_Y]};
    if (!is_settled(visible, view)) {
      lun_point cell = in_axes(visible->axis, (float)(pitch - visible->gap), job->lane_size);
      size_in(visible, view, (float[]){cell.x, cell.y}, size);
    }
    lun_point at = in_axes(visible->axis, along, (float)lane_of(visible, rows[i]) * job->lane_pitch);
    at.x += job->inset.x + lun_margin(view->props, LUN_X, 0);
    at.y += job->inset.y + lun_margin(view->props, LUN_Y, 0);
    lun_place_in(visible->rows.factory->layout, list, view, at.x, at.y, size[LUN_X], size[LUN_Y], true);
  }
}

static LUN_NOINLINE void place_focused_row(const placing *job) {
  lun_visible_rows *visible = job->visible;
  uint32_t line = lun_visible_rows_line_of(visible, visible->focused_row->position);
  place_line(job, &visible->focused_row, 1, lun_extents_start(&visible->extents, line),
             lun_visible_rows_pitch(visible, &visible->focused_row, 1));
}

bool lun_visible_rows_arrange(lun_visible_rows *visible) {
  lun_view *view = visible->rows.view;
  int axis = lun_main_axis(view->props);
  bool changed = take_shape(visible, lun_max(view->size[1 - axis] - lun_insets(view->props, 1 - axis), 0));
  changed |= visible->viewport != view->size[axis];
  visible->viewport = view->size[axis];
  uint32_t line =
      visible->shown.count ? lun_visible_rows_line_of(visible, visible->shown.items[0]->position) : 0;
  double start = lun_extents_start(&visible->extents, line);
  const placing job = start_placing(visible);
  for (uint32_t first = 0, count; first < visible->shown.count; first += count) {
    lun_row *const *rows = visible->shown.items + first;
    count = line_length(visible, first);
    double pitch = lun_visible_rows_pitch(visible, rows, count);
    changed |= lun_extents_measure(&tree_of(visible)->env->heap, &visible->extents, line++, pitch);
    place_line(&job, rows, count, start, pitch);
    start += pitch;
  }
  if (visible->focused_row) place_focused_row(&job);
  visible->is_reshaping = false;
  view->scroll->range[axis] = lun_visible_rows_range(visible);
  view->scroll->range[1 - axis] = 0;
  lun_mark_dirty(tree_of(visible), view, LUN_DIRTY_SCROLLED);
  return changed;
}
