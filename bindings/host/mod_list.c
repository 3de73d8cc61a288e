// Looking mods up.
#include "host/ui.h"

lun_mod *lun_get_mod(const lun_ui *ui, size_t index) {
  return index < ui->mods.count ? ui->mods.items[index] : NULL;
}
const char *lun_mod_id(const lun_mod *mod) { return mod->id->text; }
const char *lun_mod_version(const lun_mod *mod) {
  return mod->run->manifest.version ? mod->run->manifest.version->text : "";
}

lun_mod *lun_find_mod(const lun_ui *ui, const char *id) {
  for (uint32_t i = 0; i < ui->mods.count; i++)
    if (lun_string_is(ui->mods.items[i]->id, id)) return ui->mods.items[i];
  return NULL;
}
