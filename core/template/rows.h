// What both kinds of list are made of: a source of items, and a row for each that follows its key.
#pragma once
#include "template/bookmarks.h"
#include "template/template.h"
#include "view/attachment.h"

// The options that both take, first among their own.
#define LUN_ROW_OPTIONS "source", "count", "key", "template", "binds"
enum {
  LUN_OPTION_SOURCE,
  LUN_OPTION_COUNT,
  LUN_OPTION_KEY,
  LUN_OPTION_TEMPLATE,
  LUN_OPTION_BINDS,
  LUN_ROW_OPTION_COUNT
};

typedef LUN_ARRAY(lun_value) lun_values;

typedef struct lun_row {
  lun_link link;
  lun_value key, item; // the item is a cell if another record can take its place
  lun_cell *index;
  lun_handle view; // 0 if its template failed
  uint32_t position, pass;
  uint32_t occurrence, duplicates; // among the rows with this key; the first one counts the others
  lun_values read_once;            // keys and values that its template read once, and so cannot follow
  bool was_placed;                 // by a virtual list
} lun_row;

typedef LUN_ARRAY(lun_row *) lun_row_list;

typedef struct lun_rows {
  lun_factory *factory;
  lun_view *view;      // NULL once that has been destroyed
  lun_handle heading;  // the last child that it had before any row
  lun_handle tab_stop; // the control in its rows that Tab comes back to
  lun_bookmarks bookmarks;
  lun_package *package;
  lun_string *place;
  lun_template *template;
  lun_row_source source;
  lun_value count; // stands in while there is no source
  lun_path *key_path;
  lun_value key_function;
  lun_value items; // nil if they are the numbers up to `length`
  uint32_t length, pass;
  lun_hash_set set;
  bool plays_exits;
  bool has_scrolled; // since its items last changed, so a row that is built now is not a new one
  bool has_reported; // in this pass
} lun_rows;

// NULL unless the view is a list or a virtual list.
static inline lun_rows *lun_rows_of(const lun_view *view) {
  lun_attachment *source = lun_attached(view, NULL, LUN_ROW_SOURCE, LUN_P_source);
  return source ? LUN_CONTAINER(source, lun_rows, source.attachment) : NULL;
}

// The rows must be freed even if this fails.
bool lun_rows_init(lun_rows *rows, lun_factory *factory, lun_view *view, const lun_view_request *order,
                   const lun_value *options, lun_error *error);
// When the view is destroyed, which may be in the middle of a pass.
void lun_rows_detach(lun_rows *rows);
// Every row must have been dropped.
void lun_rows_free(lun_rows *rows);
// Logs the first error of each pass.
void lun_rows_report(lun_rows *rows, const lun_error *error);

// A tracked read of `items` and `length`. A bad source is reported, and is empty.
void lun_rows_read_source(lun_rows *rows, uint32_t most);
static inline void lun_rows_begin_pass(lun_rows *rows) {
  rows->pass++;
  rows->has_reported = false;
}
// Whether the item at the position has the row's key.
bool lun_rows_is_at(lun_rows *rows, const lun_row *row, uint32_t position);
// The row of the item at the position, made or brought up to date; a new view is the last child. Without
// `may_reuse` it is always new. NULL when out of memory.
lun_row *lun_rows_claim(lun_rows *rows, uint32_t position, bool may_reuse);
// Sends for these rows and their views all at once. A pass would wait for each in turn.
void lun_rows_prefetch(const lun_rows *rows, const lun_row_list *list);
// Destroys those that this pass has not claimed, and empties the list.
void lun_rows_drop_unclaimed(lun_rows *rows, lun_row_list *list);
// Puts their views in this order.
void lun_rows_order(lun_rows *rows, const lun_row_list *list);

// A script read this from an item outside any binding. A nil key stands for the whole record.
void lun_note_item_read(lun_factory *factory, const lun_cell *item, lun_value key, lun_value value);
