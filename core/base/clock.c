#include "base/clock.h"

#include "base/os.h"

#include <math.h>

double lun_wall_seconds(const lun_cost_clock *clock) {
  return clock->simulated ? clock->simulated->wall : lun_os_seconds();
}

double lun_thread_seconds(lun_cost_clock *clock) {
  double reported = clock->simulated ? clock->simulated->thread : lun_os_thread_seconds();
  if (clock->step == 0) return reported;
  double wall = lun_wall_seconds(clock);
  double followed = clock->last_thread + (wall - clock->last_wall);
  clock->last_wall = wall;
  // The lower bound matters only when the instance has moved to a thread whose clock is ahead.
  clock->last_thread = fmin(fmax(followed, reported - clock->step), reported + clock->step);
  return clock->last_thread;
}
