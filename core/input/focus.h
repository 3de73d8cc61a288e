// Which view takes keys.
#pragma once

#include "input/dispatcher.h"

static inline lun_view *lun_focused(const lun_dispatcher *dispatcher) {
  return dispatcher->focus ? lun_resolve(dispatcher->tree, dispatcher->focus) : NULL;
}

// NULL blurs. A view that cannot take focus is ignored.
void lun_focus_set(lun_dispatcher *dispatcher, lun_view *view);
// Like lun_focus_set, and scrolls to the view. One that is not ready, such as in a menu that is opening, gets
// focus later in the frame.
void lun_focus_request(lun_dispatcher *dispatcher, lun_view *view);
// Takes focus from a view that may no longer have it, and meets the request. A request for a menu's layer
// means its first control.
void lun_focus_refresh(lun_dispatcher *dispatcher);

bool lun_may_focus(const lun_dispatcher *dispatcher, const lun_view *view);
// The next view in document order that can take focus. `view` is NULL to start.
lun_view *lun_next_control(lun_view *root, lun_view *view);
// Scrolls to the view and gives it the focus. False for NULL.
bool lun_focus_go_to(lun_dispatcher *dispatcher, lun_view *view);
