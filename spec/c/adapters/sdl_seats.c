// Two SDL adapters on one window.
#include "sdl.h"
#include "seats.h"

static SDL_Window *window;
static SDL_Cursor *game_cursor;
static lun_sdl *sides[2];
static short mouse_x, mouse_y;

void side_attach(int side, lun_ui *ui, bool keeps_display) {
  sides[side] = lun_sdl_attach(ui, window, &(lun_sdl_options){.keeps_display = keeps_display}, NULL);
  CHECK(sides[side]);
}

bool side_set_seat(int side, const lun_seat *seat, lun_error *error) {
  return lun_sdl_set_seat(sides[side], seat, error);
}

void side_detach(int side) { lun_sdl_detach(sides[side]); }

static unsigned deliver(SDL_Event event) {
  unsigned takers = 0;
  for (int side = 0; side < 2; side++) takers |= (unsigned)lun_sdl_event(sides[side], &event) << side;
  return takers;
}

unsigned move_mouse(short x, short y) {
  mouse_x = x;
  mouse_y = y;
  return deliver((SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = x, .y = y}});
}

unsigned set_mouse_button(bool is_down) {
  Uint32 type = is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP;
  return deliver(
      (SDL_Event){.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = mouse_x, .y = mouse_y}});
}

unsigned set_key_m(bool is_down) {
  Uint32 type = is_down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP;
#ifdef LUN_SDL2
  return deliver((SDL_Event){.key = {.type = type, .keysym = {.scancode = SDL_SCANCODE_M, .sym = 'm'}}});
#else
  return deliver((SDL_Event){.key = {.type = type, .scancode = SDL_SCANCODE_M, .key = 'm'}});
#endif
}

void update_sides(void) {
  SDL_Event event;
  while (SDL_PollEvent(&event)) deliver(event);
  for (int side = 0; side < 2; side++) lun_sdl_update(sides[side]);
}

bool shows_game_cursor(void) { return SDL_GetCursor() == game_cursor; }

static unsigned tap(float x, float y) {
  unsigned takers =
      deliver((SDL_Event){.tfinger = {.type = SDL_EVENT_FINGER_DOWN, .touchID = 1, .x = x, .y = y}});
  return takers |
         deliver((SDL_Event){.tfinger = {.type = SDL_EVENT_FINGER_UP, .touchID = 1, .x = x, .y = y}});
}

// A menu takes every touch that it is sent. Its edit fills the seat's top left corner.
static void test_touch_and_caret(void) {
  test_host host;
  host_open(&host, 1, 1);
  side_attach(0, host.ui, false);
  sides[1] = NULL;
  CHECK(side_set_seat(0, &(lun_seat){.x = 0.5F, .y = 0.5F}, NULL));
  host_load(&host, "menu",
            UI "ui.push { view = function() return ui.column { width = '100%', height = '100%',"
               "  ui.edit { height = 40 } } end }");
  CHECK(!tap(0.25F, 0.55F) && tap(0.75F, 0.55F));
  lun_update(host.ui, 0.01);
#ifndef LUN_SDL2 // which cannot be asked for the caret
  SDL_Rect caret;
  CHECK(SDL_GetTextInputArea(window, &caret, NULL));
  CHECK(caret.x >= 160 && caret.x < 190 && caret.y >= 120 && caret.y + caret.h <= 160);
  SDL_Rect moved;
  CHECK(side_set_seat(0, &(lun_seat){.y = 0.5F, .width = 0.5F}, NULL) &&
        SDL_GetTextInputArea(window, &moved, NULL));
  CHECK(moved.x == caret.x - 160 && moved.y == caret.y);
#endif
  CHECK(SDL_TextInputActive(window) && side_set_seat(0, &(lun_seat){.ignores_keyboard = true}, NULL));
  CHECK(!SDL_TextInputActive(window));
  side_detach(0);
  host_close(&host);
}

void test_shared_window(SDL_Window *shared) {
  window = shared;
  game_cursor = SDL_GetCursor();
  CHECK(!lun_sdl_set_seat(NULL, NULL, NULL));
  test_seats();
  test_touch_and_caret();
}
