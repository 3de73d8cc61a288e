// What a game can find out about its frames, and a texture that is known by its size alone.
#include "host.h"

#include <lunette/vulkan.h>

#include <string.h>

static const char script[] =
    "local ui = require 'lunette'\n"
    "local map = ui.image { src = 'host:map' }\n"
    "ui.push(ui.menu { view = function() return ui.column { align = 'start', background = '#f00', map,\n"
    "  ui.scroll { height = 20, scrollbar_width = 0, ui.text { 'a bc', margin = { 0, 0, 20, 0 } }, ui.text "
    "'hidden' } } end,\n"
    "  on_update = function() ui.data.width = select(3, map:rect()) end })\n";
static const lun_file bundle[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1}, {0}};

static void fail_on_error(void *user, lun_log_level level, const char *message) {
  (void)user;
  if (level == LUN_LOG_ERROR) {
    fprintf(stderr, "%s\n", message);
    _Exit(EXIT_FAILURE);
  }
}

static double width_of_map(lun_ui *ui) {
  lun_data width;
  lun_update(ui, 0);
  CHECK(lun_get_data(ui, "width", &width, NULL));
  return width.number;
}

static double seconds_to_draw(lun_ui *ui, bool timed) {
  lun_draw_report first, second;
  lun_offscreen *offscreen = lun_offscreen_create(ui, &(lun_offscreen_options){.timed = timed}, NULL);
  CHECK(offscreen && lun_offscreen_draw(offscreen, false, &first, NULL) && first.draws > 0);
  CHECK(lun_offscreen_draw(offscreen, false, &second, NULL) && second.draws == 0 &&
        second.device_seconds == 0);
  lun_offscreen_destroy(offscreen);
  return first.device_seconds;
}

static void test_atlas_of_a_texture(void) {
  static const char init[] = UI "ui.image { src = 'atlas.json#a' }";
  static const char atlas[] = "{ \"meta\": { \"image\": \"host:map\" },"
                              "  \"frames\": { \"a\": { \"frame\": { \"w\": 8, \"h\": 8 } } } }";
  static const lun_file files[] = {{"init.lua", (const unsigned char *)init, sizeof init - 1},
                                   {"atlas.json", (const unsigned char *)atlas, sizeof atlas - 1},
                                   {0}};
  test_host host;
  host_open(&host, 100, 100);
  CHECK(lun_declare_texture(host.ui, "map", 70, 30, NULL));
  CHECK(lun_load_mod(host.ui, "mod", &(lun_mod_options){.time_limit = 60, .bundle = files}, NULL));
  CHECK(host_was_warned(&host, "an atlas cannot use the game's texture 'map'"));
  host_close(&host);
}

static uint64_t pixels_of(const char *views) {
  char init[512];
  int size = snprintf(init, sizeof init,
                      UI "local function box(props) props.position = 'absolute' props.background = '#f008'\n"
                         "  return ui.view(props) end\n"
                         "ui.overlay { view = function() return ui.view { %s } end }",
                      views);
  const lun_file files[] = {{"init.lua", (const unsigned char *)init, (size_t)size}, {0}};
  test_host host;
  host_open(&host, 100, 100);
  CHECK(lun_load_mod(host.ui, "mod", &(lun_mod_options){.time_limit = 60, .bundle = files}, NULL));
  lun_update(host.ui, 0);
  uint64_t pixels = lun_count_drawn(host.ui).pixels;
  host_close(&host);
  return pixels;
}

static void test_pixels_that_are_covered(void) {
  CHECK(pixels_of("box { width = 10, height = 20 }, box { width = 10, height = 20 }") == 400);
  CHECK(pixels_of("box { width = 500, height = 500 }") == 10000);
  CHECK(pixels_of("box { left = 40, top = 40, width = 10, height = 10, scale = 3 }") == 900);
}

int main(void) {
  test_atlas_of_a_texture();
  test_pixels_that_are_covered();
  lun_error error;
  lun_ui *ui = lun_create(&(lun_config){{.width = 200, .height = 200},
                                        .logger = {fail_on_error, NULL},
                                        .validate_vulkan = VALIDATES_VULKAN},
                          NULL);
  CHECK(!lun_declare_texture(ui, "map", 0, 30, &error) && strstr(error.message, "'map'") &&
        strstr(error.message, "0x30"));
  CHECK(lun_declare_texture(ui, "map", 70, 30, NULL));
  CHECK(lun_load_mod(ui, "game", &(lun_mod_options){.trusted = true, .bundle = bundle}, NULL));
  CHECK(width_of_map(ui) == 70);
  CHECK(lun_declare_texture(ui, "map", 90, 30, NULL) && width_of_map(ui) == 90);
  lun_drawn drawn = lun_count_drawn(ui);
  CHECK(drawn.boxes == 1 && drawn.glyphs == 3 && drawn.images == 1);
  CHECK(seconds_to_draw(ui, true) > 0 && seconds_to_draw(ui, false) == 0);
  lun_destroy(ui);
  return EXIT_SUCCESS;
}
