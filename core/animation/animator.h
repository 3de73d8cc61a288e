// Plays animations and transitions, and lets views enter and leave.
#pragma once
#include "animation/curves.h"
#include "animation/runner.h"
#include "animation/state.h"
#include "paint/painter.h"
#include "view/attachment.h"

struct lun_animator {
  lun_tree *tree;
  lun_painter *painter;
  const lun_timers *timers;
  LUN_ARRAY(lun_runner) runners;
  lun_hash_set of_states;   // the animations of states, by the state
  lun_handles entering;     // mounted since the last frame, with an `enter` to play
  lun_handles sprite_views; // whose sprite is animated or still loading
  uint32_t gap_count;       // the runners whose animations have ended
  lun_curves curves;
};

// The animation of a state belongs to `owner`, and that of a view to the view. It takes over from earlier
// animations of the same values.
lun_ticket *lun_animate(lun_animator *animator, lun_plan_subject subject, lun_value description,
                        lun_scope *owner, lun_error *error);

// Returns whether anything moved.
bool lun_animator_step(lun_animator *animator);
// Whether one is running that has an end.
bool lun_animator_is_busy(const lun_animator *animator);
void lun_animator_free(lun_animator *animator);

// As the tree's observer.
static inline void lun_animator_appeared(lun_animator *animator, const lun_view *view) {
  const lun_view *parent = lun_container_of(view);
  if ((view->extra && lun_attached(view, NULL, LUN_STORED, LUN_P_enter)) ||
      (parent && parent->props->stagger > 0))
    (void)LUN_PUSH(&animator->tree->env->heap, animator->entering, lun_handle_of(view));
}
void lun_animator_declaring(lun_animator *animator, lun_view *view, lun_property property);
void lun_animator_restyling(lun_animator *animator, lun_view *view, const lun_props *props,
                            lun_property_set changed);
// Starts the `enter` of the views that have been mounted.
void lun_animator_play_entrances(lun_animator *animator);
// Plays the view's `exit`, and returns its seconds; 0 if there is none.
double lun_animator_play_exit(lun_animator *animator, lun_view *view, bool then_destroy);
