// Lines and curves, as one quad for each straight segment.
#include "paint/brush.h"

#include "layout/geometry.h"
#include "paint/draw_figure.h"
#include "paint/gradient.h"
#include "view/restyle.h"

typedef struct stroke {
  lun_painter *painter;
  lun_quad segment; // what all of them share
  lun_transform to_pixels;
  lun_point last;
  uint32_t point_count;
} stroke;

// Each segment knows its neighbours, so that a translucent line is not darker where they meet.
static void line_to(void *user, lun_point point) {
  stroke *pen = user;
  lun_point from = pen->last;
  lun_point to = lun_transform_point(pen->to_pixels, point);
  if (pen->point_count && fabsf(to.x - from.x) + fabsf(to.y - from.y) < 0.01F) return;
  pen->last = to;
  if (pen->point_count++ == 0) return;
  lun_painter *painter = pen->painter;
  lun_quad *quad = lun_emit_like(painter, &pen->segment);
  if (!quad) return;
  quad->rect = lun_box_grown(
      (lun_box){lun_min(from.x, to.x), lun_min(from.y, to.y), lun_max(from.x, to.x), lun_max(from.y, to.y)},
      quad->half_thickness + 1);
  quad->params[0] = from.x;
  quad->params[1] = from.y;
  quad->params[2] = to.x;
  quad->params[3] = to.y;
  if (pen->point_count == 2 || painter->quads.count == 1) return;
  lun_quad *before = quad - 1;
  before->shape |= LUN_QUAD_HAS_NEXT;
  before->next = to;
  quad->shape |= LUN_QUAD_HAS_PREVIOUS;
  quad->previous = (lun_point){before->params[0], before->params[1]};
}

void lun_draw_polyline(lun_painter *painter, const lun_view *view, lun_polyline line, lun_color color) {
  lun_transform to_view = lun_drawing_transform(view);
  float scale = painter->scale;
  stroke pen = {.painter = painter,
                .segment = {.node = lun_content_node(view),
                            .shape = LUN_QUAD_SEGMENT,
                            .color = color,
                            .half_thickness = line.thickness * scale / 2},
                .to_pixels = {to_view.a * scale, 0, 0, scale, to_view.x0 * scale, to_view.y0 * scale}};
  if (line.thickness > 0) lun_polyline_trace(line, scale, line_to, &pen);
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
