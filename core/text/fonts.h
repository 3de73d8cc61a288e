// Opens and closes all that text shares.
#pragma once

#include "text/font.h"

// On failure the fonts must still be freed.
bool lun_fonts_init(lun_fonts *fonts, lun_env *env);
void lun_fonts_free(lun_fonts *fonts);
// The language chooses letter forms, system fonts and rules for breaking. Text must then be shaped again.
void lun_fonts_set_language(lun_fonts *fonts, const char *tag);
// Forgets which face each character has, and so all that has been shaped. Text must be restyled after it.
void lun_fonts_choose_anew(lun_fonts *fonts);
