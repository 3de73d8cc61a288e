// The host's side of ui.data and of saves.
#include "host/ui.h"

#include "base/host_call.h"
#include "host/subscription.h"
#include "mod/store.h"
#include "reactive/cell.h"
#include "reactive/journal.h"

lun_data lun_data_field(lun_data record, const char *key) {
  if (record.type != LUN_DATA_RECORD || !record.items || !key) return lun_data_nil();
  for (size_t i = 0; i < record.count; i++)
    if (record.items[i].key && strcmp(record.items[i].key, key) == 0) return record.items[i];
  return lun_data_nil();
}

bool lun_set_data(lun_ui *ui, const char *path, lun_data data, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_value value;
  if (!lun_data_import(graph, data, &value, error)) return LUN_FAIL_IN(error, "cannot set '%.200s': ", path);
  bool ok = lun_store_set(graph, lun_instance_store(ui->instance), path, value, error);
  lun_release(graph, value);
  return ok;
}

bool lun_set_many(lun_ui *ui, const lun_data *values, size_t count, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return false;
  if (count && !LUN_GIVEN(values, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_journal journal = {.most_keys = UINT32_MAX};
  if (!LUN_RESERVE(&graph->env->heap, journal.entries, count)) return lun_out_of_memory(error);
  lun_journal_open(graph, &journal);
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    if (values[i].key)
      ok = lun_set_data(ui, values[i].key, values[i], error);
    else
      ok = LUN_FAIL(error, "value %zu has no path in its `key`", i + 1);
  }
  lun_journal_close(graph, &journal);
  if (ok)
    lun_journal_free(graph, &journal);
  else
    lun_journal_roll_back(graph, &journal);
  return ok;
}

bool lun_insert_data(lun_ui *ui, const char *path, size_t position, lun_data item, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_value value;
  bool ok = lun_data_import(graph, item, &value, error);
  if (ok && value.type == LUN_NIL) ok = LUN_FAIL(error, "a list cannot hold nil");
  if (ok) ok = lun_store_splice(graph, lun_instance_store(ui->instance), path, position, 0, value, error);
  lun_release(graph, value);
  return ok || LUN_FAIL_IN(error, "cannot insert into '%.200s': ", path);
}

bool lun_remove_data(lun_ui *ui, const char *path, size_t position, size_t count, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_table *store = lun_instance_store(ui->instance);
  if (position == 0)
    lun_error_set(error, "positions count from 1");
  else if (lun_store_splice(graph, store, path, position, count, LUN_NIL_VALUE, error))
    return true;
  return LUN_FAIL_IN(error, "cannot remove from '%.200s': ", path);
}

static bool read_path(lun_ui *ui, const char *path, lun_export_memory *memory, lun_data *data,
                      lun_error *error) {
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_value value;
  bool ok = lun_store_get(graph, lun_instance_store(ui->instance), path, &value, error) &&
            lun_data_export(graph, memory, value, data, error);
  lun_release(graph, value);
  return ok || LUN_FAIL_IN(error, "cannot get '%.200s': ", path);
}

bool lun_get_data(lun_ui *ui, const char *path, lun_data *value, lun_error *error) {
  if (value) *value = lun_data_nil();
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error) || !LUN_GIVEN(value, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_export_memory_free(graph, &ui->exported);
  lun_context outer = lun_enter(graph, NULL);
  bool ok = read_path(ui, path, &ui->exported, value, error);
  lun_leave(graph, outer);
  return ok;
}

typedef struct watcher_call {
  const lun_subscription *subscription;
  lun_data value;
} watcher_call;

static void run_watcher(void *user) {
  const watcher_call *call = user;
  call->subscription->watcher(call->subscription->user, call->value);
}

// Reading all of the value makes the effect depend on all of it.
static bool tell_watcher(lun_subscription *self, const lun_value *arguments, int count, lun_value *result,
                         lun_error *error) {
  (void)arguments;
  (void)count;
  (void)result;
  lun_graph *graph = lun_instance_graph(self->ui->instance);
  lun_export_memory memory = {0};
  watcher_call call = {.subscription = self};
  bool ok = read_path(self->ui, self->name->text, &memory, &call.value, error);
  bool is_first = !self->has_run;
  self->has_run = true;
  lun_context outer = lun_enter(graph, NULL);
  if (ok && !is_first && !lun_try_host(graph->env->guard, run_watcher, &call, error))
    ok = LUN_FAIL_IN(error, "the game's watcher of '%.200s' failed: ", self->name->text);
  lun_leave(graph, outer);
  lun_export_memory_free(graph, &memory);
  return ok;
}

lun_subscription *lun_watch_data(lun_ui *ui, const char *path, lun_watcher watcher, void *user,
                                 lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error) || !LUN_GIVEN(watcher, error)) return NULL;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_path *parsed = lun_path_parse(graph, path, error);
  lun_path_release(graph, parsed);
  lun_subscription *self = parsed ? lun_subscription_create(ui, path, tell_watcher, user, error) : NULL;
  if (!self) return NULL;
  self->watcher = watcher;
  if (lun_effect_start(graph, &self->scope, lun_wrap(LUN_OBJECT, self))) return self;
  lun_unsubscribe(self);
  lun_out_of_memory(error);
  return NULL;
}

bool lun_allow_data_writes(lun_ui *ui, const char *path, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return false;
  lun_table *store = lun_instance_store(ui->instance);
  return lun_store_allow_writes(lun_instance_graph(ui->instance), store, path, error);
}

bool lun_set_storage_folder(lun_ui *ui, const char *folder, lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return false;
  return lun_saves_use_folder(lun_instance_saves(ui->instance), folder, error);
}
