// Reloads a mod when a file that it has asked for changes, and shows a notice while a save is broken.
#include "host/ui.h"

#include "base/embedded.h"
#include "lua/convert.h"
#include "reactive/store.h"

enum { LEAST_FILES_A_POLL = 64 };

// A save that looks whole is taken once it is quiet. Any other may be the first of two writes.
static const double POLL_SECONDS = 0.01, QUIET_SECONDS = 0.02, SETTLED_SECONDS = 0.4;

static uint32_t used_count(const lun_package *package) { return package ? package->used.count : 0; }

static void poll(lun_mod *mod, double now) {
  lun_package *running = mod->run->package;
  uint32_t count = used_count(running) + used_count(mod->failed);
  for (uint32_t i = 0; i < count && i < LEAST_FILES_A_POLL + count / 3; i++) {
    uint32_t at = mod->watch.next_file = (mod->watch.next_file + 1) % count;
    lun_used_file *file = at < used_count(running) ? &running->used.items[at]
                                                   : &mod->failed->used.items[at - used_count(running)];
    lun_file_stamp stamp;
    lun_path_kind kind = lun_os_stat(file->path->text, &stamp);
    // Editors empty a file, or move it away, just before they write it.
    if (kind != LUN_PATH_FILE || stamp.size == 0 || memcmp(&stamp, &file->stamp, sizeof stamp) == 0) continue;
    file->stamp = stamp;
    mod->watch.changed_at = now;
    mod->watch.has_tried = false;
  }
}

static bool read_notice(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user, (void)error;
  const lun_file *file = lun_find_file(lun_embedded_files, "notice.lua");
  if (strcmp(path, "init.lua") == 0) *data = file->data, *size = file->size;
  return true;
}

static void give_problems(void *user, lua_State *L) {
  const lun_ui *ui = user;
  lua_newtable(L);
  for (uint32_t i = 0; i < ui->mods.count; i++) {
    const lun_string *problem = ui->mods.items[i]->watch.shown;
    if (problem) lua_pushstring(L, problem->text), lun_append_top(L);
  }
  lua_setglobal(L, "PROBLEMS");
}

// The notice is a mod of Lunette's own, which is in no list.
static void update_notice(lun_ui *ui) {
  if (ui->notice) {
    lun_store_remove_mod(&ui->instance.graph, ui->instance.store, ui->notice->id);
    lun_mod_free(ui->notice);
  }
  bool any = false;
  for (uint32_t i = 0; i < ui->mods.count; i++) any |= ui->mods.items[i]->watch.shown != NULL;
  lun_mod_options options = {"lunette:notice", true, .files = {read_notice, NULL}, .prepare = give_problems,
                             .user = ui};
  lun_error error;
  ui->notice = any ? lun_mod_create(ui, "", &options, false, &error) : NULL;
  if (any && !(ui->notice && lun_mod_run_script(ui->notice, LUN_RELOAD_ASKED, &error)))
    lun_log(&ui->instance.env, LUN_LOG_ERROR, error.message);
}

static void show(lun_mod *mod, lun_string *problem) {
  if (problem == mod->watch.shown) return;
  lun_string_release(&mod->ui->instance.env, mod->watch.shown);
  mod->watch.shown = lun_string_retain(problem);
  update_notice(mod->ui);
}

void lun_watch_mend(lun_mod *mod) {
  mod->watch.changed_at = 0;
  show(mod, NULL);
}

static void try_reload(lun_mod *mod, lun_reload reason) {
  lun_env *env = &mod->ui->instance.env;
  lun_error message;
  bool ok = lun_mod_reload(mod, reason, &message);
  lun_string_release(env, mod->watch.problem);
  mod->watch.problem = ok || !*message.message ? NULL : lun_intern_text(env, message.message);
  mod->watch.has_tried = true;
  lun_error_set(&message, "reloaded '%s'", mod->id->text);
  if (ok) lun_log(env, LUN_LOG_INFO, message.message);
}

static void follow(lun_mod *mod, double now) {
  lun_mod_watch *watch = &mod->watch;
  poll(mod, now);
  if (watch->changed_at > 0 && !watch->has_tried && now - watch->changed_at >= QUIET_SECONDS)
    try_reload(mod, LUN_RELOAD_FRESH);
  if (watch->changed_at == 0 || now - watch->changed_at < SETTLED_SECONDS) return;
  if (!watch->problem) try_reload(mod, LUN_RELOAD_SETTLED);
  watch->changed_at = 0;
  if (watch->problem) lun_log(&mod->ui->instance.env, LUN_LOG_ERROR, watch->problem->text);
  show(mod, watch->problem);
}

void lun_watch_files(lun_ui *ui) {
  double now = lun_os_seconds();
  if (now < ui->next_watch) return;
  ui->next_watch = now + POLL_SECONDS;
  for (uint32_t i = 0; i < ui->mods.count; i++)
    if (ui->mods.items[i]->run->L) follow(ui->mods.items[i], now);
}
