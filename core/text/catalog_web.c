// A page cannot read the fonts that are installed, so its site has some, with an index that
// tools/packaging/web-fonts writes. The index and each font are fetched when a character first needs them.
#include "text/catalog.h"

#include "base/os.h"
#include "base/site.h"

#include <stdlib.h>
#include <string.h>
#include <unicode/uloc.h>

#define FONTS "fonts/"
#define INDEX FONTS "index.txt"

// Each line of the index has these fields, between tabs.
enum {
  FILE_NAME,
  LANGUAGE,   // whose forms of Chinese characters it has, or "-"
  WEIGHT,     // on fontconfig's scale
  HAS_COLOR,  // True or False
  CHARACTERS, // ranges in rising order, such as "20-7e a0"
  FIELDS
};
enum { LEAST_BOLD_WEIGHT = 180 };

typedef struct range {
  uint32_t first, last;
} range;

typedef struct listed_font {
  const char *file, *language;
  bool is_bold, has_color;
  const range *ranges;
  size_t range_count;
} listed_font;

struct lun_font_catalog {
  char *index; // which the fonts point into; NULL until it has come
  listed_font *fonts;
  range *ranges;
  size_t font_count, range_count;
  uint32_t arrivals; // that have been told of
  int32_t awaited;   // the first character of the last search that found its font still coming; or 0
};

lun_font_catalog *lun_font_catalog_open(void) {
  lun_font_catalog *catalog = calloc(1, sizeof *catalog);
  if (catalog) catalog->arrivals = lun_site_arrivals();
  return catalog;
}

void lun_font_catalog_close(lun_font_catalog *catalog) {
  free(catalog->index);
  free(catalog->fonts);
  free(catalog->ranges);
  free(catalog);
}

bool lun_font_catalog_has_grown(lun_font_catalog *catalog) {
  uint32_t told = catalog->arrivals;
  catalog->arrivals = lun_site_arrivals();
  catalog->awaited = 0;
  return catalog->arrivals != told;
}

void lun_font_catalog_prepare(lun_font_catalog *catalog, const char *language) {
  (void)catalog;
  (void)language;
}

// Ends the text at the first separator. Returns what follows that, or the empty text if there is none.
static char *cut_at(char *text, char separator) {
  char *end = strchr(text, separator);
  if (!end) return text + strlen(text);
  *end = '\0';
  return end + 1;
}

static void read_line(lun_font_catalog *catalog, char *line) {
  char *fields[FIELDS];
  for (int i = 0; i < FIELDS; i++) {
    fields[i] = line;
    line = cut_at(line, '\t');
  }
  listed_font font = {.file = fields[FILE_NAME],
                      .language = fields[LANGUAGE],
                      .is_bold = strtol(fields[WEIGHT], NULL, 10) >= LEAST_BOLD_WEIGHT,
                      .has_color = strcmp(fields[HAS_COLOR], "True") == 0,
                      .ranges = catalog->ranges + catalog->range_count};
  for (char *word = fields[CHARACTERS], *next; *word; word = next) {
    next = cut_at(word, ' ');
    const char *last = cut_at(word, '-');
    catalog->ranges[catalog->range_count++] = (range){
        .first = (uint32_t)strtoul(word, NULL, 16), .last = (uint32_t)strtoul(*last ? last : word, NULL, 16)};
    font.range_count++;
  }
  catalog->fonts[catalog->font_count++] = font;
}

static size_t count_of(const char *text, char character) {
  size_t count = 0;
  for (; *text; text++) count += *text == character;
  return count;
}

// The catalog has no fonts until the index has come.
static void read_index(lun_font_catalog *catalog) {
  if (catalog->index || lun_site_fetch(INDEX, false) != LUN_SITE_HERE) return;
  lun_os_mapping file;
  if (!lun_os_map_file(LUN_SITE_FOLDER INDEX, &file)) return;
  catalog->index = calloc(file.size + 1, 1);
  if (catalog->index) memcpy(catalog->index, file.data, file.size);
  lun_os_unmap_file(file);
  if (!catalog->index) return;
  catalog->font_count = 0;
  size_t lines = count_of(catalog->index, '\n') + 1;
  catalog->fonts = calloc(lines, sizeof *catalog->fonts);
  catalog->ranges = calloc(lines + count_of(catalog->index, ' '), sizeof *catalog->ranges);
  if (!catalog->fonts || !catalog->ranges) return;
  for (char *line = catalog->index, *next; *line; line = next) {
    next = cut_at(line, '\n');
    read_line(catalog, line);
  }
}

static int compare_with_range(const void *key, const void *item) {
  uint32_t character = *(const uint32_t *)key;
  const range *other = item;
  return (character > other->last) - (character < other->first);
}

static bool has_characters(const listed_font *font, lun_font_need need) {
  for (uint32_t i = 0; i < need.count; i++)
    if (!bsearch(&need.characters[i], font->ranges, font->range_count, sizeof(range), compare_with_range))
      return false;
  return true;
}

static lun_site_state fetch(const listed_font *font) {
  char name[LUN_PATH_SIZE];
  snprintf(name, sizeof name, FONTS "%s", font->file);
  return lun_site_fetch(name, false);
}

// Returns whether the visitor wants more.
static bool offer(const listed_font *font, lun_font_visitor visitor) {
  char path[LUN_PATH_SIZE];
  snprintf(path, sizeof path, LUN_SITE_FOLDER FONTS "%s", font->file);
  return visitor.visit(visitor.user, path, 0);
}

// The index's name for a language that has its own forms of Chinese characters, or else the empty text.
static const char *han_forms_of(const char *tag) {
  char full[ULOC_FULLNAME_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_addLikelySubtags(tag, full, sizeof full - 1, &status);
  if (strstr(full, "_Hans")) return "zh-Hans";
  if (strstr(full, "_Hant")) return "zh-Hant";
  if (strstr(full, "_Kore")) return "ko";
  return strstr(full, "_Jpan") ? "ja" : "";
}

enum { RIGHT_COLOR = 4, RIGHT_FORMS = 2, RIGHT_WEIGHT = 1 };

static int score_of(const listed_font *font, const char *forms, lun_font_need need) {
  return (font->has_color == need.color ? RIGHT_COLOR : 0) +
         (strcmp(font->language, forms) == 0 ? RIGHT_FORMS : 0) +
         (font->is_bold == need.bold ? RIGHT_WEIGHT : 0);
}

void lun_font_catalog_search(lun_font_catalog *catalog, const char *language, lun_font_need need,
                             lun_font_visitor visitor) {
  // A search that fails is tried again with less, such as without colour, which would fetch a second font.
  if (need.characters[0] == catalog->awaited) return;
  read_index(catalog);
  const char *forms = han_forms_of(language);
  for (int score = RIGHT_COLOR + RIGHT_FORMS + RIGHT_WEIGHT; score >= 0; score--) {
    for (size_t i = 0; i < catalog->font_count; i++) {
      const listed_font *font = &catalog->fonts[i];
      if (score_of(font, forms, need) != score || !has_characters(font, need)) continue;
      lun_site_state state = fetch(font);
      // To go on would fetch every worse font too.
      if (state == LUN_SITE_COMING) {
        catalog->awaited = need.characters[0];
        return;
      }
      if (state == LUN_SITE_HERE && !offer(font, visitor)) return;
    }
  }
}

// A mod learns at once whether a family is there, so an answer that changed as files came would make it
// depend on the network. A mod that wants a certain font brings its file.
void lun_font_catalog_list_family(lun_font_catalog *catalog, const char *name, lun_font_visitor visitor) {
  (void)catalog;
  (void)name;
  (void)visitor;
}
