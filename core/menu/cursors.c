#include "menu/cursors.h"

#include "access/access.h"
#include "layout/geometry.h"
#include "menu/shared_ui.h"

// Each further ring on a view lies outside the one before, and has its number further along.
static const float RING_STEP = 4, TAG_STEP = 24;

static void set_number(lun_tree *tree, lun_view *view, lun_property property, lun_length now, float wanted) {
  if (now.offset != wanted) lun_view_set(tree, view, property, lun_number(wanted), NULL);
}

static bool dress(lun_tree *tree, lun_view *ring, int player) {
  char color[] = "$player_1";
  color[sizeof color - 2] = (char)('0' + player);
  lun_view *tag = lun_shared_view_add(tree, ring, LUN_KIND_TEXT, "player_cursor_tag");
  if (!tag || !lun_view_set(tree, tag, LUN_P_text, lun_integer(player), NULL)) return false;
  // An inner ring lies over the outer ones, which would cross out its number.
  if (!lun_view_set(tree, ring, LUN_P_z, lun_integer(LUN_MAX_PLAYERS + 1 - player), NULL)) return false;
  if (!lun_shared_view_set_word(tree, tag, LUN_P_background, color)) return false;
  return lun_shared_view_set_word(tree, ring, LUN_P_border_color, color);
}

static lun_view *add_ring(lun_tree *tree, lun_view *layer, int player) {
  lun_view *ring = lun_shared_view_add(tree, layer, LUN_KIND_VIEW, "player_cursor");
  if (!ring || dress(tree, ring, player)) return ring;
  lun_view_destroy(tree, ring);
  return NULL;
}

static lun_box drawn_rect(const lun_view *view) { return lun_box_on_canvas(view, lun_border_box(view)); }

// The part of the view that is not scrolled or clipped away, in the space of its layer.
static lun_box visible_part(const lun_view *view, const lun_view *layer) {
  lun_box box = drawn_rect(view);
  for (const lun_view *outer = view->parent; outer != layer; outer = outer->parent)
    if (lun_clips(outer)) box = lun_box_intersection(box, drawn_rect(outer));
  if (lun_box_is_empty(box)) return box;
  lun_box origin = lun_canvas_rect(layer);
  return (lun_box){box.x0 - origin.x0, box.y0 - origin.y0, box.x1 - origin.x0, box.y1 - origin.y0};
}

static void place(const lun_player *player, lun_view *ring, lun_box box) {
  lun_tree *tree = player->tree;
  float rings_inside = 0;
  for (const lun_player *other = player->shared->players; other < player; other++)
    if (other->focus == player->focus) rings_inside++;
  float outset = RING_STEP * (rings_inside + 1);
  set_number(tree, ring, LUN_P_left, ring->props->left, box.x0 - outset);
  set_number(tree, ring, LUN_P_top, ring->props->top, box.y0 - outset);
  set_number(tree, ring, LUN_P_width, ring->props->width, box.x1 - box.x0 + 2 * outset);
  set_number(tree, ring, LUN_P_height, ring->props->height, box.y1 - box.y0 + 2 * outset);
  lun_view *tag = ring->first_child;
  set_number(tree, tag, LUN_P_left, tag->props->left, outset + RING_STEP + TAG_STEP * rings_inside);
  set_number(tree, tag, LUN_P_top, tag->props->top, outset - TAG_STEP);
  const lun_view *focused = lun_focused(player);
  float radii[4];
  lun_corner_radii(focused, radii);
  float radius = radii[0] + outset;
  if (ring->props->radius[0] != radius) lun_view_set(tree, ring, LUN_P_radius, lun_number(radius), NULL);
}

static void update(lun_menu *menu, const lun_player *player) {
  lun_tree *tree = player->tree;
  lun_handle *handle = &menu->cursors[player->number - 1];
  lun_view *layer = lun_resolve(tree, menu->layer);
  const lun_view *focus = lun_focused(player);
  lun_box box = lun_is_inside(focus, layer) ? visible_part(focus, layer) : LUN_EMPTY_BOX;
  if (lun_box_is_empty(box)) {
    lun_shared_view_destroy(tree, *handle);
    return;
  }
  lun_view *ring = lun_resolve(tree, *handle);
  if (!ring) ring = add_ring(tree, layer, player->number);
  *handle = lun_handle_of(ring);
  if (ring) place(player, ring, box);
}

void lun_cursors_update(lun_menus *menus) {
  for (uint32_t i = 0; i < menus->stack.count; i++) {
    lun_menu *menu = menus->stack.items[i];
    if (!menu->definition->has_cursor_each) continue;
    LUN_EACH_PLAYER (player, menus->input) update(menu, player);
  }
}
