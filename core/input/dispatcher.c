#include "input/dispatcher.h"

#include "input/caret_moves.h"
#include "input/editing.h"
#include "input/focus.h"
#include "input/keys.h"
#include "input/pointer.h"
#include "input/scrolling.h"
#include "input/soft_keyboard.h"
#include "input/speech.h"
#include "input/target.h"
#include "input/text_input.h"
#include "input/touch.h"

static bool publish_device(lun_dispatcher *dispatcher, lun_input_device device) {
  static const char *const names[] = {"keyboard", "mouse", "gamepad", "touch"};
  lun_string *name = lun_intern_text(dispatcher->tree->env, names[dispatcher->device = device]);
  return name &&
         lun_table_put(dispatcher->tree->graph, dispatcher->status, "device", lun_wrap(LUN_STRING, name));
}

bool lun_dispatcher_open(lun_dispatcher *dispatcher) {
  if (!(dispatcher->status = lun_table_create(dispatcher->tree->graph))) return false;
  dispatcher->status->read_only = true;
  return publish_device(dispatcher, LUN_KEYBOARD) && lun_axes_rest(dispatcher);
}

// A stick that drifts, or a pointer that the system puts back where it was, is not being used.
static lun_input_device device_of(const lun_dispatcher *dispatcher, const lun_input *input) {
  lun_point last = dispatcher->pointer.position;
  switch (input->type) {
  case LUN_KEY_PRESS:
    return input->key >= LUN_KEY_PAD_A && input->key < LUN_KEY_F1 ? LUN_GAMEPAD : LUN_KEYBOARD;
  case LUN_PAD_AXIS: return fabsf(input->value) > 0.5F ? LUN_GAMEPAD : dispatcher->device;
  case LUN_POINTER_MOVE: return input->x != last.x || input->y != last.y ? LUN_MOUSE : dispatcher->device;
  case LUN_POINTER_DOWN:
  case LUN_WHEEL: return LUN_MOUSE;
  case LUN_TOUCH: return LUN_TOUCH_SCREEN;
  default: return dispatcher->device;
  }
}

static bool send_text(lun_dispatcher *dispatcher, const lun_input *input) {
  lun_tree *tree = dispatcher->tree;
  lun_view *target = lun_key_target(dispatcher);
  lun_string *text = input->text && *input->text && lun_is_heard(target, LUN_ON_text)
                         ? lun_editor_clean(tree->env, input->text, strlen(input->text), true)
                         : NULL;
  bool stopped = text && lun_dispatch(tree, target,
                                      (lun_event){LUN_ON_text, .text = lun_wrap(LUN_STRING, text),
                                                  .modifiers = input->modifiers, .time = input->time});
  lun_string_release(tree->env, text);
  // It still ends a composition.
  return lun_text_input_send(dispatcher, stopped ? &(lun_input){.type = LUN_TEXT} : input) || stopped;
}

bool lun_dispatcher_send(lun_dispatcher *dispatcher, const lun_input *given) {
  lun_input input = *given;
  if (input.time != 0) dispatcher->host_time = input.time - dispatcher->time;
  input.time = lun_input_time(dispatcher);
  lun_input_device device = device_of(dispatcher, &input);
  if (device != dispatcher->device) publish_device(dispatcher, device);
  switch (input.type) {
  case LUN_KEY_PRESS:
  case LUN_KEY_RELEASE: return lun_key_send(dispatcher, &input);
  case LUN_TEXT: return send_text(dispatcher, &input);
  case LUN_COMPOSE:
  case LUN_REPLACE: return lun_text_input_send(dispatcher, &input);
  case LUN_SOFT_KEYBOARD: return lun_soft_keyboard_send(dispatcher, &input);
  case LUN_TOUCH: return lun_touch_send(dispatcher, &input);
  case LUN_PAD_AXIS: return lun_axis_send(dispatcher, &input);
  case LUN_WINDOW_BLUR:
    lun_touches_cancel(dispatcher);
    lun_pointer_cancel(dispatcher);
    lun_keys_let_go(dispatcher);
    return false;
  default: return (unsigned)input.type <= LUN_WHEEL && lun_pointer_send(dispatcher, &input);
  }
}

void lun_dispatcher_step(lun_dispatcher *dispatcher, double dt) {
  dispatcher->time += dt;
  lun_keys_step(dispatcher, dt);
  if (dispatcher->pointer.long_press_at) lun_pointer_step(dispatcher);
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
  lun_speech_forget(dispatcher);
  lun_actions_free(&dispatcher->actions);
  lun_release(dispatcher->tree->graph, lun_wrap(LUN_TABLE, dispatcher->status));
  lun_string_release(env, dispatcher->pointer.clicked_text);
  lun_string_release(env, dispatcher->own_clipboard);
  LUN_ARRAY_FREE(&env->heap, dispatcher->coasting);
  LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.hovered);
  LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.next_hovered);
  for (int i = 0; i < LUN_BUTTON_COUNT; i++) LUN_ARRAY_FREE(&env->heap, dispatcher->pointer.presses[i].chain);
}
