// What only this folder knows of a package: where its files are, and which of them have been asked for.
#pragma once

#include "base/package.h"

typedef struct lun_used_file {
  lun_string *path; // on disk
  bool is_listed;   // it is a folder, whose stamp changes when a file comes or goes
  lun_file_stamp stamp;
} lun_used_file;

// Every lun_package is the start of one of these.
typedef struct lun_mod_package {
  lun_package base;
  lun_string *folder; // resolved; or the zip; or NULL if the host serves the files
  struct lun_archive *archive;
  lun_files files;
  lun_string *prefix;            // its folder among those files, if they are not its alone
  lun_bytes zip;                 // the archive's bytes, if it is among them
  lun_string *only_file;         // of a mod that shares its folder with strangers
  uint32_t depth;                // of its dependencies; 0 if it has none
  LUN_ARRAY(lun_used_file) used; // what was asked for, found or not, for hot reload to watch
  bool has_unwatched_files;      // `used` is full, and that has been reported
} lun_mod_package;

static inline lun_mod_package *lun_mod_package_of(lun_package *package) { return (lun_mod_package *)package; }

// Has hot reload watch for files that come into the folder at that path on disk, or that leave it.
void lun_package_note_listing(lun_mod_package *package, const char *path);

// Whether the game's file system has a file there.
bool lun_files_have(lun_env *env, const lun_files *files, const char *path);
// For a package whose `files` hold other mods too: keeps it to the folder or the zip at that path.
bool lun_package_enter(lun_package *package, const char *path, lun_error *error);

// The number that its script has as an actor: different for each sandboxed mod, and 0 for a trusted one.
static inline uint32_t lun_package_actor_number(const lun_package *package) {
  return package->confined ? package->rank + 1 : 0;
}

// Tells of the seconds that the scripts of each open package have run, and starts all the counts again.
void lun_packages_take_seconds(lun_env *env, void (*tell)(void *user, const char *id, double seconds),
                               void *user);
