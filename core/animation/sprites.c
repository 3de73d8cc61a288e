#include "animation/sprites.h"

#include "view/mask.h"
#include "view/restyle.h"

static bool differ_in_size(const lun_sprite_frame *a, const lun_sprite_frame *b) {
  return a->region.full_width != b->region.full_width || a->region.full_height != b->region.full_height ||
         a->units != b->units;
}

static bool is_loading(const lun_sprite *sprite) { return sprite && lun_sprite_is_loading(sprite); }

// Returns whether it needs stepping again.
static bool step(lun_tree *tree, lun_view *view, double dt, double *longest) {
  const lun_sprite *sprite = view->sprite;
  if (is_loading(sprite) || is_loading(lun_view_mask(view))) return true;
  if (!sprite) {
    lun_view_image_changed(tree, view, false); // its mask has arrived
    return false;
  }
  lun_animation_extra *state = lun_animation_extra_of(view);
  bool ended;
  bool starting = state->sprite_time == 0;
  state->sprite_time += dt;
  uint32_t frame = lun_sprite_frame_at(sprite, state->sprite_time, &ended);
  if (starting || frame != view->extra->frame)
    lun_view_image_changed(
        tree, view, differ_in_size(&sprite->frames.items[frame], &sprite->frames.items[view->extra->frame]));
  view->extra->frame = frame;
  *longest = fmax(*longest, (double)sprite->frames.items[sprite->frames.count - 1].end * sprite->loop_count -
                                state->sprite_time);
  return !ended;
}

void lun_sprites_start(lun_animator *animator, lun_view *view) {
  lun_tree *tree = animator->tree;
  bool has_frames = view->sprite && view->sprite->frames.count > 1;
  bool is_still = !has_frames && !is_loading(view->sprite) && !is_loading(lun_view_mask(view));
  if (is_still || !lun_view_extra(tree, view)) return;
  lun_animation_extra *state = lun_animation_extra_of(view);
  state->sprite_time = 0;
  if (!state->plays_sprite)
    state->plays_sprite = LUN_PUSH(&tree->env->heap, animator->sprite_views, lun_handle_of(view));
}

double lun_sprites_step(lun_animator *animator, double dt) {
  lun_handles *views = &animator->sprite_views;
  double longest = 0;
  uint32_t count = 0;
  for (uint32_t i = 0; i < views->count; i++) {
    lun_view *view = lun_resolve(animator->tree, views->items[i]);
    if (!view) continue;
    assert(lun_animation_extra_of(view)->plays_sprite);
    if (step(animator->tree, view, dt, &longest))
      views->items[count++] = views->items[i];
    else
      lun_animation_extra_of(view)->plays_sprite = false;
  }
  views->count = count;
  return longest;
}
