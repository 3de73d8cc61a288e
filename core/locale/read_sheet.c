// A spreadsheet of translations: a header that names the languages, and then a row for each key.
#include "locale/reader.h"

#include "locale/csv.h"

#include <unicode/uloc.h>

// Asking ICU whether a word is a language is slow, so the search for the header is bounded.
enum { MOST_TITLE_ROWS = 20, MOST_HEADS_BEFORE_A_LANGUAGE = 20 };

typedef struct column {
  lun_string *language; // NULL if it holds none
  bool has_head;
} column;

typedef struct sheet {
  lun_locale_reader *reader;
  lun_csv csv;
  LUN_ARRAY(column) columns;
  uint32_t key_column;
  lun_error *error;
} sheet;

// Spreadsheets keep the no-break spaces of what is pasted into them.
static lun_slice trimmed_cell(const lun_csv *csv, uint32_t index) {
  lun_slice cell = lun_trimmed(lun_csv_cell(csv, index));
  while (lun_take_word(&cell, LUN_NO_BREAK_SPACE)) lun_skip_spaces(&cell);
  while (cell.size >= 2 && lun_slice_is(lun_slice_after(cell, cell.size - 2), LUN_NO_BREAK_SPACE))
    cell = lun_trimmed((lun_slice){cell.text, cell.size - 2});
  return cell;
}

static uint32_t count_filled_cells(const lun_csv *csv) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < csv->ends.count; i++) count += trimmed_cell(csv, i).size > 0;
  return count;
}

// "de", or "German (de)". Short words such as "max" look like tags, so ISO 639 must have the language, or
// keep its code for private use.
static bool read_head(lun_slice head, char tag[LUN_LANGUAGE_SIZE]) {
  if (head.size && head.text[head.size - 1] == ')') {
    const char *end = lun_slice_end(head) - 1;
    const char *start = end;
    while (start > head.text && start[-1] != '(') start--;
    head = lun_trimmed(lun_slice_between(start, end));
  }
  if (!lun_read_language_tag(head.text, head.size, tag)) return false;
  bool is_private = strcspn(tag, "-") == 3 && tag[0] == 'q' && tag[1] <= 't';
  return is_private || *uloc_getISO3Language(tag);
}

// "id" is also Indonesian, but that is not written "Id" or "ID" beside "en" or "English (en)", nor
// put before the keys.
static bool is_row_number(const sheet *job, uint32_t index) {
  const lun_csv *csv = &job->csv;
  lun_slice head = trimmed_cell(csv, index);
  if (index < job->key_column) return lun_slice_is_in_any_case(head, "id");
  lun_slice last = trimmed_cell(csv, csv->ends.count - 1);
  bool has_small_letters = false;
  for (size_t i = 0; i < last.size; i++) has_small_letters |= last.text[i] >= 'a';
  return has_small_letters && (lun_slice_is(head, "Id") || lun_slice_is(head, "ID"));
}

static bool is_for_translators(lun_slice head) {
  static const char *const words[] = {"comment",     "comments", "remark", "remarks", "note",   "notes",
                                      "description", "context",  "max",    "maximum", "shared", "status"};
  if (*head.text == '#' || *head.text == '_') return true;
  lun_slice first = lun_take_while(&head, lun_is_ascii_letter);
  for (size_t i = 0; i < LUN_COUNT(words); i++)
    if (lun_slice_is_in_any_case(first, words[i])) return true;
  return false;
}

static bool names_a_language(const lun_csv *csv) {
  char tag[LUN_LANGUAGE_SIZE];
  for (uint32_t i = 1; i < csv->ends.count && i <= MOST_HEADS_BEFORE_A_LANGUAGE; i++)
    if (read_head(trimmed_cell(csv, i), tag)) return true;
  return false;
}

static bool is_comment(const lun_csv *csv) {
  lun_slice first = trimmed_cell(csv, 0);
  return lun_take_word(&first, "#");
}

// Reads up to the header, past empty rows, titles and Excel's "sep=;". False unless it names a language.
static bool skip_to_header(lun_csv *csv) {
  for (int titles = 0; csv->rest.size && titles <= MOST_TITLE_ROWS;) {
    if (!lun_csv_read_row(csv, NULL)) return false;
    uint32_t filled = count_filled_cells(csv);
    if (filled && names_a_language(csv)) return true;
    if (filled > 1 && !is_comment(csv)) return false;
    titles += filled > 0;
  }
  return false;
}

// The separator is the one with which the earliest header is found.
static bool find_header(sheet *job, lun_slice text) {
  lun_csv *csv = &job->csv;
  char best = '\0';
  uint32_t best_line = UINT32_MAX;
  for (const char *each = ",;\t|"; *each; each++) {
    *csv = (lun_csv){.heap = csv->heap, .rest = text, .separator = *each, .line = 1};
    if (skip_to_header(csv) && csv->row_line < best_line) {
      best = *each;
      best_line = csv->row_line;
    }
    lun_csv_free(csv);
  }
  *csv = (lun_csv){.heap = csv->heap, .rest = text, .separator = best, .line = 1};
  if (best) return skip_to_header(csv) || lun_out_of_memory(job->error);
  return LUN_FAIL(job->error, "the first row must name the languages by their tags, as in key,en,de,pt-BR");
}

static bool has_language(const sheet *job, const char *tag) {
  for (uint32_t i = 0; i < job->columns.count; i++)
    if (job->columns.items[i].language && lun_string_is(job->columns.items[i].language, tag)) return true;
  return false;
}

static bool add_language(sheet *job, column *added, const char *tag) {
  lun_bytes *languages = &job->reader->languages;
  lun_heap *heap = job->csv.heap;
  if (has_language(job, tag)) {
    job->csv.line = job->csv.row_line;
    return LUN_FAIL(job->error, "two columns are for the language '%s'", tag);
  }
  added->language = lun_intern_text(job->reader->graph->env, tag);
  bool ok = added->language && (languages->count || lun_append(heap, languages, " ", 1)) &&
            lun_append(heap, languages, tag, strlen(tag)) && lun_append(heap, languages, " ", 1);
  return ok || lun_out_of_memory(job->error);
}

static bool read_column(sheet *job, uint32_t index) {
  lun_slice head = trimmed_cell(&job->csv, index);
  if (!LUN_PUSH(job->csv.heap, job->columns, (column){.has_head = head.size > 0}))
    return lun_out_of_memory(job->error);
  if (index == job->key_column || head.size == 0 || is_for_translators(head) || is_row_number(job, index))
    return true;
  char tag[LUN_LANGUAGE_SIZE];
  if (read_head(head, tag)) return add_language(job, &job->columns.items[index], tag);
  lun_locale_reader_remark(job->reader, job->csv.row_line,
                           "the column '%.*s' is not read; head it with a language's tag, or start it with #",
                           LUN_SHOWN(head));
  return true;
}

// It is the first, unless another is headed "Key". A table may start in the sheet's second column, and the
// keys' own head may be empty.
static uint32_t find_key_column(const lun_csv *csv) {
  for (uint32_t i = 0; i < csv->ends.count; i++)
    if (lun_slice_is_in_any_case(trimmed_cell(csv, i), "key")) return i;
  uint32_t first = 0;
  char tag[LUN_LANGUAGE_SIZE];
  while (trimmed_cell(csv, first).size == 0) first++;
  return first > 0 && read_head(trimmed_cell(csv, first), tag) ? first - 1 : first;
}

static bool read_header(sheet *job) {
  lun_csv *csv = &job->csv;
  job->key_column = find_key_column(csv);
  // A file that was typed as "key, en, de" has those spaces in every row.
  lun_slice second =
      lun_csv_cell(csv, job->key_column + 1 < csv->ends.count ? job->key_column + 1 : job->key_column);
  csv->skips_spaces = lun_take_word(&second, " ");
  for (uint32_t i = 0; i < csv->ends.count; i++)
    if (!read_column(job, i)) return false;
  return true;
}

static bool has_cell_beyond_header(const sheet *job) {
  for (uint32_t i = job->key_column + 1; i < job->csv.ends.count; i++) {
    bool has_head = i < job->columns.count && job->columns.items[i].has_head;
    if (!has_head && trimmed_cell(&job->csv, i).size) return true;
  }
  return false;
}

static bool read_row(sheet *job) {
  const lun_csv *csv = &job->csv;
  lun_slice key = trimmed_cell(csv, job->key_column);
  if (is_comment(csv)) return true;
  // The cells may have slipped sideways, so none of them can be trusted.
  if (has_cell_beyond_header(job)) {
    lun_locale_reader_remark(job->reader, csv->row_line,
                             "the row of '%.*s' is not read, since it has text in a column with no head; "
                             "a cell that holds a '%c' needs quotes",
                             LUN_SHOWN(key), csv->separator);
    return true;
  }
  const char *wanted = job->reader->language;
  for (uint32_t i = 0; i < job->columns.count && i < csv->ends.count; i++) {
    lun_catalog_item item = {.language = job->columns.items[i].language, .line = csv->row_line};
    if (!item.language || trimmed_cell(csv, i).size == 0) continue;
    if (key.size == 0) {
      lun_locale_reader_remark(job->reader, csv->row_line, "the row is not read, since it has no key");
      return true;
    }
    if (wanted && !lun_string_is(item.language, wanted)) continue;
    if (!lun_locale_reader_add(job->reader, item, key, lun_csv_cell(csv, i), job->error)) return false;
  }
  return true;
}

bool lun_read_sheet(lun_locale_reader *reader, lun_slice text, uint32_t *line, lun_error *error) {
  lun_env *env = reader->graph->env;
  sheet job = {.reader = reader, .csv = {.heap = &env->heap}, .error = error};
  bool ok = find_header(&job, text) && read_header(&job);
  while (ok && job.csv.rest.size) ok = lun_csv_read_row(&job.csv, error) && read_row(&job);
  *line = job.csv.line;
  for (uint32_t i = 0; i < job.columns.count; i++) lun_string_release(env, job.columns.items[i].language);
  LUN_ARRAY_FREE(&env->heap, job.columns);
  lun_csv_free(&job.csv);
  return ok;
}
