// Turns one view into quads, in its own space, in the painter's scratch list.
#pragma once

#include "layout/polyline.h"
#include "paint/records.h"

// What the low bits of an atlas key's `high` say that it is.
enum { LUN_KEY_GLYPH = 1, LUN_KEY_IMAGE, LUN_KEY_RAMP, LUN_KEY_PLACEHOLDER, LUN_KEY_TILE, LUN_KEY_BITS = 3 };

// Gives the view the layer, surface and glass that it asks for and may have. Returns whether that changed.
bool lun_update_layer(lun_painter *painter, lun_view *view);
// Returns how many of the quads go after the view's children.
uint8_t lun_draw_view(lun_painter *painter, lun_view *view);
void lun_draw_box(lun_painter *painter, const lun_view *view);
void lun_draw_inset_shadows(lun_painter *painter, const lun_view *view);
// Gives the quad the widths of the corners of the view's border box.
void lun_round_quad(const lun_painter *painter, const lun_view *view, lun_quad *quad, uint16_t heights[4]);
void lun_draw_image(lun_painter *painter, lun_view *view);
// Makes the quad sample the sprite's first frame, at the size of its rect. False if that has no image.
bool lun_sample_sprite(lun_painter *painter, lun_view *view, const struct lun_sprite *sprite, lun_quad *quad);
void lun_draw_text(lun_painter *painter, lun_view *view);
void lun_draw_edit(lun_painter *painter, lun_view *view);
void lun_draw_line(lun_painter *painter, const lun_view *view);
// Charges the view's mod for the pixels of its vector art, in place of the last such charge. If they are too
// many, it reports so and returns false.
bool lun_charge_art(lun_tree *tree, lun_view *view, size_t bytes);
size_t lun_most_segments(const lun_props *props);

void lun_draw_polyline(lun_painter *painter, const lun_view *view, lun_polyline line, lun_color color);

static inline void lun_emit(lun_painter *painter, lun_quad quad) {
  (void)LUN_PUSH(&painter->tree->env->heap, painter->quads, quad);
}

// Emits a copy for the caller to finish, which is quicker than copying a quad that was just written in parts.
// NULL when out of memory.
static inline lun_quad *lun_emit_like(lun_painter *painter, const lun_quad *model) {
  if (!LUN_PUSH(&painter->tree->env->heap, painter->quads, *model)) return NULL;
  return &painter->quads.items[painter->quads.count - 1];
}

static inline void lun_quad_sample(lun_quad *quad, const lun_atlas_entry *entry) {
  quad->shape |= (uint32_t)entry->page << LUN_QUAD_PAGE_SHIFT | (uint32_t)entry->picture
                                                                    << LUN_QUAD_PICTURE_SHIFT;
  quad->texels[0] = entry->x;
  quad->texels[1] = entry->y;
  quad->texels[2] = (uint16_t)(entry->x + entry->width);
  quad->texels[3] = (uint16_t)(entry->y + entry->height);
}

static inline bool lun_shows_border(const lun_props *props) {
  return lun_alpha(props->border_color) && lun_has_border(props);
}
static inline bool lun_shows_box(const lun_props *props) {
  return lun_alpha(props->background.color) || lun_shows_border(props);
}
