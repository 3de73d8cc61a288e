// SVG's path data, such as "M0 0L10 10", and the numbers that it shares with the rest of SVG.
#pragma once

#include "vector/path.h"

// Builds what comes before the first mistake, and returns where that is. NULL if there is none.
const char *lun_parse_path_data(const char *text, lun_path_builder *builder);

static inline bool lun_is_svg_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

static inline const char *lun_after_svg_spaces(const char *text) {
  while (lun_is_svg_space(*text)) text++;
  return text;
}

// Reads a number such as "-.5e3", which it keeps within a thousand million, and moves the cursor past it.
bool lun_scan_svg_number(const char **cursor, float *number);
// The same for one of a list. It also passes the spaces before it, and the spaces and the comma after it.
bool lun_scan_listed_number(const char **cursor, float *number);
