#include "input/held_hover.h"

#include "input/hit.h"
#include "layout/geometry.h"
#include "style/cascade.h"
#include "view/override.h"

static const lun_property TRANSFORMS[] = {LUN_P_scale, LUN_P_rotate,   LUN_P_translate_x, LUN_P_translate_y,
                                          LUN_P_pivot, LUN_P_rotate_x, LUN_P_rotate_y,    LUN_P_perspective};
// The states that a pointer can cause: the first by resting on a view, and the others by pressing it.
enum { POINTERS_STATES = LUN_HOVER | LUN_PRESSED | LUN_DRAGGED | LUN_FOCUS };

// False for nearly every view.
static bool may_be_shaped(const lun_view *view) {
  const lun_props *props = view->props;
  return props->owner->states_used & (LUN_HOVER | LUN_PRESSED) &&
         (lun_may_be_transformed(props) || lun_may_have_effects(props)) && !lun_is_inline(view);
}

// Gives the point of the view's own space that would be under the pointer, if the view were in none of those
// states. False if they do not transform it.
static bool find_spot_at_rest(const lun_view *view, lun_point pointer, lun_point *spot) {
  lun_style *style = view->props->owner;
  const lun_props *resting = lun_cascade(style->styles, style, view->state & ~POINTERS_STATES);
  if (!resting || !view->parent) return false;
  // What an animation does to its other transforms still counts.
  lun_props props = *view->props;
  bool is_shaped = false;
  for (size_t i = 0; i < LUN_COUNT(TRANSFORMS); i++) {
    lun_datum at_rest = lun_props_get(resting, TRANSFORMS[i]);
    if (lun_same_datum(at_rest, lun_props_get(lun_base_props(view), TRANSFORMS[i]))) continue;
    const lun_property_info *info = &lun_properties[TRANSFORMS[i]];
    memcpy((char *)&props + info->offset, &at_rest, info->size);
    is_shaped = true;
  }
  if (!is_shaped) return false;
  lun_view stand_in = *view;
  stand_in.props = &props;
  *spot = lun_to_local(&stand_in, pointer);
  return true;
}

// Whether the pointer can get to the view at all, through those around it.
static bool is_within_reach(const lun_player *player, const lun_view *view) {
  if (!lun_is_shown(view) || lun_is_leaving(view) || !lun_takes_input(player, view)) return false;
  for (const lun_view *each = view; each; each = each->parent) {
    if (lun_is_passed_through(each)) return false;
    if (each == view || !lun_clips(each)) continue;
    if (!lun_shows_children_at(each, lun_to_local(each, player->pointer.position))) return false;
  }
  return true;
}

// For an `other` that is not inside the view.
static bool lies_over(const lun_view *other, const lun_view *view) {
  if (!other || lun_is_inside(view, other)) return false;
  while (!lun_is_inside(other, view->parent)) view = view->parent;
  while (other->parent != view->parent) other = other->parent;
  if (other->props->z != view->props->z) return other->props->z > view->props->z;
  while (view && view != other) view = view->next;
  return view != NULL;
}

static bool keeps_hover(const lun_player *player, const lun_view *view, const lun_view *hit) {
  const lun_pointer *pointer = &player->pointer;
  lun_point spot;
  if (!may_be_shaped(view) || !find_spot_at_rest(view, pointer->position, &spot)) return false;
  // On its way, the view may have caught the pointer at a place that it covers at neither end.
  bool is_still = pointer->shaped == lun_handle_of(view) && spot.x == pointer->spot_at_rest.x &&
                  spot.y == pointer->spot_at_rest.y;
  if (!is_still && !lun_covers(player->tree, view, spot)) return false;
  return is_within_reach(player, view) && !lies_over(hit, view);
}

lun_view *lun_hold_hover(const lun_player *player, lun_view *hit) {
  const lun_handles *hovered = &player->pointer.hovered;
  for (uint32_t i = 0; i < hovered->count; i++) {
    lun_view *view = lun_resolve(player->tree, hovered->items[i]);
    if (!view) continue;
    if (lun_is_inside(hit, view)) break;
    if (keeps_hover(player, view, hit)) return view;
  }
  return hit;
}

void lun_note_hover(lun_player *player) {
  lun_pointer *pointer = &player->pointer;
  pointer->shaped = 0;
  for (const lun_view *view = lun_resolve(player->tree, lun_hovered(player)); view; view = view->parent) {
    if (!may_be_shaped(view) || !find_spot_at_rest(view, pointer->position, &pointer->spot_at_rest)) continue;
    pointer->shaped = lun_handle_of(view);
    return;
  }
}
