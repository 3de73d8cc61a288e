#include "mod/watch.h"

#include "mod/package.h"

enum { LEAST_FILES_A_POLL = 64 };

// A change is tried once the files have been quiet for a moment. If that reload fails, the editor may have
// made only the first of two writes, so the failure counts only once they have settled.
static const double POLL_SECONDS = 0.01, QUIET_SECONDS = 0.02, SETTLED_SECONDS = 0.4;

static uint32_t used_count(lun_package *package) {
  return package ? lun_mod_package_of(package)->used.count : 0;
}

// The files of the running script come first, and then those of the reload that failed.
static lun_used_file *used_file(const lun_mod *mod, uint32_t index) {
  uint32_t running = used_count(mod->run->package);
  if (index < running) return &lun_mod_package_of(mod->run->package)->used.items[index];
  return &lun_mod_package_of(mod->failed)->used.items[index - running];
}

static void show_problem(lun_mod *mod, lun_string *problem) {
  lun_mods *mods = mod->mods;
  if (problem == mod->watch.shown_problem) return;
  lun_string_release(mods->env, mod->watch.shown_problem);
  mod->watch.shown_problem = lun_string_retain(problem);
  mods->runtime->problems_changed(mods->runtime_user);
}

void lun_watch_clear_problem(lun_mod *mod) {
  mod->watch.changed_at = 0;
  show_problem(mod, NULL);
}

static void poll(lun_mod *mod, double now) {
  uint32_t count = used_count(mod->run->package) + used_count(mod->failed);
  for (uint32_t i = 0; i < count && i < LEAST_FILES_A_POLL + count / 3; i++) {
    mod->watch.next_file = (mod->watch.next_file + 1) % count;
    lun_used_file *file = used_file(mod, mod->watch.next_file);
    lun_file_stamp stamp;
    lun_path_kind kind = lun_os_stat(file->path->text, &stamp);
    // Editors empty a file, or move it away, just before they write it.
    bool is_there = file->is_listed ? kind == LUN_PATH_FOLDER : kind == LUN_PATH_FILE && stamp.size > 0;
    if (!is_there || memcmp(&stamp, &file->stamp, sizeof stamp) == 0) continue;
    file->stamp = stamp;
    mod->watch.changed_at = now;
    mod->watch.has_tried = false;
  }
}

static void try_reload(lun_mod *mod, lun_reload reason) {
  lun_env *env = mod->mods->env;
  lun_error message;
  bool ok = lun_mods_reload(mod, reason, &message);
  lun_string_release(env, mod->watch.problem);
  mod->watch.problem = ok || !*message.message ? NULL : lun_intern_text(env, message.message);
  mod->watch.has_tried = true;
  lun_error_set(&message, "reloaded '%s'", mod->id->text);
  if (ok) lun_log_about(env, mod->id->text, LUN_LOG_INFO, message.message);
}

static void follow(lun_mod *mod, double now) {
  lun_mod_watch *watch = &mod->watch;
  poll(mod, now);
  if (watch->changed_at > 0 && !watch->has_tried && now - watch->changed_at >= QUIET_SECONDS)
    try_reload(mod, LUN_RELOAD_FRESH);
  if (watch->changed_at == 0 || now - watch->changed_at < SETTLED_SECONDS) return;
  if (!watch->problem) try_reload(mod, LUN_RELOAD_SETTLED);
  watch->changed_at = 0;
  if (watch->problem) lun_log_about(mod->mods->env, mod->id->text, LUN_LOG_ERROR, watch->problem->text);
  show_problem(mod, watch->problem);
}

void lun_watch_files(lun_mods *mods) {
  double now = lun_os_seconds();
  if (now < mods->next_watch) return;
  mods->next_watch = now + POLL_SECONDS;
  for (uint32_t i = 0; i < mods->list.count; i++)
    if (!mods->list.items[i]->is_attached) follow(mods->list.items[i], now);
}
