// The list is a computed value, so a script that reads it sees its own writes. It has three helpers. Two
// computed values read the source and the criterion, so that their functions do not run for each item's
// change. An effect reads the list, for the readers in the core that must not run scripts.
#include "derived/derived_list.h"

#include "base/package.h"
#include "base/prefetch.h"
#include "derived/shown.h"
#include "reactive/history.h"

// So many items share one call into a script, and its time limit.
enum { ITEMS_A_CALL = 512 };
enum { ITEMS_A_PREFETCH = 16, PREFETCHED_FIELDS = 6 };

typedef struct derived_list {
  lun_reaction reaction;
  lun_derivation derivation;
  lun_locale *locale;
  lun_string *mod, *accessor, *place;
  lun_scope helpers;
  lun_reaction *source_reader, *criterion_reader;
  lun_signal *unfinished; // wakes the effect after a run that has changed its own sources
  lun_value source;
  lun_criterion criterion, next_criterion;
  char language[LUN_LANGUAGE_SIZE]; // that it was sorted by
  lun_entries entries;
  lun_shown shown;
  lun_part_queue waiting; // the stale entries of this run
  lun_entry *running;     // whose keys are being read, in place of `outer`
  lun_context outer;
  lun_error *first_error;  // while it is being made, this takes the place of the log
  bool has_checked_fields; // that its items have the fields which it searches or sorts by
  bool has_new_source, has_next_criterion, has_failed, is_busy, has_ended;
} derived_list;

typedef struct helper {
  lun_reaction reaction;
  derived_list *list;
} helper;

static derived_list *list_of(lun_reaction *reaction) {
  return LUN_CONTAINER(reaction, helper, reaction)->list;
}
static const char *name_of(const derived_list *self) {
  return self->derivation == LUN_SORTED ? "ui.sorted" : "ui.filtered";
}

// The sandbox stops the core's work for a mod by refusing it memory, and gives the true reason itself.
static bool is_being_stopped(const derived_list *self) {
  const lun_heap *heap = &self->entries.graph->env->heap;
  return heap->guard && !heap->guard->admit(heap->guard, heap, 0);
}

static void log_error(const derived_list *self, lun_error *error) {
  if (strstr(error->message, "out of memory") && is_being_stopped(self)) return;
  if (*error->message && !lun_starts_with_place(error->message))
    lun_error_prefix(error, "%s: %s: ", (self->place ? self->place : self->mod)->text, name_of(self));
  lun_log_about(self->entries.graph->env, self->mod->text, LUN_LOG_ERROR, error->message);
}

// Only the first error of each run is logged.
static void report(derived_list *self, lun_error *error) {
  if (!self->has_failed) log_error(self, error);
  self->has_failed = true;
}

// A wrong argument is raised at the call that makes the list.
static void refuse(derived_list *self, lun_error *error) {
  if (!self->first_error) {
    log_error(self, error);
    return;
  }
  if (!self->has_failed) *self->first_error = *error;
  self->has_failed = true;
}

static void free_list(lun_graph *graph, derived_list *self) {
  lun_scope_clear(graph, &self->helpers);
  lun_entries_free(&self->entries);
  lun_signal_release(graph, self->unfinished);
  while (self->waiting.first) lun_signal_release(graph, &lun_part_take(&self->waiting)->reaction.cell.signal);
  LUN_ARRAY_FREE(&graph->env->heap, self->shown.entries);
  lun_criterion_clear(graph, &self->criterion);
  lun_criterion_clear(graph, &self->next_criterion);
  lun_release(graph, self->source);
  lun_release(graph, lun_wrap(LUN_TABLE, self->shown.table));
  lun_string_release(graph->env, self->mod);
  lun_string_release(graph->env, self->place);
}

static void dispose(lun_graph *graph, lun_reaction *reaction) {
  derived_list *self = LUN_CONTAINER(reaction, derived_list, reaction);
  lun_table *table = self->shown.table;
  if (table && table->history) table->history->maintainer = NULL;
  self->has_ended = true;
  if (!self->is_busy) free_list(graph, self);
}

// One that fails keeps its last good value, as any binding does.
static void read_source(lun_graph *graph, lun_reaction *reaction) {
  derived_list *self = list_of(reaction);
  lun_value source;
  lun_error error;
  bool ok = lun_evaluate(graph, reaction->source, &source, &error);
  if (!self->has_ended && !ok) refuse(self, &error);
  if (!self->has_ended && ok && (source.type == LUN_OBJECT || !lun_equal(source, self->source))) {
    lun_assign(graph, &self->source, source);
    self->has_new_source = true;
    lun_notify(graph, &reaction->cell.signal);
  }
  lun_release(graph, source);
}

static void read_criterion(lun_graph *graph, lun_reaction *reaction) {
  derived_list *self = list_of(reaction);
  lun_value given = lun_retain(reaction->source);
  lun_criterion parsed = {0};
  lun_error error;
  bool ok = self->derivation == LUN_SORTED ? lun_order_parse(graph, given, &parsed, &error)
                                           : lun_filter_parse(self->locale, given, &parsed, &error);
  lun_release(graph, given);
  if (!self->has_ended && !ok) refuse(self, &error);
  if (self->has_ended || !ok) {
    lun_criterion_clear(graph, &parsed);
    return;
  }
  lun_criterion_clear(graph, &self->next_criterion);
  self->next_criterion = parsed;
  self->has_next_criterion = true;
  if (!lun_criteria_are_equal(&parsed, &self->criterion)) lun_notify(graph, &reaction->cell.signal);
}

static void keep_up(lun_graph *graph, lun_reaction *reaction) {
  derived_list *self = list_of(reaction);
  lun_trigger_track(graph, &self->unfinished);
  lun_list_history_catch_up(graph, &self->reaction, NULL);
}

static void follow_source(lun_graph *graph, derived_list *self) {
  if (self->source.type == LUN_OBJECT && !self->has_new_source) return;
  uint32_t length = 0;
  lun_error error;
  bool is_list = lun_measure_list(graph, self->source, self->accessor, &length, &error);
  if (is_list && length > LUN_MAX_DERIVED_ITEMS)
    is_list = LUN_FAIL(&error, "it has %u items, and the limit is %d", length, LUN_MAX_DERIVED_ITEMS);
  if (!is_list) {
    lun_error_prefix(&error, "the source: ");
    report(self, &error);
  }
  self->has_new_source = !lun_entries_follow(&self->entries, is_list ? self->source : LUN_NIL_VALUE,
                                             is_list ? length : 0, &error);
  if (self->has_new_source) report(self, &error);
}

static void judge(derived_list *self, lun_entry *entry) {
  bool has_keys = entry->key_count == self->criterion.count && entry->keyed.item.type != LUN_NIL;
  bool passes = has_keys && lun_criterion_admits(&self->criterion, entry->keyed.keys);
  if (passes != entry->passes) lun_entry_note_moved(&self->entries, entry);
  entry->passes = passes;
}

static void take_next_criterion(lun_graph *graph, derived_list *self) {
  bool keeps_keys = lun_criteria_share_keys(&self->criterion, &self->next_criterion);
  bool is_same = lun_criteria_are_equal(&self->criterion, &self->next_criterion);
  lun_criterion_clear(graph, &self->criterion);
  self->criterion = self->next_criterion;
  self->next_criterion = (lun_criterion){0};
  self->has_next_criterion = false;
  self->has_checked_fields &= keeps_keys;
  if (is_same) return;
  self->shown.is_unsorted |= self->derivation == LUN_SORTED;
  if (keeps_keys && self->derivation == LUN_SORTED) return;
  // The queue gives the last first.
  for (uint32_t i = self->entries.all.count; i--;) {
    lun_entry *entry = self->entries.all.items[i];
    if (keeps_keys) {
      judge(self, entry);
      continue;
    }
    lun_assign(graph, &entry->keyed.argument, LUN_NIL_VALUE);
    entry->passes = false; // until it has the new keys
    lun_entry_note_moved(&self->entries, entry);
    lun_part_invalidate(&entry->part);
  }
}

// Takes over the reference to `key`.
static void store_key(lun_graph *graph, derived_list *self, uint32_t term, lun_value key) {
  lun_entry *entry = self->running;
  lun_value old = entry->keyed.keys[term];
  entry->keyed.keys[term] = key;
  lun_criterion_kind kind = self->criterion.kind;
  if (kind == LUN_BY_COMPARISON || (kind == LUN_BY_KEYS && !lun_equal(old, key)))
    lun_entry_note_moved(&self->entries, entry);
  lun_release(graph, old);
}

static void finish_entry(lun_graph *graph, derived_list *self) {
  lun_entry *entry = self->running;
  self->running = NULL;
  lun_part_end(graph, &entry->part, self->outer);
  judge(self, entry);
  lun_signal_release(graph, &entry->part.reaction.cell.signal);
}

static void read_keys(lun_graph *graph, derived_list *self, lun_series *series) {
  lun_entry *entry = self->running;
  lun_key_reader reader = {.locale = self->locale, .criterion = &self->criterion, .accessor = self->accessor};
  if (entry->keyed.item.type == LUN_NIL || !lun_entry_fit_keys(graph, entry, self->criterion.count)) return;
  for (uint32_t term = 0; term < entry->key_count; term++) {
    lun_value key;
    lun_error error;
    if (!lun_read_key(&reader, series, &entry->keyed, term, &key, &error)) report(self, &error);
    store_key(graph, self, term, key);
  }
}

// Reading an entry follows a chain of pointers: to its record, that one's fields, and their readers. This
// takes each step for several entries at once, so that they wait for memory together. GCC drops the call of a
// function that only prefetches, unless it is inlined.
static LUN_ALWAYS_INLINE void prefetch_records(const lun_part *first) {
  const lun_entry *entries[ITEMS_A_PREFETCH];
  int count = 0;
  for (const lun_part *part = first; part && count < ITEMS_A_PREFETCH; part = part->next) {
    const lun_entry *entry = LUN_CONTAINER(part, lun_entry, part);
    if (entry->is_gone || entry->keyed.item.type != LUN_TABLE) break;
    lun_prefetch(entry->keyed.item.table, sizeof(lun_table));
    lun_prefetch(part->reaction.sources, LUN_CACHE_LINE);
    entries[count++] = entry;
  }
  for (int i = 0; i < count; i++) {
    const lun_table *record = entries[i]->keyed.item.table;
    lun_prefetch(record->fields.items, PREFETCHED_FIELDS * sizeof(lun_field));
  }
  for (int i = 0; i < count; i++) {
    const lun_table *record = entries[i]->keyed.item.table;
    for (uint32_t at = 0; at < record->fields.count && at < PREFETCHED_FIELDS; at++) {
      const lun_slot *slot = &record->fields.items[at].slot;
      lun_prefetch(slot->trigger, sizeof(lun_signal));
      if (slot->value.type == LUN_STRING) LUN_PREFETCH(slot->value.string);
    }
  }
}

static void read_some_entries(void *user, lun_series *series) {
  derived_list *self = user;
  lun_graph *graph = self->entries.graph;
  for (int count = 0; count < ITEMS_A_CALL && self->waiting.first && !self->has_ended; count++) {
    if (count % ITEMS_A_PREFETCH == 0) prefetch_records(self->waiting.first);
    lun_entry *entry = LUN_CONTAINER(lun_part_take(&self->waiting), lun_entry, part);
    lun_prefetch(self->waiting.first, sizeof *entry);
    if (entry->is_gone || !lun_part_must_run(graph, &entry->part)) {
      lun_signal_release(graph, &entry->part.reaction.cell.signal);
      continue;
    }
    self->running = entry;
    self->outer = lun_part_begin(graph, &entry->part);
    read_keys(graph, self, series);
    finish_entry(graph, self);
  }
}

// Those that go stale meanwhile wait for the next run, or this might never end.
static void read_stale_entries(lun_graph *graph, derived_list *self) {
  lun_part **end = &self->waiting.first;
  while (*end) end = &(*end)->next;
  *end = self->entries.stale.first;
  self->entries.stale.first = NULL;
  lun_trigger_track(graph, &self->entries.stale.trigger);
  while (self->waiting.first && !self->has_ended) {
    lun_error error;
    if (lun_criterion_run(&self->criterion, read_some_entries, self, &error)) continue;
    report(self, &error);
    if (!self->running) return; // its script cannot be called at all
    for (uint32_t term = 0; term < self->running->key_count; term++)
      store_key(graph, self, term, LUN_NIL_VALUE);
    finish_entry(graph, self);
  }
}

static bool has_any_item_with(lun_graph *graph, const derived_list *self, const lun_path *path) {
  bool has = false;
  for (uint32_t i = 0; !has && i < self->entries.all.count; i++) {
    lun_value item = self->entries.all.items[i]->keyed.item;
    lun_value found = LUN_NIL_VALUE;
    lun_error error;
    // A read that fails has been reported already.
    has = !lun_follow(graph, item, path->keys, path->count, self->accessor, &found, &error) ||
          found.type != LUN_NIL;
    lun_release(graph, found);
  }
  return has;
}

static void report_missing_field(derived_list *self, const lun_path *path) {
  char digits[LUN_NUMBER_TEXT_SIZE];
  size_t size;
  const char *field = lun_value_text(path->keys[path->count - 1], digits, &size);
  lun_error error;
  lun_error_set(&error, "%s: no item has the field '%.100s'",
                self->derivation == LUN_SORTED ? "the order" : "by", field);
  report(self, &error);
}

// A misspelt field would otherwise just find nothing, or leave the items as they are.
static void check_fields(lun_graph *graph, derived_list *self) {
  bool names_fields = self->criterion.kind == LUN_BY_SEARCH || self->criterion.kind == LUN_BY_KEYS;
  if (self->has_checked_fields || !names_fields || !self->entries.all.count) return;
  self->has_checked_fields = true;
  lun_context outer = lun_enter(graph, NULL);
  for (uint32_t term = 0; term < self->criterion.count; term++) {
    const lun_path *path = self->criterion.terms[term].path;
    if (path && path->count && !has_any_item_with(graph, self, path)) report_missing_field(self, path);
  }
  lun_leave(graph, outer);
}

static void follow_language(derived_list *self) {
  const char *tag = lun_locale_language(self->locale)->tags[0];
  self->shown.is_unsorted |= strcmp(tag, self->language) != 0;
  memcpy(self->language, tag, sizeof self->language);
}

static void show(derived_list *self) {
  const lun_edge *last_read = self->reaction.cursor;
  lun_error error;
  if (!lun_shown_update(&self->shown, &self->entries, self->locale, &self->criterion, &error))
    report(self, &error);
  // A comparison has read something that neither of its items depends on. The next run cannot tell whether
  // that is what woke it, and must read it again.
  if (self->criterion.kind == LUN_BY_COMPARISON && self->reaction.cursor != last_read)
    self->shown.is_unsorted = true;
}

// Plain records may have been changed in place, so its readers must look at all of them again.
static void touch_items(lun_graph *graph, lun_table *table) {
  lun_list_history_note(table, table->length,
                        (lun_list_change){.removed = table->length, .added = table->length});
  lun_trigger_notify(graph, table->order);
}

static void update(lun_graph *graph, derived_list *self) {
  lun_reaction *readers[] = {self->source_reader, self->criterion_reader};
  for (size_t i = 0; i < LUN_COUNT(readers); i++) {
    lun_reaction_refresh(graph, readers[i]);
    lun_track(graph, &readers[i]->cell.signal);
  }
  bool rereads_plain_list = self->has_new_source && self->source.type == LUN_OBJECT;
  if (self->has_ended) return;
  follow_source(graph, self);
  if (self->has_next_criterion) take_next_criterion(graph, self);
  read_stale_entries(graph, self);
  if (!self->has_ended) check_fields(graph, self);
  if (self->has_ended) return;
  if (self->derivation == LUN_SORTED && self->criterion.kind == LUN_BY_KEYS) follow_language(self);
  show(self);
  if (rereads_plain_list) touch_items(graph, self->shown.table);
  lun_context outer = lun_enter(graph, NULL);
  lun_entries_settle(&self->entries);
  lun_leave(graph, outer);
}

static void run(lun_graph *graph, lun_reaction *reaction) {
  derived_list *self = LUN_CONTAINER(reaction, derived_list, reaction);
  self->is_busy = true;
  update(graph, self);
  self->is_busy = false;
  self->has_failed = false;
  if (lun_reaction_is_marked(reaction)) lun_trigger_notify(graph, self->unfinished);
  if (self->has_ended) free_list(graph, self);
}

static lun_reaction *add_helper(derived_list *self, lun_signal_kind kind, const lun_reaction_class *class,
                                lun_value source) {
  lun_reaction *reaction = lun_reaction_create(self->entries.graph, &self->helpers, kind, class, source);
  if (reaction) LUN_CONTAINER(reaction, helper, reaction)->list = self;
  return reaction;
}

static bool make_table(lun_graph *graph, derived_list *self) {
  lun_table *table = lun_table_create(graph);
  self->shown.table = table;
  if (!table || !lun_list_history_of(graph, table)) return false;
  table->history->maintainer = &self->reaction;
  table->read_only = true;
  table->policy_data = lun_wrap(
      LUN_STRING, lun_intern_text(graph->env, "a sorted or filtered list is read-only: change its source"));
  return true;
}

static bool check_source(const derived_list *self, lun_error *error) {
  lun_value source = self->source;
  if (!lun_is_truthy(source) || lun_is_container(source)) return true;
  return lun_expected("a list", source, error) || LUN_FAIL_IN(error, "the source: ");
}

static bool start(lun_graph *graph, derived_list *self, lun_derived_request request, lun_error *error) {
  static const lun_reaction_class source_class = {.size = sizeof(helper), .run = read_source};
  static const lun_reaction_class criterion_class = {.size = sizeof(helper), .run = read_criterion};
  static const lun_reaction_class updater_class = {.size = sizeof(helper), .run = keep_up};
  self->source_reader = add_helper(self, LUN_COMPUTED, &source_class, request.source);
  self->criterion_reader = add_helper(self, LUN_COMPUTED, &criterion_class, request.criterion);
  lun_reaction *updater = add_helper(self, LUN_EFFECT, &updater_class, LUN_NIL_VALUE);
  if (!self->source_reader || !self->criterion_reader || !updater || !make_table(graph, self))
    return lun_out_of_memory(error);
  self->first_error = error;
  lun_reaction_refresh(graph, self->source_reader);
  if (!self->has_ended) lun_reaction_refresh(graph, self->criterion_reader);
  self->first_error = NULL;
  if (self->has_failed || (!self->has_ended && !check_source(self, error))) return false;
  if (!self->has_ended) lun_reaction_refresh(graph, updater);
  return !self->has_ended || LUN_FAIL(error, "it ended while it was being made");
}

lun_table *lun_derived_list_create(lun_locale *locale, lun_scope *scope, lun_derived_request request,
                                   lun_error *error) {
  static const lun_reaction_class class = {.size = sizeof(derived_list), .run = run, .disposed = dispose};
  lun_graph *graph = locale->library->graph;
  lun_reaction *reaction = lun_reaction_create(graph, scope, LUN_COMPUTED, &class, LUN_NIL_VALUE);
  if (!reaction) {
    lun_out_of_memory(error);
    return NULL;
  }
  derived_list *self = LUN_CONTAINER(reaction, derived_list, reaction);
  self->derivation = request.derivation;
  self->locale = locale;
  self->mod = lun_string_retain(request.package->id);
  self->accessor = lun_confined_id(request.package);
  self->place = lun_current_source_line(graph->env);
  self->entries.graph = graph;
  self->criterion.kind = request.derivation == LUN_SORTED ? LUN_BY_KEYS : LUN_BY_TEST;
  reaction->cell.signal.refs++;
  lun_table *table = start(graph, self, request, error) ? self->shown.table : NULL;
  if (table)
    table->refs++;
  else
    lun_reaction_dispose(graph, reaction);
  lun_signal_release(graph, &reaction->cell.signal);
  return table;
}
