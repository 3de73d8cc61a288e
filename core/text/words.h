// Shapes an item from what was shaped before, with exactly the result of lun_shape_item.
//
// The text is cut at its *joints*: the plain characters that are bound to neither neighbour. Only kerning
// crosses a joint. So what lies from one joint to the next, with both of them, is shaped the same wherever it
// stands, and is remembered as a *word*. In Arabic the joints are mostly spaces. In Latin or Chinese, and in
// numbers, nearly every character is one, so the words are mere pairs, and new text needs no HarfBuzz either.
#pragma once

#include "text/glyph.h"

// Appends in reading order. False when out of memory.
bool lun_shape_words(lun_fonts *fonts, lun_glyphs *glyphs, const lun_item *item);
