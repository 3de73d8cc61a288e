// Reads an SVG file into a drawing. docs/vector-art.md says what is supported.
#pragma once

#include "vector/drawing.h"

enum { LUN_SVG_NOTES_SIZE = 400 };

typedef struct lun_svg {
  lun_drawing drawing; // between the origin and the size
  float width, height;
  lun_color_use color_use;
  char unsupported[LUN_SVG_NOTES_SIZE]; // names what was left out, or is empty
} lun_svg;

// After success, the caller frees the drawing.
bool lun_svg_parse(lun_heap *heap, const char *file, size_t size, lun_svg *svg, lun_error *error);
