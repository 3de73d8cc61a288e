// The two clocks, and what waits on them.
#pragma once
#include "animation/ticket.h"

typedef enum lun_clock { LUN_REAL_TIME, LUN_GAME_TIME, LUN_CLOCK_COUNT } lun_clock;
extern const char *const lun_clock_names[LUN_CLOCK_COUNT + 1];

typedef struct lun_timers {
  lun_graph *graph;
  double now[LUN_CLOCK_COUNT];
  double game_speed;
  LUN_ARRAY(struct lun_timer *) heaps[LUN_CLOCK_COUNT]; // the next that is due comes first
  uint64_t made, steps;
} lun_timers;

// It fires in a later frame than this one, and at most once a frame. NULL when out of memory.
lun_ticket *lun_timer_start(lun_timers *timers, lun_scope *owner, lun_clock clock, double seconds,
                            bool repeats, lun_value function);
// Moves the clocks on, before anything in the frame can start a timer.
void lun_timers_tick(lun_timers *timers, double dt);
void lun_timers_fire(lun_timers *timers);
void lun_timers_free(lun_timers *timers);
