// The least versions of the text libraries. A game's own targets tell CMake no version, so the compiler
// checks.
#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H

_Static_assert(FREETYPE_MAJOR * 100 + FREETYPE_MINOR >= 210, "Lunette needs FreeType 2.10 or later");
_Static_assert(HB_VERSION_ATLEAST(4, 0, 0), "Lunette needs HarfBuzz 4.0 or later");
