// The game's backdrop: a moon over hills. It is painted here so that the demo needs no image file.
#pragma once

#include <stdint.h>

enum { NIGHT_WIDTH = 1280, NIGHT_HEIGHT = 720 };

// Fills rows of opaque RGBA bytes.
void night_paint(uint8_t *pixels);
