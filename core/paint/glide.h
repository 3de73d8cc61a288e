// A view that is animated inside bounds that were made for its whole sweep. Nothing but its node and the
// colour of its box changes, so it needs no walk of the tree.
#pragma once
#include "layout/geometry.h"
#include "paint/records.h"
#include "view/dirty.h"

// Lasts while nothing else touches the display list.
typedef struct lun_glide {
  lun_painter *painter;
  lun_node *nodes;
  uint64_t *changed;
  float scale;
  lun_box damage; // of the views of one parent
  uint32_t parent, damage_count;
  uint32_t node_count, lowest, highest; // of the nodes that it wrote
} lun_glide;

static inline bool lun_can_glide(const lun_view *view) {
  if (!lun_layout_of(view)->is_gliding || view->dirty & LUN_DIRTY_LINKED || view->flags & LUN_WATCHED)
    return false;
  if (!(lun_paint_of(view)->flags & LUN_PARTIAL)) return true;
  // It is partly out of sight, and by moving may bring in children or lines of text that have no quads yet.
  return !view->first_child && !lun_has_label(view);
}

static inline lun_glide lun_glide_start(lun_painter *painter) {
  const lun_stream *nodes = &painter->list.nodes;
  return (lun_glide){.painter = painter,
                     .nodes = nodes->items,
                     .changed = nodes->changed,
                     .scale = painter->scale,
                     .damage = LUN_EMPTY_BOX,
                     .lowest = UINT32_MAX};
}

void lun_glide_damage(lun_painter *painter, uint32_t parent, lun_box box);

static inline void lun_glide_end(const lun_glide *glide) {
  lun_glide_damage(glide->painter, glide->parent, glide->damage);
  if (!glide->node_count) return;
  lun_stream_include(&glide->painter->list.nodes, glide->lowest, glide->highest);
  glide->painter->bytes += glide->node_count * sizeof(lun_node);
}

// Among many views the damage would merge anyway, so that of the later ones is added as one box.
static inline void lun_glide_add_damage(lun_glide *glide, const lun_view *view) {
  enum { WORTH_THEIR_OWN_DAMAGE = 8 };
  uint32_t parent = glide->nodes[lun_paint_of(view)->node].parent;
  glide->damage_count++;
  if (glide->damage_count <= WORTH_THEIR_OWN_DAMAGE || parent != glide->parent) {
    lun_glide_damage(glide->painter, glide->parent, glide->damage);
    glide->damage = LUN_EMPTY_BOX;
    glide->parent = parent;
  }
  glide->damage = lun_box_union(glide->damage, lun_paint_of(view)->bounds);
}

// After its node has changed.
static LUN_ALWAYS_INLINE void lun_glide_written(lun_glide *glide, const lun_view *view) {
  uint32_t index = lun_paint_of(view)->node;
  glide->changed[index / 64] |= (uint64_t)1 << index % 64;
  glide->lowest = index < glide->lowest ? index : glide->lowest;
  glide->highest = index > glide->highest ? index : glide->highest;
  glide->node_count++;
  lun_glide_add_damage(glide, view);
}

// After its scale or rotation has been written, and perhaps its opacity and translation.
static inline void lun_glide_turned(lun_glide *glide, lun_view *view) {
  if (!lun_is_painted(view) || view->dirty & LUN_DIRTY_MOVED) return;
  lun_node *node = &glide->nodes[lun_paint_of(view)->node];
  if (lun_node_place(node, node->parent, lun_local_transform(view), view->props->opacity, glide->scale))
    lun_glide_written(glide, view);
}

// After its opacity or translation has been written.
static inline void lun_glide_moved(lun_glide *glide, lun_view *view) {
  if (!lun_is_painted(view)) return;
  lun_node *node = &glide->nodes[lun_paint_of(view)->node];
  if (node->bits & LUN_NODE_MATRIX) {
    lun_glide_turned(glide, view);
    return;
  }
  const lun_props *props = view->props;
  lun_point shift = lun_translation_of(view);
  float x = (view->position[LUN_X] + shift.x) * glide->scale;
  float y = (view->position[LUN_Y] + shift.y) * glide->scale;
  uint32_t bits = lun_opacity_bits(props->opacity) | (node->bits & UINT16_MAX);
  if (bits == node->bits && x == node->x && y == node->y) return;
  node->x = x;
  node->y = y;
  node->bits = bits;
  lun_glide_written(glide, view);
}

// These two leave a change that is more than a glide to the next paint.
static inline void lun_glide_rescale(lun_painter *painter, lun_view *view, const float old_scale[2]) {
  const float *scale = view->props->scale;
  bool needs_other_glyphs = lun_zoom_steps_of(scale) != lun_zoom_steps_of(old_scale);
  if (needs_other_glyphs || lun_is_flat(scale) || lun_is_flat(old_scale))
    lun_mark_dirty(painter->tree, view, LUN_DIRTY_MOVED | LUN_DIRTY_BOUNDS);
}

// Returns whether it wrote the view's quad.
bool lun_glide_recolor(lun_painter *painter, lun_view *view, lun_color old_color);
