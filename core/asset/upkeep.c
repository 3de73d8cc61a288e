#include "asset/upkeep.h"

#include "asset/sprite.h"

// NULL for an asset of another class.
static void *as_class(lun_link *link, const lun_asset_class *class) {
  lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
  return asset->class == class ? asset : NULL;
}

static bool is_replaced(const lun_package *package) {
  return package->closed && lun_package_find(package->env, package->id);
}

static void outdate_sprite(void *user, lun_link *link) {
  (void)user;
  lun_sprite *sprite = as_class(link, &lun_sprite_class);
  for (uint32_t i = 0; sprite && i < sprite->frames.count; i++) {
    const lun_image *image = sprite->frames.items[i].image;
    if (!image) continue;
    bool is_anothers = image->asset.package != sprite->asset.package;
    if (image->has_changed || (is_anothers && is_replaced(image->asset.package)))
      sprite->asset.is_outdated = true;
  }
}

static void clear_change(void *user, lun_link *link) {
  (void)user;
  lun_image *image = as_class(link, &lun_image_class);
  if (image) image->has_changed = false;
}

void lun_library_take_changes(lun_library *library) {
  lun_hash_set_each(&library->assets, outdate_sprite, NULL);
  lun_hash_set_each(&library->assets, clear_change, NULL);
  lun_library_forget_recent_paths(library);
  library->has_changes = false;
}

static void mark_images_in_use(void *user, lun_link *link) {
  (void)user;
  const lun_sprite *sprite = as_class(link, &lun_sprite_class);
  for (uint32_t i = 0; sprite && sprite->asset.users && i < sprite->frames.count; i++)
    if (sprite->frames.items[i].image) sprite->frames.items[i].image->is_marked = true;
}

static void count_image(void *user, lun_link *link) {
  lun_image_usage *usage = user;
  lun_image *image = as_class(link, &lun_image_class);
  if (!image) return;
  usage->bytes += image->bytes;
  if (!image->is_marked) usage->unused_bytes += image->bytes;
  image->is_marked = false;
}

lun_image_usage lun_library_image_usage(lun_library *library) {
  lun_image_usage usage = {0};
  lun_hash_set_each(&library->assets, mark_images_in_use, NULL);
  lun_hash_set_each(&library->assets, count_image, &usage);
  return usage;
}
