// ui.read and ui.read_json. Where a failure is the file's and not the script's, they give nil and a message.
#include "lua/module.h"

#include "base/text_file.h"
#include "lua/convert.h"
#include "lua/save_allowance.h"
#include "reactive/table.h"
#include "json/json.h"

// Turns the bytes of the file `name` into a value, which the caller releases.
typedef bool file_parser(lun_graph *graph, const char *name, lun_bytes *file, lun_value *value,
                         lun_error *error);

static bool parse_text(lun_graph *graph, const char *name, lun_bytes *file, lun_value *value,
                       lun_error *error) {
  if (!lun_decode_text_file(&graph->env->heap, name, file, error)) return false;
  if (file->count > LUN_MAX_STRING_SIZE)
    return LUN_FAIL(error, "%s: the text is longer than %d MB", name, LUN_MAX_STRING_SIZE >> 20);
  *value = lun_wrap(LUN_STRING, lun_intern(graph->env, file->items, file->count));
  return value->type != LUN_NIL || lun_out_of_memory(error);
}

static bool parse_json(lun_graph *graph, const char *name, lun_bytes *file, lun_value *value,
                       lun_error *error) {
  if (!lun_json_parse_strictly(graph, name, file->items, file->count, value, error)) return false;
  lun_table_make_literal(value->table);
  return true;
}

static int read_as(lua_State *L, file_parser *parse) {
  lun_script *script = lun_current_script(L);
  lun_graph *graph = lun_graph_of(script);
  const char *path = lun_check_name(L, 1);
  const char *name = lua_pushfstring(L, "%s/%s", script->package->id->text, path);
  lun_bytes file;
  lun_error error;
  lun_value value = LUN_NIL_VALUE;
  // Whether a large file can be read must not depend on the speed of the machine.
  lun_save_work work = lun_save_work_begin(L, script, true);
  bool ok =
      lun_package_read(script->package, path, &file, &error) || LUN_FAIL_IN(&error, "cannot read %s: ", name);
  lun_save_work_set_size(&work, file.count);
  if (ok) ok = parse(graph, name, &file, &value, &error);
  LUN_ARRAY_FREE(&graph->env->heap, file);
  lun_save_work_end(&work);
  uint32_t mark = script->held.count;
  lun_push_value(L, script, lun_hold(L, script, value));
  lun_let_go(script, mark);
  if (!ok) lua_pushstring(L, error.message);
  return ok ? 1 : 2;
}

static int read_text(lua_State *L) { return read_as(L, parse_text); }
static int read_json(lua_State *L) { return read_as(L, parse_json); }

const luaL_Reg lun_own_file_functions[] = {{"read", read_text}, {"read_json", read_json}, {NULL, NULL}};
