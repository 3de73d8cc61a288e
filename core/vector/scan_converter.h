// Finds how much of each pixel a shape covers. Its time grows with the length of the outline, not the area.
//
// FreeType's rasteriser would not do: it refuses a row that has more than about 700 pixels of edge.
#pragma once

#include "vector/stroke.h"

enum { LUN_LARGEST_RASTER_SIDE = 32767 };

// What is filled, or else stroked.
typedef struct lun_vector_shape {
  lun_vector_path path;
  lun_transform to_pixels;
  lun_fill_rule rule;
  const lun_stroke_style *stroke; // NULL to fill
} lun_vector_shape;

// Pixels of one row that are covered alike.
typedef struct lun_coverage_span {
  uint16_t x, y, length;
  uint16_t coverage; // from 1 to 255
} lun_coverage_span;

// All but `spans` is working memory, which is kept from one shape to the next.
typedef struct lun_scan_converter {
  LUN_ARRAY(lun_coverage_span) spans; // row by row from the top, and left to right
  lun_polygon line, dashes, outline;
  LUN_ARRAY(struct lun_raster_edge) edges;
  LUN_ARRAY(uint32_t) starting; // for each row, the first of a list of the edges that start there
  LUN_ARRAY(float) changes;     // for each pixel of a row, how much more it is covered than the last
  LUN_ARRAY(uint64_t) changed;  // a bit for each of those that is not zero
} lun_scan_converter;

// Replaces `spans` with those between the origin and that size. There are none if the budget runs out.
void lun_scan_convert(lun_scan_converter *converter, lun_work_budget *budget, lun_vector_shape shape,
                      int width, int height);
void lun_scan_converter_free(lun_heap *heap, lun_scan_converter *converter);
