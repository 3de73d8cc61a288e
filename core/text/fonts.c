#include "text/fonts.h"

#include "base/embedded.h"
#include "text/cache.h"
#include "text/caret.h"
#include "text/font_pool.h"
#include "text/raster.h"
#include "text/system_fonts.h"

#include <hb.h>
#include <stdio.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>

static bool add_built_in(lun_fonts *fonts, lun_family *family, const char *name) {
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  assert(file);
  hb_blob_t *blob =
      hb_blob_create((const char *)file->data, (unsigned)file->size, HB_MEMORY_MODE_READONLY, NULL, NULL);
  lun_face *face = lun_face_open(fonts, blob, 0, NULL);
  if (!face) return false;
  family->members[family->member_count++] = lun_member_of(face);
  return true;
}

bool lun_fonts_init(lun_fonts *fonts, lun_env *env) {
  *fonts = (lun_fonts){.env = env, .buffer = hb_buffer_create(), .language = "en"};
  lun_family family = {0};
  fonts->cache = lun_allocate(&env->heap, sizeof *fonts->cache);
  if (!fonts->cache || !hb_buffer_allocation_successful(fonts->buffer)) return false;
  if (!add_built_in(fonts, &family, "regular.ttf")) return false;
  if (!add_built_in(fonts, &family, "bold.ttf")) return false;
  assert(family.members[0].face->index == LUN_REGULAR_FACE && family.members[1].face->index == LUN_BOLD_FACE);
  return lun_family_keep(fonts, &family, NULL) != NULL;
}

static void close_breakers(lun_fonts *fonts) {
  for (size_t i = 0; i < LUN_COUNT(fonts->breakers); i++) {
    ubrk_close(fonts->breakers[i]);
    fonts->breakers[i] = NULL;
  }
}

void lun_fonts_choose_anew(lun_fonts *fonts) {
  fonts->language_version++;
  lun_system_fonts_forget_order(fonts);
}

void lun_fonts_set_language(lun_fonts *fonts, const char *tag) {
  snprintf(fonts->language, sizeof fonts->language, "%s", tag);
  close_breakers(fonts);
  lun_fonts_choose_anew(fonts);
}

void lun_fonts_free(lun_fonts *fonts) {
  if (!fonts->env) return;
  lun_heap *heap = &fonts->env->heap;
  lun_text_cache_free(fonts);
  for (uint32_t i = 0; i < fonts->faces.count; i++) {
    lun_outlines_close(fonts->faces.items[i]->outlines);
    lun_outlines_close(fonts->faces.items[i]->worker_outlines);
  }
  lun_system_fonts_close(fonts);
  // Newest first, because a later face may borrow an earlier one's file.
  for (uint32_t i = fonts->faces.count; i > 0; i--) lun_face_free(heap, fonts->faces.items[i - 1]);
  for (uint32_t i = 0; i < fonts->families.count; i++)
    lun_free(heap, fonts->families.items[i], sizeof(lun_family));
  lun_font_pool_release(fonts->pool);
  close_breakers(fonts);
  ubidi_close(fonts->bidi);
  hb_buffer_destroy(fonts->buffer);
  LUN_ARRAY_FREE(heap, fonts->faces);
  LUN_ARRAY_FREE(heap, fonts->families);
  LUN_ARRAY_FREE(heap, fonts->utf16);
  LUN_ARRAY_FREE(heap, fonts->placed);
  LUN_ARRAY_FREE(heap, fonts->boxes);
}
