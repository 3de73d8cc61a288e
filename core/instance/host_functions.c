#include "instance/host_functions.h"

// An offer is a list: the function, whether it is for some mods only, and their ids.
enum { FUNCTION, IS_RESERVED, FIRST_MOD };

bool lun_host_function_offer(lun_graph *graph, lun_table *functions, const char *name, lun_value function,
                             const char *const *mods, lun_error *error) {
  lun_value offer = lun_wrap(LUN_TABLE, lun_table_create(graph));
  bool ok = offer.type == LUN_TABLE && lun_table_append(graph, offer.table, function, NULL) &&
            lun_table_append(graph, offer.table, lun_boolean(mods != NULL), NULL);
  for (; ok && mods && *mods; mods++) {
    lun_value id = lun_wrap(LUN_STRING, lun_intern_text(graph->env, *mods));
    ok = id.type == LUN_STRING && lun_table_append(graph, offer.table, id, NULL);
    lun_release(graph, id);
  }
  ok = ok && lun_table_put(graph, functions, name, lun_retain(offer));
  lun_release(graph, offer);
  return ok || lun_out_of_memory(error);
}

void lun_host_function_withdraw(lun_graph *graph, lun_table *functions, const char *name,
                                const lun_object *function) {
  lun_value offer = lun_table_field(graph, functions, name);
  if (offer.type == LUN_TABLE && offer.table->list.items[FUNCTION].value.object == function)
    lun_table_put(graph, functions, name, LUN_NIL_VALUE);
}

lun_value lun_host_function_for(lun_graph *graph, lun_table *functions, const char *name,
                                const lun_string *mod) {
  lun_value offer = lun_table_field(graph, functions, name);
  if (offer.type != LUN_TABLE) return LUN_NIL_VALUE;
  const lun_slot *parts = offer.table->list.items;
  bool may_call = !lun_is_truthy(parts[IS_RESERVED].value);
  for (uint32_t i = FIRST_MOD; i < offer.table->length; i++) may_call |= parts[i].value.string == mod;
  return may_call && !parts[FUNCTION].value.object->is_gone ? parts[FUNCTION].value : LUN_NIL_VALUE;
}
