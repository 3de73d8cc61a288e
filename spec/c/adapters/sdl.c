// The SDL adapter on a real window, with events that go through SDL's queue. It is built for each version.
#include "sdl.h"

static test_host host;
static SDL_Window *window;
lun_sdl *adapter;
static int game_events; // of keys, text, the mouse and fingers, in the last frame

void run_frame(void) {
  game_events = 0;
  SDL_Event event;
  while (SDL_PollEvent(&event)) {
    if (lun_sdl_event(adapter, &event)) continue;
    give_game_pad_event(&event);
    game_events += event.type >= SDL_EVENT_KEY_DOWN && event.type <= SDL_EVENT_TEXT_INPUT;
    game_events += event.type >= SDL_EVENT_MOUSE_BUTTON_DOWN && event.type <= SDL_EVENT_MOUSE_WHEEL;
    game_events += event.type >= SDL_EVENT_FINGER_DOWN && event.type <= SDL_EVENT_FINGER_MOTION;
  }
  lun_sdl_update(adapter);
  lun_update(host.ui, 0.01);
}

// What the script printed in the next frame, and how many events were left for the game.
static bool frame_gives(const char *printed, int left) {
  run_frame();
  if (game_events != left) fprintf(stderr, "the game got %d events\n", game_events);
  return host_heard(&host, printed) && game_events == left;
}

static void push(SDL_Event event) { CHECK(SDL_PushEvent(&event)); }

static void push_key(Uint32 type, SDL_Scancode scancode, SDL_Keycode code, Uint16 modifiers) {
#ifdef LUN_SDL2
  push((SDL_Event){.key = {.type = type, .keysym = {.scancode = scancode, .sym = code, .mod = modifiers}}});
#else
  push((SDL_Event){.key = {.type = type, .scancode = scancode, .key = code, .mod = modifiers}});
#endif
}

static void tap(SDL_Scancode scancode, SDL_Keycode code, Uint16 modifiers) {
  push_key(SDL_EVENT_KEY_DOWN, scancode, code, modifiers);
  push_key(SDL_EVENT_KEY_UP, scancode, code, modifiers);
}

// The two kinds of event have their text in the same place.
static void push_text(Uint32 type, const char *text, int start, int length) {
  SDL_Event event = {.edit = {.type = type, .start = start, .length = length}};
#ifdef LUN_SDL2
  SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
#else
  event.edit.text = text;
#endif
  push(event);
}

static void push_button(Uint32 type, Uint32 mouse, Uint8 button, short x, short y) {
  push((SDL_Event){.button = {.type = type, .which = mouse, .button = button, .x = x, .y = y}});
}

static void click(Uint8 button, short x, short y) {
  push((SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = x, .y = y}});
  push_button(SDL_EVENT_MOUSE_BUTTON_DOWN, 0, button, x, y);
  push_button(SDL_EVENT_MOUSE_BUTTON_UP, 0, button, x, y);
}

// As SDL sends it: first the mouse event that it makes up.
static void push_finger(bool is_down, short x, short y) {
  push_button(is_down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP, SDL_TOUCH_MOUSEID,
              SDL_BUTTON_LEFT, x, y);
  push((SDL_Event){.tfinger = {.type = is_down ? SDL_EVENT_FINGER_DOWN : SDL_EVENT_FINGER_UP,
                               .touchID = 1,
                               .fingerID = 7,
                               .x = (float)x / 320,
                               .y = (float)y / 240}});
}

static const char SCRIPT[] =
    UI "for _, key in ipairs { 'm', '1', '?', 'ctrl+s', 'keypad_7', 'home', 'f5', 'mouse_4', 'ö' } do"
       "  ui.action(key, { keys = key, on_press = function() print(key) end }) end "
       "local edit = ui.edit { height = 40, on_change = function(event) print(event.text) end } "
       "ui.on('unfocus', function() edit:unfocus() end) "
       "ui.overlay { view = function() return ui.column { width = 100,"
       "  ui.view { height = 40, cursor = 'hand', on_click = function() print('clicked') end,"
       "    on_touch = function(event) print(event.phase, event.id) end,"
       "    on_wheel = function(event) print('wheel', event.dy) end }, edit } end }";

static void test_keys(void) {
  tap(SDL_SCANCODE_M, 'm', 0);
  tap(SDL_SCANCODE_S, 's', SDL_KMOD_CTRL);
  tap(SDL_SCANCODE_F5, SDLK_F5, 0);
  tap(SDL_SCANCODE_KP_7, SDLK_KP_7, SDL_KMOD_NUM);
  tap(SDL_SCANCODE_KP_7, SDLK_KP_7, 0);
  CHECK(frame_gives("m\nctrl+s\nf5\nkeypad_7\nhome\n", 0));
  tap(SDL_SCANCODE_SEMICOLON, 'm', 0); // French
  tap(SDL_SCANCODE_1, '&', 0);
  tap(SDL_SCANCODE_SEMICOLON, 0xf6, 0); // German
  CHECK(frame_gives("m\n1\nö\n", 0));
  push_key(SDL_EVENT_KEY_DOWN, SDL_SCANCODE_SLASH, '/', SDL_KMOD_SHIFT);
  push_text(SDL_EVENT_TEXT_INPUT, "?", 0, 0);
  push_key(SDL_EVENT_KEY_UP, SDL_SCANCODE_SLASH, '/', 0);
  CHECK(frame_gives("?\n", 1));
  tap(SDL_SCANCODE_W, 'w', 0);
  CHECK(frame_gives("", 2));
}

static void test_mouse(void) {
  SDL_Cursor *of_game = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR);
  SDL_SetCursor(of_game);
  click(SDL_BUTTON_LEFT, 50, 20);
  CHECK(frame_gives("clicked\n", 0) && SDL_GetCursor() != of_game);
#ifdef LUN_SDL2
  push((SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -1, .preciseY = -1}});
#else
  push((SDL_Event){.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -1}});
#endif
  CHECK(frame_gives("wheel\t1\n", 0));
  click(SDL_BUTTON_LEFT, 150, 20);
  CHECK(frame_gives("", 2) && SDL_GetCursor() == of_game);
  click(SDL_BUTTON_X1, 150, 20);
  CHECK(frame_gives("mouse_4\n", 0));
  // The event of another window.
  push((SDL_Event){.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN,
                              .windowID = SDL_GetWindowID(window) + 1,
                              .button = SDL_BUTTON_LEFT,
                              .x = 50,
                              .y = 20}});
  CHECK(frame_gives("", 1));
}

static void test_touch(void) {
  push_finger(true, 50, 20);
  push_finger(false, 50, 20);
  CHECK(frame_gives("begin\t7\nend\t7\nclicked\n", 0));
  push_finger(true, 150, 20);
  push_finger(false, 150, 20);
  CHECK(frame_gives("", 4));
}

static uint32_t count_glyphs(void) { return lun_count_drawn(host.ui).glyphs; }

static void test_typing(void) {
  SDL_StopTextInput(window);
  click(SDL_BUTTON_LEFT, 50, 60);
  CHECK(frame_gives("", 0) && SDL_TextInputActive(window));
  push_text(SDL_EVENT_TEXT_EDITING, "äöü", 1, 1);
  tap(SDL_SCANCODE_M, 'm', 0);
  CHECK(frame_gives("", 0) && count_glyphs() == 3);
  push_text(SDL_EVENT_TEXT_EDITING, "", 0, 0);
  CHECK(frame_gives("", 0) && count_glyphs() == 0);
#ifdef LUN_SDL2
  push((SDL_Event){
      .editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup("long"), .start = -1, .length = -1}});
#else
  push_text(SDL_EVENT_TEXT_EDITING, "long", -1, -1);
#endif
  CHECK(frame_gives("", 0) && count_glyphs() == 4);
  push_text(SDL_EVENT_TEXT_INPUT, "你好", 0, 0);
  CHECK(frame_gives("你好\n", 0));

  tap(SDL_SCANCODE_A, 'a', SDL_KMOD_CTRL);
  tap(SDL_SCANCODE_C, 'c', SDL_KMOD_CTRL);
  CHECK(frame_gives("", 0));
  char *copied = SDL_GetClipboardText();
  CHECK(strcmp(copied, "你好") == 0);
  SDL_free(copied);
  SDL_SetClipboardText("pasted");
  tap(SDL_SCANCODE_V, 'v', SDL_KMOD_CTRL);
  CHECK(frame_gives("pasted\n", 0));

  CHECK(lun_emit_event(host.ui, "unfocus", NULL, 0, NULL));
  CHECK(frame_gives("", 0) && !SDL_TextInputActive(window));
}

// The game draws the UI at half the window's size, and had a pad before the adapter came.
static void test_options(void) {
  pad_plug_in(0, LUN_PAD_XBOX, true);
  run_frame();
  lun_sdl_detach(adapter);
  CHECK(!lun_get_clipboard(host.ui).get);
  lun_set_display(host.ui, (lun_display){.width = 160, .height = 120});
  adapter =
      lun_sdl_attach(host.ui, window, &(lun_sdl_options){.keeps_display = true, .ignores_pads = true}, NULL);
  click(SDL_BUTTON_LEFT, 190, 70);
  CHECK(frame_gives("clicked\n", 0) && lun_get_display(host.ui).width == 160 && pad_player(0) == 0);
  lun_sdl_detach(adapter);
  adapter = lun_sdl_attach(host.ui, window, NULL, NULL);
  CHECK(lun_get_display(host.ui).width == 320 && pad_player(0) == 1);
  pad_unplug(0);
}

int main(void) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  // Only the virtual pads count, whatever else is plugged into this machine.
  SDL_SetHint("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x045e/0x028e,0x054c/0x09cc,0x057e/0x2009");
  CHECK(LUN_SDL_SUCCEEDED(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_JOYSTICK)));
#ifdef LUN_SDL2
  window = SDL_CreateWindow("", 0, 0, 320, 240, SDL_WINDOW_HIDDEN);
#else
  window = SDL_CreateWindow("", 320, 240, SDL_WINDOW_HIDDEN);
#endif
  host_open(&host, 1, 1);

  lun_error error;
  CHECK(!lun_sdl_attach(host.ui, NULL, NULL, &error) && error.code == LUN_ERROR_ARGUMENT);
  CHECK(!lun_sdl_attach(NULL, window, NULL, NULL) && !lun_sdl_event(NULL, NULL) &&
        !lun_sdl_pad_player(NULL, 1));
  lun_sdl_update(NULL);
  lun_sdl_detach(NULL);
  adapter = lun_sdl_attach(host.ui, window, NULL, &error);
  CHECK(adapter && lun_get_display(host.ui).width == 320 && lun_get_display(host.ui).height == 240);

  test_pads(&host);
  host_load(&host, "hud", SCRIPT);
  test_keys();
  test_mouse();
  test_touch();
  test_typing();
  test_options();

  lun_sdl_detach(adapter);
  test_shared_window(window);
  host_close(&host);
  SDL_Quit();
  return EXIT_SUCCESS;
}
