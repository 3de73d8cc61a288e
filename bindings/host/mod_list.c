// The public calls that list a folder's mods, and load some of them.
#include "host/ui.h"

#include "mod/batch.h"
#include "mod/folder.h"

#include <lunette/mod_list.h>

#include <stdlib.h>

typedef struct entry {
  lun_mod_info info;
  lun_mod_list *list;
  lun_manifest manifest;
  lun_export_memory exported; // of the whole manifest
  lun_string *id, *path, *problem, *load_problem;
  LUN_ARRAY(lun_mod_dependency) dependencies;
  bool is_chosen;
} entry;

struct lun_mod_list {
  lun_ui *ui;
  lun_owned owned;
  lun_files files;
  LUN_ARRAY(entry) entries;
  bool is_out_of_memory, is_loading, is_freed_after_loading;
  lun_error first_failure; // of the last load
};

static void dispose(lun_graph *graph, lun_owned *owned) {
  lun_mod_list *list = LUN_CONTAINER(owned, lun_mod_list, owned);
  lun_env *env = graph->env;
  for (uint32_t i = 0; i < list->entries.count; i++) {
    entry *each = &list->entries.items[i];
    lun_string *texts[] = {each->id, each->path, each->problem, each->load_problem};
    for (size_t k = 0; k < LUN_COUNT(texts); k++) lun_string_release(env, texts[k]);
    lun_manifest_free(env, &each->manifest);
    lun_export_memory_free(graph, &each->exported);
    LUN_ARRAY_FREE(&env->heap, each->dependencies);
  }
  LUN_ARRAY_FREE(&env->heap, list->entries);
  lun_free(&env->heap, list, sizeof *list);
}

void lun_free_mod_list(lun_mod_list *list) {
  if (!list) return;
  // A mod's script may call a function of the game's that frees the list.
  if (list->is_loading) {
    list->is_freed_after_loading = true;
    return;
  }
  lun_disown(&list->owned);
  dispose(list->ui->mods->graph, &list->owned);
}

// Takes the manifest from a mod that is not going to run.
static bool describe(entry *self, const lun_mod *mod, lun_error *error) {
  lun_graph *graph = mod->mods->graph;
  self->id = lun_string_retain(mod->id);
  self->manifest = mod->next_run->manifest;
  mod->next_run->manifest = (lun_manifest){0};
  for (uint32_t i = 0; i < self->manifest.dependencies.count; i++) {
    const lun_dependency *each = &self->manifest.dependencies.items[i];
    lun_mod_dependency shown = {
        .id = each->id->text, .versions = each->versions->text, .is_optional = each->is_optional};
    if (!LUN_PUSH(&graph->env->heap, self->dependencies, shown)) return lun_out_of_memory(error);
  }
  if (!self->manifest.is_stated) return true;
  lun_value document;
  bool ok = lun_manifest_document(graph, mod->next_run->package, &document, error) &&
            lun_data_export(graph, &self->exported, document, &self->info.manifest, error);
  lun_release(graph, document);
  if (!ok) self->info.manifest = lun_data_nil();
  return ok;
}

static bool read_entry(entry *self, const char *path, lun_error *error) {
  lun_mod *mod =
      lun_mod_create(self->list->ui->mods, path, &(lun_mod_options){.files = self->list->files}, true, error);
  if (!mod) return false;
  bool ok = describe(self, mod, error);
  lun_mod_free(mod);
  return ok;
}

static void set_problem(entry *self, const lun_error *problem) {
  self->problem = lun_intern_text(self->list->ui->mods->env, problem->message);
  if (!self->problem || problem->code == LUN_ERROR_MEMORY) self->list->is_out_of_memory = true;
}

static void add_entry(void *user, const char *path, const lun_error *problem) {
  lun_mod_list *list = user;
  lun_env *env = list->ui->mods->env;
  if (!LUN_PUSH(&env->heap, list->entries, (entry){.list = list})) {
    list->is_out_of_memory = true;
    return;
  }
  entry *self = &list->entries.items[list->entries.count - 1];
  lun_error error;
  if (!problem && !read_entry(self, path, &error)) problem = &error;
  if (problem) set_problem(self, problem);
  if (!self->id) self->id = lun_mod_id_from_path(env, path);
  self->path = lun_intern_text(env, path);
  if (!self->id || !self->path) list->is_out_of_memory = true;
}

// Of those with one id, the first is the one that is loaded.
static int by_id(const void *a, const void *b) {
  const entry *first = a;
  const entry *second = b;
  int order = strcmp(first->id->text, second->id->text);
  if (!order) order = (first->problem != NULL) - (second->problem != NULL);
  return order ? order : strcmp(first->path->text, second->path->text);
}

static void publish(entry *self) {
  lun_data name = lun_data_field(self->info.manifest, "name");
  self->info = (lun_mod_info){.id = self->id->text,
                              .name = name.type == LUN_DATA_TEXT && *name.text ? name.text : self->id->text,
                              .version = self->manifest.version ? self->manifest.version->text : "",
                              .path = self->path->text,
                              .dependencies = self->dependencies.items,
                              .dependency_count = self->dependencies.count,
                              .permissions = self->manifest.permissions,
                              .manifest = self->info.manifest,
                              .problem = self->problem ? self->problem->text : NULL};
}

static void finish_entries(lun_mod_list *list) {
  if (list->is_out_of_memory || !list->entries.count) return;
  qsort(list->entries.items, list->entries.count, sizeof(entry), by_id);
  for (uint32_t i = 0; i < list->entries.count; i++) {
    entry *each = &list->entries.items[i];
    if (i > 0 && each[-1].id == each->id && !each->problem) {
      lun_error problem;
      lun_error_set(&problem, "cannot load '%s': '%s' has the id '%s' too", each->path->text,
                    each[-1].path->text, each->id->text);
      set_problem(each, &problem);
    }
    publish(each);
  }
}

lun_mod_list *lun_list_mods(lun_ui *ui, const char *folder, const lun_files *files, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(folder, error)) return NULL;
  if (files && !LUN_GIVEN(files->list, error)) return NULL;
  lun_env *env = ui->mods->env;
  lun_mod_list *list = lun_allocate(&env->heap, sizeof *list);
  if (!list) {
    lun_out_of_memory(error);
    return NULL;
  }
  list->ui = ui;
  if (files) list->files = *files;
  lun_scope_adopt(&ui->subscriptions, &list->owned, dispose);
  lun_ui_entry outer = lun_ui_enter(ui);
  bool ok = lun_folder_find_mods(env, folder, &list->files, add_entry, list, error);
  lun_ui_leave(ui, outer);
  finish_entries(list);
  if (ok && list->is_out_of_memory) ok = lun_out_of_memory(error);
  if (ok) return list;
  lun_free_mod_list(list);
  return NULL;
}

size_t lun_count_listed_mods(const lun_mod_list *list) { return list ? list->entries.count : 0; }

const lun_mod_info *lun_get_listed_mod(const lun_mod_list *list, size_t index) {
  return index < lun_count_listed_mods(list) ? &list->entries.items[index].info : NULL;
}

static bool choose(const lun_mod_list *list, const char *id, lun_error *error) {
  if (!LUN_GIVEN(id, error)) return false;
  for (uint32_t i = 0; i < list->entries.count; i++) {
    if (!lun_string_is(list->entries.items[i].id, id)) continue;
    list->entries.items[i].is_chosen = true;
    return true;
  }
  return LUN_FAIL_AS(error, LUN_ERROR_NOT_FOUND, "the list has no mod '%.200s'", id);
}

static void note_failure(void *tag, const lun_error *error) {
  entry *self = tag;
  self->load_problem = lun_intern_text(self->list->ui->mods->env, error->message);
  self->info.load_problem = self->load_problem ? self->load_problem->text : "out of memory";
  if (!self->list->first_failure.code) self->list->first_failure = *error;
}

static void load_chosen(lun_mod_list *list, const lun_mod_options *options) {
  lun_mods *mods = list->ui->mods;
  lun_mod_batch batch = lun_mod_batch_begin(mods, options, list->files);
  batch.failed = note_failure;
  list->first_failure.code = LUN_ERROR_NONE;
  for (uint32_t i = 0; i < list->entries.count; i++) {
    entry *each = &list->entries.items[i];
    lun_string_release(mods->env, each->load_problem);
    each->load_problem = NULL;
    each->info.load_problem = NULL;
    if (each->is_chosen && !lun_mods_find(mods, each->id->text))
      lun_mod_batch_add(&batch, each->path->text, each);
  }
  lun_mod_batch_load(&batch);
}

bool lun_load_listed_mods(lun_mod_list *list, const char *const *ids, size_t count,
                          const lun_mod_options *options, lun_error *error) {
  if (!LUN_GIVEN(list, error) || (count && !LUN_GIVEN(ids, error))) return false;
  if (!lun_ui_is_free(list->ui, error)) return false;
  for (uint32_t i = 0; i < list->entries.count; i++) list->entries.items[i].is_chosen = false;
  for (size_t i = 0; i < count; i++)
    if (!choose(list, ids[i], error)) return false;
  list->is_loading = true;
  load_chosen(list, options);
  list->is_loading = false;
  bool ok = list->first_failure.code == LUN_ERROR_NONE;
  if (!ok && error) *error = list->first_failure;
  if (list->is_freed_after_loading) lun_free_mod_list(list);
  return ok;
}
