// What layout keeps for each view. It comes first in the room behind the view, and behind its lun_extra.
#pragma once

#include "view/view.h"

// The sizes that the parent asked for, cached so that asking again is free.
typedef struct lun_measures {
  float max_width, min_width, given_height; // of the content, for that height
  float height, given_width;
} lun_measures;

typedef struct lun_layout_state {
  lun_measures measures;
  uint32_t rank;    // its place in its parent's child index
  uint8_t measured; // which of `measures` are known; not 0 just while the view is LUN_MEASURED
  bool has_definite_height;
  bool is_cut_off; // it is a box in a part of a text that is cut short or not yet revealed
  bool is_gliding; // its bounds allow for all of its `sweep`
} lun_layout_state;

// All that a view's transform does while it glides.
typedef struct lun_sweep {
  lun_box shifts;   // its translations; empty along an axis that is still
  float most_scale; // 0 if its scale is still
  bool turns;
} lun_sweep;

typedef struct lun_layout_extra {
  struct lun_child_index *index;
  lun_sweep sweep;
  lun_point other_size; // a second of its `measures`: a given width, and the height for it
  uint32_t safe_place;  // in the list of views that keep to the safe area, if it is there
} lun_layout_extra;

enum {
  LUN_LAYOUT_STATE_END = sizeof(lun_view) + sizeof(lun_layout_state),
  LUN_LAYOUT_EXTRA_END = sizeof(lun_extra) + sizeof(lun_layout_extra)
};

static inline lun_layout_state *lun_layout_of(const lun_view *view) {
  return lun_room_at(view, sizeof(lun_view));
}

static inline lun_layout_extra *lun_layout_extra_of(const lun_view *view) {
  assert(view->extra);
  return lun_room_at(view->extra, sizeof(lun_extra));
}

static inline void lun_set_measured(lun_view *view, uint8_t known) {
  lun_layout_of(view)->measured = known;
  view->flags = (view->flags & ~LUN_MEASURED) | (known ? LUN_MEASURED : 0);
}

// As the tree's observer.
static inline void lun_layout_relocated(lun_view *view) {
  lun_set_measured(view, 0);
  lun_layout_of(view)->is_cut_off = false;
}
