// Reloads a mod when a file that it has asked for changes. It polls a few files a frame.
#include "host/ui.h"

enum { FILES_A_POLL = 32 };
static const double POLL_SECONDS = 0.015, QUIET_SECONDS = 0.03;

static uint32_t used_count(const lun_package *package) { return package ? package->used.count : 0; }

static void poll(lun_mod *mod, double now) {
  lun_package *running = mod->run->package;
  uint32_t count = used_count(running) + used_count(mod->failed);
  for (uint32_t i = 0; i < count && i < FILES_A_POLL; i++) {
    uint32_t at = mod->next_watched = (mod->next_watched + 1) % count;
    lun_used_file *file = at < used_count(running) ? &running->used.items[at]
                                                   : &mod->failed->used.items[at - used_count(running)];
    lun_file_stamp stamp;
    lun_path_kind kind = lun_os_stat(file->path->text, &stamp);
    // Editors empty a file, or move it away, just before they write it.
    if (kind != LUN_PATH_FILE || stamp.size == 0 || memcmp(&stamp, &file->stamp, sizeof stamp) == 0) continue;
    file->stamp = stamp;
    mod->changed_at = now;
  }
}

void lun_watch_files(lun_ui *ui) {
  double now = lun_os_seconds();
  if (now < ui->next_watch) return;
  ui->next_watch = now + POLL_SECONDS;
  for (uint32_t i = 0; i < ui->mods.count; i++) {
    lun_mod *mod = ui->mods.items[i];
    poll(mod, now);
    if (mod->changed_at == 0 || now - mod->changed_at < QUIET_SECONDS) continue;
    mod->changed_at = 0;
    lun_error message;
    bool ok = lun_reload_mod(mod, &message);
    if (ok) lun_error_set(&message, "reloaded '%s'", mod->id->text);
    lun_log(&ui->instance.env, ok ? LUN_LOG_INFO : LUN_LOG_ERROR, message.message);
  }
}
