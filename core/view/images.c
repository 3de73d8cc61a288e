#include "view/images.h"

#include "asset/upkeep.h"
#include "view/mask.h"
#include "view/override.h"
#include "view/restyle.h"

// Setting the override comes back here, and finds nothing more to do.
void lun_view_follow_patch(lun_tree *tree, lun_view *view) {
  const lun_nine_patch *patch = lun_view_patch(view);
  if (patch && !lun_property_set_has(&lun_base_props(view)->declared, LUN_P_padding)) {
    lun_datum padding = {0};
    for (int side = 0; side < 4; side++)
      padding.numbers[side] = lun_min(patch->padding[side] * view->props->image_scale, LUN_LARGEST_NUMBER);
    view->flags |= LUN_SKIN_PADDED;
    lun_view_override(tree, view, LUN_P_padding, padding);
  } else if (view->flags & LUN_SKIN_PADDED) {
    view->flags &= ~LUN_SKIN_PADDED;
    lun_view_end_override(tree, view, LUN_P_padding);
  }
}

// Returns whether the view has another sprite now.
static bool look_up(lun_tree *tree, lun_view *view) {
  lun_sprite *old = view->sprite;
  lun_string *src = view->props->src;
  view->sprite =
      src && src->size && view->package ? lun_library_sprite(tree->library, view->package, src) : NULL;
  lun_sprite_release(old);
  if (view->sprite == old) return false;
  if (view->extra) view->extra->frame = 0;
  if (view->sprite) tree->observer.sprite_changed(tree->observer.user, view);
  lun_view_follow_patch(tree, view);
  return true;
}

void lun_view_load_image(lun_tree *tree, lun_view *view) {
  const lun_sprite *old = view->sprite;
  if (!old || old->asset.path != view->props->src || old->asset.package != view->package) look_up(tree, view);
  if (view->extra || view->props->mask.is_image) lun_view_load_mask(tree, view);
}

// A view keeps the image of a mod that has been unloaded.
static bool may_be_stale(const lun_view *view) {
  if (view->sprite->asset.is_outdated) return true;
  const char *path = view->props->src->text;
  lun_package_named_in(view->package, &path);
  return path != view->props->src->text;
}

static bool has_same_image(const lun_view *view, const lun_view *other) {
  return view->sprite == other->sprite && view->props->src == other->props->src &&
         view->package == other->package;
}

void lun_tree_refresh_images(lun_tree *tree) {
  lun_library_take_changes(tree->library);
  const lun_view *fresh = NULL; // the last one that was found to need nothing; its like come in rows
  for (uint32_t i = 0; i < lun_slot_count(tree); i++) {
    lun_view *view = lun_view_at(tree, i);
    if (!lun_is_alive(view)) continue;
    if (view->props->mask.is_image && lun_view_load_mask(tree, view))
      lun_view_image_changed(tree, view, false);
    if (!view->sprite || !view->props->src || (fresh && has_same_image(view, fresh))) continue;
    if (may_be_stale(view) && look_up(tree, view))
      lun_view_image_changed(tree, view, true);
    else
      fresh = view;
  }
  lun_library_trim(tree->library, false);
}
