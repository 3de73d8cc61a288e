#include "lua/script.h"

#include "access/access.h"
#include "lua/find_line.h"
#include "lua/hints.h"
#include "lua/proxy.h"
#include "lua/reference.h"
#include "lua/sandbox.h"
#include "mod/package.h"
#include "template/registry.h"

#include <stdio.h>

enum { TRACEBACK_LINES = 5 };

// Lua bounds the C stack for each state and coroutine, but not for calls that pass from one to another.
#if defined(__SANITIZE_ADDRESS__)
enum { MOST_STACK_BYTES = 2 << 20 };
#else
enum { MOST_STACK_BYTES = 384 << 10 };
#endif
#define TOO_DEEP "computed values, effects, builders or handlers call each other too deeply"

static const char module_key = 0;

lun_module *lun_module_of(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &module_key) == LUA_TNIL) {
    lua_pop(L, 1);
    *(lun_module *)lua_newuserdatauv(L, sizeof(lun_module), 0) = (lun_module){NULL};
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &module_key);
  }
  lun_module *module = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return module;
}

static void locate(lun_actor *actor, char *place, size_t size) {
  char line[LUA_IDSIZE + 16];
  lun_script *script = LUN_CONTAINER(actor, lun_script, actor);
  if (!lun_find_line(script->running, &(int){0}, line, sizeof line)) return;
  size_t length = strlen(line);
  if (length + sizeof ": " > size) return;
  memcpy(place, line, length + 1);
  memcpy(place + length, ": ", sizeof ": ");
}

static int new_weak_table(lua_State *L) {
  lua_newtable(L);
  lua_createtable(L, 0, 1);
  lua_pushliteral(L, "v");
  lua_setfield(L, -2, "__mode");
  lua_setmetatable(L, -2);
  return luaL_ref(L, LUA_REGISTRYINDEX);
}

lun_script *lun_script_open(lua_State *L, lun_instance *instance, lun_package *package,
                            struct lun_sandbox *sandbox) {
  assert(package->confined == (sandbox != NULL));
  lun_module *module = lun_module_of(L);
  lun_script *script = lua_newuserdatauv(L, sizeof *script, 0);
  luaL_ref(L, LUA_REGISTRYINDEX);
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  lua_State *main = lua_tothread(L, -1);
  lua_pop(L, 1);
  *script = (lun_script){
      .actor = {.name = package->id, .locate = locate, .number = lun_package_actor_number(package)},
      .instance = instance,
      .graph = lun_instance_graph(instance),
      .tree = lun_instance_tree(instance),
      .mods = lun_instance_mods(instance),
      .main = main,
      .running = main,
      .module = module,
      .sandbox = sandbox};
  script->view_cache = new_weak_table(L);
  script->proxy_cache = new_weak_table(L);
  script->package = lun_package_retain(package);
  module->current = script;
  // Whoever has changed a mod wants to see whether its error is still there.
  lun_log_forget_repeats(lun_env_of(script));
  return script;
}

void lun_script_close(lun_script *script) {
  lun_instance *instance = script->instance;
  if (!instance) return;
  lun_mods_forget(script->mods, script->package);
  // Cleanups may make more, and so may the blur of a view that is destroyed.
  do {
    lun_scope_clear(lun_instance_graph(instance), &script->scope);
    lun_tree_destroy_made_by(lun_instance_tree(instance), script->package);
  } while (script->scope.newest);
  lun_registry_forget(lun_instance_factory(instance), script->package);
  lun_theme_remove(lun_instance_tree(instance), script->package);
  lun_let_go(script, 0);
  LUN_ARRAY_FREE(&lun_env_of(script)->heap, script->held);
  lun_references_drop_messages(script);
  lun_proxies_close(script);
  lun_references_close(script);
  lun_tree_drop_gone_functions(lun_instance_tree(instance));
  luaL_unref(script->main, LUA_REGISTRYINDEX, script->view_cache);
  luaL_unref(script->main, LUA_REGISTRYINDEX, script->proxy_cache);
  lun_package_release(script->package);
  lun_instance_collect_leftovers(instance);
  lun_log_forget_repeats(lun_env_of(script));
  if (lun_env_of(script)->failed_actor == &script->actor) lun_env_of(script)->failed_actor = NULL;
  script->instance = NULL;
  if (script->module->current == script) script->module->current = NULL;
}

// Makes any error a message that starts with its place and ends with its callers.
static int explain(lua_State *L) {
  const char *message = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : NULL;
  // A __tostring would run here with no time limit.
  if (lua_type(L, 1) == LUA_TTABLE) {
    lua_pushliteral(L, "message");
    if (lua_rawget(L, 1) == LUA_TSTRING) message = lua_tostring(L, -1);
  }
  if (!message)
    message = lua_isnumber(L, 1) ? lua_tostring(L, 1)
                                 : lua_pushfstring(L, "error with a %s value", luaL_typename(L, 1));
  const lun_script *script = lun_module_of(L)->current;
  if (strncmp(message, "attempt to yield", strlen("attempt to yield")) == 0 && script &&
      lun_graph_of(script)->context.reader)
    message = "attempt to yield inside a computed value, an effect or a binding";
  const char *overflow = strstr(message, "C stack overflow");
  if (overflow && strcmp(overflow, "C stack overflow") == 0) {
    message = TOO_DEEP;
    if (script) lun_env_of(script)->depth_refusals++;
  }
  bool complete = strstr(message, "\n\tcalled from ") != NULL;
  if (!complete) message = lun_add_hint(L, message);
  char place[LUA_IDSIZE + 16] = "";
  int level = 1;
  luaL_Buffer text;
  luaL_buffinit(L, &text);
  bool has_line = lun_find_line(L, &level, place, sizeof place);
  // A line of a stock control means nothing to a modder, whose own line is what called it.
  if (has_line) message = lun_skip_own_place(message);
  if (has_line && !lun_starts_with_place(message)) {
    luaL_addstring(&text, place);
    luaL_addstring(&text, ": ");
  } else if (!strstr(message, place)) {
    level--;
  }
  luaL_addstring(&text, message);
  for (int lines = 0; !complete && lines < TRACEBACK_LINES; lines++) {
    level++;
    if (!lun_find_line(L, &level, place, sizeof place)) break;
    luaL_addstring(&text, "\n\tcalled from ");
    luaL_addstring(&text, place);
  }
  luaL_pushresult(&text);
  return 1;
}

// Whether it failed because the allocator did, and not of its own fault or at one of its limits.
static bool was_starved(const lun_script *script, int status, const char *message) {
  const lun_sandbox *sandbox = script->sandbox;
  if (status == LUA_ERRMEM || strstr(message, "not enough memory"))
    return sandbox ? sandbox->is_starved : status == LUA_ERRMEM;
  if (sandbox && (sandbox->timed_out || sandbox->overgrew)) return false;
  return lun_env_of(script)->heap.exhausted && strstr(message, "out of memory");
}

static void describe_failure(const lun_script *script, int status, lun_error *error) {
  const lun_sandbox *sandbox = script->sandbox;
  const char *id = script->package->id->text;
  const char *message =
      lua_type(script->main, -1) == LUA_TSTRING ? lua_tostring(script->main, -1) : "error in error handling";
  if (status == LUA_ERRMEM || strcmp(message, "not enough memory") == 0)
    lun_error_set(error, "%s: the mod %s", id,
                  sandbox && sandbox->timed_out ? "ran for too long, and was stopped" : "ran out of memory");
  else if (sandbox && sandbox->timed_out && strstr(message, "out of memory"))
    lun_error_set(error, "%s: the mod ran for too long, and was stopped", id);
  else if (sandbox && sandbox->overgrew)
    lun_error_set(error, "%s\n\tthe mod '%s' may make the UI hold at most %zu MB", message, id,
                  sandbox->core_limit >> 20);
  else if (sandbox && !strstr(message, id))
    lun_error_set(error, "%s: %s", id, message);
  else
    lun_error_set(error, "%s", message);
  lun_error_blame(error, was_starved(script, status, message) ? LUN_ERROR_MEMORY : LUN_ERROR_MOD);
}

void lun_script_charge(lun_script *script, double seconds, double charged_before) {
  script->budget.has_worked = true;
  double own = seconds - (lun_script_charged(script) - charged_before);
  if (own <= 0 || script->mods->is_busy) return; // loading does not count
  script->budget.frame_cost += own;
  lun_env_of(script)->charged_seconds += own;
}

// A stranger pays for the work that it makes the game's own mods do.
static bool pays_for_call(const lun_script *script, lun_actor *caller) {
  if (script->sandbox ? script->sandbox->depth > 0 : !lun_env_of(script)->times_trusted_mods) return false;
  if (script->package->is_stranger || !caller) return true;
  return !LUN_CONTAINER(caller, lun_script, actor)->package->is_stranger;
}

// Calls the function on the stack within the script's limits, and charges the script with its time.
static int call_limited(lun_script *script, lun_actor *caller, int handler, lun_error *error) {
  lun_sandbox *sandbox = script->sandbox;
  lun_env *env = lun_env_of(script);
  // A run of the mod's effects and bindings is charged as a whole.
  bool is_reacting = !caller && !env->heap.guard && env->reacting_actor == &script->actor;
  bool pays = !is_reacting && pays_for_call(script, caller);
  double charged_before = pays ? lun_script_charged(script) : 0;
  double began = pays && !sandbox ? lun_os_seconds() : 0;
  lun_sandbox_visit visit = lun_sandbox_enter(sandbox, &env->heap, script->main, is_reacting);
  // Lua writes numbers as the C library does, and "0,5%" is no length. It compares strings so too, and before
  // 5.4.7 reads past their ends if a language finds two different ones equal.
  lun_os_locale locale;
  bool must_look = script->owns_state && !(is_reacting && env->is_locale_plain);
  bool has_locale = must_look && lun_os_locale_begin(&env->script_locale, &locale);
  if (must_look && is_reacting) env->is_locale_plain = !has_locale;
  int status = lua_pcall(script->main, 1, 0, handler);
  if (has_locale) lun_os_locale_end(&locale);
  if (status != LUA_OK) describe_failure(script, status, error);
  lua_settop(script->main, handler - 1);
  double seconds = lun_sandbox_leave(sandbox, &env->heap, visit);
  if (pays) lun_script_charge(script, sandbox ? seconds : lun_os_seconds() - began, charged_before);
  return status;
}

static bool run(lun_script *script, lua_CFunction function, void *argument, lun_error *error) {
  lua_State *L = script->main;
  lua_State *running = script->running;
  const lun_sandbox *sandbox = script->sandbox;
  if (!lua_checkstack(L, 4)) return LUN_FAIL(error, "%s: stack overflow", script->package->id->text);
  if (script->is_mute) return LUN_FAIL(error, "%s", "");
  // Its halt is reported once, and it may have any number of calls waiting.
  if (sandbox && lun_sandbox_is_halted(sandbox))
    return LUN_FAIL(error, lun_env_of(script)->actor ? "the mod '%s' is halted" : "%.0s",
                    script->package->id->text);
  lun_script *current = script->module->current;
  lun_actor *actor = lun_act(script, L);
  uint32_t mark = script->held.count;
  int top = lua_gettop(L);
  script->module->current = script;
  lun_probe *probe = lun_instance_probe(script->instance);
  double *outer_total = lun_meter_switch(&probe->mods, &script->package->seconds);
  lua_pushcfunction(L, explain);
  lua_pushcfunction(L, function);
  lua_pushlightuserdata(L, argument);
  int status = call_limited(script, actor, top + 1, error);
  lun_meter_switch(&probe->mods, outer_total);
  assert(script->held.count >= mark);
  lun_let_go(script, mark);
  script->module->current = current && current->instance ? current : NULL;
  lun_stop_acting(script, actor);
  script->running = running;
  lun_env_of(script)->failed_actor = status != LUA_OK && script->instance ? &script->actor : NULL;
  return status == LUA_OK;
}

// Not inlined, so that its buffer is no part of every call's frame.
static LUN_NOINLINE bool refuse_depth(lun_script *script, lun_error *error) {
  char place[LUA_IDSIZE + 18] = "";
  locate(&script->actor, place, sizeof place);
  lun_env_of(script)->depth_refusals++;
  return LUN_FAIL(error, "%s: %s" TOO_DEEP, script->package->id->text, place);
}

bool lun_script_run(lun_script *script, lua_CFunction function, void *argument, lun_error *error) {
  lun_env *env = lun_env_of(script);
  uintptr_t here = LUN_STACK_ADDRESS();
  uintptr_t start = env->stack_start;
  if (start && start - here > MOST_STACK_BYTES) return refuse_depth(script, error);
  env->stack_start = start ? start : here;
  bool ok = run(script, function, argument, error);
  env->stack_start = start;
  return ok;
}

void lun_raise(lua_State *L, const lun_error *error) {
  char place[LUA_IDSIZE + 16];
  if (!lun_starts_with_place(error->message) && lun_find_line(L, &(int){1}, place, sizeof place))
    lua_pushfstring(L, "%s: %s", place, error->message);
  else
    lua_pushstring(L, error->message);
  lua_error(L);
  LUN_UNREACHABLE();
}

void lun_raise_type(lua_State *L, int argument, const char *expected) {
  luaL_typeerror(L, argument, expected);
  LUN_UNREACHABLE();
}

lun_script *lun_check_open(lua_State *L, lun_script *script) {
  if (!script || !script->instance) lun_raise(L, &(lun_error){"this belongs to a screen that has closed"});
  return script;
}

lun_script *lun_current_script(lua_State *L) {
  lun_script *script = ((lun_module *)lua_touserdata(L, lua_upvalueindex(1)))->current;
  if (!script)
    lun_raise(L, &(lun_error){"there is no screen: make one with require(\"lunette.testing\").screen {}"});
  return script;
}

lun_value lun_hold(lua_State *L, lun_script *script, lun_value value) {
  if (value.type < LUN_STRING || LUN_PUSH(&lun_env_of(script)->heap, script->held, value)) return value;
  lun_release(lun_graph_of(script), value);
  luaL_error(L, "out of memory");
  return LUN_NIL_VALUE;
}

void lun_new_class(lua_State *L, const char *name, const luaL_Reg *metamethods) {
  luaL_newmetatable(L, name);
  if (metamethods) luaL_setfuncs(L, metamethods, 0);
  lua_pushstring(L, name);
  lua_setfield(L, -2, "__metatable");
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, name); // found by address, which is quicker than by name
}

void lun_define_methods(lua_State *L, const char *name, const luaL_Reg *metamethods,
                        const luaL_Reg *methods) {
  lun_new_class(L, name, metamethods);
  lua_newtable(L);
  luaL_setfuncs(L, methods, 0);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}
