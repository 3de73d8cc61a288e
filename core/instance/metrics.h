// From the host's display to the canvas that views are laid out on.
#pragma once

#include "base/geometry.h"
#include "reactive/table.h"

typedef struct lun_canvas {
  float scale;         // pixels a unit
  float width, height; // units
  lun_box safe_area;
} lun_canvas;

// With the defaults filled in, and nonsense replaced by them.
lun_display lun_display_checked(lun_display display, int largest_side);
lun_canvas lun_canvas_of(lun_display display);
// The table that scripts know as ui.metrics.
lun_table *lun_metrics_create(lun_graph *graph);
void lun_metrics_publish(lun_graph *graph, lun_table *metrics, lun_display display, lun_canvas canvas);
