#include "seats.h"

#include <math.h>

enum { LEFT = 1, RIGHT = 2 };

static const char SCRIPT[] =
    UI "for _, key in ipairs { 'm', 'pad_x' } do ui.action(key, { keys = key,"
       "  on_press = function() print(key) end, on_release = function() print('let go') end }) end "
       "ui.overlay { view = function() return ui.column { width = '100%', ui.view { height = 40, cursor = "
       "'hand',"
       "  on_enter = function() print('enter') end, on_leave = function() print('leave') end,"
       "  on_click = function(event) print(('%d,%d'):format(event.x, event.y)) end } } end }";

static const lun_seat left = {.width = 0.5F, .ignored_pads = ~1U};
static const lun_seat right = {.x = 0.5F, .ignored_pads = ~2U, .ignores_keyboard = true};
static test_host sides[2];

static bool frame_prints(const char *on_left, const char *on_right) {
  update_sides();
  for (int side = 0; side < 2; side++) lun_update(sides[side].ui, 0.01);
  return host_heard(&sides[0], on_left) && host_heard(&sides[1], on_right);
}

static bool has_size(int side, int width, int height) {
  lun_display display = lun_get_display(sides[side].ui);
  return display.width == width && display.height == height;
}

static bool is_clicked(unsigned takers) {
  return set_mouse_button(true) == takers && set_mouse_button(false) == takers;
}

static void test_mouse(void) {
  CHECK(move_mouse(170, 20) == RIGHT && is_clicked(RIGHT) && frame_prints("", "enter\n10,20\n"));
  CHECK(!shows_game_cursor());
  CHECK(move_mouse(159, 20) == LEFT && frame_prints("enter\n", "leave\n") && !shows_game_cursor());
  // A drag stays with the side where it began.
  CHECK(set_mouse_button(true) == LEFT && move_mouse(200, 20) == LEFT && frame_prints("leave\n", ""));
  CHECK(set_mouse_button(false) == LEFT && frame_prints("", ""));
  CHECK(move_mouse(201, 20) == RIGHT && frame_prints("", "enter\n") && !shows_game_cursor());
  CHECK(!move_mouse(201, 200) && frame_prints("", "leave\n") && shows_game_cursor());
}

static void test_devices(void) {
  CHECK(set_key_m(true) == LEFT && frame_prints("m\n", ""));
  // A key that is held when the keyboard goes is still let go.
  CHECK(side_set_seat(0, &(lun_seat){.width = 0.5F, .ignores_keyboard = true}, NULL));
  CHECK(set_key_m(false) == LEFT && frame_prints("let go\n", ""));
  CHECK(!set_key_m(true) && !set_key_m(false) && side_set_seat(0, &left, NULL));

  pad_plug_in(0, LUN_PAD_XBOX, true);
  pad_plug_in(1, LUN_PAD_XBOX, true);
  CHECK(frame_prints("", ""));
  pad_set_button(1, LUN_KEY_PAD_X, true);
  CHECK(frame_prints("", "pad_x\n"));
  CHECK(side_set_seat(1, &(lun_seat){.x = 0.5F, .ignored_pads = ~0U, .ignores_keyboard = true}, NULL));
  CHECK(frame_prints("", "let go\n"));
  pad_set_button(0, LUN_KEY_PAD_X, true);
  CHECK(frame_prints("pad_x\n", ""));
  pad_unplug(0);
  pad_unplug(1);
  CHECK(frame_prints("let go\n", ""));
}

static void test_changes(void) {
  const lun_seat bad[] = {{.x = 1},  {.y = -0.5F}, {.width = 160}, {.height = -1}, {.x = 0.5F, .width = 0.6F},
                          {.x = NAN}};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
    lun_error error;
    CHECK(!side_set_seat(1, &bad[i], &error) && error.code == LUN_ERROR_ARGUMENT && has_size(1, 160, 240));
  }
  // The mouse rests where the seat no longer is.
  CHECK(move_mouse(170, 20) == RIGHT && frame_prints("", "enter\n"));
  CHECK(side_set_seat(1, &(lun_seat){.x = 0.5F, .y = 0.5F}, NULL) && has_size(1, 160, 120));
  CHECK(frame_prints("", "leave\n") && shows_game_cursor());

  side_detach(1);
  lun_set_display(sides[1].ui, (lun_display){.width = 80, .height = 60});
  side_attach(1, sides[1].ui, true);
  CHECK(side_set_seat(1, &(lun_seat){.x = 0.5F, .y = 0.5F}, NULL) && frame_prints("", "") &&
        has_size(1, 80, 60));
  CHECK(move_mouse(200, 140) == RIGHT && is_clicked(RIGHT) && frame_prints("", "enter\n20,10\n"));
}

void test_seats(void) {
  for (int side = 0; side < 2; side++) {
    host_open(&sides[side], 1, 1);
    side_attach(side, sides[side].ui, false);
    CHECK(side_set_seat(side, side ? &right : &left, NULL));
    host_load(&sides[side], "hud", SCRIPT);
  }
  CHECK(frame_prints("", "") && has_size(0, 160, 240) && has_size(1, 160, 240));
  test_mouse();
  test_devices();
  test_changes();
  CHECK(side_set_seat(1, NULL, NULL));
  for (int side = 0; side < 2; side++) {
    side_detach(side);
    host_close(&sides[side]);
  }
}
