// Walks the elements, and writes the commands that draw them.
#pragma once

#include "svg/document.h"

// Fits an <svg> or a <symbol> to the size of the document's picture, and returns the bounds of what it holds.
lun_box lun_svg_draw_root(lun_svg_document *document, uint32_t root);
