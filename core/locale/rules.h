// What the collator asks before it opens.
#pragma once

#include "locale/coverage.h"

static inline bool lun_rules_check_coverage(lun_locale *locale, lun_error *error) {
  (void)error;
  lun_check_coverage(locale);
  return true;
}
