// What stands behind the public handles.
#pragma once

#include "host/mod.h"
#include "host/values.h"
#include "paint/batches.h"

struct lun_ui {
  lun_instance instance;
  LUN_ARRAY(lun_mod *) mods;
  lun_mod *notice; // of broken saves
  bool watch_files, validate_vulkan, in_frame;
  double next_watch;
  uint32_t reloads;
  lun_loan lent; // the last result of lun_get_data
  lun_scope subscriptions;
  lun_batches batches; // for counting draw calls
};

// Fails while a script or a frame is running, which these calls would pull the ground from under.
bool lun_ui_is_free(const lun_ui *ui, lun_error *error);
// The list with its damage runs found, ready to be drawn.
lun_display_list *lun_ui_display_list(lun_ui *ui);
// watch.c
void lun_watch_files(lun_ui *ui);
// The mod has been reloaded or is going, so nothing is wrong with its files.
void lun_watch_mend(lun_mod *mod);
