// The public calls for languages.
#include "host/ui.h"
#include "locale/coverage.h"

bool lun_set_language(lun_ui *ui, const char *tag, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(tag, error)) return false;
  return lun_instance_set_language(ui->instance, tag, error);
}

const char *lun_get_language(const lun_ui *ui) { return ui ? lun_instance_language(ui->instance) : NULL; }

bool lun_add_icu_data(const void *data, size_t size, lun_error *error) {
  return LUN_GIVEN(data, error) && lun_add_language_data(data, size, error);
}
