// Atlases as TexturePacker, free-tex-packer and Aseprite describe them in JSON.
#pragma once

#include "asset/sprite.h"

// Fills the sprite whose path is "<file>#<name>", or the file alone for all of its frames in turn.
bool lun_sheet_fill(lun_library *library, lun_sprite *sprite, size_t file_length, lun_error *error);
