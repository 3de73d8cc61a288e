// The named Bézier easings as tables. Solving a curve for each view in each frame costs more than moving the
// view.
#pragma once
#include "style/easing.h"

// Between samples this far apart, a straight line is within 2e-5 of each named curve.
enum { LUN_CURVE_STEPS = 512 };

// Each table is filled when it is first needed.
typedef struct lun_curves {
  float tables[LUN_NAMED_CURVES][LUN_CURVE_STEPS + 2];
} lun_curves;

// NULL for an easing that is not a named curve.
const float *lun_curve_of(lun_curves *curves, const lun_easing *easing);

// `progress` is from 0 to 1.
static inline float lun_curve_at(const float *curve, float progress) {
  float place = progress * LUN_CURVE_STEPS;
  int step = (int)place;
  assert(step >= 0 && step <= LUN_CURVE_STEPS);
  return curve[step] + (curve[step + 1] - curve[step]) * (place - (float)step);
}

// As lun_ease.
float lun_curves_ease(lun_curves *curves, const lun_easing *easing, float progress);
