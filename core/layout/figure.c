#include "layout/figure.h"

#include "layout/geometry.h"
#include "layout/polyline.h"
#include "style/path_value.h"

static const float MITER_LIMIT = 4;

static bool is_dashed(const lun_props *props) { return props->dash[1] + props->dash[3] > 0; }

// It may be clear, as it is before a hover or at the start of a fade.
static bool has_background(const lun_props *props) {
  return lun_property_set_has(&props->declared, LUN_P_background);
}

// With `fill`, the amount is that of the view's image.
static float trim_of(const lun_props *props) { return props->fill == LUN_FILL_NONE ? 1 - props->amount : 0; }

static lun_stroke_cap cap_of(const lun_view *view) {
  if (view->props->cap != LUN_STROKE_AUTO) return view->props->cap;
  return view->kind == LUN_KIND_LINE && !is_dashed(view->props) ? LUN_STROKE_ROUND_CAP : LUN_STROKE_BUTT;
}

static lun_stroke_join join_of(const lun_view *view) {
  if (view->props->join != LUN_STROKE_AUTO) return view->props->join;
  return view->kind == LUN_KIND_LINE ? LUN_STROKE_ROUND_JOIN : LUN_STROKE_MITER;
}

bool lun_is_plain_line(const lun_view *view) {
  const lun_props *props = view->props;
  return view->kind == LUN_KIND_LINE && props->area != LUN_AREA_INSIDE && !is_dashed(props) &&
         trim_of(props) == 0 && cap_of(view) == LUN_STROKE_ROUND_CAP &&
         join_of(view) == LUN_STROKE_ROUND_JOIN;
}

// 0 if it has no stroke. A path that is given only a background is not outlined in the colour of the text.
static float thickness_of(const lun_view *view) {
  const lun_props *props = view->props;
  bool is_only_filled = view->kind == LUN_KIND_PATH && has_background(props) &&
                        !lun_property_set_has(&props->declared, LUN_P_color) &&
                        !lun_property_set_has(&props->declared, LUN_P_thickness);
  return is_only_filled ? 0 : props->thickness;
}

static lun_stroke_style stroke_of(const lun_view *view) {
  const lun_props *props = view->props;
  lun_stroke_style stroke = {.width = thickness_of(view),
                             .miter_limit = MITER_LIMIT,
                             .cap = cap_of(view),
                             .join = join_of(view),
                             .dash_count = is_dashed(props) ? LUN_COUNT(props->dash) : 0,
                             .dash_offset = props->dash_offset,
                             .trim = trim_of(props)};
  memcpy(stroke.dashes, props->dash, sizeof props->dash);
  return stroke;
}

static lun_point content_size(const lun_view *view) {
  lun_box box = lun_content_box(view);
  return (lun_point){lun_max(box.x1 - box.x0, 0), lun_max(box.y1 - box.y0, 0)};
}

// From the space of `d` to that of the content box.
static lun_transform fit_of(const lun_view *view) {
  const float LEAST_SIDE = 1e-9F; // an animation may shrink it to nothing
  const lun_props *props = view->props;
  const float *shown = props->view_box;
  if (!(shown[2] > LEAST_SIDE && shown[3] > LEAST_SIDE)) return LUN_IDENTITY;
  lun_point size = content_size(view);
  lun_point scale = {size.x / shown[2], size.y / shown[3]};
  if (props->fit != LUN_FIT_STRETCH) {
    float even = props->fit == LUN_FIT_COVER ? lun_max(scale.x, scale.y) : lun_min(scale.x, scale.y);
    if (props->fit == LUN_FIT_NONE) even = 1;
    if (props->fit == LUN_FIT_WHOLE && even > 1) even = lun_floor(even);
    scale = (lun_point){even, even};
  }
  return (lun_transform){.a = scale.x,
                         .d = scale.y,
                         .x0 = (size.x - shown[2] * scale.x) * props->image_align[LUN_X] - shown[0] * scale.x,
                         .y0 =
                             (size.y - shown[3] * scale.y) * props->image_align[LUN_Y] - shown[1] * scale.y};
}

static void add_path_data(const lun_view *view, lun_path_builder *builder) {
  const lun_path_value *data = lun_path_value_in(view->props->d);
  lun_path_steps *steps = builder->steps;
  size_t bytes = data->count * sizeof(lun_path_step);
  if (!lun_work_spend(builder->budget, (int64_t)bytes)) return;
  if (!lun_work_allocated(builder->budget, LUN_RESERVE(builder->budget->heap, *steps, data->count))) return;
  memcpy(steps->items, data->steps, bytes);
  steps->count = data->count;
  lun_transform_steps(steps, 0, fit_of(view));
}

static bool has_arc(const lun_props *props) { return props->arc[0] != props->arc[1]; }

// The circle is the largest whose stroke stays in the content box.
static void add_arc(const lun_view *view, lun_path_builder *builder) {
  const lun_props *props = view->props;
  lun_point size = content_size(view);
  lun_point centre = {size.x / 2, size.y / 2};
  float radius = lun_min(centre.x, centre.y) - thickness_of(view) / 2;
  if (radius <= 0) return;
  float degrees = lun_clamp(props->arc[1] - props->arc[0], -360, 360);
  float start = (fmodf(props->arc[0], 360) - 90) * (LUN_PI / 180);
  float sweep = degrees * (LUN_PI / 180);
  bool is_whole = fabsf(degrees) == 360;
  bool is_sector = props->hole > 0 || has_background(props);
  builder->is_open = false;
  lun_add_circular_arc(builder, centre, radius, start, sweep);
  if (is_whole) lun_close_contour(builder);
  if (props->hole > 0)
    lun_add_circular_arc(builder, centre, radius * props->hole, start + sweep, -sweep);
  else if (is_sector && !is_whole)
    lun_line_to(builder, centre);
  if (is_sector) lun_close_contour(builder);
}

// Beyond its ends, a closed line goes round again, and an open one stays where it is.
static lun_point point_of(lun_polyline line, bool is_closed, ptrdiff_t index) {
  ptrdiff_t count = (ptrdiff_t)line.count;
  if (is_closed) return line.points[(index + count) % count];
  if (index < 0) return line.points[0];
  return line.points[index < count ? index : count - 1];
}

// A control point of the Catmull-Rom curve through these three, on the way from `point` to `ahead`.
static lun_point control_of(lun_point behind, lun_point point, lun_point ahead) {
  return (lun_point){point.x + (ahead.x - behind.x) / 6, point.y + (ahead.y - behind.y) / 6};
}

static void add_line(lun_polyline line, bool is_closed, lun_path_builder *builder) {
  lun_move_to(builder, line.points[0]);
  for (ptrdiff_t i = 1; i < (ptrdiff_t)line.count + is_closed; i++) {
    lun_point to = point_of(line, is_closed, i);
    if (!line.is_smooth) {
      lun_line_to(builder, to);
      continue;
    }
    lun_point from = builder->current;
    lun_cubic_to(builder, control_of(point_of(line, is_closed, i - 2), from, to),
                 control_of(point_of(line, is_closed, i + 1), to, from), to);
  }
  if (is_closed) lun_close_contour(builder);
}

lun_figure lun_figure_of(const lun_view *view, lun_work_budget *budget, lun_path_steps *steps) {
  const lun_props *props = view->props;
  lun_figure figure = {.rule = props->fill_rule, .stroke = stroke_of(view)};
  lun_path_builder builder = {.budget = budget, .steps = steps};
  lun_polyline line = lun_polyline_of(props);
  bool is_path = view->kind == LUN_KIND_PATH;
  steps->count = 0;
  if (is_path && props->d) add_path_data(view, &builder);
  if (is_path && has_arc(props)) add_arc(view, &builder);
  if (!is_path && line.count) add_line(line, props->area == LUN_AREA_INSIDE, &builder);
  uint32_t stroked_count = steps->count;
  if (!is_path && line.count && props->area == LUN_AREA_BELOW) {
    float bottom = content_size(view).y;
    lun_line_to(&builder, (lun_point){builder.current.x, bottom});
    lun_line_to(&builder, (lun_point){builder.start.x, bottom});
  }
  if (lun_work_has_failed(budget)) return figure;
  lun_transform_steps(steps, 0, lun_drawing_transform(view));
  if (figure.stroke.width > 0) figure.stroked = (lun_vector_path){steps->items, stroked_count};
  if (lun_fills_figure(view) && has_background(props))
    figure.filled = (lun_vector_path){steps->items, steps->count};
  return figure;
}

lun_point lun_figure_size(lun_tree *tree, const lun_view *view) {
  const lun_props *props = view->props;
  lun_point extent = {0, 0};
  if (view->kind == LUN_KIND_PATH) {
    if (props->view_box[2] > 0) return (lun_point){props->view_box[2], lun_max(props->view_box[3], 0)};
    lun_box bounds = props->d ? lun_path_value_in(props->d)->bounds : LUN_EMPTY_BOX;
    return (lun_point){lun_max(bounds.x1, 0), lun_max(bounds.y1, 0)};
  }
  lun_polyline line = lun_polyline_of(props);
  lun_cost_count(&tree->cost, line.count);
  for (size_t i = 0; i < line.count; i++)
    extent = (lun_point){lun_max(extent.x, line.points[i].x), lun_max(extent.y, line.points[i].y)};
  return extent;
}

// These two give a box around the middle of the stroke, which may have no area.
static lun_box line_bounds(const lun_view *view) {
  lun_polyline line = lun_polyline_of(view->props);
  lun_box box = LUN_EMPTY_BOX;
  if (!line.count) return box;
  for (size_t i = 0; i < line.count; i++) box = lun_box_including(box, line.points[i]);
  // A Catmull-Rom curve overshoots its points by less than this.
  if (line.is_smooth) box = lun_box_grown(box, lun_max(box.x1 - box.x0, box.y1 - box.y0) / 6);
  if (view->props->area != LUN_AREA_BELOW) return box;
  return lun_box_including(box, (lun_point){box.x0, content_size(view).y});
}

static lun_box path_bounds(const lun_view *view) {
  const lun_path_value *data = view->props->d ? lun_path_value_in(view->props->d) : NULL;
  lun_box box = LUN_EMPTY_BOX;
  if (data && data->count) {
    lun_transform fit = fit_of(view);
    box = lun_box_including(box, lun_transform_point(fit, (lun_point){data->bounds.x0, data->bounds.y0}));
    box = lun_box_including(box, lun_transform_point(fit, (lun_point){data->bounds.x1, data->bounds.y1}));
  }
  if (!has_arc(view->props)) return box;
  lun_point size = content_size(view);
  lun_box centre = {size.x / 2, size.y / 2, size.x / 2, size.y / 2};
  return lun_box_union(box,
                       lun_box_grown(centre, lun_max(lun_min(size.x, size.y) - thickness_of(view), 0) / 2));
}

// How many half widths the stroke's corners may lie from its middle.
static float reach_of(const lun_view *view) {
  const float DIAGONAL = 1.42F;
  const lun_props *props = view->props;
  bool is_bare_arc = view->kind == LUN_KIND_PATH && !props->d && !has_background(props) && props->hole == 0;
  if (join_of(view) == LUN_STROKE_MITER && !is_bare_arc) return MITER_LIMIT;
  return cap_of(view) == LUN_STROKE_SQUARE ? DIAGONAL : 1;
}

lun_box lun_figure_ink(const lun_view *view) {
  const lun_box LARGEST = lun_box_grown((lun_box){0}, 2 * (float)LUN_LARGEST_NUMBER);
  lun_box box = view->kind == LUN_KIND_LINE ? line_bounds(view) : path_bounds(view);
  if (box.x0 > box.x1) return LUN_EMPTY_BOX;
  box = lun_box_grown(box, thickness_of(view) / 2 * reach_of(view) + 1);
  return lun_transform_box(lun_drawing_transform(view), lun_box_intersection(box, LARGEST));
}

static bool stroke_covers(lun_work_budget *budget, lun_figure figure, float tolerance, lun_point point) {
  lun_polygon line = {0};
  lun_polygon trimmed = {0};
  figure.stroke.dash_count = 0;
  lun_flatten(budget, figure.stroked, tolerance, figure.stroke.width / 2, &line);
  lun_cut_dashes(budget, &line, &figure.stroke, tolerance, &trimmed);
  lun_polygon *outline = &line;
  lun_outline_stroke(budget, &trimmed, &figure.stroke, tolerance, outline);
  bool covers = !lun_work_has_failed(budget) && lun_polygon_contains(outline, LUN_NONZERO, point);
  lun_polygon_free(budget->heap, &line);
  lun_polygon_free(budget->heap, &trimmed);
  return covers;
}

bool lun_figure_covers(lun_tree *tree, const lun_view *view, lun_point point, float least_reach) {
  const float TOLERANCE = 0.25F;
  enum { MOST_WORK = 48 << 20 };
  lun_work_budget budget = {.heap = &tree->env->heap, .left = MOST_WORK};
  lun_package *payer = lun_cost_enter(&tree->cost, view, 1);
  lun_cost_expect_much(&tree->cost);
  lun_path_steps steps = {0};
  lun_polygon area = {0};
  lun_figure figure = lun_figure_of(view, &budget, &steps);
  lun_flatten(&budget, figure.filled, TOLERANCE, 0, &area);
  bool covers = !lun_work_has_failed(&budget) && lun_polygon_contains(&area, figure.rule, point);
  // The outline of a filled shape must not take the pointer from its neighbour.
  if (!figure.filled.count) figure.stroke.width = lun_max(figure.stroke.width, 2 * least_reach);
  if (!covers && figure.stroked.count) covers = stroke_covers(&budget, figure, TOLERANCE, point);
  lun_polygon_free(budget.heap, &area);
  LUN_ARRAY_FREE(budget.heap, steps);
  lun_cost_leave(&tree->cost, payer);
  return covers;
}
