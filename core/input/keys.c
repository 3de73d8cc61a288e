#include "input/keys.h"

#include "input/action_context.h"
#include "input/action_match.h"
#include "input/action_press.h"
#include "input/caret_moves.h"
#include "input/editing.h"
#include "input/focus.h"
#include "input/key_field.h"
#include "input/key_labels.h"
#include "input/navigation.h"
#include "input/reserved_keys.h"
#include "input/selecting.h"
#include "input/target.h"
#include "view/restyle.h"

// A stroke's id is its key or its position, or else it lies above these.
enum { FIRST_STICK_ID = 2 * LUN_KEY_POSITION, FIRST_ACTION_ID = 3 * LUN_KEY_POSITION };

static const double FIRST_REPEAT = 0.4, NEXT_REPEAT = 0.1, LONGEST_CATCH_UP = 0.25;

static bool is_skipped(const lun_view *view, const lun_event *event) {
  return view && event->skips_restricted && lun_is_restricted(view->package);
}

static bool cancel(lun_player *player, lun_view *focus, const lun_event *event) {
  bool is_protected = player->is_modal_protected;
  if (!player->modal || lun_layer_above(focus)) {
    lun_focus_set(player, NULL);
    if (!is_skipped(focus, event)) return focus != NULL;
    if (!player->modal) return false;
  }
  lun_cancel_result result = player->shared->host.cancel(player->shared->host.user);
  if (result != LUN_NOT_CANCELLED) lun_cue(player->shared, "cancel");
  return result == LUN_CANCELLED || (is_protected && focus != NULL);
}

static void show_confirmed(lun_player *player, lun_view *view) {
  lun_view *old = lun_resolve(player->tree, player->keys.confirmed);
  if (old) lun_view_set_state(player->tree, old, LUN_PRESSED, false);
  if (view) lun_view_set_state(player->tree, view, LUN_PRESSED, true);
  player->keys.confirmed = lun_handle_of(view);
}

// A stick that was walking the player must not carry the focus out of the chat and into the HUD.
static bool is_typing_in_overlay(const lun_player *player) {
  lun_view *edit = lun_focused_edit(player);
  return edit && !player->modal && lun_layer_of(edit)->kind == LUN_KIND_MOUNT;
}

static bool do_usual(lun_player *player, lun_stock_action action, const lun_event *event) {
  lun_view *focus = lun_focused(player);
  bool used = false;
  if (action == LUN_DO_CANCEL) return event->repeats || cancel(player, focus, event);
  if (action == LUN_DO_CONFIRM && focus && !event->repeats) {
    show_confirmed(player, focus);
    lun_click(player, focus,
              (lun_event){.type = LUN_ON_click,
                          .player = player->number,
                          .modifiers = event->modifiers,
                          .time = event->time});
  }
  if (action == LUN_DO_CONFIRM) return focus != NULL;
  bool keeps_focus = lun_key_is_on_pad(event->key) && is_typing_in_overlay(player);
  if (action <= LUN_DO_DOWN && !keeps_focus)
    used = lun_focus_move(player, action >= LUN_DO_UP, action == LUN_DO_RIGHT || action == LUN_DO_DOWN);
  if (action == LUN_DO_NEXT || action == LUN_DO_PREVIOUS)
    used = lun_focus_cycle(player, action == LUN_DO_NEXT);
  if (used && lun_focused(player) != focus) lun_cue(player->shared, "move");
  return used;
}

// NULL for a stock action.
static const lun_package *owner_of(const lun_action *action) {
  return action->mod ? lun_package_find(action->actions->graph->env, action->mod) : NULL;
}

static bool has_effect(const lun_action *action) {
  if (action->ticket.is_over) return false;
  return action->ticket.function.type != LUN_NIL || action->on_release.type != LUN_NIL || action->hold > 0;
}

static bool do_action(lun_player *player, lun_action *action, const lun_stroke *stroke, lun_event event) {
  if (!lun_input_root(player)) return false;
  lun_value name = lun_retain(lun_wrap(LUN_STRING, action->name));
  event.type = LUN_ON_action;
  event.action = name.string;
  lun_view *target = lun_key_target(player);
  bool used = action->stock == LUN_DO_MENU ? lun_dispatch_choice(player, target, event)
                                           : lun_dispatch(player->tree, target, event);
  if (!used) used = do_usual(player, action->stock, &event);
  if (!used && has_effect(action)) {
    // A restricted mod's action fires on Escape, but the game still gets the key.
    used = !lun_is_restricted(owner_of(action)) || !lun_is_escape_stroke(player, stroke);
    if (!event.repeats) lun_action_press(player, action, stroke->id, &event);
  }
  lun_release(player->tree->graph, name);
  return used;
}

// The first stock action that has a use keeps the key. Otherwise every mod's action gets it, so that the
// order in which they loaded does not matter.
static bool do_actions(lun_player *player, const lun_matches *matches, const lun_stroke *stroke,
                       lun_event event) {
  // AltGr types characters with Ctrl held, and other mods' actions must not learn those of a password.
  lun_handle typed_in = lun_key_is_character(event.key) ? player->focus : 0;
  bool used = false;
  for (uint32_t i = 0; i < matches->count; i++) {
    lun_action *action = matches->items[i];
    if (action->ticket.is_over) continue;
    if (typed_in && lun_is_secret_from(lun_resolve(player->tree, typed_in), owner_of(action))) continue;
    used |= do_action(player, action, stroke, event);
    if (used && action->stock != LUN_DO_OTHER) break;
  }
  return used;
}

static bool is_for_typing(const lun_event *event) {
  if (event->key >= LUN_KEY_SHIFT && event->key <= LUN_KEY_NUM_LOCK) return true;
  return lun_key_is_character(event->key) && !(event->modifiers & (LUN_CTRL | LUN_SUPER));
}

// Page Up and its kin move through a list, unless the menu has an action on them.
static bool jump(lun_player *player, const lun_matches *matches, lun_key key) {
  if (!lun_ui_has_keys(player)) return false;
  for (uint32_t i = 0; i < matches->count; i++) {
    lun_action *action = matches->items[i];
    if (!action->ticket.is_over && lun_action_context_of(player->tree, action) == LUN_CONTEXT_MENU)
      return false;
  }
  lun_handle before = player->focus;
  bool used = lun_focus_jump(player, key);
  if (player->focus != before) lun_cue(player->shared, "move");
  return used;
}

// Returns whether something used the key.
static bool offer(lun_player *player, const lun_matches *matches, const lun_stroke *stroke, lun_event event) {
  lun_handle modal = player->modal;
  player->drops_text = true;
  bool is_heard = event.key && lun_ui_has_keys(player);
  if (is_heard && (lun_dispatch_key(player, event) || player->modal != modal)) return true;
  lun_view *focus = lun_focused(player);
  bool editing = focus && focus->kind == LUN_KIND_EDIT;
  player->drops_text = !editing;
  bool edit_has_selection =
      editing && focus->edit->editor.selection.anchor != focus->edit->editor.selection.caret;
  if (!edit_has_selection && lun_selecting_key(player, &event)) return true;
  if (editing && (lun_edit_key(player, focus, &event) || is_for_typing(&event))) return true;
  if (!editing && jump(player, matches, event.key)) return true;
  // An edit takes every key, so that typing does not steer the game.
  bool edit_takes_it = editing && !is_skipped(focus, &event);
  return do_actions(player, matches, stroke, event) || edit_takes_it;
}

static lun_event event_of(const lun_player *player, const lun_stroke *stroke, lun_property type,
                          double time) {
  return (lun_event){.type = type,
                     .player = player->number,
                     .key = lun_stroke_key(stroke),
                     .key_position = stroke->position,
                     .modifiers = stroke->modifiers,
                     .time = time};
}

typedef struct key_use {
  bool is_used, is_direction;
} key_use;

static key_use use_key(lun_player *player, const lun_stroke *stroke, bool repeats, double time) {
  if (!lun_input_root(player)) return (key_use){0};
  // While text is being composed, the keys are the input method's.
  const lun_view *focus = lun_focused(player);
  if (focus && focus->kind == LUN_KIND_EDIT && focus->edit->composition) return (key_use){.is_used = true};
  lun_event event = event_of(player, stroke, LUN_ON_key, time);
  event.repeats = repeats;
  event.skips_restricted = lun_is_key_reserved(player, stroke);
  lun_matches matches = lun_matches_find(player, stroke);
  event.action = matches.count ? lun_string_retain(matches.items[0]->name) : NULL;
  key_use use = {.is_direction = matches.count && matches.items[0]->stock <= LUN_DO_DOWN};
  use.is_used = offer(player, &matches, stroke, event);
  lun_string_release(player->tree->env, event.action);
  lun_matches_free(player, &matches);
  return use;
}

// The popup of an overlay needs no focus to hear `cancel`. Returns whether the UI takes the key.
static bool close_popup(lun_player *player) {
  lun_cancel_result result = player->shared->host.cancel(player->shared->host.user);
  if (result != LUN_NOT_CANCELLED) lun_cue(player->shared, "cancel");
  return result == LUN_CANCELLED;
}

// Returns whether the UI takes the key.
static bool press(lun_player *player, const lun_stroke *stroke, bool repeats, double time) {
  bool is_escape = lun_is_escape_stroke(player, stroke);
  if (is_escape || repeats || lun_is_key_reserved(player, stroke)) player->gesture = LUN_NO_GESTURE;
  if (is_escape && player->is_blocked) player->shared->host.end_waits(player->shared->host.user);
  bool is_for_popup = player->popup && is_escape && stroke->key != LUN_KEY_PAD_START;
  if (is_for_popup && !repeats && close_popup(player)) return true;
  // A menu takes the keys that it does not use, but a restricted mod's leaves the game its Escape.
  bool takes_any = is_escape ? player->has_protected_menu : player->modal != 0;
  player->keys.field = 0;
  key_use use = use_key(player, stroke, repeats, time);
  // The click on a key field still counts while the field waits for the rest of a chord.
  if (player->keys.field && !is_escape) player->gesture = LUN_GESTURE_CHOICE;
  bool is_modifier = stroke->key >= LUN_KEY_SHIFT && stroke->key <= LUN_KEY_SUPER;
  if (!repeats && !is_modifier) {
    player->keys.repeating = (lun_repeat){.wait = FIRST_REPEAT};
    if (use.is_used && use.is_direction) player->keys.repeating.stroke = *stroke;
  }
  return use.is_used || takes_any;
}

static lun_held_key *find_held(lun_player_keys *keys, uint32_t id) {
  for (uint32_t i = 0; i < keys->held_count; i++)
    if (keys->held[i].stroke.id == id) return &keys->held[i];
  return NULL;
}

static void forget_held(lun_player_keys *keys, lun_held_key *held) {
  keys->held_count--;
  *held = keys->held[keys->held_count];
}

// False if the player holds more keys than can be remembered.
static bool make_room(lun_player_keys *keys) {
  for (uint32_t i = 0; i < keys->held_count && keys->held_count == LUN_MOST_HELD_KEYS; i++)
    if (keys->held[i].is_lapsed) forget_held(keys, &keys->held[i]);
  return keys->held_count < LUN_MOST_HELD_KEYS;
}

static bool send_press(lun_player *player, const lun_stroke *stroke, double time) {
  lun_player_keys *keys = &player->keys;
  lun_held_key *held = find_held(keys, stroke->id);
  if (held && !held->is_lapsed) {
    if (!held->is_ours) return false;
    press(player, stroke, true, time);
    return true;
  }
  if (held) forget_held(keys, held);
  // The game gets both the press and the release of a key that is not remembered.
  if (!make_room(keys)) return false;
  bool taken = press(player, stroke, false, time);
  keys->held[keys->held_count++] = (lun_held_key){.stroke = *stroke, .is_ours = taken};
  return taken;
}

static bool send_release(lun_player *player, const lun_stroke *stroke, double time) {
  lun_held_key *found = find_held(&player->keys, stroke->id);
  if (!found) return false;
  lun_held_key held = *found;
  forget_held(&player->keys, found);
  show_confirmed(player, NULL);
  lun_actions_let_go(player, stroke->id);
  held.stroke.modifiers = stroke->modifiers;
  bool is_heard = held.is_ours && !held.is_lapsed && held.stroke.key && lun_ui_has_keys(player);
  if (is_heard) lun_dispatch_key(player, event_of(player, &held.stroke, LUN_ON_key_up, time));
  return held.is_ours;
}

static bool send_stroke(lun_player *player, const lun_stroke *stroke, bool is_down, double time) {
  player->drops_text = false;
  // A host that repeats a key itself takes over.
  if (player->keys.repeating.stroke.id == stroke->id) player->keys.repeating.stroke.id = 0;
  return is_down ? send_press(player, stroke, time) : send_release(player, stroke, time);
}

static unsigned held_pad_buttons(const lun_player_keys *keys) {
  unsigned buttons = 0;
  for (uint32_t i = 0; i < keys->held_count; i++) {
    const lun_held_key *held = &keys->held[i];
    if (!held->is_lapsed && lun_key_is_on_pad(held->stroke.key))
      buttons |= lun_key_modifier(held->stroke.key);
  }
  return buttons;
}

// Its id is 0 if the host's key is not one.
static lun_stroke stroke_of(const lun_player *player, const lun_input *input) {
  lun_stroke stroke = {.modifiers = input->modifiers & LUN_KEYBOARD_MODIFIERS};
  if (input->position > LUN_KEY_SPACE && input->position < LUN_KEY_ENTER)
    stroke.position = lun_key_fold(input->position);
  if (lun_key_is_valid(input->symbol)) stroke.symbol = lun_key_fold(input->symbol);
  // A dead key may have only a position.
  stroke.key = lun_key_is_valid(input->key) ? lun_key_fold(input->key) : stroke.position;
  stroke.id = stroke.position ? LUN_KEY_POSITION + stroke.position : stroke.key;
  if (lun_key_is_on_pad(stroke.key)) stroke.modifiers |= held_pad_buttons(&player->keys);
  stroke.modifiers &= ~lun_key_modifier(stroke.key);
  return stroke;
}

// The id comes of the name, so that the release finds its press even if the action has ended meanwhile.
static lun_stroke stroke_of_action(lun_player *player, const char *name) {
  uint32_t hash = 0;
  for (const char *at = name; *at; at++) hash = hash * 31 + (unsigned char)*at;
  const lun_action *action = lun_action_named(&player->shared->actions, name);
  return (lun_stroke){.id = FIRST_ACTION_ID + hash % INT32_MAX, .action = action ? action->serial : 0};
}

bool lun_key_send(lun_player *player, const lun_input *input) {
  bool is_down = input->type == LUN_KEY_PRESS;
  lun_stroke stroke = input->action ? stroke_of_action(player, input->action) : stroke_of(player, input);
  if (is_down && !stroke.key && !stroke.action) return false;
  if (is_down) lun_keys_follow_edit(player);
  // What is learned here would tell a mod that watches a prompt which keys a password has.
  if (!lun_focused_edit(player)) lun_printed_key_set(&player->shared->actions, input->position, input->key);
  return send_stroke(player, &stroke, is_down, input->time);
}

bool lun_stick_key_send(lun_player *player, lun_key key, bool is_down, double time) {
  return send_stroke(player, &(lun_stroke){.id = FIRST_STICK_ID + key, .key = key}, is_down, time);
}

void lun_keys_step(lun_player *player, double dt) {
  lun_repeat *repeat = &player->keys.repeating;
  repeat->wait -= fmin(dt, LONGEST_CATCH_UP);
  while (repeat->stroke.id && repeat->wait <= 1e-9) {
    repeat->wait += NEXT_REPEAT;
    player->shared->host.settle(player->shared->host.user);
    use_key(player, &repeat->stroke, true, lun_input_time(player->shared));
  }
  lun_actions_step(player, dt);
  lun_sticks_step(player, dt);
}

void lun_keys_follow_edit(lun_player *player) {
  bool is_in_edit = lun_focused_edit(player) != NULL;
  if (is_in_edit == player->keys.is_in_edit) return;
  player->keys.is_in_edit = is_in_edit;
  lun_axes_publish(player);
  if (is_in_edit) lun_actions_let_go(player, 0);
}

void lun_keys_let_go(lun_player *player) {
  lun_player_keys *keys = &player->keys;
  for (uint32_t i = 0; i < keys->held_count; i++) keys->held[i].is_lapsed = true;
  keys->repeating.stroke.id = 0;
  keys->stick = LUN_KEY_NONE;
  keys->is_stick_ours = false;
  show_confirmed(player, NULL);
  lun_axes_rest(player);
  lun_actions_let_go(player, 0);
}
