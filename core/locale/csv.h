// The rows and cells of a CSV file, as spreadsheets write them and as people type them.
#pragma once

#include "base/env.h"
#include "locale/slice.h"

enum { LUN_MOST_COLUMNS = 256 };

typedef struct lun_csv {
  lun_heap *heap;
  lun_slice rest; // its lines end with "\n"
  char separator;
  bool skips_spaces; // at the start of a cell
  uint32_t line;     // that `rest` starts on
  // The row that was last read.
  uint32_t row_line;
  lun_bytes text;
  LUN_ARRAY(uint32_t) ends; // of each cell in that text
} lun_csv;

// There must be one left. On failure, `line` is that of the cause.
bool lun_csv_read_row(lun_csv *csv, lun_error *error);
// Empty beyond the row's last.
lun_slice lun_csv_cell(const lun_csv *csv, uint32_t column);
void lun_csv_free(lun_csv *csv);
