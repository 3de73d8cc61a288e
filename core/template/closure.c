#include "template/closure.h"

enum { MOST_ARGUMENTS = 16 };

typedef struct closure {
  lun_object object;
  lun_graph *graph;
  lun_value function, item, index;
} closure;

static bool call(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                 lun_error *error) {
  const closure *self = (closure *)object;
  lun_value all[MOST_ARGUMENTS + 2];
  if (count > MOST_ARGUMENTS) return LUN_FAIL(error, "too many arguments");
  for (int i = 0; i < count; i++) all[i] = arguments[i];
  all[count] = self->item;
  all[count + 1] = self->index;
  return lun_try_call(self->graph, self->function, all, count + 2, result, error);
}

static void describe(lun_object *object, char *place, size_t size) {
  lun_object *function = ((closure *)object)->function.object;
  function->class->describe(function, place, size);
}

static void destroy(lun_object *object) {
  closure *self = (closure *)object;
  lun_release(self->graph, self->function);
  lun_release(self->graph, self->item);
  lun_release(self->graph, self->index);
  lun_free(&self->graph->env->heap, self, sizeof *self);
}

lun_value lun_closure_create(lun_graph *graph, lun_value function, const lun_subject *subject) {
  static const lun_object_class class = {.call = call, .describe = describe, .destroy = destroy};
  closure *self = lun_allocate(&graph->env->heap, sizeof *self);
  if (self)
    *self = (closure){{.refs = 1, .callable = true, .identity = self, .class = &class},
                      graph,
                      lun_retain(function),
                      lun_retain(subject->item),
                      lun_retain(subject->index)};
  return lun_wrap(LUN_OBJECT, self);
}
