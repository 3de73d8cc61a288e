// Limits the pixels that the quads of a stranger's views cover together, so that no mod can stall the device
// with thousands of boxes that each fill the screen.
//
// A view is charged when it is painted, for its quads at their full size wherever they lie. So moving,
// scrolling, turning or fading it costs nothing here, and neither does a frame that leaves it alone.
#pragma once

#include "paint/payer.h"
#include "paint/state.h"

struct lun_painter;

typedef struct lun_overdraw {
  LUN_ARRAY(struct lun_overdraw_record) records; // by the nodes of the views that have LUN_CHARGED
  LUN_ARRAY(struct lun_overdraw_account) accounts;
  uint64_t total;   // pixels, of all strangers
  bool has_refused; // some view may be waiting for room
} lun_overdraw;

// Whether a stranger may pay for a painted view. Where `is_new` is false, only an edit can have changed that.
static inline bool lun_may_be_charged(const lun_view *view, bool is_new) {
  if (lun_paint_of(view)->flags & LUN_CHARGED) return true;
  if (view->extra && lun_paint_extra_of(view)->editor) return true;
  return is_new &&
         (lun_payer_of(view->package) || (view->parent && lun_paint_of(view->parent)->flags & LUN_CHARGED));
}

// Finds who pays for the view, and how much transforms enlarge it. Returns whether either has changed, in
// which case it must be painted again and its children must be asked too.
bool lun_overdraw_follow(struct lun_painter *painter, lun_view *view);
// Charges a view with LUN_CHARGED for the painter's quads. Past the limit, this is reported once and the
// quads are taken out. Returns how many of them are drawn after the children.
uint8_t lun_overdraw_charge(struct lun_painter *painter, lun_view *view, uint8_t overlay_count);
void lun_overdraw_refund(struct lun_painter *painter, const lun_view *view);
// After a paint. Has the next one try the refused views of each mod that now has room for one.
void lun_overdraw_retry(struct lun_painter *painter);
void lun_overdraw_free(struct lun_painter *painter);
