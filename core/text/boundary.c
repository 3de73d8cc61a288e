#include "text/boundary.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

lun_scan lun_scan_start(lun_fonts *fonts, lun_boundary kind, const char *text, size_t size) {
  static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_LINE};
  UErrorCode status = U_ZERO_ERROR;
  if (!fonts->breakers[kind])
    fonts->breakers[kind] = ubrk_open(types[kind], fonts->language, NULL, 0, &status);
  UText source = UTEXT_INITIALIZER;
  utext_openUTF8(&source, text, (int64_t)size, &status);
  if (U_SUCCESS(status)) ubrk_setUText(fonts->breakers[kind], &source, &status);
  utext_close(&source);
  if (U_FAILURE(status)) fonts->env->heap.exhausted = true;
  return (lun_scan){U_SUCCESS(status) ? fonts->breakers[kind] : NULL, (uint32_t)size};
}

uint32_t lun_scan_after(lun_scan scan, uint32_t offset) {
  int32_t found = scan.iterator ? ubrk_following(scan.iterator, (int32_t)offset) : UBRK_DONE;
  return found == UBRK_DONE ? scan.size : (uint32_t)found;
}

uint32_t lun_scan_before(lun_scan scan, uint32_t offset) {
  int32_t found = scan.iterator ? ubrk_preceding(scan.iterator, (int32_t)offset) : UBRK_DONE;
  return found == UBRK_DONE ? 0 : (uint32_t)found;
}

uint32_t lun_scan_next(lun_scan scan) {
  int32_t found = scan.iterator ? ubrk_next(scan.iterator) : UBRK_DONE;
  return found == UBRK_DONE ? scan.size : (uint32_t)found;
}

uint32_t lun_take_graphemes(lun_fonts *fonts, const char *text, size_t size, uint32_t *count) {
  lun_scan scan = {0};
  uint32_t end = 0;
  for (uint32_t scanned = UINT32_MAX; *count && end < size; --*count) {
    // ASCII that is followed by ASCII stands alone, except in CR LF.
    if (!((text[end] | (end + 1 < size ? text[end + 1] : 0)) & 0x80) && text[end] != '\r') {
      end++;
      continue;
    }
    if (!scan.size) scan = lun_scan_start(fonts, LUN_GRAPHEME, text, size);
    end = scanned = end == scanned ? lun_scan_next(scan) : lun_scan_after(scan, end);
  }
  return end;
}
