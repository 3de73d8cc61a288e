#include "vector/path.h"

static const double PI = 3.14159265358979323846;

static void add(lun_path_builder *builder, lun_path_step step) {
  (void)LUN_WORK_PUSH(builder->budget, *builder->steps, step);
  builder->current = step.to;
}

void lun_move_to(lun_path_builder *builder, lun_point to) {
  add(builder, (lun_path_step){.verb = LUN_MOVE_TO, .to = to});
  builder->start = to;
  builder->is_open = true;
}

// What follows a closed contour starts where that one did.
static void extend(lun_path_builder *builder, lun_path_step step) {
  if (!builder->is_open) lun_move_to(builder, builder->current);
  add(builder, step);
}

void lun_line_to(lun_path_builder *builder, lun_point to) {
  extend(builder, (lun_path_step){.verb = LUN_LINE_TO, .to = to});
}

void lun_cubic_to(lun_path_builder *builder, lun_point first, lun_point second, lun_point to) {
  extend(builder, (lun_path_step){.verb = LUN_CUBIC_TO, .controls = {first, second}, .to = to});
}

void lun_quadratic_to(lun_path_builder *builder, lun_point control, lun_point to) {
  lun_cubic_to(builder, lun_point_between(builder->current, control, 2.0F / 3),
               lun_point_between(to, control, 2.0F / 3), to);
}

void lun_close_contour(lun_path_builder *builder) {
  if (builder->is_open) add(builder, (lun_path_step){.verb = LUN_CLOSE, .to = builder->start});
  builder->is_open = false;
}

// An arc by its centre. It is in doubles, since a shallow arc has its centre far away.
typedef struct ellipse {
  double x, y, radius_x, radius_y, cosine, sine;
  double start, sweep; // radians
} ellipse;

// The point at `angle`, moved along the tangent there by `lead` radians.
static lun_point on_ellipse(const ellipse *shape, double angle, double lead) {
  double x = shape->radius_x * (cos(angle) - lead * sin(angle));
  double y = shape->radius_y * (sin(angle) + lead * cos(angle));
  return (lun_point){(float)(shape->x + shape->cosine * x - shape->sine * y),
                     (float)(shape->y + shape->sine * x + shape->cosine * y)};
}

// Works where the ellipse is a unit circle, and the origin is half way between the ends.
static ellipse ellipse_through(lun_point from, lun_arc arc, lun_point to) {
  ellipse shape = {.radius_x = fabsf(arc.radii.x),
                   .radius_y = fabsf(arc.radii.y),
                   .cosine = cos(arc.degrees * PI / 180),
                   .sine = sin(arc.degrees * PI / 180)};
  double half_x = ((double)from.x - to.x) / 2;
  double half_y = ((double)from.y - to.y) / 2;
  double x = (shape.cosine * half_x + shape.sine * half_y) / shape.radius_x;
  double y = (shape.cosine * half_y - shape.sine * half_x) / shape.radius_y;
  double half_chord = hypot(x, y);
  double growth = fmax(half_chord, 1); // radii that are too small grow until they reach
  shape.radius_x *= growth;
  shape.radius_y *= growth;
  x /= growth;
  y /= growth;
  half_chord /= growth;
  double reach = sqrt(fmax(1 - half_chord * half_chord, 0)) / half_chord;
  if (arc.is_large == arc.is_clockwise) reach = -reach;
  double centre_x = reach * y * shape.radius_x;
  double centre_y = -reach * x * shape.radius_y;
  shape.x = to.x + half_x + shape.cosine * centre_x - shape.sine * centre_y;
  shape.y = to.y + half_y + shape.sine * centre_x + shape.cosine * centre_y;
  shape.start = atan2(y + reach * x, x - reach * y);
  double small_sweep = 2 * asin(half_chord);
  shape.sweep = (arc.is_large ? 2 * PI - small_sweep : small_sweep) * (arc.is_clockwise ? 1 : -1);
  return shape;
}

// From the current point to `to`, which are the two ends of the arc.
static void add_curves(lun_path_builder *builder, const ellipse *shape, lun_point to) {
  // A curve for each sixth of a turn strays by less than 1/40,000 of the radius.
  int count = isfinite(shape->sweep + shape->start) ? (int)ceil(fabs(shape->sweep) / (PI / 3) - 1e-5) : 0;
  if (count <= 0) lun_line_to(builder, to);
  for (int i = 0; i < count; i++) {
    double step = shape->sweep / count;
    double lead = 4 * tan(step / 4) / 3;
    double angle = shape->start + i * step;
    lun_cubic_to(builder, on_ellipse(shape, angle, lead), on_ellipse(shape, angle + step, -lead),
                 i + 1 == count ? to : on_ellipse(shape, angle + step, 0));
  }
}

void lun_arc_to(lun_path_builder *builder, lun_arc arc, lun_point to) {
  const float LEAST_RADIUS = 1e-9F;
  lun_point from = builder->current;
  if (from.x == to.x && from.y == to.y) return;
  bool has_radii = fabsf(arc.radii.x) > LEAST_RADIUS && fabsf(arc.radii.y) > LEAST_RADIUS;
  ellipse shape = has_radii ? ellipse_through(from, arc, to) : (ellipse){0};
  add_curves(builder, &shape, to);
}

// It is cut at every sixth of a turn from its start. As its end moves, the rest then keeps the same pixels.
void lun_add_circular_arc(lun_path_builder *builder, lun_point centre, float radius, float start,
                          float sweep) {
  const double LEAST_SWEEP = 1e-5;
  ellipse piece = {
      .x = centre.x, .y = centre.y, .radius_x = radius, .radius_y = radius, .cosine = 1, .start = start};
  if (builder->is_open)
    lun_line_to(builder, on_ellipse(&piece, start, 0));
  else
    lun_move_to(builder, on_ellipse(&piece, start, 0));
  double left = fmin(fabs((double)sweep), 2 * PI);
  while (left > LEAST_SWEEP) {
    piece.sweep = copysign(fmin(left, PI / 3), sweep);
    add_curves(builder, &piece, on_ellipse(&piece, piece.start + piece.sweep, 0));
    piece.start += piece.sweep;
    left -= PI / 3;
  }
}

void lun_add_rectangle(lun_path_builder *builder, lun_box box, lun_point radii) {
  lun_arc corner = {.radii = radii, .is_clockwise = true};
  lun_box inner = {box.x0 + radii.x, box.y0 + radii.y, box.x1 - radii.x, box.y1 - radii.y};
  lun_move_to(builder, (lun_point){inner.x0, box.y0});
  lun_line_to(builder, (lun_point){inner.x1, box.y0});
  lun_arc_to(builder, corner, (lun_point){box.x1, inner.y0});
  lun_line_to(builder, (lun_point){box.x1, inner.y1});
  lun_arc_to(builder, corner, (lun_point){inner.x1, box.y1});
  lun_line_to(builder, (lun_point){inner.x0, box.y1});
  lun_arc_to(builder, corner, (lun_point){box.x0, inner.y1});
  lun_line_to(builder, (lun_point){box.x0, inner.y0});
  lun_arc_to(builder, corner, (lun_point){inner.x0, box.y0});
  lun_close_contour(builder);
}

void lun_transform_steps(lun_path_steps *steps, uint32_t first, lun_transform transform) {
  for (uint32_t i = first; i < steps->count; i++) {
    lun_path_step *step = &steps->items[i];
    step->to = lun_transform_point(transform, step->to);
    for (int k = 0; k < 2 && step->verb == LUN_CUBIC_TO; k++)
      step->controls[k] = lun_transform_point(transform, step->controls[k]);
  }
}

lun_point lun_cubic_at(lun_point from, const lun_path_step *curve, float t) {
  lun_point middle = lun_point_between(curve->controls[0], curve->controls[1], t);
  lun_point early = lun_point_between(lun_point_between(from, curve->controls[0], t), middle, t);
  lun_point late = lun_point_between(middle, lun_point_between(curve->controls[1], curve->to, t), t);
  return lun_point_between(early, late, t);
}

static double along(lun_point point, int axis) { return axis == LUN_X ? point.x : point.y; }

// A curve turns back along an axis where its derivative, a t^2 + 2 b t + c, is zero.
static lun_box including_turns(lun_box box, lun_point from, const lun_path_step *curve, int axis) {
  double c = along(curve->controls[0], axis) - along(from, axis);
  double b = along(curve->controls[1], axis) - along(curve->controls[0], axis) - c;
  double a = along(curve->to, axis) - along(curve->controls[1], axis) - 2 * b - c;
  if (b * b < a * c) return box;
  double q = -b - copysign(sqrt(b * b - a * c), b);
  double roots[] = {a != 0 ? q / a : 0, q != 0 ? c / q : 0};
  for (int i = 0; i < 2; i++)
    if (roots[i] > 0 && roots[i] < 1)
      box = lun_box_including(box, lun_cubic_at(from, curve, (float)roots[i]));
  return box;
}

lun_box lun_vector_path_bounds(lun_vector_path path) {
  lun_box box = LUN_EMPTY_BOX;
  for (uint32_t i = 0; i < path.count; i++) {
    const lun_path_step *step = &path.steps[i];
    box = lun_box_including(box, step->to);
    for (int axis = LUN_X; axis <= LUN_Y && step->verb == LUN_CUBIC_TO; axis++)
      box = including_turns(box, step[-1].to, step, axis);
  }
  return box;
}
