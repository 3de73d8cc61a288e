// CSS grid: what the items ask of the tracks, and where they go in their areas.
//
// Each entry point places the items in cells (grid_placement.c), and sizes the columns and then the rows
// (grid_tracks.c). Nothing is kept from one call to the next.
#include "layout/grid_model.h"

#include "layout/geometry.h"
#include "layout/scroll.h"

static int alignment_of(const lun_grid *grid, const lun_props *props, int axis) {
  if (axis == LUN_Y) return lun_align_of(props, grid->props);
  return props->justify_self == LUN_ALIGN_AUTO ? LUN_STRETCH : props->justify_self;
}

static bool stretches(const lun_grid *grid, const lun_props *props, int axis) {
  if (alignment_of(grid, props, axis) != LUN_STRETCH) return false;
  lun_length size = axis == LUN_X ? props->width : props->height;
  return lun_is_auto(size) && !lun_auto_margins(props, axis);
}

// The size of the item's area before the tracks are sized: NAN unless all of its tracks are fixed.
static float fixed_area(const lun_grid *grid, const lun_grid_item *item, int axis) {
  for (uint32_t i = 0; i < item->span[axis]; i++)
    if (!grid->tracks[axis][item->start[axis] + i].is_fixed) return NAN;
  return lun_grid_extent(grid, axis, item->start[axis], item->span[axis]);
}

// The size of the item's area, once the tracks are sized and have their offsets.
static float area_size(const lun_grid *grid, const lun_grid_item *item, int axis) {
  const lun_grid_track *first = &grid->tracks[axis][item->start[axis]];
  const lun_grid_track *last = first + item->span[axis] - 1;
  return first == last ? first->size : last->offset + last->size - first->offset;
}

// The item's height, where that is settled before its width.
static float early_height(const lun_grid *grid, const lun_props *props, const lun_sizing *sizing,
                          float area_height) {
  float height =
      stretches(grid, props, LUN_Y) ? area_height - lun_margins(props, LUN_Y) : sizing->size[LUN_Y];
  return lun_known(height) ? lun_limit(sizing, LUN_Y, height) : NAN;
}

// The item's width in an area of that size.
static float width_in(const lun_grid *grid, lun_view *view, const lun_sizing *sizing, float area_width,
                      float area_height) {
  const lun_props *props = view->props;
  float room = area_width - lun_margins(props, LUN_X);
  float height = early_height(grid, props, sizing, area_height);
  bool follows_height = props->aspect_ratio > 0 && lun_known(height);
  if (stretches(grid, props, LUN_X) && !follows_height) return lun_limit(sizing, LUN_X, room);
  return lun_fit_width(grid->layout, view, sizing, room, height);
}

// An item cannot be squeezed below a size that it was given, but can below that of its content.
static void record_request(lun_grid_item *item, int axis, const lun_sizing *sizing, float size) {
  float margins = lun_margins(item->view->props, axis);
  item->content_size = lun_limit(sizing, axis, size) + margins;
  item->least_size = lun_known(sizing->size[axis]) ? item->content_size : sizing->min[axis] + margins;
}

static void ask_width(const lun_grid *grid, lun_grid_item *item, lun_width_mode mode) {
  const lun_props *props = item->view->props;
  float area_height = fixed_area(grid, item, LUN_Y);
  lun_sizing sizing = lun_sizing_of(props, NAN, area_height);
  float width = sizing.size[LUN_X];
  if (!lun_known(width)) {
    float height = early_height(grid, props, &sizing, area_height);
    width = lun_natural_width(grid->layout, item->view, &sizing, mode, height);
  }
  record_request(item, LUN_X, &sizing, width);
}

static void ask_height(const lun_grid *grid, lun_grid_item *item) {
  float area_width = area_size(grid, item, LUN_X);
  lun_sizing sizing = lun_sizing_of(item->view->props, area_width, NAN);
  float height = sizing.size[LUN_Y];
  if (!lun_known(height)) {
    float width = width_in(grid, item->view, &sizing, area_width, NAN);
    height = lun_natural_height(grid->layout, item->view, width);
  }
  record_request(item, LUN_Y, &sizing, height);
}

// Asks the items what they need, and sizes the tracks for that. Returns the tracks' total size.
static float size_axis(lun_grid *grid, int axis, float room, lun_width_mode mode) {
  for (lun_grid_item *item = grid->items; item < grid->items + grid->item_count; item++) {
    if (lun_known(fixed_area(grid, item, axis))) {
      // An item in fixed tracks is not asked, so a change inside it does not lay the grid out again.
      item->least_size = 0;
      item->content_size = 0;
    } else if (axis == LUN_X) {
      ask_width(grid, item, mode);
    } else {
      ask_height(grid, item);
    }
  }
  lun_grid_size_tracks(grid, axis, room, mode);
  return lun_grid_extent(grid, axis, 0, grid->track_count[axis]);
}

// Gives the tracks their offsets. `spare` is the room that they leave, which is negative if they overflow.
static void position_tracks(lun_grid *grid, int axis, float spare) {
  const lun_props *props = grid->props;
  int alignment = axis == LUN_X ? props->justify : props->align_content;
  lun_spacing spacing = lun_distribute(alignment, spare, grid->track_count[axis], false);
  double pen = lun_inset(props, axis, 0) + spacing.before;
  for (lun_grid_track *track = grid->tracks[axis]; track < grid->tracks[axis] + grid->track_count[axis];
       track++) {
    track->offset = (float)pen;
    pen += track->size + lun_gap(props, axis) + spacing.between;
  }
}

// False when out of memory.
static bool start(lun_grid *grid, lun_layout *layout, const lun_view *view, float inner_width,
                  float inner_height) {
  *grid = (lun_grid){.layout = layout, .view = view, .props = view->props};
  lun_cost_expect_much(&layout->tree->cost); // a few items can make very many tracks
  if (!lun_grid_place_items(grid, view)) return false;
  lun_grid_start_tracks(grid, LUN_X, inner_width);
  lun_grid_start_tracks(grid, LUN_Y, inner_height);
  return true;
}

float lun_grid_width(lun_layout *layout, lun_view *view, lun_width_mode mode, float inner_height) {
  lun_scratch_mark mark = layout->scratch.top;
  lun_grid grid;
  float width = 0;
  if (start(&grid, layout, view, NAN, inner_height)) width = size_axis(&grid, LUN_X, NAN, mode);
  layout->scratch.top = mark;
  return width;
}

float lun_grid_height(lun_layout *layout, lun_view *view, float inner_width) {
  lun_scratch_mark mark = layout->scratch.top;
  lun_grid grid;
  float height = 0;
  if (start(&grid, layout, view, inner_width, NAN)) {
    float columns_width = size_axis(&grid, LUN_X, inner_width, LUN_MAX_CONTENT);
    position_tracks(&grid, LUN_X, inner_width - columns_width);
    height = size_axis(&grid, LUN_Y, NAN, LUN_MAX_CONTENT);
  }
  layout->scratch.top = mark;
  return height;
}

// Where an item of that size starts, in the grid's border box.
static float position_on(const lun_grid *grid, const lun_grid_item *item, int axis, float area, float size) {
  const lun_props *props = item->view->props;
  float area_start = grid->tracks[axis][item->start[axis]].offset;
  float spare = area - size - lun_margins(props, axis);
  float aligned = lun_align_in(props, axis, alignment_of(grid, props, axis), spare);
  return area_start + lun_relative_shift(grid->view, props, axis, area) + aligned;
}

static void place_item(const lun_grid *grid, const lun_grid_item *item) {
  lun_view *view = item->view;
  const lun_props *props = view->props;
  float area_width = area_size(grid, item, LUN_X);
  float area_height = area_size(grid, item, LUN_Y);
  lun_sizing sizing = lun_sizing_of(props, area_width, area_height);
  float width = width_in(grid, view, &sizing, area_width, area_height);
  float height = early_height(grid, props, &sizing, area_height);
  bool has_definite_height = lun_known(height) || props->aspect_ratio > 0;
  if (!lun_known(height)) height = lun_limit(&sizing, LUN_Y, lun_natural_height(grid->layout, view, width));
  float x = position_on(grid, item, LUN_X, area_width, width);
  float y = position_on(grid, item, LUN_Y, area_height, height);
  lun_place_in(grid->layout, grid->view, view, x, y, width, height, has_definite_height);
}

static float end_of(const lun_grid_track *track) { return track->offset + track->size; }

// An absolute child that names a line is placed against the area from that line on. The area ends after the
// child's span if it gives one, and else at the grid's edge. Lines count from 1, and 0 is none.
static void narrow_block(const lun_grid *grid, int axis, const lun_props *child, float *low, float *high) {
  const lun_grid_track *tracks = grid->tracks[axis];
  uint32_t count = grid->track_count[axis];
  uint32_t line = axis == LUN_X ? child->column : child->row;
  if (line == 0 || count == 0 || line > count + 1) return;
  uint32_t first = line - 1;
  *low = first < count ? tracks[first].offset : end_of(&tracks[count - 1]);
  if (!lun_property_set_has(&child->declared, axis == LUN_X ? LUN_P_column_span : LUN_P_row_span)) return;
  uint32_t span = axis == LUN_X ? child->column_span : child->row_span;
  if (span && first + span <= count) *high = end_of(&tracks[first + span - 1]);
}

static void place_absolute(const lun_grid *grid, const lun_view *view, lun_view *child) {
  lun_box block = lun_padding_box(view);
  narrow_block(grid, LUN_X, child->props, &block.x0, &block.x1);
  narrow_block(grid, LUN_Y, child->props, &block.y0, &block.y1);
  lun_place_absolute(grid->layout, child, block);
}

// Whether a row is a percentage, or a fraction below 1. Such a row takes its share of the grid's height, even
// where that height came from the rows.
static bool has_proportional_rows(const lun_props *props) {
  for (uint32_t i = 0; i < lun_explicit_tracks(props, LUN_Y); i++) {
    const lun_track_size *row = (const lun_track_size *)(const void *)props->rows->text + i;
    bool is_percentage = !lun_is_auto(row->length) && row->length.scale != 0;
    bool is_part_of_a_fraction = lun_is_auto(row->length) && row->fraction > 0 && row->fraction < 1;
    if (is_percentage || is_part_of_a_fraction) return true;
  }
  return false;
}

// Returns the rows' total height.
static float size_rows(lun_grid *grid, const lun_view *view, float inner_height) {
  bool scrolls = view->kind == LUN_KIND_SCROLL && view->props->scroll_axis != LUN_SCROLL_X;
  bool fills_height = lun_layout_of(view)->has_definite_height || has_proportional_rows(view->props);
  if (scrolls || !fills_height) {
    // The content's own height stands unless a limit or the parent has changed it.
    float natural = size_axis(grid, LUN_Y, NAN, LUN_MAX_CONTENT);
    if (fabsf(natural - inner_height) < LUN_FIT_TOLERANCE) return natural;
    if (scrolls && natural > inner_height) return natural;
    lun_grid_start_tracks(grid, LUN_Y, inner_height);
  }
  return size_axis(grid, LUN_Y, inner_height, LUN_MAX_CONTENT);
}

void lun_grid_arrange(lun_layout *layout, lun_view *view) {
  lun_scratch_mark mark = layout->scratch.top;
  float width = lun_max(view->size[LUN_X] - lun_insets(view->props, LUN_X), 0);
  float height = lun_max(view->size[LUN_Y] - lun_insets(view->props, LUN_Y), 0);
  // What overflows a scroll view's start could never be reached.
  float least_spare = view->kind == LUN_KIND_SCROLL ? 0 : -INFINITY;
  lun_grid grid;
  if (start(&grid, layout, view, width, height)) {
    float columns_width = size_axis(&grid, LUN_X, width, LUN_MAX_CONTENT);
    position_tracks(&grid, LUN_X, lun_max(width - columns_width, least_spare));
    float rows_height = size_rows(&grid, view, height);
    position_tracks(&grid, LUN_Y, lun_max(height - rows_height, least_spare));
    for (uint32_t i = 0; i < grid.item_count; i++) place_item(&grid, &grid.items[i]);
    LUN_EACH_ITEM (child, view)
      if (child->props->visible && lun_is_out_of_flow(child->props)) place_absolute(&grid, view, child);
  }
  layout->scratch.top = mark;
}
