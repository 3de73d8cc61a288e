// What paint keeps for each view. It follows layout's state in the room behind the view, and behind its
// lun_extra.
#pragma once

#include "layout/state.h"

// The bits of lun_paint_state's `flags`.
enum {
  LUN_PAINTED = 1 << 0,         // it has a node; the rest of the state means nothing without this
  LUN_PARTIAL = 1 << 1,         // some of it could not be seen when it was last painted
  LUN_REORDER = 1 << 2,         // its span of the order list is to be written again
  LUN_NEW_SPAN = 1 << 3,        // that span has a new size, so its slack is to be shared out again
  LUN_HAS_INNER_NODES = 1 << 4, // see lun_paint_extra
  LUN_CHARGED = 1 << 5,         // a stranger pays for the pixels that it covers: see overdraw.h
  LUN_REFUSED = 1 << 6,         // and had too few left, so it shows nothing
};

typedef struct lun_paint_state {
  lun_box bounds;              // when last painted
  uint32_t node, content_node; // the second is 0 unless it clips
  uint32_t first_quad, quad_count;
  uint32_t order_start, order_span;
  uint8_t flags;
  uint8_t quad_class;    // the block holds 1 << (quad_class - 1) quads
  uint8_t overlay_count; // the last quads, drawn after the children
  int8_t zoom_step;      // how much transforms enlarge it, in half octaves
} lun_paint_state;

typedef struct lun_paint_extra {
  size_t charge;     // bytes that its mod is charged for its line or its layer
  size_t art_charge; // and for the pixels of its path or its SVG
  // These are described in payer.h. The first may have been freed, and only names an account of layers.
  const lun_package *layer_owner;
  uint32_t editor;
  LUN_ARRAY(uint32_t) inner_nodes; // of the parts of its text that move; they hang from its content's
} lun_paint_extra;

enum {
  LUN_PAINT_STATE_END = LUN_LAYOUT_STATE_END + sizeof(lun_paint_state),
  LUN_PAINT_EXTRA_END = LUN_LAYOUT_EXTRA_END + sizeof(lun_paint_extra)
};

_Static_assert(LUN_LAYOUT_STATE_END % alignof(lun_paint_state) == 0, "paint's state is aligned");
_Static_assert(LUN_LAYOUT_EXTRA_END % alignof(lun_paint_extra) == 0, "paint's extra state is aligned");

static inline lun_paint_state *lun_paint_of(const lun_view *view) {
  return lun_room_at(view, LUN_LAYOUT_STATE_END);
}

static inline lun_paint_extra *lun_paint_extra_of(const lun_view *view) {
  assert(view->extra);
  return lun_room_at(view->extra, LUN_LAYOUT_EXTRA_END);
}

static inline bool lun_is_painted(const lun_view *view) { return lun_paint_of(view)->flags & LUN_PAINTED; }
