// A model from JSON. Errors on the way start with the path to the value.
#include "model/document.h"
#include "model/migrate.h"
#include "model/record.h"

#include <jansson.h>

enum { MOST_LOSSES_NAMED = 5 };

// One step on the path to a value: a field's name, or else a position in a list.
typedef struct path_step {
  const lun_string *name;
  size_t position;
} path_step;

typedef struct reader {
  lun_graph *graph;
  const lun_shape *root;
  bool is_saved; // by Lunette, which leaves out a version of 1. JSON from elsewhere is taken to be current
  lun_losses *losses; // NULL if the first bad value ends the reading
  bool is_aborted;    // memory ran out, which says nothing about the value, so it must not be passed over
  bool reads_unsaved;
  int depth;
  path_step path[LUN_MAX_TABLE_DEPTH + 1];
} reader;

static bool read_value(reader *job, lun_shape *owner, const lun_rule *rule, json_t *json, lun_value *value,
                       lun_error *error);

static bool abort_reading(reader *job, lun_error *error) {
  job->is_aborted = true;
  return LUN_FAIL(error, ": out of memory");
}

static void prefix_step(path_step step, lun_error *error) {
  if (step.name)
    lun_error_prefix(error, ".%s", step.name->text);
  else
    lun_error_prefix(error, "[%zu]", step.position);
}

// A mod's time is checked when memory is allocated for it. Bad values allocate nothing, so a long run of them
// could otherwise not be stopped.
static bool may_go_on(lun_heap *heap) {
  void *probe = lun_allocate(heap, sizeof(lun_error));
  bool is_admitted = probe != NULL;
  lun_free(heap, probe, sizeof(lun_error));
  return is_admitted;
}

// After a failure at `step`, returns whether to go on. If not, the step is added to the error's path.
static bool pass_over(reader *job, path_step step, lun_error *error) {
  prefix_step(step, error);
  lun_losses *losses = job->losses;
  if (!losses || job->is_aborted) return false;
  if (!may_go_on(&job->graph->env->heap)) return abort_reading(job, error);
  losses->count++;
  if (losses->count > MOST_LOSSES_NAMED) return true;
  for (int i = job->depth - 1; i >= 0; i--) prefix_step(job->path[i], error);
  lun_error_prefix(error, "%s%s%s", losses->summary.message, losses->count > 1 ? "; " : "",
                   job->root->name->text);
  losses->summary = *error;
  return true;
}

static bool read_member(reader *job, path_step step, lun_shape *owner, const lun_rule *rule, json_t *json,
                        lun_value *value, lun_error *error) {
  *value = LUN_NIL_VALUE;
  if (job->depth + 1 >= LUN_MAX_TABLE_DEPTH)
    return LUN_FAIL(error, ": nested more than %d deep", LUN_MAX_TABLE_DEPTH);
  job->path[job->depth++] = step;
  bool ok = read_value(job, owner, rule, json, value, error);
  job->depth--;
  return ok;
}

// 0 unless it is a whole number from 1, however it is spelt.
static long long version_in(const json_t *json) {
  double number = json_number_value(json);
  return number >= 1 && number < 1e15 && number == (double)(long long)number ? (long long)number : 0;
}

static bool is_envelope(const char *key) {
  return key[0] == '$' && (strcmp(key, "$type") == 0 || strcmp(key, "$version") == 0 ||
                           strcmp(key, "$format") == 0 || strcmp(key, LUN_BASE_VERSIONS) == 0);
}

static const lun_rule *rule_named(const lun_shape *shape, const char *key) {
  lun_string *name = lun_string_find(shape->graph->env, key, strlen(key));
  return name ? lun_shape_rule(shape, lun_wrap(LUN_STRING, name), NULL) : NULL;
}

// `found` is how many of the object's keys are fields.
static bool keep_unknown(reader *job, lun_record *record, json_t *object, size_t found, lun_error *error) {
  size_t others = json_object_size(object) - found;
  for (void *at = json_object_iter(object); at && others; at = json_object_iter_next(object, at)) {
    const char *key = json_object_iter_key(at);
    if (!is_envelope(key) && rule_named(record->shape, key)) continue;
    others--;
    if (is_envelope(key)) continue;
    if (!record->unknown) record->unknown = json_object();
    if (json_object_set(record->unknown, key, json_object_iter_value(at)) != 0)
      return abort_reading(job, error);
  }
  return true;
}

static bool read_field(reader *job, lun_value model, const lun_rule *rule, json_t *json, lun_error *error) {
  lun_shape *shape = lun_shape_of(model);
  path_step step = {.name = rule->name.string};
  lun_value member;
  if (json_is_null(json) && rule->is_optional) return true;
  if (!read_member(job, step, shape, rule, json, &member, error)) {
    if (!pass_over(job, step, error)) return false;
    if (!read_value(job, shape, rule, NULL, &member, error)) return false;
  }
  return lun_record_store(job->graph, model, rule->name, member, error) || abort_reading(job, error);
}

static bool read_fields(reader *job, lun_shape *shape, json_t *object, lun_value *model, lun_error *error) {
  size_t found = 0;
  *model = lun_record_create(job->graph, shape, NULL);
  if (model->type == LUN_NIL) return abort_reading(job, error);
  for (const lun_rule *rule = shape->rules.items; rule < shape->rules.items + shape->rules.count; rule++) {
    json_t *json = json_object_get(object, rule->name.string->text);
    found += json != NULL;
    if (rule->is_unsaved && !job->reads_unsaved) json = NULL;
    if (!read_field(job, *model, rule, json, error)) return false;
  }
  lun_record *record = lun_record_of(*model);
  lun_record_complete(job->graph, record);
  if (!keep_unknown(job, record, object, found, error)) return false;
  // Otherwise a file of something else would pass for a model with all its defaults.
  if (job->depth == 0 && !found && record->unknown && !job->is_saved && !json_object_get(object, "$type"))
    return LUN_FAIL(error, ": none of the keys, such as '%.100s', is one of its fields",
                    json_object_iter_key(json_object_iter(record->unknown)));
  return true;
}

// The one of the rule's shapes that the object's "$type" names.
static lun_shape *find_shape(const reader *job, const lun_rule *rule, const json_t *type, lun_error *error) {
  if (!type) return lun_rule_shape(rule, NULL, error);
  lun_string *name = lun_string_find(job->graph->env, json_string_value(type), json_string_length(type));
  if (name) return lun_rule_shape(rule, name, error);
  lun_rule_expected(rule, json_string_value(type), error);
  return NULL;
}

// What the object says of the version of its own type, or of one of that type's bases. NULL if nothing.
static json_t *marked_version(json_t *object, const lun_shape *own, const lun_shape *level) {
  if (level == own) return json_object_get(object, "$version");
  return json_object_get(json_object_get(object, LUN_BASE_VERSIONS), level->name->text);
}

// Runs the migrations of `level` and of its bases on the object, the first base's first. The caller releases
// the result; NULL is a failure.
static json_t *bring_up_to_date(const reader *job, json_t *object, const lun_shape *own,
                                const lun_shape *level, lun_error *error) {
  json_t *marked = marked_version(object, own, level);
  int64_t unmarked_version = job->is_saved ? 1 : level->version;
  int64_t version = marked ? version_in(marked) : unmarked_version;
  if (marked && version < 1) {
    lun_error_set(error, ".%s: expected a whole number from 1",
                  level == own ? "$version" : LUN_BASE_VERSIONS);
    return NULL;
  }
  if (version > level->version) {
    lun_error_set(error, ": it is of version %lld of %s, which is newer than this one, %lld",
                  (long long)version, level->name->text, (long long)level->version);
    return NULL;
  }
  json_t *old = level->base ? bring_up_to_date(job, object, own, level->base, error) : json_incref(object);
  if (!old || version == level->version || level->migrate.type == LUN_NIL) return old;
  json_t *migrated = lun_migrate(job->graph, level, old, version, error);
  json_decref(old);
  return migrated;
}

static bool read_model(reader *job, const lun_rule *rule, json_t *object, lun_value *model,
                       lun_error *error) {
  json_t *type = json_object_get(object, "$type");
  json_t *base_versions = json_object_get(object, LUN_BASE_VERSIONS);
  if (type && !json_is_string(type)) return LUN_FAIL(error, ".$type: expected a string");
  if (base_versions && !json_is_object(base_versions))
    return LUN_FAIL(error, "." LUN_BASE_VERSIONS ": expected an object");
  lun_shape *shape = find_shape(job, rule, type, error);
  if (!shape) return lun_fail_here(error);
  // No rule holds a subtype, and the collector may run during a migration.
  lun_value held = lun_retain(lun_wrap(LUN_OBJECT, shape));
  json_t *current = bring_up_to_date(job, object, shape, shape, error);
  bool ok = current && read_fields(job, shape, current, model, error);
  json_decref(current);
  lun_release(job->graph, held);
  return ok;
}

static bool read_item(reader *job, lun_value list, size_t position, json_t *json, lun_error *error) {
  const lun_record *record = lun_record_of(list);
  path_step step = {.position = position};
  lun_value item;
  bool ok = json_is_null(json)
                ? LUN_FAIL(error, ": the list cannot hold null")
                : read_member(job, step, record->shape, record->rule->element, json, &item, error);
  if (!ok) return pass_over(job, step, error);
  lun_value end = lun_integer((int64_t)list.table->length + 1);
  return lun_record_store(job->graph, list, end, item, error) || abort_reading(job, error);
}

static bool read_list(reader *job, lun_shape *owner, const lun_rule *rule, json_t *array, lun_value *list,
                      lun_error *error) {
  *list = lun_record_create(job->graph, owner, rule);
  if (list->type == LUN_NIL) return abort_reading(job, error);
  size_t length = json_array_size(array);
  uint32_t most = list->table->guard->most_items;
  for (size_t i = 0; i < length; i++) {
    if (list->table->length == most) {
      lun_error_set(error, ": the list holds at most %u items, got %zu", most, length);
      return job->losses && pass_over(job, (path_step){.position = i + 1}, error);
    }
    if (!read_item(job, *list, i + 1, json_array_get(array, i), error)) return false;
  }
  return true;
}

// A scalar, a default, or a value of the wrong type for the rule.
static bool read_leaf(reader *job, lun_shape *owner, const lun_rule *rule, json_t *json, lun_value *value,
                      lun_error *error) {
  lun_value given = LUN_NIL_VALUE;
  if (json && !lun_json_to_value(job->graph, json, &given, error)) return lun_fail_here(error);
  bool ok = lun_rule_admit(job->graph, owner, rule, given, value, error);
  // A default was checked when its model was defined.
  if (!ok && given.type == LUN_NIL) job->is_aborted = true;
  lun_release(job->graph, given);
  return ok;
}

// An absent value, or null, gives the default.
static bool read_value(reader *job, lun_shape *owner, const lun_rule *rule, json_t *json, lun_value *value,
                       lun_error *error) {
  bool ok;
  *value = LUN_NIL_VALUE;
  if (rule->type == LUN_RULE_MODEL && json_is_object(json))
    ok = read_model(job, rule, json, value, error);
  else if (rule->type == LUN_RULE_LIST && json_is_array(json))
    ok = read_list(job, owner, rule, json, value, error);
  else
    ok = read_leaf(job, owner, rule, json, value, error);
  if (!ok) lun_assign(job->graph, value, LUN_NIL_VALUE);
  return ok;
}

static bool check_format(json_t *json, lun_error *error) {
  json_t *format = json_object_get(json, "$format");
  if (!json_is_object(json)) return LUN_FAIL(error, "expected an object, got a list");
  if (format && version_in(format) < 1) return LUN_FAIL(error, "$format: expected a whole number from 1");
  return version_in(format) <= LUN_SAVE_FORMAT ||
         LUN_FAIL(error, "it is of format %lld, from a newer Lunette; this one reads format %d",
                  version_in(format), LUN_SAVE_FORMAT);
}

// `job` has its graph and its options.
static bool read_document(reader *job, lun_shape *shape, json_t *json, lun_value *model, lun_error *error) {
  if (!check_format(json, error)) return false;
  lun_rule root = {.type = LUN_RULE_MODEL, .shapes = {.items = &shape, .count = 1, .capacity = 1}};
  job->root = shape;
  job->is_saved = json_object_get(json, "$format") != NULL;
  lun_context outer = lun_enter(job->graph, job->graph->context.scope);
  bool ok = read_value(job, shape, &root, json, model, error);
  lun_leave(job->graph, outer);
  assert(job->depth == 0);
  if (!ok) return LUN_FAIL_IN(error, "%s", shape->name->text);
  lun_record_of(*model)->lacks_unsaved = !job->reads_unsaved;
  lun_losses *losses = job->losses;
  if (losses && losses->count)
    lun_error_prefix(&losses->summary, "%u bad value%s left out: ", losses->count,
                     losses->count > 1 ? "s were" : " was");
  return true;
}

static bool read_text(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                      lun_value *model, lun_losses *losses, lun_error *error) {
  json_t *json = lun_json_read(name, text->text, text->size, true, error);
  *model = LUN_NIL_VALUE;
  if (!json) return false;
  bool ok = read_document(&(reader){.graph = graph, .losses = losses}, shape, json, model, error);
  json_decref(json);
  return ok || LUN_FAIL_IN(error, "%s: ", name);
}

bool lun_model_from_json(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                         lun_value *model, lun_error *error) {
  return read_text(graph, shape, name, text, model, NULL, error);
}

bool lun_model_salvage(lun_graph *graph, lun_shape *shape, const char *name, const lun_string *text,
                       lun_value *model, lun_losses *losses, lun_error *error) {
  assert(error); // the losses are put into words there
  *losses = (lun_losses){0};
  if (!read_text(graph, shape, name, text, model, losses, error)) return false;
  if (losses->count) lun_error_prefix(&losses->summary, "%s: ", name);
  return true;
}

bool lun_model_salvage_all(lun_graph *graph, lun_shape *shape, json_t *document, lun_value *model,
                           lun_losses *losses, lun_error *error) {
  assert(error);
  *losses = (lun_losses){0};
  reader job = {.graph = graph, .losses = losses, .reads_unsaved = true};
  return read_document(&job, shape, document, model, error);
}

bool lun_model_is_current(const lun_shape *shape, json_t *object) {
  json_t *type = json_object_get(object, "$type");
  if (!check_format(object, NULL)) return false;
  if (type && !(json_is_string(type) && lun_string_is(shape->name, json_string_value(type)))) return false;
  for (const lun_shape *level = shape; level; level = level->base) {
    json_t *version = marked_version(object, shape, level);
    if ((version ? version_in(version) : 1) != level->version) return false;
  }
  return true;
}

bool lun_model_accepts(lun_graph *graph, lun_shape *shape, const char *field, json_t *json) {
  const lun_rule *rule = rule_named(shape, field);
  reader job = {.graph = graph, .root = shape, .is_saved = true, .depth = 1};
  lun_value value = LUN_NIL_VALUE;
  lun_error error;
  lun_context outer = lun_enter(graph, NULL);
  bool ok = rule && read_value(&job, shape, rule, json, &value, &error);
  lun_leave(graph, outer);
  lun_release(graph, value);
  return ok;
}
