// The fonts that are installed, as faces of an instance. The system's catalog of them takes about a frame to
// open, so that is left until one is needed, or done ahead on another thread. Whoever needs a font waits for
// that thread, so what is drawn never depends on how far it has come.
#pragma once

#include "text/catalog.h"
#include "text/family.h"

// Starts that thread, unless the catalog is open or being opened. It never waits.
void lun_system_fonts_prepare(lun_fonts *fonts);
// The best face that has all the characters, or NULL.
lun_face *lun_system_face(lun_fonts *fonts, lun_font_need need);
// Fills `family` with the faces of the installed family of that name. It has none if there is no such family.
// False if they cannot be loaded.
bool lun_system_family(lun_fonts *fonts, const char *name, lun_family *family, lun_error *error);
// Whether the catalog has more to give than when this was last asked.
bool lun_system_fonts_have_grown(lun_fonts *fonts);
// After a change of language, or of the fonts that the catalog gives.
void lun_system_fonts_forget_order(lun_fonts *fonts);
void lun_system_fonts_close(lun_fonts *fonts);
