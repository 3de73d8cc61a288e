#include "svg/shapes.h"

#include "svg/values.h"
#include "vector/path_data.h"

typedef struct shape {
  lun_svg_document *document;
  uint32_t element;
  float em;
  lun_path_builder builder;
} shape;

static float length_of(const shape *job, const char *name, int axis, float otherwise) {
  return lun_svg_length(job->document, job->element, name, lun_svg_whole(job->document, axis), job->em,
                        otherwise);
}

static lun_point point_of(const shape *job, const char *x, const char *y) {
  return (lun_point){length_of(job, x, LUN_X, 0), length_of(job, y, LUN_Y, 0)};
}

// One that is left out is the same as the other.
static lun_point radii_of(const shape *job) {
  lun_point radii = {length_of(job, "rx", LUN_X, -1), length_of(job, "ry", LUN_Y, -1)};
  if (radii.x < 0) radii.x = lun_max(radii.y, 0);
  if (radii.y < 0) radii.y = radii.x;
  return radii;
}

static void add_rect(shape *job) {
  lun_point corner = point_of(job, "x", "y");
  lun_point size = point_of(job, "width", "height");
  lun_point radii = radii_of(job);
  if (size.x <= 0 || size.y <= 0) return;
  radii = (lun_point){lun_min(radii.x, size.x / 2), lun_min(radii.y, size.y / 2)};
  if (radii.x == 0 || radii.y == 0) radii = (lun_point){0, 0};
  lun_add_rectangle(&job->builder, (lun_box){corner.x, corner.y, corner.x + size.x, corner.y + size.y},
                    radii);
}

// It starts on the right and goes clockwise, which shows in its dashes.
static void add_round(shape *job, lun_point radii) {
  lun_point centre = point_of(job, "cx", "cy");
  lun_arc quarter = {.radii = radii, .is_clockwise = true};
  if (radii.x <= 0 || radii.y <= 0) return;
  lun_move_to(&job->builder, (lun_point){centre.x + radii.x, centre.y});
  lun_arc_to(&job->builder, quarter, (lun_point){centre.x, centre.y + radii.y});
  lun_arc_to(&job->builder, quarter, (lun_point){centre.x - radii.x, centre.y});
  lun_arc_to(&job->builder, quarter, (lun_point){centre.x, centre.y - radii.y});
  lun_arc_to(&job->builder, quarter, job->builder.start);
  lun_close_contour(&job->builder);
}

static void add_ellipse(shape *job) { add_round(job, radii_of(job)); }

static void add_circle(shape *job) {
  float radius = length_of(job, "r", LUN_SVG_DIAGONAL, 0);
  add_round(job, (lun_point){radius, radius});
}

static void add_line(shape *job) {
  lun_move_to(&job->builder, point_of(job, "x1", "y1"));
  lun_line_to(&job->builder, point_of(job, "x2", "y2"));
}

static void add_polyline(shape *job) {
  const char *at = lun_svg_attribute(job->document, job->element, "points");
  lun_point point;
  while (at && lun_scan_listed_number(&at, &point.x) && lun_scan_listed_number(&at, &point.y)) {
    if (job->builder.is_open)
      lun_line_to(&job->builder, point);
    else
      lun_move_to(&job->builder, point);
  }
  if (at && *at) lun_svg_note(job->document, "the points from '%.20s' on", at);
}

static void add_polygon(shape *job) {
  add_polyline(job);
  lun_close_contour(&job->builder);
}

static void add_path(shape *job) {
  const char *data = lun_svg_attribute(job->document, job->element, "d");
  const char *mistake = data && strcmp(data, "none") != 0 ? lun_parse_path_data(data, &job->builder) : NULL;
  if (mistake)
    lun_svg_note(job->document, "the mistake in the path on line %u",
                 job->document->xml.elements.items[job->element].line);
}

bool lun_svg_add_outline(lun_svg_document *document, uint32_t element, float em) {
  static const struct {
    const char *name;
    void (*add)(shape *job);
  } kinds[] = {{"path", add_path},       {"rect", add_rect}, {"circle", add_circle},
               {"ellipse", add_ellipse}, {"line", add_line}, {"polyline", add_polyline},
               {"polygon", add_polygon}};
  shape job = {.document = document,
               .element = element,
               .em = em,
               .builder = {.budget = &document->budget, .steps = &document->svg->drawing.steps}};
  for (size_t i = 0; i < LUN_COUNT(kinds); i++) {
    if (!lun_svg_is(document, element, kinds[i].name)) continue;
    kinds[i].add(&job);
    return true;
  }
  return false;
}
