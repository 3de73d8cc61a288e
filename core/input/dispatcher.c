#include "input/dispatcher.h"

#include "input/caret_moves.h"
#include "input/editing.h"
#include "input/focus.h"
#include "input/pointer.h"
#include "input/scrolling.h"
#include "input/soft_keyboard.h"
#include "input/text_input.h"

enum { KEY_UP, KEY_OURS, KEY_THEIRS };

static lun_key keyboard_twin(lun_key key) {
  if (key >= LUN_KEY_PAD_LEFT && key <= LUN_KEY_PAD_DOWN) return key - LUN_KEY_PAD_LEFT + LUN_KEY_LEFT;
  return key == LUN_KEY_PAD_A ? LUN_KEY_ENTER : key == LUN_KEY_PAD_B ? LUN_KEY_ESCAPE : key;
}

static bool navigate(lun_dispatcher *dispatcher, lun_view *focus, lun_event event) {
  lun_key key = keyboard_twin(event.key);
  switch (key) {
  case LUN_KEY_TAB: return lun_focus_cycle(dispatcher, !(event.modifiers & LUN_SHIFT));
  case LUN_KEY_LEFT:
  case LUN_KEY_RIGHT: return lun_focus_move(dispatcher, LUN_X, key == LUN_KEY_RIGHT);
  case LUN_KEY_UP:
  case LUN_KEY_DOWN: return lun_focus_move(dispatcher, LUN_Y, key == LUN_KEY_DOWN);
  case LUN_KEY_ESCAPE:
    if (event.repeats) return true;
    if (dispatcher->modal)
      dispatcher->cancel(dispatcher->cancel_user);
    else if (focus)
      lun_focus_set(dispatcher, NULL);
    return focus != NULL;
  default: break;
  }
  if (!focus || (key != LUN_KEY_ENTER && key != LUN_KEY_SPACE)) return false;
  if (!event.repeats)
    lun_dispatch(dispatcher->tree, focus, (lun_event){.type = LUN_ON_click, .modifiers = event.modifiers});
  return true;
}

lun_view *lun_key_target(const lun_dispatcher *dispatcher) {
  lun_view *root = lun_input_root(dispatcher), *focus = lun_focused(dispatcher);
  if (focus || !root || !root->first_child) return focus;
  return dispatcher->modal ? root->first_child : root->first_child->previous->first_child;
}

// Returns whether something used the key.
static bool use_key(lun_dispatcher *dispatcher, lun_event event) {
  if (!lun_input_root(dispatcher)) return false;
  lun_view *target = lun_key_target(dispatcher);
  // While text is being composed, the keys are the input method's.
  if (target && target->kind == LUN_KIND_EDIT && target->edit->composition) return true;
  lun_handle modal = dispatcher->modal;
  dispatcher->drops_text = true;
  if (lun_dispatch(dispatcher->tree, target, event) || dispatcher->modal != modal) return true;
  lun_view *focus = lun_focused(dispatcher);
  bool editing = focus && focus->kind == LUN_KIND_EDIT;
  dispatcher->drops_text = !editing;
  // An edit takes every key, so that typing does not steer the game.
  return (editing && lun_edit_key(dispatcher, focus, &event)) || navigate(dispatcher, focus, event) ||
         editing;
}

static bool send_key(lun_dispatcher *dispatcher, const lun_input *input) {
  if (input->key <= LUN_KEY_NONE || input->key >= LUN_KEY_COUNT) return false;
  uint8_t *owner = &dispatcher->keys[input->key], before = *owner;
  bool modal = dispatcher->modal;
  dispatcher->drops_text = false;
  if (input->type == LUN_KEY_RELEASE) *owner = KEY_UP;
  if (input->type == LUN_KEY_RELEASE || before == KEY_THEIRS) return before == KEY_OURS;
  bool used = use_key(dispatcher, (lun_event){.type = LUN_ON_key,
                                              .key = input->key,
                                              .modifiers = input->modifiers,
                                              .repeats = before == KEY_OURS});
  *owner = used || modal || before == KEY_OURS ? KEY_OURS : KEY_THEIRS;
  return *owner == KEY_OURS;
}

bool lun_dispatcher_send(lun_dispatcher *dispatcher, const lun_input *input) {
  if (input->type == LUN_KEY_PRESS || input->type == LUN_KEY_RELEASE) return send_key(dispatcher, input);
  if (input->type == LUN_SOFT_KEYBOARD) return lun_soft_keyboard_send(dispatcher, input);
  return input->type < LUN_TEXT ? lun_pointer_send(dispatcher, input)
                                : lun_text_input_send(dispatcher, input);
}

void lun_dispatcher_step(lun_dispatcher *dispatcher, double dt) {
  dispatcher->time += dt;
  if (dispatcher->coasting.count || dispatcher->pointer.grip == LUN_GRIP_CONTENT)
    lun_scrolling_step(dispatcher, (float)dt);
  if (lun_soft_keyboard_is_moving(dispatcher)) lun_soft_keyboard_step(dispatcher);
  lun_view *edit = lun_focused_edit(dispatcher);
  if (edit) lun_edit_step(dispatcher, edit, (float)dt);
}

void lun_dispatcher_refresh(lun_dispatcher *dispatcher, bool hover_too) {
  dispatcher->tree->input_stale = false;
  lun_focus_refresh(dispatcher);
  // A focus handler may have changed the tree, in which case this runs again.
  if (dispatcher->tree->bounds_stale || dispatcher->tree->layout_queue.count) return;
  lun_view *edit = lun_focused_edit(dispatcher);
  if (edit && edit->edit->seeks_caret) lun_edit_scroll_to_caret(dispatcher, edit);
  if (dispatcher->keyboard.layer || !lun_box_is_empty(dispatcher->keyboard.area))
    lun_soft_keyboard_aim(dispatcher);
  if (hover_too && !dispatcher->tree->bounds_stale) lun_pointer_refresh(dispatcher);
}

void lun_dispatcher_free(lun_dispatcher *dispatcher) {
  lun_env *env = dispatcher->tree->env;
  lun_text_input_stop(dispatcher);
  lun_string_release(env, dispatcher->pointer.clicked_text);
  lun_string_release(env, dispatcher->own_clipboard);
  LUN_ARRAY_FREE(&env->heap, dispatcher->coasting);
  LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.hovered);
  LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.next_hovered);
  for (int i = 0; i < LUN_BUTTON_COUNT; i++) LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.presses[i].chain);
}
