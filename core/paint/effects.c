#include "paint/effects.h"

#include "layout/bounds.h"
#include "layout/child_index.h"
#include "paint/extension.h"
#include "paint/gradient.h"
#include "paint/payer.h"
#include "view/mask.h"

// What comes close to the eye has no bounds, but a quad needs corners that a float can place.
static const lun_box LARGEST_AREA = {-32768, -32768, 32768, 32768};

static bool is_toned(const lun_props *props) {
  return props->saturation != 1 || props->brightness != 1 || props->contrast != 1 || props->hue_rotate != 0;
}

// Filters that clamp nothing give the same picture whether they come before or after the compositing.
static bool tone_clamps(const lun_props *props) {
  return props->saturation > 1 || props->brightness > 1 || props->contrast > 1 || props->hue_rotate != 0;
}

static bool can_filter_each_quad(const lun_view *view) {
  const lun_props *props = view->props;
  bool is_box = view->kind <= LUN_KIND_GRID || view->kind == LUN_KIND_IMAGE || view->kind == LUN_KIND_BUTTON;
  if (!is_box || view->first_child || props->pipeline || props->layer || props->backdrop_blur > 0)
    return false;
  uint32_t parts = lun_shows_box(props) + (view->sprite != NULL) + lun_shadow_count(props->shadow);
  return parts <= 1 || (props->blend == LUN_BLENDS_NORMAL && !tone_clamps(props));
}

static bool needs_surface(const lun_view *view) {
  const lun_props *props = view->props;
  if (props->blur > 0 || props->mask.gradient || lun_is_tilted(props)) return true;
  // Its glass and its contents fade as one.
  if (props->layer && props->backdrop_blur > 0) return true;
  return (is_toned(props) || props->blend != LUN_BLENDS_NORMAL) && !can_filter_each_quad(view);
}

uint32_t lun_wanted_layer_bits(const lun_view *view) {
  const lun_props *props = view->props;
  if (lun_is_inline(view)) return 0;
  uint32_t bits = props->layer ? LUN_NODE_LAYER : 0;
  if (needs_surface(view)) bits |= LUN_NODE_LAYER | LUN_NODE_SURFACE;
  if (props->blur > 0) bits |= LUN_NODE_BLURS;
  if (props->backdrop_blur > 0) bits |= LUN_NODE_GLASS | LUN_NODE_BLURS;
  return bits;
}

size_t lun_layer_bytes(lun_painter *painter, lun_view *view, uint32_t bits) {
  if (!bits) return 0;
  lun_box flat = lun_bounds_before_effects(painter->tree, view);
  lun_box box = bits & LUN_NODE_SURFACE ? lun_box_after_effects(view, flat) : flat;
  if (lun_box_is_empty(box)) return 0;
  float screen = (float)painter->list.width * (float)painter->list.height;
  float pixels = lun_min(lun_box_area(lun_box_scaled(box, painter->scale * painter->zoom)), screen);
  size_t textures = ((bits & LUN_NODE_LAYER) != 0) + ((bits & LUN_NODE_GLASS) != 0);
  return (size_t)pixels * sizeof(lun_color) * textures;
}

static uint32_t payer_of(const lun_painter *painter, const lun_view *view) {
  return lun_payer_of(lun_paying_package(painter->tree->env, view));
}

static void put_tone(const lun_props *props, lun_quad *extension) {
  extension->params[0] = props->saturation;
  extension->params[1] = props->brightness;
  extension->params[2] = props->contrast;
  extension->params[3] = fmodf(props->hue_rotate, 360) * (LUN_PI / 180);
}

// Returns the LUN_EXTRA_* of the quad's mask.
static uint32_t add_mask(lun_painter *painter, lun_view *view, lun_quad *quad) {
  lun_fill mask = view->props->mask;
  if (!mask.gradient) return 0;
  if (lun_box_is_empty(quad->rect)) quad->color = 0;
  if (!quad->color) return 0;
  if (!mask.is_image) {
    uint32_t flags = lun_add_gradient(painter, quad, mask.gradient);
    return quad->shape & LUN_QUAD_GRADIENT ? flags | LUN_EXTRA_MASKED : 0;
  }
  const lun_sprite *sprite = lun_view_mask(view);
  if (sprite && lun_sprite_is_loading(sprite)) {
    quad->color = 0;
    return 0;
  }
  // An image that could not be loaded has been reported, and hides nothing.
  return sprite && lun_sample_sprite(painter, view, sprite, quad) ? LUN_EXTRA_MASKED : 0;
}

// The quads of a surface or glass.
typedef struct composite_quads {
  lun_quad quad, extension;
  lun_composite rest;
} composite_quads;

// Over the view's rounded box. `content` is in units.
static composite_quads make_composite(lun_painter *painter, const lun_view *view, uint32_t kind,
                                      lun_box content) {
  composite_quads made = {
      .quad = {.rect = lun_box_scaled(lun_border_box(view), painter->scale),
               .node = lun_paint_of(view)->node,
               .shape = kind,
               .color = LUN_WHITE,
               .payer = payer_of(painter, view)},
      .extension = {.flags = kind},
      .rest = {.content = lun_box_scaled(content, painter->scale), .untilt = LUN_NO_TILT}};
  if (kind == LUN_QUAD_GLASS || view->props->mask.gradient)
    lun_round_quad(painter, view, &made.quad, made.extension.radii);
  return made;
}

// In pixels.
static lun_tilt tilt_of(const lun_view *view, float scale) {
  if (!lun_is_tilted(view->props)) return LUN_NO_TILT;
  lun_tilt tilt = lun_tilt_of(view);
  tilt.pivot = (lun_point){tilt.pivot.x * scale, tilt.pivot.y * scale};
  tilt.depth = (lun_point){tilt.depth.x / scale, tilt.depth.y / scale};
  return tilt;
}

static void emit_composite(lun_painter *painter, const composite_quads *made) {
  lun_quad rest;
  memcpy(&rest, &made->rest, sizeof rest);
  lun_emit(painter, made->quad);
  lun_emit(painter, made->extension);
  lun_emit(painter, rest);
}

// These two return what they cover.
static lun_box draw_glass(lun_painter *painter, const lun_view *view, bool is_on_surface) {
  composite_quads glass = make_composite(painter, view, LUN_QUAD_GLASS, lun_border_box(view));
  if (is_on_surface) glass.extension.flags |= LUN_EXTRA_ON_SURFACE;
  glass.extension.rect = lun_box_intersection(lun_box_grown(glass.quad.rect, 1), LARGEST_AREA);
  glass.rest.sigma = view->props->backdrop_blur * painter->scale;
  emit_composite(painter, &glass);
  return glass.extension.rect;
}

// A view that only holds others may be much larger than they are.
static lun_box drawn_bounds(lun_tree *tree, lun_view *view) {
  const lun_props *props = view->props;
  bool draws =
      lun_shows_box(props) || props->shadow || view->sprite || props->pipeline || props->backdrop_blur > 0;
  bool only_holds = view->kind <= LUN_KIND_GRID && view->first_child && !draws && !lun_clips(view);
  return only_holds ? lun_children_bounds(view) : lun_bounds_before_effects(tree, view);
}

static lun_box start_surface(lun_painter *painter, lun_view *view) {
  const lun_props *props = view->props;
  float reach = lun_blur_reach(props);
  lun_box content = drawn_bounds(painter->tree, view);
  if (props->mask.gradient)
    content = lun_box_intersection(content, lun_box_grown(lun_border_box(view), reach));
  composite_quads surface = make_composite(painter, view, LUN_QUAD_SURFACE, content);
  surface.extension.flags |= add_mask(painter, view, &surface.quad);

  lun_box shown = lun_box_grown(surface.rest.content, reach * painter->scale + 1);
  if (props->mask.gradient) shown = lun_box_intersection(shown, lun_box_grown(surface.quad.rect, 1));
  lun_tilt tilt = tilt_of(view, painter->scale);
  bool can_be_seen = surface.quad.color && lun_invert_tilt(tilt, &surface.rest.untilt);
  surface.extension.rect =
      can_be_seen ? lun_box_intersection(lun_tilt_box(tilt, shown), LARGEST_AREA) : LUN_EMPTY_BOX;

  surface.rest.sigma = props->blur * painter->scale;
  surface.extension.flags |= (uint32_t)props->blend << LUN_EXTRA_BLEND_SHIFT;
  if (lun_is_tilted(props)) surface.extension.flags |= LUN_EXTRA_TILTED;
  put_tone(props, &surface.extension);
  // The filters come before a blur, so then they have a pass of their own.
  if (is_toned(props) && props->blur == 0) surface.extension.flags |= LUN_EXTRA_TONED;
  emit_composite(painter, &surface);
  return surface.extension.rect;
}

static void start_layer(lun_painter *painter, const lun_view *view) {
  lun_transform inverse;
  lun_box content = lun_invert(lun_local_transform(view), &inverse) ? lun_transform_box(inverse, view->bounds)
                                                                    : (lun_box){0};
  lun_emit(painter, (lun_quad){.rect = lun_box_grown(lun_box_scaled(content, painter->scale), 1),
                               .node = lun_paint_of(view)->node,
                               .shape = LUN_QUAD_LAYER,
                               .color = LUN_WHITE,
                               .payer = payer_of(painter, view)});
}

void lun_begin_effects(lun_painter *painter, lun_view *view) {
  uint32_t bits = lun_layer_bits(painter, view);
  // These quads make sense only together, so none is emitted without room for all.
  if (!LUN_RESERVE(&painter->tree->env->heap, painter->quads, 2 * LUN_COMPOSITE_QUADS + 1)) return;
  lun_effect_area area = {.node = lun_paint_of(view)->node, .surface = LUN_EMPTY_BOX, .glass = LUN_EMPTY_BOX};
  if (bits & LUN_NODE_SURFACE)
    area.surface = start_surface(painter, view);
  else if (bits & LUN_NODE_LAYER)
    start_layer(painter, view);
  if (bits & LUN_NODE_GLASS) area.glass = draw_glass(painter, view, bits & LUN_NODE_SURFACE);
  if (bits & (LUN_NODE_SURFACE | LUN_NODE_GLASS)) *lun_find_effect_area(&painter->list, area.node) = area;
}

static void filter_each_quad(lun_painter *painter, const lun_view *view, uint32_t first) {
  const lun_props *props = view->props;
  if (!lun_extend_quads(painter, first)) return;
  painter->list.has_blends |= props->blend != LUN_BLENDS_NORMAL;
  uint32_t payer = props->blend == LUN_BLENDS_NORMAL ? 0 : payer_of(painter, view);
  for (uint32_t i = first; i < painter->quads.count; i += 2) {
    lun_quad *quad = &painter->quads.items[i];
    quad->shape += props->blend;
    quad[1].payer = payer;
    if (is_toned(props)) quad[1].flags |= LUN_EXTRA_TONED;
    put_tone(props, &quad[1]);
  }
}

static void end_layer(lun_painter *painter, uint32_t first) {
  lun_quads *quads = &painter->quads;
  // Without memory for its end, a layer would take in the views that follow it.
  if (!LUN_RESERVE(&painter->tree->env->heap, *quads, quads->count + 1)) quads->count = first;
  lun_emit(painter, (lun_quad){.shape = LUN_QUAD_LAYER_END});
}

void lun_end_effects(lun_painter *painter, const lun_view *view, uint32_t first) {
  const lun_props *props = view->props;
  if (lun_layer_bits(painter, view) & LUN_NODE_LAYER) {
    if (first) end_layer(painter, first);
  } else if ((is_toned(props) || props->blend != LUN_BLENDS_NORMAL) && can_filter_each_quad(view)) {
    filter_each_quad(painter, view, first);
  }
}
