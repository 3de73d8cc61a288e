// Lines and curves, as one quad for each straight segment.
#include "paint/brush.h"

#include "layout/geometry.h"
#include "view/restyle.h"

enum { MOST_STEPS = 48 };

typedef struct stroke {
  lun_painter *painter;
  lun_quad segment; // what all of them share
  lun_point last;
  uint32_t point_count;
} stroke;

// Each segment knows its neighbours, so that a translucent line is not darker where they meet.
static void line_to(stroke *pen, lun_point to) {
  lun_point from = pen->last;
  if (pen->point_count && fabsf(to.x - from.x) + fabsf(to.y - from.y) < 0.01F) return;
  pen->last = to;
  if (pen->point_count++ == 0) return;
  lun_painter *painter = pen->painter;
  lun_quad quad = pen->segment, *before = pen->point_count > 2 && painter->quads.count
                                              ? &painter->quads.items[painter->quads.count - 1]
                                              : NULL;
  quad.rect = lun_box_grown(
      (lun_box){lun_min(from.x, to.x), lun_min(from.y, to.y), lun_max(from.x, to.x), lun_max(from.y, to.y)},
      quad.half_thickness + 1);
  memcpy(quad.params, (float[]){from.x, from.y, to.x, to.y}, sizeof quad.params);
  if (before) {
    before->shape |= LUN_QUAD_HAS_NEXT;
    before->next = to;
    quad.shape |= LUN_QUAD_HAS_PREVIOUS;
    quad.previous = (lun_point){before->params[0], before->params[1]};
  }
  lun_emit(painter, quad);
}

static float catmull_rom(float a, float b, float c, float d, float t) {
  return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

void lun_draw_polyline(lun_painter *painter, const lun_view *view, lun_polyline line) {
  const lun_point *points = line.points;
  size_t count = line.thickness > 0 ? line.count : 0;
  lun_box box = lun_content_box(view);
  lun_transform to_pixels = {painter->scale,         0, 0, painter->scale, box.x0 * painter->scale,
                             box.y0 * painter->scale};
  stroke pen = {.painter = painter,
                .segment = {.node = lun_content_node(view),
                            .shape = LUN_QUAD_SEGMENT,
                            .color = line.color,
                            .half_thickness = line.thickness * painter->scale / 2}};
  for (size_t i = 0; i < count; i++) {
    lun_point b = points[i];
    line_to(&pen, lun_transform_point(to_pixels, b));
    if (!line.is_smooth || i + 1 == count) continue;
    lun_point a = points[i ? i - 1 : 0], c = points[i + 1], d = points[i + 2 < count ? i + 2 : i + 1];
    int steps = (int)lun_clamp(1.5F * sqrtf(hypotf(c.x - b.x, c.y - b.y) * painter->scale), 1, MOST_STEPS);
    for (int step = 1; step < steps; step++) {
      float t = (float)step / (float)steps;
      line_to(&pen, lun_transform_point(to_pixels, (lun_point){catmull_rom(a.x, b.x, c.x, d.x, t),
                                                               catmull_rom(a.y, b.y, c.y, d.y, t)}));
    }
  }
}

static size_t point_count(const lun_props *props) {
  return props->points ? props->points->size / sizeof(lun_point) : 0;
}

size_t lun_most_segments(const lun_props *props) {
  return point_count(props) * (props->smooth ? MOST_STEPS : 1);
}

void lun_draw_line(lun_painter *painter, const lun_view *view) {
  const lun_props *props = view->props;
  if (props->points)
    lun_draw_polyline(painter, view,
                      (lun_polyline){(const void *)props->points->text, point_count(props), props->thickness,
                                     lun_inherit(painter->tree, view, LUN_P_color)->props->color,
                                     props->smooth});
}
