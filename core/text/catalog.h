// The system's list of its fonts: fontconfig's (catalog_posix.c), DirectWrite's (catalog_windows.c), or in a
// browser the site's (catalog_web.c). It knows nothing of an instance and takes its memory from the C
// library, so any one thread at a time may use it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct lun_font_catalog lun_font_catalog;

typedef struct lun_font_need {
  const int32_t *characters;
  uint32_t count;
  bool bold, color;
} lun_font_need;

typedef struct lun_font_visitor {
  // `number` is the font's place in its file. Returns false to be given no more.
  bool (*visit)(void *user, const char *path, unsigned number);
  void *user;
} lun_font_visitor;

// NULL if the system has none.
lun_font_catalog *lun_font_catalog_open(void);
void lun_font_catalog_close(lun_font_catalog *catalog);
// Does now the slow part of the first search in that language, which is a BCP 47 tag.
void lun_font_catalog_prepare(lun_font_catalog *catalog, const char *language);
// Whether it has more to give than when this was last asked. Only a site's does, as its fonts arrive.
bool lun_font_catalog_has_grown(lun_font_catalog *catalog);
// Gives the fonts that have all the characters, best first. One may come twice.
void lun_font_catalog_search(lun_font_catalog *catalog, const char *language, lun_font_need need,
                             lun_font_visitor visitor);
// Gives the fonts of the family that has just that name, in any letter case. If they are of several widths,
// it gives those that are nearest to the normal one.
void lun_font_catalog_list_family(lun_font_catalog *catalog, const char *name, lun_font_visitor visitor);
