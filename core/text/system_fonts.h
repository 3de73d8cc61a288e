// The fonts that are installed, through fontconfig. It is opened when a character is first missing, and a
// system without it has no such fonts.
#pragma once

#include "text/font.h"

typedef struct lun_font_need {
  const int32_t *characters;
  uint32_t count;
  bool bold, color;
} lun_font_need;

// The best face that has all the characters, or NULL.
lun_face *lun_system_face(lun_fonts *fonts, lun_font_need need);
// After a change of language.
void lun_system_fonts_forget_order(lun_fonts *fonts);
void lun_system_fonts_close(lun_fonts *fonts);
