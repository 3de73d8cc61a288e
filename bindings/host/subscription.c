#include "host/subscription.h"

#include "instance/host_functions.h"
#include <stdio.h>

// The host's code runs outside the limits of the mod that led to it.
static bool call_host(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                      lun_error *error) {
  lun_subscription *self = (lun_subscription *)object;
  lun_ui *ui = self->ui;
  if (object->is_gone) return LUN_FAIL(error, "the game has withdrawn '%s'", self->name->text);
  bool was_in_frame = ui->in_frame;
  ui->in_frame = true;
  lun_env *env = lun_instance_env(ui->instance);
  lun_sandbox_visit visit = lun_sandbox_enter(NULL, &env->heap, NULL, false);
  bool ok = self->call(self, arguments, count, result, error);
  lun_sandbox_leave(NULL, &env->heap, visit);
  ui->in_frame = was_in_frame;
  return ok;
}

static void describe(lun_object *object, char *place, size_t size) {
  snprintf(place, size, "the game's '%s'", ((lun_subscription *)object)->name->text);
}

static void destroy(lun_object *object) {
  lun_subscription *self = (lun_subscription *)object;
  lun_env *env = lun_instance_env(self->ui->instance);
  lun_string_release(env, self->name);
  lun_quarantine_free(&self->ui->ended_subscriptions, self, sizeof *self);
}

static void dispose(lun_graph *graph, lun_owned *owned) {
  lun_subscription *self = LUN_CONTAINER(owned, lun_subscription, owned);
  self->object.is_gone = true;
  lun_scope_clear(graph, &self->scope);
  lun_release(graph, lun_wrap(LUN_OBJECT, self));
}

lun_subscription *lun_subscription_create(lun_ui *ui, const char *name, lun_subscription_call call,
                                          void *user, lun_error *error) {
  static const lun_object_class class = {.call = call_host, .describe = describe, .destroy = destroy};
  lun_env *env = lun_instance_env(ui->instance);
  lun_subscription *self =
      lun_quarantine_allocate(&ui->ended_subscriptions, env->heap.allocator, sizeof *self);
  if (!self) {
    lun_out_of_memory(error);
    return NULL;
  }
  *self = (lun_subscription){.object = {.refs = 1, .callable = true, .identity = self, .class = &class},
                             .ui = ui,
                             .name = lun_intern_text(env, name),
                             .call = call,
                             .user = user};
  lun_scope_adopt(&ui->subscriptions, &self->owned, dispose);
  if (self->name) return self;
  lun_unsubscribe(self);
  lun_out_of_memory(error);
  return NULL;
}

void lun_unsubscribe(lun_subscription *self) {
  if (!self || !self->ui || self->object.is_gone) return; // it has ended already
  lun_graph *graph = lun_instance_graph(self->ui->instance);
  if (self->name)
    lun_host_function_withdraw(graph, lun_instance_host_functions(self->ui->instance), self->name->text,
                               &self->object);
  lun_disown(&self->owned);
  dispose(graph, &self->owned);
}

void lun_free_ended_subscriptions(lun_ui *ui) {
  lun_quarantine_close(&ui->ended_subscriptions, lun_guarded_allocator(&ui->allocator),
                       sizeof(lun_subscription));
}
