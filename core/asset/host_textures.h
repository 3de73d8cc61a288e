// The names and sizes of the game's own textures, which scripts know as "host:<name>". Their pixels are with
// a renderer.
#pragma once

#include "asset/sprite.h"

enum { LUN_MAX_HOST_TEXTURES = 3000 };

// Gives the sprite that stands for the texture, and in it the image, whose slot lasts. A width of 0 keeps the
// size that it has. NULL on failure.
lun_sprite *lun_host_texture_declare(lun_library *library, const char *name, int width, int height,
                                     bool *resized, lun_error *error);
