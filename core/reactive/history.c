#include "reactive/history.h"

enum { LONGEST_CHAIN = 100 };

lun_list_history *lun_list_history_of(lun_graph *graph, lun_table *table) {
  if (!table->history) table->history = lun_allocate(&graph->env->heap, sizeof *table->history);
  return table->history;
}

static void add(lun_list_history *history, lun_list_change change) {
  if (!change.removed && !change.added) return;
  history->changes[history->count % LUN_KEPT_CHANGES] = change;
  history->count++;
}

void lun_list_history_note(lun_table *table, uint32_t old_length, lun_list_change change) {
  assert(change.at <= old_length && change.removed <= old_length - change.at);
  add(table->history, change);
  uint32_t length = old_length - change.removed + change.added;
  if (table->length > length)
    add(table->history, (lun_list_change){.at = length, .added = table->length - length});
  else
    add(table->history, (lun_list_change){.at = table->length, .removed = length - table->length});
}

bool lun_list_history_catch_up(lun_graph *graph, lun_reaction *maintainer, lun_error *error) {
  if (graph->unwrap_depth >= LONGEST_CHAIN)
    return LUN_FAIL(error, "sorted and filtered lists follow each other more than %d deep", LONGEST_CHAIN);
  graph->unwrap_depth++;
  maintainer->cell.signal.refs++;
  bool ok = lun_reaction_refresh(graph, maintainer);
  if (ok) lun_track(graph, &maintainer->cell.signal);
  lun_signal_release(graph, &maintainer->cell.signal);
  graph->unwrap_depth--;
  return ok || LUN_FAIL(error, "cycle: a sorted or filtered list depends on itself");
}
