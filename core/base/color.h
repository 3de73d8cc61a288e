// Colours are four bytes, red lowest, with straight alpha.
#pragma once

#include <lunette/types.h>

typedef uint32_t lun_color;

enum { LUN_COLOR_TEXT_SIZE = 10 };
#define LUN_WHITE 0xffffffffU

static inline unsigned lun_alpha(lun_color color) { return color >> 24; }

// Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa".
bool lun_color_parse(const char *text, size_t size, lun_color *color);
void lun_color_format(lun_color color, char text[LUN_COLOR_TEXT_SIZE]);
