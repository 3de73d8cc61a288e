// ICU joins only the first few letters of each item, which is all that a language's choice of words depends
// on, as Spanish's "y" and "e" do. The items themselves are then put where those stand.
#include "locale/lists.h"

#include "locale/coverage.h"

#include <unicode/ulistformatter.h>
#include <unicode/ustring.h>

enum { START_SIZE = 6, REPLACEMENT_CHARACTER = 0xfffd }; // bytes

typedef struct lun_lists {
  UListFormatter *formats[LUN_LIST_TYPE_COUNT][LUN_WIDTH_COUNT]; // each is opened when it is first needed
} lun_lists;

typedef struct item_start {
  UChar text[START_SIZE + 1];
} item_start;

static const UListFormatter *format_for(lun_locale *locale, lun_list_style style, UErrorCode *status) {
  static const UListFormatterType types[] = {ULISTFMT_TYPE_AND, ULISTFMT_TYPE_OR, ULISTFMT_TYPE_UNITS};
  static const UListFormatterWidth widths[] = {ULISTFMT_WIDTH_WIDE, ULISTFMT_WIDTH_SHORT,
                                               ULISTFMT_WIDTH_NARROW};
  const char *tag = lun_locale_language(locale)->tags[0];
  lun_check_coverage(locale);
  if (!locale->lists) locale->lists = lun_allocate(lun_locale_heap(locale), sizeof(lun_lists));
  if (!locale->lists) {
    *status = U_MEMORY_ALLOCATION_ERROR;
    return NULL;
  }
  UListFormatter **format = &locale->lists->formats[style.type][style.width];
  if (!*format) *format = ulistfmt_openForType(tag, types[style.type], widths[style.width], status);
  return *format;
}

static void join_starts(lun_heap *heap, const UListFormatter *format, const lun_slice *items, uint32_t count,
                        UFormattedList *joined, UErrorCode *status) {
  LUN_ARRAY(item_start) starts = {0};
  LUN_ARRAY(const UChar *) texts = {0};
  if (!LUN_RESERVE(heap, starts, count) || !LUN_RESERVE(heap, texts, count))
    *status = U_MEMORY_ALLOCATION_ERROR;
  for (uint32_t i = 0; i < count && U_SUCCESS(*status); i++) {
    int32_t size = items[i].size < START_SIZE ? (int32_t)items[i].size : START_SIZE;
    texts.items[i] = u_strFromUTF8WithSub(starts.items[i].text, START_SIZE + 1, NULL, items[i].text, size,
                                          REPLACEMENT_CHARACTER, NULL, status);
    // A zero byte would leave it empty, and so with no place.
    if (!*starts.items[i].text) starts.items[i] = (item_start){{REPLACEMENT_CHARACTER}};
  }
  ulistfmt_formatStringsToResult(format, texts.items, NULL, (int32_t)count, joined, status);
  LUN_ARRAY_FREE(heap, starts);
  LUN_ARRAY_FREE(heap, texts);
}

// Where directions are mixed, no item may turn its neighbours or the commas.
static bool append_item(lun_locale *locale, lun_slice item, bool is_mixed, lun_error *error) {
  if (!is_mixed) return lun_locale_append(locale, item.text, item.size, error);
  return lun_append_isolated(lun_locale_heap(locale), &locale->text, item.text, item.size) ||
         lun_out_of_memory(error);
}

static bool append_joined(lun_locale *locale, const UFormattedList *joined, const lun_slice *items,
                          bool is_mixed, lun_error *error) {
  UErrorCode status = U_ZERO_ERROR;
  const UFormattedValue *value = ulistfmt_resultAsValue(joined, &status);
  int32_t length = 0;
  const UChar *text = ufmtval_getString(value, &length, &status);
  UConstrainedFieldPosition *span = ucfpos_open(&status);
  ucfpos_constrainCategory(span, UFIELD_CATEGORY_LIST_SPAN, &status);
  int32_t done = 0;
  bool ok = true;
  while (ok && U_SUCCESS(status) && ufmtval_nextPosition(value, span, &status)) {
    int32_t start, end;
    ucfpos_getIndexes(span, &start, &end, &status);
    ok = lun_locale_append_wide(locale, text + done, start - done, error) &&
         append_item(locale, items[ucfpos_getField(span, &status)], is_mixed, error);
    done = end;
  }
  ucfpos_close(span);
  return ok && lun_icu_succeeded(status, error) &&
         lun_locale_append_wide(locale, text + done, length - done, error);
}

bool lun_append_list(lun_locale *locale, const lun_slice *items, uint32_t count, lun_list_style style,
                     lun_error *error) {
  assert(count <= LUN_LONGEST_LIST);
  if (count < 2) return count == 0 || lun_locale_append(locale, items->text, items->size, error);
  bool is_mixed = lun_is_rtl_language(locale->language.tags[0]);
  for (uint32_t i = 0; i < count && !is_mixed; i++)
    is_mixed = lun_affects_direction(items[i].text, items[i].size);
  UErrorCode status = U_ZERO_ERROR;
  const UListFormatter *format = format_for(locale, style, &status);
  UFormattedList *joined = ulistfmt_openResult(&status);
  if (U_SUCCESS(status)) join_starts(lun_locale_heap(locale), format, items, count, joined, &status);
  bool ok = lun_icu_succeeded(status, error) && append_joined(locale, joined, items, is_mixed, error);
  if (joined) ulistfmt_closeResult(joined);
  return ok;
}

void lun_lists_close(lun_locale *locale) {
  if (!locale->lists) return;
  for (int type = 0; type < LUN_LIST_TYPE_COUNT; type++)
    for (int width = 0; width < LUN_WIDTH_COUNT; width++) ulistfmt_close(locale->lists->formats[type][width]);
  lun_free(lun_locale_heap(locale), locale->lists, sizeof(lun_lists));
  locale->lists = NULL;
}
