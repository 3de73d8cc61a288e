#include "lua/reference.h"

#include "base/prefetch.h"
#include "lua/convert.h"
#include "lua/event.h"
#include "lua/menu_self.h"
#include "lua/message.h"
#include "lua/proxy.h"
#include "lua/series.h"

#include <stdio.h>

enum {
  MOST_ARGUMENTS = 16,
  SPARES_AT_ONCE = 16,
  SMALL_RECORD_SIZE = 320,
  PLACES_FOR_A_KEY = 4,
  QUICK_STACK = 4,
  LONGEST_QUICK_STRING = 4096
};

typedef struct lun_reference {
  lun_object object;
  lun_script *script; // NULL once that has closed
  lun_heap *heap;
  int slot;                   // in the registry
  lun_local_message *message; // the core's form of it, if it is a message of ui.tr
  struct lun_reference *next, **link;
} lun_reference;

typedef struct job {
  lun_script *script;
  int slot;
  const lun_value *arguments;
  int count;
  lun_value *result;
} job;

// How many of the arguments the function on top of the stack can see. A state that it would ignore, such as
// the index of a row, then needs no proxy.
static int count_wanted(lua_State *L, const job *call) {
  bool ends_with_state = call->count > 0 && call->arguments[call->count - 1].type == LUN_CELL;
  if (!ends_with_state || !lua_isfunction(L, -1)) return call->count;
  lua_Debug function;
  lua_pushvalue(L, -1);
  lua_getinfo(L, ">u", &function);
  return function.isvararg || function.nparams > call->count ? call->count : function.nparams;
}

static int call_protected(lua_State *L) {
  const job *call = lua_touserdata(L, 1);
  bool is_event = call->count > 0 && call->arguments[0].type == LUN_EVENT;
  if (call->count) luaL_checkstack(L, call->count + LUA_MINSTACK, NULL);
  if (is_event) lun_push_event(L, call->script, call->arguments[0].pointer);
  lua_rawgeti(L, LUA_REGISTRYINDEX, call->slot);
  int count = is_event ? call->count : count_wanted(L, call);
  if (is_event) lua_pushvalue(L, 2);
  for (int i = is_event; i < count; i++) lun_push_value(L, call->script, call->arguments[i]);
  lua_call(L, count, call->result ? 1 : 0);
  if (is_event) lun_read_event(L, 2, call->arguments[0].pointer);
  if (call->result) *call->result = lun_retain(lun_to_value(L, call->script, -1, LUN_BY_REFERENCE));
  return 0;
}

static bool is_gone(const lun_reference *reference, lun_error *error) {
  if (!reference->script) lun_error_set(error, "this belongs to a mod that has been unloaded");
  return !reference->script;
}

static bool run(lun_object *object, lua_CFunction work, const lun_value *arguments, int count,
                lun_value *result, lun_error *error) {
  const lun_reference *reference = (lun_reference *)object;
  if (is_gone(reference, error)) return false;
  job request = {.script = reference->script,
                 .slot = reference->slot,
                 .arguments = arguments,
                 .count = count,
                 .result = result};
  return lun_script_run(reference->script, work, &request, error);
}

static bool call(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                 lun_error *error) {
  lun_local_message *message = ((lun_reference *)object)->message;
  if (message && !lun_is_reading_message(message->locale))
    return lun_try_call(message->locale->library->graph, lun_message_as_value(message), NULL, 0, result,
                        error);
  return run(object, call_protected, arguments, count, result, error);
}

static bool run_series(lun_object *object, lun_series_work *work, void *user, lun_error *error) {
  const lun_reference *reference = (lun_reference *)object;
  return !is_gone(reference, error) && lun_run_series(reference->script, work, user, error);
}

static int count_parameters(lun_object *object) {
  const lun_reference *reference = (lun_reference *)object;
  if (!reference->script || !lua_checkstack(reference->script->main, 1)) return -1;
  lua_State *L = reference->script->main;
  if (lua_rawgeti(L, LUA_REGISTRYINDEX, reference->slot) != LUA_TFUNCTION) {
    lua_pop(L, 1);
    return -1;
  }
  lua_Debug function;
  lua_getinfo(L, ">u", &function);
  return function.isvararg ? -1 : function.nparams;
}

// A name may be in any of a few places, or two fields of one record could keep displacing each other.
static size_t place_of_key(const lun_string *name, uint32_t way) {
  size_t first = (uint64_t)(uintptr_t)name * 0x9e3779b97f4a7c15U >> (64 - LUN_KNOWN_KEY_BITS);
  return (first + way) % (1 << LUN_KNOWN_KEY_BITS);
}

// Its slot in the registry, or LUA_NOREF.
static int known_key_slot(const lun_script *script, const lun_string *name) {
  for (uint32_t way = 0; way < PLACES_FOR_A_KEY; way++) {
    size_t at = place_of_key(name, way);
    if (script->known_keys[at].name == name) return script->known_keys[at].slot;
  }
  return LUA_NOREF;
}

// One that is free, or else each in turn.
static size_t place_for_new_key(lun_script *script, const lun_string *name) {
  for (uint32_t way = 0; way < PLACES_FOR_A_KEY; way++)
    if (!script->known_keys[place_of_key(name, way)].name) return place_of_key(name, way);
  script->displaced_keys++;
  return place_of_key(name, script->displaced_keys % PLACES_FOR_A_KEY);
}

// The name is on top of the stack.
static void remember_key(lua_State *L, lun_script *script, lun_string *name) {
  if (known_key_slot(script, name) != LUA_NOREF) return;
  size_t at = place_for_new_key(script, name);
  lua_pushvalue(L, -1);
  if (script->known_keys[at].name)
    lua_rawseti(L, LUA_REGISTRYINDEX, script->known_keys[at].slot);
  else
    script->known_keys[at].slot = luaL_ref(L, LUA_REGISTRYINDEX);
  lun_string *old = script->known_keys[at].name;
  script->known_keys[at].name = lun_string_retain(name);
  lun_string_release(lun_env_of(script), old);
}

// With a key it reads a member, with a value too it writes one, and with neither it measures the list.
static int access_protected(lua_State *L) {
  const job *access = lua_touserdata(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, access->slot);
  for (int i = 0; i < access->count; i++) lun_push_value(L, access->script, access->arguments[i]);
  if (access->count == 2) {
    lua_settable(L, 2);
    return 0;
  }
  if (access->count == 1) {
    if (access->arguments[0].type == LUN_STRING) remember_key(L, access->script, access->arguments[0].string);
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

static lun_object *take_spare(lua_State *L, lun_script *script);

// The value on top of the stack; nil unless it can be had without a step that might raise an error.
static lun_value read_quickly(lua_State *L, lun_script *script, int type) {
  if (type == LUA_TNUMBER)
    return lua_isinteger(L, -1) ? lun_integer(lua_tointeger(L, -1)) : lun_number(lua_tonumber(L, -1));
  if (type == LUA_TBOOLEAN) return lun_boolean(lua_toboolean(L, -1));
  if (type == LUA_TSTRING) {
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    return lun_wrap(LUN_STRING,
                    size <= LONGEST_QUICK_STRING ? lun_intern(lun_env_of(script), text, size) : NULL);
  }
  if (type != LUA_TTABLE || !script->spare_references || lua_getmetatable(L, -1)) return LUN_NIL_VALUE;
  lun_object *table = take_spare(L, script);
  table->is_table = table->is_plain_table = true;
  return lun_wrap(LUN_OBJECT, table);
}

// Whoever reads a record of a list mostly goes on to the next. Lua tends to put a table's fields just behind
// it. This leaves that record on the stack.
static void prefetch_next_record(lua_State *L, int list, lua_Integer position) {
  if (position == LUA_MAXINTEGER) return;
  if (lua_rawgeti(L, list, position + 1) == LUA_TTABLE) lun_prefetch(lua_topointer(L, -1), SMALL_RECORD_SIZE);
}

// A list reads thousands of members at a time, and a protected call or a copy costs several times what a read
// does.
static bool may_read_raw(const lun_reference *reference, int stack) {
  lun_script *script = reference->script;
  if (!script || !reference->object.is_table || !lua_checkstack(script->main, stack)) return false;
  return lun_shortcut_take(&lun_tree_of(script)->shortcuts, LUN_SHORTCUT_RAW_READS);
}

// False if it takes a protected call.
static bool get_quickly(const lun_reference *reference, lun_value key, lun_value *member) {
  if (!may_read_raw(reference, QUICK_STACK)) return false;
  lun_script *script = reference->script;
  int key_slot = key.type == LUN_STRING ? known_key_slot(script, key.string) : LUA_NOREF;
  bool is_known_name = key_slot != LUA_NOREF;
  if (key.type != LUN_INTEGER && !is_known_name) return false;
  lua_State *L = script->main;
  int top = lua_gettop(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, reference->slot);
  if (is_known_name) lua_rawgeti(L, LUA_REGISTRYINDEX, key_slot);
  int type = is_known_name ? lua_rawget(L, -2) : lua_rawgeti(L, -1, key.integer);
  *member = read_quickly(L, script, type);
  bool is_read = member->type != LUN_NIL || (type == LUA_TNIL && !lua_getmetatable(L, top + 1));
  if (!is_known_name && member->type == LUN_OBJECT) prefetch_next_record(L, top + 1, key.integer);
  lua_settop(L, top);
  return is_read;
}

static bool get(lun_object *object, lun_value key, lun_value *member, lun_error *error) {
  *member = LUN_NIL_VALUE;
  return get_quickly((lun_reference *)object, key, member) ||
         run(object, access_protected, &key, 1, member, error);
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

// The number on top of the stack. Lua is slow to give an integer as a float.
static inline double top_number(lua_State *L) {
  return lua_isinteger(L, -1) ? (double)lua_tointeger(L, -1) : lua_tonumber(L, -1);
}

// The items of a list from `first` to before `end`, counting from 0. Leaves what it has read on the stack.
static bool read_numbers(lua_State *L, int list, uint32_t first, uint32_t end, double *found) {
  for (uint32_t i = first; i < end; i++) {
    if (lua_rawgeti(L, list, i + 1) != LUA_TNUMBER) return false;
    found[i] = top_number(L);
  }
  return true;
}

static uint32_t numbers(lun_object *object, double found[LUN_MOST_NUMBERS]) {
  const lun_reference *reference = (lun_reference *)object;
  if (!may_read_raw(reference, LUN_MOST_NUMBERS + QUICK_STACK)) return 0;
  lua_State *L = reference->script->main;
  int top = lua_gettop(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, reference->slot);
  lua_Unsigned length = lua_getmetatable(L, -1) ? 0 : lua_rawlen(L, -1);
  bool ok = length <= LUN_MOST_NUMBERS && read_numbers(L, top + 1, 0, (uint32_t)length, found);
  lua_settop(L, top);
  return ok ? (uint32_t)length : 0;
}

// Likewise for a list of pairs.
static bool read_points(lua_State *L, int list, uint32_t first, uint32_t end, double *found) {
  for (size_t i = first; i < end; i++) {
    if (lua_rawgeti(L, list, (lua_Integer)i + 1) != LUA_TTABLE || lua_rawlen(L, -1) != 2) return false;
    if (lua_rawgeti(L, -1, 1) != LUA_TNUMBER) return false;
    found[2 * i] = top_number(L);
    if (lua_rawgeti(L, -2, 2) != LUA_TNUMBER) return false;
    found[2 * i + 1] = top_number(L);
  }
  return true;
}

static size_t pairs(lun_object *object, uint32_t count, double *found) {
  enum { BATCH = 16 }; // of items, which are popped together
  const lun_reference *reference = (lun_reference *)object;
  if (!may_read_raw(reference, 3 * BATCH + QUICK_STACK)) return 0;
  lua_State *L = reference->script->main;
  lua_rawgeti(L, LUA_REGISTRYINDEX, reference->slot);
  int list = lua_gettop(L);
  bool is_flat = lua_rawgeti(L, list, 1) == LUA_TNUMBER;
  bool ok = true;
  for (uint32_t first = 0; ok && first < count; first += BATCH) {
    uint32_t end = count - first < BATCH ? count : first + BATCH;
    ok = is_flat ? read_numbers(L, list, first, end, found) : read_points(L, list, first, end, found);
    lua_settop(L, list);
  }
  lua_settop(L, list - 1);
  if (!ok) return 0;
  return is_flat ? count : (size_t)2 * count;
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

static lun_pace pace(const lun_object *object) {
  const lun_script *script = ((const lun_reference *)object)->script;
  return script ? script->budget.pace : (lun_pace){0};
}

static void add_spare(lun_script *script, lun_reference *reference) {
  reference->next = script->spare_references;
  script->spare_references = reference;
}

static void drop_message(lun_reference *reference) {
  lun_local_message *message = reference->message;
  if (!message) return;
  reference->message = NULL;
  lun_release(lun_graph_of(reference->script), lun_message_as_value(message));
}

static void destroy(lun_object *object) {
  lun_reference *reference = (lun_reference *)object;
  drop_message(reference);
  lun_script *script = reference->script;
  if (!script) {
    lun_free(reference->heap, reference, sizeof *reference);
    return;
  }
  // A slot that is never nil can be written again without allocating.
  lua_pushboolean(script->main, false);
  lua_rawseti(script->main, LUA_REGISTRYINDEX, reference->slot);
  assert(*reference->link == reference);
  *reference->link = reference->next;
  if (reference->next) reference->next->link = reference->link;
  add_spare(script, reference);
}

static const lun_object_class reference_class = {.call = call,
                                                 .count_parameters = count_parameters,
                                                 .run_series = run_series,
                                                 .snapshot = snapshot,
                                                 .numbers = numbers,
                                                 .pairs = pairs,
                                                 .get = get,
                                                 .set = set,
                                                 .length = length,
                                                 .describe = describe,
                                                 .pace = pace,
                                                 .destroy = destroy};

void lun_references_drop_messages(lun_script *script) {
  for (lun_reference *each = script->references, *next; each; each = next) {
    each->object.refs++; // its message may be all that holds it
    drop_message(each);
    next = each->next;
    lun_release(lun_graph_of(script), lun_wrap(LUN_OBJECT, each));
  }
}

void lun_references_close(lun_script *script) {
  lun_env *env = lun_env_of(script);
  while (script->references) {
    lun_reference *each = script->references;
    script->references = each->next;
    luaL_unref(script->main, LUA_REGISTRYINDEX, each->slot);
    each->script = NULL;
    each->object.is_gone = true;
    each->object.identity = each; // the old address may be reused
  }
  while (script->spare_references) {
    lun_reference *spare = script->spare_references;
    luaL_unref(script->main, LUA_REGISTRYINDEX, spare->slot);
    script->spare_references = spare->next;
    lun_free(&env->heap, spare, sizeof *spare);
  }
  for (size_t i = 0; i < LUN_COUNT(script->known_keys); i++) {
    if (script->known_keys[i].name) luaL_unref(script->main, LUA_REGISTRYINDEX, script->known_keys[i].slot);
    lun_string_release(env, script->known_keys[i].name);
    script->known_keys[i].name = NULL;
  }
}

bool lun_is_lua_callable(lua_State *L, int index) {
  if (lua_isfunction(L, index)) return true;
  if (luaL_getmetafield(L, index, "__call") == LUA_TNIL) return false;
  lua_pop(L, 1);
  return true;
}

// Pops the value that it is to stand for. The caller says what kind that is, and owns the reference.
static lun_object *take_spare(lua_State *L, lun_script *script) {
  assert(script->spare_references);
  lun_reference *reference = script->spare_references;
  script->spare_references = reference->next;
  lun_prefetch(reference->next, sizeof *reference);
  reference->object = (lun_object){
      .refs = 1, .identity = lua_topointer(L, -1), .class = &reference_class, .mod = script->package->id};
  reference->next = script->references;
  reference->link = &script->references;
  if (reference->next) reference->next->link = &reference->next;
  script->references = reference;
  lua_rawseti(L, LUA_REGISTRYINDEX, reference->slot);
  return &reference->object;
}

static void make_spares(lua_State *L, lun_script *script) {
  lun_heap *heap = &lun_env_of(script)->heap;
  for (int i = 0; i < SPARES_AT_ONCE; i++) {
    lua_pushboolean(L, false);
    int slot = luaL_ref(L, LUA_REGISTRYINDEX);
    lun_reference *spare = lun_allocate(heap, sizeof *spare);
    if (!spare) {
      luaL_unref(L, LUA_REGISTRYINDEX, slot);
      lun_raise(L, &(lun_error){"out of memory"});
    }
    spare->script = script;
    spare->heap = heap;
    spare->slot = slot;
    add_spare(script, spare);
  }
}

lun_value lun_bare_reference_to(lua_State *L, lun_script *script, int index) {
  int type = lua_type(L, index);
  bool is_plain_table = type == LUA_TTABLE && lun_is_plain_table(L, index);
  bool is_callable = type == LUA_TFUNCTION || (!is_plain_table && lun_is_lua_callable(L, index));
  if (!script->spare_references) make_spares(L, script);
  lua_pushvalue(L, index);
  lun_object *object = take_spare(L, script);
  object->callable = is_callable;
  object->is_table = type == LUA_TTABLE;
  object->is_plain_table = is_plain_table;
  return lun_hold(L, script, lun_wrap(LUN_OBJECT, object));
}

lun_value lun_reference_to(lua_State *L, lun_script *script, int index) {
  lun_value value = lun_bare_reference_to(L, script, index);
  if (!value.object->callable || !value.object->is_table) return value;
  lun_local_message *message = lun_test_message(L, script, index);
  lun_retain(lun_message_as_value(message));
  ((lun_reference *)value.object)->message = message;
  return value;
}

bool lun_is_own_object(const lun_script *script, lun_value value) {
  return value.type == LUN_OBJECT && value.object->class == &reference_class &&
         ((lun_reference *)value.object)->script == script;
}

// A call from one state into another, which may give several results.
typedef struct foreign_call {
  job call;
  lun_value results[MOST_ARGUMENTS];
  int result_count;
} foreign_call;

static int cross_protected(lua_State *L) {
  foreign_call *foreign = lua_touserdata(L, 1);
  luaL_checkstack(L, foreign->call.count + LUA_MINSTACK, NULL);
  lua_rawgeti(L, LUA_REGISTRYINDEX, foreign->call.slot);
  for (int i = 0; i < foreign->call.count; i++)
    lun_push_value(L, foreign->call.script, foreign->call.arguments[i]);
  lua_call(L, foreign->call.count, LUA_MULTRET);
  int count = lua_gettop(L) - 1;
  if (count > MOST_ARGUMENTS)
    return luaL_error(L, "a function gives another mod at most %d results", MOST_ARGUMENTS);
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  for (; foreign->result_count < count; foreign->result_count++)
    foreign->results[foreign->result_count] =
        lun_retain(lun_to_value(L, foreign->call.script, foreign->result_count + 2, LUN_BY_REFERENCE));
  return 0;
}

static bool cross(lun_script *caller, lun_value function, foreign_call *foreign, lun_error *error) {
  lun_graph *graph = lun_graph_of(caller);
  const lun_reference *reference = (lun_reference *)function.object;
  if (function.object->class != &reference_class) {
    foreign->result_count = 1;
    return lun_try_call(graph, function, foreign->call.arguments, foreign->call.count, foreign->results,
                        error);
  }
  foreign->call.script = reference->script;
  foreign->call.slot = reference->slot;
  if (is_gone(reference, error)) return false;
  lun_budget *callees = &reference->script->budget;
  double before = callees->frame_cost;
  bool ok = lun_script_run(reference->script, cross_protected, foreign, error);
  // A stranger pays for the functions that it calls, or it could have another mod halted by calling it often.
  if (caller->package->is_stranger) {
    caller->budget.frame_cost += callees->frame_cost - before;
    callees->frame_cost = before;
  }
  return ok;
}

// What the function makes is its own mod's, but what it reads is tracked for the caller.
static int call_foreign(lua_State *L) {
  const lun_proxy *function = lua_touserdata(L, lua_upvalueindex(1));
  lun_script *script = lun_check_open(L, function->script);
  lun_graph *graph = lun_graph_of(script);
  int count = lua_gettop(L);
  if (count > MOST_ARGUMENTS)
    return luaL_error(L, "a function of another mod's, or of the game's, takes at most %d arguments",
                      MOST_ARGUMENTS);
  luaL_checkstack(L, MOST_ARGUMENTS + LUA_MINSTACK, NULL);
  uint32_t mark = script->held.count;
  lun_value arguments[MOST_ARGUMENTS];
  for (int i = 0; i < count; i++) arguments[i] = lun_to_value(L, script, i + 1, LUN_BY_REFERENCE);
  // So that holding the results cannot fail.
  if (!LUN_RESERVE(&graph->env->heap, script->held, script->held.count + MOST_ARGUMENTS))
    return luaL_error(L, "out of memory");
  foreign_call foreign = {.call = {.arguments = arguments, .count = count}};
  lun_error error;
  lun_actor *actor = lun_act(script, L);
  lun_context outer = graph->context;
  graph->context.scope = NULL;
  bool ok = cross(script, function->value, &foreign, &error);
  lun_leave(graph, outer);
  lun_stop_acting(script, actor);
  for (int i = 0; i < foreign.result_count; i++) lun_hold(L, script, foreign.results[i]);
  for (int i = 0; ok && i < foreign.result_count; i++) lun_push_value(L, script, foreign.results[i]);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return foreign.result_count;
}

bool lun_push_own_object(lua_State *L, const lun_script *script, lun_value value) {
  if (!lun_is_own_object(script, value)) return false;
  lua_rawgeti(L, LUA_REGISTRYINDEX, ((lun_reference *)value.object)->slot);
  return true;
}

void lun_push_object(lua_State *L, lun_script *script, lun_object *object) {
  lun_value value = lun_wrap(LUN_OBJECT, object);
  if (lun_push_own_object(L, script, value)) return;
  lun_value copy = LUN_NIL_VALUE;
  if (object->callable) {
    lun_push_proxy(L, script, value);
    lua_pushcclosure(L, call_foreign, 1);
  } else if (object->is_plain_table || !lun_push_menu_of(L, script, value)) {
    uint32_t mark = script->held.count;
    if (object->is_plain_table) object->class->snapshot(object, &copy, NULL);
    lun_push_plain(L, script, lun_hold(L, script, copy));
    lun_let_go(script, mark);
  }
}
