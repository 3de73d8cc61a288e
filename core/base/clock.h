// The two clocks by which mods are timed: the wall's, and the time for which this thread has run.
//
// Windows moves a thread's clock only at the scheduler's tick, every 15.6 ms, and gives the whole step to the
// thread that is running then. A call of a microsecond would seem to take either nothing or 15.6 ms. So the
// thread's time is made to follow the wall clock, within a step of what the system says. It never runs faster
// than the wall, but can be wrong by the clock's *tolerance*, which whoever judges by it must allow.
#pragma once

// What a test puts in place of the system's clocks.
typedef struct lun_simulated_time {
  double wall, thread;
} lun_simulated_time;

typedef struct lun_cost_clock {
  double step;                         // of the system's thread clock, or 0 if it is exact
  double last_wall, last_thread;       // at the last reading
  const lun_simulated_time *simulated; // or NULL
} lun_cost_clock;

double lun_wall_seconds(const lun_cost_clock *clock);
double lun_thread_seconds(lun_cost_clock *clock);

// The most by which the difference of two readings of the thread's time can be too large.
static inline double lun_clock_tolerance(const lun_cost_clock *clock) { return 2 * clock->step; }
