// The game's own textures, whose pixels are with a renderer. Each has a slot, by which quads know it. Those
// that the game names are known to scripts as "host:<name>".
#pragma once

#include "asset/sprite.h"

enum { LUN_MAX_HOST_TEXTURES = 3000 };

// Makes sure that a slot is free for a texture of that package's, if need be by dropping unused images.
bool lun_host_slot_reserve(lun_library *library, const lun_package *package, lun_error *error);
// A slot must be free.
void lun_host_slot_take(lun_library *library, lun_image *image);
void lun_host_slot_free(lun_library *library, lun_image *image);

// Gives the image that stands for the name, which keeps its slot until it is undeclared. A width of 0 keeps
// the size that it has. NULL on failure.
lun_image *lun_host_texture_declare(lun_library *library, const char *name, int width, int height,
                                    lun_error *error);
// NULL if the name is not declared.
lun_image *lun_host_texture_find(lun_library *library, const char *name);
// Unless a renderer has a texture for it, the name then goes as any unused image does.
void lun_host_texture_undeclare(lun_library *library, lun_image *image);
