#include "mod/permissions.h"

#include "base/host_call.h"
_Static_assert((int)LUN_PERMISSION_MENUS == (int)LUN_MAY_CONTROL_MENUS &&
                   (int)LUN_PERMISSION_THEME == (int)LUN_MAY_CHANGE_THEME &&
                   (int)LUN_PERMISSION_PREFERENCES == (int)LUN_MAY_SET_PREFERENCES,
               "the host and the core use the same bits");

const char *const lun_permission_names[] = {"menus", "theme", "preferences", NULL};

static const char *why_denied(const lun_package *package, lun_package_permission permission) {
  if (package->asked & permission) return "its mod.json asks for it, but the game has not granted it";
  if (package->offered & permission) return "its mod.json does not ask for it";
  return "its mod.json does not ask for it, and the game has not granted it";
}

bool lun_package_require(const lun_package *package, lun_package_permission permission, const char *deed,
                         lun_error *error) {
  if (lun_package_may(package, permission)) return true;
  return LUN_FAIL(error, "the mod '%s' needs the permission '%s' to %s; %s", package->id->text,
                  lun_permission_names[lun_lowest_bit(permission)], deed, why_denied(package, permission));
}

bool lun_mods_would_be_first(const lun_mods *mods, bool counts_attached) {
  for (uint32_t i = 0; i < mods->list.count; i++) {
    const lun_mod *mod = mods->list.items[i];
    bool is_inspector = mod->options.trusted && lun_string_is(mod->id, LUN_INSPECTOR_ID);
    if (!is_inspector && (counts_attached || !mod->is_attached)) return false;
  }
  return true;
}

typedef struct grant_call {
  const lun_mod_options *options;
  const char *mod;
  lun_permission permission;
  bool is_granted;
} grant_call;

static void run_grant(void *user) {
  grant_call *call = user;
  call->is_granted = call->options->grant(call->options->user, call->mod, call->permission);
}

static bool is_granted(const lun_mod_options *options, const lun_mod_run *run, lun_permission permission) {
  if (!(run->manifest.permissions & permission)) return false;
  if (options->permissions & permission) return true;
  grant_call call = {.options = options, .mod = run->package->id->text, .permission = permission};
  if (options->grant) lun_call_host(run->package->env, "`grant`", run_grant, &call);
  return call.is_granted;
}

void lun_permissions_decide(const lun_mod_options *options, const lun_mod_run *run) {
  lun_package *package = run->package;
  package->is_stranger = !options->trusted && options->role != LUN_ROLE_GAME;
  if (!package->is_stranger) return;
  package->asked = (uint8_t)run->manifest.permissions;
  package->offered = (uint8_t)options->permissions;
  for (int i = 0; lun_permission_names[i]; i++) {
    lun_permission permission = (lun_permission)(1 << i);
    if (!is_granted(options, run, permission)) package->denied |= permission;
  }
}
