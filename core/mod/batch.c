#include "mod/batch.h"

#include "mod/folder.h"

#include <stdio.h>
#include <stdlib.h>

lun_mod_batch lun_mod_batch_begin(lun_mods *mods, const lun_mod_options *options, lun_files files) {
  lun_mod_batch batch = {.mods = mods};
  if (options) batch.options = *options;
  batch.options.id = NULL;
  batch.options.bundle = NULL;
  batch.options.files = files;
  return batch;
}

static void fail(const lun_mod_batch *batch, const char *id, void *tag, const lun_error *error) {
  lun_log_about(batch->mods->env, id, LUN_LOG_ERROR, error->message);
  if (batch->failed) batch->failed(tag, error);
}

// For a mod that has not got as far as stating its id.
static void fail_by_path(const lun_mod_batch *batch, const char *path, void *tag, const lun_error *error) {
  lun_string *id = lun_mod_id_from_path(batch->mods->env, path);
  fail(batch, id ? id->text : NULL, tag, error);
  lun_string_release(batch->mods->env, id);
}

void lun_mod_batch_add(lun_mod_batch *batch, const char *path, void *tag) {
  lun_error error;
  lun_mod *mod = NULL;
  if (LUN_RESERVE(&batch->mods->env->heap, batch->members, batch->members.count + 1))
    mod = lun_mod_create(batch->mods, path, &batch->options, true, &error);
  else
    lun_out_of_memory(&error);
  if (mod)
    batch->members.items[batch->members.count++] = (lun_batch_member){.mod = mod, .tag = tag};
  else
    fail_by_path(batch, path, tag, &error);
}

static int by_id(const void *a, const void *b) {
  const lun_mod *first = ((const lun_batch_member *)a)->mod;
  const lun_mod *second = ((const lun_batch_member *)b)->mod;
  int order = strcmp(first->id->text, second->id->text);
  return order ? order : strcmp(first->folder->text, second->folder->text);
}

// The first mod that this one has to wait for, or NULL.
static lun_batch_member *awaited_by(const lun_mod_batch *batch, const lun_mod *mod) {
  for (uint32_t i = 0; i < batch->members.count; i++) {
    lun_batch_member *other = &batch->members.items[i];
    if (other->mod && lun_manifest_names(&mod->next_run->manifest, other->mod->id)) return other;
  }
  return NULL;
}

// Every mod that is left waits for another, so following them leads into a circle.
static void refuse_circle(const lun_mod_batch *batch, lun_batch_member *member) {
  for (uint32_t i = 0; i < batch->members.count; i++) member = awaited_by(batch, member->mod);
  lun_error chain = {""};
  for (const lun_batch_member *at = member; !*chain.message || at != member;
       at = awaited_by(batch, at->mod)) {
    size_t size = strlen(chain.message);
    snprintf(chain.message + size, sizeof chain.message - size, "'%s' needs ", at->mod->id->text);
  }
  const char *id = member->mod->id->text;
  lun_error error;
  lun_error_set_as(&error, LUN_ERROR_MOD, "cannot load '%s': its dependencies form a cycle: %s'%s'", id,
                   chain.message, id);
  fail(batch, id, member->tag, &error);
  lun_mod_free(member->mod);
  member->mod = NULL;
}

static void start(const lun_mod_batch *batch, lun_batch_member *member) {
  lun_string *id = lun_string_retain(member->mod->id); // a mod that fails is freed
  lun_error error;
  if (!lun_mods_start(member->mod, &error)) {
    lun_error_blame(&error, LUN_ERROR_MOD);
    fail(batch, id->text, member->tag, &error);
  }
  member->mod = NULL;
  lun_string_release(batch->mods->env, id);
}

// Returns whether there were any left.
static bool load_round(const lun_mod_batch *batch) {
  lun_batch_member *first = batch->members.items;
  lun_batch_member *end = first + batch->members.count;
  lun_batch_member *waiting = NULL;
  bool any_ready = false;
  for (lun_batch_member *each = first; each < end; each++) {
    each->is_ready = each->mod && !awaited_by(batch, each->mod);
    any_ready |= each->is_ready;
    if (each->mod && !waiting) waiting = each;
  }
  if (waiting && !any_ready) refuse_circle(batch, waiting);
  for (lun_batch_member *each = first; each < end; each++)
    if (each->is_ready) start(batch, each);
  return waiting != NULL;
}

void lun_mod_batch_load(lun_mod_batch *batch) {
  if (!batch->members.items) return;
  qsort(batch->members.items, batch->members.count, sizeof(lun_batch_member), by_id);
  while (load_round(batch)) continue;
  LUN_ARRAY_FREE(&batch->mods->env->heap, batch->members);
}

static void add_found(void *batch, const char *path, const lun_error *problem) {
  if (problem)
    fail_by_path(batch, path, NULL, problem);
  else
    lun_mod_batch_add(batch, path, NULL);
}

bool lun_mods_load_folder(lun_mods *mods, const char *folder, const lun_mod_options *options,
                          lun_error *error) {
  lun_files files = options && options->files.list ? options->files : (lun_files){0};
  lun_mod_batch batch = lun_mod_batch_begin(mods, options, files);
  if (!lun_folder_find_mods(mods->env, folder, &files, add_found, &batch, error)) return false;
  lun_mod_batch_load(&batch);
  return true;
}
