#include "reactive/undo.h"

bool lun_undo_note(lun_graph *graph, lun_undo *undo, lun_table *table, lun_value key) {
  lun_value old = lun_table_get(graph, table, key);
  if (table->guard) {
    undo->models.mark = LUN_BACKUP_OF_UNDO;
    return lun_backup_table(graph, &undo->models, table) &&
           (old.type != LUN_TABLE || !old.table->guard || lun_backup_table(graph, &undo->models, old.table));
  }
  if (!LUN_RESERVE(&graph->env->heap, undo->steps, undo->steps.count + 1)) return false;
  undo->steps.items[undo->steps.count++] =
      (lun_undo_step){lun_retain(lun_wrap(LUN_TABLE, table)), lun_retain(key), lun_retain(old)};
  return true;
}

void lun_undo_end(lun_graph *graph, lun_undo *undo, bool takes_back) {
  if (undo->models.mark) lun_backup_end(graph, &undo->models, takes_back);
  while (undo->steps.count) {
    lun_undo_step step = undo->steps.items[--undo->steps.count];
    if (takes_back) lun_table_set(graph, step.table.table, step.key, step.old, NULL);
    lun_release(graph, step.table);
    lun_release(graph, step.key);
    lun_release(graph, step.old);
  }
  LUN_ARRAY_FREE(&graph->env->heap, undo->steps);
}
