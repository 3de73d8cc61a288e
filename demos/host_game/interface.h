// The game's side of its UI: what it shows to the scripts, and what they may ask of it.
#pragma once

#include "game.h"

// Makes both instances. Their scripts are loaded later, once there are renderers to have the game's textures.
bool interface_open(game *self, bool watches_files, lun_error *error);
bool interface_load(game *self, const char *mods, lun_error *error);
void interface_update(game *self, double dt);
void interface_close(game *self);
