// Filling a model in place, so that whatever is bound to it, or to a table inside it, follows.
#include "model/record.h"

typedef struct filling {
  lun_graph *graph;
  uint64_t visit;
  bool keeps_unsaved; // the fields that are left out of saves stay as they are
} filling;

static bool fill(const filling *job, lun_record *record, lun_record *fresh, lun_error *error);

// Whether the old record can be filled from the fresh one. If not, it is replaced by that.
static bool can_fill(const filling *job, const lun_record *holder, const lun_record *old,
                     const lun_record *fresh) {
  if (!old || !fresh) return false;
  // Filling would change a table that something else holds, or that this fill has used already.
  if (fresh->table->refs > 1 || old->is_shared || old->visit == job->visit) return false;
  if (old->table->policy_tag != holder->table->policy_tag) return false;
  if (old->rule || fresh->rule) return old->rule && fresh->rule;
  return old->shape->name == fresh->shape->name;
}

static bool fill_member(const filling *job, lun_record *record, lun_value key, lun_value value,
                        lun_error *error) {
  lun_record *old = lun_record_of(lun_table_get(job->graph, record->table, key));
  lun_record *fresh = lun_record_of(value);
  if (can_fill(job, record, old, fresh)) {
    lun_value held = lun_retain(lun_wrap(LUN_TABLE, old->table));
    bool ok = fill(job, old, fresh, error);
    lun_release(job->graph, held);
    return ok;
  }
  if (fresh) {
    bool was_shared = fresh->is_shared;
    lun_record_hold(record, value);
    fresh->is_shared = was_shared; // its other holder is about to go
    fresh->visit = job->visit;
  }
  return lun_table_set(job->graph, record->table, key, value, error);
}

static bool is_unsaved(const lun_shape *shape, lun_value key) {
  const lun_rule *rule = lun_shape_rule(shape, key, NULL);
  return rule && rule->is_unsaved;
}

static bool fill(const filling *outer, lun_record *record, lun_record *fresh, lun_error *error) {
  filling job = *outer;
  // Items are matched by position alone, so what the old one had may be another's.
  if (record->rule) job.keeps_unsaved = false;
  // Another shape may not allow what the old one held.
  bool keeps = job.keeps_unsaved && record->shape == fresh->shape && fresh->shape->has_unsaved;
  lun_graph *graph = job.graph;
  lun_table *table = record->table;
  lun_value key, value;
  record->visit = job.visit;
  lun_record_reshape(graph, record, fresh->shape, fresh->rule);
  // The unknown keys belong to the contents, so those of an old save do not outlive it.
  lun_record_take_unknown(record, fresh);
  uint32_t length = fresh->table->length;
  if (table->length > length)
    lun_table_replace_range(graph, table, length, table->length - length, NULL, 0, NULL);
  for (uint64_t cursor = 0; !record->rule && lun_table_next(graph, table, &cursor, &key, &value);)
    if (lun_table_get(graph, fresh->table, key).type == LUN_NIL && !(keeps && is_unsaved(fresh->shape, key)))
      lun_table_set(graph, table, key, LUN_NIL_VALUE, NULL);
  for (uint64_t cursor = 0; lun_table_next(graph, fresh->table, &cursor, &key, &value);) {
    if (keeps && is_unsaved(fresh->shape, key)) continue;
    if (!fill_member(&job, record, key, value, error)) return false;
  }
  return true;
}

bool lun_record_fill(lun_graph *graph, lun_record *record, lun_record *fresh, lun_error *error) {
  assert(!record->rule && !fresh->rule);
  filling job = {.graph = graph, .visit = ++graph->clock, .keeps_unsaved = fresh->lacks_unsaved};
  // What the script itself gave must stay as it is, even if it is in the model already.
  lun_table *given = fresh->is_loaded ? NULL : lun_tables_below(graph, fresh->table);
  for (lun_table *table = given; table; table = table->next)
    if (table->guard) lun_record_of(lun_wrap(LUN_TABLE, table))->visit = job.visit;
  return fill(&job, record, fresh, error);
}
