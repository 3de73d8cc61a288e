// The GLFW adapter on a real window. Its callbacks are called from here, and stand-ins give it pads.
#include "seats.h"

#include <lunette/glfw.h>

#include <GLFW/glfw3.h>

static test_host host;
static GLFWwindow *window;
static lun_glfw *adapter;

static struct {
  const char *guid; // NULL while it is not plugged in
  GLFWgamepadstate state;
} joysticks[GLFW_JOYSTICK_LAST + 1];
static bool has_focus = true;

int glfwGetGamepadState(int jid, GLFWgamepadstate *state) {
  *state = joysticks[jid].state;
  return joysticks[jid].guid != NULL;
}

const char *glfwGetJoystickGUID(int jid) { return joysticks[jid].guid; }

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): `window` is taken here
int glfwGetWindowAttrib(GLFWwindow *asked, int attrib) {
  return asked && attrib == GLFW_FOCUSED && has_focus;
}

static const int buttons[LUN_KEY_COUNT] = {[LUN_KEY_PAD_X] = GLFW_GAMEPAD_BUTTON_X,
                                           [LUN_KEY_PAD_Y] = GLFW_GAMEPAD_BUTTON_Y,
                                           [LUN_KEY_PAD_L1] = GLFW_GAMEPAD_BUTTON_LEFT_BUMPER,
                                           [LUN_KEY_PAD_R3] = GLFW_GAMEPAD_BUTTON_RIGHT_THUMB};

void pad_plug_in(int pad, lun_pad_family family, bool has_triggers) {
  static const char *const guids[] = {[LUN_PAD_XBOX] = "030000005e0400008e02000010010000",
                                      [LUN_PAD_PLAYSTATION] = "030000004c050000cc09000011810000",
                                      [LUN_PAD_NINTENDO] = "030000007e0500000920000011810000"};
  float rest = has_triggers ? -1 : 0;
  joysticks[pad].guid = guids[family];
  joysticks[pad].state = (GLFWgamepadstate){.axes = {0, 0, 0, 0, rest, rest}};
}

void pad_unplug(int pad) { joysticks[pad].guid = NULL; }

void pad_set_button(int pad, lun_key button, bool is_down) {
  joysticks[pad].state.buttons[buttons[button]] = is_down;
}

void pad_set_axis(int pad, lun_axis axis, float value) {
  joysticks[pad].state.axes[axis] = axis < LUN_LEFT_TRIGGER ? value : 2 * value - 1;
}

int pad_player(int pad) { return lun_glfw_read_pad(adapter, pad, NULL); }

bool game_holds(int pad, lun_key button) {
  GLFWgamepadstate state;
  CHECK(lun_glfw_read_pad(adapter, pad, &state));
  return state.buttons[buttons[button]];
}

void run_frame(void) {
  lun_glfw_update(adapter);
  lun_update(host.ui, 0.01);
}

static char game_heard[256];

static void note(const char *what, int value) {
  size_t size = strlen(game_heard);
  snprintf(game_heard + size, sizeof game_heard - size, "%s %d %s\n", what, value,
           lun_glfw_took(adapter) ? "taken" : "free");
}

static bool game_was_told(const char *expected) {
  bool is_same = strcmp(game_heard, expected) == 0;
  if (!is_same) fprintf(stderr, "the game heard:\n%s", game_heard);
  *game_heard = '\0';
  return is_same;
}

static void on_key(GLFWwindow *from, int key, int scancode, int action, int modifiers) {
  CHECK(glfwGetWindowUserPointer(from) == &host && scancode == glfwGetKeyScancode(key));
  CHECK(!(modifiers & GLFW_MOD_NUM_LOCK));
  note(action == GLFW_PRESS ? "press" : "release", key);
}

static void on_character(GLFWwindow *from, unsigned character) {
  CHECK(from == window);
  note("character", (int)character);
}

static void on_button(GLFWwindow *from, int button, int action, int modifiers) {
  CHECK(from == window && !modifiers);
  note(action == GLFW_PRESS ? "down" : "up", button);
}

// The adapter's callbacks, which GLFW would call.
static struct {
  GLFWkeyfun key;
  GLFWcharmodsfun symbol;
  GLFWcharfun character;
  GLFWcursorposfun move;
  GLFWmousebuttonfun button;
} glfw;

static void borrow_callbacks(void) {
  glfw.key = glfwSetKeyCallback(window, NULL);
  glfw.symbol = glfwSetCharModsCallback(window, NULL);
  glfw.character = glfwSetCharCallback(window, NULL);
  glfw.move = glfwSetCursorPosCallback(window, NULL);
  glfw.button = glfwSetMouseButtonCallback(window, NULL);
}

static void press(int key, unsigned character) {
  glfw.key(window, key, glfwGetKeyScancode(key), GLFW_PRESS, GLFW_MOD_NUM_LOCK);
  if (character) glfw.symbol(window, character, 0);
  if (character) glfw.character(window, character);
  glfw.key(window, key, glfwGetKeyScancode(key), GLFW_RELEASE, GLFW_MOD_NUM_LOCK);
  run_frame();
}

static void click(double x, double y) {
  glfw.move(window, x, y);
  glfw.button(window, GLFW_MOUSE_BUTTON_LEFT, GLFW_PRESS, 0);
  glfw.button(window, GLFW_MOUSE_BUTTON_LEFT, GLFW_RELEASE, 0);
  run_frame();
}

static const char SCRIPT[] =
    UI "ui.action('map', { keys = 'm', on_press = function() print('map') end }) "
       "ui.overlay { view = function() return ui.column { width = 100,"
       "  ui.view { height = 40, on_click = function() print('clicked') end },"
       "  ui.edit { height = 40, on_change = function(event) print(event.text) end } } end }";

static void test_chaining(void) {
  lun_mod *mod = host_load(&host, "hud", SCRIPT);
  press(GLFW_KEY_M, 'm');
  CHECK(host_heard(&host, "map\n") &&
        game_was_told("press 77 taken\ncharacter 109 free\nrelease 77 taken\n"));
  press(GLFW_KEY_W, 'w');
  CHECK(game_was_told("press 87 free\ncharacter 119 free\nrelease 87 free\n"));

  // A press that types nothing reaches the game by the end of the frame.
  glfw.key(window, GLFW_KEY_Q, glfwGetKeyScancode(GLFW_KEY_Q), GLFW_PRESS, 0);
  run_frame();
  CHECK(game_was_told("press 81 free\n"));

  click(50, 20);
  CHECK(host_heard(&host, "clicked\n") && game_was_told("down 0 taken\nup 0 taken\n"));
  click(150, 20);
  CHECK(host_heard(&host, "") && game_was_told("down 0 free\nup 0 free\n"));
  glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_DISABLED);
  click(50, 20);
  CHECK(host_heard(&host, "") && game_was_told("down 0 free\nup 0 free\n"));
  glfwSetInputMode(window, GLFW_CURSOR, GLFW_CURSOR_NORMAL);

  click(50, 60);
  press(GLFW_KEY_E, 0xe9);
  CHECK(host_heard(&host, "é\n"));
  CHECK(game_was_told("down 0 taken\nup 0 taken\npress 69 taken\ncharacter 233 taken\nrelease 69 taken\n"));
  CHECK(lun_unload_mod(mod, NULL));
}

static void test_pads_of_game(void) {
  pad_plug_in(0, LUN_PAD_XBOX, false);
  pad_set_axis(0, LUN_LEFT_X, 1);
  run_frame();
  GLFWgamepadstate state;
  CHECK(lun_glfw_read_pad(adapter, 0, &state) && state.axes[LUN_LEFT_X] == 1 &&
        state.axes[LUN_LEFT_TRIGGER] == -1);
  has_focus = false;
  run_frame();
  CHECK(lun_glfw_read_pad(adapter, 0, &state) && state.axes[LUN_LEFT_X] == 0);
  has_focus = true;
  host_load(&host, "menu", UI "ui.push { view = function() return ui.view {} end }");
  run_frame();
  CHECK(lun_glfw_read_pad(adapter, 0, &state) && state.axes[LUN_LEFT_X] == 0);
  CHECK(!lun_glfw_read_pad(adapter, -1, &state) &&
        !lun_glfw_read_pad(adapter, GLFW_JOYSTICK_LAST + 1, &state));
}

static void test_options(void) {
  lun_set_display(host.ui, (lun_display){.width = 640, .height = 480});
  adapter = lun_glfw_attach(host.ui, window, &(lun_glfw_options){.keeps_display = true, .ignores_pads = true},
                            NULL);
  run_frame();
  CHECK(adapter && lun_get_display(host.ui).width == 640 && pad_player(0) == 0);
  lun_glfw_detach(adapter);
}

static lun_glfw *sides[2];
static const GLFWcursor *shown_cursor;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): `window` is taken here
void glfwSetCursor(GLFWwindow *asked, GLFWcursor *cursor) {
  CHECK(asked == window);
  shown_cursor = cursor;
}

bool shows_game_cursor(void) { return !shown_cursor; }

void side_attach(int side, lun_ui *ui, bool keeps_display) {
  sides[side] = lun_glfw_attach(ui, window, &(lun_glfw_options){.keeps_display = keeps_display}, NULL);
  CHECK(sides[side]);
}

bool side_set_seat(int side, const lun_seat *seat, lun_error *error) {
  return lun_glfw_set_seat(sides[side], seat, error);
}

void side_detach(int side) { lun_glfw_detach(sides[side]); }

void update_sides(void) {
  for (int side = 0; side < 2; side++) lun_glfw_update(sides[side]);
}

static unsigned takers(void) {
  return (unsigned)lun_glfw_took(sides[0]) | (unsigned)lun_glfw_took(sides[1]) << 1;
}

unsigned move_mouse(short x, short y) {
  glfw.move(window, x, y);
  return takers();
}

unsigned set_mouse_button(bool is_down) {
  glfw.button(window, GLFW_MOUSE_BUTTON_LEFT, is_down ? GLFW_PRESS : GLFW_RELEASE, 0);
  CHECK(game_was_told(is_down ? "down 0 free\n" : "up 0 free\n")); // once, whatever the number of adapters
  return takers();
}

unsigned set_key_m(bool is_down) {
  glfw.key(window, GLFW_KEY_M, glfwGetKeyScancode(GLFW_KEY_M), is_down ? GLFW_PRESS : GLFW_RELEASE, 0);
  if (is_down) glfw.symbol(window, 'm', 0);
  CHECK(game_was_told(is_down ? "press 77 free\n" : "release 77 free\n"));
  return takers();
}

static void test_shared_window(void) {
  adapter = NULL;
  pad_unplug(0);
  glfwSetKeyCallback(window, on_key);
  CHECK(!lun_glfw_set_seat(NULL, NULL, NULL));
  test_seats();
  CHECK(glfwSetKeyCallback(window, NULL) == on_key);
}

int main(void) {
  CHECK(glfwInit());
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  window = glfwCreateWindow(320, 240, "", NULL, NULL);
  glfwSetWindowUserPointer(window, &host);
  glfwSetKeyCallback(window, on_key);
  glfwSetCharCallback(window, on_character);
  glfwSetMouseButtonCallback(window, on_button);
  host_open(&host, 1, 1);

  lun_error error;
  CHECK(!lun_glfw_attach(host.ui, NULL, NULL, &error) && error.code == LUN_ERROR_ARGUMENT);
  CHECK(!lun_glfw_attach(NULL, window, NULL, NULL) && !lun_glfw_took(NULL) &&
        !lun_glfw_read_pad(NULL, 0, NULL));
  lun_glfw_update(NULL);
  lun_glfw_detach(NULL);
  adapter = lun_glfw_attach(host.ui, window, NULL, &error);
  CHECK(adapter && lun_get_display(host.ui).width == 320 && lun_get_display(host.ui).height == 240);
  CHECK(!lun_glfw_attach(host.ui, window, NULL, &error) && error.code == LUN_ERROR_EXISTS);

  borrow_callbacks();
  test_chaining();
  test_pads(&host);
  test_pads_of_game();
  lun_glfw_detach(adapter);
  CHECK(glfwSetKeyCallback(window, NULL) == on_key && !glfwGetInputMode(window, GLFW_LOCK_KEY_MODS));
  CHECK(!lun_get_clipboard(host.ui).get);
  test_options();
  test_shared_window();

  host_close(&host);
  glfwTerminate();
  return EXIT_SUCCESS;
}
