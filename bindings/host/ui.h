// What stands behind the public handles.
#pragma once

#include "lua/sandbox.h"
#include "paint/batches.h"

#include <lunette/lunette.h>

// One run of a mod's script. A reload makes another.
typedef struct lun_mod_run {
  lun_sandbox sandbox;
  lua_State *L;
  lun_script *script;
  lun_package *package;
} lun_mod_run;

struct lun_mod {
  lun_ui *ui;
  lun_mod_options options; // `id` points into the string below
  lun_string *id, *folder, *entry;
  lun_mod_run *run;
  lun_package *failed; // of the last reload that failed, whose files are watched too
  uint32_t next_watched;
  double changed_at; // 0 unless a reload is waiting for the files to settle
};

struct lun_ui {
  lun_instance instance;
  LUN_ARRAY(lun_mod *) mods;
  bool watch_files, validate_vulkan, in_frame;
  double next_watch;
  uint32_t reloads;
  lun_string *lent_text; // the last result of lun_get_data
  lun_batches batches;   // for counting draw calls
};

// Fails while a script or a frame is running, which these calls would pull the ground from under.
bool lun_ui_is_free(const lun_ui *ui, lun_error *error);
// The list with its damage runs found, ready to be drawn.
lun_display_list *lun_ui_display_list(lun_ui *ui);
// watch.c
void lun_watch_files(lun_ui *ui);
