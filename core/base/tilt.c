#include "base/tilt.h"

// What is nearer the eye than this is enlarged a thousand times, and so is off the screen.
static const float NEAREST = 1e-3F;

bool lun_invert_tilt(lun_tilt tilt, lun_tilt *inverse) {
  if (!(fabsf(tilt.a * tilt.d) > 1e-5F)) return false;
  *inverse =
      (lun_tilt){.pivot = tilt.pivot, .a = 1 / tilt.a, .d = 1 / tilt.d, .b = -tilt.b / (tilt.a * tilt.d)};
  inverse->depth.x = -tilt.depth.x * inverse->a - tilt.depth.y * inverse->b;
  inverse->depth.y = -tilt.depth.y * inverse->d;
  return true;
}

static float w_at(lun_tilt tilt, lun_point point) {
  return 1 + tilt.depth.x * (point.x - tilt.pivot.x) + tilt.depth.y * (point.y - tilt.pivot.y);
}

static lun_point project(lun_tilt tilt, lun_point point, float w) {
  float x = point.x - tilt.pivot.x;
  float y = point.y - tilt.pivot.y;
  return (lun_point){tilt.pivot.x + tilt.a * x / w, tilt.pivot.y + (tilt.b * x + tilt.d * y) / w};
}

lun_point lun_tilt_point(lun_tilt tilt, lun_point point) {
  return project(tilt, point, lun_max(w_at(tilt, point), NEAREST));
}

static lun_box with_point(lun_box box, lun_point point) {
  return lun_box_union(box, (lun_box){point.x, point.y, point.x, point.y});
}

lun_box lun_tilt_box(lun_tilt tilt, lun_box box) {
  if (lun_box_is_empty(box)) return LUN_EMPTY_BOX;
  const lun_point corners[] = {{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
  lun_box bounds = LUN_EMPTY_BOX;
  for (int i = 0; i < 4; i++) {
    lun_point from = corners[i];
    lun_point to = corners[(i + 1) % 4];
    float from_w = w_at(tilt, from);
    float to_w = w_at(tilt, to);
    if (from_w >= NEAREST) bounds = with_point(bounds, project(tilt, from, from_w));
    if ((from_w >= NEAREST) == (to_w >= NEAREST)) continue;
    float share = (NEAREST - from_w) / (to_w - from_w);
    lun_point crossing = {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    bounds = with_point(bounds, project(tilt, crossing, NEAREST));
  }
  return lun_box_intersection(bounds, (lun_box){-1e9F, -1e9F, 1e9F, 1e9F});
}

lun_homography lun_homography_of(lun_transform first, lun_tilt tilt, lun_transform last) {
  lun_transform from_pivot = lun_compose(lun_translation(-tilt.pivot.x, -tilt.pivot.y), first);
  lun_point depth = {tilt.depth.x * from_pivot.a + tilt.depth.y * from_pivot.b,
                     tilt.depth.x * from_pivot.c + tilt.depth.y * from_pivot.d};
  float depth_at_origin = w_at(tilt, (lun_point){first.x0, first.y0});

  lun_transform turned = lun_compose((lun_transform){.a = tilt.a, .b = tilt.b, .d = tilt.d}, from_pivot);
  lun_transform flat = lun_compose((lun_transform){last.a, last.b, last.c, last.d, 0, 0}, turned);
  // The shift comes after the division by w, so here it is multiplied by that.
  lun_transform shifted = lun_compose_shift(last, tilt.pivot);
  flat.a += shifted.x0 * depth.x;
  flat.b += shifted.y0 * depth.x;
  flat.c += shifted.x0 * depth.y;
  flat.d += shifted.y0 * depth.y;
  flat.x0 += shifted.x0 * depth_at_origin;
  flat.y0 += shifted.y0 * depth_at_origin;
  return (lun_homography){flat, depth, depth_at_origin};
}
