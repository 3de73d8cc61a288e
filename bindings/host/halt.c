// Names, slows down and halts the mods that take too much of the game's frames.
#include "host/ui.h"

#include "mod/reaction_time.h"

// A sanitizer makes all code many times slower, which is no fault of a mod's.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
static const double BUILD_SLOWDOWN = 20;
#else
static const double BUILD_SLOWDOWN = 1;
#endif

// Costs are timed by the wall clock, which is quick to read, but also runs while the thread does not. So for
// this many frames after a mod has taken that part of its budget, the thread's own clock bounds them.
enum { FRAMES_TO_WATCH = 600 };
static const double PART_TO_WATCH = 0.25;
// A coarse thread clock stands still for some frames and makes up for it in others. So what the mods have not
// been charged of one frame's time is carried to the next, up to this many of the clock's steps.
enum { MOST_CARRIED_STEPS = 8 };
// Frames in which no mod does anything are counted in batches, so that they cost next to nothing.
enum { MOST_IDLE_FRAMES = 63 };

// The time for which the thread has run since the last frame ended, or infinity if that is not known.
static double take_thread_time(lun_ui *ui) {
  lun_env *env = ui->mods->env;
  double slowdown = env->clock.simulated ? 1 : BUILD_SLOWDOWN;
  double now = lun_thread_seconds(&env->clock) / slowdown + env->simulated_seconds;
  // The instance may have moved to another thread, whose clock is behind.
  double taken = ui->thread_time > 0 && now >= ui->thread_time ? now - ui->thread_time : INFINITY;
  ui->thread_time = now;
  return taken;
}

static double carried_thread_time(const lun_ui *ui) {
  double most = MOST_CARRIED_STEPS * ui->mods->env->clock.step;
  if (ui->unspent_thread_time > most) return most;
  return ui->unspent_thread_time > 0 ? ui->unspent_thread_time : 0;
}

static void report_halt(const lun_mod *mod, bool is_over_budget) {
  const lun_sandbox *sandbox = &mod->run->script->sandbox;
  lun_error reason;
  if (is_over_budget)
    lun_error_set(&reason, "stays over its budget of %g ms a frame", mod->options.frame_budget * 1000);
  else if (sandbox->overworked)
    lun_error_set(&reason, "took more than %d ms of one frame",
                  (int)(sandbox->time_limit * LUN_CALLS_A_FRAME * 1000));
  else
    lun_error_set(&reason, "ran out of time %d times", LUN_MOST_STOPS);
  lun_report_about(mod->mods->env, mod->id->text, "%s: the mod %s, and is halted until it is reloaded",
                   mod->id->text, reason.message);
}

// The script is closed, since its menus would otherwise keep the input and never close.
static void halt(const lun_mod *mod) {
  lun_mod_script *self = mod->run->script;
  bool is_over_budget = self->script->budget.standing == LUN_HALTED;
  self->sandbox.overworked |= is_over_budget; // so that none of its closing hooks runs
  lun_script_close(self->script);
  self->sandbox.core_bytes = 0;
  self->script->budget = (lun_budget){.standing = LUN_HALTED};
  report_halt(mod, is_over_budget);
}

static void report_standing(const lun_mod *mod, const lun_budget *budget) {
  if (budget->standing == LUN_HALTED) return;
  lun_report_about(mod->mods->env, mod->id->text,
                   "%s: the mod takes %.1f ms a frame, over its budget of %g ms, and %s", mod->id->text,
                   lun_budget_average(budget) * 1000, mod->options.frame_budget * 1000,
                   budget->standing == LUN_SLOWED ? "is slowed down" : "will be slowed down if that goes on");
}

// One of the game's own mods is only named, and once, since the game may well mean it to be that slow.
static void excuse(const lun_mod *mod, lun_budget *budget) {
  budget->standing = LUN_IN_BUDGET;
  budget->pace = (lun_pace){0};
  if (budget->was_excused) return;
  budget->was_excused = true;
  lun_error note;
  lun_error_set(&note,
                "%s: the mod takes %.1f ms a frame, over its budget of %g ms, but is not slowed down, since "
                "it is the game's own",
                mod->id->text, lun_budget_average(budget) * 1000, mod->options.frame_budget * 1000);
  lun_log_about(mod->mods->env, mod->id->text, LUN_LOG_WARNING, note.message);
}

static void charge_frame(lun_ui *ui, const lun_mod *mod, double dt, double thread_time) {
  lun_package *package = mod->run->package;
  lun_budget *budget = &mod->run->script->script->budget;
  double cost = budget->frame_cost + package->view_seconds;
  budget->frame_cost = package->view_seconds = 0;
  double allowed = package->confined ? mod->options.frame_budget : 0;
  if (allowed > 0 && cost > allowed * PART_TO_WATCH) {
    if (!ui->frames_to_watch) take_thread_time(ui);
    ui->frames_to_watch = FRAMES_TO_WATCH;
  }
  if (ui->idle_frames) lun_budget_add_idle_frames(budget, ui->idle_frames, ui->idle_seconds);
  lun_standing before = budget->standing;
  if (cost > thread_time) cost = thread_time;
  ui->unspent_thread_time -= cost;
  lun_budget_end_frame(budget, cost, dt, allowed);
  if (budget->standing <= before) return;
  if (package->is_stranger)
    report_standing(mod, budget);
  else
    excuse(mod, budget);
}

static void end_frame_of_all(lun_ui *ui, double dt) {
  lun_mods *mods = ui->mods;
  double thread_time = ui->frames_to_watch ? take_thread_time(ui) : INFINITY;
  thread_time += carried_thread_time(ui);
  ui->unspent_thread_time = thread_time;
  size_t bytes_near_limits = 0;
  bool has_slow_mods = false;
  mods->env->failed_actor = NULL; // what is reported here is no part of any mod's share of the log
  for (uint32_t i = 0; i < mods->list.count; i++)
    bytes_near_limits += lun_sandbox_bytes_near_limit(&mods->list.items[i]->run->script->sandbox);
  for (uint32_t i = 0; i < mods->list.count; i++) {
    const lun_mod *mod = mods->list.items[i];
    lun_mod_script *self = mod->run->script;
    lun_budget *budget = &self->script->budget;
    if (!self->script->instance) {
      mod->run->package->view_seconds = 0;
      budget->has_worked = false;
      continue;
    }
    // The frame after a stop is not passed over, since a quiet one may forgive that.
    budget->has_worked = self->sandbox.stopped_this_frame;
    lun_sandbox_end_frame(&self->sandbox, bytes_near_limits, !mod->run->package->is_stranger);
    charge_frame(ui, mod, dt, thread_time);
    if (lun_sandbox_is_halted(&self->sandbox) || budget->standing == LUN_HALTED) halt(mod);
    has_slow_mods |= budget->pace.is_over_budget || budget->pace.missed_seconds > 0;
  }
  mods->graph->has_slow_mods = has_slow_mods;
  ui->idle_frames = 0;
  ui->idle_seconds = 0;
  if (ui->frames_to_watch) ui->frames_to_watch--;
  lun_reaction_clock_end_frame(mods);
}

static bool has_any_worked(const lun_mods *mods) {
  for (uint32_t i = 0; i < mods->list.count; i++) {
    const lun_mod_run *run = mods->list.items[i]->run;
    if (run->script->script->budget.has_worked || run->package->view_seconds > 0) return true;
  }
  return false;
}

void lun_end_mods_frame(lun_ui *ui, double dt) {
  if (ui->idle_frames == MOST_IDLE_FRAMES || ui->mods->graph->has_slow_mods || has_any_worked(ui->mods)) {
    end_frame_of_all(ui, dt);
    return;
  }
  ui->idle_frames++;
  ui->idle_seconds += dt;
}
