// Loads several mods: first those that need nothing, then those that need only these, and so on; each round
// by id. The order therefore depends neither on the file system nor on what the files are called.
#pragma once

#include "mod/mods.h"

typedef struct lun_batch_member {
  lun_mod *mod; // NULL once it has had its turn
  void *tag;
  bool is_ready;
} lun_batch_member;

typedef struct lun_mod_batch {
  lun_mods *mods;
  lun_mod_options options;
  // Is told of each mod that fails, after that has been logged. It may be NULL.
  void (*failed)(void *tag, const lun_error *error);
  LUN_ARRAY(lun_batch_member) members;
} lun_mod_batch;

// `options` may be NULL. `files` is zero for the disk.
lun_mod_batch lun_mod_batch_begin(lun_mods *mods, const lun_mod_options *options, lun_files files);
void lun_mod_batch_add(lun_mod_batch *batch, const char *path, void *tag);
// Also frees the batch.
void lun_mod_batch_load(lun_mod_batch *batch);
