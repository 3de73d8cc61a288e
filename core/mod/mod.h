// One mod: what stands behind its public handle.
#pragma once

#include "mod/manifest.h"

#include <lunette/mods.h>

typedef struct lun_mods lun_mods;

// One run of a mod's script. A reload makes another.
typedef struct lun_mod_run {
  struct lun_mod_script *script; // the runtime's; NULL until that has made it
  lun_package *package;
  lun_manifest manifest;
  double reaction_seconds; // that its bindings and lists have taken of this frame
} lun_mod_run;

// How far the watcher has got with a mod's files.
typedef struct lun_mod_watch {
  uint32_t next_file;
  double changed_at;         // 0 unless it is waiting for the files to settle
  bool has_tried;            // to reload, since then
  lun_string *problem;       // of that try; NULL if it worked, or only waits for a second write
  lun_string *shown_problem; // in the notice on the screen
} lun_mod_watch;

// What becomes of a mod while another is turned off.
typedef enum lun_mod_fate { LUN_FATE_KEPT, LUN_FATE_RELOADED, LUN_FATE_UNLOADED } lun_mod_fate;

struct lun_mod {
  lun_mods *mods;
  lun_mod_options
      options; // with each limit as it applies: the default in place of 0, and 0 for a trusted mod
  lun_string *id, *folder, *entry; // the folder may be a zip
  bool shares_folder;              // with other mods
  bool is_attached;                // see lun_mods_attach
  uint32_t reloaded_at;            // by the count of the instance's reloads
  uint64_t searched_at;            // by the count of searches through dependencies
  lun_mod_fate fate;
  lun_mod_run *run;
  lun_mod_run *next_run; // its files are open, but its script has not started
  lun_package *failed;   // of the last reload that failed, whose files are watched too
  lun_mod_watch watch;
};

// Who asks for a reload. A file may be half written when the watcher sees it, so its reloads are stricter.
typedef enum lun_reload {
  LUN_RELOAD_ASKED,   // the host
  LUN_RELOAD_SETTLED, // the watcher; it fails if a file that used to load no longer does
  LUN_RELOAD_FRESH // the watcher's first try; it also fails, with no message, if an open menu would be lost
} lun_reload;

// Finds its files and reads its mod.json. It is not yet in the list of mods. `options` may be NULL.
lun_mod *lun_mod_create(lun_mods *mods, const char *path, const lun_mod_options *options, bool shares_folder,
                        lun_error *error);
void lun_mod_free(lun_mod *mod);

// Makes its `next_run` from its files as they are now. After a failure that may still be there, and must be
// freed.
bool lun_mod_open_files(lun_mod *mod, lun_error *error);
// `run` may be NULL.
void lun_mod_run_free(lun_mods *mods, lun_mod_run *run);
