// A view that only slides and fades inside bounds that were made for all of its way. Nothing but its node
// changes, so it needs no walk of the tree.
#pragma once
#include "layout/geometry.h"
#include "paint/records.h"

// What the views of one parent have damaged.
typedef struct lun_glide {
  lun_painter *painter;
  lun_box damage;
  uint32_t node, count;
} lun_glide;

static inline bool lun_can_glide(const lun_view *view) {
  return (view->flags & (LUN_GLIDING | LUN_LINKED | LUN_WATCHED)) == LUN_GLIDING &&
         !(view->flags & LUN_PARTIAL && view->first_child);
}

static inline void lun_glide_end(lun_glide *glide) {
  lun_display_list *list = &glide->painter->list;
  if (!lun_box_is_empty(glide->damage))
    lun_add_damage(list,
                   lun_screen_box(list, glide->node, lun_box_scaled(glide->damage, glide->painter->scale)));
  glide->damage = LUN_EMPTY_BOX;
}

// After its opacity or translation has been written.
static inline void lun_glide_view(lun_glide *glide, lun_view *view) {
  enum { WORTH_THEIR_OWN_DAMAGE = 8 };
  if (!(view->flags & LUN_PAINTED)) return;
  uint32_t parent = lun_node_at(&glide->painter->list, view->paint.node)->parent;
  if (!lun_records_place(glide->painter, view, parent, lun_local_transform(view))) return;
  if (parent != glide->node || glide->count++ < WORTH_THEIR_OWN_DAMAGE) lun_glide_end(glide);
  glide->node = parent;
  glide->damage = lun_box_union(glide->damage, view->paint.bounds);
}
