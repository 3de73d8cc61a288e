// Installed fonts are the same whether or not they were listed ahead, on another thread.
#include "host.h"

#include "host/ui.h"
#include "text/system_fonts.h"

#if defined(__MINGW32__)
#include "text/directwrite_windows.h"

#include <dwrite_2.h>

#define SAME_PLACE(ours, theirs, method)                                                                     \
  _Static_assert(offsetof(struct dw_##ours##_methods, method) == offsetof(IDWrite##theirs##Vtbl, method),    \
                 #method)

SAME_PLACE(strings, LocalizedStrings, GetString);
SAME_PLACE(local_loader, LocalFontFileLoader, GetFilePathFromKey);
SAME_PLACE(file, FontFile, GetLoader);
SAME_PLACE(face, FontFace, GetIndex);
SAME_PLACE(face, FontFace, ReleaseFontTable);
SAME_PLACE(font, Font, GetStretch);
SAME_PLACE(font, Font, GetSimulations);
SAME_PLACE(font, Font, CreateFontFace);
SAME_PLACE(family, FontFamily, GetFont);
SAME_PLACE(family, FontFamily, GetFirstMatchingFont);
SAME_PLACE(collection, FontCollection, FindFamilyName);
SAME_PLACE(source, TextAnalysisSource, GetNumberSubstitution);
SAME_PLACE(fallback, FontFallback, MapCharacters);
SAME_PLACE(factory, Factory2, GetSystemFontCollection);
SAME_PLACE(factory, Factory2, GetSystemFontFallback);
#endif

enum { AFTER_THE_START = 8 };

// Which font of which file an ideograph gets, in a language that is chosen after that many frames.
static uint64_t identify_face(int frames, const char *language) {
  static const int32_t IDEOGRAPH = 0x76f4;
  test_host host;
  host_open(&host, 10, 10);
  lun_fonts *fonts = lun_instance_fonts(host.ui->instance);
  for (int frame = 0; frame < frames; frame++) lun_update(host.ui, 0.01);
  CHECK((fonts->system != NULL) == (frames >= AFTER_THE_START));
  CHECK(lun_set_language(host.ui, language, NULL));
  const lun_face *face = lun_system_face(fonts, (lun_font_need){.characters = &IDEOGRAPH, .count = 1});
  CHECK(face);
  uint64_t identity = (uint64_t)face->size << 32 | face->number;
  host_close(&host);
  return identity;
}

static void test_closing_while_they_are_listed(void) {
  test_host host;
  host_open(&host, 10, 10);
  lun_update(host.ui, 0.01);
  for (int frame = 1; frame < AFTER_THE_START; frame++) {
    lun_update(host.ui, 0.01);
    CHECK(lun_get_stats(host.ui).allocations == 0);
  }
  host_close(&host);
}

int main(void) {
  CHECK(identify_face(AFTER_THE_START, "ja") == identify_face(AFTER_THE_START - 1, "ja"));
  CHECK(identify_face(AFTER_THE_START, "zh-CN") == identify_face(0, "zh-CN"));
#ifndef _WIN32 // the DirectWrite of Wine 8 chooses the same font in every language
  CHECK(identify_face(AFTER_THE_START, "zh-CN") != identify_face(AFTER_THE_START, "ja"));
#endif
  test_closing_while_they_are_listed();
}
