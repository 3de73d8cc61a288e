// What stands behind the public handles.
#pragma once

#include "base/host_call.h"
#include "base/quarantine.h"
#include "host/hooks.h"
#include "host/runtime.h"
#include "host/values.h"

struct lun_ui {
  lun_instance *instance;
  lun_mods *mods;  // the instance's
  lun_mod *notice; // the mod that shows why a reload failed
  bool watch_files, validate_vulkan, in_frame;
  lun_export_memory exported; // the last result of lun_get_data
  lun_scope subscriptions;
  lun_quarantine ended_subscriptions;
  lun_host_allocator allocator;
  lun_host_hooks hooks;
  lun_cursor_hook cursor_hook;
  lun_cursor_shape cursor;                          // as that was last told
  double reactions_began, charged_before_reactions; // of the mod whose effects and bindings are being run
  uint32_t idle_frames; // in which no mod did anything, and that their budgets have yet to count
  double idle_seconds;
  uint32_t frames_to_watch;    // see halt.c
  double thread_time;          // at the end of the last frame that was watched
  double unspent_thread_time;  // see halt.c
  uint32_t frames_until_fonts; // see prepare_fonts in ui.c; 0 if that is not to happen
};

// Fails while a frame, a load or a script is running. Calls that start a frame or free a mod check it first.
static inline bool lun_ui_is_free(const lun_ui *ui, lun_error *error) {
  if (!ui->in_frame && !ui->mods->is_busy && !ui->mods->env->actor) return true;
  return LUN_FAIL_AS(error, LUN_ERROR_BUSY, "this cannot be done from inside a frame, a hook or a handler");
}

// What a call of the host's interrupted.
typedef struct lun_ui_entry {
  lun_context context;
  bool was_in_frame;
} lun_ui_entry;

// These bracket a call that may run scripts, and that may itself come from inside a callback.
static inline lun_ui_entry lun_ui_enter(lun_ui *ui) {
  lun_ui_entry entry = {.context = lun_enter(lun_instance_graph(ui->instance), NULL),
                        .was_in_frame = ui->in_frame};
  ui->in_frame = true;
  return entry;
}

static inline void lun_ui_leave(lun_ui *ui, lun_ui_entry entry) {
  lun_leave(lun_instance_graph(ui->instance), entry.context);
  ui->in_frame = entry.was_in_frame;
}

// The list with its damage runs found, ready to be drawn.
lun_display_list *lun_ui_display_list(lun_ui *ui);
// The graph's turn hook.
void lun_time_reactions_of(void *ui, uint32_t creator);
// Deals with the mods that have taken too much time, and starts the counts of the next frame.
void lun_end_mods_frame(lun_ui *ui, double dt);
// subscription.c. Call it once the instance is gone.
void lun_free_ended_subscriptions(lun_ui *ui);
// cursor.c
void lun_cursor_report(lun_ui *ui);
