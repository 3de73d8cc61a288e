#include "paint/brush.h"

#include "layout/geometry.h"
#include "layout/scroll.h"
#include "view/host_view.h"

enum { RAMP_WIDTH = 256 };

static lun_color blend(lun_color from, lun_color to, float share) {
  lun_color color = 0;
  for (int shift = 0; shift < 32; shift += 8)
    color |=
        (lun_color)lun_round((float)(from >> shift & 255) * (1 - share) + (float)(to >> shift & 255) * share)
        << shift;
  return color;
}

static const lun_atlas_entry *ramp_of(lun_atlas *atlas, const lun_gradient *gradient) {
  lun_atlas_key key = {lun_hash(gradient->count, gradient->positions, sizeof gradient->positions)
                               << LUN_KEY_BITS |
                           LUN_KEY_RAMP,
                       lun_hash(0, gradient->colors, sizeof gradient->colors)};
  const lun_atlas_entry *entry = lun_atlas_find(atlas, key);
  lun_bitmap *ramp = entry ? NULL : lun_bitmap_create(atlas->heap, RAMP_WIDTH, 1);
  if (!ramp) return entry;
  for (uint32_t x = 0, stop = 1; x < RAMP_WIDTH; x++) {
    float position = (float)x / (RAMP_WIDTH - 1);
    while (stop + 1 < gradient->count && position >= gradient->positions[stop]) stop++;
    float start = gradient->positions[stop - 1];
    float share = lun_clamp((position - start) / lun_max(gradient->positions[stop] - start, 1e-6F), 0, 1);
    ramp->pixels[x] =
        blend(lun_premultiply(gradient->colors[stop - 1]), lun_premultiply(gradient->colors[stop]), share);
  }
  return lun_atlas_add(atlas, key, ramp);
}

static void add_gradient(lun_painter *painter, lun_quad *quad, const lun_gradient *gradient) {
  const lun_atlas_entry *ramp = ramp_of(&painter->list.atlas, gradient);
  if (!ramp) return;
  lun_quad_sample(quad, ramp);
  quad->shape |= LUN_QUAD_GRADIENT | (gradient->is_radial ? LUN_QUAD_RADIAL : 0);
  // As in CSS, 0 degrees points up, and the two far corners get the end colours.
  float x = sinf(gradient->angle * LUN_PI / 180);
  float y = -cosf(gradient->angle * LUN_PI / 180);
  float length = fabsf(x * quad->rect.x1) + fabsf(y * quad->rect.y1);
  quad->params[1] = gradient->is_radial ? gradient->center[LUN_X] : x / length;
  quad->params[2] = gradient->is_radial ? gradient->center[LUN_Y] : y / length;
  quad->params[3] = lun_max(gradient->radius, 1e-6F);
}

static void draw_box(lun_painter *painter, const lun_view *view) {
  const lun_props *props = view->props;
  bool has_border = props->border_width > 0 && lun_alpha(props->border_color);
  bool has_box = has_border || lun_alpha(props->background.color);
  if (!has_box && !props->shadow) return;
  float scale = painter->scale;
  lun_quad quad = {.rect = lun_box_scaled(lun_border_box(view), scale),
                   .node = lun_paint_of(view)->node,
                   .shape = LUN_QUAD_BOX,
                   .color = props->background.color};
  if (lun_is_rounded(props)) {
    float radii[4];
    lun_corner_radii(view, radii);
    for (int i = 0; i < 4; i++) quad.radii[i] = lun_subpixels(radii[i] * scale);
  }
  if (props->shadow) {
    const lun_shadow *shadow = (const void *)props->shadow->text;
    lun_quad cast = quad;
    cast.shape = LUN_QUAD_SHADOW;
    cast.color = shadow->color;
    memcpy(cast.params,
           (float[]){shadow->x * scale, shadow->y * scale, shadow->blur * scale / 2, shadow->spread * scale},
           sizeof cast.params);
    lun_emit(painter, cast);
  }
  if (!has_box || lun_box_is_empty(quad.rect)) return;
  if (has_border) {
    quad.border_color = props->border_color;
    quad.params[0] = lun_border_pixels(view, scale);
  }
  if (props->background.gradient)
    add_gradient(painter, &quad, (const void *)props->background.gradient->text);
  lun_emit(painter, quad);
}

static void draw_scroll_bars(lun_painter *painter, const lun_view *view) {
  uint16_t radius = lun_subpixels(view->props->scrollbar_width * painter->scale / 2);
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    float travel;
    lun_box thumb = lun_scroll_thumb(view, axis, &travel);
    if (!lun_box_is_empty(thumb))
      lun_emit(painter, (lun_quad){.rect = lun_box_scaled(thumb, painter->scale),
                                   .node = lun_paint_of(view)->node,
                                   .shape = LUN_QUAD_BOX,
                                   .color = view->props->scrollbar_color,
                                   .radii = {radius, radius, radius, radius}});
  }
}

static void start_layer(lun_painter *painter, const lun_view *view) {
  lun_transform inverse;
  lun_box content = lun_invert(lun_local_transform(view), &inverse) ? lun_transform_box(inverse, view->bounds)
                                                                    : (lun_box){0};
  lun_emit(painter, (lun_quad){.rect = lun_box_grown(lun_box_scaled(content, painter->scale), 1),
                               .node = lun_paint_of(view)->node,
                               .shape = LUN_QUAD_LAYER,
                               .color = LUN_WHITE});
}

static size_t charge_of(const lun_painter *painter, const lun_view *view) {
  float pixels = view->props->layer ? lun_box_area(lun_box_scaled(view->bounds, painter->scale)) : 0;
  return (size_t)lun_min(pixels, (float)painter->list.width * (float)painter->list.height) *
             sizeof(lun_color) +
         lun_most_segments(view->props) * sizeof(lun_quad);
}

// Counts the bytes against the view's mod, in place of those that were counted before. If they are too many,
// it reports so and returns false, and what they are for must not be drawn.
static bool charge(lun_tree *tree, lun_view *view, bool is_for_art, size_t bytes) {
  lun_package *package = view->package;
  if (!package || !package->shown.limit || (!bytes && !view->extra) || !lun_view_extra(tree, view))
    return true;
  size_t *held = is_for_art ? &lun_paint_extra_of(view)->art_charge : &lun_paint_extra_of(view)->charge;
  assert(package->shown.used >= *held);
  package->shown.used -= *held;
  *held = 0;
  if (lun_quota_allows(package->shown, bytes)) {
    *held = bytes;
    package->shown.used += bytes;
    return true;
  }
  if (!package->has_overdrawn)
    lun_report(tree->env,
               "the text, lines and layers of the mod '%s' may take at most %zu MB, so some are not drawn",
               package->id->text, package->shown.limit >> 20);
  package->has_overdrawn = true;
  return false;
}

bool lun_charge_art(lun_tree *tree, lun_view *view, size_t bytes) { return charge(tree, view, true, bytes); }

void lun_paint_refund(lun_view *view) {
  lun_paint_extra *extra = lun_paint_extra_of(view);
  size_t bytes = extra->charge + extra->art_charge;
  if (!bytes) return;
  assert(view->package->shown.used >= bytes);
  view->package->shown.used -= bytes;
  extra->charge = 0;
  extra->art_charge = 0;
}

uint8_t lun_draw_view(lun_painter *painter, lun_view *view) {
  painter->quads.count = 0;
  if (lun_is_inline(view)) return 0;
  bool is_line = view->kind == LUN_KIND_LINE;
  if (is_line || view->sprite || view->kind == LUN_KIND_HOST_VIEW) lun_cost_expect_much(&painter->tree->cost);
  bool may_draw =
      !(is_line || view->props->layer) || charge(painter->tree, view, false, charge_of(painter, view));
  bool is_layer = view->props->layer && may_draw && lun_has_layer(painter, view);
  if (is_layer) start_layer(painter, view);
  draw_box(painter, view);
  if (view->sprite || view->props->pipeline) lun_draw_image(painter, view);
  if (view->kind == LUN_KIND_EDIT)
    lun_draw_edit(painter, view);
  else if (lun_has_label(view))
    lun_draw_text(painter, view);
  if (is_line && may_draw) lun_draw_line(painter, view);
  if (view->kind == LUN_KIND_HOST_VIEW && view->host_view)
    view->host_view->class->paint(view->host_view, painter);
  uint32_t below = painter->quads.count;
  if (view->kind == LUN_KIND_SCROLL) draw_scroll_bars(painter, view);
  if (is_layer) lun_emit(painter, (lun_quad){.shape = LUN_QUAD_LAYER_END});
  return (uint8_t)(painter->quads.count - below);
}
