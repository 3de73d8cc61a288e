// What each file in a mod's `locale` folder is, going by its path.
#pragma once

#include "locale/locale.h"

// Where two files have a key for one language, that of the earlier kind counts.
typedef enum lun_locale_file_kind {
  LUN_FILE_JSON,      // locale/de.json or locale/de/translation.json
  LUN_FILE_NAMESPACE, // locale/de/menu.json
  LUN_FILE_PO,        // locale/de.po, or any in locale/de/
  LUN_FILE_SHEET,     // locale/text.csv, which holds many languages
  LUN_FILE_TEMPLATE,  // locale/game.pot, which holds only the originals
  LUN_FILE_UNREAD
} lun_locale_file_kind;

typedef struct lun_locale_file {
  lun_string *path;
  lun_locale_file_kind kind;
  char tag[LUN_LANGUAGE_SIZE]; // empty if the path names no language
  lun_string *space;           // the namespace of a JSON file in a language's folder; or NULL
  const char *why_unread;
  // The rest is for whoever loads them.
  bool has_been_read, is_broken;
  lun_string *columns;         // the `languages` of a sheet that has been read
  struct lun_asset *originals; // of a gettext file, once they have been needed
} lun_locale_file;

// In the order of their paths, but for those that were probed for. Files that plainly hold no text, such as
// pictures, are left out.
typedef LUN_ARRAY(lun_locale_file) lun_file_index;

// The caller frees the index, also after a failure.
bool lun_file_index_build(lun_package *package, lun_file_index *index, lun_error *error);
// Asks for a language's usual files by name, if none was listed. That finds them where the game cannot list
// a mod's files, and has hot reload watch for them. False when out of memory.
bool lun_file_index_probe(lun_package *package, lun_file_index *index, const char *tag);
void lun_file_index_free(lun_env *env, lun_file_index *index);

// Reads a language's tag from a file's name or a column's head. False if that is not all of the text.
bool lun_read_language_tag(const char *text, size_t size, char tag[LUN_LANGUAGE_SIZE]);
