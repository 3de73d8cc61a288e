// Something that goes on until it is done, is cancelled, or its owner ends: a listener, a timer, an
// animation.
#pragma once
#include "reactive/graph.h"

typedef struct lun_ticket {
  lun_object object;
  lun_graph *graph;
  lun_owned owned;
  lun_scope scope;                         // what its callbacks make
  lun_value function;                      // let go when it ends
  void (*stop)(struct lun_ticket *ticket); // once, when it ends; may be NULL
  size_t size;
  bool is_over;
} lun_ticket;

// A zeroed block of `size` that starts with a ticket. The owner holds the only reference. NULL when out of
// memory.
void *lun_ticket_create(lun_graph *graph, lun_scope *owner, size_t size, lun_value function,
                        void (*stop)(lun_ticket *));
// Stops it, but it stays with its owner, and so may still make things.
void lun_ticket_end(lun_ticket *ticket);
// Ends it, and all that it has made.
void lun_ticket_cancel(lun_ticket *ticket);
// Ends it, but what it has made lasts as long as its owner.
void lun_ticket_complete(lun_ticket *ticket);
// Calls a function whose errors are reported, with the ticket as the owner of what that makes.
void lun_ticket_call(lun_ticket *ticket, lun_value function, const lun_value *arguments, int count);

static inline lun_value lun_ticket_value(lun_ticket *ticket) { return lun_wrap(LUN_OBJECT, ticket); }
