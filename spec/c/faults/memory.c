// The demo is loaded and played. At an allocation the process forks, and the copy is refused the memory.
// A copy has no other threads, so the demo's images must stay small enough to be decoded without one.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "allocator.h"
#include "faults.h"

#include "host/ui.h"
#include "input/event.h"

#include <sys/wait.h>
#include <unistd.h>

enum { OPEN_FILES = 16, HANG_SECONDS = 120 };

typedef enum action { CREATE, LOAD, PRESS, TYPE, RELOAD, SPEAK } action;

static const struct step {
  action what;
  const char *text;
  uint32_t menus; // that are open afterwards
} STEPS[] = {
    {CREATE, "", 0},
    {LOAD, "demos/camp", 1},
    {PRESS, "enter", 2}, // the road
    {PRESS, "1 t", 2},
    {TYPE, "Café", 2},
    {PRESS, "enter escape", 1},
    {PRESS, "down enter down enter", 2}, // a rest, and the inventory
    {PRESS, "pad_a right pad_a", 2},
    {PRESS, "escape down enter", 2}, // the character
    {PRESS, "escape down enter", 2}, // saves
    {PRESS, "enter", 2},
    {PRESS, "right enter", 1},
    {PRESS, "down enter", 2}, // options
    {PRESS, "down down right pad_r1", 2},
    {SPEAK, "de", 2},
    {LOAD, "demos/peddler", 2},
    {RELOAD, "camp", 2},
    {PRESS, "escape", 1},
};
enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS };

typedef struct outcome {
  uint32_t views, bindings, menus;
  lun_drawn drawn;
} outcome;

static struct {
  lun_ui *ui;
  int step, errors;
  long asked, next, stride, trials, broken;
  outcome expected[STEP_COUNT];
  // Only in a copy.
  enum { NONE, ONE_REQUEST, ALL_FROM_NOW } failing;
  size_t refused_size; // Lua collects its garbage and asks again
  bool is_copy;
} game;

// Returns true in the copy.
static bool split(int failing) {
  off_t offsets[OPEN_FILES]; // which the two share
  for (int file = STDERR_FILENO + 1; file < OPEN_FILES; file++) offsets[file] = lseek(file, 0, SEEK_CUR);
  int status;
  pid_t copy = fork();
  CHECK(copy >= 0);
  if (!copy) {
    alarm(HANG_SECONDS);
    game.failing = failing;
    return game.is_copy = true;
  }
  CHECK(waitpid(copy, &status, 0) == copy);
  for (int file = STDERR_FILENO + 1; file < OPEN_FILES; file++)
    if (offsets[file] >= 0) lseek(file, offsets[file], SEEK_SET);
  game.trials++;
  game.broken += status != 0;
  if (status)
    fprintf(stderr, "step %d, allocation %ld%s: status %d\n", game.step, game.asked,
            failing == ALL_FROM_NOW ? " and all after it" : "", status);
  return false;
}

static bool is_refused(size_t size) {
  if (game.is_copy) {
    bool is_retry = size == game.refused_size;
    game.refused_size = 0;
    return game.failing == ALL_FROM_NOW || is_retry;
  }
  if (!game.stride || ++game.asked < game.next) return false;
  game.next = game.asked + 1 + random_below(2 * game.stride - 1);
  game.refused_size = size;
  return split(ONE_REQUEST) || split(ALL_FROM_NOW);
}

static void count_errors(void *user, lun_log_level level, const char *message) {
  (void)user;
  game.errors += level == LUN_LOG_ERROR;
  if (!game.is_copy) fprintf(stderr, "%s\n", message);
}

static void press(const char *keys) {
  char name[16];
  for (int used; sscanf(keys, "%15s%n", name, &used) == 1; keys += used) {
    lun_input input = {.type = LUN_KEY_PRESS};
    CHECK(lun_key_parse(name, &input.key, &input.modifiers, NULL));
    lun_send_input(game.ui, &input);
    input.type = LUN_KEY_RELEASE;
    lun_send_input(game.ui, &input);
    lun_update(game.ui, 0.3);
  }
}

static bool act(struct step step, lun_error *error) {
  lun_config config = {{1280, 720}, {memory_resize}, {count_errors}};
  switch (step.what) {
  case CREATE:
    game.ui = lun_create(&config, error);
    if (game.ui) game.ui->frames_until_fonts = 0; // that would start a thread
    return game.ui && lun_set_storage_folder(game.ui, NULL, error);
  case LOAD: return lun_load_mod(game.ui, step.text, &(lun_mod_options){.time_limit = HANG_SECONDS}, error);
  case PRESS: press(step.text); return true;
  case TYPE: lun_send_input(game.ui, &(lun_input){LUN_TEXT, .text = step.text}); return true;
  case RELOAD: return lun_reload_mod(lun_find_mod(game.ui, step.text), error);
  default: return lun_set_language(game.ui, step.text, error);
  }
}

// False if there is nothing to go on with.
static bool take_step(outcome *seen) {
  lun_error error = {""};
  if (!act(STEPS[game.step], &error)) {
    CHECK(*error.message);
    count_errors(NULL, LUN_LOG_ERROR, error.message);
    if (STEPS[game.step].what <= LOAD) return false;
  }
  lun_update(game.ui, 0.3);
  lun_stats stats = lun_get_stats(game.ui);
  *seen = (outcome){stats.views, stats.bindings, stats.menus, lun_count_drawn(game.ui)};
  return true;
}

static void end_game(void) {
  lun_destroy(game.ui);
  game.ui = NULL;
  CHECK(memory.bytes == 0);
}

static bool is_same(outcome a, outcome b) {
  bool has_same_tree = a.views == b.views && a.bindings == b.bindings && a.menus == b.menus;
  return has_same_tree && a.drawn.boxes == b.drawn.boxes && a.drawn.glyphs == b.drawn.glyphs &&
         a.drawn.images == b.drawn.images;
}

// The game hears of the failure or loses nothing, unless a library keeps a single failure to itself. Where
// memory comes back, it plays on.
static void end_copy(bool goes_on, outcome seen) {
  CHECK(game.errors || is_same(seen, game.expected[game.step]) ||
        (memory.starves_libraries && game.failing == ONE_REQUEST));
  if (goes_on && game.failing == ONE_REQUEST) press("down");
  end_game();
  _Exit(EXIT_SUCCESS);
}

static void play(void) {
  for (game.step = 0; game.step < STEP_COUNT; game.step++) {
    outcome seen = {0};
    bool goes_on = take_step(&seen);
    if (game.is_copy) end_copy(goes_on, seen);
    CHECK(!game.errors && seen.menus == STEPS[game.step].menus);
    game.expected[game.step] = seen;
  }
  end_game();
  if (game.is_copy) _Exit(EXIT_SUCCESS);
}

static void sweep(bool starves_libraries, long usual_stride) {
  memory.is_refused = is_refused;
  play();
  game.stride = setting("LUNETTE_FAULT_STRIDE", usual_stride);
  memory.starves_libraries = starves_libraries;
  play();
  memory.starves_libraries = false;
  printf("%ld allocations, %ld trials, %ld broken\n", game.asked, game.trials, game.broken);
  CHECK(!fflush(stdout) && game.trials && !game.broken);
}

void fail_allocations(void) { sweep(false, 500); }
void fail_library_allocations(void) { sweep(true, 40); }
