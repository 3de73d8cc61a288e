// Lines and curves, as one quad for each straight segment.
#include "paint/brush.h"

#include "layout/geometry.h"
#include "paint/draw_figure.h"
#include "paint/gradient.h"
#include "view/restyle.h"

typedef struct stroke {
  lun_painter *painter;
  uint32_t node;
  lun_color color;
  float half_thickness;
  lun_point scale, shift; // from the line's points to pixels
  lun_point last;
  bool is_drawing; // the painter's last quad is the segment that ends there
} stroke;

static inline lun_point in_pixels(const stroke *pen, lun_point point) {
  return (lun_point){pen->scale.x * point.x + pen->shift.x, pen->scale.y * point.y + pen->shift.y};
}

// Each segment knows its neighbours, so that a translucent line is not darker where they meet.
static LUN_ALWAYS_INLINE void line_to(stroke *pen, lun_point point) {
  lun_point from = pen->last;
  lun_point to = in_pixels(pen, point);
  if (fabsf(to.x - from.x) + fabsf(to.y - from.y) < 0.01F) return;
  pen->last = to;
  lun_quads *quads = &pen->painter->quads;
  bool is_joined = pen->is_drawing;
  pen->is_drawing = LUN_RESERVE(&pen->painter->tree->env->heap, *quads, (size_t)quads->count + 1);
  if (!pen->is_drawing) return;
  lun_box ends = {lun_min(from.x, to.x), lun_min(from.y, to.y), lun_max(from.x, to.x), lun_max(from.y, to.y)};
  lun_quad *quad = &quads->items[quads->count++];
  *quad = (lun_quad){.rect = lun_box_grown(ends, pen->half_thickness + 1),
                     .node = pen->node,
                     .shape = LUN_QUAD_SEGMENT,
                     .color = pen->color,
                     .half_thickness = pen->half_thickness,
                     .previous = {0, 0},
                     .next = {0, 0},
                     .params = {from.x, from.y, to.x, to.y}};
  if (!is_joined) return;
  lun_quad *before = quad - 1;
  before->shape |= LUN_QUAD_HAS_NEXT;
  before->next = to;
  quad->shape |= LUN_QUAD_HAS_PREVIOUS;
  quad->previous = (lun_point){before->params[0], before->params[1]};
}

static float catmull_rom(float a, float b, float c, float d, float t) {
  return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

// Draws the curve that leads to that point of the line, but for its last segment.
static LUN_ALWAYS_INLINE void curve_towards(stroke *pen, lun_polyline line, size_t end) {
  lun_point a = line.points[end > 1 ? end - 2 : 0];
  lun_point b = line.points[end - 1];
  lun_point c = line.points[end];
  lun_point d = line.points[end + 1 < line.count ? end + 1 : end];
  float pixels = hypotf(c.x - b.x, c.y - b.y) * pen->scale.y;
  int steps = (int)lun_clamp(1.5F * sqrtf(pixels), 1, LUN_MOST_CURVE_STEPS);
  for (int step = 1; step < steps; step++) {
    float t = (float)step / (float)steps;
    line_to(pen, (lun_point){catmull_rom(a.x, b.x, c.x, d.x, t), catmull_rom(a.y, b.y, c.y, d.y, t)});
  }
}

void lun_draw_polyline(lun_painter *painter, const lun_view *view, lun_polyline line, lun_color color) {
  lun_transform to_view = lun_drawing_transform(view);
  float scale = painter->scale;
  stroke pen = {.painter = painter,
                .node = lun_content_node(view),
                .color = color,
                .half_thickness = line.thickness * scale / 2,
                .scale = {to_view.a * scale, scale},
                .shift = {to_view.x0 * scale, to_view.y0 * scale}};
  if (!line.count || line.thickness <= 0) return;
  pen.last = in_pixels(&pen, line.points[0]);
  for (size_t i = 1; i < line.count; i++) {
    if (line.is_smooth) curve_towards(&pen, line, i);
    line_to(&pen, line.points[i]);
  }
}

size_t lun_most_segments(const lun_props *props) {
  return lun_polyline_of(props).count * (props->smooth ? LUN_MOST_CURVE_STEPS : 1);
}

void lun_draw_line(lun_painter *painter, const lun_view *view) {
  if (!view->props->points) return;
  uint32_t first = painter->quads.count;
  lun_fill color = lun_inherit(painter->tree, view, LUN_P_color)->color;
  lun_draw_polyline(painter, view, lun_polyline_of(view->props), color.color);
  if (color.gradient)
    lun_cover_with_gradient(painter, first, lun_figure_gradient_box(painter, view), color.gradient);
}
