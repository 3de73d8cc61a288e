// DirectWrite only says which file to use. HarfBuzz and FreeType read that, as they do any other font.
#include "text/catalog.h"

#include "base/os_path_windows.h"
#include "text/directwrite_windows.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/utf16.h>

enum { REGULAR = 400, BOLD = 700, MOST_UNITS = 32 };

struct lun_font_catalog {
  dw_factory *factory;
  dw_collection *collection;
  dw_fallback *fallback;
};

static void release(void *object) {
  if (object) ((dw_object *)object)->methods->Release(object);
}

// The object as another of its interfaces, or NULL.
static void *query(void *object, const GUID *id) {
  void *found = NULL;
  return SUCCEEDED(((dw_object *)object)->methods->QueryInterface(object, id, &found)) ? found : NULL;
}

lun_font_catalog *lun_font_catalog_open(void) {
  dw_create_factory create = (dw_create_factory)lun_os_library_function(
      (lun_os_library){.windows = "dwrite.dll"}, "DWriteCreateFactory");
  lun_font_catalog *self = create ? calloc(1, sizeof *self) : NULL;
  if (!self) return NULL;
  if (SUCCEEDED(create(DW_SHARED_FACTORY, &DW_FACTORY_ID, &self->factory)) &&
      SUCCEEDED(self->factory->methods->GetSystemFontCollection(self->factory, &self->collection, FALSE)) &&
      SUCCEEDED(self->factory->methods->GetSystemFontFallback(self->factory, &self->fallback)))
    return self;
  lun_font_catalog_close(self);
  return NULL;
}

void lun_font_catalog_close(lun_font_catalog *catalog) {
  release(catalog->fallback);
  release(catalog->collection);
  release(catalog->factory);
  free(catalog);
}

// False for a font that is not on this machine's disk.
static bool find_path(dw_file *file, char path[LUN_PATH_SIZE]) {
  dw_object *loader = NULL;
  const void *key;
  UINT32 key_size;
  if (FAILED(file->methods->GetReferenceKey(file, &key, &key_size)) ||
      FAILED(file->methods->GetLoader(file, &loader)))
    return false;
  dw_local_loader *local = query(loader, &DW_LOCAL_LOADER_ID);
  lun_wide_path wide;
  bool ok = local && SUCCEEDED(local->methods->GetFilePathFromKey(local, key, key_size, wide, LUN_PATH_SIZE));
  release(local);
  release(loader);
  return ok && lun_windows_plain_path(wide, path);
}

// Returns whether the visitor wants more.
static bool offer(dw_font *font, lun_font_visitor visitor) {
  dw_face *face = NULL;
  dw_file *file = NULL;
  char path[LUN_PATH_SIZE];
  if (FAILED(font->methods->CreateFontFace(font, &face))) return true;
  // A font of several files is a Type 1 font, and fails here.
  bool is_found =
      SUCCEEDED(face->methods->GetFiles(face, &(UINT32){1}, &file)) && file && find_path(file, path);
  unsigned number = face->methods->GetIndex(face);
  release(file);
  release(face);
  return !is_found || visitor.visit(visitor.user, path, number);
}

// A grapheme and its language, in the form in which DirectWrite asks for them. It lives on the stack, so
// references to it are not counted.
typedef struct grapheme {
  dw_source source;
  WCHAR text[MOST_UNITS];
  UINT32 length;
  lun_wide_path language;
} grapheme;

static HRESULT WINAPI query_grapheme(void *self, const GUID *id, void *result) {
  bool is_known = memcmp(id, &DW_SOURCE_ID, sizeof *id) == 0 || memcmp(id, &DW_OBJECT_ID, sizeof *id) == 0;
  *(void **)result = is_known ? self : NULL;
  return is_known ? S_OK : E_NOINTERFACE;
}

static ULONG WINAPI count_nothing(void *self) {
  (void)self;
  return 1;
}

static UINT32 length_from(const grapheme *self, UINT32 position) {
  return position < self->length ? self->length - position : 0;
}

static HRESULT WINAPI get_text_at(void *self, UINT32 position, const WCHAR **text, UINT32 *length) {
  *length = length_from(self, position);
  *text = *length ? ((const grapheme *)self)->text + position : NULL;
  return S_OK;
}

static HRESULT WINAPI get_text_before(void *self, UINT32 position, const WCHAR **text, UINT32 *length) {
  const grapheme *whole = self;
  *length = position <= whole->length ? position : 0;
  *text = *length ? whole->text : NULL;
  return S_OK;
}

static int WINAPI get_direction(void *self) {
  (void)self;
  return DW_LEFT_TO_RIGHT;
}

static HRESULT WINAPI get_language(void *self, UINT32 position, UINT32 *length, const WCHAR **name) {
  *length = length_from(self, position);
  *name = ((const grapheme *)self)->language;
  return S_OK;
}

static HRESULT WINAPI get_no_substitution(void *self, UINT32 position, UINT32 *length, void **substitution) {
  *length = length_from(self, position);
  *substitution = NULL;
  return S_OK;
}

static const struct dw_source_methods grapheme_methods = {
    .object = {.QueryInterface = query_grapheme, .AddRef = count_nothing, .Release = count_nothing},
    .GetTextAtPosition = get_text_at,
    .GetTextBeforePosition = get_text_before,
    .GetParagraphReadingDirection = get_direction,
    .GetLocaleName = get_language,
    .GetNumberSubstitution = get_no_substitution};

// The font that Windows would show it in, or NULL. The language decides between Chinese, Japanese and Korean.
static dw_font *usual_font(const lun_font_catalog *catalog, const char *language, lun_font_need need) {
  grapheme asked = {.source = {&grapheme_methods}};
  if (!lun_windows_widen(language, asked.language)) return NULL;
  for (uint32_t i = 0; i < need.count && asked.length + U16_MAX_LENGTH <= MOST_UNITS; i++)
    U16_APPEND_UNSAFE(asked.text, asked.length, need.characters[i]);
  dw_font *font = NULL;
  HRESULT result = catalog->fallback->methods->MapCharacters(
      catalog->fallback, &asked.source, 0, asked.length, catalog->collection, L"Segoe UI",
      need.bold ? BOLD : REGULAR, DW_UPRIGHT, DW_NORMAL_STRETCH, &(UINT32){0}, &font, &(float){0});
  return SUCCEEDED(result) ? font : NULL;
}

// The upright font of the family that has that place in the collection, or NULL.
static dw_font *font_of_family(const lun_font_catalog *catalog, UINT32 index, bool bold) {
  dw_family *family = NULL;
  dw_font *font = NULL;
  if (FAILED(catalog->collection->methods->GetFontFamily(catalog->collection, index, &family))) return NULL;
  HRESULT result = family->methods->GetFirstMatchingFont(family, bold ? BOLD : REGULAR, DW_NORMAL_STRETCH,
                                                         DW_UPRIGHT, &font);
  release(family);
  return SUCCEEDED(result) ? font : NULL;
}

static dw_font *named_font(const lun_font_catalog *catalog, const WCHAR *name, bool bold) {
  UINT32 index = 0;
  BOOL exists = FALSE;
  catalog->collection->methods->FindFamilyName(catalog->collection, name, &index, &exists);
  return exists ? font_of_family(catalog, index, bold) : NULL;
}

static bool has_table(dw_face *face, const char name[4]) {
  UINT32 tag;
  memcpy(&tag, name, sizeof tag);
  void *table = NULL;
  BOOL exists = FALSE;
  face->methods->TryGetFontTable(face, tag, &(const void *){NULL}, &(UINT32){0}, &table, &exists);
  if (exists) face->methods->ReleaseFontTable(face, table);
  return exists;
}

// DirectWrite's IsColorFont would overlook the fonts whose glyphs are pictures.
static bool has_color(dw_font *font) {
  dw_face *face = NULL;
  if (FAILED(font->methods->CreateFontFace(font, &face))) return false;
  bool is_found = has_table(face, "COLR") || has_table(face, "CBDT") || has_table(face, "sbix");
  release(face);
  return is_found;
}

static bool suits(dw_font *font, lun_font_need need) {
  for (uint32_t i = 0; i < need.count; i++) {
    BOOL exists = FALSE;
    font->methods->HasCharacter(font, (UINT32)need.characters[i], &exists);
    if (!exists) return false;
  }
  return has_color(font) == need.color;
}

// Releases the font, which may be NULL. Returns whether the visitor wants more.
static bool offer_if_it_suits(dw_font *font, lun_font_need need, lun_font_visitor visitor) {
  bool wants_more = !font || !suits(font, need) || offer(font, visitor);
  release(font);
  return wants_more;
}

// Windows's own choice comes first. It knows only the fonts that come with it, and goes by the character
// alone, so it may choose an emoji that was wanted as text, or the other way round.
static bool search_in_color(const lun_font_catalog *catalog, const char *language, lun_font_need need,
                            lun_font_visitor visitor) {
  if (!offer_if_it_suits(usual_font(catalog, language, need), need, visitor)) return false;
  const WCHAR *symbols = need.color ? L"Segoe UI Emoji" : L"Segoe UI Symbol";
  if (!offer_if_it_suits(named_font(catalog, symbols, need.bold), need, visitor)) return false;
  UINT32 count = catalog->collection->methods->GetFontFamilyCount(catalog->collection);
  for (UINT32 i = 0; i < count; i++)
    if (!offer_if_it_suits(font_of_family(catalog, i, need.bold), need, visitor)) return false;
  return true;
}

void lun_font_catalog_search(lun_font_catalog *catalog, const char *language, lun_font_need need,
                             lun_font_visitor visitor) {
  if (!search_in_color(catalog, language, need, visitor)) return;
  need.color = !need.color;
  search_in_color(catalog, language, need, visitor);
}

// The first question makes DirectWrite read its table of fallbacks.
bool lun_font_catalog_has_grown(lun_font_catalog *catalog) {
  (void)catalog;
  return false;
}

void lun_font_catalog_prepare(lun_font_catalog *catalog, const char *language) {
  static const int32_t IDEOGRAPH = 0x4e00;
  release(usual_font(catalog, language, (lun_font_need){.characters = &IDEOGRAPH, .count = 1}));
}

// Releases the strings, which are one name in several languages.
static bool has_name(dw_strings *strings, const WCHAR *name) {
  bool is_found = false;
  for (UINT32 i = 0; strings && !is_found && i < strings->methods->GetCount(strings); i++) {
    WCHAR text[MAX_PATH];
    is_found = SUCCEEDED(strings->methods->GetString(strings, i, text, MAX_PATH)) &&
               CompareStringOrdinal(text, -1, name, -1, TRUE) == CSTR_EQUAL;
  }
  release(strings);
  return is_found;
}

// DirectWrite counts "Arial Narrow" as a part of "Arial". It is a family in other programs' lists, and in
// fontconfig's.
static bool has_older_family_name(dw_font *font, const WCHAR *name) {
  dw_strings *names = NULL;
  return SUCCEEDED(font->methods->GetInformationalStrings(font, DW_WIN32_FAMILY_NAMES, &names, &(BOOL){0})) &&
         has_name(names, name);
}

// A family is gone through twice: to find its most normal width, and then to give the fonts of that width.
typedef struct listing {
  const WCHAR *older_name; // that the fonts must have, or NULL for all of them
  int nearest;             // the least distance from the normal width so far
  lun_font_visitor visitor;
  bool is_giving, is_over;
} listing;

static void list_font(listing *job, dw_font *font) {
  // DirectWrite lists the bold and slanted fonts that it could fake. Lunette fakes its own.
  if (font->methods->GetSimulations(font)) return;
  if (job->older_name && !has_older_family_name(font, job->older_name)) return;
  int distance = abs(font->methods->GetStretch(font) - DW_NORMAL_STRETCH);
  if (distance < job->nearest) job->nearest = distance;
  if (job->is_giving && distance == job->nearest) job->is_over = !offer(font, job->visitor);
}

static void list_fonts(listing *job, dw_family *family) {
  for (UINT32 i = 0; !job->is_over && i < family->methods->GetFontCount(family); i++) {
    dw_font *font = NULL;
    if (FAILED(family->methods->GetFont(family, i, &font))) continue;
    list_font(job, font);
    release(font);
  }
}

// Returns whether there were any.
static bool list_family(const lun_font_catalog *catalog, UINT32 index, const WCHAR *older_name,
                        lun_font_visitor visitor) {
  dw_family *family = NULL;
  if (FAILED(catalog->collection->methods->GetFontFamily(catalog->collection, index, &family))) return false;
  listing job = {.older_name = older_name, .nearest = INT_MAX, .visitor = visitor};
  list_fonts(&job, family);
  job.is_giving = job.nearest != INT_MAX;
  if (job.is_giving) list_fonts(&job, family);
  release(family);
  return job.is_giving;
}

void lun_font_catalog_list_family(lun_font_catalog *catalog, const char *name, lun_font_visitor visitor) {
  lun_wide_path wide;
  UINT32 index = 0;
  BOOL exists = FALSE;
  if (!lun_windows_widen(name, wide)) return;
  catalog->collection->methods->FindFamilyName(catalog->collection, wide, &index, &exists);
  if (exists && list_family(catalog, index, NULL, visitor)) return;
  UINT32 count = catalog->collection->methods->GetFontFamilyCount(catalog->collection);
  for (UINT32 i = 0; i < count; i++)
    if (list_family(catalog, i, wide, visitor)) return;
}
