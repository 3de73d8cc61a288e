// The game's allocator fails at each point while mods are listed and loaded, and their images supplied or
// drawn.
#include "host.h"

#include <lunette/render.h>

enum { MOST_TRIALS = 300, IMAGE_COUNT = 5 }; // the path is one tile

static long asked, first_refused, held_bytes, held_images;
static lun_ui *ui;
static lun_frame_source *source;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  (void)user;
  if (new_size > old_size) asked++;
  bool is_refused = first_refused && asked >= first_refused && asked < first_refused + 2;
  if (new_size > old_size && is_refused) return NULL;
  held_bytes += (long)new_size - (long)old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static bool read_file(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user;
  (void)error;
  const char *text = NULL;
  if (strstr(path, "/a.dds")) text = "pixels";
  if (strstr(path, "/icons.svg"))
    text = "<svg><style>:root {--ink: red}</style><clipPath id='clip'><circle r='9'/></clipPath>"
           "<linearGradient id='ramp'><stop stop-color='var(--ink)'/></linearGradient>"
           "<symbol id='a' viewBox='0 0 9 9'><circle r='7' clip-path='url(#clip)' stroke='url(#ramp)'"
           " stroke-dasharray='2'/></symbol></svg>";
  if (strstr(path, "/mod.json")) text = "{ \"name\": \"Art\", \"optional_dependencies\": [\"other\"] }";
  if (strstr(path, "/init.lua"))
    text = UI "ui.overlay { view = function() return ui.row { ui.image { src = 'a.dds' },"
              "  ui.image { src = 'host:texture' }, ui.image { src = 'host:named' },"
              "  ui.image { src = 'icons.svg#a' }, ui.path { d = 'M5 5h9v9z', dash = 2 } } end }";
  *data = text;
  *size = text ? strlen(text) : 0;
  return true;
}

static bool list_files(void *user, const char *folder, void (*visit)(void *context, const char *name),
                       void *context, lun_error *error) {
  (void)user;
  (void)folder;
  (void)error;
  visit(context, "art");
  visit(context, "unused");
  return true;
}

static bool request(void *user, const lun_image_request *wanted, lun_error *error) {
  (void)user;
  static const uint32_t pixels[260 * 260];
  lun_supplied_image image = {.width = 260, .height = 260, .pixels = pixels};
  lun_frame_texture texture = {.handle = 1, .width = 8, .height = 8};
  if (!wanted->file) image = (lun_supplied_image){.texture = &texture, .source = source};
  bool ok = lun_supply_image(ui, wanted->id, &image, error);
  held_images += ok;
  return ok;
}

static void release(void *user, uint64_t id) {
  (void)user;
  (void)id;
  held_images--;
}

static void ignore(void *user, lun_log_level level, const char *message) {
  (void)user;
  (void)level;
  (void)message;
}

// Returns how many images were drawn. The count of allocations starts once the instance is there.
static uint32_t play(long refused) {
  first_refused = 0;
  ui = lun_create(&(lun_config){{640, 480}, {resize}, {ignore}}, NULL);
  source = lun_frame_source_create(ui, NULL, NULL);
  CHECK(source);
  asked = 0;
  first_refused = refused;
  lun_set_image_hook(ui, &(lun_image_hook){.request = request, .release = release, .extensions = "dds"},
                     NULL);
  lun_mod_list *list = lun_list_mods(ui, "mods", &(lun_files){.read = read_file, .list = list_files}, NULL);
  lun_load_listed_mods(list, (const char *[]){"art"}, 1, &(lun_mod_options){.time_limit = 60}, NULL);
  lun_frame_source_set_texture(source, "named", &(lun_frame_texture){.handle = 2, .width = 4, .height = 4},
                               NULL);
  lun_update(ui, 0);
  lun_purge_images(ui);
  uint32_t images = lun_count_drawn(ui).images;
  lun_frame_source_destroy(source);
  lun_destroy(ui);
  CHECK(held_bytes == 0 && held_images == 0);
  return images;
}

// Most allocations are Lua's, so each of the first and the last is refused, and a sample of the rest.
int main(void) {
  CHECK(play(0) == IMAGE_COUNT);
  long total = asked;
  long spoilt = 0;
  for (long at = 1; at <= total; at++) {
    bool is_near_an_end = at <= MOST_TRIALS / 3 || total - at < MOST_TRIALS / 3;
    if (is_near_an_end || at % (total / (MOST_TRIALS / 3) + 1) == 0) spoilt += play(at) != IMAGE_COUNT;
  }
  CHECK(spoilt > 0);
  return 0;
}
