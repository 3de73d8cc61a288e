#include "menu/drag.h"

#include "access/access.h"
#include "input/focus.h"
#include "input/hit.h"
#include "input/scrolling.h"
#include "input/target.h"
#include "layout/geometry.h"
#include "view/attachment.h"

enum { STRANGER_PREVIEW_SIZE = 256 };

// A list scrolls once the pointer has rested this near its edge, and fastest at the edge itself.
static const double EDGE_UNITS = 36, REST_SECONDS = 0.2, UNITS_A_SECOND = 700;

typedef struct zone_entry {
  lun_shared_entry entry;
  lun_drop_zone given;
} zone_entry;

typedef struct drag_entry {
  lun_shared_entry entry;
  lun_drag given;
  lun_player *player; // who is dragging
  lun_handle ghost, highlight;
  lun_handle refused_zone; // its `accepts` has failed, and is not asked again in every frame
  uint64_t listener;       // to the actions that reach the canvas
  double stepped_at, seconds_at_edge;
} drag_entry;

static void end_zone(lun_shared_entry *entry) {
  const zone_entry *self = (zone_entry *)entry;
  lun_release(entry->ticket.graph, self->given.accepts);
  lun_release(entry->ticket.graph, self->given.on_drop);
}

bool lun_drop_zone_add(lun_shared_ui *shared, lun_scope *owner, lun_package *package, lun_drop_zone zone) {
  static const lun_shared_entry_class class = {.size = sizeof(zone_entry), .end = end_zone};
  zone_entry *self = lun_shared_entry_create(shared, &class, owner, package, &shared->drop_zones);
  if (!self) return false;
  self->given = zone;
  lun_retain(zone.accepts);
  lun_retain(zone.on_drop);
  return true;
}

// NULL unless the view is a drop zone that can be used.
static zone_entry *zone_of(const lun_shared_ui *shared, const lun_view *view) {
  if (!lun_is_alive(view) || view->state & LUN_DISABLED) return NULL;
  for (lun_shared_entry *each = shared->drop_zones; each; each = each->next)
    if (((zone_entry *)each)->given.view == lun_handle_of(view) && !each->package->closed)
      return (zone_entry *)each;
  return NULL;
}

// What the function makes belongs to its own mod.
static bool call_mod(lun_graph *graph, lun_value function, const lun_value *arguments, int count,
                     lun_value *result) {
  lun_context outer = lun_enter(graph, NULL);
  bool ok = lun_call(graph, function, arguments, count, result);
  lun_leave(graph, outer);
  return ok;
}

static bool accepts(drag_entry *self, lun_drop_zone zone) {
  if (zone.accepts.type == LUN_NIL) return true;
  if (zone.view == self->refused_zone) return false;
  lun_graph *graph = self->entry.ticket.graph;
  lun_value data = lun_retain(self->given.data);
  lun_value answer = LUN_NIL_VALUE;
  if (!call_mod(graph, zone.accepts, &data, 1, &answer)) self->refused_zone = zone.view;
  bool is_accepted = lun_is_truthy(answer);
  lun_release(graph, answer);
  lun_release(graph, data);
  return is_accepted;
}

static lun_view *view_under(const drag_entry *self) {
  const lun_player *player = self->player;
  if (self->given.follows_focus) return lun_focused(player);
  return player->pointer.is_inside ? lun_input_at(player, player->pointer.position) : NULL;
}

// The innermost zone under the drag that takes its data. Asking runs scripts, which may end anything.
static lun_view *find_target(drag_entry *self) {
  for (lun_view *view = view_under(self); view && !self->entry.ticket.is_over; view = view->parent) {
    const zone_entry *zone = zone_of(self->entry.shared, view);
    if (zone && accepts(self, zone->given)) return lun_is_alive(view) ? view : NULL;
  }
  return NULL;
}

// The caller holds a reference to the drag.
static void finish(drag_entry *self, bool drops) {
  lun_shared_ui *shared = self->entry.shared;
  lun_graph *graph = shared->tree->graph;
  const lun_view *target = drops ? find_target(self) : NULL;
  if (self->entry.ticket.is_over) return;
  lun_value on_end = lun_retain(self->given.on_end);
  lun_value arguments[] = {lun_retain(self->given.data), {LUN_VIEW, {.handle = self->given.source}}};
  lun_ticket_cancel(&self->entry.ticket);
  const zone_entry *zone = target ? zone_of(shared, target) : NULL;
  bool is_dropped = false;
  if (zone) {
    bool sees_source = zone->entry.package == self->entry.package || !zone->entry.package->confined;
    // After a failure the source keeps what it has, which would otherwise be lost.
    is_dropped = call_mod(graph, zone->given.on_drop, arguments, sees_source ? 2 : 1, NULL);
  }
  lun_cue(self->player->shared, is_dropped ? "select" : "cancel");
  lun_value outcome = lun_boolean(is_dropped);
  if (on_end.type != LUN_NIL) call_mod(graph, on_end, &outcome, 1, NULL);
  lun_release(graph, arguments[0]);
  lun_release(graph, on_end);
}

// The acting player's drag, or NULL.
static drag_entry *current_drag(const lun_shared_ui *shared) {
  lun_shared_entry *each = shared->drag;
  while (each && ((drag_entry *)each)->player != shared->player) each = each->next;
  return (drag_entry *)each;
}

static void hold_and_finish(drag_entry *self, bool drops) {
  lun_graph *graph = self->entry.ticket.graph;
  lun_value held = lun_retain(lun_ticket_value(&self->entry.ticket));
  finish(self, drops);
  lun_release(graph, held);
}

// Players who share a cursor also share what it carries.
static bool is_carried_by(const drag_entry *self, int number) {
  const lun_player *other = lun_player_numbered(self->player->shared, number);
  return other == self->player || (other->shares_cursor && other->modal == self->player->modal);
}

static bool is_being_dragged(const lun_shared_ui *shared, const lun_view *view) {
  for (const lun_shared_entry *each = shared->drag; each; each = each->next) {
    const drag_entry *drag = (const drag_entry *)each;
    if (drag->given.source == lun_handle_of(view) || is_carried_by(drag, shared->player->number)) return true;
  }
  return false;
}

// From -1 at the start of the view to 1 at its end, and 0 away from both. It is also 0 where the view can
// scroll no further.
static double edge_pull(const lun_view *view, int axis, lun_point pointer) {
  lun_point local = lun_to_local(view, pointer);
  double at = axis == LUN_X ? local.x : local.y;
  if (lun_flow_sign(view, axis) < 0) at = view->size[axis] - at;
  double edge = fmin(EDGE_UNITS, view->size[axis] / 4);
  double to_end = view->size[axis] - at;
  if (at < edge && view->scroll->offset[axis] > 0) return fmax(at / edge - 1, -1);
  if (to_end < edge && view->scroll->offset[axis] < view->scroll->range[axis])
    return fmin(1 - to_end / edge, 1);
  return 0;
}

static void scroll_at_edge(drag_entry *self, double dt) {
  const lun_shared_ui *shared = self->entry.shared;
  for (lun_view *view = view_under(self); view; view = view->parent) {
    if (view->kind != LUN_KIND_SCROLL || view->state & LUN_DISABLED) continue;
    for (int axis = LUN_X; axis <= LUN_Y; axis++) {
      double pull = edge_pull(view, axis, self->player->pointer.position);
      if (pull == 0) continue;
      self->seconds_at_edge += dt;
      if (self->seconds_at_edge >= REST_SECONDS)
        lun_scroll_by(shared->tree, view, axis, pull * UNITS_A_SECOND * dt);
      return;
    }
  }
  self->seconds_at_edge = 0;
}

static void move_ghost(const drag_entry *self, lun_view *ghost) {
  const lun_shared_ui *shared = self->entry.shared;
  lun_point point = self->player->pointer.position;
  if (self->given.follows_focus) {
    const lun_view *focus = lun_focused(self->player);
    if (!focus) return;
    lun_point beside_middle = {focus->size[LUN_X] * 0.75F, focus->size[LUN_Y] * 0.25F};
    point = lun_point_on_canvas(focus, beside_middle);
  }
  lun_error error;
  if (lun_view_set(shared->tree, ghost, LUN_P_translate_x, lun_number(point.x), &error))
    lun_view_set(shared->tree, ghost, LUN_P_translate_y, lun_number(point.y), &error);
}

static void move_highlight(drag_entry *self) {
  lun_tree *tree = self->entry.shared->tree;
  lun_view *target = find_target(self);
  const lun_view *highlight = lun_resolve(tree, self->highlight);
  if (self->entry.ticket.is_over || (highlight && highlight->parent == target)) return;
  lun_shared_view_destroy(tree, self->highlight);
  if (target)
    self->highlight = lun_handle_of(lun_shared_view_add(tree, target, LUN_KIND_VIEW, "drop_highlight"));
}

static void step(drag_entry *self) {
  lun_shared_ui *shared = self->entry.shared;
  const lun_view *source = lun_resolve(shared->tree, self->given.source);
  lun_view *ghost = lun_resolve(shared->tree, self->ghost);
  if (!source || !ghost || self->entry.package->closed) {
    lun_ticket_cancel(&self->entry.ticket);
    return;
  }
  // A menu has opened over the source, or its mod did not answer the release.
  bool is_held = self->given.follows_focus || self->player->pointer.presses[LUN_BUTTON_LEFT].is_down;
  if (!is_held || !self->player->is_present || !lun_takes_input(self->player, source)) {
    finish(self, false);
    return;
  }
  double now = shared->timers->now[LUN_REAL_TIME];
  if (!self->given.follows_focus) scroll_at_edge(self, now - self->stepped_at);
  self->stepped_at = now;
  move_ghost(self, ghost);
  move_highlight(self);
}

static void step_as_player(drag_entry *self) {
  lun_tree *tree = self->entry.shared->tree;
  int outer = lun_begin_acting(self->player);
  step(self);
  tree->acting_player = outer;
}

static void hear_action(drag_entry *self, lun_event *event) {
  bool cancels = lun_string_is(event->action, "cancel");
  bool drops = lun_string_is(event->action, "confirm") || lun_string_is(event->action, "grab");
  if ((!cancels && !drops) || !is_carried_by(self, event->player)) return;
  event->stopped = true;
  if (!event->repeats) finish(self, drops);
}

static void run(lun_shared_entry *entry, lun_event *event) {
  if (event)
    hear_action((drag_entry *)entry, event);
  else
    step_as_player((drag_entry *)entry);
}

static void end_drag(lun_shared_entry *entry) {
  const drag_entry *self = (drag_entry *)entry;
  lun_tree *tree = entry->shared->tree;
  lun_listener *listener = lun_listener_from(tree->canvas, LUN_ON_action, self->listener);
  if (listener && listener->id == self->listener) lun_unlisten(tree, listener);
  lun_shared_view_destroy(tree, self->highlight);
  lun_shared_view_destroy(tree, self->ghost);
  lun_release(tree->graph, self->given.data);
  lun_release(tree->graph, self->given.on_end);
}

static bool start(drag_entry *self, lun_view *preview, lun_error *error) {
  lun_tree *tree = self->entry.shared->tree;
  const lun_listener *listener =
      lun_listen(tree, tree->canvas, LUN_ON_action, lun_ticket_value(&self->entry.ticket), false);
  if (!listener) return lun_out_of_memory(error);
  self->listener = listener->id;
  lun_view *ghost = lun_shared_layer_add(tree, "drag_ghost");
  self->ghost = lun_handle_of(ghost);
  if (!ghost || !lun_shared_entry_schedule(&self->entry, 0, true)) return lun_out_of_memory(error);
  if (self->entry.package->is_stranger &&
      !lun_shared_view_confine(tree, ghost, STRANGER_PREVIEW_SIZE, STRANGER_PREVIEW_SIZE))
    return lun_out_of_memory(error);
  move_ghost(self, ghost);
  return lun_view_insert(tree, ghost, preview, NULL, error);
}

bool lun_drag_begin(lun_shared_ui *shared, lun_scope *owner, lun_package *package, lun_drag drag,
                    lun_error *error) {
  static const lun_shared_entry_class class = {.size = sizeof(drag_entry), .run = run, .end = end_drag};
  const lun_view *source = lun_resolve(shared->tree, drag.source);
  lun_view *preview = lun_resolve(shared->tree, drag.preview);
  assert(source && preview);
  bool is_in_hand =
      drag.follows_focus ? source->flags & LUN_HOLDS_FOCUS : source->state & (LUN_PRESSED | LUN_DRAGGED);
  if (!is_in_hand) return LUN_FAIL(error, "only the player can begin a drag");
  if (is_being_dragged(shared, source)) return LUN_FAIL(error, "something else is being dragged");
  drag_entry *self = lun_shared_entry_create(shared, &class, owner, package, &shared->drag);
  if (!self) return lun_out_of_memory(error);
  self->given = drag;
  self->player = shared->player;
  lun_retain(drag.data);
  lun_retain(drag.on_end);
  self->stepped_at = shared->timers->now[LUN_REAL_TIME];
  if (start(self, preview, error)) return true;
  lun_ticket_cancel(&self->entry.ticket);
  return false;
}

void lun_drag_release(lun_shared_ui *shared, const lun_package *package, lun_handle source, bool drops) {
  drag_entry *self = current_drag(shared);
  if (!self || self->given.follows_focus) return;
  if (self->entry.package == package && self->given.source == source) hold_and_finish(self, drops);
}

bool lun_drag_yield(lun_shared_ui *shared, const lun_view *pressed) {
  lun_player *player = shared->player;
  drag_entry *self = current_drag(shared);
  if (self && self->given.follows_focus && pressed->state & (LUN_PRESSED | LUN_DRAGGED))
    hold_and_finish(self, false);
  shared->player = player;
  return !is_being_dragged(shared, pressed);
}
