#include "text/system_fonts.h"

#include "base/intern.h"
#include "base/os.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stdio.h>
#include <unicode/uloc.h>

// clang-format off
#define FUNCTIONS(X) \
  X(FcInitLoadConfigAndFonts) X(FcConfigDestroy) X(FcConfigSubstitute) X(FcDefaultSubstitute) \
  X(FcPatternCreate) X(FcPatternDestroy) X(FcPatternAddString) X(FcPatternAddInteger) X(FcPatternGetString) \
  X(FcPatternGetInteger) X(FcPatternGetBool) X(FcPatternGetCharSet) X(FcCharSetHasChar) X(FcFontSort) \
  X(FcFontSetDestroy)
// clang-format on

// A font that fontconfig lists. Its face is opened when it is first chosen.
typedef struct installed_font {
  const FcCharSet *characters;
  const char *path;
  int number;
  bool has_color, is_sans, is_broken;
  lun_face *face;
} installed_font;

enum { CACHE_SIZE = 1024 };

// FC_INDEX has a font's place in its collection in the lower half, and a variable font's instance in the
// upper.
enum { COLLECTION_INDEX_MASK = 0xffff };

typedef struct cached_face {
  uint64_t need; // a hash; 0 if there is none
  lun_face *face;
} cached_face;

// Best first, for one weight and the current language.
typedef struct font_order {
  FcFontSet *set;
  LUN_ARRAY(installed_font) fonts;
  cached_face cache[CACHE_SIZE];
} font_order;

typedef struct open_file {
  lun_string *path;
  lun_face *face;
} open_file;

typedef struct lun_system_fonts {
#define DECLARE(name) LUN_TYPEOF(name) * name;
  FUNCTIONS(DECLARE)
  FcConfig *config; // NULL if there is no fontconfig
  font_order orders[2];
  LUN_ARRAY(open_file) files;
} lun_system_fonts;

static lun_system_fonts *open_fontconfig(lun_heap *heap) {
  lun_system_fonts *fc = lun_allocate(heap, sizeof *fc);
  if (!fc) return NULL;
  const lun_os_library library = {"libfontconfig.so.1", "fontconfig-1.dll"};
#define FIND(name)                                                                                           \
  fc->name = (LUN_TYPEOF(name) *)lun_os_library_function(library, #name);                                    \
  if (!fc->name) return fc;
  FUNCTIONS(FIND)
  fc->config = fc->FcInitLoadConfigAndFonts();
  return fc;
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

static void add_installed(lun_heap *heap, const lun_system_fonts *fc, font_order *order,
                          const FcPattern *pattern) {
  FcChar8 *path, *family;
  FcCharSet *characters;
  FcBool color = FcFalse;
  int number = 0;
  if (fc->FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch ||
      fc->FcPatternGetString(pattern, FC_FAMILY, 0, &family) != FcResultMatch ||
      fc->FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) != FcResultMatch)
    return;
  fc->FcPatternGetInteger(pattern, FC_INDEX, 0, &number);
  fc->FcPatternGetBool(pattern, FC_COLOR, 0, &color);
  installed_font font = {.characters = characters,
                         .path = (const char *)path,
                         .number = number & COLLECTION_INDEX_MASK,
                         .has_color = color,
                         .is_sans = strstr((const char *)family, "Sans") != NULL};
  (void)LUN_PUSH(heap, order->fonts, font);
}

static void list_fonts(lun_fonts *fonts, font_order *order, bool bold) {
  const lun_system_fonts *fc = fonts->system;
  FcPattern *pattern = fc->FcPatternCreate();
  if (!pattern) return;
  char language[LUN_LANGUAGE_SIZE];
  name_language(fonts->language, language);
  fc->FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)"sans-serif");
  fc->FcPatternAddString(pattern, FC_LANG, (const FcChar8 *)language);
  fc->FcPatternAddInteger(pattern, FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
  fc->FcConfigSubstitute(fc->config, pattern, FcMatchPattern);
  fc->FcDefaultSubstitute(pattern);
  FcResult result;
  order->set = fc->FcFontSort(fc->config, pattern, FcFalse, NULL, &result);
  fc->FcPatternDestroy(pattern);
  for (int i = 0; order->set && i < order->set->nfont; i++)
    add_installed(&fonts->env->heap, fc, order, order->set->fonts[i]);
}

static lun_face *face_of(lun_fonts *fonts, const installed_font *font) {
  lun_system_fonts *fc = fonts->system;
  for (uint32_t i = 0; i < fc->files.count; i++) {
    const open_file *file = &fc->files.items[i];
    if (file->face->number == (unsigned)font->number && lun_string_is(file->path, font->path))
      return file->face;
  }
  open_file file = {.path = lun_intern_text(fonts->env, font->path)};
  file.face = lun_face_open(fonts, hb_blob_create_from_file(font->path), (unsigned)font->number, NULL);
  if (!file.path || !file.face || !LUN_PUSH(&fonts->env->heap, fc->files, file))
    lun_string_release(fonts->env, file.path);
  return file.face;
}

static bool has_characters(const lun_system_fonts *fc, const installed_font *font, lun_font_need need) {
  for (uint32_t i = 0; i < need.count; i++)
    if (!fc->FcCharSetHasChar(font->characters, (FcChar32)need.characters[i])) return false;
  return true;
}

// Having colour or not, as asked, matters most. A sans face comes next, because fontconfig puts the families
// that its configuration does not name in no useful order. Among equals, its order decides.
static installed_font *best_for(const lun_system_fonts *fc, const font_order *order, lun_font_need need) {
  enum { RIGHT_COLOR = 2, RIGHT_STYLE = 1 };
  installed_font *best = NULL;
  int best_score = -1;
  for (uint32_t i = 0; i < order->fonts.count && best_score < RIGHT_COLOR + RIGHT_STYLE; i++) {
    installed_font *font = &order->fonts.items[i];
    int score = 0;
    if (font->has_color == need.color) score += RIGHT_COLOR;
    if (font->is_sans || font->has_color) score += RIGHT_STYLE;
    if (score <= best_score || font->is_broken || !has_characters(fc, font, need)) continue;
    best = font;
    best_score = score;
  }
  return best;
}

// A file that cannot be opened is passed over from then on.
static lun_face *open_best(lun_fonts *fonts, const font_order *order, lun_font_need need) {
  for (;;) {
    installed_font *font = best_for(fonts->system, order, need);
    if (!font) return NULL;
    if (!font->face) font->face = face_of(fonts, font);
    if (font->face) return font->face;
    font->is_broken = true;
  }
}

lun_face *lun_system_face(lun_fonts *fonts, lun_font_need need) {
  if (!fonts->system) fonts->system = open_fontconfig(&fonts->env->heap);
  if (!fonts->system || !fonts->system->config) return NULL;
  font_order *order = &fonts->system->orders[need.bold];
  if (!order->set) list_fonts(fonts, order, need.bold);
  uint64_t hash = lun_hash(need.color, need.characters, need.count * sizeof *need.characters);
  cached_face *known = &order->cache[hash % CACHE_SIZE];
  if (known->need != hash) *known = (cached_face){.need = hash, .face = open_best(fonts, order, need)};
  return known->face;
}

void lun_system_fonts_forget_order(lun_fonts *fonts) {
  lun_system_fonts *fc = fonts->system;
  if (!fc) return;
  for (size_t i = 0; i < LUN_COUNT(fc->orders); i++) {
    if (fc->orders[i].set) fc->FcFontSetDestroy(fc->orders[i].set);
    LUN_ARRAY_FREE(&fonts->env->heap, fc->orders[i].fonts);
    memset(&fc->orders[i], 0, sizeof fc->orders[i]);
  }
}

void lun_system_fonts_close(lun_fonts *fonts) {
  lun_system_fonts *fc = fonts->system;
  if (!fc) return;
  lun_system_fonts_forget_order(fonts);
  if (fc->config) fc->FcConfigDestroy(fc->config);
  for (uint32_t i = 0; i < fc->files.count; i++) lun_string_release(fonts->env, fc->files.items[i].path);
  LUN_ARRAY_FREE(&fonts->env->heap, fc->files);
  lun_free(&fonts->env->heap, fc, sizeof *fc);
}
