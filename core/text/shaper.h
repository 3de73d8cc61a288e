// Splits text into runs of one direction, script and face, and shapes each with HarfBuzz.
#pragma once

#include "text/paragraph.h"

// Appends to the paragraph's glyphs. False when out of memory.
bool lun_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text, size_t size);
