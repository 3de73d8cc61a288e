#include "vector/polygon.h"

enum { MOST_CURVE_STEPS = 256 };

// How far a curve's middle control point lies from half way between its neighbours, doubled.
static float bend(lun_point before, lun_point middle, lun_point after) {
  return 2 * lun_distance(middle, lun_point_between(before, after, 0.5F));
}

static int steps_for(lun_point from, const lun_path_step *curve, float tolerance, float half_width) {
  const lun_point *controls = curve->controls;
  float most_bend = lun_max(bend(from, controls[0], controls[1]), bend(controls[0], controls[1], curve->to));
  float steps = sqrtf(0.75F * most_bend / tolerance); // Wang's formula
  // An edge points half a step's turn away from the tangent, which skews a wide stroke's end.
  float length = lun_distance(from, curve->to);
  float radians = half_width > 0 && length > 0 ? lun_min(6 * most_bend / length, LUN_PI) : 0;
  steps = lun_max(steps, radians * half_width / (8 * tolerance));
  return (int)lun_clamp(lun_ceil(steps), 1, MOST_CURVE_STEPS);
}

static void add_if_apart(lun_work_budget *budget, lun_polygon *polygon, lun_point point, float least) {
  if (lun_work_has_failed(budget)) return;
  lun_point last = polygon->points.items[polygon->points.count - 1];
  if (fabsf(point.x - last.x) + fabsf(point.y - last.y) > least) lun_polygon_add(budget, polygon, point);
}

static void close_last(lun_polygon *polygon, float least) {
  lun_contour *contour = &polygon->contours.items[polygon->contours.count - 1];
  const lun_point *points = polygon->points.items + contour->first;
  contour->is_closed = true;
  if (contour->count < 2 || lun_distance(points[0], points[contour->count - 1]) > least) return;
  contour->count--;
  polygon->points.count--;
}

void lun_flatten(lun_work_budget *budget, lun_vector_path path, float tolerance, float half_width,
                 lun_polygon *polygon) {
  float least = tolerance / 16; // a shorter edge has a direction that is mostly rounding
  lun_polygon_clear(polygon);
  assert(!path.count || path.steps[0].verb == LUN_MOVE_TO);
  for (uint32_t i = 1; i < path.count && lun_work_spend(budget, 1); i++) {
    const lun_path_step *step = &path.steps[i];
    if (step->verb == LUN_MOVE_TO) continue;
    lun_point from = step[-1].to;
    if (step[-1].verb == LUN_MOVE_TO) {
      lun_polygon_begin(budget, polygon, false);
      lun_polygon_add(budget, polygon, from);
    }
    int count = step->verb == LUN_CUBIC_TO ? steps_for(from, step, tolerance, half_width) : 1;
    if (!lun_work_spend(budget, 4 * (int64_t)count)) return;
    for (int k = 1; k < count; k++)
      add_if_apart(budget, polygon, lun_cubic_at(from, step, (float)k / (float)count), least);
    if (step->verb == LUN_CLOSE)
      close_last(polygon, tolerance);
    else
      add_if_apart(budget, polygon, step->to, least);
  }
}

void lun_polygon_transform(lun_polygon *polygon, lun_transform transform) {
  for (uint32_t i = 0; i < polygon->points.count; i++)
    polygon->points.items[i] = lun_transform_point(transform, polygon->points.items[i]);
}

bool lun_polygon_contains(const lun_polygon *polygon, lun_fill_rule rule, lun_point point) {
  int winding = 0;
  for (uint32_t c = 0; c < polygon->contours.count; c++) {
    lun_contour contour = polygon->contours.items[c];
    for (uint32_t i = 0; i < contour.count; i++) {
      lun_point from = lun_contour_point(polygon, contour, i);
      lun_point to = lun_contour_point(polygon, contour, i + 1);
      if ((from.y <= point.y) == (to.y <= point.y)) continue;
      lun_point crossing = lun_point_between(from, to, (point.y - from.y) / (to.y - from.y));
      if (crossing.x <= point.x) winding += to.y > from.y ? 1 : -1;
    }
  }
  return rule == LUN_EVEN_ODD ? winding % 2 != 0 : winding != 0;
}

void lun_polygon_free(lun_heap *heap, lun_polygon *polygon) {
  LUN_ARRAY_FREE(heap, polygon->points);
  LUN_ARRAY_FREE(heap, polygon->contours);
}
