// What the parts of the game share.
#pragma once

#include "battle.h"
#include "camera.h"

#include <lunette/lunette.h>

enum { BOARD_WIDTH = 512, BOARD_HEIGHT = 256 };

typedef struct game {
  battle fight;
  camera view;
  float yaw;
  lun_ui *hud;   // over the screen
  lun_ui *board; // on the war board, in the world
  lun_cursor_shape hud_cursor, board_cursor;
  int errors;
  bool quits, drops_device;
} game;

static inline bool game_is_paused(const game *self) { return lun_is_menu_open(self->hud, NULL); }
