// One animation that is playing.
#pragma once
#include "animation/animator.h"

struct lun_animation {
  lun_ticket ticket;
  lun_animator *animator;
  lun_view *view;    // NULL if it animates a state
  lun_value state;   // nil if it animates a view
  lun_link by_state; // in the animator's `of_states`
  lun_plan plan;
  double started;         // after its delay
  float stagger;          // the part of its delay for which an entrance waits its turn
  uint32_t place;         // of its runner
  uint32_t next_callback; // of its plan
  bool destroys_view, has_arrived;
  lun_animation *next; // on the same view
};

// Takes over the plan, and shows its start. NULL when out of memory.
lun_animation *lun_animation_start(lun_animator *animator, lun_plan_subject subject, lun_plan *plan,
                                   lun_scope *owner);
// Shows it as of now, calls what is due, and ends it if it is over.
void lun_animation_step(lun_animation *animation);
// Jumps to its end, and calls back. False if the ticket is no animation.
bool lun_animation_finish(lun_ticket *ticket);
bool lun_animation_changes(const lun_animation *animation, lun_property property);
// Leaves the property to someone else, as it is. One that has nothing left to change ends, with no callback.
void lun_animation_give_up(lun_animation *animation, lun_property property);

// Shows the view's own value of the property again.
void lun_animation_end_override(lun_tree *tree, lun_view *view, lun_property property);

// Where in its loop it is, from 0 to 1, after that many loops.
static inline float lun_loop_share(double loops_done, bool alternates) {
  int64_t whole = (int64_t)loops_done;
  float share = (float)(loops_done - (double)whole);
  return alternates && whole & 1 ? 1 - share : share;
}
