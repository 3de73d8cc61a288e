// One UI: all the parts of the core, and the frame that runs them in order.
#pragma once

#include "animation/animator.h"
#include "instance/builtin_events.h"
#include "instance/probe.h"
#include "locale/locale.h"
#include "mod/mods.h"
#include "paint/display_list.h"
#include "storage/saves.h"
#include "template/factory.h"

#include <lunette/lunette.h>

enum { LUN_MAX_ROUNDS = 16, LUN_MAX_DISPLAY_SIDE = 16384 };

typedef struct lun_instance lun_instance;

lun_instance *lun_instance_create(lun_allocator allocator, lun_logger logger, lun_error *error);
// Its scripts must have been closed.
void lun_instance_destroy(lun_instance *instance);

// The services that bindings call. Each lasts as long as the instance. Layout and paint are not among them,
// since only the instance decides when those run.
lun_env *lun_instance_env(lun_instance *instance);
lun_graph *lun_instance_graph(lun_instance *instance);
lun_fonts *lun_instance_fonts(lun_instance *instance);
lun_library *lun_instance_library(lun_instance *instance);
lun_locale *lun_instance_locale(lun_instance *instance);
lun_tree *lun_instance_tree(lun_instance *instance);
lun_factory *lun_instance_factory(lun_instance *instance);
lun_timers *lun_instance_timers(lun_instance *instance);
lun_animator *lun_instance_animator(lun_instance *instance);
lun_shared_input *lun_instance_shared_input(lun_instance *instance);
// The player whose input is being answered, or else player 1.
lun_player *lun_instance_player(lun_instance *instance);
lun_bus *lun_instance_bus(lun_instance *instance);
lun_menus *lun_instance_menus(lun_instance *instance);
lun_mods *lun_instance_mods(lun_instance *instance);
lun_saves *lun_instance_saves(lun_instance *instance);
lun_probe *lun_instance_probe(lun_instance *instance);
lun_table *lun_instance_store(lun_instance *instance);
lun_table *lun_instance_metrics(lun_instance *instance);
lun_table *lun_instance_input_status(lun_instance *instance);
lun_table *lun_instance_host_functions(lun_instance *instance);

void lun_instance_set_display(lun_instance *instance, lun_display display);
lun_display lun_instance_display(const lun_instance *instance);
// Pixels to a unit of the canvas.
float lun_instance_scale(const lun_instance *instance);
bool lun_instance_set_language(lun_instance *instance, const char *tag, lun_error *error);
const char *lun_instance_language(const lun_instance *instance);
bool lun_instance_reduce_motion(lun_instance *instance, bool reduces);
void lun_instance_set_game_speed(lun_instance *instance, double speed);

// The host's callbacks. A zeroed struct means that it has none.
void lun_instance_set_storage(lun_instance *instance, lun_storage storage);
void lun_instance_set_clipboard(lun_instance *instance, lun_clipboard clipboard);
void lun_instance_set_feedback(lun_instance *instance, lun_feedback feedback);
void lun_instance_set_text_input(lun_instance *instance, lun_text_input text_input);

// Positions are pixels. Returns whether the UI took the event.
bool lun_instance_input(lun_instance *instance, lun_input input);
void lun_instance_update(lun_instance *instance, double dt);
// Brings every view's rectangle up to date, for a script that reads one in the middle of a frame.
void lun_instance_lay_out(lun_instance *instance);
// Makes the running binding or effect depend on the view's rectangle.
void lun_instance_track_rect(lun_instance *instance, lun_view *view);
// Waits for the images that are being decoded.
void lun_instance_finish_loading(lun_instance *instance);
struct lun_glyph_queue *lun_instance_glyphs(lun_instance *instance);
// Lays out and paints what changed since the frame, without running scripts, so that the display list is
// whole.
lun_display_list *lun_instance_display_list(lun_instance *instance);
// The same, with the damaged runs of the list found.
lun_display_list *lun_instance_damaged_display_list(lun_instance *instance);
// Frees the images that no view has, and returns their bytes. No frame may be running.
size_t lun_instance_purge_images(lun_instance *instance);
// A mod has gone, so the end of the frame frees what only it was using.
void lun_instance_collect_leftovers(lun_instance *instance);

// Whether the picture will change without input, and in time come to rest.
bool lun_instance_is_animating(const lun_instance *instance);
// All but what only the bindings know: the reloads and Lua's memory.
lun_stats lun_instance_stats(lun_instance *instance);
