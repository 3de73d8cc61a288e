#include "lua/reference.h"

#include "lua/convert.h"
#include "lua/event.h"
#include "lua/proxy.h"

#include <stdio.h>

enum { MOST_ARGUMENTS = 16 };

typedef struct lun_reference {
  lun_object object;
  lun_script *script; // NULL once that has closed
  lun_heap *heap;
  int slot; // in the registry
  struct lun_reference *next, **link;
} lun_reference;

typedef struct job {
  lun_script *script;
  int slot;
  const lun_value *arguments;
  int count;
  lun_value *result;
} job;

static int call_protected(lua_State *L) {
  const job *call = lua_touserdata(L, 1);
  bool is_event = call->count > 0 && call->arguments[0].type == LUN_EVENT;
  luaL_checkstack(L, call->count + LUA_MINSTACK, NULL);
  if (is_event) lun_push_event(L, call->script, call->arguments[0].pointer);
  lua_rawgeti(L, LUA_REGISTRYINDEX, call->slot);
  if (is_event) lua_pushvalue(L, 2);
  for (int i = is_event; i < call->count; i++) lun_push_value(L, call->script, call->arguments[i]);
  lua_call(L, call->count, call->result ? 1 : 0);
  if (is_event) lun_read_event(L, 2, call->arguments[0].pointer);
  if (call->result) *call->result = lun_retain(lun_to_value(L, call->script, -1, LUN_BY_REFERENCE));
  return 0;
}

static bool is_gone(const lun_reference *reference, lun_error *error) {
  return !reference->script && !LUN_FAIL(error, "this belongs to a mod that has been unloaded");
}

static bool run(lun_object *object, lua_CFunction work, const lun_value *arguments, int count,
                lun_value *result, lun_error *error) {
  const lun_reference *reference = (lun_reference *)object;
  return !is_gone(reference, error) &&
         lun_script_run(reference->script, work,
                        &(job){reference->script, reference->slot, arguments, count, result}, error);
}

static bool call(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                 lun_error *error) {
  return run(object, call_protected, arguments, count, result, error);
}

// With a key it reads a member, with a value too it writes one, and with neither it measures the list.
static int access_protected(lua_State *L) {
  const job *access = lua_touserdata(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, access->slot);
  for (int i = 0; i < access->count; i++) lun_push_value(L, access->script, access->arguments[i]);
  if (access->count == 2) return lua_settable(L, 2), 0;
  if (access->count == 1) {
    lua_gettable(L, 2);
    *access->result = lun_retain(lun_to_value(L, access->script, -1, LUN_BY_REFERENCE));
    return 0;
  }
  lua_Integer length = luaL_len(L, 2);
  lua_pushnil(L);
  bool is_record = length == 0 && luaL_getmetafield(L, 2, "__len") == LUA_TNIL && lua_next(L, 2);
  *access->result = lun_integer(is_record ? -1 : length);
  return 0;
}

static bool get(lun_object *object, lun_value key, lun_value *member, lun_error *error) {
  *member = LUN_NIL_VALUE;
  return run(object, access_protected, &key, 1, member, error);
}

static bool set(lun_object *object, lun_value key, lun_value member, lun_error *error) {
  return run(object, access_protected, (lun_value[]){key, member}, 2, NULL, error);
}

static bool length(lun_object *object, uint32_t *count, lun_error *error) {
  lun_value result = LUN_NIL_VALUE;
  if (!run(object, access_protected, NULL, 0, &result, error)) return false;
  *count = result.integer < UINT32_MAX ? (uint32_t)result.integer : UINT32_MAX;
  return result.integer >= 0 || LUN_FAIL(error, "expected a list, got a table with named keys");
}

static int snapshot_protected(lua_State *L) {
  const job *copy = lua_touserdata(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, copy->slot);
  *copy->result = lun_retain(lun_to_value(L, copy->script, -1, LUN_BY_COPY));
  return 0;
}

static bool snapshot(lun_object *object, lun_value *copy, lun_error *error) {
  const lun_reference *reference = (lun_reference *)object;
  *copy = LUN_NIL_VALUE;
  if (!run(object, snapshot_protected, NULL, 0, copy, error)) return false;
  if (copy->type == LUN_TABLE) return true;
  lun_assign(lun_graph_of(reference->script), copy, LUN_NIL_VALUE);
  return LUN_FAIL(error, "expected a plain table, got one with a metatable");
}

static void describe(lun_object *object, char *place, size_t size) {
  const lun_reference *reference = (lun_reference *)object;
  snprintf(place, size, "%s", reference->script ? reference->script->package->id->text : "an unloaded mod");
  if (!reference->script || !lua_checkstack(reference->script->main, 1)) return;
  lua_State *L = reference->script->main;
  lua_Debug function;
  if (lua_rawgeti(L, LUA_REGISTRYINDEX, reference->slot) != LUA_TFUNCTION)
    lua_pop(L, 1);
  else if (lua_getinfo(L, ">S", &function) && function.linedefined > 0)
    snprintf(place, size, "%s:%d", function.short_src, function.linedefined);
}

static void cut_loose(lun_reference *reference) {
  luaL_unref(reference->script->main, LUA_REGISTRYINDEX, reference->slot);
  *reference->link = reference->next;
  if (reference->next) reference->next->link = reference->link;
  reference->script = NULL;
  reference->object.is_gone = true;
  reference->object.identity = reference; // the old address may be reused
}

static void destroy(lun_object *object) {
  lun_reference *reference = (lun_reference *)object;
  if (reference->script) cut_loose(reference);
  lun_free(reference->heap, reference, sizeof *reference);
}

static const lun_object_class reference_class = {call, snapshot, get, set, length, describe, destroy};

void lun_references_close(lun_script *script) {
  for (lun_reference *each = script->references; each; each = each->next) cut_loose(each);
}

bool lun_is_lua_callable(lua_State *L, int index) {
  if (lua_isfunction(L, index)) return true;
  if (luaL_getmetafield(L, index, "__call") == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

lun_value lun_reference_to(lua_State *L, lun_script *script, int index) {
  lun_object object = {.refs = 1,
                       .callable = lun_is_lua_callable(L, index),
                       .is_table = lua_istable(L, index),
                       .is_plain_table = lun_is_plain_table(L, index),
                       .identity = lua_topointer(L, index),
                       .class = &reference_class,
                       .mod = script->package->id};
  lua_pushvalue(L, index);
  int slot = luaL_ref(L, LUA_REGISTRYINDEX);
  lun_heap *heap = &script->instance->env.heap;
  lun_reference *reference = lun_allocate(heap, sizeof *reference);
  if (!reference) {
    luaL_unref(L, LUA_REGISTRYINDEX, slot);
    luaL_error(L, "out of memory");
    return LUN_NIL_VALUE;
  }
  *reference = (lun_reference){object, script, heap, slot, script->references, &script->references};
  if (reference->next) reference->next->link = &reference->next;
  script->references = reference;
  return lun_hold(L, script, lun_wrap(LUN_OBJECT, reference));
}

bool lun_is_own_object(const lun_script *script, lun_value value) {
  return value.type == LUN_OBJECT && value.object->class == &reference_class &&
         ((lun_reference *)value.object)->script == script;
}

static int call_foreign(lua_State *L) {
  const lun_proxy *function = lua_touserdata(L, lua_upvalueindex(1));
  lun_script *script = lun_check_open(L, function->script);
  int count = lua_gettop(L);
  luaL_argcheck(L, count <= MOST_ARGUMENTS, MOST_ARGUMENTS + 1,
                "too many arguments for another mod's function");
  uint32_t mark = script->held.count;
  lun_value arguments[MOST_ARGUMENTS], result;
  for (int i = 0; i < count; i++) arguments[i] = lun_to_value(L, script, i + 1, LUN_BY_REFERENCE);
  lun_error error;
  lun_context outer = lun_enter(lun_graph_of(script), NULL);
  bool ok = lun_try_call(lun_graph_of(script), function->value, arguments, count, &result, &error);
  lun_leave(lun_graph_of(script), outer);
  lun_push_value(L, script, lun_hold(L, script, result));
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 1;
}

void lun_push_object(lua_State *L, lun_script *script, lun_object *object) {
  lun_value value = lun_wrap(LUN_OBJECT, object), copy = LUN_NIL_VALUE;
  if (lun_is_own_object(script, value)) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, ((lun_reference *)object)->slot);
  } else if (object->callable) {
    lun_push_proxy(L, script, value);
    lua_pushcclosure(L, call_foreign, 1);
  } else {
    uint32_t mark = script->held.count;
    if (object->is_plain_table) object->class->snapshot(object, &copy, NULL);
    lun_push_plain(L, script, lun_hold(L, script, copy));
    lun_let_go(script, mark);
  }
}
