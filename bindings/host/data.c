// The host's side of ui.data and of saves.
#include "host/ui.h"

#include "reactive/json.h"
#include "reactive/store.h"

// The caller releases `value`.
static bool import(lun_graph *graph, const char *path, lun_data data, lun_value *value, lun_error *error) {
  *value = data.type == LUN_DATA_BOOLEAN   ? lun_boolean(data.integer != 0)
           : data.type == LUN_DATA_INTEGER ? lun_integer(data.integer)
           : data.type == LUN_DATA_NUMBER  ? lun_number(data.number)
                                           : LUN_NIL_VALUE;
  if (data.type < LUN_DATA_TEXT || !data.text) return true;
  size_t size = strlen(data.text);
  if (data.type == LUN_DATA_JSON) return lun_json_parse_strictly(graph, path, data.text, size, value, error);
  if (size > LUN_MAX_STRING_SIZE)
    return LUN_FAIL(error, "the text is longer than %d MB", LUN_MAX_STRING_SIZE >> 20);
  *value = lun_wrap(LUN_STRING, lun_intern(graph->env, data.text, size));
  return value->type == LUN_STRING || lun_out_of_memory(error);
}

bool lun_set_data(lun_ui *ui, const char *path, lun_data data, lun_error *error) {
  lun_graph *graph = &ui->instance.graph;
  lun_value value;
  bool ok = import(graph, path, data, &value, error) &&
            lun_store_set(graph, ui->instance.store, path, value, error);
  lun_release(graph, value);
  return ok;
}

static bool export(lun_ui *ui, lun_value value, lun_data *data, lun_error *error) {
  lun_string_release(&ui->instance.env, ui->lent_text);
  ui->lent_text = NULL;
  switch (value.type) {
  case LUN_NIL: *data = (lun_data){.type = LUN_DATA_NIL}; return true;
  case LUN_BOOLEAN: *data = (lun_data){LUN_DATA_BOOLEAN, .integer = value.integer}; return true;
  case LUN_INTEGER:
    *data = (lun_data){LUN_DATA_INTEGER, value.integer, (double)value.integer, NULL};
    return true;
  case LUN_NUMBER: *data = (lun_data){LUN_DATA_NUMBER, .number = value.number}; return true;
  case LUN_STRING: ui->lent_text = lun_string_retain(value.string); break;
  default:
    if (!lun_json_print(&ui->instance.graph, value, &ui->lent_text, error)) return false;
  }
  *data = (lun_data){value.type == LUN_STRING ? LUN_DATA_TEXT : LUN_DATA_JSON, .text = ui->lent_text->text};
  return true;
}

bool lun_get_data(lun_ui *ui, const char *path, lun_data *data, lun_error *error) {
  lun_graph *graph = &ui->instance.graph;
  lun_value value;
  lun_context outer = lun_enter(graph, NULL);
  bool ok = lun_store_get(graph, ui->instance.store, path, &value, error) && export(ui, value, data, error);
  lun_leave(graph, outer);
  lun_release(graph, value);
  return ok || LUN_FAIL_IN(error, "cannot get '%.200s': ", path);
}

bool lun_allow_data_writes(lun_ui *ui, const char *path, lun_error *error) {
  return lun_store_allow_writes(&ui->instance.graph, ui->instance.store, path, error);
}

void lun_set_storage(lun_ui *ui, lun_storage storage) {
  ui->instance.saves.host = storage.read && storage.write ? storage : (lun_storage){0};
}

bool lun_set_storage_folder(lun_ui *ui, const char *folder, lun_error *error) {
  return lun_saves_use_folder(&ui->instance.saves, folder, error);
}
