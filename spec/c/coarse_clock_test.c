// Mods under a simulated thread clock that moves only at the scheduler's tick, as that of Windows does.
#include "host.h"

#include "host/ui.h"

#include <math.h>

static const double TICK = 1.0 / 64;
static const double FRAME = 1.0 / 60;

static test_host host;
static lun_simulated_time now;

// The whole of a tick goes to the thread that is running when it comes.
static void pass(double seconds, bool is_running) {
  double ticks = floor((now.wall + seconds) / TICK) - floor(now.wall / TICK);
  if (is_running) now.thread += ticks * TICK;
  now.wall += seconds;
}

// ui.host.work(seconds) and ui.host.be_preempted(seconds)
static bool pass_for_script(void *is_running, lun_host_call *call) {
  pass(call->arguments[0].number, is_running != NULL);
  return true;
}

// The script has `work`, `be_preempted`, and `spin`, which is long enough for the sandbox to look at the
// clock.
static lun_mod *start(const char *body, double time_limit) {
  static char script[1024];
  snprintf(script, sizeof script,
           UI "local work, be_preempted = ui.host.work, ui.host.be_preempted "
              "local function spin() for _ = 1, 500 do end end %s",
           body);
  host_open(&host, 10, 10);
  now = (lun_simulated_time){.wall = 1000, .thread = 1};
  lun_instance_env(host.ui->instance)->clock = (lun_cost_clock){.step = TICK, .simulated = &now};
  CHECK(lun_register_function(host.ui, "work", pass_for_script, &now, NULL, NULL));
  CHECK(lun_register_function(host.ui, "be_preempted", pass_for_script, NULL, NULL, NULL));
  lun_mod_options options = {.role = LUN_ROLE_STRANGER,
                             .time_limit = time_limit,
                             .frame_budget = 0.004,
                             .files = {read_script, script}};
  lun_mod *mod = lun_load_mod(host.ui, "mod", &options, NULL);
  CHECK(mod);
  return mod;
}

// The game works for a millisecond of each frame, and then sleeps until the next is due.
static void play(int frames) {
  for (int frame = 0; frame < frames; frame++) {
    pass(0.001, true);
    CHECK(lun_emit_event(host.ui, "step", NULL, 0, NULL));
    lun_update(host.ui, FRAME);
    pass(FRAME - fmod(now.wall, FRAME), false);
  }
}

static void expect_innocent(const char *body) {
  lun_mod *mod = start(body, 0.004);
  play(600);
  lun_mod_cost cost = lun_get_mod_cost(mod);
  CHECK(cost.average_seconds > 0.0005 && !cost.is_over_budget && !cost.is_halted);
  host_close(&host);
}

static void test_innocent_mods(void) {
  // Sooner or later, a tick comes during one of these short calls.
  expect_innocent("for _ = 1, 20 do ui.on('step', function() work(0.0001) end) end");
  // By the wall, these calls outlast their limit and their budget.
  expect_innocent("ui.on('step', function() spin() work(0.001) be_preempted(0.006) spin() end)");
  expect_innocent(
      "for _ = 1, 4 do ui.on('step', function() spin() work(0.0003) be_preempted(0.005) spin() end) end");
}

static void test_runaway_is_stopped_in_good_time(void) {
  start("ui.on('go', function() while true do work(0.0002) spin() end end)", 0.004);
  play(100);
  double began = now.wall;
  CHECK(lun_emit_event(host.ui, "go", NULL, 0, NULL));
  lun_update(host.ui, FRAME);
  CHECK(host_was_warned(&host, "ran for more than 4 ms"));
  CHECK(now.wall - began > 0.004 && now.wall - began < 0.004 + 4 * TICK);
  host_close(&host);
}

static void test_many_short_calls_add_up(void) {
  lun_mod *mod = start("for _ = 1, 100 do ui.on('step', function() work(0.001) end) end", 0.004);
  play(1);
  CHECK(lun_get_mod_cost(mod).is_halted && host_was_warned(&host, "of one frame"));
  host_close(&host);
}

// In most frames, the thread's clock does not move at all.
static void test_cost_is_measured(double seconds, bool is_over_budget) {
  char body[100];
  snprintf(body, sizeof body, "ui.on('step', function() work(%.4f) end)", seconds);
  lun_mod *mod = start(body, 0.2);
  play(200);
  lun_mod_cost cost = lun_get_mod_cost(mod);
  CHECK(fabs(cost.average_seconds - seconds) < seconds / 20 && cost.is_over_budget == is_over_budget);
  CHECK(host_was_warned(&host, "over its budget") == is_over_budget);
  host_close(&host);
}

int main(void) {
  test_innocent_mods();
  test_runaway_is_stopped_in_good_time();
  test_many_short_calls_add_up();
  test_cost_is_measured(0.0035, false);
  test_cost_is_measured(0.0045, true);
}
