// An animation's entry in the animator's list. One of a single step that only slides, fades, scales, turns or
// recolours a box *glides* (see paint/glide.h), and its runner then holds all that a frame needs.
#pragma once
#include "animation/plan.h"

typedef struct lun_animation lun_animation;
typedef struct lun_animator lun_animator;

// The numbers that can glide.
enum {
  LUN_GLIDE_OPACITY,
  LUN_GLIDE_X,
  LUN_GLIDE_Y,
  LUN_GLIDE_SCALE_X,
  LUN_GLIDE_SCALE_Y,
  LUN_GLIDE_ROTATE,
  LUN_GLIDE_BACKGROUND, // and the three after it
  LUN_GLIDE_CHANNELS = LUN_GLIDE_BACKGROUND + 4
};

typedef struct lun_runner {
  lun_animation *animation; // NULL once that has ended
  lun_view *view;
  double started, glides_until; // on its clock; the second is 0 if it cannot glide
  const float *curve;           // the table of its easing, if that has one
  float rate;                   // loops a second
  uint8_t clock;
  uint8_t channels; // a bit for the first number of each property that it changes
  bool alternates, is_linear;
  float from[LUN_GLIDE_CHANNELS], change[LUN_GLIDE_CHANNELS];
} lun_runner;

// For an animation that has just shown its start.
void lun_runner_try_to_glide(lun_runner *runner);
// Plays the runners from `first` on that glide, and returns the first that does not. Gaps are passed over.
uint32_t lun_runners_glide(lun_animator *animator, uint32_t first, uint32_t end);
