// Dependency tracking. A write marks everything downstream; each reaction later pulls its sources
// and reruns only if one of them really changed. Neither step recurses.
#pragma once

#include "reactive/scope.h"

typedef struct lun_journal lun_journal;
typedef struct lun_edge lun_edge;
typedef struct lun_reaction lun_reaction;

// An item is a state that holds a row's record, and that scripts use as if it were the record.
typedef enum lun_signal_kind {
  LUN_TRIGGER,
  LUN_STATE,
  LUN_ITEM,
  LUN_PATH,
  LUN_COMPUTED,
  LUN_EFFECT,
  LUN_PART
} lun_signal_kind;

// Something that can be read under tracking. A trigger has no value: it only tells its readers of a change.
typedef struct lun_signal {
  uint32_t refs;
  uint8_t kind, flags;
  bool is_held;         // it is among the graph's `held_cells`
  uint8_t garbage_mark; // 0, except while garbage is being collected
  lun_edge *readers;
  uint64_t last_read; // the run that last read it, so that rereading adds no edge
} lun_signal;

struct lun_cell {
  lun_signal signal;
  lun_value value;
};

static inline bool lun_is_item(lun_value value) {
  return value.type == LUN_CELL && value.cell->signal.kind == LUN_ITEM;
}

typedef struct lun_reaction_class {
  size_t size;
  void (*run)(lun_graph *graph, lun_reaction *reaction);
  void (*disposed)(lun_graph *graph, lun_reaction *reaction); // optional
} lun_reaction_class;

// A computed value, an effect or a property binding.
struct lun_reaction {
  lun_cell cell;
  const lun_reaction_class *class;
  lun_value source; // the function or cell that it evaluates
  lun_owned owned;
  lun_scope scope; // what its last run made
  lun_edge *sources;
  lun_edge *cursor;          // running: the last source read. Checking: the next source to check
  lun_reaction *checker;     // whose check waits for this one
  lun_reaction *next_marked; // while a change is being passed on
  uint64_t created_at, run;  // by the graph's clock; the second is of its latest run
  uint32_t extra_size;       // beyond that of its class
  uint32_t creator;          // the number of the actor that made it, or that made the reaction that did; or 0
#ifdef LUN_VALIDATOR
  lun_reaction *next_live, **live_link;
#endif
};

// One of the many small computations that a computed value is made of. A change only puts the part in a queue
// and wakes the whole, which runs the part itself.
typedef struct lun_part {
  lun_reaction reaction;
  struct lun_part_queue *queue;
  struct lun_part *next;
} lun_part;

typedef struct lun_part_queue {
  lun_part *first;     // the queue holds a reference to each, and they may have been disposed of
  lun_signal *trigger; // for the whole to read
} lun_part_queue;

// Who owns what is made now, and who depends on what is read now.
typedef struct lun_context {
  lun_scope *scope; // NULL: the running script's own
  lun_reaction *reader;
} lun_context;

typedef LUN_ARRAY(lun_reaction *) lun_reactions;

// Is asked before each run of a reaction that has a creator. One that is refused loses its sources.
typedef struct lun_run_hook {
  bool (*may_run)(void *user, uint32_t creator); // may be NULL
  void *user;
} lun_run_hook;

// Is told whose effects a flush runs from now on, and 0 when that is no sandboxed mod's.
typedef struct lun_turn_hook {
  void (*turn_to)(void *user, uint32_t creator); // may be NULL
  void *user;
} lun_turn_hook;

struct lun_graph {
  lun_env *env;
  lun_context context;
  lun_reactions pending; // effects that wait for the next flush
  lun_reactions round;   // empty; the next flush swaps it with `pending`, so that neither is allocated again
  lun_edge *spare_edges;
  lun_table *dying_tables;
  lun_hash_set held_cells;
  uint32_t garbage_due;       // once there are more held cells than this
  lun_scope postponed;        // what scopes held that were nested too deeply to be cleared at once
  uint32_t clearing;          // how many scopes are being cleared, one inside another
  lun_journal *open_journals; // newest first
  const struct lun_write_policy *write_policy; // for the tables that have a tag
  lun_run_hook run_hook;
  lun_turn_hook turn_hook;
  uint32_t turn;      // what that was last told
  bool has_slow_mods; // see pace.h
  uint64_t clock;     // gives each run and traversal a number of its own
  uint32_t effect_count;
  uint32_t unwrap_depth;    // how many states are being looked through, one inside another
  uint32_t running_creator; // of the reaction that is running
  bool freeing_tables;
  // The member that caused the latest failure, so that the reader of a file can name its line.
  struct {
    uint32_t origin; // of its table; 0 if there is none
    uint64_t key;    // its position, or a hash of its name
  } blame;
#ifdef LUN_VALIDATOR
  lun_reaction *live; // all that have not been disposed of
#endif
};

void lun_graph_free(lun_graph *graph);

// Starts untracked code that `scope` owns.
static inline lun_context lun_enter(lun_graph *graph, lun_scope *scope) {
  lun_context outer = graph->context;
  graph->context = (lun_context){scope, NULL};
  return outer;
}

static inline void lun_leave(lun_graph *graph, lun_context outer) { graph->context = outer; }

void lun_track(lun_graph *graph, lun_signal *signal);
void lun_notify(lun_graph *graph, lun_signal *signal);
void lun_signal_destroy(lun_graph *graph, lun_signal *signal);

static inline void lun_signal_release(lun_graph *graph, lun_signal *signal) {
  if (signal && --signal->refs == 0) lun_signal_destroy(graph, signal);
}

// A trigger is made when it is first read under tracking, so unwatched data costs a NULL pointer.
void lun_trigger_track(lun_graph *graph, lun_signal **trigger);

static inline void lun_trigger_notify(lun_graph *graph, lun_signal *trigger) {
  if (trigger && trigger->readers) lun_notify(graph, trigger);
}

// The scope holds the only reference. The reaction has not run yet.
lun_reaction *lun_reaction_create_larger(lun_graph *graph, lun_scope *scope, lun_signal_kind kind,
                                         const lun_reaction_class *class, lun_value source,
                                         size_t extra_size);
static inline lun_reaction *lun_reaction_create(lun_graph *graph, lun_scope *scope, lun_signal_kind kind,
                                                const lun_reaction_class *class, lun_value source) {
  return lun_reaction_create_larger(graph, scope, kind, class, source, 0);
}
// Brings it up to date. False if it is being evaluated already, which is a cycle.
bool lun_reaction_refresh(lun_graph *graph, lun_reaction *reaction);
// Whether a source has changed, or may have, since it read that.
bool lun_reaction_is_marked(const lun_reaction *reaction);
// Puts it in its queue, unless it is there, as if a source had changed. The whole is not woken.
void lun_part_invalidate(lun_part *part);
// Takes the first part off a queue that is not empty, and gives the caller the queue's reference.
static inline lun_part *lun_part_take(lun_part_queue *queue) {
  lun_part *part = queue->first;
  queue->first = part->next;
  return part;
}
// For a part that was taken off its queue: whether a source has really changed. If so, it must be run, and
// these two bracket that.
bool lun_part_must_run(lun_graph *graph, lun_part *part);
lun_context lun_part_begin(lun_graph *graph, lun_part *part);
void lun_part_end(lun_graph *graph, lun_part *part, lun_context outer);
// What the part depends on is not tracked for the running reader, if that reads it next.
void lun_part_cover(const lun_graph *graph, const lun_part *part);
void lun_reaction_dispose(lun_graph *graph, lun_reaction *reaction);

// Runs each pending effect once, oldest first, which puts owners before what they own.
void lun_graph_flush(lun_graph *graph);
// Runs the pending effects and all that they wake, but for those that keep waking themselves. These are
// reported, and sleep until their next change. Returns whether there were any.
bool lun_graph_break_cycles(lun_graph *graph);
// Reports all the pending effects as a cycle, and leaves them asleep until their next change.
void lun_graph_abandon(lun_graph *graph);
