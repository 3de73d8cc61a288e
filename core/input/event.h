// Events as scripts receive them, and their delivery.
#pragma once

#include "input/key_names.h"
#include "view/tree.h"

#include <lunette/input.h>

// What the player has done. A restricted mod may do some things only in answer to that.
typedef enum lun_gesture {
  LUN_NO_GESTURE,
  LUN_GESTURE_PRESS, // of a key or a button
  LUN_GESTURE_CHOICE // a click, or whatever else activates a control
} lun_gesture;

typedef struct lun_event {
  lun_property type;
  lun_handle target, current;
  int player;                // whose input caused it, from 1; 0 for no one's
  lun_point position, delta; // canvas units. The `delta` of `keyboard` and `resize` is a size
  lun_button button;
  lun_key key, key_position;
  unsigned modifiers;
  lun_value text, value;
  lun_string *action;
  lun_string *name;          // of a LUN_NAMED_EVENT
  const lun_package *sender; // of that
  const lun_input *input;    // of a touch or an axis
  double time;
  unsigned buttons; // a bit for each that is held
  int clicks;
  lun_env *env; // of an `input` event, which holds a reference to its text so that a handler can replace it
  float duration, scale;
  lun_curve curve;
  lun_gesture *gesture;  // the player's, if this event is a choice
  bool skips_restricted; // the listeners of restricted mods do not get it
  bool is_read_only;     // the listener that is being called may neither stop nor change it
  bool has_position, repeats, cancelled, stopped;
} lun_event;

// Whether the view is a password edit that this mod may not read.
static inline bool lun_is_secret_from(const lun_view *view, const lun_package *reader) {
  if (!view || view->kind != LUN_KIND_EDIT || !view->props->password) return false;
  return reader && reader->confined && (!view->package || view->package->id != reader->id);
}

// Calls the view's listeners and, if the type bubbles, its ancestors'. Returns whether one stopped the event.
bool lun_dispatch(lun_tree *tree, lun_view *target, lun_event event);
// Sends `resize` to the views that wait for it.
void lun_dispatch_resizes(lun_tree *tree);
// Whether a listener would get it.
bool lun_is_heard(const lun_view *target, lun_property type);
// The same as lun_dispatch, for an event that its handlers may change.
void lun_dispatch_in_place(lun_tree *tree, lun_view *target, lun_event *event);

extern const char *const lun_button_names[LUN_BUTTON_COUNT + 1], *const lun_curve_names[LUN_CURVE_COUNT + 1];
extern const char *const lun_phase_names[], *const lun_axis_names[LUN_AXIS_COUNT + 1];
