// Reads one file of translations, in any of the formats, into a list of its messages.
#pragma once

#include "locale/catalog.h"
#include "locale/file_index.h"

enum { LUN_MOST_MESSAGES = 1 << 20 };

// Something in a file that is passed over, while the rest is read.
typedef struct lun_remark {
  uint32_t line;
  lun_string *text;
} lun_remark;

// The caller fills in the first four, and zeroes the rest.
typedef struct lun_locale_reader {
  lun_graph *graph;
  const lun_locale_file *file;
  const char *language; // the only column of a sheet that is wanted; NULL for all
  bool wants_originals; // a gettext file gives each msgid as its own text
  size_t size;          // of the file
  LUN_ARRAY(lun_catalog_item) items;
  LUN_ARRAY(lun_remark) remarks;
  lun_bytes languages; // the tags of a sheet's columns, each between spaces
} lun_locale_reader;

// An error starts with the file's path, and its line if that is known. The caller frees the reader either
// way.
bool lun_locale_read(lun_locale_reader *reader, lun_package *package, lun_error *error);
void lun_locale_reader_free(lun_locale_reader *reader);

// The rest is for the formats.

// Takes the other members from `item`, whose strings it retains. An empty text is left out, since that is how
// tools export what is not yet translated.
bool lun_locale_reader_add(lun_locale_reader *reader, lun_catalog_item item, lun_slice key, lun_slice text,
                           lun_error *error);
void lun_locale_reader_remark(lun_locale_reader *reader, uint32_t line, const char *format, ...)
    LUN_PRINTF(3, 4);

// These take decoded text. On failure, `line` is that of the cause.
bool lun_read_po(lun_locale_reader *reader, lun_slice text, uint32_t *line, lun_error *error);
bool lun_read_sheet(lun_locale_reader *reader, lun_slice text, uint32_t *line, lun_error *error);
