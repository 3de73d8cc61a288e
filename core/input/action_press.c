#include "input/action_press.h"

#include "input/action_context.h"

static lun_action_state *state_of(lun_action *action, int player) { return &action->players[player - 1]; }

static lun_event event_of(lun_action *action, int player, lun_property type) {
  lun_chord chord = state_of(action, player)->pressed_with;
  return (lun_event){
      .type = type, .player = player, .action = action->name, .key = chord.key, .modifiers = chord.modifiers};
}

// The handler may end the action, and the event still needs its name.
static void call(lun_action *action, lun_value function, lun_event event) {
  lun_graph *graph = action->ticket.graph;
  lun_value name = lun_retain(lun_wrap(LUN_STRING, action->name));
  lun_value argument = lun_wrap(LUN_EVENT, &event);
  lun_retain(function);
  if (!action->ticket.is_over) {
    lun_ticket_call(&action->ticket, function, &argument, 1);
  } else if (function.type != LUN_NIL && !(function.type == LUN_OBJECT && function.object->is_gone)) {
    lun_context outer = lun_enter(graph, &action->ticket.scope);
    lun_call(graph, function, &argument, 1, NULL);
    lun_leave(graph, outer);
  }
  lun_release(graph, function);
  lun_release(graph, name);
}

void lun_action_press(lun_player *player, lun_action *action, uint32_t id, const lun_event *event) {
  lun_action_state *state = state_of(action, player->number);
  bool was_down = state->stroke != 0;
  state->stroke = id;
  // A second key takes over a press that has a hold or a release.
  if (was_down && (action->hold > 0 || action->on_release.type != LUN_NIL)) return;
  if (!was_down) action->actions->press_count++;
  state->pressed_with = (lun_chord){.key = event->key, .modifiers = event->modifiers};
  state->is_gesture = player->gesture != LUN_NO_GESTURE;
  state->held_for = 0;
  state->has_fired = action->hold == 0;
  lun_trigger_notify(action->ticket.graph, action->progress_trigger);
  if (state->has_fired) call(action, action->ticket.function, *event);
}

static void release(lun_action *action, int player, bool is_cancelled) {
  lun_action_state *state = state_of(action, player);
  assert(state->stroke && action->actions->press_count);
  bool has_fired = state->has_fired;
  state->stroke = 0;
  state->has_fired = false;
  action->actions->press_count--;
  lun_trigger_notify(action->ticket.graph, action->progress_trigger);
  lun_event event = event_of(action, player, LUN_ON_key_up);
  event.cancelled = is_cancelled;
  if (has_fired) call(action, action->on_release, event);
}

// A handler may add or end any action, so each search starts over.
static lun_action *next_pressed(const lun_player *player, uint32_t id) {
  const lun_actions *actions = &player->shared->actions;
  for (uint32_t i = 0; actions->press_count && i < actions->all.count; i++) {
    uint32_t stroke = state_of(actions->all.items[i], player->number)->stroke;
    if (stroke && (stroke == id || !id)) return actions->all.items[i];
  }
  return NULL;
}

void lun_actions_let_go(lun_player *player, uint32_t id) {
  for (lun_action *action = next_pressed(player, id); action; action = next_pressed(player, id))
    release(action, player->number, id == 0);
}

static void step(lun_player *player, lun_action *action, double dt) {
  lun_action_state *state = state_of(action, player->number);
  if (!lun_action_is_on(player, action)) {
    release(action, player->number, true);
    return;
  }
  if (state->has_fired) return;
  state->held_for += dt;
  state->has_fired = state->held_for >= action->hold - 1e-9;
  lun_trigger_notify(action->ticket.graph, action->progress_trigger);
  if (!state->has_fired) return;
  player->gesture = state->is_gesture ? LUN_GESTURE_PRESS : LUN_NO_GESTURE;
  call(action, action->ticket.function, event_of(action, player->number, LUN_ON_action));
  lun_end_gesture(player);
}

// The actions are in the order of their serial numbers, which stay when a handler changes the list.
static lun_action *pressed_after(const lun_player *player, uint32_t serial) {
  const lun_actions *actions = &player->shared->actions;
  for (uint32_t i = 0; actions->press_count && i < actions->all.count; i++) {
    lun_action *action = actions->all.items[i];
    if (action->serial > serial && state_of(action, player->number)->stroke) return action;
  }
  return NULL;
}

void lun_actions_step(lun_player *player, double dt) {
  uint32_t serial = 0;
  for (lun_action *action = pressed_after(player, 0); action; action = pressed_after(player, serial)) {
    serial = action->serial;
    step(player, action, dt);
  }
}

void lun_action_cancel_presses(lun_action *action) {
  for (int player = 1; player <= LUN_MAX_PLAYERS; player++)
    if (state_of(action, player)->stroke) release(action, player, true);
}

float lun_action_progress(lun_action *action, int player) {
  lun_trigger_track(action->ticket.graph, &action->progress_trigger);
  const lun_action_state *state = state_of(action, player);
  if (!state->stroke) return 0;
  return state->has_fired ? 1 : (float)(state->held_for / action->hold);
}
