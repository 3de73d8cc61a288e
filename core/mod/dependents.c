#include "mod/dependents.h"

// A mod that is loaded again may need one that needs it, so a search marks where it has been.
static bool leads_to(const lun_mod *mod, const lun_mod *needed) {
  const lun_manifest *manifest = &mod->run->manifest;
  for (uint32_t i = 0; i < manifest->dependencies.count; i++) {
    const lun_dependency *dependency = &manifest->dependencies.items[i];
    lun_mod *next = dependency->is_optional ? NULL : lun_mods_find(mod->mods, dependency->id->text);
    if (!next || next->searched_at == mod->mods->searches) continue;
    next->searched_at = mod->mods->searches;
    if (next == needed || leads_to(next, needed)) return true;
  }
  return false;
}

bool lun_mods_needs(const lun_mod *mod, const lun_mod *needed) {
  mod->mods->searches++;
  return mod != needed && leads_to(mod, needed);
}

static bool needs_directly(const lun_mod *mod, const lun_mod *needed) {
  const lun_manifest *manifest = &mod->run->manifest;
  for (uint32_t i = 0; i < manifest->dependencies.count; i++)
    if (manifest->dependencies.items[i].id == needed->id) return !manifest->dependencies.items[i].is_optional;
  return false;
}

void lun_mods_warn_dependents(const lun_mod *mod) {
  const lun_mods *mods = mod->mods;
  for (uint32_t i = 0; i < mods->list.count; i++) {
    const lun_mod *other = mods->list.items[i];
    if (!needs_directly(other, mod)) continue;
    lun_error warning;
    lun_error_set(&warning, "'%s' runs on without the mod '%s', which it needs", other->id->text,
                  mod->id->text);
    lun_log_about(mods->env, other->id->text, LUN_LOG_WARNING, warning.message);
  }
}

// Those that stay may hold its functions, so they are to start afresh.
static void unload_and_mark_users(lun_mod *mod) {
  const lun_mods *mods = mod->mods;
  for (uint32_t i = 0; i < mods->list.count; i++) {
    lun_mod *other = mods->list.items[i];
    bool may_reload = other->fate == LUN_FATE_KEPT && !other->is_attached;
    if (may_reload && lun_manifest_names(&other->run->manifest, mod->id)) other->fate = LUN_FATE_RELOADED;
  }
  lun_mods_unload(mod);
}

static void reload_marked(const lun_mods *mods) {
  uint32_t since = mods->reloads;
  for (uint32_t i = 0; i < mods->list.count; i++) {
    lun_mod *mod = mods->list.items[i];
    bool has_followed_another = mod->reloaded_at > since;
    if (mod->fate != LUN_FATE_RELOADED || has_followed_another) continue;
    lun_error problem;
    if (!lun_mods_reload(mod, LUN_RELOAD_ASKED, &problem))
      lun_log_about(mods->env, mod->id->text, LUN_LOG_ERROR, problem.message);
  }
}

void lun_mods_unload_with_dependents(lun_mod *mod) {
  const lun_mods *mods = mod->mods;
  for (uint32_t i = 0; i < mods->list.count; i++) {
    lun_mod *other = mods->list.items[i];
    other->fate = lun_mods_needs(other, mod) ? LUN_FATE_UNLOADED : LUN_FATE_KEPT;
  }
  // The newest go first, so that their closing hooks still have what they need.
  for (uint32_t i = mods->list.count; i > 0; i--)
    if (mods->list.items[i - 1]->fate == LUN_FATE_UNLOADED) unload_and_mark_users(mods->list.items[i - 1]);
  unload_and_mark_users(mod);
  reload_marked(mods);
}
