// A model as JSON. Errors on the way start with the path to the value.
#include "model/document.h"
#include "model/record.h"

#include <jansson.h>

typedef struct writer {
  lun_graph *graph;
  uint32_t count;   // of values. A model that is held many times is written, and counted, each time
  size_t footprint; // of the tables, once each has been read back as one of its own
  bool writes_unsaved;
} writer;

static json_t *write_value(writer *job, lun_value value, int depth, lun_error *error);

static bool write_member(writer *job, json_t *object, const char *name, lun_value value, int depth,
                         lun_error *error) {
  json_t *member = write_value(job, value, depth + 1, error);
  if (!member) return LUN_FAIL_IN(error, ".%s", name);
  return json_object_set_new(object, name, member) == 0 || LUN_FAIL(error, ".%s: out of memory", name);
}

static bool write_base_versions(writer *job, const lun_shape *shape, json_t *object, int depth,
                                lun_error *error) {
  json_t *versions = NULL;
  for (const lun_shape *base = shape->base; base; base = base->base) {
    if (base->version == 1) continue;
    if (!versions) {
      job->count++;
      versions = json_object();
      if (json_object_set_new(object, LUN_BASE_VERSIONS, versions) != 0)
        return LUN_FAIL(error, ": out of memory");
    }
    if (!write_member(job, versions, base->name->text, lun_integer(base->version), depth, error))
      return false;
  }
  return true;
}

static bool write_envelope(writer *job, lun_shape *shape, json_t *object, int depth, lun_error *error) {
  if (depth == 0 && !write_member(job, object, "$format", lun_integer(LUN_SAVE_FORMAT), depth, error))
    return false;
  if (!shape->is_stat && !write_member(job, object, "$type", lun_wrap(LUN_STRING, shape->name), depth, error))
    return false;
  if (shape->version > 1 && !write_member(job, object, "$version", lun_integer(shape->version), depth, error))
    return false;
  return write_base_versions(job, shape, object, depth, error);
}

static bool write_fields(writer *job, const lun_record *record, json_t *object, int depth, lun_error *error) {
  lun_shape *shape = record->shape;
  if (!write_envelope(job, shape, object, depth, error)) return false;
  for (const lun_rule *rule = shape->rules.items; rule < shape->rules.items + shape->rules.count; rule++) {
    if (rule->is_unsaved && !job->writes_unsaved) continue;
    lun_value value = lun_table_get(job->graph, record->table, rule->name);
    if (value.type != LUN_NIL) job->footprint += sizeof(lun_field);
    if (!write_member(job, object, rule->name.string->text, value, depth, error)) return false;
  }
  if (record->unknown && json_object_update_missing(object, record->unknown) != 0)
    return LUN_FAIL(error, ": out of memory");
  return true;
}

static bool write_items(writer *job, lun_table *list, json_t *array, int depth, lun_error *error) {
  uint32_t length = lun_table_track_list(job->graph, list);
  job->footprint += length * sizeof(lun_slot);
  for (uint32_t i = 0; i < length; i++) {
    json_t *item = write_value(job, list->list.items[i].value, depth + 1, error);
    if (!item) return LUN_FAIL_IN(error, "[%u]", i + 1);
    if (json_array_append_new(array, item) != 0) return LUN_FAIL(error, "[%u]: out of memory", i + 1);
  }
  return true;
}

static json_t *write_value(writer *job, lun_value value, int depth, lun_error *error) {
  const lun_record *record = lun_record_of(value);
  job->count++;
  if (job->count > LUN_MAX_JSON_VALUES) {
    lun_error_set(error, ": there are more than %d values", LUN_MAX_JSON_VALUES);
    return NULL;
  }
  if (!record) return lun_json_from_value(job->graph, value, error);
  if (depth >= LUN_MAX_TABLE_DEPTH - 1) {
    lun_error_set(error, ": nested more than %d deep", LUN_MAX_TABLE_DEPTH - 1);
    return NULL;
  }
  json_t *json = record->rule ? json_array() : json_object();
  if (!json) {
    lun_error_set(error, ": out of memory");
    return NULL;
  }
  job->footprint += sizeof(lun_table) + sizeof(lun_record);
  bool ok = record->rule ? write_items(job, record->table, json, depth, error)
                         : write_fields(job, record, json, depth, error);
  if (ok) return json;
  json_decref(json);
  return NULL;
}

static json_t *write_document(writer *job, lun_value model, lun_error *error) {
  assert(lun_shape_of(model));
  json_t *json = write_value(job, model, 0, error);
  if (!json) lun_error_prefix(error, "%s", lun_shape_of(model)->name->text);
  return json;
}

json_t *lun_model_to_document(lun_graph *graph, lun_value model, size_t *footprint, lun_error *error) {
  writer job = {.graph = graph};
  json_t *json = write_document(&job, model, error);
  if (footprint) *footprint = job.footprint;
  return json;
}

json_t *lun_model_write_all(lun_graph *graph, lun_value model, lun_error *error) {
  return write_document(&(writer){.graph = graph, .writes_unsaved = true}, model, error);
}

bool lun_model_to_json(lun_graph *graph, lun_value model, lun_string **text, lun_error *error) {
  json_t *json = lun_model_to_document(graph, model, NULL, error);
  *text = json ? lun_json_write(graph->env, json, error) : NULL;
  json_decref(json);
  return *text != NULL;
}
