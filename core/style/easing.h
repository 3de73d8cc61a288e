// How a change is spread over its time, and the options that say so.
#pragma once
#include "reactive/table.h"
#include "style/property.h"

typedef enum lun_easing_kind {
  LUN_EASING_LINEAR,
  LUN_EASING_CUBIC,
  LUN_EASING_BOUNCE,
  LUN_EASING_SPRING
} lun_easing_kind;

enum { LUN_NAMED_CURVES = 5 };

typedef struct lun_easing {
  uint16_t kind;
  uint16_t curve;   // which of the named Béziers it is, from 1; or 0
  float numbers[4]; // a Bézier's two inner points; or a spring's frequency, damping ratio, duration and first
                    // speed
} lun_easing;

typedef struct lun_timing {
  float duration, delay;
  lun_easing easing;
} lun_timing;

// The value of the `transition` property.
typedef struct lun_transition {
  lun_property_set properties;
  lun_timing timing;
  uint32_t unused;
} lun_transition;

extern const lun_timing lun_default_timing;

// From 0 at 0 to 1 at 1. It may overshoot in between.
float lun_ease(const lun_easing *easing, float progress);
// Bounds on what lun_ease gives. False for a spring that starts in motion, which has no simple ones.
bool lun_easing_range(const lun_easing *easing, float *least, float *most);
bool lun_same_easing(const lun_easing *a, const lun_easing *b);
// Whether its values are numbers, colours, gradients or shadows, which have values in between.
bool lun_can_blend(lun_property property);

// Takes `duration`, `delay`, `easing` and `spring` from the table, where it has them.
bool lun_timing_parse(lun_graph *graph, lun_table *options, lun_timing *timing, lun_error *error);
bool lun_transition_parse(lun_graph *graph, lun_value value, lun_transition *transition, lun_error *error);
