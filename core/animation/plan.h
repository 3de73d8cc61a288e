// An animation's description, worked out to a stretch of time for each change.
#pragma once
#include "animation/channel.h"
#include "animation/timers.h"

typedef struct lun_segment {
  float start, duration;
  lun_easing easing;
  lun_pose from, to; // it has references to their shapes
  lun_value value;   // `to` as it was given, so that a token stays one; nil if it was worked out
  uint16_t property;
  bool is_color;
  bool is_whole; // where it goes, or how far, was given as an integer
} lun_segment;

// A callback, and when it is due.
typedef struct lun_timed_callback {
  float time;
  lun_value function;
} lun_timed_callback;

typedef struct lun_plan {
  LUN_ARRAY(lun_segment) segments;         // by property, then by time
  LUN_ARRAY(lun_timed_callback) callbacks; // by time
  lun_value on_end;
  float length; // of one loop
  float delay;  // before the first
  double loops;
  bool alternates;
  bool returns; // it ends on the values that the view has anyway, and so leaves nothing behind
  lun_clock clock;
} lun_plan;

// What is animated: a view, or else a state.
typedef struct lun_plan_subject {
  lun_view *view;
  lun_cell *state;
  bool is_entrance; // the values given are where it starts
  float delay;      // besides that of its description
} lun_plan_subject;

// The plan must be freed, even after a failure.
bool lun_plan_parse(lun_tree *tree, lun_plan_subject subject, lun_value description, lun_plan *plan,
                    lun_error *error);
void lun_plan_free(lun_graph *graph, lun_plan *plan);

void lun_segment_release(lun_graph *graph, const lun_segment *segment);

static inline bool lun_is_morphing(const lun_segment *segment) {
  return segment->from.shape || segment->to.shape;
}

// Of all its loops.
static inline double lun_plan_seconds(const lun_plan *plan) {
  return plan->length > 0 ? plan->length * plan->loops : 0;
}
