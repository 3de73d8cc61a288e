#include "locale/csv.h"

static bool is_blank(char byte) { return byte == ' '; }

static bool append(lun_csv *csv, lun_slice text, lun_error *error) {
  return text.size == 0 || lun_append(csv->heap, &csv->text, text.text, text.size) ||
         lun_out_of_memory(error);
}

static bool is_at_cell_end(const lun_csv *csv, lun_slice rest) {
  return rest.size == 0 || *rest.text == csv->separator || *rest.text == '\n';
}

// Takes a cell up to its closing quote, and gives what lies between the quotes. False if it has none.
static bool take_quoted(lun_slice *rest, lun_slice *inside) {
  const char *start = rest->text + 1;
  *rest = lun_slice_after(*rest, 1);
  do {
    lun_take_until(rest, "\"");
    *inside = lun_slice_between(start, rest->text);
    if (!lun_take_word(rest, "\"")) return false;
  } while (lun_take_word(rest, "\""));
  return true;
}

static bool append_unquoted(lun_csv *csv, lun_slice inside, lun_error *error) {
  for (size_t i = 0; i < inside.size; i++) csv->line += inside.text[i] == '\n';
  while (inside.size) {
    if (!append(csv, lun_take_until(&inside, "\""), error)) return false;
    if (lun_take_word(&inside, "\"\"") && !append(csv, lun_slice_of("\""), error)) return false;
  }
  return true;
}

static bool read_cell(lun_csv *csv, lun_error *error) {
  if (csv->skips_spaces) lun_take_while(&csv->rest, is_blank);
  lun_slice after = csv->rest;
  lun_take_while(&after, is_blank);
  if (after.size && *after.text == '"') {
    lun_slice inside;
    bool is_closed = take_quoted(&after, &inside);
    lun_take_while(&after, is_blank);
    if (is_closed && is_at_cell_end(csv, after)) {
      csv->rest = after;
      return append_unquoted(csv, inside, error);
    }
    // Otherwise the quotes are a part of the text, as in: "Halt!" he said.
    if (!is_closed || lun_slice_find(inside, '\n'))
      return LUN_FAIL(error, "a cell starts with a quote, and does not end with one");
  }
  const char stops[] = {csv->separator, '\n', '\0'};
  return append(csv, lun_take_until(&csv->rest, stops), error);
}

bool lun_csv_read_row(lun_csv *csv, lun_error *error) {
  assert(csv->rest.size > 0);
  const char separator[] = {csv->separator, '\0'};
  csv->row_line = csv->line;
  csv->text.count = 0;
  csv->ends.count = 0;
  do {
    uint32_t start = csv->text.count;
    if (!read_cell(csv, error)) return false;
    // A sheet in which a whole row was once coloured has thousands of empty columns.
    if (csv->ends.count == LUN_MOST_COLUMNS && csv->text.count == start) continue;
    if (csv->ends.count == LUN_MOST_COLUMNS)
      return LUN_FAIL(error, "the row has more than %d columns", LUN_MOST_COLUMNS);
    if (!LUN_PUSH(csv->heap, csv->ends, csv->text.count)) return lun_out_of_memory(error);
  } while (lun_take_word(&csv->rest, separator));
  csv->line += lun_take_word(&csv->rest, "\n");
  return true;
}

lun_slice lun_csv_cell(const lun_csv *csv, uint32_t column) {
  if (column >= csv->ends.count || csv->text.count == 0) return lun_slice_of("");
  uint32_t start = column ? csv->ends.items[column - 1] : 0;
  return (lun_slice){csv->text.items + start, csv->ends.items[column] - start};
}

void lun_csv_free(lun_csv *csv) {
  LUN_ARRAY_FREE(csv->heap, csv->text);
  LUN_ARRAY_FREE(csv->heap, csv->ends);
}
