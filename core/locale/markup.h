// The syntax of ui.markup's templates. Nothing here allocates, so a callback may jump out of it.
#pragma once

#include "locale/phrase.h"

enum { LUN_DEEPEST_MARKUP = 32, LUN_LONGEST_TAG = 1000 };

// A tag that every template may use.
typedef struct lun_stock_tag {
  const char *name;
  const char *flag; // the property that it sets to true; or NULL
  int weight;       // the weight of font that it sets; or 0
  const char
      *argument; // the property that takes the value of <name=value>, needed if it has no flag; or NULL
  bool is_empty; // it has no closing tag
  bool is_image, is_break;
} lun_stock_tag;

typedef enum lun_markup_kind {
  LUN_MARKUP_END,
  LUN_MARKUP_TEXT, // may hold placeholders and entities
  LUN_MARKUP_OPEN,
  LUN_MARKUP_CLOSE
} lun_markup_kind;

typedef struct lun_markup_token {
  lun_markup_kind kind;
  lun_slice text;             // all of it
  lun_slice name, attributes; // of a tag
  const lun_stock_tag *stock; // NULL for a tag of the script's own
  bool is_empty;              // a tag that opens or closes nothing, such as <br> or <key/>
} lun_markup_token;

typedef struct lun_markup_reader {
  lun_slice template;
  size_t at;
  bool (*has_tag)(void *user, lun_slice name); // whether the script has such a tag of its own
  void *user;
} lun_markup_reader;

// A "<" that starts no tag, as in "a < b" or "<3", is text.
bool lun_markup_next(lun_markup_reader *reader, lun_markup_token *token, lun_error *error);
// Whether all its tags are known, closed and readable. After that, nothing here fails on this template.
bool lun_markup_check(lun_markup_reader reader, lun_error *error);

typedef struct lun_markup_attribute {
  lun_slice name, value; // a name alone has the value "true"
} lun_markup_attribute;

// Takes the next one from `rest`, which starts as the tag's `attributes`. False if there is none to read.
bool lun_markup_take_attribute(const lun_markup_token *tag, lun_slice *rest, lun_markup_attribute *attribute);

// Takes the text up to the next entity or else that entity, and gives what it stands for. That may lie in
// `buffer`.
lun_slice lun_markup_take_unescaped(lun_slice *rest, char buffer[U8_MAX_LENGTH]);
