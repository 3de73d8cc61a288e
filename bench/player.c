#include "player.h"

#include "harness.h"

#include <stdio.h>
#include <string.h>

enum { MOST_DEEDS = 16, MOST_NUMBERS = 3 };

typedef struct deed {
  char name[16], text[64];
  float numbers[MOST_NUMBERS];
} deed;

struct bench_player {
  deed deeds[MOST_DEEDS];
  int count;
};

static void note_deed(void *user, const lun_data *arguments, size_t count) {
  bench_player *player = user;
  if (player->count == MOST_DEEDS) bench_fail("a screen asks for too much input in one frame");
  deed *noted = &player->deeds[player->count++];
  *noted = (deed){0};
  snprintf(noted->name, sizeof noted->name, "%s", arguments[0].text);
  int numbers = 0;
  for (size_t i = 1; i < count && numbers < MOST_NUMBERS; i++) {
    if (arguments[i].type == LUN_DATA_TEXT)
      snprintf(noted->text, sizeof noted->text, "%s", arguments[i].text);
    else
      noted->numbers[numbers++] = (float)arguments[i].number;
  }
}

bench_player *bench_player_for(lun_ui *ui) {
  static bench_player player;
  lun_error error;
  if (!lun_listen_event(ui, "input", note_deed, &player, &error)) bench_fail(error.message);
  return &player;
}

static bool is_named(const deed *given, const char *name) { return strcmp(given->name, name) == 0; }

static lun_input_type pointer_type(const deed *given) {
  if (is_named(given, "down")) return LUN_POINTER_DOWN;
  if (is_named(given, "up")) return LUN_POINTER_UP;
  if (is_named(given, "wheel")) return LUN_WHEEL;
  if (!is_named(given, "move")) bench_fail("a screen asks for an unknown kind of input");
  return LUN_POINTER_MOVE;
}

static void send(lun_ui *ui, const deed *given) {
  bool presses = is_named(given, "action") || is_named(given, "hold");
  bool releases = is_named(given, "action") || is_named(given, "release");
  if (presses || releases) {
    if (presses) lun_send_action(ui, given->text, (int)given->numbers[0], true);
    if (releases) lun_send_action(ui, given->text, (int)given->numbers[0], false);
  } else if (is_named(given, "text")) {
    lun_send_input(ui, &(lun_input){.type = LUN_TEXT, .text = given->text});
  } else if (is_named(given, "erase")) {
    lun_send_input(ui, &(lun_input){.type = LUN_KEY_PRESS, .key = LUN_KEY_BACKSPACE});
    lun_send_input(ui, &(lun_input){.type = LUN_KEY_RELEASE, .key = LUN_KEY_BACKSPACE});
  } else {
    const float *numbers = given->numbers;
    lun_send_input(
        ui,
        &(lun_input){.type = pointer_type(given), .x = numbers[0], .y = numbers[1], .wheel_y = numbers[2]});
  }
}

void bench_player_act(bench_player *player, lun_ui *ui) {
  for (int i = 0; i < player->count; i++) send(ui, &player->deeds[i]);
  player->count = 0;
}
