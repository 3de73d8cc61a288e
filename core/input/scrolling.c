#include "input/scrolling.h"

#include "input/hit.h"
#include "input/state.h"
#include "input/target.h"
#include "layout/geometry.h"
#include "view/attachment.h"

static const float UNITS_A_NOTCH = 48;
static const float FRICTION = 4, SMOOTHING = 30;                                  // a second
static const float SLOWEST_COAST = 15, SLOWEST_FLING = 100, FASTEST_FLING = 8000; // units a second

static float along(lun_point point, int axis) { return axis == LUN_X ? point.x : point.y; }

bool lun_scroll_by(lun_tree *tree, lun_view *view, int axis, double distance) {
  double old = view->scroll->offset[axis];
  double offset = lun_scroll_limit(view->scroll, axis, old + distance);
  if (distance == 0 || offset == old) return false;
  lun_view_scroll_to(tree, view, axis, offset);
  return true;
}

bool lun_pan_by(lun_tree *tree, lun_view *view, int axis, double distance) {
  return lun_scroll_by(tree, view, axis, distance * lun_flow_sign(view, axis));
}

static bool is_scroller(const lun_view *view) {
  return view->kind == LUN_KIND_SCROLL && !(view->state & LUN_DISABLED);
}

// A mouse has a wheel and the bars, and a click that slips a little must not turn into a scroll.
static bool follows_drags(const lun_player *player, const lun_view *view) {
  return player->device != LUN_MOUSE || view->props->drag_scrolls;
}

void lun_scrolling_wheel(lun_player *player, lun_view *hit, lun_point notches, bool sideways) {
  for (lun_view *view = hit; view; view = view->parent) {
    if (!is_scroller(view)) continue;
    // Most mice have one wheel, so it moves a view that scrolls only sideways.
    lun_point turn = {notches.x * lun_flow_sign(view, LUN_X), notches.y};
    if (sideways || view->scroll->range[LUN_Y] == 0) turn = (lun_point){turn.x + turn.y, 0};
    bool moved = false;
    for (int axis = LUN_X; axis <= LUN_Y; axis++) {
      lun_scroll_input_of(view)->velocity[axis] = 0;
      moved |= lun_scroll_by(player->tree, view, axis, along(turn, axis) * UNITS_A_NOTCH);
    }
    if (moved) return;
  }
}

static bool push(lun_tree *tree, lun_view *view, lun_point distance) {
  bool across = is_scroller(view) && lun_pan_by(tree, view, LUN_X, distance.x);
  return (is_scroller(view) && lun_pan_by(tree, view, LUN_Y, distance.y)) || across;
}

void lun_scrolling_push(lun_player *player, lun_point distance) {
  lun_view *root = player->modal ? lun_input_root(player) : NULL;
  bool has_pane = false;
  for (lun_view *view = lun_key_target(player); view; view = view->parent) {
    if (push(player->tree, view, distance)) return;
    has_pane |= is_scroller(view) && view->scroll->range[LUN_X] + view->scroll->range[LUN_Y] > 0;
  }
  for (lun_view *view = has_pane ? NULL : root; view && !push(player->tree, view, distance);)
    view = view->props->visible ? lun_after(root, view) : lun_after_subtree(root, view);
}

static void take_grip(lun_player *player, lun_view *view, lun_grip grip) {
  player->pointer.grip = grip;
  player->pointer.gripped = lun_handle_of(view);
  player->pointer.dragged = (lun_point){0, 0};
  lun_scroll_input_of(view)->velocity[LUN_X] = lun_scroll_input_of(view)->velocity[LUN_Y] = 0;
}

static void drag_bar(lun_player *player, lun_view *view) {
  const lun_pointer *pointer = &player->pointer;
  int axis = pointer->grip_axis;
  float travel;
  lun_box thumb = lun_scroll_thumb(view, axis, &travel);
  float distance = along(lun_to_local(view, pointer->position), axis) - pointer->grip_offset -
                   (axis == LUN_X ? thumb.x0 : thumb.y0);
  if (travel > 0) lun_pan_by(player->tree, view, axis, distance / travel * view->scroll->range[axis]);
}

static bool grip_bar(lun_player *player, lun_view *view) {
  lun_pointer *pointer = &player->pointer;
  lun_point local = lun_to_local(view, pointer->position);
  int axis = pointer->grip_axis = lun_scroll_bar_at(view, local);
  if (axis < 0) return false;
  float travel;
  lun_box thumb = lun_scroll_thumb(view, axis, &travel);
  float offset = along(local, axis) - (axis == LUN_X ? thumb.x0 : thumb.y0);
  float length = axis == LUN_X ? thumb.x1 - thumb.x0 : thumb.y1 - thumb.y0;
  // A press on the track brings the middle of the thumb there.
  pointer->grip_offset = offset >= 0 && offset <= length ? offset : length / 2;
  take_grip(player, view, LUN_GRIP_BAR);
  drag_bar(player, view);
  return true;
}

bool lun_scrolling_grip(lun_player *player, lun_view *hit) {
  bool taken = is_scroller(hit) && grip_bar(player, hit);
  for (lun_view *view = hit; view && !taken; view = view->parent) {
    if (!is_scroller(view)) continue;
    float *velocity = lun_scroll_input_of(view)->velocity;
    taken = hypotf(velocity[LUN_X], velocity[LUN_Y]) > SLOWEST_FLING;
    if (taken) take_grip(player, view, LUN_GRIP_CONTENT);
    velocity[LUN_X] = velocity[LUN_Y] = 0;
  }
  if (taken) player->pointer.presses[LUN_BUTTON_LEFT].chain.count = 0;
  return taken;
}

bool lun_scrolling_take_over(lun_player *player, lun_view *pressed, lun_point moved) {
  int axis = fabsf(moved.x) > fabsf(moved.y) ? LUN_X : LUN_Y;
  lun_view *chosen = NULL;
  for (lun_view *view = pressed; view && !lun_listener_from(view, LUN_ON_drag, 0); view = view->parent) {
    if (!is_scroller(view) || !follows_drags(player, view) || view->scroll->range[axis] <= 0) continue;
    // One that is at its end gives way to an outer one that is not.
    bool can_move = along(moved, axis) * lun_flow_sign(view, axis) > 0
                        ? view->scroll->offset[axis] > 0
                        : view->scroll->offset[axis] < view->scroll->range[axis];
    if (can_move || !chosen) chosen = view;
    if (can_move) break;
  }
  if (chosen) take_grip(player, chosen, LUN_GRIP_CONTENT);
  return chosen != NULL;
}

void lun_scrolling_drag(lun_player *player, lun_point delta) {
  lun_pointer *pointer = &player->pointer;
  lun_view *view = lun_resolve(player->tree, pointer->gripped);
  if (!view || !lun_takes_input(player, view)) return;
  if (pointer->grip == LUN_GRIP_BAR) {
    drag_bar(player, view);
    return;
  }
  // A mouse can still catch content that a finger has flung.
  if (!follows_drags(player, view)) return;
  lun_point to = lun_to_local(view, pointer->position);
  lun_point from =
      lun_to_local(view, (lun_point){pointer->position.x - delta.x, pointer->position.y - delta.y});
  lun_pan_by(player->tree, view, LUN_X, from.x - to.x);
  lun_pan_by(player->tree, view, LUN_Y, from.y - to.y);
  pointer->dragged = (lun_point){pointer->dragged.x + from.x - to.x, pointer->dragged.y + from.y - to.y};
}

void lun_scrolling_let_go(lun_player *player) {
  lun_view *view = lun_resolve(player->tree, player->pointer.gripped);
  if (!view) return;
  float *velocity = lun_scroll_input_of(view)->velocity;
  if (hypotf(velocity[LUN_X], velocity[LUN_Y]) < SLOWEST_FLING) velocity[LUN_X] = velocity[LUN_Y] = 0;
  for (uint32_t i = 0; i < player->shared->coasting.count; i++)
    if (player->shared->coasting.items[i] == player->pointer.gripped) return;
  (void)LUN_PUSH(&player->tree->env->heap, player->shared->coasting, player->pointer.gripped);
}

// The exact integral of the decay, so that the distance does not depend on the frame rate.
static bool coast(lun_tree *tree, lun_view *view, float dt) {
  float *velocity = lun_scroll_input_of(view)->velocity;
  float decay = expf(-FRICTION * dt);
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    bool moved = lun_pan_by(tree, view, axis, velocity[axis] * (1 - decay) / FRICTION);
    velocity[axis] = moved && fabsf(velocity[axis] * decay) > SLOWEST_COAST ? velocity[axis] * decay : 0;
  }
  return velocity[LUN_X] != 0 || velocity[LUN_Y] != 0;
}

void lun_scrolling_step(lun_player *player, float dt) {
  if (dt <= 0) return;
  lun_pointer *pointer = &player->pointer;
  lun_view *held = pointer->grip == LUN_GRIP_CONTENT ? lun_resolve(player->tree, pointer->gripped) : NULL;
  for (int axis = LUN_X; held && axis <= LUN_Y; axis++) {
    float *velocity = &lun_scroll_input_of(held)->velocity[axis];
    *velocity += (lun_clamp(along(pointer->dragged, axis) / dt, -FASTEST_FLING, FASTEST_FLING) - *velocity) *
                 (1 - expf(-SMOOTHING * dt));
  }
  pointer->dragged = (lun_point){0, 0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < player->shared->coasting.count; i++) {
    lun_view *view = lun_resolve(player->tree, player->shared->coasting.items[i]);
    if (view && view != held && coast(player->tree, view, dt))
      player->shared->coasting.items[count++] = player->shared->coasting.items[i];
  }
  player->shared->coasting.count = count;
}

void lun_scroll_part_into_view(lun_tree *tree, lun_view *view, lun_box part) {
  for (lun_view *pane = view->parent; pane; pane = pane->parent) {
    if (pane->kind != LUN_KIND_SCROLL) continue;
    lun_box own = lun_canvas_rect(view);
    lun_box rect = lun_canvas_rect(pane);
    lun_box wanted = lun_reflected(pane, lun_box_moved(part, own.x0 - rect.x0, own.y0 - rect.y0));
    lun_box shown = lun_reflected(pane, lun_content_box(pane));
    for (int axis = LUN_X; axis <= LUN_Y; axis++) {
      float before = axis == LUN_X ? wanted.x0 - shown.x0 : wanted.y0 - shown.y0;
      float beyond = axis == LUN_X ? wanted.x1 - shown.x1 : wanted.y1 - shown.y1;
      // Something larger than the pane shows its start, unless it fills the pane already.
      float distance = before < 0 && beyond > 0 ? 0 : lun_min(before, lun_max(beyond, 0));
      if (lun_scroll_by(tree, pane, axis, distance)) lun_scroll_input_of(pane)->velocity[axis] = 0;
    }
  }
}

void lun_scroll_into_view(lun_tree *tree, lun_view *view) {
  view = lun_box_view(view);
  lun_scroll_part_into_view(tree, view, lun_border_box(view));
}
