// What hangs on a view and ends with it: listeners, bindings, and the triggers of properties that were read.
#pragma once

#include "view/tree.h"

// Has a bit for each event.
typedef uint64_t lun_event_set;

// The type of all the events that scripts name themselves. It is no property.
#define LUN_NAMED_EVENT LUN_PROPERTY_COUNT

_Static_assert(LUN_NAMED_EVENT - LUN_ON_click < 64, "lun_event_set needs more bits");
_Static_assert(LUN_NAMED_EVENT <= UINT8_MAX, "lun_attachment needs more bits for `property`");

static inline lun_event_set lun_event_bit(lun_property event) {
  assert(event >= LUN_ON_click && (event == LUN_NAMED_EVENT || lun_is_event(event)));
  return (lun_event_set)1 << (event - LUN_ON_click);
}

// Its attachment's property is the first of its events.
typedef struct lun_listener {
  lun_attachment attachment;
  lun_owned owned;
  lun_view *view;
  uint64_t id;
  lun_event_set events;
  lun_table *names; // a set of the named events that it hears; or NULL
  lun_value function;
  bool is_property; // set through on_*, so that the next assignment replaces it
} lun_listener;

// On a list, the `source` property is what its rows come from.
typedef struct lun_row_source {
  lun_attachment attachment;
  lun_cell *state;
} lun_row_source;

void lun_attach(lun_view *view, lun_attachment *attachment, lun_attachment_role role, lun_property property);
void lun_detach(lun_view *view, lun_attachment *attachment);
// The first such attachment after `from`, or (NULL) the first of all.
lun_attachment *lun_attached(const lun_view *view, const lun_attachment *from, lun_attachment_role role,
                             lun_property property);

static inline lun_cell *lun_row_source_of(const lun_view *view, lun_property property) {
  lun_attachment *found =
      property == LUN_P_source ? lun_attached(view, NULL, LUN_ROW_SOURCE, property) : NULL;
  return found ? LUN_CONTAINER(found, lun_row_source, attachment)->state : NULL;
}

// NULL when out of memory.
lun_listener *lun_listen(lun_tree *tree, lun_view *view, lun_property event, lun_value function,
                         bool is_property);
// One listener to several events, of which there is at least one.
lun_listener *lun_listen_to_all(lun_tree *tree, lun_view *view, lun_event_set events, lun_value function);
// How many listeners have any of the events.
uint32_t lun_listener_count(const lun_view *view, lun_event_set events);
void lun_unlisten(lun_tree *tree, lun_listener *listener);
// The oldest listener to the event with at least this id.
lun_listener *lun_listener_from(const lun_view *view, lun_property event, uint64_t id);
lun_listener *lun_handler_of(const lun_view *view, lun_property event);

// Makes the running reaction, if any, depend on the property.
void lun_view_track(lun_tree *tree, lun_view *view, lun_property property);
void lun_view_wake_readers(lun_tree *tree, const lun_view *view, lun_property property);

static inline void lun_view_notify(lun_tree *tree, const lun_view *view, lun_property property) {
  if (view->flags & LUN_WATCHED) lun_view_wake_readers(tree, view, property);
}
