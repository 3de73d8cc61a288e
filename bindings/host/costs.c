// Times the mods' bindings, and tells the host what each mod costs.
#include "host/ui.h"

#include "mod/package.h"

#include <lunette/costs.h>

static lun_script *script_numbered(const lun_mods *mods, uint32_t number) {
  for (uint32_t i = 0; number && i < mods->list.count; i++) {
    const lun_mod_run *run = mods->list.items[i]->run;
    if (lun_package_actor_number(run->package) == number) return run->script->script;
  }
  return NULL;
}

void lun_time_reactions_of(void *user, uint32_t creator) {
  lun_ui *ui = user;
  lun_env *env = ui->mods->env;
  double now = lun_wall_seconds(&env->clock);
  if (env->reacting_actor) {
    lun_script *last = LUN_CONTAINER(env->reacting_actor, lun_script, actor);
    lun_script_charge(last, now - ui->reactions_began, ui->charged_before_reactions);
    if (last->sandbox) lun_sandbox_stop_reacting(last->sandbox, now);
  }
  lun_script *next = script_numbered(ui->mods, creator);
  env->reacting_actor = next ? &next->actor : NULL;
  env->is_locale_plain = false;
  if (!next) return;
  ui->reactions_began = now;
  ui->charged_before_reactions = lun_script_charged(next);
}

lun_mod_cost lun_get_mod_cost(const lun_mod *mod) {
  if (!mod || !mod->run) return (lun_mod_cost){0};
  const lun_mod_script *self = mod->run->script;
  const lun_package *package = mod->run->package;
  const lun_budget *budget = &self->script->budget;
  mod->mods->env->times_trusted_mods = true;
  return (lun_mod_cost){.average_seconds = lun_budget_average(budget),
                        .last_frame_seconds = self->ui->idle_frames ? 0 : budget->last_frame_cost,
                        .lua_bytes = self->sandbox.bytes,
                        .core_bytes = self->sandbox.core_bytes,
                        .texture_bytes = package->pixels.used,
                        .views = package->views.used,
                        .is_over_budget = budget->pace.is_over_budget,
                        .is_slowed = budget->standing == LUN_SLOWED,
                        .is_halted = budget->standing == LUN_HALTED};
}
