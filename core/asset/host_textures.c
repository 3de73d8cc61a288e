#include "asset/host_textures.h"

#include "reactive/graph.h"

// The rest are kept for the game, however many textures strangers ask for.
enum { MOST_FOR_STRANGERS = LUN_MAX_HOST_TEXTURES / 3 * 2, MOST_FOR_A_STRANGER = MOST_FOR_STRANGERS / 2 };

static bool has_slot_for(const lun_library *library, const lun_package *package) {
  if (library->host_texture_count == LUN_MAX_HOST_TEXTURES) return false;
  if (!package->is_stranger) return true;
  uint32_t of_strangers = 0;
  uint32_t own = 0;
  for (uint32_t i = 0; i < library->host_slots.count; i++) {
    const lun_image *image = library->host_slots.items[i];
    of_strangers += image && image->asset.package->is_stranger;
    own += image && image->asset.package == package;
  }
  return of_strangers < MOST_FOR_STRANGERS && own < MOST_FOR_A_STRANGER;
}

bool lun_host_slot_reserve(lun_library *library, const lun_package *package, lun_error *error) {
  if (!has_slot_for(library, package)) lun_library_trim(library, true);
  if (has_slot_for(library, package))
    return LUN_RESERVE(&library->graph->env->heap, library->host_slots, library->host_texture_count + 1) ||
           lun_out_of_memory(error);
  if (library->host_texture_count == LUN_MAX_HOST_TEXTURES)
    return LUN_FAIL(error, "there are %d names already, which is the limit", LUN_MAX_HOST_TEXTURES);
  return LUN_FAIL(error, "a stranger may show %d textures of the game's at once, and all of them together %d",
                  MOST_FOR_A_STRANGER, MOST_FOR_STRANGERS);
}

void lun_host_slot_take(lun_library *library, lun_image *image) {
  assert(!image->host_slot);
  bool has_gap = library->host_texture_count < library->host_slots.count;
  uint32_t index = has_gap ? 0 : library->host_slots.count++;
  while (has_gap && library->host_slots.items[index]) index++;
  assert(index < library->host_slots.capacity);
  library->host_slots.items[index] = image;
  library->host_texture_count++;
  image->host_slot = index + 1;
}

void lun_host_slot_free(lun_library *library, lun_image *image) {
  assert(library->host_slots.items[image->host_slot - 1] == image);
  if (image->binder) image->binder->unbind(image->binder, image->host_slot);
  library->host_slots.items[image->host_slot - 1] = NULL;
  library->host_texture_count--;
  image->host_slot = 0;
  image->binder = NULL;
}

// Of the game's textures, whether it is declared or not.
static lun_asset *find(lun_library *library, const lun_asset_class *class, const char *name) {
  const lun_string *path = lun_string_find(library->graph->env, name, strlen(name));
  return path && library->host ? lun_library_find(library, class, library->host, path) : NULL;
}

lun_image *lun_host_texture_find(lun_library *library, const char *name) {
  lun_asset *asset = find(library, &lun_image_class, name);
  return asset && asset->is_pinned ? (lun_image *)asset : NULL;
}

static lun_image *add_name(lun_library *library, const char *name, lun_error *error) {
  lun_env *env = library->graph->env;
  lun_package *host = lun_library_host(library);
  lun_string *path = host ? lun_intern_text(env, name) : NULL;
  lun_image *image = path ? (lun_image *)lun_library_pin(library, &lun_image_class, host, path) : NULL;
  lun_string_release(env, path);
  if (!image) {
    lun_out_of_memory(error);
    return NULL;
  }
  if (!image->host_slot && !lun_host_slot_reserve(library, host, error)) {
    image->asset.is_pinned = false;
    image->asset.is_outdated = true;
    return NULL;
  }
  if (!image->host_slot) lun_host_slot_take(library, image);
  image->asset.failed = false;
  // Views may have asked for the name before it was there.
  lun_asset *sprite = find(library, &lun_sprite_class, name);
  if (sprite && sprite->failed) sprite->is_outdated = true;
  library->has_changes |= sprite || library->image_hook.request;
  return image;
}

lun_image *lun_host_texture_declare(lun_library *library, const char *name, int width, int height,
                                    lun_error *error) {
  lun_image *image = lun_host_texture_find(library, name);
  if (!image) image = add_name(library, name, error);
  if (!image || !width || (width == image->width && height == image->height)) return image;
  image->width = width;
  image->height = height;
  if (image->asset.users) {
    image->has_changed = true;
    library->has_changes = true;
  }
  return image;
}

void lun_host_texture_undeclare(lun_library *library, lun_image *image) {
  if (image->binding_count) return;
  image->asset.is_pinned = false;
  // The hook may have an image of that name.
  library->has_changes |= library->image_hook.request != NULL;
}
