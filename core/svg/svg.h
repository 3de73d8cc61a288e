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

typedef struct lun_svg_document lun_svg_document;

// NULL if it fails.
lun_svg_document *lun_svg_open(lun_heap *heap, const char *file, size_t size, lun_error *error);
void lun_svg_close(lun_svg_document *document);
// The picture of the <symbol> or <svg> with that id, or with NULL that of the whole file. It does not depend
// on the document. After success, the caller frees its drawing.
bool lun_svg_draw(lun_svg_document *document, const char *id, lun_svg *svg, lun_error *error);
