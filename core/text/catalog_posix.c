// fontconfig is opened at run time, and a system without it has no installed fonts.
#include "text/catalog.h"

#include "base/os.h"
#include "text/font.h"

#include <fontconfig/fontconfig.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uloc.h>

// clang-format off
#define FUNCTIONS(X) \
  X(FcInitLoadConfigAndFonts) X(FcConfigDestroy) X(FcConfigSubstitute) X(FcConfigGetFonts) X(FcDefaultSubstitute) \
  X(FcPatternCreate) X(FcPatternDestroy) X(FcPatternAddString) X(FcPatternAddInteger) X(FcPatternGetString) \
  X(FcPatternGetInteger) X(FcPatternGetBool) X(FcPatternGetCharSet) X(FcCharSetHasChar) X(FcFontSort) \
  X(FcFontSetDestroy) X(FcStrCmpIgnoreCase)
// clang-format on

// FC_INDEX has a font's place in its collection in the lower half, and a variable font's instance in the
// upper.
enum { COLLECTION_INDEX_MASK = 0xffff };

// What a search asks of each font, which is slow to get from its pattern.
typedef struct listed_font {
  const FcPattern *pattern;
  FcCharSet *characters;
  bool has_color, is_sans;
} listed_font;

// Best first, for one weight and one language.
typedef struct font_order {
  char language[LUN_LANGUAGE_SIZE];
  FcFontSet *set;
  listed_font *fonts;
  int count;
} font_order;

struct lun_font_catalog {
#define DECLARE(name) LUN_TYPEOF(name) * name;
  FUNCTIONS(DECLARE)
  FcConfig *config;
  font_order orders[2]; // regular and bold
};

static bool load_functions(lun_font_catalog *fc) {
  const lun_os_library library = {.posix = "libfontconfig.so.1", .macos = "libfontconfig.1.dylib"};
#define FIND(name)                                                                                           \
  fc->name = (LUN_TYPEOF(name) *)lun_os_library_function(library, #name);                                    \
  if (!fc->name) return false;
  FUNCTIONS(FIND)
  return true;
}

lun_font_catalog *lun_font_catalog_open(void) {
  lun_font_catalog *fc = calloc(1, sizeof *fc);
  if (fc && load_functions(fc)) fc->config = fc->FcInitLoadConfigAndFonts();
  if (fc && fc->config) return fc;
  free(fc);
  return NULL;
}

static void forget_order(const lun_font_catalog *fc, font_order *order) {
  if (order->set) fc->FcFontSetDestroy(order->set);
  free(order->fonts);
  *order = (font_order){0};
}

void lun_font_catalog_close(lun_font_catalog *catalog) {
  for (size_t i = 0; i < LUN_COUNT(catalog->orders); i++) forget_order(catalog, &catalog->orders[i]);
  catalog->FcConfigDestroy(catalog->config);
  free(catalog);
}

// fontconfig's name for a language. It has no region, except that regions tell the Chinese scripts apart.
static void name_language(const char *tag, char name[LUN_LANGUAGE_SIZE]) {
  char full[ULOC_FULLNAME_CAPACITY] = "";
  UErrorCode status = U_ZERO_ERROR;
  uloc_addLikelySubtags(tag, full, sizeof full - 1, &status);
  if (strncmp(full, "zh_", strlen("zh_")) != 0)
    snprintf(name, LUN_LANGUAGE_SIZE, "%.*s", (int)strcspn(tag, "-"), tag);
  else if (strstr(full, "_Hans"))
    snprintf(name, LUN_LANGUAGE_SIZE, "zh-cn");
  else
    snprintf(name, LUN_LANGUAGE_SIZE, "%s", strstr(full, "_HK") ? "zh-hk" : "zh-tw");
}

static FcFontSet *sort_fonts(const lun_font_catalog *fc, const char *tag, bool bold) {
  FcPattern *pattern = fc->FcPatternCreate();
  if (!pattern) return NULL;
  char language[LUN_LANGUAGE_SIZE];
  name_language(tag, language);
  fc->FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)"sans-serif");
  fc->FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)language);
  fc->FcPatternAddInteger(pattern, FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  fc->FcConfigSubstitute(fc->config, pattern, FcMatchPattern);
  fc->FcDefaultSubstitute(pattern);
  FcResult result;
  FcFontSet *set = fc->FcFontSort(fc->config, pattern, FcFalse, NULL, &result);
  fc->FcPatternDestroy(pattern);
  return set;
}

static void add_to_order(const lun_font_catalog *fc, font_order *order, const FcPattern *pattern) {
  listed_font font = {.pattern = pattern};
  FcChar8 *family;
  FcBool color = FcFalse;
  if (fc->FcPatternGetString(pattern, FC_FAMILY, 0, &family) != FcResultMatch ||
      fc->FcPatternGetCharSet(pattern, FC_CHARSET, 0, &font.characters) != FcResultMatch)
    return;
  fc->FcPatternGetBool(pattern, FC_COLOR, 0, &color);
  font.has_color = color;
  font.is_sans = strstr((const char *)family, "Sans") != NULL;
  order->fonts[order->count++] = font;
}

static const font_order *order_for(lun_font_catalog *fc, const char *language, bool bold) {
  font_order *order = &fc->orders[bold];
  if (order->fonts && strcmp(order->language, language) == 0) return order;
  forget_order(fc, order);
  snprintf(order->language, sizeof order->language, "%s", language);
  order->set = sort_fonts(fc, language, bold);
  if (!order->set) return order;
  order->fonts = calloc((size_t)order->set->nfont + 1, sizeof *order->fonts);
  for (int i = 0; order->fonts && i < order->set->nfont; i++) add_to_order(fc, order, order->set->fonts[i]);
  return order;
}

bool lun_font_catalog_has_grown(lun_font_catalog *catalog) {
  (void)catalog;
  return false;
}

void lun_font_catalog_prepare(lun_font_catalog *catalog, const char *language) {
  order_for(catalog, language, false);
  order_for(catalog, language, true);
}

// Returns whether the visitor wants more.
static bool offer(const lun_font_catalog *fc, const FcPattern *pattern, lun_font_visitor visitor) {
  FcChar8 *path;
  int index = 0;
  if (fc->FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return true;
  fc->FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
  return visitor.visit(visitor.user, (const char *)path, (unsigned)index & COLLECTION_INDEX_MASK);
}

static bool has_characters(const lun_font_catalog *fc, const listed_font *font, lun_font_need need) {
  for (uint32_t i = 0; i < need.count; i++)
    if (!fc->FcCharSetHasChar(font->characters, (FcChar32)need.characters[i])) return false;
  return true;
}

enum { RIGHT_COLOR = 2, RIGHT_STYLE = 1 };

// Having colour or not, as asked, matters most. A sans face comes next, because fontconfig puts the families
// that its configuration does not name in no useful order. Among equals, its order decides.
static int score_of(const listed_font *font, lun_font_need need) {
  return (font->has_color == need.color ? RIGHT_COLOR : 0) +
         (font->is_sans || font->has_color ? RIGHT_STYLE : 0);
}

void lun_font_catalog_search(lun_font_catalog *catalog, const char *language, lun_font_need need,
                             lun_font_visitor visitor) {
  const font_order *order = order_for(catalog, language, need.bold);
  for (int score = RIGHT_COLOR + RIGHT_STYLE; score >= 0; score--) {
    for (int i = 0; i < order->count; i++) {
      const listed_font *font = &order->fonts[i];
      if (score_of(font, need) != score || !has_characters(catalog, font, need)) continue;
      if (!offer(catalog, font->pattern, visitor)) return;
    }
  }
}

// The name is only ever compared. As a pattern it could set any property, and would match some font or other.
static bool is_of_family(const lun_font_catalog *fc, const FcPattern *pattern, const char *name) {
  FcChar8 *family;
  for (int i = 0; fc->FcPatternGetString(pattern, FC_FAMILY, i, &family) == FcResultMatch; i++)
    if (fc->FcStrCmpIgnoreCase(family, (const FcChar8 *)name) == 0) return true;
  return false;
}

static int distance_from_normal_width(const lun_font_catalog *fc, const FcPattern *pattern) {
  int width = FC_WIDTH_NORMAL; // it stays so for a variable font's range of widths
  fc->FcPatternGetInteger(pattern, FC_WIDTH, 0, &width);
  return abs(width - FC_WIDTH_NORMAL);
}

void lun_font_catalog_list_family(lun_font_catalog *catalog, const char *name, lun_font_visitor visitor) {
  const FcFontSet *all = catalog->FcConfigGetFonts(catalog->config, FcSetSystem);
  if (!all) return;
  int nearest = INT_MAX;
  for (int i = 0; i < all->nfont; i++) {
    if (!is_of_family(catalog, all->fonts[i], name)) continue;
    int distance = distance_from_normal_width(catalog, all->fonts[i]);
    if (distance < nearest) nearest = distance;
  }
  for (int i = 0; nearest != INT_MAX && i < all->nfont; i++) {
    const FcPattern *font = all->fonts[i];
    if (!is_of_family(catalog, font, name) || distance_from_normal_width(catalog, font) != nearest) continue;
    if (!offer(catalog, font, visitor)) return;
  }
}
