#include "animation/validate.h"

#include "animation/animation.h"
#include "view/override.h"

#ifdef LUN_VALIDATOR

// Returns how many animations it has.
static uint32_t validate_view(const lun_animator *animator, const lun_view *view) {
  const lun_animation *first = view->extra ? lun_animation_extra_of(view)->animations : NULL;
  LUN_REQUIRE(view, first || !lun_is_overridden_by_animation(view),
              "only a view that is animated has an override");
  uint32_t count = 0;
  for (const lun_animation *each = first; each; each = each->next) {
    bool has_runner =
        each->place < animator->runners.count && animator->runners.items[each->place].animation == each;
    LUN_REQUIRE(view, each->view == view && has_runner, "each of a view's animations has a runner");
    count++;
  }
  return count;
}

// Returns how many of them animate a view.
static uint32_t validate_runners(const lun_animator *animator) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < animator->runners.count; i++) {
    const lun_runner *runner = &animator->runners.items[i];
    const lun_animation *animation = runner->animation;
    if (!animation) continue;
    LUN_REQUIRE(animation->view, animation->place == i && animation->view == runner->view,
                "an animation knows its runner");
    LUN_REQUIRE(animation->view, !animation->ticket.is_over, "an animation that is over has no runner");
    count += animation->view != NULL;
  }
  return count;
}

void lun_animator_validate(const lun_animator *animator) {
  uint32_t animations = 0;
  uint32_t playing = 0;
  LUN_EACH_LIVE_VIEW (view, animator->tree) {
    animations += validate_view(animator, view);
    playing += view->extra && lun_animation_extra_of(view)->plays_sprite;
  }
  LUN_REQUIRE(NULL, validate_runners(animator) == animations, "only live views are animated");
  uint32_t listed = 0;
  for (uint32_t i = 0; i < animator->sprite_views.count; i++)
    listed += lun_resolve(animator->tree, animator->sprite_views.items[i]) != NULL;
  LUN_REQUIRE(NULL, listed == playing, "just the views that play a sprite are in sprite_views");
}

#endif
