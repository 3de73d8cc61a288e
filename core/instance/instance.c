#include "instance/instance.h"

#include "animation/sprites.h"
#include "input/focus.h"
#include "input/text_input.h"
#include "instance/metrics.h"
#include "layout/bounds.h"
#include "reactive/store.h"
#include "template/registry.h"
#include "text/fonts.h"
#include "view/cascade.h"
#include "view/restyle.h"
#include "view/theme.h"

static void lose_focus(void *user) { lun_focus_set(&((lun_instance *)user)->dispatcher, NULL); }
static void unmount(void *user, lun_view *subtree) { lun_unpaint(&((lun_instance *)user)->painter, subtree); }

bool lun_instance_init(lun_instance *instance, lun_allocator allocator, lun_logger logger, lun_error *error) {
  lun_env *env = &instance->env;
  lun_graph *graph = &instance->graph;
  lun_tree *tree = &instance->tree;
  memset(instance, 0, sizeof *instance);
  lun_env_init(env, allocator, logger);
  graph->env = env;
  instance->library = (lun_library){.graph = graph, .fonts = &instance->fonts};
  lun_locale_init(&instance->locale, &instance->library);
  *tree = (lun_tree){.env = env,
                     .graph = graph,
                     .fonts = &instance->fonts,
                     .library = &instance->library,
                     .observer = {lose_focus, unmount, instance},
                     .styles.graph = graph};
  instance->layout.tree = tree;
  instance->dispatcher =
      (lun_dispatcher){.tree = tree, .cancel = lun_menus_cancel, .cancel_user = &instance->menus};
  instance->menus = (lun_menus){.tree = tree, .dispatcher = &instance->dispatcher};
  instance->saves.graph = graph;
  instance->store = lun_store_create(graph);
  instance->factory = (lun_factory){.tree = tree, .layout = &instance->layout, .store = instance->store};
  bool ok = instance->store && lun_fonts_init(&instance->fonts, env) && lun_cascade_init(&tree->styles) &&
            lun_theme_load_default(tree, NULL) && lun_painter_init(&instance->painter, tree) &&
            lun_tree_open(tree) && (instance->metrics = lun_metrics_create(graph));
  return ok || lun_out_of_memory(error);
}

void lun_instance_free(lun_instance *instance) {
  lun_tree *tree = &instance->tree;
  lun_menus_free(&instance->menus);
  lun_tree_free(tree);
  lun_registry_free(&instance->factory);
  lun_release(&instance->graph, lun_wrap(LUN_TABLE, instance->store));
  lun_saves_free(&instance->saves);
  lun_theme_remove(tree, NULL);
  LUN_ARRAY_FREE(&instance->env.heap, tree->styles.theme);
  lun_set_free(&instance->env.heap, &tree->styles.shared);
  lun_dispatcher_free(&instance->dispatcher);
  lun_painter_free(&instance->painter);
  lun_layout_free(&instance->layout);
  lun_locale_free(&instance->locale);
  lun_library_free(&instance->library);
  lun_fonts_free(&instance->fonts);
  lun_release(&instance->graph, lun_wrap(LUN_TABLE, instance->metrics));
  lun_graph_free(&instance->graph);
  lun_env_free(&instance->env);
}

void lun_instance_set_display(lun_instance *instance, lun_display display) {
  instance->display = display = lun_display_checked(display, LUN_MAX_DISPLAY_SIDE);
  // A minimised window keeps its layout, and with it every scroll position.
  if (display.width == 0 || display.height == 0) return;
  lun_canvas canvas = lun_canvas_of(display);
  lun_layout_set_canvas(&instance->layout, canvas.width, canvas.height, canvas.safe_area);
  lun_painter_set_target(&instance->painter, display.width, display.height, canvas.scale);
  lun_metrics_publish(&instance->graph, instance->metrics, display, canvas);
}

bool lun_instance_set_language(lun_instance *instance, const char *tag, lun_error *error) {
  lun_language language;
  if (!lun_language_parse(tag, &language, error)) return false;
  if (lun_locale_switch(&instance->locale, &language)) lun_restyle_text(&instance->tree);
  return true;
}

static bool is_settled(const lun_instance *instance) {
  const lun_tree *tree = &instance->tree;
  return !instance->graph.pending.count && !tree->layout_queue.count && !instance->layout.safe_area_moved &&
         !tree->bounds_stale && !tree->input_stale;
}

static void update_geometry(lun_instance *instance) {
  lun_layout_update(&instance->layout);
  lun_bounds_update(&instance->tree);
}

static void settle(lun_instance *instance) {
  // A view that hover moves from under the pointer would go to and fro for ever.
  int hover_changes = 0;
  for (int round = 0; !is_settled(instance); round++) {
    if (round == LUN_MAX_ROUNDS) {
      if (instance->graph.pending.count) lun_graph_abandon(&instance->graph);
      update_geometry(instance);
      return;
    }
    if (instance->graph.pending.count) lun_graph_flush(&instance->graph);
    if (instance->graph.pending.count) continue;
    update_geometry(instance);
    lun_handle hovered = lun_hovered(&instance->dispatcher);
    if (instance->tree.input_stale) lun_dispatcher_refresh(&instance->dispatcher, hover_changes < 2);
    hover_changes += hovered != lun_hovered(&instance->dispatcher);
  }
}

bool lun_instance_input(lun_instance *instance, lun_input input) {
  if (!isfinite(input.x + input.y + input.wheel_x + input.wheel_y + input.width + input.height)) return false;
  // Each event meets the screen as the one before it left it.
  settle(instance);
  input.x /= instance->painter.scale;
  input.y /= instance->painter.scale;
  input.width /= instance->painter.scale;
  input.height /= instance->painter.scale;
  return lun_dispatcher_send(&instance->dispatcher, &input);
}

lun_display_list *lun_instance_display_list(lun_instance *instance) {
  update_geometry(instance);
  lun_paint(&instance->painter);
  return &instance->painter.list;
}

void lun_instance_finish_loading(lun_instance *instance) {
  lun_library_poll(&instance->library, true);
  lun_sprites_step(&instance->tree, 0);
}

void lun_instance_update(lun_instance *instance, double dt) {
  lun_heap *heap = &instance->env.heap;
  if (!(dt >= 0 && dt < INFINITY)) dt = 0;
  lun_menus_step(&instance->menus, dt);
  lun_dispatcher_step(&instance->dispatcher, dt);
  if (instance->library.decoding.count) lun_library_poll(&instance->library, false);
  instance->animation_left = lun_sprites_step(&instance->tree, dt);
  settle(instance);
  bool changed = instance->tree.canvas->flags & LUN_LINKED;
  lun_paint(&instance->painter);
  if (changed || instance->dispatcher.focus != instance->dispatcher.typing.edit)
    lun_text_input_report(&instance->dispatcher, instance->painter.scale);
  lun_menus_sweep(&instance->menus);
  lun_tree_sweep(&instance->tree);
  if (instance->has_leftovers) lun_library_trim(&instance->library, false);
  instance->has_leftovers = false;
  if (heap->exhausted) lun_report(&instance->env, "out of memory: part of the screen may be missing");
  heap->exhausted = false;
  instance->last_layouts = instance->layout.count;
  instance->last_bytes = instance->painter.bytes;
  instance->last_allocations = heap->allocations - instance->counted_allocations;
  instance->counted_allocations = heap->allocations;
  instance->last_paragraphs = instance->fonts.paragraphs_laid_out;
  instance->layout.count = instance->fonts.paragraphs_laid_out = 0;
  instance->painter.bytes = 0;
}
