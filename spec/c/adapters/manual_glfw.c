// The manual's example of a game on GLFW.
#include "../host.h"

#include <lunette/glfw.h>

#include <GLFW/glfw3.h>

static int games_key;

static void game_key(int key, int scancode, int action, int modifiers) {
  (void)scancode;
  (void)modifiers;
  if (action == GLFW_PRESS) games_key = key;
}

static void game_pad(int player, const GLFWgamepadstate *pad) { CHECK(player > 0 && pad); }

// Presses a key that the UI leaves to the game, and closes the window once that has arrived.
static void game_draw(GLFWwindow *window) {
  GLFWkeyfun adapters_callback = glfwSetKeyCallback(window, NULL);
  glfwSetKeyCallback(window, adapters_callback);
  glfwSetWindowShouldClose(window, games_key == GLFW_KEY_F2);
  adapters_callback(window, GLFW_KEY_F2, 0, GLFW_PRESS, 0);
}

static lun_glfw *input;

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
  (void)window;
  if (!lun_glfw_took(input)) game_key(key, scancode, action, modifiers);
}

static bool play(lun_ui *ui, GLFWwindow *window, lun_error *error) {
  glfwSetKeyCallback(window, on_key);
  input = lun_glfw_attach(ui, window, NULL, error);
  if (!input) return false;
  while (!glfwWindowShouldClose(window)) {
    glfwPollEvents();
    lun_glfw_update(input);
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; joystick++) {
      GLFWgamepadstate pad;
      int player = lun_glfw_read_pad(input, joystick, &pad);
      if (player) game_pad(player, &pad);
    }
    lun_update(ui, 1.0 / 60);
    game_draw(window);
  }
  lun_glfw_detach(input);
  return true;
}

static bool seat_side_by_side(lun_glfw *inputs[2], lun_error *error) {
  lun_seat left = {.width = 0.5F, .ignored_pads = ~1U};
  lun_seat right = {.x = 0.5F, .ignored_pads = ~2U, .ignores_keyboard = true};
  if (!lun_glfw_set_seat(inputs[0], &left, error)) return false;
  return lun_glfw_set_seat(inputs[1], &right, error);
}

int main(void) {
  CHECK(glfwInit());
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  GLFWwindow *window = glfwCreateWindow(320, 240, "", NULL, NULL);
  test_host hosts[2];
  for (int i = 0; i < 2; i++) host_open(&hosts[i], 1, 1);
  CHECK(play(hosts[0].ui, window, NULL) && games_key == GLFW_KEY_F2);

  lun_glfw *inputs[2];
  for (int i = 0; i < 2; i++) inputs[i] = lun_glfw_attach(hosts[i].ui, window, NULL, NULL);
  CHECK(seat_side_by_side(inputs, NULL));
  for (int i = 0; i < 2; i++) {
    lun_glfw_update(inputs[i]);
    CHECK(lun_get_display(hosts[i].ui).width == 160);
  }
  for (int i = 0; i < 2; i++) {
    lun_glfw_detach(inputs[i]);
    host_close(&hosts[i]);
  }
  glfwTerminate();
  return 0;
}
