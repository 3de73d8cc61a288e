#include "host/ui.h"

#include "lua/linkage.h"
#include "menu/validate.h"
#include "mod/reaction_time.h"
#include "mod/watch.h"
#include "text/system_fonts.h"

// The log's time passes even while the host passes none.
static const double SHORTEST_FRAME = 0.001;
enum { FRAMES_BEFORE_FONTS = 8 };

static void free_handle(lun_ui *ui) {
  lun_host_allocator allocator = ui->allocator;
  lun_free_unpooled(lun_guarded_allocator(&allocator), ui, sizeof *ui);
}

lun_ui *lun_create(const lun_config *config, lun_error *error) {
  if (!lun_check_linked_lua(error)) return NULL;
  lun_config given = config ? *config : (lun_config){0};
  lun_host_allocator allocator = {.given = given.allocator, .guard = given.guard};
  lun_ui *ui = lun_allocate_unpooled(lun_guarded_allocator(&allocator), sizeof *ui);
  if (!ui) {
    lun_out_of_memory(error);
    return NULL;
  }
  ui->allocator = allocator;
  lun_instance *instance = lun_instance_create(lun_guarded_allocator(&ui->allocator), given.logger, error);
  if (!instance) {
    free_handle(ui);
    return NULL;
  }
  ui->instance = instance;
  ui->mods = lun_instance_mods(instance);
  lun_mods_use_runtime(ui->mods, &lun_lua_runtime, ui);
  ui->mods->graph->turn_hook = (lun_turn_hook){.turn_to = lun_time_reactions_of, .user = ui};
  ui->frames_until_fonts = FRAMES_BEFORE_FONTS;
  ui->watch_files = given.watch_files;
  ui->validate_vulkan = given.validate_vulkan;
  lun_instance_env(instance)->guard = given.guard;
  lun_set_clipboard(ui, given.clipboard);
  lun_set_display(ui, given.display);
  return ui;
}

static bool is_free_or_report(lun_ui *ui, const char *call) {
  if (!ui) return false;
  lun_error error;
  if (lun_ui_is_free(ui, &error)) return true;
  lun_report(lun_instance_env(ui->instance), "%s: %s", call, error.message);
  return false;
}

void lun_destroy(lun_ui *ui) {
  if (!is_free_or_report(ui, __func__)) return;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_mods *mods = ui->mods;
  while (mods->list.count) lun_mods_unload(mods->list.items[mods->list.count - 1]);
  lun_export_memory_free(graph, &ui->exported);
  lun_scope_clear(graph, &ui->subscriptions);
  // The host's functions and views reach the handle as the instance frees them.
  lun_instance_destroy(ui->instance);
  lun_free_ended_subscriptions(ui);
  free_handle(ui);
}

void lun_set_display(lun_ui *ui, lun_display display) {
  if (ui) lun_instance_set_display(ui->instance, display);
}

lun_display lun_get_display(const lun_ui *ui) {
  return ui ? lun_instance_display(ui->instance) : (lun_display){0};
}

bool lun_send_input(lun_ui *ui, const lun_input *input) {
  if (!input || !is_free_or_report(ui, __func__)) return false;
  ui->in_frame = true;
  lun_reaction_clock_restart(ui->mods);
  bool taken = lun_instance_input(ui->instance, *input);
  ui->in_frame = false;
  return taken;
}

static void end_frame(lun_ui *ui, double dt) {
  lun_env *env = ui->mods->env;
  lun_end_mods_frame(ui, dt);
  // The host may change its locale before the next frame.
  if (env->script_locale) lun_os_locale_free(&env->script_locale);
  env->log.now += dt > SHORTEST_FRAME ? dt : SHORTEST_FRAME;
  // With no mod, each error comes of a call that the host has made, and it is told of each.
  env->log.counts_repeats = ui->mods->list.count > 0;
  if (env->log.repeat_count) lun_log_tell_counts(env);
}

// Chat or a player's name may need an installed font at any time, and the frame would then wait for the
// system to list them. So that begins on another thread, once the game's first frames are out of the way.
static void prepare_fonts(lun_ui *ui) {
  ui->frames_until_fonts--;
  if (!ui->frames_until_fonts) lun_system_fonts_prepare(lun_instance_fonts(ui->instance));
}

void lun_update(lun_ui *ui, double dt) {
  if (!is_free_or_report(ui, __func__)) return;
  if (ui->watch_files) lun_watch_files(ui->mods);
  ui->in_frame = true;
  lun_reaction_clock_restart(ui->mods);
  if (!(dt >= 0 && dt < INFINITY)) dt = 0;
  if (ui->frames_until_fonts) prepare_fonts(ui);
  lun_instance_update(ui->instance, dt);
  end_frame(ui, dt);
#ifdef LUN_VALIDATOR
  lun_menus_validate(lun_instance_menus(ui->instance));
#endif
  if (ui->cursor_hook.set) lun_cursor_report(ui);
  ui->in_frame = false;
}

void lun_finish_loading(lun_ui *ui) {
  if (ui) lun_instance_finish_loading(ui->instance);
}

bool lun_is_animating(const lun_ui *ui) { return ui && lun_instance_is_animating(ui->instance); }

lun_display_list *lun_ui_display_list(lun_ui *ui) { return lun_instance_damaged_display_list(ui->instance); }

lun_stats lun_get_stats(lun_ui *ui) {
  if (!ui) return (lun_stats){0};
  lun_stats stats = lun_instance_stats(ui->instance);
  const lun_mods *mods = ui->mods;
  stats.reloads = mods->reloads;
  for (uint32_t i = 0; i < mods->list.count; i++)
    stats.lua_bytes += mods->list.items[i]->run->script->sandbox.bytes;
  return stats;
}
