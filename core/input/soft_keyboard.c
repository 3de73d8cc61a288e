#include "input/soft_keyboard.h"

#include "input/caret_moves.h"
#include "input/target.h"
#include "layout/geometry.h"
#include "view/restyle.h"

static const float MARGIN = 8, LONGEST_MOVE = 5;

static float eased(lun_curve curve, float share) {
  if (curve == LUN_EASE_IN) return share * share;
  if (curve == LUN_EASE_OUT) return share * (2 - share);
  return curve == LUN_EASE_LINEAR ? share : share * share * (3 - 2 * share);
}

static void lift(lun_player *player, float by) {
  lun_soft_keyboard *keyboard = &player->keyboard;
  lun_view *layer = lun_resolve(player->tree, keyboard->layer);
  lun_declaration moved = {.property = LUN_P_translate_y};
  moved.datum.numbers[0] = -by;
  if (layer) lun_view_declare(player->tree, layer, LUN_P_translate_y, by != 0 ? &moved : NULL);
  keyboard->lift = by;
}

void lun_soft_keyboard_step(lun_player *player) {
  const lun_soft_keyboard *keyboard = &player->keyboard;
  float elapsed = (float)(player->shared->time - keyboard->since);
  lift(player, elapsed + 1e-6F >= keyboard->duration
                   ? keyboard->to
                   : keyboard->from + (keyboard->to - keyboard->from) *
                                          eased(keyboard->curve, elapsed / keyboard->duration));
}

// The whole edit if it fits above the keyboard, or else as much as keeps its caret on the screen.
static float lift_for(lun_player *player, lun_view *edit) {
  const lun_soft_keyboard *keyboard = &player->keyboard;
  lun_box field = lun_box_moved(lun_box_on_canvas(edit, lun_border_box(edit)), 0, keyboard->lift);
  if (!lun_box_overlaps(field, lun_box_grown(keyboard->area, MARGIN))) return 0;
  float caret_top = lun_edit_canvas_caret(player->tree, edit).y0 + keyboard->lift;
  return lun_max(lun_round(lun_min(field.y1 + MARGIN - keyboard->area.y0, caret_top - MARGIN)), 0);
}

void lun_soft_keyboard_aim(lun_player *player) {
  lun_soft_keyboard *keyboard = &player->keyboard;
  lun_view *edit = lun_box_is_empty(keyboard->area) ? NULL : lun_focused_edit(player);
  lun_handle layer = lun_handle_of(lun_layer_of(edit));
  // What is under the pointer stays there until the press is over.
  if (player->pointer.presses[LUN_BUTTON_LEFT].is_down && keyboard->to > 0) return;
  if (layer != keyboard->layer && (layer || keyboard->lift == 0)) {
    lift(player, keyboard->to = 0);
    keyboard->layer = layer;
  }
  float to = edit ? lift_for(player, edit) : 0;
  if (fabsf(to - keyboard->to) <= (to > 0)) return;
  keyboard->from = keyboard->lift;
  keyboard->to = to;
  keyboard->since = player->shared->time;
  lun_soft_keyboard_step(player);
}

bool lun_soft_keyboard_send(lun_player *player, const lun_input *input) {
  lun_soft_keyboard *keyboard = &player->keyboard;
  lun_event event = {.type = LUN_ON_keyboard,
                     .position = {input->x, input->y},
                     .delta = {input->width, input->height},
                     .duration = lun_min(lun_max(input->duration, 0), LONGEST_MOVE),
                     .curve = (unsigned)input->curve < LUN_CURVE_COUNT ? input->curve : LUN_EASE_IN_OUT};
  bool is_handled = lun_dispatch(player->tree, lun_key_target(player), event);
  keyboard->area = is_handled || !(input->width > 0 && input->height > 0)
                       ? LUN_EMPTY_BOX
                       : (lun_box){input->x, input->y, input->x + input->width, input->y + input->height};
  keyboard->duration = event.duration;
  keyboard->curve = event.curve;
  if (!player->tree->bounds_stale) lun_soft_keyboard_aim(player);
  player->tree->input_stale = true;
  return is_handled || lun_focused_edit(player);
}
