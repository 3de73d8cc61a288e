#include "../host.h"
#include "pages.h"

typedef struct picture {
  uint32_t width, height;
  uint8_t *rgba;
} picture;

// Stands for the game's decoder. Every file is a row of pixels.
static bool decode_dds(const void *file, size_t size, size_t room, picture *decoded) {
  if (size > room) return false;
  *decoded = (picture){.width = (uint32_t)size / 4, .height = 1, .rgba = malloc(size)};
  CHECK(decoded->rgba);
  memcpy(decoded->rgba, file, size);
  return true;
}

static bool supply_dds(void *ui, const lun_image_request *request, lun_error *error) {
  picture decoded;
  if (!request->file || !decode_dds(request->file, request->file_size, request->room, &decoded)) {
    lun_set_error(error, LUN_ERROR_FILE, "it is not a DDS file that fits");
    return false;
  }
  lun_supplied_image image = {.width = decoded.width, .height = decoded.height, .pixels = decoded.rgba};
  bool is_supplied = lun_supply_image(ui, request->id, &image, error);
  free(decoded.rgba);
  return is_supplied;
}

static bool accept_dds(lun_ui *ui, lun_error *error) {
  lun_image_hook hook = {.request = supply_dds, .user = ui, .extensions = "dds"};
  return lun_set_image_hook(ui, &hook, error);
}

static bool share_fonts(lun_ui *hud, lun_ui *terminal, lun_error *error) {
  lun_font_pool *pool = lun_font_pool_create(NULL, error);
  if (!pool) return false;
  lun_use_font_pool(hud, pool);
  lun_use_font_pool(terminal, pool);
  lun_font_pool_release(pool); // The instances keep it alive.
  return true;
}

static bool read_file(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user;
  if (strcmp(path, "sword.dds") == 0) return read_script("RGBARGBARGBA", "init.lua", data, size, error);
  return read_script(UI "ui.push { name = 'bag', view = function() return ui.image 'sword.dds' end }", path,
                     data, size, error);
}

void test_game_assets_page(void) {
  test_host hud;
  test_host terminal;
  host_open(&hud, 100, 100);
  host_open(&terminal, 100, 100);
  CHECK(share_fonts(hud.ui, terminal.ui, NULL) && accept_dds(hud.ui, NULL));
  host_close(&terminal);

  CHECK(lun_load_mod(hud.ui, "game", &(lun_mod_options){.files = {.read = read_file}}, NULL));
  lun_update(hud.ui, 0);
  lun_view_place place;
  CHECK(lun_get_view_place(hud.ui, lun_find_view(hud.ui, 0, "bag", "", NULL), &place, NULL));
  CHECK(place.pixels.width == 3 && place.pixels.height == 1);
  host_close(&hud);
}
