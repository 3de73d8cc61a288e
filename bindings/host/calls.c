// Events, functions and menus, as the host uses them.
#include "host/subscription.h"

#include "base/host_call.h"
#include "base/suggest.h"
#include "instance/host_functions.h"
#include "mod/menu_calls.h"

// A script gets a table as a plain one of its own.
static bool import_plain(lun_graph *graph, lun_data data, lun_value *value, lun_error *error) {
  bool ok = lun_data_import(graph, data, value, error);
  if (value->type == LUN_TABLE) lun_table_make_literal(value->table);
  return ok;
}

static bool check_event(const char *name, size_t count, lun_error *error) {
  if (lun_choose(name, lun_topic_names, "event", NULL) >= 0) return LUN_FAIL(error, "only Lunette sends it");
  if (count > LUN_MAX_EVENT_ARGUMENTS)
    return LUN_FAIL(error, "an event has at most %d arguments", LUN_MAX_EVENT_ARGUMENTS);
  return true;
}

bool lun_emit_event(lun_ui *ui, const char *name, const lun_data *arguments, size_t count, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error)) return false;
  if (count && !LUN_GIVEN(arguments, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_value topic = lun_wrap(LUN_STRING, lun_intern_text(graph->env, name));
  lun_value values[LUN_MAX_EVENT_ARGUMENTS] = {0};
  bool ok = topic.type == LUN_STRING ? check_event(name, count, error) : lun_out_of_memory(error);
  for (size_t i = 0; ok && i < count; i++) ok = import_plain(graph, arguments[i], &values[i], error);
  lun_ui_entry entry = lun_ui_enter(ui);
  // The bus refuses an event only while too many are waiting, or answering each other.
  if (ok && !lun_bus_emit(lun_instance_bus(ui->instance), topic, values, (int)count, error))
    ok = lun_error_blame(error, LUN_ERROR_BUSY);
  lun_ui_leave(ui, entry);
  for (size_t i = 0; i < LUN_COUNT(values); i++) lun_release(graph, values[i]);
  lun_release(graph, topic);
  return ok || LUN_FAIL_IN(error, "cannot send the event '%.200s': ", name);
}

typedef struct listener_call {
  const lun_subscription *subscription;
  lun_data arguments;
} listener_call;

static void run_listener(void *user) {
  const listener_call *call = user;
  call->subscription->listener(call->subscription->user, call->arguments.items, call->arguments.count);
}

static bool tell_listener(lun_subscription *self, const lun_value *arguments, int count, lun_value *result,
                          lun_error *error) {
  (void)result;
  lun_graph *graph = lun_instance_graph(self->ui->instance);
  lun_export_memory memory = {0};
  listener_call call = {.subscription = self};
  bool ok = lun_data_export_all(graph, &memory, arguments, count, &call.arguments, error) &&
            lun_try_host(graph->env->guard, run_listener, &call, error);
  lun_export_memory_free(graph, &memory);
  return ok || LUN_FAIL_IN(error, "the game cannot take the event '%.200s': ", self->name->text);
}

lun_subscription *lun_listen_event(lun_ui *ui, const char *name, lun_event_listener listener, void *user,
                                   lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error) || !LUN_GIVEN(listener, error)) return NULL;
  lun_subscription *self = lun_subscription_create(ui, name, tell_listener, user, error);
  if (!self) return NULL;
  self->listener = listener;
  if (lun_bus_listen(lun_instance_bus(ui->instance), &self->scope, lun_wrap(LUN_STRING, self->name),
                     lun_wrap(LUN_OBJECT, self)))
    return self;
  lun_unsubscribe(self);
  lun_out_of_memory(error);
  return NULL;
}

typedef struct function_call {
  const lun_subscription *subscription;
  lun_host_call *shared;
  bool ok;
} function_call;

static void run_function(void *user) {
  function_call *call = user;
  call->ok = call->subscription->function(call->subscription->user, call->shared);
}

static bool call_function(lun_subscription *self, const lun_value *arguments, int count, lun_value *result,
                          lun_error *error) {
  lun_graph *graph = lun_instance_graph(self->ui->instance);
  const lun_actor *caller = graph->env->actor;
  lun_export_memory memory = {0};
  lun_data list;
  bool ok = lun_data_export_all(graph, &memory, arguments, count, &list, error);
  lun_host_call call = {.mod = caller ? caller->name->text : "",
                        .arguments = list.items,
                        .count = list.count,
                        .result = lun_data_nil(),
                        .error = {"it failed"}};
  function_call guarded = {.subscription = self, .shared = &call};
  if (ok) ok = lun_try_host(graph->env->guard, run_function, &guarded, error);
  if (ok && !guarded.ok) ok = LUN_FAIL(error, "%s", call.error.message);
  if (ok && result) ok = import_plain(graph, call.result, result, error);
  lun_export_memory_free(graph, &memory);
  return ok || LUN_FAIL_IN(error, "ui.host.%.200s: ", self->name->text);
}

lun_subscription *lun_register_function(lun_ui *ui, const char *name, lun_host_function function, void *user,
                                        const char *const *mods, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error) || !LUN_GIVEN(function, error)) return NULL;
  lun_subscription *self = lun_subscription_create(ui, name, call_function, user, error);
  if (!self) return NULL;
  self->function = function;
  if (lun_host_function_offer(lun_instance_graph(ui->instance), lun_instance_host_functions(ui->instance),
                              name, lun_wrap(LUN_OBJECT, self), mods, error))
    return self;
  lun_unsubscribe(self);
  return NULL;
}

bool lun_push_player_menu(lun_ui *ui, int player, const char *name, lun_data args, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error)) return false;
  if (!lun_check_player_number(player, error)) return false;
  lun_graph *graph = lun_instance_graph(ui->instance);
  lun_menus *menus = lun_instance_menus(ui->instance);
  lun_menu_definition *definition = lun_menus_lookup(menus, NULL, name, error);
  if (!definition) return lun_error_blame(error, LUN_ERROR_NOT_FOUND);
  lun_value value;
  if (!import_plain(graph, args, &value, error)) return false;
  definition->refs++;
  lun_ui_entry entry = lun_ui_enter(ui);
  bool ok = lun_mods_push_menu(ui->mods, NULL, definition, value, (lun_placement){.player = player}, error);
  lun_ui_leave(ui, entry);
  lun_definition_release(graph, definition);
  lun_release(graph, value);
  return ok || lun_error_blame(error, LUN_ERROR_MOD);
}

bool lun_push_menu(lun_ui *ui, const char *name, lun_data args, lun_error *error) {
  return lun_push_player_menu(ui, 0, name, args, error);
}

bool lun_close_player_menu(lun_ui *ui, int player, const char *name) {
  if (!ui || !lun_check_player_number(player, NULL)) return false;
  lun_menu *menu = lun_mods_top_menu_of(ui->mods, player, name);
  lun_ui_entry entry = lun_ui_enter(ui);
  if (menu) lun_mods_close_menu(ui->mods, menu, LUN_NIL_VALUE);
  lun_ui_leave(ui, entry);
  return menu != NULL;
}

bool lun_close_menu(lun_ui *ui, const char *name) { return lun_close_player_menu(ui, 0, name); }

bool lun_is_player_menu_open(const lun_ui *ui, int player, const char *name) {
  return ui && lun_check_player_number(player, NULL) && lun_mods_top_menu_of(ui->mods, player, name);
}

bool lun_is_menu_open(const lun_ui *ui, const char *name) { return lun_is_player_menu_open(ui, 0, name); }
