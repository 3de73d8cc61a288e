#include "model/model.h"

#include "model/document.h"
#include "model/record.h"

#include <jansson.h>

lun_shape *lun_shape_of(lun_value value) {
  const lun_record *record = lun_record_of(value);
  return record && !record->rule ? record->shape : NULL;
}

bool lun_model_create(lun_graph *graph, lun_shape *shape, lun_table *given, lun_value *model,
                      lun_error *error) {
  lun_context outer = lun_enter(graph, graph->context.scope);
  bool ok = lun_record_make(graph, shape, given, model, error) || LUN_FAIL_IN(error, "%s", shape->name->text);
  lun_leave(graph, outer);
  return ok;
}

bool lun_model_adopt(lun_graph *graph, lun_table *model, lun_value loaded, lun_writer writer,
                     lun_error *error) {
  assert(lun_shape_of(loaded) && loaded.table->refs == 1); // its parts are moved, not copied
  const lun_string *own = lun_shape_of(lun_wrap(LUN_TABLE, model))->name;
  const lun_string *given = lun_shape_of(loaded)->name;
  if (given != own)
    return LUN_FAIL(error, "a model of the type %s cannot become a %s", own->text, given->text);
  lun_record_of(loaded)->is_loaded = true;
  return lun_table_assign(graph, model, loaded.table, writer, error);
}

bool lun_model_carry(lun_graph *graph, lun_value from, lun_table *model, lun_shape *shape, lun_error *error) {
  lun_value loaded = LUN_NIL_VALUE;
  lun_losses losses;
  json_t *document = lun_model_write_all(graph, from, error);
  bool ok = document && lun_model_salvage_all(graph, shape, document, &loaded, &losses, error) &&
            lun_model_adopt(graph, model, loaded, (lun_writer){.name = NULL}, error);
  if (ok && losses.count) lun_report(graph->env, "the state: %s", losses.summary.message);
  lun_release(graph, loaded);
  json_decref(document);
  return ok || LUN_FAIL_IN(error, "the state: ");
}
