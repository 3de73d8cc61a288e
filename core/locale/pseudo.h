// The pseudo-language, in which every message is longer, accented and in brackets: "[Šéţţíííñĝš~]". It shows
// what will not fit a translation, and what is not translatable at all, before any translator has begun.
#pragma once

#include "locale/phrase.h"

// The phrase in that language, which is borrowed from it. NULL on failure.
lun_phrase *lun_pseudo_phrase(lun_locale *locale, lun_phrase *phrase, lun_error *error);
