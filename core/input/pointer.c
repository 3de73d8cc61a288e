#include "input/pointer.h"

#include "input/caret_moves.h"
#include "input/focus.h"
#include "input/held_hover.h"
#include "input/scrolling.h"
#include "input/selecting.h"
#include "input/target.h"
#include "label/selection.h"
#include "view/attachment.h"
#include "view/restyle.h"

static const float DRAG_THRESHOLD = 8, DOUBLE_CLICK_SECONDS = 0.4F, LONG_PRESS_SECONDS = 0.5F;

static lun_view *first_alive(const lun_tree *tree, const lun_handles *chain) {
  lun_view *view = NULL;
  for (uint32_t i = 0; i < chain->count && !view; i++) view = lun_resolve(tree, chain->items[i]);
  return view;
}

static void fill_chain(lun_tree *tree, lun_handles *chain, const lun_view *view) {
  chain->count = 0;
  for (; view && !lun_is_internal(view); view = view->parent)
    (void)LUN_PUSH(&tree->env->heap, *chain, lun_handle_of(view));
}

static bool chain_has(const lun_handles *chain, lun_handle handle) {
  for (uint32_t i = 0; i < chain->count; i++)
    if (chain->items[i] == handle) return true;
  return false;
}

static lun_event event_at(const lun_player *player, lun_property type, const lun_input *input) {
  unsigned buttons = 0;
  for (int i = 0; i < LUN_BUTTON_COUNT; i++) buttons |= (unsigned)player->pointer.presses[i].is_down << i;
  return (lun_event){.type = type,
                     .buttons = buttons,
                     .clicks = player->pointer.click_count,
                     .time = lun_input_time(player->shared),
                     .position = player->pointer.position,
                     .has_position = true,
                     .button = input ? input->button : LUN_BUTTON_LEFT,
                     .modifiers = input ? input->modifiers : 0};
}

static bool is_usable(const lun_player *player, const lun_view *view) {
  return view && lun_is_alive(view) && !(view->state & LUN_DISABLED) && lun_takes_input(player, view);
}

// A view looks pressed while the pointer is over it, and dragged once the pointer has left.
static void show_press(lun_player *player, bool down) {
  const lun_handles *chain = &player->pointer.presses[LUN_BUTTON_LEFT].chain;
  down = down && chain->count && lun_takes_input(player, first_alive(player->tree, chain));
  for (uint32_t i = 0; i < chain->count; i++) {
    lun_view *view = lun_resolve(player->tree, chain->items[i]);
    if (!view) continue;
    lun_view_set_state(player->tree, view, LUN_PRESSED, down && view->state & LUN_HOVER);
    lun_view_set_state(player->tree, view, LUN_DRAGGED, down && !(view->state & LUN_HOVER));
  }
}

static void set_hover(lun_player *player, lun_handle handle, bool on) {
  lun_view *view = lun_resolve(player->tree, handle);
  if (!view || ((view->state & LUN_HOVER) != 0) == on) return;
  lun_view_set_state(player->tree, view, LUN_HOVER, on);
  if (lun_listens_to_pointer(view))
    lun_dispatch(player->tree, view, event_at(player, on ? LUN_ON_enter : LUN_ON_leave, NULL));
}

// Returns the view under the pointer.
static lun_view *hover(lun_player *player) {
  lun_pointer *pointer = &player->pointer;
  lun_view *hit = pointer->is_inside ? lun_hold_hover(player, lun_input_at(player, pointer->position)) : NULL;
  lun_handles old = pointer->hovered;
  pointer->hovered = pointer->next_hovered;
  pointer->next_hovered = old;
  fill_chain(player->tree, &pointer->hovered, hit);
  for (uint32_t i = 0; i < old.count; i++)
    if (!chain_has(&pointer->hovered, old.items[i])) set_hover(player, old.items[i], false);
  for (uint32_t i = pointer->hovered.count; i--;) set_hover(player, pointer->hovered.items[i], true);
  if (pointer->grip == LUN_GRIP_VIEW) show_press(player, true);
  lun_note_hover(player);
  return hit && lun_is_alive(hit) ? hit : NULL;
}

void lun_pointer_refresh(lun_player *player) {
  if (player->pointer.is_inside || player->pointer.hovered.count) hover(player);
}

static bool is_in_overlay(lun_view *view) {
  const lun_view *layer = lun_layer_of(view);
  return layer && layer->kind == LUN_KIND_MOUNT;
}

// It is clicked in order to press keys in it.
static bool waits_for_keys(const lun_view *view) {
  return view->kind == LUN_KIND_EDIT || (view->props->role && lun_string_is(view->props->role, "key field"));
}

// An overlay gives the keys back on a press beside its focused view.
static void unfocus_by_press(lun_player *player, const lun_view *hit) {
  lun_view *focus = lun_focused(player);
  if (!is_in_overlay(focus) || lun_is_inside(hit, focus)) return;
  // The popup may be the focused edit's own context menu.
  if (!player->popup) lun_focus_set(player, NULL);
}

static void focus_by_click(lun_player *player, lun_view *hit) {
  const lun_view *focus = lun_focused(player);
  while (hit && !hit->props->focusable) hit = hit->parent;
  if (hit && is_in_overlay(hit) && !waits_for_keys(hit)) hit = NULL;
  // A click on nothing ends typing, but leaves a menu its place.
  if (hit || (focus && focus->kind == LUN_KIND_EDIT)) lun_focus_set(player, hit);
}

static void grip(lun_player *player, lun_view *hit, unsigned modifiers) {
  lun_pointer *pointer = &player->pointer;
  bool again =
      pointer->click_count && lun_input_time(player->shared) - pointer->pressed_when < DOUBLE_CLICK_SECONDS &&
      hypotf(pointer->position.x - pointer->pressed_at.x, pointer->position.y - pointer->pressed_at.y) <
          (player->device == LUN_TOUCH_SCREEN ? 3 * DRAG_THRESHOLD : DRAG_THRESHOLD / 2);
  pointer->click_count = again ? pointer->click_count % 3 + 1 : 1;
  pointer->pressed_at = pointer->position;
  pointer->pressed_when = lun_input_time(player->shared);
  pointer->long_press_at = player->shared->time + LONG_PRESS_SECONDS;
  pointer->is_spent = false;
  pointer->grip = LUN_GRIP_VIEW;
  if (hit && lun_scrolling_grip(player, hit)) return;
  show_press(player, true);
  if (hit && !is_usable(player, hit)) return;
  focus_by_click(player, hit);
  bool is_in_edit = hit && hit->kind == LUN_KIND_EDIT && hit == lun_focused(player);
  if (is_in_edit) lun_edit_press(player, hit, modifiers & LUN_SHIFT);
  const lun_view *text = is_in_edit ? hit : lun_selecting_press(player, hit, modifiers & LUN_SHIFT);
  if (!text) return;
  pointer->grip = LUN_GRIP_TEXT;
  pointer->gripped = lun_handle_of(text);
}

static bool press(lun_player *player, const lun_input *input, lun_view *hit, bool modal) {
  lun_press *held = &player->pointer.presses[input->button];
  if (input->button == LUN_BUTTON_LEFT) show_press(player, false); // in case its release was lost
  held->is_down = true;
  held->is_ours = hit || modal;
  fill_chain(player->tree, &held->chain, hit);
  unfocus_by_press(player, hit);
  if (hit && !lun_is_alive(hit)) hit = NULL;
  if (input->button == LUN_BUTTON_LEFT) grip(player, hit, input->modifiers);
  if (held->chain.count && is_usable(player, hit))
    lun_dispatch(player->tree, hit, event_at(player, LUN_ON_pointer_down, input));
  return held->is_ours;
}

// The deepest view under both the press and the release, unless the pointer has left the control that it
// pressed.
static lun_view *clicked_view(const lun_player *player, const lun_handles *chain, lun_property type) {
  for (uint32_t i = 0; i < chain->count; i++) {
    lun_view *view = lun_resolve(player->tree, chain->items[i]);
    if (view && view->state & LUN_HOVER) return view;
    if (view && (view->props->focusable || lun_listener_from(view, type, 0))) break;
  }
  return NULL;
}

static void end_press(lun_player *player, const lun_input *input, bool cancelled) {
  lun_pointer *pointer = &player->pointer;
  lun_press *held = &pointer->presses[input->button];
  bool left = input->button == LUN_BUTTON_LEFT;
  cancelled |= left && pointer->grip > LUN_GRIP_TEXT;
  bool clicks = !cancelled && (left ? !pointer->is_spent : input->button == LUN_BUTTON_RIGHT);
  lun_property click = left ? LUN_ON_click : LUN_ON_right_click;
  lun_view *pressed = first_alive(player->tree, &held->chain);
  lun_view *clicked = clicks ? clicked_view(player, &held->chain, click) : NULL;
  if (left) {
    show_press(player, false);
    if (pointer->grip == LUN_GRIP_CONTENT) lun_scrolling_let_go(player);
    pointer->grip = LUN_GRIP_VIEW;
    pointer->long_press_at = 0;
  }
  held->is_down = false;
  held->chain.count = 0;
  lun_event up = event_at(player, LUN_ON_pointer_up, input);
  up.cancelled = cancelled;
  if (pressed && !(pressed->state & LUN_DISABLED)) lun_dispatch(player->tree, pressed, up);
  if (is_usable(player, clicked)) lun_click(player, clicked, event_at(player, click, input));
  if (left && clicks) lun_selecting_click(player, clicked);
  if (left && pointer->click_count == 2 && is_usable(player, clicked))
    lun_dispatch_choice(player, clicked, event_at(player, LUN_ON_double_click, input));
}

static bool release(lun_player *player, const lun_input *input) {
  bool *is_ours = &player->pointer.presses[input->button].is_ours;
  bool was_ours = *is_ours;
  *is_ours = false;
  end_press(player, input, false);
  return was_ours;
}

void lun_pointer_cancel(lun_player *player) {
  for (lun_button button = 0; button < LUN_BUTTON_COUNT; button++)
    if (player->pointer.presses[button].is_down) end_press(player, &(lun_input){.button = button}, true);
  player->pointer.is_inside = false;
  lun_pointer_refresh(player);
}

void lun_pointer_cancel_under_menu(lun_player *player) {
  for (lun_button button = 0; button < LUN_BUTTON_COUNT; button++) {
    lun_view *pressed = first_alive(player->tree, &player->pointer.presses[button].chain);
    if (!pressed || !is_in_overlay(pressed) || lun_takes_input(player, pressed)) continue;
    int outer = lun_begin_acting(player);
    end_press(player, &(lun_input){.button = button}, true);
    player->tree->acting_player = outer;
  }
}

bool lun_pointer_may_capture(const lun_player *player, const lun_package *mod, lun_error *error) {
  const lun_view *pressed = first_alive(player->tree, &player->pointer.presses[LUN_BUTTON_LEFT].chain);
  if (!pressed || !player->is_modal_protected || pressed->package == mod) return true;
  return lun_package_require(mod, LUN_MAY_CONTROL_MENUS, "take the pointer from the game's menu", error);
}

bool lun_pointer_capture(lun_player *player, lun_view *view) {
  lun_pointer *pointer = &player->pointer;
  lun_press *held = &pointer->presses[LUN_BUTTON_LEFT];
  if (!held->is_down || !held->is_ours || !is_usable(player, view)) return false;
  show_press(player, false);
  fill_chain(player->tree, &held->chain, view);
  show_press(player, true);
  pointer->grip = LUN_GRIP_VIEW;
  pointer->long_press_at = 0;
  return pointer->is_spent = true;
}

void lun_pointer_step(lun_player *player) {
  lun_pointer *pointer = &player->pointer;
  if (player->shared->time < pointer->long_press_at - 1e-6) return;
  pointer->long_press_at = 0;
  lun_view *pressed = first_alive(player->tree, &pointer->presses[LUN_BUTTON_LEFT].chain);
  if (pointer->grip > LUN_GRIP_TEXT || !is_usable(player, pressed) ||
      !lun_is_heard(pressed, LUN_ON_long_press))
    return;
  pointer->is_spent = true;
  player->gesture = LUN_GESTURE_PRESS;
  lun_dispatch_choice(player, pressed, event_at(player, LUN_ON_long_press, NULL));
  lun_end_gesture(player);
}

static void drag(lun_player *player, lun_view *pressed, lun_event event) {
  lun_pointer *pointer = &player->pointer;
  lun_point total = {pointer->position.x - pointer->pressed_at.x,
                     pointer->position.y - pointer->pressed_at.y};
  bool has_left = hypotf(total.x, total.y) >= DRAG_THRESHOLD;
  if (has_left) pointer->long_press_at = 0;
  if (pointer->grip == LUN_GRIP_VIEW && pressed && has_left && !pointer->is_spent &&
      lun_scrolling_take_over(player, pressed, total)) {
    show_press(player, false);
    event.delta = total;
  }
  if (pointer->grip == LUN_GRIP_BAR || pointer->grip == LUN_GRIP_CONTENT)
    lun_scrolling_drag(player, event.delta);
  // A disabled view hears nothing itself, but what holds it can still be dragged.
  if (!pressed || !lun_is_alive(pressed) || !lun_takes_input(player, pressed)) return;
  if (pointer->grip == LUN_GRIP_TEXT && pressed == lun_focused_edit(player)) lun_edit_drag(player, pressed);
  lun_view *text = pointer->grip == LUN_GRIP_TEXT ? lun_resolve(player->tree, pointer->gripped) : NULL;
  if (lun_selectable_text_of(text)) lun_selecting_drag(player, text);
  event.type = LUN_ON_drag;
  if (pointer->grip != LUN_GRIP_VIEW) return;
  pointer->is_spent |= has_left && lun_is_heard(pressed, LUN_ON_drag);
  lun_dispatch(player->tree, pressed, event);
}

static bool move(lun_player *player, const lun_input *input, lun_view *hit, lun_point delta) {
  const lun_press *held = player->pointer.presses;
  const lun_press *end = held + LUN_BUTTON_COUNT;
  while (held < end && !held->is_down) held++;
  if (held < end && !held->is_ours) return false;
  lun_view *target = held < end ? first_alive(player->tree, &held->chain) : hit;
  lun_event event = event_at(player, LUN_ON_pointer_move, input);
  event.delta = delta;
  if (delta.x != 0 || delta.y != 0) {
    lun_dispatch(player->tree, target, event);
    if (held == &player->pointer.presses[LUN_BUTTON_LEFT])
      drag(player, target && lun_is_alive(target) ? target : NULL, event);
  }
  return held < end || hit || player->modal;
}

bool lun_pointer_send(lun_player *player, const lun_input *input) {
  lun_pointer *pointer = &player->pointer;
  lun_point delta = {input->x - pointer->position.x, input->y - pointer->position.y};
  bool has_button = input->type == LUN_POINTER_DOWN || input->type == LUN_POINTER_UP;
  bool modal = player->modal;
  if (has_button && (unsigned)input->button >= LUN_BUTTON_COUNT) return false;
  pointer->is_inside = input->type != LUN_POINTER_LEAVE;
  if (pointer->is_inside) pointer->position = (lun_point){input->x, input->y};
  lun_view *hit = hover(player);
  switch (input->type) {
  case LUN_POINTER_MOVE: return move(player, input, hit, delta);
  case LUN_POINTER_DOWN: return press(player, input, hit, modal);
  case LUN_POINTER_UP: return release(player, input);
  case LUN_WHEEL: {
    lun_event event = event_at(player, LUN_ON_wheel, input);
    event.delta = (lun_point){input->wheel_x, input->wheel_y};
    if (hit && !lun_dispatch(player->tree, hit, event) && lun_is_alive(hit) &&
        !(hit->kind == LUN_KIND_EDIT && lun_edit_wheel(player->tree, hit, event.delta.y)))
      lun_scrolling_wheel(player, hit, event.delta, input->modifiers & LUN_SHIFT);
    return hit || modal;
  }
  default: return false;
  }
}
