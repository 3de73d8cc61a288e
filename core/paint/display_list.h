// All that frames are planned from. It lasts from frame to frame, and is patched where the views change.
// Lengths are pixels.
#pragma once

#include "base/tilt.h"
#include "paint/atlas.h"
#include "paint/stream.h"

#include <lunette/shaders/constants.h>

// What 64 bytes cannot say is in an extension: the next quad of the same block, whose `node` and `shape` are
// 0. It has `flags`, the heights of the corners in `radii`, and the colour filters in `params`.
typedef struct lun_quad {
  lun_box rect; // in its node's space
  uint32_t node, shape;
  union {
    lun_color color;
    uint32_t flags; // of an extension: the kind of its quad, and LUN_EXTRA_*
  };
  union {
    lun_color border_color;
    float half_thickness;
    uint32_t pipeline;
    uint32_t payer;    // of a layer, a surface or glass, and in the extension of a blend: see payer.h
    uint8_t beyond[4]; // how far the whole image reaches past this piece, clockwise from the top
  };
  union {
    uint16_t radii[4]; // clockwise from the top left
    // A radial fill's centre in half pixels, one corner radius, and its sweep in 1/16384 turns.
    int16_t sector[4];
    lun_point previous;
  };
  union {
    uint16_t texels[4]; // x0, y0, x1, y1; sampling never leaves them
    lun_point next;
  };
  float params[4];
} lun_quad;

// A surface or glass has two extensions. The `rect` of the first is all that it covers, and this is the
// second.
typedef struct lun_composite {
  lun_box content;  // before the blur and the tilt
  uint32_t zero[4]; // where a quad has its node and its shape
  lun_tilt untilt;
  float sigma;
} lun_composite;

enum { LUN_COMPOSITE_QUADS = 3 };

// A step from one space to its parent's. The vertex shader walks these up to the root, so moving,
// scrolling or fading a subtree changes one of them.
typedef struct lun_node {
  float x, y;
  uint32_t parent, bits; // parent 0 is the screen
  union {
    float matrix[4];
    struct {
      float x1, y1; // in the parent's space; the top left corner is in `bits`
      uint16_t radii[4];
    } clip;
  };
} lun_node;

_Static_assert(sizeof(lun_quad) == 64 && sizeof(lun_composite) == 64 && sizeof(lun_node) == 32,
               "the shaders read these");

enum { LUN_DAMAGE_RECTS = 4, LUN_DAMAGE_RUNS = 2 };

typedef struct lun_run {
  uint32_t first, end; // in the order list
} lun_run;

typedef struct lun_damage {
  lun_box rect;                  // whole pixels
  lun_run runs[LUN_DAMAGE_RUNS]; // hold every quad that touches it
  uint32_t run_count;
  uint32_t glass; // the node of the innermost view with glass that all of these changes are inside, or 0
} lun_damage;

// A view with a surface or glass, where a change reaches further than the pixels that it touches.
typedef struct lun_effect_area {
  uint32_t node;
  lun_box surface, glass; // in that node's space; empty if it has none
  lun_box pane;           // the glass on the screen, while the damage is being spread
} lun_effect_area;

typedef struct lun_display_list {
  lun_stream quads, nodes;
  // The quads to draw, back to front. It has gaps, filled with quad 0, so that edits stay local.
  lun_stream order;
  lun_atlas atlas;
  int width, height;
  lun_damage damage[LUN_DAMAGE_RECTS]; // what changed since the last frame was planned; they do not overlap
  uint32_t damage_count;
  const void *reader;   // the planner that last took the change marks and the damage
  uint32_t layer_count; // with surfaces and glass
  LUN_ARRAY(lun_effect_area) effects;
  uint32_t oval_clip_count;
  bool has_blends;         // or has had
  bool has_host_resources; // it has, or has had, a texture or a pipeline of the game's
} lun_display_list;

static inline lun_quad *lun_quad_at(const lun_display_list *list, uint32_t index) {
  return (lun_quad *)list->quads.items + index;
}
static inline lun_node *lun_node_at(const lun_display_list *list, uint32_t index) {
  return (lun_node *)list->nodes.items + index;
}
static inline const lun_quad *lun_ordered_quad(const lun_display_list *list, uint32_t position) {
  return lun_quad_at(list, ((const uint32_t *)list->order.items)[position]);
}

static inline uint32_t lun_quad_kind(const lun_quad *quad) { return quad->shape & LUN_QUAD_KIND; }
static inline bool lun_is_extended(const lun_quad *quad) { return lun_quad_kind(quad) >= LUN_QUAD_EXTENDED; }
// Its kind, whether or not it is extended.
static inline uint32_t lun_own_kind(const lun_quad *quad) {
  return lun_is_extended(quad) ? quad[1].flags & LUN_QUAD_KIND : lun_quad_kind(quad);
}
static inline bool lun_starts_layer(const lun_quad *quad) {
  return lun_quad_kind(quad) == LUN_QUAD_LAYER || lun_quad_kind(quad) == LUN_QUAD_SURFACE;
}
// A LUN_BLENDS_*.
static inline uint32_t lun_quad_blend(const lun_quad *quad) {
  if (!lun_is_extended(quad)) return LUN_BLENDS_NORMAL;
  if (lun_quad_kind(quad) < LUN_QUAD_SURFACE) return lun_quad_kind(quad) - LUN_QUAD_EXTENDED;
  return quad[1].flags >> LUN_EXTRA_BLEND_SHIFT & LUN_BLENDS;
}
static inline lun_composite lun_composite_of(const lun_quad *quad) {
  lun_composite composite;
  memcpy(&composite, quad + 2, sizeof composite);
  return composite;
}

// What a quad that is no surface or glass may cover, in its node's space.
static inline lun_box lun_quad_reach(const lun_quad *quad) {
  if (lun_own_kind(quad) != LUN_QUAD_SHADOW) return quad->rect;
  const float *shadow = quad->params;
  return lun_box_grown(quad->rect,
                       lun_max(fabsf(shadow[0]), fabsf(shadow[1])) + 3 * shadow[2] + fabsf(shadow[3]) + 1);
}

// From the node's space to its parent's.
static inline lun_transform lun_node_transform(const lun_node *node) {
  const float *m = node->matrix;
  if (node->bits & LUN_NODE_MATRIX) return (lun_transform){m[0], m[1], m[2], m[3], node->x, node->y};
  return (lun_transform){1, 0, 0, 1, node->x, node->y};
}

// 0 for the atlas.
static inline uint32_t lun_quad_picture(const lun_quad *quad) {
  return quad->shape >> LUN_QUAD_PICTURE_SHIFT;
}
// 0 if Lunette's own shaders draw it.
static inline uint32_t lun_quad_host_pipeline(const lun_quad *quad) {
  return (quad->shape & LUN_QUAD_KIND) == LUN_QUAD_HOST_TEXTURE ? quad->pipeline : 0;
}

// Never 0.
static inline uint32_t lun_pipeline_id(const char *name, size_t size) {
  return (uint32_t)lun_hash(0, name, size) | 1;
}

bool lun_display_list_init(lun_display_list *list, lun_heap *heap);
void lun_display_list_free(lun_display_list *list);
// A box in a node's space, as the part of the screen that it may touch. On a surface, that is all of it.
lun_box lun_screen_box(const lun_display_list *list, uint32_t node, lun_box box);
// The box is on the screen, and what changed hangs from the node `parent`. It may join others, to keep the
// rectangles few and apart.
void lun_add_damage(lun_display_list *list, uint32_t parent, lun_box box);
// False if the damage misses that part of the screen, or is only of what is drawn over the node's glass.
bool lun_damage_is_behind(const lun_display_list *list, const lun_damage *damage, uint32_t node,
                          lun_box area);
// Before the node and those below it are freed.
void lun_damage_forget_node(lun_display_list *list, uint32_t node);
// Glass mixes all that lies behind it, so this adds the whole of each pane that has damage behind it.
void lun_spread_damage(lun_display_list *list);
// NULL if the node has neither a surface nor glass.
lun_effect_area *lun_find_effect_area(const lun_display_list *list, uint32_t node);
