#include "reactive/validate.h"

#include "reactive/edge.h"
#include "reactive/held_cells.h"

#ifdef LUN_VALIDATOR

static bool is_reaction(const lun_signal *signal) { return signal->kind >= LUN_COMPUTED; }

// The owner of a live reaction holds a reference to it, as do the queue and the edge of each reader.
static void validate_readers(const lun_signal *signal) {
  uint32_t holders = 0;
  if (is_reaction(signal) && !(signal->flags & LUN_REACTION_DISPOSED)) holders++;
  if (signal->flags & LUN_REACTION_QUEUED) holders++;
  lun_edge *const *link = &signal->readers;
  for (const lun_edge *edge = signal->readers; edge; edge = edge->next_reader) {
    assert(edge->source == signal);
    assert(edge->reader_link == link);
    assert(!(edge->reader->cell.signal.flags & LUN_REACTION_DISPOSED));
    link = &edge->next_reader;
    holders++;
  }
  assert(signal->refs > 0);
  assert(signal->refs >= holders);
}

static void validate_sources(const lun_reaction *reaction) {
  for (const lun_edge *edge = reaction->sources; edge; edge = edge->next_source) {
    assert(edge->reader == reaction);
    assert(*edge->reader_link == edge);
    assert(edge->source->kind != LUN_EFFECT);
    // Only from a source's first reader, so that each list is walked once.
    if (edge == edge->source->readers) validate_readers(edge->source);
  }
}

static void validate_reaction(const lun_reaction *reaction) {
  const lun_signal *signal = &reaction->cell.signal;
  assert(is_reaction(signal));
  assert(!(signal->flags & (LUN_REACTION_DISPOSED | LUN_REACTION_RUNNING | LUN_REACTION_CHECKING)));
  assert(*reaction->live_link == reaction);
  assert(reaction->owned.link && *reaction->owned.link == &reaction->owned);
  validate_readers(signal);
  validate_sources(reaction);
}

// Returns how many of the pending effects have not been disposed of.
static uint32_t validate_queue(const lun_graph *graph) {
  uint32_t live = 0;
  for (uint32_t i = 0; i < graph->pending.count; i++) {
    const lun_signal *effect = &graph->pending.items[i]->cell.signal;
    assert(effect->kind == LUN_EFFECT);
    assert(effect->flags & LUN_REACTION_QUEUED);
    validate_readers(effect);
    if (!(effect->flags & LUN_REACTION_DISPOSED)) live++;
  }
  assert(graph->round.count == 0);
  return live;
}

static void validate_held_cells(const lun_hash_set *cells) {
  for (uint32_t i = 0; i < cells->capacity; i++)
    for (const lun_link *link = cells->buckets[i]; link; link = link->next) {
      const lun_signal *signal = &((const lun_held_cell *)link)->cell->signal;
      assert(signal->is_held);
      assert(signal->garbage_mark == 0);
      validate_readers(signal);
    }
}

void lun_graph_validate(const lun_graph *graph) {
  assert(!graph->context.reader);
  assert(!graph->dying_tables && !graph->freeing_tables);
  assert(graph->clearing == 0 && !graph->postponed.newest);
  assert(graph->unwrap_depth == 0);
  assert(!graph->open_journals);
  uint32_t effects = 0;
  uint32_t queued = 0;
  for (const lun_reaction *reaction = graph->live; reaction; reaction = reaction->next_live) {
    validate_reaction(reaction);
    if (reaction->cell.signal.kind == LUN_EFFECT) effects++;
    if (reaction->cell.signal.flags & LUN_REACTION_QUEUED) queued++;
  }
  assert(effects == graph->effect_count);
  uint32_t pending = validate_queue(graph);
  assert(queued == pending);
  validate_held_cells(&graph->held_cells);
}

#endif
