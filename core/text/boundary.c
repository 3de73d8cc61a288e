#include "text/boundary.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

lun_scan lun_scan_start(lun_fonts *fonts, lun_boundary kind, const char *text, size_t size) {
  static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_LINE};
  UErrorCode status = U_ZERO_ERROR;
  if (!fonts->breakers[kind]) fonts->breakers[kind] = ubrk_open(types[kind], "", NULL, 0, &status);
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
