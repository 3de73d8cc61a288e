// Outlines made only of straight edges, which is what curves become before they are stroked or filled.
#pragma once

#include "vector/path.h"

typedef struct lun_contour {
  uint32_t first, count; // points
  bool is_closed;        // for a stroke; a fill closes every contour
} lun_contour;

typedef struct lun_polygon {
  LUN_ARRAY(lun_point) points;
  LUN_ARRAY(lun_contour) contours;
} lun_polygon;

typedef enum lun_fill_rule { LUN_NONZERO, LUN_EVEN_ODD } lun_fill_rule;

static inline void lun_polygon_clear(lun_polygon *polygon) {
  polygon->points.count = 0;
  polygon->contours.count = 0;
}

static inline void lun_polygon_begin(lun_work_budget *budget, lun_polygon *polygon, bool is_closed) {
  lun_contour contour = {.first = polygon->points.count, .is_closed = is_closed};
  (void)LUN_WORK_PUSH(budget, polygon->contours, contour);
}

// To the last contour. If that could not be begun, the budget has run out and nothing is added.
static inline void lun_polygon_add(lun_work_budget *budget, lun_polygon *polygon, lun_point point) {
  enum { LATER_WORK = 24 }; // each point becomes an edge
  if (lun_work_spend(budget, LATER_WORK) && LUN_WORK_PUSH(budget, polygon->points, point))
    polygon->contours.items[polygon->contours.count - 1].count++;
}

// Replaces the polygon with one that strays from the path by no more than `tolerance`, nor do the ends of a
// stroke that reaches `half_width` to each side. No contour is a bare move, and no point repeats the last.
void lun_flatten(lun_work_budget *budget, lun_vector_path path, float tolerance, float half_width,
                 lun_polygon *polygon);
void lun_polygon_transform(lun_polygon *polygon, lun_transform transform);
bool lun_polygon_contains(const lun_polygon *polygon, lun_fill_rule rule, lun_point point);
void lun_polygon_free(lun_heap *heap, lun_polygon *polygon);

static inline uint32_t lun_edge_count(lun_contour contour) {
  return contour.is_closed || !contour.count ? contour.count : contour.count - 1;
}

// The point after the last is the first.
static inline lun_point lun_contour_point(const lun_polygon *polygon, lun_contour contour, uint32_t index) {
  assert(index <= contour.count);
  return polygon->points.items[contour.first + (index == contour.count ? 0 : index)];
}
