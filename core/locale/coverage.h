// Which languages ICU has data for. The portable packages build in numbers and sorting for only some.
#pragma once

#include "locale/locale.h"

// Warns, once for each language, if ICU knows the language's numbers and sorting, but this build has left
// them out.
void lun_check_coverage(lun_locale *locale);
// Fails if the tag asks for a calendar that this build has no names for. ICU would write a date without them.
bool lun_check_calendar(const char *tag, lun_error *error);
// Gives ICU more data, for the whole process. The bytes are not copied.
bool lun_add_language_data(const void *data, size_t size, lun_error *error);
