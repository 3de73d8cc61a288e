// Fills the error that a public call was given.
#pragma once

#include <lunette/lunette.h>

#include <stdio.h>

// The message is the two parts in a row. `error` may be NULL. Returns false, so that a function can fail in
// one statement.
static inline bool lun_adapter_fail(lun_error *error, lun_error_code code, const char *start,
                                    const char *end) {
  char message[sizeof error->message];
  snprintf(message, sizeof message, "%s%s", start, end);
  lun_set_error(error, code, message);
  return false;
}
