#include "animation/curves.h"

#include "base/geometry.h"

const float *lun_curve_of(lun_curves *curves, const lun_easing *easing) {
  if (!easing->curve) return NULL;
  assert(easing->curve <= LUN_NAMED_CURVES);
  float *table = curves->tables[easing->curve - 1];
  bool is_filled = table[LUN_CURVE_STEPS] == 1;
  // The sample after the end lets the end itself be read like any other place.
  for (int step = 0; !is_filled && step <= LUN_CURVE_STEPS + 1; step++)
    table[step] = lun_ease(easing, (float)step / LUN_CURVE_STEPS);
  return table;
}

float lun_curves_ease(lun_curves *curves, const lun_easing *easing, float progress) {
  const float *curve = lun_curve_of(curves, easing);
  return curve ? lun_curve_at(curve, lun_clamp(progress, 0, 1)) : lun_ease(easing, progress);
}
