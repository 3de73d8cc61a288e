#include "input/dispatcher.h"

#include "input/caret_moves.h"
#include "input/editing.h"
#include "input/focus.h"
#include "input/keys.h"
#include "input/pointer.h"
#include "input/presence.h"
#include "input/scrolling.h"
#include "input/soft_keyboard.h"
#include "input/speech.h"
#include "input/target.h"
#include "input/text_input.h"
#include "input/touch.h"

void lun_dispatcher_init(lun_dispatcher *dispatcher, lun_tree *tree, lun_saves *saves, lun_input_host host) {
  lun_player *first = &dispatcher->players[0];
  dispatcher->shared = (lun_shared_input){.tree = tree,
                                          .host = host,
                                          .players = first,
                                          .last_player = first,
                                          .present_players = 1,
                                          .actions = {.graph = tree->graph, .saves = saves}};
  for (int i = 0; i < LUN_MAX_PLAYERS; i++)
    dispatcher->players[i] = (lun_player){.shared = &dispatcher->shared,
                                          .tree = tree,
                                          .number = i + 1,
                                          .device = i ? LUN_GAMEPAD : LUN_KEYBOARD};
  first->is_present = true;
  dispatcher->typist = first;
}

bool lun_dispatcher_open(lun_dispatcher *dispatcher) {
  lun_shared_input *shared = &dispatcher->shared;
  shared->status = lun_table_create(shared->tree->graph);
  if (!shared->status) return false;
  shared->status->read_only = true;
  if (!lun_players_open(shared)) return false;
  return lun_player_use_device(shared->players, LUN_KEYBOARD) && lun_axes_rest(shared->players);
}

// A stick that drifts, or a pointer that the system puts back where it was, is not being used.
static lun_input_device device_of(const lun_player *player, const lun_input *input) {
  lun_point last = player->pointer.position;
  switch (input->type) {
  case LUN_KEY_PRESS:
    if (lun_key_is_on_mouse(input->key)) return LUN_MOUSE;
    return lun_key_is_on_pad(input->key) ? LUN_GAMEPAD : LUN_KEYBOARD;
  case LUN_PAD_AXIS: return fabsf(input->value) > 0.5F ? LUN_GAMEPAD : player->device;
  case LUN_POINTER_MOVE: return input->x != last.x || input->y != last.y ? LUN_MOUSE : player->device;
  case LUN_POINTER_DOWN:
  case LUN_WHEEL: return LUN_MOUSE;
  case LUN_TOUCH: return LUN_TOUCH_SCREEN;
  default: return player->device;
  }
}

// Whether someone must be there for this to happen. A pad that lies on the table still sends drift.
static bool is_deliberate(const lun_input *input) {
  switch (input->type) {
  case LUN_PAD_AXIS: return fabsf(input->value) > 0.5F;
  case LUN_KEY_PRESS:
  case LUN_POINTER_DOWN:
  case LUN_WHEEL:
  case LUN_TOUCH: return true;
  default: return false;
  }
}

static bool send_text(lun_player *player, const lun_input *input) {
  lun_tree *tree = player->tree;
  lun_view *target = lun_key_target(player);
  lun_string *text = input->text && *input->text && lun_is_heard(target, LUN_ON_text)
                         ? lun_editor_clean(tree->env, input->text, strlen(input->text), true)
                         : NULL;
  bool stopped = text && lun_dispatch(tree, target,
                                      (lun_event){LUN_ON_text, .text = lun_wrap(LUN_STRING, text),
                                                  .modifiers = input->modifiers, .time = input->time});
  lun_string_release(tree->env, text);
  // It still ends a composition.
  return lun_text_input_send(player, stopped ? &(lun_input){.type = LUN_TEXT} : input) || stopped;
}

static bool route(lun_player *player, const lun_input *given) {
  lun_input input = *given;
  if (input.time != 0) player->shared->host_time = input.time - player->shared->time;
  input.time = lun_input_time(player->shared);
  lun_input_device device = device_of(player, &input);
  bool follows_another = (int)device != player->shared->last_device && is_deliberate(&input);
  if (device != player->device || follows_another) lun_player_use_device(player, device);
  switch (input.type) {
  case LUN_KEY_PRESS:
  case LUN_KEY_RELEASE: return lun_key_send(player, &input);
  case LUN_TEXT: return send_text(player, &input);
  case LUN_COMPOSE:
  case LUN_REPLACE: return lun_text_input_send(player, &input);
  case LUN_SOFT_KEYBOARD: return lun_soft_keyboard_send(player, &input);
  case LUN_TOUCH: return lun_touch_send(player, &input);
  case LUN_PAD_AXIS: return lun_axis_send(player, &input);
  case LUN_WINDOW_BLUR:
    LUN_EACH_PLAYER (each, player->shared) lun_player_let_go(each);
    return false;
  default: return (unsigned)input.type <= LUN_WHEEL && lun_mouse_send(player, &input);
  }
}

static bool is_gesture(const lun_input *input) {
  if (input->type == LUN_TOUCH) return input->phase != LUN_TOUCH_MOVE;
  return input->type == LUN_KEY_PRESS || input->type == LUN_POINTER_DOWN || input->type == LUN_POINTER_UP;
}

static bool send(lun_player *player, const lun_input *input) {
  if (!is_gesture(input)) return route(player, input);
  lun_handle modal = player->modal;
  player->gesture = LUN_GESTURE_PRESS;
  bool taken = route(player, input);
  player->last_gesture = taken && player->modal == modal ? player->gesture : LUN_NO_GESTURE;
  lun_end_gesture(player);
  return taken;
}

bool lun_dispatcher_send(lun_dispatcher *dispatcher, const lun_input *input) {
  lun_shared_input *shared = &dispatcher->shared;
  lun_error error;
  if (!lun_check_player_number(input->player, &error)) {
    lun_report(shared->tree->env, "input is ignored: %s", error.message);
    return false;
  }
  lun_player *player = lun_player_numbered(shared, input->player);
  if (!player->is_present && (is_deliberate(input) || input->type == LUN_POINTER_MOVE)) {
    lun_player_set_present(player, true);
    shared->host.settle(shared->host.user);
  }
  // One who has left may still release what they held.
  bool is_release = input->type == LUN_KEY_RELEASE || input->type == LUN_POINTER_UP;
  if (!player->is_present && !is_release && input->type != LUN_WINDOW_BLUR) return false;
  int outer = lun_begin_acting(player);
  bool taken = send(player, input);
  shared->tree->acting_player = outer;
  return taken;
}

// Only a key or a stick that is held can repeat, fill a hold or scroll.
static bool holds_anything(const lun_player_keys *keys) {
  if (keys->held_count || keys->stick) return true;
  return keys->axes[LUN_RIGHT_X] != 0 || keys->axes[LUN_RIGHT_Y] != 0;
}

void lun_dispatcher_step(lun_dispatcher *dispatcher, double dt) {
  lun_shared_input *shared = &dispatcher->shared;
  shared->time += dt;
  // Content coasts once in a frame, by the player who is dragging some if there is one.
  lun_player *scroller = shared->coasting.count ? shared->players : NULL;
  LUN_EACH_PLAYER (player, shared) {
    shared->tree->acting_player = player->number;
    if (player->focus || player->keys.is_in_edit) lun_keys_follow_edit(player);
    if (holds_anything(&player->keys)) lun_keys_step(player, dt);
    if (player->pointer.long_press_at) lun_pointer_step(player);
    if (player->pointer.grip == LUN_GRIP_CONTENT) scroller = player;
    if (lun_soft_keyboard_is_moving(player)) lun_soft_keyboard_step(player);
    lun_view *edit = lun_focused_edit(player);
    if (edit && lun_is_first_at_focus(player)) lun_edit_step(player, edit, (float)dt);
  }
  shared->tree->acting_player = 0;
  if (scroller) lun_scrolling_step(scroller, (float)dt);
}

void lun_dispatcher_refresh(lun_dispatcher *dispatcher, bool hover_too) {
  lun_tree *tree = dispatcher->shared.tree;
  tree->input_stale = false;
  lun_focus_refresh(&dispatcher->shared);
  LUN_EACH_PLAYER (player, &dispatcher->shared)
    if (player->modal) lun_pointer_cancel_under_menu(player);
  LUN_EACH_PLAYER (player, &dispatcher->shared) {
    // A handler may have changed the tree, in which case this runs again.
    if (tree->bounds_stale || tree->layout_queue.count) return;
    int outer = lun_begin_acting(player);
    lun_view *edit = lun_focused_edit(player);
    if (edit && edit->edit->seeks_caret) lun_edit_scroll_to_caret(player, edit);
    if (player->keyboard.layer || !lun_box_is_empty(player->keyboard.area)) lun_soft_keyboard_aim(player);
    if (hover_too && !tree->bounds_stale) lun_pointer_refresh(player);
    tree->acting_player = outer;
  }
}

// A window has one input method, so it stays with its player for as long as they are in an edit.
void lun_dispatcher_report_typing(lun_dispatcher *dispatcher, float scale) {
  LUN_EACH_PLAYER (player, &dispatcher->shared) {
    if (player == dispatcher->typist || lun_focused_edit(dispatcher->typist) || !lun_focused_edit(player))
      continue;
    lun_text_input_stop(dispatcher->typist);
    player->typing.host = dispatcher->typist->typing.host;
    dispatcher->typist = player;
  }
  lun_text_input_report(dispatcher->typist, scale);
}

bool lun_dispatcher_is_moving(const lun_dispatcher *dispatcher) {
  LUN_EACH_PLAYER (player, &dispatcher->shared)
    if (lun_soft_keyboard_is_moving(player)) return true;
  return dispatcher->shared.coasting.count > 0;
}

static void free_player(lun_player *player) {
  lun_env *env = player->tree->env;
  lun_text_input_stop(player);
  lun_speech_forget(player);
  lun_string_release(env, player->pointer.clicked_text);
  LUN_ARRAY_FREE(&env->heap, player->pointer.hovered);
  LUN_ARRAY_FREE(&env->heap, player->pointer.next_hovered);
  for (int i = 0; i < LUN_BUTTON_COUNT; i++) LUN_ARRAY_FREE(&env->heap, player->pointer.presses[i].chain);
}

void lun_dispatcher_free(lun_dispatcher *dispatcher) {
  lun_shared_input *shared = &dispatcher->shared;
  lun_tree *tree = shared->tree;
  LUN_EACH_PLAYER (player, shared) free_player(player);
  lun_players_free(shared);
  lun_actions_free(&shared->actions);
  lun_signal_release(tree->graph, shared->focus_trigger);
  lun_release(tree->graph, lun_wrap(LUN_TABLE, shared->status));
  lun_string_release(tree->env, shared->own_clipboard);
  LUN_ARRAY_FREE(&tree->env->heap, shared->coasting);
}
