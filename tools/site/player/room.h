// How much room the open menus need, and keeping them clear of the inspector.
#ifndef PLAYER_ROOM_H
#define PLAYER_ROOM_H

#include <lunette/lunette.h>

// Starts to note which menus are open.
void room_follow_menus(lun_ui *ui);

// The width and height in units of the largest open menu. One that fills the screen has no size of its own,
// so it does not count.
lun_rect room_needed(lun_ui *ui);

// Makes the safe area end where the inspector's panel begins, and keeps the open menus inside it.
void room_avoid_inspector(lun_ui *ui);

#endif
