#include "view/attachment.h"

#include "reactive/graph.h"
#include "view/size_watch.h"

typedef struct watch {
  lun_attachment attachment;
  lun_owned owned;
  lun_view *view;
  lun_signal *trigger;
} watch;

void lun_attach(lun_view *view, lun_attachment *attachment, lun_attachment_role role, lun_property property) {
  assert(view->extra);
  lun_attachment **end = &view->extra->attachments;
  while (*end) end = &(*end)->next;
  *attachment = (lun_attachment){.role = (uint8_t)role, .property = (uint8_t)property};
  *end = attachment;
}

void lun_detach(lun_view *view, lun_attachment *attachment) {
  lun_attachment **at = &view->extra->attachments;
  while (*at != attachment) {
    assert(*at);
    at = &(*at)->next;
  }
  *at = attachment->next;
}

lun_attachment *lun_attached(const lun_view *view, const lun_attachment *from, lun_attachment_role role,
                             lun_property property) {
  if (!view->extra) return NULL;
  lun_attachment *at = from ? from->next : view->extra->attachments;
  while (at && (at->role != role || at->property != property)) at = at->next;
  return at;
}

static lun_event_set events_of(const lun_attachment *attachment) {
  if (attachment->role != LUN_LISTENER) return 0;
  return LUN_CONTAINER(attachment, lun_listener, attachment)->events;
}

uint32_t lun_listener_count(const lun_view *view, lun_event_set events) {
  uint32_t count = 0;
  for (const lun_attachment *at = view->extra ? view->extra->attachments : NULL; at; at = at->next)
    count += (events_of(at) & events) != 0;
  return count;
}

// They come first in the table.
static lun_event_set pointer_events(void) { return 2 * lun_event_bit(LUN_ON_leave) - 1; }

static void dispose_listener(lun_graph *graph, lun_owned *owned) {
  lun_listener *listener = LUN_CONTAINER(owned, lun_listener, owned);
  lun_view *view = listener->view;
  lun_detach(view, &listener->attachment);
  if (!lun_is_alive(view) || !lun_listener_count(view, pointer_events())) view->flags &= ~LUN_LISTENS;
  lun_release(graph, listener->function);
  lun_release(graph, lun_wrap(LUN_TABLE, listener->names));
  lun_free(&graph->env->heap, listener, sizeof *listener);
}

lun_listener *lun_listen_to_all(lun_tree *tree, lun_view *view, lun_event_set events, lun_value function) {
  assert(events);
  if (!lun_view_extra(tree, view)) return NULL;
  if (events & lun_event_bit(LUN_ON_resize) && !lun_size_watch_start(tree, view)) return NULL;
  lun_listener *listener = lun_reallocate(&tree->env->heap, NULL, 0, sizeof *listener);
  if (!listener) return NULL;
  *listener = (lun_listener){
      .view = view, .id = ++tree->listener_count, .events = events, .function = lun_retain(function)};
  lun_attach(view, &listener->attachment, LUN_LISTENER,
             (lun_property)(LUN_ON_click + lun_lowest_bit(events)));
  lun_scope_adopt(&view->extra->scope, &listener->owned, dispose_listener);
  if (events & pointer_events()) view->flags |= LUN_LISTENS;
  tree->input_stale = true;
  return listener;
}

lun_listener *lun_listen(lun_tree *tree, lun_view *view, lun_property event, lun_value function,
                         bool is_property) {
  lun_listener *listener = lun_listen_to_all(tree, view, lun_event_bit(event), function);
  if (listener) listener->is_property = is_property;
  return listener;
}

void lun_unlisten(lun_tree *tree, lun_listener *listener) {
  lun_disown(&listener->owned);
  dispose_listener(tree->graph, &listener->owned);
  tree->input_stale = true;
}

lun_listener *lun_listener_from(const lun_view *view, lun_property event, uint64_t id) {
  for (lun_attachment *at = view->extra ? view->extra->attachments : NULL; at; at = at->next)
    if (events_of(at) & lun_event_bit(event) && LUN_CONTAINER(at, lun_listener, attachment)->id >= id)
      return LUN_CONTAINER(at, lun_listener, attachment);
  return NULL;
}

lun_listener *lun_handler_of(const lun_view *view, lun_property event) {
  lun_listener *listener = lun_listener_from(view, event, 0);
  while (listener && !listener->is_property) listener = lun_listener_from(view, event, listener->id + 1);
  return listener;
}

static void dispose_watch(lun_graph *graph, lun_owned *owned) {
  watch *watched = LUN_CONTAINER(owned, watch, owned);
  lun_detach(watched->view, &watched->attachment);
  lun_signal_release(graph, watched->trigger);
  lun_free(&graph->env->heap, watched, sizeof *watched);
}

void lun_view_track(lun_tree *tree, lun_view *view, lun_property property) {
  if (!tree->graph->context.reader || !lun_view_extra(tree, view)) return;
  lun_attachment *found = lun_attached(view, NULL, LUN_WATCH, property);
  watch *watched =
      found ? LUN_CONTAINER(found, watch, attachment) : lun_allocate(&tree->env->heap, sizeof *watched);
  if (!watched) return;
  if (!found) {
    watched->view = view;
    lun_attach(view, &watched->attachment, LUN_WATCH, property);
    lun_scope_adopt(&view->extra->scope, &watched->owned, dispose_watch);
    view->flags |= LUN_WATCHED;
  }
  lun_trigger_track(tree->graph, &watched->trigger);
}

void lun_view_wake_readers(lun_tree *tree, const lun_view *view, lun_property property) {
  lun_attachment *found = lun_attached(view, NULL, LUN_WATCH, property);
  if (found) lun_trigger_notify(tree->graph, LUN_CONTAINER(found, watch, attachment)->trigger);
}
