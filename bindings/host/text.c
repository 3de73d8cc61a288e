// The public calls for languages and input methods.
#include "host/ui.h"

#include "input/text_input.h"

bool lun_set_language(lun_ui *ui, const char *tag, lun_error *error) {
  return lun_instance_set_language(&ui->instance, tag, error);
}

const char *lun_get_language(const lun_ui *ui) { return ui->instance.locale.language.tags[0]; }

void lun_set_text_input(lun_ui *ui, lun_text_input text_input) {
  lun_text_input_stop(&ui->instance.dispatcher);
  ui->instance.dispatcher.typing.host = text_input;
}
