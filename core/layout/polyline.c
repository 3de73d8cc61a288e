#include "layout/polyline.h"

static float catmull_rom(float a, float b, float c, float d, float t) {
  return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2;
}

void lun_polyline_trace(lun_polyline line, float scale, void (*visit)(void *user, lun_point point),
                        void *user) {
  const lun_point *points = line.points;
  for (size_t i = 0; i < line.count; i++) {
    lun_point b = points[i];
    visit(user, b);
    if (!line.is_smooth || i + 1 == line.count) continue;
    lun_point a = points[i ? i - 1 : 0];
    lun_point c = points[i + 1];
    lun_point d = points[i + 2 < line.count ? i + 2 : i + 1];
    int steps = (int)lun_clamp(1.5F * sqrtf(hypotf(c.x - b.x, c.y - b.y) * scale), 1, LUN_MOST_CURVE_STEPS);
    for (int step = 1; step < steps; step++) {
      float t = (float)step / (float)steps;
      visit(user, (lun_point){catmull_rom(a.x, b.x, c.x, d.x, t), catmull_rom(a.y, b.y, c.y, d.y, t)});
    }
  }
}
