// Plays the code of the manual's page on hosting, which is linked beside it, on a device of the game's.
#include "check.h"
#include "stage.h"

#include <string.h>

bool hud_open(const lun_vulkan_config *device, int width, int height, int *health);
bool hud_input(lun_input input);
void hud_resize(int width, int height);
bool hud_update(VkCommandBuffer commands, double dt, int health);
void hud_draw(VkCommandBuffer commands);
void hud_close(void);

static stage frames;
static int health = 30;
static const uint8_t *pixels;

static void draw_hud(void *user, VkCommandBuffer commands) {
  (void)user;
  hud_draw(commands);
}

static void play_frame(void) {
  CHECK(hud_update(stage_begin(&frames), 1, health));
  stage_draw_with(&frames, draw_hud, NULL);
  pixels = stage_finish(&frames);
}

static bool shows(size_t x, size_t y, const char rgba[4]) {
  return memcmp(pixels + 4 * (y * STAGE_SIDE + x), rgba, 4) == 0;
}

static bool tap(lun_key key) {
  bool is_taken = hud_input((lun_input){.type = LUN_KEY_PRESS, .key = key});
  hud_input((lun_input){.type = LUN_KEY_RELEASE, .key = key});
  return is_taken;
}

int main(void) {
  gpu device = {0};
  gpu_open_instance(&device, VK_API_VERSION_1_0, NULL, 0);
  stage_open(&frames, &device, (stage_options){2, VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_1_BIT});
  lun_vulkan_config config = stage_config(&frames);
  CHECK(hud_open(&config, 64, 64, &health));
  hud_resize(STAGE_SIDE, STAGE_SIDE);

  // The game's red bar is as long as the health, and a stranger has a green dot in the far corner.
  play_frame();
  CHECK(shows(25, 4, "\xff\0\0\xff") && shows(95, 4, "\0\0\0\0"));
  CHECK(shows(STAGE_SIDE - 2, STAGE_SIDE - 2, "\0\xff\0\xff"));

  // Enter is the game's until the pause menu is open, where it heals.
  CHECK(!tap(LUN_KEY_ENTER) && tap(LUN_KEY_ESCAPE));
  play_frame();
  CHECK(tap(LUN_KEY_ENTER) && health == 100);
  play_frame();
  play_frame();
  CHECK(shows(95, 4, "\xff\0\0\xff"));

  hud_close();
  stage_close(&frames);
  gpu_close_instance(&device);
  return device.messages;
}
