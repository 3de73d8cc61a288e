// A view's background, border and shadows.
#include "layout/figure.h"
#include "paint/extension.h"
#include "paint/gradient.h"

static void emit_with_corners(lun_painter *painter, lun_quad quad, const uint16_t heights[4],
                              uint32_t flags) {
  if (!flags && memcmp(heights, quad.radii, sizeof quad.radii) == 0) {
    lun_emit(painter, quad);
    return;
  }
  lun_quad *extension = lun_emit_extended(painter, quad);
  if (!extension) return;
  extension->flags |= flags;
  memcpy(extension->radii, heights, sizeof extension->radii);
}

// `box` is the edge that casts them. The last is drawn first, as in CSS.
static void draw_shadows(lun_painter *painter, const lun_string *shadows, bool inset, lun_quad box,
                         const uint16_t heights[4]) {
  float scale = painter->scale;
  box.shape = LUN_QUAD_SHADOW;
  for (uint32_t i = lun_shadow_count(shadows); i-- > 0;) {
    const lun_shadow *shadow = lun_shadow_at(shadows, i);
    if (shadow->is_inset != inset) continue;
    box.color = shadow->color;
    box.params[0] = shadow->x * scale;
    box.params[1] = shadow->y * scale;
    box.params[2] = shadow->blur * scale / 2;
    box.params[3] = (inset ? -shadow->spread : shadow->spread) * scale;
    emit_with_corners(painter, box, heights, inset ? LUN_EXTRA_INSET : 0);
  }
}

void lun_round_quad(const lun_painter *painter, const lun_view *view, lun_quad *quad, uint16_t heights[4]) {
  if (!lun_has_percent_radius(view->props)) {
    float radii[4];
    lun_corner_radii(view, radii);
    for (int i = 0; i < 4; i++) heights[i] = quad->radii[i] = lun_subpixels(radii[i] * painter->scale);
    return;
  }
  lun_corners corners = lun_corners_of(view);
  for (int i = 0; i < 4; i++) {
    quad->radii[i] = lun_subpixels(corners.widths[i] * painter->scale);
    heights[i] = lun_subpixels(corners.heights[i] * painter->scale);
  }
}

static void emit_with_sides(lun_painter *painter, const lun_view *view, lun_quad quad,
                            const uint16_t heights[4], uint32_t flags) {
  float scale = painter->scale;
  quad.params[0] = 1; // any width tells the shader that it has a border
  lun_quad *extension = lun_emit_extended(painter, quad);
  if (!extension) return;
  extension->flags |= flags | LUN_EXTRA_SIDES;
  extension->rect =
      (lun_box){lun_border_pixels(view, LUN_LEFT, scale), lun_border_pixels(view, LUN_TOP, scale),
                lun_border_pixels(view, LUN_RIGHT, scale), lun_border_pixels(view, LUN_BOTTOM, scale)};
  memcpy(extension->radii, heights, sizeof extension->radii);
}

void lun_draw_box(lun_painter *painter, const lun_view *view) {
  const lun_props *props = view->props;
  lun_fill fill = lun_fills_figure(view) ? (lun_fill){0} : props->background;
  lun_quad quad = {.rect = lun_box_scaled(lun_border_box(view), painter->scale),
                   .node = lun_paint_of(view)->node,
                   .shape = LUN_QUAD_BOX,
                   .color = fill.color};
  uint16_t heights[4] = {0};
  if (lun_is_rounded(props)) lun_round_quad(painter, view, &quad, heights);
  if (props->shadow) {
    lun_quad caster = quad;
    caster.border_color = !fill.gradient && lun_alpha(fill.color) == UINT8_MAX ? LUN_WHITE : 0;
    draw_shadows(painter, props->shadow, false, caster, heights);
  }
  if ((!lun_alpha(fill.color) && !lun_shows_border(props)) || lun_box_is_empty(quad.rect)) return;
  uint32_t flags = fill.gradient ? lun_add_gradient(painter, &quad, fill.gradient) : 0;
  bool is_oval = lun_has_percent_radius(props) && memcmp(heights, quad.radii, sizeof heights) != 0;
  if (lun_shows_border(props)) {
    quad.border_color = props->border_color;
    quad.params[0] = lun_border_pixels(view, LUN_TOP, painter->scale);
    if (!lun_has_even_border(props) || is_oval) {
      emit_with_sides(painter, view, quad, heights, flags);
      return;
    }
  }
  if (flags || is_oval)
    emit_with_corners(painter, quad, heights, flags);
  else
    lun_emit(painter, quad);
}

void lun_draw_inset_shadows(lun_painter *painter, const lun_view *view) {
  lun_inner_edge edge = lun_inner_edge_of(view, painter->scale);
  if (lun_box_is_empty(edge.box)) return;
  lun_quad box = {.rect = edge.box, .node = lun_paint_of(view)->node};
  memcpy(box.radii, edge.widths, sizeof box.radii);
  draw_shadows(painter, view->props->shadow, true, box, edge.heights);
}
