// The public calls for languages.
#include "host/ui.h"

bool lun_set_language(lun_ui *ui, const char *tag, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(tag, error)) return false;
  return lun_instance_set_language(ui->instance, tag, error);
}

const char *lun_get_language(const lun_ui *ui) { return ui ? lun_instance_language(ui->instance) : NULL; }
