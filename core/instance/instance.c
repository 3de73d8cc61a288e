// Making and ending an instance, and the settings that belong to all of it.
#include "instance/stages.h"

#include "input/text_input.h"
#include "instance/metrics.h"
#include "menu/manners.h"
#include "mod/store.h"
#include "reactive/garbage.h"
#include "text/fonts.h"
#include "text/unicode.h"
#include "view/restyle.h"

static lun_cancel_result cancel(void *user) { return lun_menus_cancel(&((lun_instance *)user)->menus); }
static void settle(void *user) { lun_instance_settle(user); }

static void players_changed(void *user) { lun_menus_follow_players(&((lun_instance *)user)->menus); }

static void end_waits(void *user) { lun_menus_end_restricted_waits(&((lun_instance *)user)->menus); }

static lun_preferences get_preferences(void *user) {
  const lun_instance *instance = user;
  return (lun_preferences){.language = instance->locale.language,
                           .reduces_motion = instance->tree.reduces_motion};
}

static void switch_language(lun_instance *instance, const lun_language *language) {
  if (lun_locale_switch(&instance->locale, language))
    lun_restyle_for_language(&instance->tree, lun_is_rtl_language(language->tags[0]));
}

static void set_preferences(void *user, const lun_preferences *preferences) {
  lun_instance *instance = user;
  switch_language(instance, &preferences->language);
  lun_instance_reduce_motion(instance, preferences->reduces_motion);
}

// False when out of memory.
static bool init(lun_instance *instance, lun_allocator allocator, lun_logger logger) {
  lun_env *env = &instance->env;
  lun_graph *graph = &instance->graph;
  lun_tree *tree = &instance->tree;
  lun_env_init(env, allocator, logger);
  graph->env = env;
  instance->library = (lun_library){.graph = graph, .fonts = &instance->fonts};
  lun_locale_init(&instance->locale, &instance->library, &tree->shortcuts);
  *tree = (lun_tree){.env = env, .graph = graph};
  lun_dispatcher_init(&instance->dispatcher, tree, &instance->saves,
                      (lun_input_host){.cancel = cancel,
                                       .end_waits = end_waits,
                                       .players_changed = players_changed,
                                       .settle = settle,
                                       .user = instance});
  instance->bus = (lun_bus){.graph = graph};
  instance->menus = (lun_menus){.tree = tree, .input = &instance->dispatcher.shared, .bus = &instance->bus};
  instance->saves.graph = graph;
  lun_saves_find_default_folder(&instance->saves, NULL); // a failure is reported by the first save
  instance->store = lun_store_create(graph);
  lun_mods_init(&instance->mods, &instance->menus, &instance->library, instance->store);
  instance->mods.preferences =
      (lun_preferences_hook){.get = get_preferences, .set = set_preferences, .user = instance};
  if (!lun_stages_open(instance)) return false;
  instance->host_functions = lun_table_create(graph);
  instance->metrics = lun_metrics_create(graph);
  if (!instance->host_functions || !instance->metrics) return false;
  if (!lun_dispatcher_open(&instance->dispatcher)) return false;
  if (!lun_builtin_events_open(&instance->builtin_events, &instance->bus)) return false;
  return lun_instance_reduce_motion(instance, false);
}

lun_instance *lun_instance_create(lun_allocator allocator, lun_logger logger, lun_error *error) {
  lun_instance *instance = lun_allocate_unpooled(allocator, sizeof *instance);
  if (!instance) {
    lun_out_of_memory(error);
    return NULL;
  }
  if (init(instance, allocator, logger)) return instance;
  lun_out_of_memory(error);
  lun_instance_destroy(instance);
  return NULL;
}

void lun_instance_destroy(lun_instance *instance) {
  lun_tree *tree = &instance->tree;
  lun_menus_free(&instance->menus);
  lun_mods_free(&instance->mods);
  lun_garbage_break_all(&instance->graph);
  lun_tree_free(tree);
  lun_builtin_events_free(&instance->builtin_events);
  lun_bus_free(&instance->bus);
  lun_release(&instance->graph, lun_wrap(LUN_TABLE, instance->store));
  lun_release(&instance->graph, lun_wrap(LUN_TABLE, instance->host_functions));
  lun_rect_readers_free(&instance->rect_readers, tree);
  lun_saves_free(&instance->saves);
  lun_stages_free(instance);
  lun_dispatcher_free(&instance->dispatcher);
  lun_locale_free(&instance->locale);
  lun_library_free(&instance->library);
  lun_fonts_free(&instance->fonts);
  lun_release(&instance->graph, lun_wrap(LUN_TABLE, instance->metrics));
  lun_graph_free(&instance->graph);
  lun_probe_free(&instance->probe);
  lun_batches_free(&instance->env.heap, &instance->batches);
  lun_env_free(&instance->env);
  lun_free_unpooled(instance->env.heap.allocator, instance, sizeof *instance);
}

void lun_instance_set_display(lun_instance *instance, lun_display display) {
  display = lun_display_checked(display, LUN_MAX_DISPLAY_SIDE);
  instance->display = display;
  // A minimised window keeps its layout, and with it every scroll position.
  if (display.width == 0 || display.height == 0) return;
  lun_canvas canvas = lun_canvas_of(display);
  lun_layout_set_canvas(&instance->layout, canvas.width, canvas.height, canvas.safe_area);
  lun_painter_set_target(&instance->painter, display.width, display.height, canvas.scale);
  lun_metrics_publish(&instance->graph, instance->metrics, display, canvas);
  instance->builtin_events.metrics_changed = true;
}

lun_display lun_instance_display(const lun_instance *instance) { return instance->display; }

float lun_instance_scale(const lun_instance *instance) { return instance->painter.scale; }

bool lun_instance_set_language(lun_instance *instance, const char *tag, lun_error *error) {
  lun_language language;
  if (!lun_language_parse(tag, &language, error)) return false;
  switch_language(instance, &language);
  return true;
}

const char *lun_instance_language(const lun_instance *instance) { return instance->locale.language.tags[0]; }

void lun_instance_set_game_speed(lun_instance *instance, double speed) {
  static const double FASTEST = 1e6;
  instance->timers.game_speed = speed > 0 ? fmin(speed, FASTEST) : 0;
}

void lun_instance_set_storage(lun_instance *instance, lun_storage storage) { instance->saves.host = storage; }

void lun_instance_set_clipboard(lun_instance *instance, lun_clipboard clipboard) {
  instance->dispatcher.shared.clipboard = clipboard;
}

void lun_instance_set_feedback(lun_instance *instance, lun_feedback feedback) {
  instance->dispatcher.shared.feedback = feedback;
}

void lun_instance_set_text_input(lun_instance *instance, lun_text_input text_input) {
  lun_player *player = instance->dispatcher.typist;
  lun_text_input_stop(player);
  player->typing.host = text_input;
}

bool lun_instance_reduce_motion(lun_instance *instance, bool reduces) {
  if (reduces != instance->tree.reduces_motion) {
    instance->tree.reduces_motion = reduces;
    lun_restyle_text(&instance->tree);
  }
  return lun_table_put(&instance->graph, instance->dispatcher.shared.status, "reduced_motion",
                       lun_boolean(reduces));
}
