// Images that the game supplies, and the freeing of images and of names.
#include "host.h"

#include <lunette/images.h>
#include <lunette/lookup.h>
#include <lunette/render.h>

#define FILE_OF(name, text)                                                                                  \
  { name, (const unsigned char *)(text), sizeof(text) - 1 }

enum { SIDE = 512, MB = 1 << 20, HANDLE = 77 };

static const lun_file bundle[] = {
    FILE_OF("init.lua", UI "ui.overlay { name = 'hud', view = function() return ui.view { align = 'start',"
                           "  ui.image { name = 'image', shrink = 0 } } end }"),
    FILE_OF("art/small.DDS", "small"),
    FILE_OF("late.ktx2", "late"),
    FILE_OF("gpu.dds", "gpu"),
    FILE_OF("late.json", "{ \"meta\": { \"image\": \"late.ktx2\" }, \"frames\": {"
                         "\"a\": { \"frame\": { \"x\": 8, \"w\": 6, \"h\": 6 } } } }"),
    FILE_OF("gpu.json", "{ \"meta\": { \"image\": \"gpu.dds\" }, \"frames\": {"
                        "\"a\": { \"frame\": { \"x\": 8, \"w\": 6, \"h\": 6 } },"
                        "\"b\": { \"frame\": { \"w\": 6, \"h\": 6 }, \"rotated\": true } } }"),
    {0}};

static test_host host;
static lun_frame_source *source;
static uint32_t pixels[SIDE * SIDE];
static struct {
  int requests, held;
  uint64_t id;
  size_t room;
  char asked[256]; // "mod name"
} game;

static bool supply_square(uint64_t id, uint32_t side, lun_error *error) {
  return lun_supply_image(host.ui, id, &(lun_supplied_image){.width = side, .height = side, .pixels = pixels},
                          error);
}

static bool supply_texture(uint64_t id, uint64_t handle) {
  lun_frame_texture texture = {.handle = handle, .width = 64, .height = 64};
  lun_supplied_image image = {.texture = &texture, .source = source, .texture_bytes = 2048};
  return lun_supply_image(host.ui, id, &image, NULL);
}

// What it does depends on the file's contents, or else on the name.
static bool request(void *user, const lun_image_request *asked, lun_error *error) {
  (void)user;
  char word[64];
  snprintf(word, sizeof word, "%.*s", asked->file ? (int)asked->file_size : 63,
           asked->file ? (const char *)asked->file : asked->name);
  snprintf(game.asked, sizeof game.asked, "%s %s", asked->mod, asked->name);
  game.requests++;
  game.id = asked->id;
  game.room = asked->room;
  bool ok = strcmp(word, "late") == 0;
  if (strcmp(word, "small") == 0) ok = supply_square(asked->id, 4, error);
  if (strncmp(word, "large", 5) == 0) ok = supply_square(asked->id, SIDE, error);
  if (strcmp(word, "gpu") == 0) ok = supply_texture(asked->id, HANDLE);
  game.held += ok;
  return ok;
}

static void release(void *user, uint64_t id) {
  (void)user;
  CHECK(id > 0 && id <= game.id && game.held > 0);
  game.held--;
}

static const lun_image_hook hook = {.request = request, .release = release, .extensions = "dds ktx2"};

static lun_mod *load(const char *id, size_t texture_limit) {
  lun_mod_options options = {.time_limit = 60, .bundle = bundle, .texture_limit = texture_limit};
  lun_mod *mod = lun_load_mod(host.ui, id, &options, NULL);
  CHECK(mod);
  return mod;
}

static void start(void) {
  memset(&game, 0, sizeof game);
  host_open(&host, 600, 600);
  source = lun_frame_source_create(host.ui, NULL, NULL);
  CHECK(source && lun_set_image_hook(host.ui, &hook, NULL));
  load("game", 0);
}

static void finish(void) {
  lun_frame_source_destroy(source);
  host_close(&host);
  CHECK(game.held == 0);
}

static float width_in(const char *overlay) {
  lun_view_place place;
  lun_update(host.ui, 0);
  CHECK(lun_get_view_place(host.ui, lun_find_view(host.ui, 0, overlay, "image", NULL), &place, NULL));
  return place.units.width;
}

// Returns the width that the image then has. The placeholder's is 32.
static float show(const char *overlay, const char *src) {
  CHECK(lun_set_property(host.ui, lun_find_view(host.ui, 0, overlay, "image", NULL), "src",
                         lun_data_text(src), NULL));
  return width_in(overlay);
}

// The first of the game's textures that the next frame draws with, or 0.
static uint64_t drawn_handle(void) {
  const lun_frame *frame = lun_frame_source_next(source, NULL);
  const lun_frame_pass *pass = frame->screen_passes[0];
  uint64_t handle = 0;
  for (uint32_t i = 0; i < pass->draw_count; i++)
    for (int k = 0; k < LUN_DRAW_TEXTURES && !handle; k++) handle = pass->draws[i]->textures[k].host_handle;
  lun_frame_release(frame);
  return handle;
}

static void supplies_pixels(void) {
  start();
  CHECK(show("hud", "art/../art/small.DDS") == 4 && strcmp(game.asked, "game art/small.DDS") == 0);
  const uint8_t rows[] = {255, 0, 0, 255, 9, 9, 9, 9, 0, 0, 255, 128};
  lun_supplied_image image = {.width = 1, .height = 2, .pixels = rows, .row_bytes = 8};
  CHECK(lun_supply_image(host.ui, game.id, &image, NULL) && width_in("hud") == 1);
  lun_offscreen *offscreen =
      lun_offscreen_create(host.ui, &(lun_offscreen_options){.transparent = true}, NULL);
  const uint8_t *shown = lun_offscreen_pixels(offscreen, NULL);
  CHECK(shown && memcmp(shown, rows, 4) == 0 &&
        memcmp(shown + (size_t)600 * 4, (uint8_t[]){0, 0, 128, 128}, 4) == 0);
  lun_offscreen_destroy(offscreen);
  CHECK(!supply_square(game.id, 0, NULL) && width_in("hud") == 1 && !lun_set_image_hook(host.ui, NULL, NULL));
  CHECK(show("hud", "host:nothing") == 32 && host_was_warned(&host, "the game has no such image"));
  finish();
}

static void streams(void) {
  lun_error error;
  start();
  CHECK(show("hud", "late.ktx2") == 0 && lun_count_drawn(host.ui).images == 0);
  CHECK(lun_supply_image(host.ui, game.id, &(lun_supplied_image){.width = 20, .height = 20}, NULL));
  CHECK(width_in("hud") == 20 && lun_count_drawn(host.ui).images == 0);
  CHECK(show("hud", "late.json#a") == 6 && lun_count_drawn(host.ui).images == 0 && game.requests == 1);
  CHECK(supply_square(game.id, 20, NULL) && width_in("hud") == 6 && lun_count_drawn(host.ui).images == 1);
  CHECK(supply_square(game.id, 10, NULL) && width_in("hud") == 32 && host_was_warned(&host, "lies outside"));

  CHECK(show("hud", "host:late") == 0 && show("hud", "") == 0);
  lun_purge_images(host.ui);
  CHECK(game.held == 0 && !supply_square(game.id, 4, &error) && error.code == LUN_ERROR_NOT_FOUND);
  CHECK(show("hud", "host:late") == 0);
  lun_fail_image(host.ui, game.id, "the disc is scratched");
  CHECK(width_in("hud") == 32 && host_was_warned(&host, "the disc is scratched"));
  finish();
}

static void supplies_textures(void) {
  start();
  CHECK(show("hud", "gpu.dds") == 64 && drawn_handle() == HANDLE && !lun_frame_source_needs_frame(source));
  CHECK(lun_get_stats(host.ui).image_bytes == 2048);
  CHECK(supply_texture(game.id, 78) && width_in("hud") == 64 && drawn_handle() == 78);
  CHECK(show("hud", "gpu.json#a") == 6 && drawn_handle() == 78);
  CHECK(show("hud", "gpu.json#b") == 32 && host_was_warned(&host, "rotated or trimmed"));

  // A new renderer, as after a lost device, is given new textures.
  CHECK(show("hud", "gpu.dds") == 64 && game.requests == 1);
  lun_frame_source_destroy(source);
  CHECK(game.held == 0);
  source = lun_frame_source_create(host.ui, NULL, NULL);
  CHECK(width_in("hud") == 64 && game.requests == 2 && drawn_handle() == HANDLE);

  // A name that the game has set comes before the hook.
  CHECK(show("hud", "host:small") == 4);
  CHECK(lun_frame_source_set_texture(source, "small",
                                     &(lun_frame_texture){.handle = 5, .width = 9, .height = 9}, NULL));
  CHECK(width_in("hud") == 9 && drawn_handle() == 5);
  CHECK(lun_frame_source_set_texture(source, "small", NULL, NULL) && width_in("hud") == 4);
  finish();
}

static void waits_for_a_renderer(void) {
  start();
  CHECK(show("hud", "gpu.dds") == 64);
  lun_frame_source_destroy(source);
  source = NULL;
  CHECK(width_in("hud") == 64 && game.requests == 1 && lun_count_drawn(host.ui).images == 0);
  source = lun_frame_source_create(host.ui, NULL, NULL);
  CHECK(width_in("hud") == 64 && game.requests == 2 && drawn_handle() == HANDLE);

  // One that is first wanted while there is no renderer fails, and is tried again.
  lun_frame_source_destroy(source);
  source = NULL;
  CHECK(show("hud", "host:gpu") == 32 && host_was_warned(&host, "needs the `source`"));
  source = lun_frame_source_create(host.ui, NULL, NULL);
  CHECK(width_in("hud") == 64 && drawn_handle() == HANDLE);

  // Another renderer can take over at once.
  lun_frame_source *old = source;
  source = lun_frame_source_create(host.ui, NULL, NULL);
  lun_frame_source_destroy(old);
  CHECK(width_in("hud") == 64 && drawn_handle() == HANDLE);
  finish();
}

static void keeps_to_the_sandbox(void) {
  start();
  lun_mod *stranger = load("stranger", 3 * MB / 2);
  const char *const paths[] = {"../gpu.dds",    "/gpu.dds", "none.dds",
                               "host:../small", "host:",    "game:host:small"};
  for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
    CHECK(show("stranger:hud", paths[i]) == 32 && host_was_warned(&host, "cannot load") && !game.requests);

  CHECK(show("stranger:hud", "host:large1") == SIDE && strcmp(game.asked, "stranger large1") == 0);
  CHECK(game.room == 3 * MB / 2 && show("stranger:hud", "host:large2") == 32 && game.room < MB / 2);
  CHECK(host_was_warned(&host, "at most 1.5 MB") && show("game:hud", "host:large2") == SIDE);
  CHECK(show("stranger:hud", "host:large3") == SIDE && game.held == 2); // the unused one has made room
  CHECK(lun_unload_mod(stranger, NULL));
  lun_update(host.ui, 0);
  CHECK(game.held == 1);
  finish();
}

static void counts_and_purges(void) {
  start();
  for (uint32_t i = 0; i < 4; i++) {
    char name[16];
    snprintf(name, sizeof name, "host:large%u", i);
    pixels[0] = 0xff000000 + i;
    CHECK(show("hud", name) == SIDE);
  }
  lun_stats before = lun_get_stats(host.ui);
  CHECK(before.image_bytes > (size_t)4 * MB && before.unused_image_bytes == before.image_bytes / 4 * 3);
  CHECK(lun_purge_images(host.ui) == before.unused_image_bytes && game.held == 1);
  lun_stats after = lun_get_stats(host.ui);
  CHECK(after.image_bytes == before.image_bytes / 4 && after.unused_image_bytes == 0);
  CHECK(after.heap_bytes + before.unused_image_bytes <= before.heap_bytes);
  CHECK(width_in("hud") == SIDE && lun_count_drawn(host.ui).images == 1 && game.requests == 4);
  finish();
}

static bool do_nothing(void *user, lun_host_call *call) { return user || call; }

static void use_names(int first, int count) {
  for (int i = first; i < first + count; i++) {
    char name[32];
    snprintf(name, sizeof name, "name%d", i);
    CHECK(lun_frame_source_set_texture(source, name,
                                       &(lun_frame_texture){.handle = 1, .width = 1, .height = 1}, NULL));
    CHECK(lun_frame_source_set_texture(source, name, NULL, NULL));
    CHECK(lun_frame_source_set_pipeline(source, name, 1, NULL) &&
          lun_frame_source_set_pipeline(source, name, 0, NULL));
    lun_unsubscribe(lun_register_function(host.ui, name, do_nothing, NULL, NULL, NULL));
    name[0] = 'd';
    CHECK(lun_declare_texture(host.ui, name, 1, 1, NULL));
    lun_undeclare_texture(host.ui, name);
  }
  lun_update(host.ui, 0);
  lun_purge_images(host.ui);
}

static void frees_names(void) {
  start();
  lun_frame_source *other = lun_frame_source_create(host.ui, NULL, NULL);
  lun_frame_texture kept = {.handle = 5, .width = 9, .height = 9};
  CHECK(lun_frame_source_set_texture(source, "kept", &kept, NULL));
  CHECK(lun_frame_source_set_texture(other, "kept", &kept, NULL) &&
        lun_frame_source_set_texture(other, "kept", NULL, NULL));
  use_names(0, 4000); // more than there can be at once
  size_t bytes = lun_get_stats(host.ui).heap_bytes;
  use_names(4000, 4000);
  CHECK(lun_get_stats(host.ui).heap_bytes <= bytes + 1024);
  CHECK(show("hud", "host:kept") == 9 && drawn_handle() == 5);
  lun_frame_source_destroy(other);
  finish();
}

int main(void) {
  supplies_pixels();
  streams();
  supplies_textures();
  waits_for_a_renderer();
  keeps_to_the_sandbox();
  counts_and_purges();
  frees_names();
  return 0;
}
