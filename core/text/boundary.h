// Unicode boundaries in UTF-8 text. Offsets are bytes.
#pragma once

#include "text/font.h"

typedef enum lun_boundary { LUN_GRAPHEME, LUN_WORD, LUN_LINE_BREAK } lun_boundary;

// Valid until the next scan of the same kind starts, and while the text lasts.
typedef struct lun_scan {
  struct UBreakIterator *iterator;
  uint32_t size;
} lun_scan;

lun_scan lun_scan_start(lun_fonts *fonts, lun_boundary kind, const char *text, size_t size);
// The nearest boundary strictly after or before the offset, or that end of the text.
uint32_t lun_scan_after(lun_scan scan, uint32_t offset);
uint32_t lun_scan_before(lun_scan scan, uint32_t offset);
