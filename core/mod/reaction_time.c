#include "mod/reaction_time.h"

#include "mod/package.h"

enum { RUNS_PER_SAMPLE = 64 };

// These are multiples of the mod's limit for one call. A sample is capped, so that a single large change,
// such as a long list's, never halts a mod.
static const double LONGEST_SAMPLE = 0.5, MOST_PER_FRAME = 5;

static void charge(lun_mods *mods, const lun_mod *mod, double seconds) {
  lun_mod_run *run = mod->run;
  run->reaction_seconds += fmin(seconds, mod->options.time_limit * LONGEST_SAMPLE);
  double allowed = mod->options.time_limit * MOST_PER_FRAME + lun_clock_tolerance(&mods->env->clock);
  if (run->reaction_seconds <= allowed) return;
  mods->runtime->overran(run);
  mods->reaction_clock.refused_actor = lun_package_actor_number(run->package);
}

// The time since the last sample goes to the mod whose reaction is about to run.
static void sample(lun_mods *mods, uint32_t actor) {
  lun_reaction_clock *clock = &mods->reaction_clock;
  // A reaction that runs inside a call into a script is timed as a part of that call.
  if (mods->env->actor) {
    lun_reaction_clock_restart(mods);
    return;
  }
  double now = lun_thread_seconds(&mods->env->clock);
  double taken = clock->sampled_at > 0 ? now - clock->sampled_at : 0;
  clock->sampled_at = now;
  for (uint32_t i = 0; i < mods->list.count; i++) {
    const lun_mod *mod = mods->list.items[i];
    if (lun_package_actor_number(mod->run->package) == actor) charge(mods, mod, taken);
  }
}

bool lun_reaction_may_run(void *user, uint32_t actor) {
  lun_mods *mods = user;
  assert(actor != 0);
  if (++mods->reaction_clock.runs % RUNS_PER_SAMPLE == 0) sample(mods, actor);
  return actor != mods->reaction_clock.refused_actor;
}

void lun_reaction_clock_end_frame(lun_mods *mods) {
  for (uint32_t i = 0; i < mods->list.count; i++) mods->list.items[i]->run->reaction_seconds = 0;
  mods->reaction_clock.refused_actor = 0;
}
