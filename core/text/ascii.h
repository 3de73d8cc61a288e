// Shapes printable ASCII from a table of pairs that HarfBuzz fills on demand.
//
// That is exact when only pair kerning applies. A substitution or contextual rule that spans
// several glyphs must match two neighbours, so a pair is refused if any such rule names both.
#pragma once

#include "text/paragraph.h"

typedef struct lun_ascii_table lun_ascii_table;

// False if the text needs real shaping.
bool lun_ascii_shape(lun_fonts *fonts, lun_paragraph *paragraph, lun_face *face, const char *text,
                     size_t size);
void lun_ascii_free(lun_heap *heap, lun_ascii_table *table);
