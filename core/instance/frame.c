// A frame: the stages in their order, repeated until they settle.
#include "instance/stages.h"

#include "animation/sprites.h"
#include "input/focus.h"
#include "input/speech.h"
#include "instance/validate.h"
#include "layout/bounds.h"
#include "menu/cursors.h"
#include "menu/toasts.h"
#include "mod/protection.h"
#include "paint/moving_letters.h"
#include "paint/order.h"
#include "reactive/garbage.h"
#include "text/fonts.h"
#include "text/system_fonts.h"
#include "view/images.h"
#include "view/restyle.h"

// A load may yet fail, so no other mod's view gets its images until it is over.
static bool has_stale_images(const lun_instance *instance) {
  return instance->library.has_changes && !instance->mods.is_busy;
}

static void lay_out(lun_instance *instance) {
  if (has_stale_images(instance)) lun_tree_refresh_images(&instance->tree);
  lun_layout_update(&instance->layout);
}

static bool is_settled(const lun_instance *instance) {
  const lun_tree *tree = &instance->tree;
  return !instance->graph.pending.count && !tree->layout_queue.count && !instance->layout.safe_area_moved &&
         !tree->bounds_stale && !tree->input_stale && !instance->animator.entering.count &&
         !has_stale_images(instance);
}

static void update_geometry(lun_instance *instance) {
  double *outer = lun_probe_enter(&instance->probe, LUN_IN_LAYOUT);
  lay_out(instance);
  lun_bounds_update(&instance->tree);
  lun_meter_switch(&instance->probe.stages, outer);
}

static void flush(lun_instance *instance) {
  double *outer = lun_probe_enter(&instance->probe, LUN_IN_BINDINGS);
  lun_graph_flush(&instance->graph);
  lun_meter_switch(&instance->probe.stages, outer);
}

static void stop_settling(lun_instance *instance) {
  bool had_effects = instance->graph.pending.count > 0;
  bool found_cycle = had_effects && lun_graph_break_cycles(&instance->graph);
  update_geometry(instance);
  // A cycle that leads through layout shows only now.
  if (had_effects && !found_cycle && instance->graph.pending.count) lun_graph_abandon(&instance->graph);
}

// It changes when any player's pointer comes to another view.
static lun_handle hover_sum(const lun_instance *instance) {
  lun_handle sum = 0;
  LUN_EACH_PLAYER (player, &instance->dispatcher.shared) sum += lun_hovered(player);
  return sum;
}

static void settle(lun_instance *instance) {
  // A view that hover moves from under the pointer would go to and fro for ever.
  int hover_changes = 0;
  for (int round = 0; !is_settled(instance); round++) {
    if (round == LUN_MAX_ROUNDS) {
      stop_settling(instance);
      return;
    }
    if (instance->graph.pending.count) flush(instance);
    if (instance->graph.pending.count) continue;
    // An entrance starts from the size that the view would have.
    if (instance->animator.entering.count) {
      lun_layout_update(&instance->layout);
      // A virtual list that has just learnt its size has more rows to come, and all take turns together.
      bool may_get_more = instance->graph.pending.count && round < LUN_MAX_ROUNDS / 2;
      if (!may_get_more) lun_animator_play_entrances(&instance->animator);
    }
    update_geometry(instance);
    if (instance->rect_readers.count) lun_rect_readers_check(&instance->rect_readers, &instance->tree);
    lun_handle hovered = hover_sum(instance);
    if (instance->tree.input_stale) lun_dispatcher_refresh(&instance->dispatcher, hover_changes < 2);
    hover_changes += hovered != hover_sum(instance);
    // A view that answers each size with another goes on in the next frame, and leaves others their rounds.
    if (instance->tree.resized.count && round < LUN_MAX_ROUNDS / 2) lun_dispatch_resizes(&instance->tree);
  }
}

// Bindings and effects run for no player, even in the middle of one's input.
void lun_instance_settle(lun_instance *instance) {
  if (is_settled(instance)) return;
  int acting_player = instance->tree.acting_player;
  instance->tree.acting_player = 0;
  settle(instance);
  instance->tree.acting_player = acting_player;
}

bool lun_instance_input(lun_instance *instance, lun_input input) {
  if (!isfinite(input.x + input.y + input.wheel_x + input.wheel_y + input.width + input.height + input.force +
                input.radius + input.value + input.time))
    return false;
  lun_probe_enter(&instance->probe, LUN_IN_INPUT);
  // Each event meets the screen as the one before it left it.
  lun_instance_settle(instance);
  input.x /= instance->painter.scale;
  input.y /= instance->painter.scale;
  input.width /= instance->painter.scale;
  input.height /= instance->painter.scale;
  input.radius /= instance->painter.scale;
  bool taken = lun_dispatcher_send(&instance->dispatcher, &input);
  if (input.type == LUN_WINDOW_FOCUS || input.type == LUN_WINDOW_BLUR)
    lun_builtin_events_send(&instance->builtin_events, LUN_TOPIC_WINDOW_FOCUS,
                            lun_boolean(input.type == LUN_WINDOW_FOCUS));
  lun_meter_switch(&instance->probe.stages, NULL);
  return taken;
}

lun_display_list *lun_instance_display_list(lun_instance *instance) {
  update_geometry(instance);
  lun_paint(&instance->painter);
  return &instance->painter.list;
}

lun_display_list *lun_instance_damaged_display_list(lun_instance *instance) {
  lun_display_list *list = lun_instance_display_list(instance);
  lun_order_find_damage(&instance->painter);
  return list;
}

void lun_instance_lay_out(lun_instance *instance) { lay_out(instance); }

void lun_instance_track_rect(lun_instance *instance, lun_view *view) {
  lun_rect_readers_add(&instance->rect_readers, &instance->tree, view);
}

void lun_instance_collect_leftovers(lun_instance *instance) { instance->has_leftovers = true; }

bool lun_instance_is_animating(const lun_instance *instance) {
  return instance->menus.is_waiting || instance->animation_left > 0 ||
         lun_animator_is_busy(&instance->animator) || lun_factory_has_work(&instance->factory) ||
         lun_dispatcher_is_moving(&instance->dispatcher) ||
         lun_glyph_queue_is_busy(&instance->painter.glyphs);
}

lun_glyph_queue *lun_instance_glyphs(lun_instance *instance) { return &instance->painter.glyphs; }

void lun_instance_finish_loading(lun_instance *instance) {
  lun_glyph_queue_finish(&instance->painter.glyphs);
  lun_library_poll(&instance->library, true);
  lun_sprites_step(&instance->animator, 0);
}

static void take_up_new_fonts(lun_instance *instance) {
  lun_fonts_choose_anew(&instance->fonts);
  lun_restyle_text(&instance->tree);
}

static void step(lun_instance *instance, double dt) {
  lun_probe_enter(&instance->probe, LUN_IN_HOOKS);
  lun_timers_tick(&instance->timers, dt);
  if (instance->bus.first) lun_bus_deliver(&instance->bus);
  lun_builtin_events_step(&instance->builtin_events, dt, instance->metrics);
  unsigned present = instance->dispatcher.shared.present_players;
  if (present != instance->builtin_events.announced_players)
    lun_builtin_events_announce(&instance->builtin_events, present);
  lun_menus_step(&instance->menus, dt);
  lun_dispatcher_step(&instance->dispatcher, dt);
  lun_timers_fire(&instance->timers);
  lun_factory_step(&instance->factory);
  if (instance->tree.resized.count) lun_dispatch_resizes(&instance->tree);
  lun_probe_enter(&instance->probe, LUN_IN_ANIMATION);
  if (instance->library.decoding.count) lun_library_poll(&instance->library, false);
  if (lun_system_fonts_have_grown(&instance->fonts)) take_up_new_fonts(instance);
  if (lun_glyph_queue_is_busy(&instance->painter.glyphs)) lun_glyph_queue_collect(&instance->painter.glyphs);
  instance->painter.time = instance->timers.now[LUN_REAL_TIME];
  if (instance->painter.moving_texts.count) lun_repaint_moving_texts(&instance->painter);
  lun_animator *animator = &instance->animator;
  instance->animation_left = animator->sprite_views.count ? lun_sprites_step(animator, dt) : 0;
  if (!animator->runners.count || !lun_animator_step(animator)) return;
  LUN_EACH_PLAYER (player, &instance->dispatcher.shared)
    instance->tree.input_stale |= player->pointer.is_inside;
}

// Tells the host's screen reader of the focused control.
static void speak(lun_instance *instance, bool has_changed) {
  if (!instance->dispatcher.shared.feedback.speak) return;
  LUN_EACH_PLAYER (player, &instance->dispatcher.shared) {
    bool focus_moved = player->focus != player->spoken[3].handle;
    bool is_echo = player->is_focus_shared && !lun_is_first_at_focus(player);
    if ((has_changed || focus_moved) && !is_echo) lun_speech_report(player);
  }
}

// Frees what the frame has destroyed, now that no script can be using it.
static void sweep(lun_instance *instance) {
  lun_menus_sweep(&instance->menus);
  if (lun_tree_needs_sweep(&instance->tree)) lun_tree_sweep(&instance->tree);
  if (instance->has_leftovers || lun_garbage_is_due(&instance->graph))
    lun_garbage_collect(&instance->graph, instance->store);
  if (instance->has_leftovers) lun_library_trim(&instance->library, false);
  instance->has_leftovers = false;
}

static void close_statistics(lun_instance *instance) {
  uint64_t allocations = instance->env.heap.allocations;
  instance->last_layouts = instance->layout.count;
  instance->last_bytes = instance->painter.bytes;
  instance->last_allocations = allocations - instance->counted_allocations;
  instance->counted_allocations = allocations;
  instance->last_paragraphs = instance->fonts.paragraphs_laid_out;
  instance->layout.count = 0;
  instance->fonts.paragraphs_laid_out = 0;
  instance->painter.bytes = 0;
}

void lun_instance_update(lun_instance *instance, double dt) {
  lun_heap *heap = &instance->env.heap;
  assert(dt >= 0 && dt < INFINITY);
  step(instance, dt);
  bool was_settled = is_settled(instance);
  lun_probe_enter(&instance->probe, LUN_IN_INPUT);
  if (!was_settled) lun_instance_settle(instance);
  // Last, so that no script can get in the way of the game's menu between this and paint.
  lun_protect_top_menu(&instance->mods);
  if (instance->shared_ui.toasts) {
    lun_toasts_make_way(&instance->shared_ui, &instance->menus);
    update_geometry(instance);
  }
  if (instance->menus.has_cursors) {
    lun_cursors_update(&instance->menus);
    lun_instance_settle(instance);
  }
  bool needs_paint = instance->tree.canvas->dirty & LUN_DIRTY_LINKED;
  speak(instance, !was_settled || needs_paint);
  if (instance->probe.watcher) lun_probe_note_repaints(&instance->probe, instance->tree.canvas);
  lun_probe_enter(&instance->probe, LUN_IN_PAINT);
  lun_paint_frame(&instance->painter);
  lun_meter_switch(&instance->probe.stages, NULL);
  const lun_player *typist = instance->dispatcher.typist;
  if (needs_paint || !was_settled || typist->focus != typist->typing.edit)
    lun_dispatcher_report_typing(&instance->dispatcher, instance->painter.scale);
  sweep(instance);
  if (heap->exhausted) lun_report(&instance->env, "out of memory: part of the screen may be missing");
  heap->exhausted = false;
  close_statistics(instance);
#ifdef LUN_VALIDATOR
  lun_instance_validate_frame(instance, !was_settled || needs_paint || instance->last_bytes ||
                                            instance->last_allocations);
#endif
}
