// What animation keeps for a view. Few views are animated, so it is all behind the view's lun_extra, where it
// follows paint's.
#pragma once

#include "paint/state.h"

typedef struct lun_animation_extra {
  struct lun_animation *animations; // newest first
  double sprite_time;
  bool plays_sprite; // it is in the animator's `sprite_views`
} lun_animation_extra;

// Where a pointer has four bytes, paint's may end between two places that a double can have.
enum {
  LUN_ANIMATION_EXTRA_START = LUN_PAINT_EXTRA_END + LUN_PAINT_EXTRA_END % alignof(lun_animation_extra),
  LUN_ANIMATION_EXTRA_END = LUN_ANIMATION_EXTRA_START + sizeof(lun_animation_extra)
};

_Static_assert(LUN_ANIMATION_EXTRA_START % alignof(lun_animation_extra) == 0,
               "animation's extra state is aligned");

static inline lun_animation_extra *lun_animation_extra_of(const lun_view *view) {
  assert(view->extra);
  return lun_room_at(view->extra, LUN_ANIMATION_EXTRA_START);
}
