// Splits a paragraph into items of one direction, script, face and size, and shapes each.
#pragma once

#include "text/paragraph.h"

// Appends to the paragraph's glyphs, and finds its direction. `items`, which may be NULL, gets those that it
// was split into. False when out of memory.
bool lun_shape(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph, lun_items *items);
