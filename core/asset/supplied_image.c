#include "asset/supplied_image.h"

#include "asset/host_textures.h"
#include "base/file_name.h"
#include "base/host_call.h"
#include "reactive/graph.h"

static bool has_listed_extension(const char *path, const lun_string *extensions) {
  const char *dot = strrchr(path, '.');
  if (!dot || !extensions) return false;
  for (const char *at = extensions->text; *at;) {
    char extension[32];
    at += strspn(at, " ,.");
    size_t size = strcspn(at, " ,");
    snprintf(extension, sizeof extension, "%.*s", (int)size, at);
    if (size && lun_names_match(extension, dot + 1)) return true;
    at += size;
  }
  return false;
}

bool lun_is_for_image_hook(const lun_library *library, const lun_image *image) {
  const char *path = image->asset.path->text;
  if (!library->image_hook.request) return false;
  return lun_host_name_in(path) || has_listed_extension(path, library->hook_extensions);
}

lun_image *lun_image_of_request(const lun_library *library, uint64_t id) {
  LUN_EACH_MATCH (link, &library->requests, (uint32_t)id) {
    lun_image *image = LUN_CONTAINER(link, lun_image, request_link);
    if (image->request == id && !image->asset.failed) return image;
  }
  return NULL;
}

static void forget_request(lun_library *library, lun_image *image) {
  lun_hash_set_remove(&library->requests, &image->request_link);
  image->request = 0;
}

typedef struct hook_call {
  const lun_image_hook *hook;
  lun_image_request request;
  lun_error error;
  bool is_accepted;
} hook_call;

static void run_request(void *argument) {
  hook_call *call = argument;
  call->is_accepted = call->hook->request(call->hook->user, &call->request, &call->error);
}

static void run_release(void *argument) {
  const hook_call *call = argument;
  call->hook->release(call->hook->user, call->request.id);
}

void lun_image_end_request(lun_library *library, lun_image *image) {
  if (!image->request) return;
  hook_call call = {.hook = &library->image_hook, .request = {.id = image->request}};
  forget_request(library, image);
  if (call.hook->release) lun_call_host(library->graph->env, "image hook", run_release, &call);
}

// Unused images are dropped only when the room looks short, so as not to empty the cache for every request.
static size_t room_for(lun_library *library, const lun_package *package) {
  const lun_quota *quota = &package->pixels;
  if (!quota->limit) return SIZE_MAX;
  if (quota->used > quota->limit / 2) lun_library_trim(library, true);
  return quota->limit - quota->used;
}

static bool ask(lun_library *library, lun_image *image, const char *name, lun_bytes file, lun_error *error) {
  lun_env *env = library->graph->env;
  library->request_count++;
  hook_call call = {.hook = &library->image_hook,
                    .request = {.id = library->request_count,
                                .mod = image->asset.package->id->text,
                                .name = name,
                                .file = file.items,
                                .file_size = file.count,
                                .room = room_for(library, image->asset.package)},
                    .error = {"the game has no such image"}};
  if (!lun_hash_set_add(&env->heap, &library->requests, &image->request_link, (uint32_t)call.request.id))
    return lun_out_of_memory(error);
  image->request = call.request.id;
  image->is_awaited = true;
  image->is_being_requested = true;
  bool has_returned = lun_try_host(env->guard, run_request, &call, &call.error);
  image->is_being_requested = false;
  if (has_returned && call.is_accepted) return !image->asset.failed;
  forget_request(library, image);
  lun_image_drop_contents(library, image);
  image->is_awaited = false;
  // If the answer was refused, that has been reported.
  if (!image->asset.failed) lun_error_set(error, "%s", call.error.message);
  return false;
}

bool lun_image_request_from_hook(lun_library *library, lun_image *image, lun_error *error) {
  const char *path = image->asset.path->text;
  const char *host_name = lun_host_name_in(path);
  char tidy[LUN_PATH_SIZE];
  bool is_inside = lun_path_tidy(host_name ? host_name : path, tidy);
  if (host_name) {
    if (!is_inside || !*tidy) return LUN_FAIL(error, "the name is empty, or leads outside the game's images");
    return ask(library, image, tidy, (lun_bytes){0}, error);
  }
  lun_bytes file;
  if (!lun_package_read(image->asset.package, path, &file, error)) return false;
  bool ok = ask(library, image, is_inside ? tidy : path, file, error);
  LUN_ARRAY_FREE(&library->graph->env->heap, file);
  return ok;
}

// No sprite has the image until its request returns.
static void note_change(lun_library *library, lun_image *image) {
  if (image->is_being_requested) return;
  image->has_changed = true;
  library->has_changes = true;
}

// Making room drops unused images, and this may be one.
static bool has_room(lun_library *library, lun_image *image, size_t bytes, lun_error *error) {
  if (bytes <= image->charged) return true;
  image->asset.users++;
  bool fits = lun_image_has_room(library, image, bytes - image->charged, error);
  lun_asset_release(&image->asset);
  return fits;
}

static void start_afresh(lun_library *library, lun_image *image, int width, int height) {
  lun_image_drop_contents(library, image);
  image->width = width;
  image->height = height;
  image->is_awaited = false;
  note_change(library, image);
}

bool lun_image_supply_size(lun_library *library, lun_image *image, int width, int height, lun_error *error) {
  if (!image->is_awaited) return LUN_FAIL(error, "it has been answered, so it needs pixels or a texture");
  image->width = width;
  image->height = height;
  note_change(library, image);
  return true;
}

bool lun_image_supply_pixels(lun_library *library, lun_image *image, lun_bitmap *pixels, lun_error *error) {
  lun_heap *heap = &library->graph->env->heap;
  int width = pixels->width;
  int height = pixels->height;
  size_t bytes = lun_bitmap_size(width, height);
  if (!has_room(library, image, bytes, error)) {
    lun_bitmap_release(heap, pixels);
    return false;
  }
  start_afresh(library, image, width, height);
  image->digest = lun_hash((uintptr_t)library, pixels->pixels, bytes - sizeof *pixels);
  image->levels[0] = pixels;
  // Without memory for a smaller level, it is made from the first whenever it is needed.
  lun_image_create_levels(library, image);
  lun_image_fill_levels(image);
  return true;
}

bool lun_image_supply_texture(lun_library *library, lun_image *image, lun_supplied_texture texture,
                              lun_error *error) {
  if (!has_room(library, image, texture.bytes, error)) return false;
  image->asset.users++;
  bool has_slot = image->host_slot || lun_host_slot_reserve(library, image->asset.package, error);
  lun_asset_release(&image->asset);
  if (!has_slot) return false;
  start_afresh(library, image, texture.width, texture.height);
  lun_host_slot_take(library, image);
  image->binder = texture.binder;
  lun_image_charge(library, image, texture.bytes, texture.bytes);
  return true;
}

void lun_image_fail(lun_library *library, lun_image *image, const lun_error *error) {
  start_afresh(library, image, image->width, image->height);
  image->asset.failed = true;
  lun_library_report(library, &image->asset, error);
}

void lun_library_remove_renderer(lun_library *library, const lun_texture_binder *binder) {
  assert(library->renderer_count > 0);
  library->renderer_count--;
  for (uint32_t i = 0; i < library->host_slots.count; i++) {
    lun_image *image = library->host_slots.items[i];
    if (!image || image->binder != binder) continue;
    start_afresh(library, image, image->width, image->height);
    image->is_awaited = true;
    // With no renderer the hook has nothing to give, so the image stays, and views keep their sizes.
    if (library->renderer_count) image->asset.is_outdated = true;
    lun_image_end_request(library, image);
  }
}

static void outdate_if_missing(void *user, lun_link *link) {
  (void)user;
  lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
  if (asset->class != &lun_image_class && asset->class != &lun_sprite_class) return;
  if (asset->failed) asset->is_outdated = true;
  if (asset->class != &lun_image_class) return;
  lun_image *image = (lun_image *)asset;
  bool has_lost_renderer = image->is_awaited && !image->request;
  if (!has_lost_renderer) return;
  asset->is_outdated = true;
  image->has_changed = true;
}

// Views look again for the images that failed, or whose renderer has gone.
static void retry_missing_images(lun_library *library) {
  lun_hash_set_each(&library->assets, outdate_if_missing, NULL);
  library->has_changes = true;
}

void lun_library_add_renderer(lun_library *library) {
  library->renderer_count++;
  if (library->image_hook.request) retry_missing_images(library);
}

bool lun_library_set_image_hook(lun_library *library, lun_image_hook hook, lun_error *error) {
  lun_env *env = library->graph->env;
  if (library->requests.count) lun_library_trim(library, true);
  if (library->requests.count)
    return LUN_FAIL(error, "%u images of the last hook are still in use", library->requests.count);
  lun_string *extensions = hook.extensions ? lun_intern_text(env, hook.extensions) : NULL;
  if (hook.extensions && !extensions) return lun_out_of_memory(error);
  lun_string_release(env, library->hook_extensions);
  library->hook_extensions = extensions;
  library->image_hook = hook;
  retry_missing_images(library);
  lun_library_trim(library, false);
  return true;
}
