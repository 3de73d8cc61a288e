// Scrolling by wheel, by bar and by dragging the content, which then coasts.
#pragma once

#include "input/player.h"
#include "layout/scroll.h"

// The innermost scroll view around `hit` that can still move takes the whole notch.
void lun_scrolling_wheel(lun_player *player, lun_view *hit, lun_point notches, bool sideways);
// Scrolls the view around the focus, or else the first in the top menu that can move that way.
void lun_scrolling_push(lun_player *player, lun_point distance);
// Returns whether it moved.
bool lun_scroll_by(lun_tree *tree, lun_view *view, int axis, double distance);
// The same, where the distance is to the right or down on the screen, even if the view is mirrored.
bool lun_pan_by(lun_tree *tree, lun_view *view, int axis, double distance);
// True if the press lands on a bar, or stops content that was coasting.
bool lun_scrolling_grip(lun_player *player, lun_view *hit);
// Turns a press that has moved this far into a drag of the content, if nothing on the way has a use for it.
bool lun_scrolling_take_over(lun_player *player, lun_view *pressed, lun_point moved);
void lun_scrolling_drag(lun_player *player, lun_point delta);
void lun_scrolling_let_go(lun_player *player);
void lun_scrolling_step(lun_player *player, float dt);
// Scrolls every scroll view around the view as little as will show it. Layout must be current.
void lun_scroll_into_view(lun_tree *tree, lun_view *view);
// The same for a part of the view, given in its own space.
void lun_scroll_part_into_view(lun_tree *tree, lun_view *view, lun_box part);
