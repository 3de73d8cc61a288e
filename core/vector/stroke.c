// The outline goes up the left side of a contour, round its end, and back down what was its right side.
#include "vector/stroke.h"

enum { MOST_STEPS_A_HALF_TURN = 128 };

typedef struct stroker {
  lun_work_budget *budget;
  const lun_stroke_style *style;
  lun_polygon *outline;
  float radius;      // half the width
  float step;        // radians between the points of a round cap or join
  float least_miter; // a corner is mitred if the squared cosine of half its turn is at least this
} stroker;

typedef struct heading {
  float x, y; // a unit vector
  float length;
} heading;

static heading heading_of(lun_point from, lun_point to) {
  float length = lun_distance(from, to);
  if (!(length > 0)) return (heading){.x = 1};
  return (heading){.x = (to.x - from.x) / length, .y = (to.y - from.y) / length, .length = length};
}

// Adds the point that is `left` radii to the left of `centre`, and `ahead` radii in front of it.
static void add(const stroker *job, lun_point centre, heading way, float left, float ahead) {
  lun_point point = {centre.x + (way.y * left + way.x * ahead) * job->radius,
                     centre.y + (way.y * ahead - way.x * left) * job->radius};
  lun_polygon_add(job->budget, job->outline, point);
}

// The points between the ends of an arc that starts on the left. They lie a little outside the circle, by as
// much as the edges between them cut inside it.
static void add_arc(const stroker *job, lun_point centre, heading way, float radians) {
  int count = (int)lun_clamp(lun_ceil(radians / job->step), 1, MOST_STEPS_A_HALF_TURN);
  float step = radians / (float)count;
  float reach = 1 + step * step / 12;
  for (int i = 1; i < count; i++)
    add(job, centre, way, reach * cosf(step * (float)i), reach * sinf(step * (float)i));
}

static void add_join(const stroker *job, lun_point corner, heading in, heading out) {
  float sine = in.x * out.y - in.y * out.x;
  float cosine = in.x * out.x + in.y * out.y;
  bool is_outside = sine >= 0;
  // On the inside, the two sides cross within the edges unless those are short.
  bool sides_meet = is_outside ? (1 + cosine) / 2 >= job->least_miter
                               : -sine * job->radius < (1 + cosine) * lun_min(in.length, out.length) / 2;
  if (sides_meet) {
    add(job, corner, in, 1, sine / (1 + cosine));
    return;
  }
  add(job, corner, in, 1, 0);
  if (!is_outside)
    add(job, corner, in, 0, 0);
  else if (job->style->join == LUN_STROKE_ROUND_JOIN)
    add_arc(job, corner, in, atan2f(fabsf(sine), cosine));
  add(job, corner, out, 1, 0);
}

static void add_cap(const stroker *job, lun_point end, heading way) {
  float ahead = job->style->cap == LUN_STROKE_SQUARE ? 1 : 0;
  add(job, end, way, 1, ahead);
  if (job->style->cap == LUN_STROKE_ROUND_CAP) add_arc(job, end, way, LUN_PI);
  add(job, end, way, -1, ahead);
}

// `points` is where the side starts, and `stride` is 1 or -1.
static void add_side(const stroker *job, const lun_point *points, ptrdiff_t stride, lun_contour contour) {
  ptrdiff_t count = contour.count;
  lun_point last = points[(count - 1) * stride];
  heading first = heading_of(points[0], points[count > 1 ? stride : 0]);
  if (count == 1) first.x = (float)stride;
  heading in = first;
  for (ptrdiff_t i = 1; i + 1 < count; i++) {
    heading out = heading_of(points[i * stride], points[(i + 1) * stride]);
    add_join(job, points[i * stride], in, out);
    in = out;
  }
  if (!contour.is_closed) {
    add_cap(job, last, in);
    return;
  }
  heading closing = heading_of(last, points[0]);
  add_join(job, last, in, closing);
  add_join(job, points[0], closing, first);
}

void lun_outline_stroke(lun_work_budget *budget, const lun_polygon *line, const lun_stroke_style *style,
                        float tolerance, lun_polygon *outline) {
  assert(style->width > 0);
  stroker job = {.budget = budget, .style = style, .outline = outline, .radius = style->width / 2};
  job.step = lun_min(sqrtf(8 * tolerance / job.radius), LUN_PI / 4);
  // A slight corner looks the same with any join, and a mitre takes the fewest points.
  float slight = lun_max(job.radius / (job.radius + tolerance), 0.9F);
  job.least_miter = slight * slight;
  if (style->join == LUN_STROKE_MITER)
    job.least_miter = lun_clamp(1 / (style->miter_limit * style->miter_limit), 1e-6F, job.least_miter);
  lun_polygon_clear(outline);
  for (uint32_t c = 0; c < line->contours.count && !lun_work_has_failed(budget); c++) {
    lun_contour contour = line->contours.items[c];
    if (!contour.count) continue;
    const lun_point *points = line->points.items + contour.first;
    contour.is_closed &= contour.count > 1;
    lun_polygon_begin(budget, outline, true);
    add_side(&job, points, 1, contour);
    if (contour.is_closed) lun_polygon_begin(budget, outline, true);
    add_side(&job, points + contour.count - 1, -1, contour);
  }
}
