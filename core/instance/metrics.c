#include "instance/metrics.h"

static const float LEAST_SCALE = 1.0F / 1024, MOST_SCALE = 256;

static float positive_or(float value, float otherwise) {
  return value > 0 && isfinite(value) ? value : otherwise;
}

lun_display lun_display_checked(lun_display display, int largest_side) {
  display.width = (int)lun_clamp((float)display.width, 0, (float)largest_side);
  display.height = (int)lun_clamp((float)display.height, 0, (float)largest_side);
  display.density = positive_or(display.density, 1);
  display.ui_scale = positive_or(display.ui_scale, 1);
  display.max_scale = positive_or(display.max_scale, MOST_SCALE);
  display.design_width = positive_or(display.design_width, 0);
  display.design_height = positive_or(display.design_height, 0);
  for (int i = 0; i < 4; i++) display.safe_area[i] = positive_or(display.safe_area[i], 0);
  return display;
}

lun_canvas lun_canvas_of(lun_display display) {
  float width = (float)display.width;
  float height = (float)display.height;
  float fit = lun_min(display.design_width > 0 ? width / display.design_width : INFINITY,
                      display.design_height > 0 ? height / display.design_height : INFINITY);
  float scale = lun_clamp((isinf(fit) ? display.density : fit) * display.ui_scale, LEAST_SCALE,
                          lun_min(display.max_scale, MOST_SCALE));
  // A little is added, since a product that should be whole may fall just short.
  if (display.whole_scale && scale > 1) scale = lun_floor(scale + 1e-3F);
  const float *inset = display.safe_area;
  lun_box safe = {lun_min(inset[LUN_LEFT], width), lun_min(inset[LUN_TOP], height), 0, 0};
  safe.x1 = lun_max(width - inset[LUN_RIGHT], safe.x0);
  safe.y1 = lun_max(height - inset[LUN_BOTTOM], safe.y0);
  return (lun_canvas){.scale = scale,
                      .width = width / scale,
                      .height = height / scale,
                      .safe_area = {safe.x0 / scale, safe.y0 / scale, safe.x1 / scale, safe.y1 / scale}};
}

lun_table *lun_metrics_create(lun_graph *graph) {
  lun_table *metrics = lun_table_create(graph);
  lun_table *safe_area = metrics ? lun_table_create(graph) : NULL;
  if (safe_area) metrics->read_only = safe_area->read_only = true;
  if (safe_area && lun_table_put(graph, metrics, "safe_area", lun_wrap(LUN_TABLE, safe_area))) return metrics;
  lun_release(graph, lun_wrap(LUN_TABLE, metrics));
  return NULL;
}

static void put(lun_graph *graph, lun_table *table, const char *name, float value) {
  lun_table_put(graph, table, name, lun_from_float(value));
}

void lun_metrics_publish(lun_graph *graph, lun_table *metrics, lun_display display, lun_canvas canvas) {
  put(graph, metrics, "width", canvas.width);
  put(graph, metrics, "height", canvas.height);
  put(graph, metrics, "pixel_width", (float)display.width);
  put(graph, metrics, "pixel_height", (float)display.height);
  put(graph, metrics, "point_width", (float)display.width / display.density);
  put(graph, metrics, "point_height", (float)display.height / display.density);
  put(graph, metrics, "scale", canvas.scale);
  put(graph, metrics, "density", display.density);
  put(graph, metrics, "ui_scale", display.ui_scale);
  put(graph, metrics, "units_per_pixel", 1 / canvas.scale);
  put(graph, metrics, "units_per_point", display.density / canvas.scale);
  lun_table *safe_area = lun_table_field(graph, metrics, "safe_area").table;
  put(graph, safe_area, "top", canvas.safe_area.y0);
  put(graph, safe_area, "right", canvas.width - canvas.safe_area.x1);
  put(graph, safe_area, "bottom", canvas.height - canvas.safe_area.y1);
  put(graph, safe_area, "left", canvas.safe_area.x0);
}
