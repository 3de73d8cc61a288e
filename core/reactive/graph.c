#include "reactive/graph.h"

#include "base/prefetch.h"
#include "reactive/cell.h"
#include "reactive/edge.h"
#include "reactive/held_cells.h"

#include <stdio.h>
#include <stdlib.h>

enum {
  STALE = LUN_REACTION_STALE,
  SUSPECT = LUN_REACTION_SUSPECT,
  QUEUED = LUN_REACTION_QUEUED,
  CHECKING = LUN_REACTION_CHECKING,
  RUNNING = LUN_REACTION_RUNNING,
  DISPOSED = LUN_REACTION_DISPOSED
};

static uint8_t *flags_of(lun_reaction *reaction) { return &reaction->cell.signal.flags; }
static void release(lun_graph *graph, lun_reaction *reaction) {
  lun_signal_release(graph, &reaction->cell.signal);
}

void lun_graph_free(lun_graph *graph) {
  assert(!graph->open_journals);
  lun_heap *heap = &graph->env->heap;
  for (uint32_t i = 0; i < graph->pending.count; i++) release(graph, graph->pending.items[i]);
  LUN_ARRAY_FREE(heap, graph->pending);
  LUN_ARRAY_FREE(heap, graph->round);
  while (graph->spare_edges) {
    lun_edge *edge = graph->spare_edges;
    graph->spare_edges = edge->next_source;
    lun_free(heap, edge, sizeof *edge);
  }
}

static lun_edge **unread_sources(lun_reaction *reader) {
  return reader->cursor ? &reader->cursor->next_source : &reader->sources;
}

static inline void note_read(lun_reaction *reader, lun_edge *edge) {
  lun_prefetch(edge->next_source, sizeof *edge);
  edge->run = reader->run;
  reader->cursor = edge;
}

// Puts a new edge at this place among the reader's sources, unless memory has run out.
static LUN_NOINLINE void read_new_source(lun_graph *graph, lun_signal *signal, lun_reaction *reader,
                                         lun_edge **place) {
  lun_edge *edge = graph->spare_edges;
  if (edge)
    graph->spare_edges = edge->next_source;
  else
    edge = lun_allocate(&graph->env->heap, sizeof *edge);
  if (!edge) return;
  lun_prefetch(graph->spare_edges, sizeof *edge);
  *edge = (lun_edge){.source = signal,
                     .reader = reader,
                     .next_source = *place,
                     .next_reader = signal->readers,
                     .reader_link = &signal->readers};
  if (edge->next_reader) edge->next_reader->reader_link = &edge->next_reader;
  signal->readers = edge;
  *place = edge;
  signal->refs++;
  note_read(reader, edge);
}

void lun_track(lun_graph *graph, lun_signal *signal) {
  lun_reaction *reader = graph->context.reader;
  if (!reader || signal->last_read == reader->run || *flags_of(reader) & DISPOSED) return;
  signal->last_read = reader->run;
  lun_edge **place = unread_sources(reader);
  if (*place && (*place)->source == signal)
    note_read(reader, *place);
  else
    read_new_source(graph, signal, reader, place);
}

static void drop_unread_sources(lun_graph *graph, lun_reaction *reader) {
  lun_edge **place = unread_sources(reader);
  while (*place) {
    lun_edge *edge = *place;
    assert(edge->reader == reader && *edge->reader_link == edge);
    *place = edge->next_source;
    *edge->reader_link = edge->next_reader;
    if (edge->next_reader) edge->next_reader->reader_link = edge->reader_link;
    edge->next_source = graph->spare_edges;
    graph->spare_edges = edge;
    lun_signal_release(graph, edge->source);
  }
  reader->cursor = NULL;
}

static void queue_part(lun_part *part) {
  part->next = part->queue->first;
  part->queue->first = part;
  part->reaction.cell.signal.refs++;
}

// Returns the list of computed values whose own readers are still to be marked.
static lun_reaction *mark_readers(lun_graph *graph, const lun_signal *signal, uint8_t mark,
                                  lun_reaction *unvisited) {
  for (const lun_edge *edge = signal->readers; edge; edge = edge->next_reader) {
    lun_reaction *reader = edge->reader;
    uint8_t before = *flags_of(reader);
    if (before & RUNNING && edge->run != reader->run) continue; // this run has yet to read it
    *flags_of(reader) |= mark;
    if (reader->cell.signal.kind == LUN_COMPUTED) {
      if (before & (STALE | SUSPECT)) continue;
      reader->next_marked = unvisited;
      unvisited = reader;
    } else if (reader->cell.signal.kind == LUN_PART) {
      if (before & (STALE | SUSPECT)) continue;
      lun_part *part = LUN_CONTAINER(reader, lun_part, reaction);
      queue_part(part);
      if (part->queue->trigger) unvisited = mark_readers(graph, part->queue->trigger, STALE, unvisited);
    } else if (!(before & (QUEUED | CHECKING)) && LUN_PUSH(&graph->env->heap, graph->pending, reader)) {
      *flags_of(reader) |= QUEUED;
      reader->cell.signal.refs++;
    }
  }
  return unvisited;
}

void lun_notify(lun_graph *graph, lun_signal *signal) {
  lun_reaction *unvisited = mark_readers(graph, signal, STALE, NULL);
  while (unvisited) unvisited = mark_readers(graph, &unvisited->cell.signal, SUSPECT, unvisited->next_marked);
}

static LUN_NOINLINE void track_new_trigger(lun_graph *graph, lun_signal **trigger) {
  *trigger = lun_allocate(&graph->env->heap, sizeof **trigger);
  if (!*trigger) return;
  (*trigger)->refs = 1;
  lun_track(graph, *trigger);
}

void lun_trigger_track(lun_graph *graph, lun_signal **trigger) {
  if (*trigger)
    lun_track(graph, *trigger);
  else if (graph->context.reader)
    track_new_trigger(graph, trigger);
}

// A loop, since a cell may hold a cell, and that another.
void lun_signal_destroy(lun_graph *graph, lun_signal *signal) {
  while (signal) {
    assert(!signal->readers); // each edge holds a reference
    size_t size = sizeof *signal;
    lun_value held = LUN_NIL_VALUE;
    if (signal->kind != LUN_TRIGGER) {
      lun_cell *cell = LUN_CONTAINER(signal, lun_cell, signal);
      const lun_reaction *reaction =
          signal->kind >= LUN_COMPUTED ? LUN_CONTAINER(cell, lun_reaction, cell) : NULL;
      size = reaction ? reaction->class->size + reaction->extra_size : lun_cell_clear(graph, cell);
      held = cell->value;
      if (signal->is_held) lun_held_cells_remove(graph, cell);
    }
    lun_free(&graph->env->heap, signal, size);
    signal = held.type == LUN_CELL && *held.refs == 1 ? &held.cell->signal : NULL;
    if (!signal) lun_release(graph, held);
  }
}

static void dispose_owned(lun_graph *graph, lun_owned *owned) {
  lun_reaction_dispose(graph, LUN_CONTAINER(owned, lun_reaction, owned));
}

lun_reaction *lun_reaction_create_larger(lun_graph *graph, lun_scope *scope, lun_signal_kind kind,
                                         const lun_reaction_class *class, lun_value source,
                                         size_t extra_size) {
  assert(kind >= LUN_COMPUTED);
  assert(class->size >= sizeof(lun_reaction));
  lun_reaction *reaction = lun_allocate(&graph->env->heap, class->size + extra_size);
  if (!reaction) return NULL;
  reaction->cell.signal =
      (lun_signal){.refs = 1, .kind = (uint8_t)kind, .flags = kind == LUN_PART ? 0 : STALE};
  reaction->class = class;
  reaction->extra_size = (uint32_t)extra_size;
  reaction->creator = graph->env->actor ? graph->env->actor->number : graph->running_creator;
  reaction->source = lun_retain(source);
  reaction->created_at = ++graph->clock;
  lun_scope_adopt(scope, &reaction->owned, dispose_owned);
  graph->effect_count += kind == LUN_EFFECT;
#ifdef LUN_VALIDATOR
  reaction->next_live = graph->live;
  reaction->live_link = &graph->live;
  if (graph->live) graph->live->live_link = &reaction->next_live;
  graph->live = reaction;
#endif
  return reaction;
}

void lun_reaction_dispose(lun_graph *graph, lun_reaction *reaction) {
  uint8_t *flags = flags_of(reaction);
  if (*flags & DISPOSED) return;
  *flags = (uint8_t)((*flags | DISPOSED) & ~(STALE | SUSPECT));
  graph->effect_count -= reaction->cell.signal.kind == LUN_EFFECT;
#ifdef LUN_VALIDATOR
  *reaction->live_link = reaction->next_live;
  if (reaction->next_live) reaction->next_live->live_link = reaction->live_link;
#endif
  lun_disown(&reaction->owned);
  if (reaction->class->disposed) reaction->class->disposed(graph, reaction);
  reaction->cursor = NULL;
  drop_unread_sources(graph, reaction);
  lun_scope_end(graph, &reaction->scope);
  lun_assign(graph, &reaction->source, LUN_NIL_VALUE);
  release(graph, reaction);
}

static bool may_run(const lun_graph *graph, const lun_reaction *reaction) {
  if (reaction->cell.signal.flags & DISPOSED) return false;
  const lun_run_hook *hook = &graph->run_hook;
  return !reaction->creator || !hook->may_run || hook->may_run(hook->user, reaction->creator);
}

static inline void begin_run(lun_graph *graph, lun_reaction *reaction) {
  uint8_t *flags = flags_of(reaction);
  assert(!(*flags & RUNNING));
  *flags = (uint8_t)((*flags | RUNNING) & ~(STALE | SUSPECT | CHECKING));
  reaction->run = ++graph->clock;
  reaction->cursor = NULL;
  if (reaction->scope.newest) lun_scope_clear(graph, &reaction->scope);
}

static inline lun_context start_tracking(lun_graph *graph, lun_reaction *reaction) {
  lun_context outer = graph->context;
  graph->context = (lun_context){.scope = &reaction->scope, .reader = reaction};
  return outer;
}

static inline void end_run(lun_graph *graph, lun_reaction *reaction) {
  uint8_t *flags = flags_of(reaction);
  if (*unread_sources(reaction)) drop_unread_sources(graph, reaction);
  reaction->cursor = NULL;
  if (*flags & DISPOSED)
    lun_scope_clear(graph, &reaction->scope); // it ended itself, and went on making things
  *flags &= (uint8_t)~RUNNING;
}

static void run(lun_graph *graph, lun_reaction *reaction) {
  begin_run(graph, reaction);
  uint32_t outer_creator = graph->running_creator;
  graph->running_creator = reaction->creator;
  if (may_run(graph, reaction)) {
    lun_context outer = start_tracking(graph, reaction);
    reaction->class->run(graph, reaction);
    graph->context = outer;
  }
  graph->running_creator = outer_creator;
  end_run(graph, reaction);
}

static lun_reaction *start_check(lun_reaction *reaction, lun_reaction *checker) {
  reaction->cell.signal.refs++;
  *flags_of(reaction) |= CHECKING;
  reaction->cursor = reaction->sources;
  reaction->checker = checker;
  return reaction;
}

static lun_reaction *next_doubtful_source(lun_reaction *reaction) {
  while (reaction->cursor && !(*flags_of(reaction) & STALE)) {
    lun_signal *source = reaction->cursor->source;
    reaction->cursor = reaction->cursor->next_source;
    if (source->flags & (CHECKING | RUNNING))
      *flags_of(reaction) |= STALE; // rerunning it names the cycle
    else if (source->flags & (STALE | SUSPECT))
      return LUN_CONTAINER(source, lun_reaction, cell.signal);
  }
  return NULL;
}

bool lun_reaction_refresh(lun_graph *graph, lun_reaction *reaction) {
  if (*flags_of(reaction) & (CHECKING | RUNNING)) return false;
  if (!(*flags_of(reaction) & (STALE | SUSPECT))) return true;
  assert(reaction->cell.signal.kind != LUN_PART);
  for (lun_reaction *at = start_check(reaction, NULL); at;) {
    lun_reaction *source = next_doubtful_source(at);
    lun_reaction *done = at;
    if (source) {
      at = start_check(source, at);
      continue;
    }
    at = done->checker;
    if (*flags_of(done) & STALE)
      run(graph, done);
    else
      *flags_of(done) &= (uint8_t) ~(SUSPECT | CHECKING);
    release(graph, done);
  }
  return true;
}

bool lun_reaction_is_marked(const lun_reaction *reaction) {
  return reaction->cell.signal.flags & (STALE | SUSPECT);
}

void lun_part_invalidate(lun_part *part) {
  uint8_t *flags = flags_of(&part->reaction);
  if (!(*flags & (STALE | SUSPECT))) queue_part(part);
  *flags |= STALE;
}

bool lun_part_must_run(lun_graph *graph, lun_part *part) {
  lun_reaction *reaction = &part->reaction;
  reaction->cursor = reaction->sources;
  for (lun_reaction *source; (source = next_doubtful_source(reaction));) lun_reaction_refresh(graph, source);
  *flags_of(reaction) &= (uint8_t)~SUSPECT;
  return *flags_of(reaction) & STALE;
}

lun_context lun_part_begin(lun_graph *graph, lun_part *part) {
  begin_run(graph, &part->reaction);
  return start_tracking(graph, &part->reaction);
}

void lun_part_end(lun_graph *graph, lun_part *part, lun_context outer) {
  graph->context = outer;
  end_run(graph, &part->reaction);
}

void lun_part_cover(const lun_graph *graph, const lun_part *part) {
  for (const lun_edge *edge = part->reaction.sources; edge; edge = edge->next_source)
    edge->source->last_read = graph->context.reader->run;
}

static int by_age(const void *a, const void *b) {
  return (*(lun_reaction *const *)a)->created_at < (*(lun_reaction *const *)b)->created_at ? -1 : 1;
}

static void reverse(lun_reaction **items, uint32_t count) {
  for (uint32_t low = 0, high = count - 1; low < high; low++, high--) {
    lun_reaction *swapped = items[low];
    items[low] = items[high];
    items[high] = swapped;
  }
}

static bool is_older(const lun_reaction *a, const lun_reaction *b) { return a->created_at < b->created_at; }

// Where the run that starts at `first` ends. One that goes from young to old is turned round.
static uint32_t take_run(lun_reaction **items, uint32_t first, uint32_t count) {
  uint32_t end = first + 1;
  if (end == count) return end;
  bool ascends = is_older(items[first], items[end]);
  while (end < count && is_older(items[end - 1], items[end]) == ascends) end++;
  if (!ascends) reverse(items + first, end - first);
  return end;
}

static void merge(lun_reaction **items, uint32_t middle, uint32_t end, lun_reaction **spare) {
  memcpy(spare, items, middle * sizeof(lun_reaction *));
  for (uint32_t left = 0, right = middle, to = 0; left < middle; to++) {
    bool takes_right = right < end && is_older(items[right], spare[left]);
    items[to] = takes_right ? items[right++] : spare[left++];
  }
}

// Writes queue effects in a few long runs: in order, or (one source with many readers) in reverse order. So
// each pass merges the runs that it finds, in pairs. The room behind the effects serves for that.
static void sort_by_age(lun_heap *heap, lun_reactions *effects) {
  uint32_t count = effects->count;
  if (!count || take_run(effects->items, 0, count) == count) return;
  if (!LUN_RESERVE(heap, *effects, 2 * (size_t)count)) {
    qsort(effects->items, count, sizeof(lun_reaction *), by_age);
    return;
  }
  lun_reaction **items = effects->items;
  for (uint32_t pairs = 2; pairs > 1;) {
    pairs = 0;
    for (uint32_t first = 0, end; first < count; first = end, pairs++) {
      uint32_t middle = take_run(items, first, count);
      end = middle < count ? take_run(items, middle, count) : count;
      merge(items + first, middle - first, end - first, items + count);
    }
  }
}

static void turn_to(lun_graph *graph, uint32_t creator) {
  if (creator == graph->turn) return;
  graph->turn = creator;
  if (graph->turn_hook.turn_to) graph->turn_hook.turn_to(graph->turn_hook.user, creator);
}

// Takes over the queue's reference.
static void run_queued(lun_graph *graph, lun_reaction *effect) {
  assert(*flags_of(effect) & QUEUED);
  *flags_of(effect) &= (uint8_t)~QUEUED;
  turn_to(graph, effect->creator);
  lun_reaction_refresh(graph, effect);
  release(graph, effect);
}

void lun_graph_flush(lun_graph *graph) {
  lun_reactions round = graph->pending;
  graph->pending = graph->round;
  sort_by_age(&graph->env->heap, &round);
  for (uint32_t i = 0; i < round.count; i++) {
    // Most effects keep their own state just behind the reaction.
    if (i + 1 < round.count) lun_prefetch(round.items[i + 1], 2 * sizeof(lun_reaction));
    run_queued(graph, round.items[i]);
  }
  turn_to(graph, 0);
  round.count = 0;
  graph->round = round;
}

// A computed value that stayed marked would not pass the next change on.
static void refresh_sources(lun_graph *graph, lun_reaction *effect) {
  for (effect->cursor = effect->sources; effect->cursor;) {
    *flags_of(effect) &= (uint8_t)~STALE;
    lun_reaction *source = next_doubtful_source(effect);
    if (source) lun_reaction_refresh(graph, source);
  }
}

// Where its function was written, if it has one.
static void describe(const lun_reaction *effect, char *place, size_t size) {
  lun_value source = effect->source;
  if (source.type == LUN_CELL && source.cell->signal.kind == LUN_COMPUTED)
    source = LUN_CONTAINER(source.cell, lun_reaction, cell)->source;
  if (source.type == LUN_OBJECT && source.object->class->describe)
    source.object->class->describe(source.object, place, size);
}

static void report_cycle(lun_graph *graph, const char *place) {
  lun_report(graph->env, "%s%scycle: a function keeps changing a value that it depends on", place,
             place[0] ? ": " : "");
}

// Takes over the queue's reference.
static void put_to_sleep(lun_graph *graph, lun_reaction *effect) {
  *flags_of(effect) &= (uint8_t) ~(QUEUED | STALE | SUSPECT);
  release(graph, effect);
}

void lun_graph_abandon(lun_graph *graph) {
  char place[256] = "";
  // They stay queued until the end, so that a computed value which writes cannot queue them again.
  for (uint32_t i = 0, count = graph->pending.count; i < count; i++) {
    if (!place[0]) describe(graph->pending.items[i], place, sizeof place);
    refresh_sources(graph, graph->pending.items[i]);
  }
  while (graph->pending.count) put_to_sleep(graph, graph->pending.items[--graph->pending.count]);
  report_cycle(graph, place);
}

// An effect that has been woken while cycles are looked for. The rest outlasts `effect`.
typedef struct waking {
  lun_reaction *effect;
  uint64_t created_at;
  uint32_t creator;
  uint32_t cause; // the position of the waking whose run woke it, from 1; or 0
} waking;

typedef LUN_ARRAY(waking) wakings;

// A chain through this many effects of one mod is taken for a cycle, as it may go on by making new ones.
enum { LONGEST_CHAIN = 16, MOST_EXTRA_ROUNDS = 4 * LONGEST_CHAIN };

static bool is_in_cycle(const wakings *all, waking woken) {
  uint32_t of_its_mod = 0;
  for (uint32_t at = woken.cause; at; at = all->items[at - 1].cause) {
    if (all->items[at - 1].created_at == woken.created_at) return true;
    of_its_mod += all->items[at - 1].creator == woken.creator;
  }
  return of_its_mod >= LONGEST_CHAIN;
}

// Without memory they stay pending.
static void take_pending(lun_graph *graph, wakings *all, uint32_t cause) {
  if (!LUN_RESERVE(&graph->env->heap, *all, (size_t)all->count + graph->pending.count)) return;
  for (uint32_t i = 0; i < graph->pending.count; i++) {
    lun_reaction *effect = graph->pending.items[i];
    all->items[all->count++] = (waking){
        .effect = effect, .created_at = effect->created_at, .creator = effect->creator, .cause = cause};
  }
  graph->pending.count = 0;
}

static int by_age_of_effect(const void *a, const void *b) {
  return by_age(&((const waking *)a)->effect, &((const waking *)b)->effect);
}

bool lun_graph_break_cycles(lun_graph *graph) {
  wakings all = {0};
  int64_t reported_creator = -1;
  take_pending(graph, &all, 0);
  for (uint32_t next = 0, round = 0; next < all.count; round++) {
    uint32_t end = all.count;
    qsort(all.items + next, end - next, sizeof *all.items, by_age_of_effect);
    for (; next < end; next++) {
      waking woken = all.items[next];
      if (round < MOST_EXTRA_ROUNDS && !is_in_cycle(&all, woken)) {
        run_queued(graph, woken.effect);
        take_pending(graph, &all, next + 1);
        continue;
      }
      char place[256] = "";
      turn_to(graph, woken.creator);
      describe(woken.effect, place, sizeof place);
      if (woken.creator != reported_creator) report_cycle(graph, place);
      reported_creator = woken.creator;
      refresh_sources(graph, woken.effect);
      put_to_sleep(graph, woken.effect);
      if (round < MOST_EXTRA_ROUNDS) take_pending(graph, &all, next + 1);
    }
  }
  turn_to(graph, 0);
  LUN_ARRAY_FREE(&graph->env->heap, all);
  return reported_creator >= 0;
}
