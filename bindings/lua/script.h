// The connection between one Lua state and one instance, on behalf of one mod.
#pragma once

#include "instance/instance.h"
#include "lua/property_names.h"
#include "mod/budget.h"
#include "reactive/write.h"

#include <lauxlib.h>
#include <lua.h>

// In an older 5.4, a sandboxed script can corrupt memory.
#if LUA_VERSION_NUM != 504 || LUA_VERSION_RELEASE_NUM < 50404
#error "Lunette needs Lua 5.4.4 or a later 5.4. A game with another Lua leaves LUNETTE_LUA_TARGET unset."
#endif

enum { LUN_KNOWN_KEY_BITS = 6 };

// One for each Lua state, and the first upvalue of the module's functions.
typedef struct lun_module {
  struct lun_script *current;                      // whose instance the constructors use
  int table;                                       // in the registry: what `require` gives; 0 until then
  int view_class, message_class, connection_class; // likewise: these metatables
  lun_property_names property_names;
} lun_module;

// A userdata that its state keeps to the end, so that handles may point at it after it has closed.
typedef struct lun_script {
  lun_actor actor;
  lun_instance *instance; // NULL once closed
  lun_graph *graph;       // these three are the instance's, and most calls need them
  lun_tree *tree;
  lun_mods *mods;
  lua_State *main, *running;
  lun_module *module;
  lun_package *package;
  struct lun_sandbox *sandbox; // NULL if it is trusted
  lun_budget budget;
  lun_scope scope;
  LUN_ARRAY(lun_value) held; // temporary references, which a Lua error may jump past
  struct lun_proxy *proxies;
  struct lun_reference *references, *spare_references; // a spare one keeps its slot in the registry
  struct {
    lun_string *name;
    int slot;
  } known_keys[1 << LUN_KNOWN_KEY_BITS]; // names that are in the registry as Lua strings, by their hash
  uint32_t displaced_keys;               // how many of those names have given way to another
  int view_cache, proxy_cache;           // weak tables in the registry
  uint64_t handles_made;                 // the userdata of views
  uint32_t unnamed_menus;
  lun_error_code read_failure; // of the last script file that it tried to read
  bool owns_state;             // it is not the host's
  bool is_mute;                // its state is closing, so none of its code can run
} lun_script;

// Pushes nothing. Raises a Lua error when out of memory.
lun_module *lun_module_of(lua_State *L);
// Makes the new script current. Raises a Lua error when out of memory.
lun_script *lun_script_open(lua_State *L, lun_instance *instance, lun_package *package,
                            struct lun_sandbox *sandbox);
// Ends all that the script made. Its hooks and cleanups run first, while its views and its state still work.
void lun_script_close(lun_script *script);

// Runs `function` on the main thread as this script's code, with `argument` as a light userdata.
bool lun_script_run(lun_script *script, lua_CFunction function, void *argument, lun_error *error);

// Raises the message at the caller's line.
_Noreturn void lun_raise(lua_State *L, const lun_error *error);
// luaL_typeerror, which does not tell the compiler that it never returns.
_Noreturn void lun_raise_type(lua_State *L, int argument, const char *expected);
// Raises an error if the script has closed.
lun_script *lun_check_open(lua_State *L, lun_script *script);
// In a function of the module.
lun_script *lun_current_script(lua_State *L);

static inline lun_graph *lun_graph_of(const lun_script *script) { return script->graph; }
static inline lun_env *lun_env_of(const lun_script *script) { return script->graph->env; }
static inline lun_tree *lun_tree_of(const lun_script *script) { return script->tree; }

static inline lun_writer lun_writer_of(const lun_script *script) {
  return (lun_writer){.name = lun_confined_id(script->package)};
}

// A total that grows by all that is charged in some other way during a stretch of the script's work: the
// calls inside that, and the layout of its views. Simulated time lengthens the stretch, so it is taken off.
static inline double lun_script_charged(const lun_script *script) {
  const lun_env *env = lun_env_of(script);
  return env->charged_seconds + script->package->view_seconds - env->simulated_seconds;
}

// Adds a stretch of work to the cost of its frame. `charged_before` is what that total was at the start.
void lun_script_charge(lun_script *script, double seconds, double charged_before);

// What owns the things that the script makes now.
static inline lun_scope *lun_running_scope(lun_script *script) {
  lun_scope *scope = script->graph->context.scope;
  return scope ? scope : &script->scope;
}

// Brackets a call into the core, so that what it reports is blamed on the line that `L` is at.
static inline lun_actor *lun_act(lun_script *script, lua_State *L) {
  lun_actor *outer = script->graph->env->actor;
  script->graph->env->actor = &script->actor;
  script->running = L;
  return outer;
}

static inline void lun_stop_acting(lun_script *script, lun_actor *outer) {
  script->graph->env->actor = outer;
  script->running = script->main;
}

// Takes over a reference until lun_let_go, and returns the value.
lun_value lun_hold(lua_State *L, lun_script *script, lun_value value);

// `mark` is an earlier `held.count`.
static inline void lun_let_go(lun_script *script, uint32_t mark) {
  while (script->held.count > mark)
    lun_release(lun_graph_of(script), script->held.items[--script->held.count]);
}

// Creates a metatable that scripts can neither see nor change, and leaves it on the stack.
void lun_new_class(lua_State *L, const char *name, const luaL_Reg *metamethods);
// The same for a class whose only fields are methods, leaving nothing on the stack. `metamethods` may be
// NULL.
void lun_define_methods(lua_State *L, const char *name, const luaL_Reg *metamethods, const luaL_Reg *methods);
