// The native half of models and saves. Where a failure is the file's and not the script's, these give nil and
// a message.
#include "lua/native.h"

#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/proxy.h"
#include "lua/save_allowance.h"
#include "model/changes.h"
#include "model/plain.h"
#include "view/attachment.h"

#include <jansson.h>

typedef struct call {
  lua_State *L;
  lun_script *script;
  lun_graph *graph;
  uint32_t mark;
  lun_error error;
} call;

static void begin(call *job, lua_State *L) {
  job->L = L;
  job->script = lun_current_script(L);
  job->graph = lun_graph_of(job->script);
  job->mark = job->script->held.count;
}

// Returns the result, or nil and the message, to the script. Takes over the reference to `result`.
static int give(call *job, bool ok, lun_value result) {
  lun_push_value(job->L, job->script, lun_hold(job->L, job->script, ok ? result : LUN_NIL_VALUE));
  lun_let_go(job->script, job->mark);
  if (!ok) lua_pushstring(job->L, job->error.message);
  return ok ? 1 : 2;
}

static lun_value argument(const call *job, int index) {
  lun_resolve_item(job->L, index);
  return lun_to_value(job->L, job->script, index, LUN_BY_REFERENCE);
}

static lun_shape *check_shape(const call *job, int index) {
  lun_shape *shape = lun_shape_in(argument(job, index));
  if (!shape) lun_raise_type(job->L, index, "type of model");
  return shape;
}

static lun_value check_model(const call *job, int index) {
  lun_value model = argument(job, index);
  if (!lun_shape_of(model)) lun_raise_type(job->L, index, "model");
  return model;
}

static lun_string *check_text(const call *job, int index) {
  luaL_checktype(job->L, index, LUA_TSTRING);
  return argument(job, index).string;
}

static int shape(lua_State *L) {
  call job;
  begin(&job, L);
  lun_value description = lun_to_value(L, job.script, 1, LUN_BY_COPY);
  if (description.type != LUN_TABLE) lun_raise_type(L, 1, "table");
  lun_shape *made = lun_shape_create(job.graph, description.table, &job.error);
  if (!made) lun_raise(L, &job.error);
  lun_push_proxy(L, job.script, lun_hold(L, job.script, lun_wrap(LUN_OBJECT, made)));
  lun_let_go(job.script, job.mark);
  return 1;
}

static int instance(lua_State *L) {
  call job;
  begin(&job, L);
  lun_shape *type = check_shape(&job, 1);
  lun_value given = lun_to_value(L, job.script, 2, LUN_BY_COPY);
  lun_value model = LUN_NIL_VALUE;
  if (given.type != LUN_NIL && given.type != LUN_TABLE) {
    lun_error_expected("a table of fields", given, &job.error);
    lun_error_prefix(&job.error, "%s: ", type->name->text);
    lun_raise(L, &job.error);
  }
  if (!lun_model_create(job.graph, type, given.type == LUN_TABLE ? given.table : NULL, &model, &job.error))
    lun_raise(L, &job.error);
  return give(&job, true, model);
}

// The name of a model's type, its definition if that is this script's, and whether it is a stat.
static int type_of(lua_State *L) {
  call job;
  begin(&job, L);
  const lun_shape *type = lun_test_proxy(L, 1) ? lun_shape_of(argument(&job, 1)) : NULL;
  lun_push_value(L, job.script, type ? lun_wrap(LUN_STRING, type->name) : LUN_NIL_VALUE);
  lun_push_value(L, job.script, type ? type->definition : LUN_NIL_VALUE);
  lua_pushboolean(L, type && type->is_stat);
  lun_let_go(job.script, job.mark);
  return 3;
}

static int is_observable(lua_State *L) {
  lun_resolve_item(L, 1);
  const lun_proxy *proxy = lun_test_proxy(L, 1);
  lua_pushboolean(L, proxy && proxy->value.type == LUN_TABLE);
  return 1;
}

// Whether the view is a control, or has been given a `value`.
static int holds_value(lua_State *L) {
  lun_script *script;
  const lun_view *view = lun_check_view(L, 1, &script);
  lua_pushboolean(L, lun_attached(view, NULL, LUN_STORED, LUN_P_value) != NULL);
  return 1;
}

static int to_json(lua_State *L) {
  call job;
  begin(&job, L);
  lun_value model = check_model(&job, 1);
  lun_string *text;
  lun_save_work work = lun_save_work_begin(L, job.script, false);
  bool ok = lun_model_to_json(job.graph, model, &text, &job.error);
  if (ok) lun_save_work_set_size(&work, text->size);
  lun_save_work_end(&work);
  return give(&job, ok, lun_wrap(LUN_STRING, text));
}

// (shape, text, model) gives a new model; or, if there is a third argument, fills that and gives it.
static int from_json(lua_State *L) {
  call job;
  begin(&job, L);
  lun_shape *type = check_shape(&job, 1);
  const lun_string *text = check_text(&job, 2);
  lun_value filled = lua_isnoneornil(L, 3) ? LUN_NIL_VALUE : check_model(&job, 3);
  lun_value model;
  lun_save_work work = lun_save_work_begin(L, job.script, true);
  lun_save_work_set_size(&work, text->size);
  bool ok = lun_model_from_json(job.graph, type, "JSON", text, &model, &job.error);
  if (ok && filled.type != LUN_NIL) {
    ok = lun_model_adopt(job.graph, filled.table, model, lun_writer_of(job.script), &job.error);
    lun_assign(job.graph, &model, ok ? filled : LUN_NIL_VALUE);
  }
  lun_save_work_end(&work);
  return give(&job, ok, model);
}

// A call whose arguments start with the name of a save, a model, and the model's newest shape.
typedef struct save_call {
  call job;
  lun_saves *saves;
  lun_damaged_save stored; // the save's names, and the text that it holds
  const char *file;        // its name in messages
  lun_value model;
  lun_shape *shape; // NULL for plain data
  lun_save_work work;
} save_call;

// Leaves the name of the file on the stack.
static void check_save_name(save_call *save, lua_State *L) {
  begin(&save->job, L);
  const lun_script *script = save->job.script;
  save->saves = lun_instance_saves(script->instance);
  save->stored = (lun_damaged_save){.mod = script->package->id->text, .name = lun_check_name(L, 1)};
  save->file = lua_pushfstring(L, "%s.json", save->stored.name);
}

static void check_save_call(save_call *save, lua_State *L) {
  check_save_name(save, L);
  save->model = check_model(&save->job, 2);
  save->shape = check_shape(&save->job, 3);
}

// The same with a table, and nil for the shape.
static void check_plain_save_call(save_call *save, lua_State *L) {
  check_save_name(save, L);
  save->shape = NULL;
  save->model = lun_to_value(L, save->job.script, 2, LUN_BY_COPY);
  if (save->model.type != LUN_TABLE) lun_raise_type(L, 2, "model, or a table with no metatable");
}

static bool read_stored(save_call *save) {
  return lun_saves_read(save->saves, save->stored.mod, save->stored.name, &save->stored.text,
                        &save->job.error);
}

// Lets a script recognise a save that it has seen, without keeping all of its text.
static lua_Integer fingerprint(const lun_string *text) {
  return (lua_Integer)lun_hash(0, text->text, text->size);
}

static bool fill_from_stored(save_call *save, lun_losses *losses) {
  call *job = &save->job;
  lun_value loaded;
  lun_save_work_set_size(&save->work, save->stored.text->size);
  bool ok =
      lun_model_salvage(job->graph, save->shape, save->file, save->stored.text, &loaded, losses, &job->error);
  // What was passed over for lack of time or memory is not bad, and the model must not go without it.
  const lun_sandbox *sandbox = job->script->sandbox;
  if (ok && losses->count && sandbox && (sandbox->timed_out || sandbox->overgrew))
    ok = LUN_FAIL(&job->error, "%s: the mod ran out of time or memory", save->file);
  if (ok)
    ok = lun_model_adopt(job->graph, save->model.table, loaded, lun_writer_of(job->script), &job->error);
  lun_release(job->graph, loaded);
  return ok;
}

// (name, model, shape) gives the save's fingerprint, and a message if bad values were left out; or false if
// there is no such save.
static int restore(lua_State *L) {
  save_call save;
  check_save_call(&save, L);
  lun_losses losses = {0};
  lun_value result = lun_boolean(false);
  save.work = lun_save_work_begin(L, save.job.script, false);
  bool ok =
      read_stored(&save) || LUN_FAIL_IN(&save.job.error, "cannot read the save '%s': ", save.stored.name);
  if (save.stored.text) {
    result = lun_integer(fingerprint(save.stored.text));
    ok = fill_from_stored(&save, &losses);
  }
  lun_string_release(save.job.graph->env, save.stored.text);
  lun_save_work_end(&save.work);
  int count = give(&save.job, ok, result);
  if (!ok || !losses.count) return count;
  lua_pushstring(L, losses.summary.message);
  return 2;
}

// (name) gives the save's fingerprint and its data; or false if there is no such save.
static int restore_plain(lua_State *L) {
  save_call save;
  check_save_name(&save, L);
  call *job = &save.job;
  lun_value data = LUN_NIL_VALUE;
  lun_value result = lun_boolean(false);
  save.work = lun_save_work_begin(L, job->script, false);
  bool ok = read_stored(&save) || LUN_FAIL_IN(&job->error, "cannot read the save '%s': ", save.stored.name);
  if (save.stored.text) {
    result = lun_integer(fingerprint(save.stored.text));
    lun_save_work_set_size(&save.work, save.stored.text->size);
    ok = lun_plain_from_save(job->graph, save.file, save.stored.text, &data, &job->error);
  }
  lun_string_release(job->graph->env, save.stored.text);
  lun_save_work_end(&save.work);
  if (data.type == LUN_NIL) return give(job, ok, result);
  lun_table_make_literal(data.table);
  lua_pushinteger(L, result.integer);
  return 1 + give(job, true, data);
}

// A model that holds one part many times is restored with a copy for each, which may be more than the mod can
// hold. The player must hear of that now, while the old save is still there.
static lun_string *write_restorable(save_call *save, size_t core_limit) {
  call *job = &save->job;
  if (!save->shape) return lun_plain_to_save(job->graph, save->model.table, &job->error);
  size_t footprint;
  lun_string *text = NULL;
  json_t *document = lun_model_to_document(job->graph, save->model, &footprint, &job->error);
  if (document && footprint > core_limit)
    lun_error_set(&job->error, "it could not be restored, since the mod may make Lunette hold at most %g MB",
                  (double)core_limit / (1 << 20));
  else if (document)
    text = lun_json_write(job->graph->env, document, &job->error);
  json_decref(document);
  return text;
}

static bool keep_copy(save_call *save) {
  lun_saves_lock lock;
  if (!lun_saves_lock_mod(save->saves, save->stored.mod, &lock, &save->job.error)) return false;
  bool ok = lun_saves_keep_copy(save->saves, &save->stored, &save->job.error);
  lun_saves_unlock(lock);
  return ok;
}

// A save that the model cannot load may be all that is left of someone's game. `problem` gets the cause,
// unless the script has been told of it. `known` is the index of what saves.lua remembers about the save.
static bool protect_stored(save_call *save, int known, lun_error *problem) {
  lua_State *L = save->job.L;
  if (lua_isboolean(L, known)) return keep_copy(save);
  if (lua_isinteger(L, known) && lua_tointeger(L, known) == fingerprint(save->stored.text)) return true;
  lun_value loaded;
  lun_graph *graph = save->job.graph;
  bool can_load =
      save->shape ? lun_model_from_json(graph, save->shape, save->file, save->stored.text, &loaded, problem)
                  : lun_plain_from_save(graph, save->file, save->stored.text, &loaded, problem);
  lun_release(save->job.graph, loaded);
  if (can_load) problem->message[0] = '\0';
  return can_load || keep_copy(save);
}

// (name, model, shape, known) gives the new save's fingerprint; and, if the old one turned out to be damaged,
// the cause and the name of its copy.
static int save_model(lua_State *L) {
  save_call save;
  lua_settop(L, 4);
  if (lua_isnil(L, 3))
    check_plain_save_call(&save, L);
  else
    check_save_call(&save, L);
  lun_script *script = save.job.script;
  size_t core_limit = script->sandbox ? script->sandbox->core_limit : SIZE_MAX;
  lun_error problem = {""};
  save.work = lun_save_work_begin(L, script, false);
  lun_string *text = write_restorable(&save, core_limit);
  bool ok = text && read_stored(&save);
  size_t stored_size = save.stored.text ? save.stored.text->size : 0;
  if (text) lun_save_work_set_size(&save.work, text->size > stored_size ? text->size : stored_size);
  if (ok && save.stored.text) ok = protect_stored(&save, 4, &problem);
  if (ok) ok = lun_saves_write(save.saves, save.stored.mod, save.stored.name, text, &save.job.error);
  lun_value result = lun_integer(ok ? fingerprint(text) : 0);
  lun_string_release(save.job.graph->env, save.stored.text);
  lun_string_release(save.job.graph->env, text);
  lun_save_work_end(&save.work);
  int count = give(&save.job, ok, result);
  if (!ok || !problem.message[0]) return count;
  lua_pushstring(L, problem.message);
  lua_pushstring(L, save.stored.copy_name);
  return 3;
}

// (name, model, shape, before) gives true, and the name of a copy if one had to be kept.
static int save_changes(lua_State *L) {
  save_call save;
  luaL_checktype(L, 4, LUA_TSTRING);
  check_save_call(&save, L);
  const lun_string *before = check_text(&save.job, 4);
  save.work = lun_save_work_begin(L, save.job.script, false);
  lun_save_work_set_size(&save.work, before->size);
  bool ok = lun_model_save_changes(save.saves, save.model, before, &save.stored, &save.job.error);
  lun_save_work_end(&save.work);
  int count = give(&save.job, ok, lun_boolean(true));
  if (!ok || !save.stored.copy_name[0]) return count;
  lua_pushstring(L, save.stored.copy_name);
  return 2;
}

// (name, text)
static int parse_json(lua_State *L) {
  call job;
  begin(&job, L);
  size_t size;
  const char *name = lun_check_name(L, 1);
  const char *text = luaL_checklstring(L, 2, &size);
  lun_value document;
  bool ok = lun_json_parse_strictly(job.graph, name, text, size, &document, &job.error);
  if (ok) lun_table_make_literal(document.table);
  return give(&job, ok, document);
}

const luaL_Reg lun_native_model_functions[] = {{"shape", shape},
                                               {"instance", instance},
                                               {"type_of", type_of},
                                               {"is_observable", is_observable},
                                               {"holds_value", holds_value},
                                               {"to_json", to_json},
                                               {"from_json", from_json},
                                               {"restore", restore},
                                               {"save", save_model},
                                               {"save_changes", save_changes},
                                               {"restore_plain", restore_plain},
                                               {"parse_json", parse_json},
                                               {NULL, NULL}};
