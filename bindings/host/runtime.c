#include "host/ui.h"

#include "base/host_call.h"
#include "lua/collector.h"
#include "lua/libraries.h"
#include "lua/linkage.h"
#include "lua/source.h"

lun_mod_script *lun_mod_script_create(lun_ui *ui, lun_mod_run *run) {
  assert(!run->script);
  run->script = lun_allocate(&ui->mods->env->heap, sizeof *run->script);
  if (run->script) run->script->ui = ui;
  return run->script;
}

static int open_script(lua_State *L) {
  const lun_mod_run *run = lua_touserdata(L, 1);
  lun_mod_script *self = run->script;
  lun_sandbox *sandbox = run->package->confined ? &self->sandbox : NULL;
  self->script = lun_script_open(L, self->ui->instance, run->package, sandbox);
  self->script->owns_state = true;
  lun_open_libraries(L, self->script);
  return 0;
}

static bool create(void *ui, const lun_mod *mod, lun_mod_run *run, lun_error *error) {
  const lun_mod_options *options = &mod->options;
  if (options->prepare && lun_is_lua_private)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "%s: `prepare`" LUN_NEEDS_GAME_LUA, mod->id->text);
  lun_mod_script *self = lun_mod_script_create(ui, run);
  if (!self) return lun_out_of_memory(error);
  self->sandbox = (lun_sandbox){.pool.allocator = &mod->mods->env->heap.allocator,
                                .clock = &mod->mods->env->clock,
                                .byte_limit = options->trusted ? SIZE_MAX : options->memory_limit,
                                .core_limit = options->core_limit,
                                .time_limit = options->time_limit};
  self->L = lun_sandbox_new_state(&self->sandbox);
  if (!self->L) return lun_out_of_memory(error);
  lua_pushcfunction(self->L, open_script);
  lua_pushlightuserdata(self->L, run);
  if (lua_pcall(self->L, 1, 0, 0) == LUA_OK) return true;
  return LUN_FAIL_AS(error, self->sandbox.is_starved ? LUN_ERROR_MEMORY : LUN_ERROR_MOD,
                     "%s: the mod ran out of memory", mod->id->text);
}

typedef struct prepare_call {
  const lun_mod_options *options;
  lua_State *L;
} prepare_call;

static void run_prepare(void *user) {
  const prepare_call *call = user;
  call->options->prepare(call->options->user, call->L);
}

static void prepare(const lun_mod *mod, lua_State *L) {
  prepare_call call = {.options = &mod->options, .L = L};
  lun_error error;
  if (!lun_try_host(mod->mods->env->guard, run_prepare, &call, &error))
    luaL_error(L, "the game's `prepare` failed: %s", error.message);
}

static int run_entry(lua_State *L) {
  const lun_mod *mod = lua_touserdata(L, 1);
  if (mod->options.prepare) prepare(mod, L);
  lun_load_file(L, mod->next_run->script->script, mod->entry->text);
  lua_call(L, 0, 0);
  return 0;
}

static bool start(const lun_mod *mod, lun_mod_run *run, lun_error *error) {
  assert(run == mod->next_run);
  lun_script *script = run->script->script;
  if (lun_script_run(script, run_entry, (void *)mod, error)) {
    // A trusted mod has control of its collector.
    if (script->sandbox) lun_stagger_collector(script->main, run->package->rank);
    return true;
  }
  // A Lua error is only text. A file that is missing is the mod's fault, but one that cannot be read is not.
  bool is_blameless = script->read_failure == LUN_ERROR_FILE || script->read_failure == LUN_ERROR_MEMORY;
  if (error && is_blameless) error->code = script->read_failure;
  return false;
}

static void committed(lun_mod_run *run) { run->script->sandbox.spent = 0; }

static void stop(lun_mod_run *run) {
  if (run->script->script) lun_script_close(run->script->script);
}

static void free_script(lun_mod_run *run) {
  lun_mod_script *self = run->script;
  if (self->finalizer) *self->finalizer = NULL;
  stop(run);
  lun_sandbox_close_state(&self->sandbox, self->L);
  lun_free(&self->ui->mods->env->heap, self, sizeof *self);
  run->script = NULL;
}

static void overran(lun_mod_run *run) { run->script->sandbox.overworked = true; }

const lun_runtime lun_lua_runtime = {.create = create,
                                     .start = start,
                                     .committed = committed,
                                     .stop = stop,
                                     .free = free_script,
                                     .overran = overran,
                                     .problems_changed = lun_notice_update};
