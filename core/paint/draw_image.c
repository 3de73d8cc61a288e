// Images: fitted, sliced or tiled, and cut by a fill.
#include "paint/brush.h"

#include "layout/geometry.h"
#include "paint/draw_svg.h"
#include "paint/extension.h"
#include "view/images.h"
#include "view/restyle.h"

enum { TURN = 16384, LARGEST_COPY = 1024 * 512 };

typedef struct drawing {
  lun_painter *painter;
  lun_view *view;
  const lun_props *props;
  lun_quad quad;   // what its pieces share
  lun_box box;     // where the image goes
  lun_box visible; // the part of that which shows
  float radii[4];
  bool is_mirrored, flips_x;
} drawing;

static const lun_atlas_entry *placeholder(lun_atlas *atlas) {
  lun_atlas_key key = {LUN_KEY_PLACEHOLDER, 0};
  const lun_atlas_entry *entry = lun_atlas_find(atlas, key);
  lun_bitmap *checks = entry ? NULL : lun_bitmap_create(atlas->heap, 2, 2);
  if (!checks) return entry;
  checks->pixels[0] = checks->pixels[3] = 0xffff00ffU;
  checks->pixels[1] = checks->pixels[2] = 0xff302030U;
  return lun_atlas_add(atlas, key, checks);
}

// Each frame is copied out upright and untrimmed, so its neighbours in the file can never bleed into it.
static const lun_atlas_entry *entry_for(lun_atlas *atlas, const lun_sprite_frame *frame, int level) {
  const lun_region *r = &frame->region;
  uint64_t variant = lun_mix(frame->image->digest, (uint64_t)(uint32_t)r->left << 32 | (uint32_t)r->top);
  variant = lun_mix(variant, (uint64_t)(uint32_t)r->full_width << 32 | (uint32_t)r->full_height);
  variant = lun_mix(variant, (uint64_t)level << 1 | r->rotated);
  lun_atlas_key key = {variant << LUN_KEY_BITS | LUN_KEY_IMAGE,
                       (uint64_t)(uint16_t)r->x << 48 | (uint64_t)(uint16_t)r->y << 32 |
                           (uint64_t)r->width << 16 | (uint64_t)r->height};
  const lun_atlas_entry *entry = lun_atlas_find(atlas, key);
  lun_bitmap *pixels = entry ? NULL : lun_image_extract(atlas->heap, frame->image, *r, level);
  return pixels ? lun_atlas_add(atlas, key, pixels) : entry;
}

// `shrink` is how many of the image's pixels fall on one of the screen's.
static int level_for(const lun_props *props, float shrink) {
  int level = 0;
  while (props->mipmaps && props->filter == LUN_LINEAR && level + 1 < LUN_IMAGE_LEVELS &&
         shrink >= (float)(2 << level) * 0.99F)
    level++;
  return level;
}

static void mirror(float *low, float *high, float sum) {
  float old_low = *low;
  *low = sum - *high;
  *high = sum - old_low;
}

// Draws `area`, in which one copy of the texels covers `copy`.
static void draw_piece(const drawing *image, const lun_quad *model, lun_box area, lun_box copy) {
  lun_box box = image->box;
  lun_box rect = lun_box_intersection(area, image->visible);
  if (lun_box_is_empty(rect) || lun_box_is_empty(copy) || model->texels[0] >= model->texels[2] ||
      model->texels[1] >= model->texels[3])
    return;
  lun_quad *quad = lun_emit_like(image->painter, model);
  if (!quad) return;
  float width = copy.x1 - copy.x0;
  float height = copy.y1 - copy.y0;
  float *uv = quad->params;
  uv[0] = (rect.x0 - copy.x0) / width;
  uv[1] = (rect.y0 - copy.y0) / height;
  uv[2] = (rect.x1 - copy.x0) / width;
  uv[3] = (rect.y1 - copy.y0) / height;
  if (image->flips_x) {
    uv[0] = 1 - uv[0];
    uv[2] = 1 - uv[2];
  }
  if (image->props->flip_y) {
    uv[1] = 1 - uv[1];
    uv[3] = 1 - uv[3];
  }
  quad->rect = rect;
  float beyond[] = {rect.y0 - box.y0, box.x1 - rect.x1, box.y1 - rect.y1, rect.x0 - box.x0};
  for (int i = 0; i < 4; i++)
    if (beyond[i] > 0 && !(quad->shape & LUN_QUAD_BORDERED))
      quad->beyond[i] = (uint8_t)lun_clamp(lun_ceil(beyond[i] - 0.01F), 0, UINT8_MAX);
  if (quad->shape & LUN_QUAD_RADIAL) {
    float least_radius =
        lun_min(lun_min(image->radii[0], image->radii[1]), lun_min(image->radii[2], image->radii[3]));
    quad->sector[0] =
        (int16_t)lun_clamp(lun_round(beyond[LUN_RIGHT] - beyond[LUN_LEFT]), INT16_MIN, INT16_MAX);
    quad->sector[1] =
        (int16_t)lun_clamp(lun_round(beyond[LUN_BOTTOM] - beyond[LUN_TOP]), INT16_MIN, INT16_MAX);
    quad->sector[2] = (int16_t)lun_clamp(least_radius * LUN_SUBPIXELS, 0, INT16_MAX);
  }
}

static void apply_fill(drawing *image) {
  const lun_props *props = image->props;
  lun_box *visible = &image->visible;
  if (props->fill == LUN_FILL_NONE || props->amount >= 1) return;
  if (props->fill == LUN_FILL_RADIAL) {
    int sweep = (int)lun_round(props->amount * TURN);
    image->quad.shape |= LUN_QUAD_RADIAL | props->fill_from % 4U << LUN_QUAD_START_SHIFT;
    image->quad.sector[3] = (int16_t)(props->reverse ? -sweep : sweep);
    if (!sweep) *visible = LUN_EMPTY_BOX;
    return;
  }
  bool across = props->fill == LUN_FILL_HORIZONTAL;
  bool from_right = props->fill_from == LUN_FROM_AUTO ? image->is_mirrored : props->fill_from == LUN_RIGHT;
  bool from_end = (across ? from_right : props->fill_from != LUN_TOP) != props->reverse;
  float *low = across ? &visible->x0 : &visible->y0;
  float *high = across ? &visible->x1 : &visible->y1;
  float shown = lun_round((*high - *low) * props->amount);
  if (from_end)
    *low = *high - shown;
  else
    *high = *low + shown;
}

static lun_box aligned(const drawing *image, lun_box area, float width, float height) {
  float x = area.x0 + lun_round((area.x1 - area.x0 - width) * image->props->image_align[LUN_X]);
  float y = area.y0 + lun_round((area.y1 - area.y0 - height) * image->props->image_align[LUN_Y]);
  return (lun_box){x, y, x + width, y + height};
}

// An SVG is rasterised at a whole size, and stays sharp only if it is drawn at just that size.
static lun_box with_whole_sides(lun_box box) {
  return (lun_box){box.x0, box.y0, box.x0 + lun_max(lun_round(box.x1 - box.x0), 1),
                   box.y0 + lun_max(lun_round(box.y1 - box.y0), 1)};
}

// Copying a very large frame would stall, so it is sampled where it lies, from the texels wholly inside it.
static bool sample_in_place(drawing *image, const lun_sprite_frame *frame, int level) {
  const lun_image *file = frame->image;
  const lun_region *part = &frame->region;
  const lun_atlas_entry *entry = entry_for(
      &image->painter->list.atlas,
      &(lun_sprite_frame){.image = frame->image, .region = lun_whole_region(file->width, file->height)},
      level);
  if (!entry) return false;
  lun_quad_sample(&image->quad, entry);
  uint16_t *texels = image->quad.texels;
  texels[0] = (uint16_t)(entry->x + (part->x * entry->width + file->width - 1) / file->width);
  texels[1] = (uint16_t)(entry->y + (part->y * entry->height + file->height - 1) / file->height);
  texels[2] = (uint16_t)(entry->x + (part->x + part->width) * entry->width / file->width);
  texels[3] = (uint16_t)(entry->y + (part->y + part->height) * entry->height / file->height);
  return true;
}

static bool sample_host_texture(drawing *image, const lun_sprite_frame *frame) {
  const lun_region *part = &frame->region;
  lun_quad_sample(&image->quad, &(lun_atlas_entry){.x = (uint16_t)part->x,
                                                   .y = (uint16_t)part->y,
                                                   .width = (uint16_t)part->width,
                                                   .height = (uint16_t)part->height,
                                                   .picture = (uint16_t)(LUN_FIRST_HOST_PICTURE +
                                                                         frame->image->host_slot - 1)});
  image->painter->list.has_host_resources = true;
  return true;
}

static bool sample_svg(drawing *image, const lun_sprite_frame *frame, lun_point scale) {
  const lun_atlas_entry *entry = lun_svg_entry(image->painter, image->view, frame, scale, &image->quad.color);
  if (entry) lun_quad_sample(&image->quad, entry);
  return entry != NULL;
}

// `scale` is the size of one of the frame's pixels on screen.
static bool sample(drawing *image, const lun_sprite_frame *frame, lun_point scale) {
  const lun_region *part = &frame->region;
  if (frame->image->host_slot) return sample_host_texture(image, frame);
  if (frame->image->svg) return sample_svg(image, frame, scale);
  int level = level_for(image->props, 1 / lun_max(scale.x, scale.y) / image->painter->zoom);
  bool is_plain = !part->rotated && part->width == part->full_width && part->height == part->full_height;
  if (is_plain && part->width * part->height > LARGEST_COPY) return sample_in_place(image, frame, level);
  const lun_atlas_entry *entry = entry_for(&image->painter->list.atlas, frame, level);
  if (entry) lun_quad_sample(&image->quad, entry);
  return entry != NULL;
}

// The largest whole number, or one over a whole number, that is not more.
static float whole_scale(float scale) {
  const float ROUNDING = 1e-3F;
  return scale + ROUNDING >= 1 ? lun_floor(scale + ROUNDING) : 1 / lun_ceil(1 / scale - ROUNDING);
}

bool lun_sample_sprite(lun_painter *painter, lun_view *view, const lun_sprite *sprite, lun_quad *quad) {
  const lun_sprite_frame *frame = &sprite->frames.items[0];
  if (!frame->image || frame->image->asset.failed) return false;
  drawing image = {
      .painter = painter, .props = view->props, .quad = *quad, .box = quad->rect, .visible = quad->rect};
  if (view->props->filter == LUN_NEAREST) image.quad.shape |= LUN_QUAD_NEAREST;
  image.view = view;
  lun_point scale = {(quad->rect.x1 - quad->rect.x0) / (float)frame->region.full_width,
                     (quad->rect.y1 - quad->rect.y0) / (float)frame->region.full_height};
  if (!sample(&image, frame, scale)) return false;
  image.quad.color = quad->color; // an SVG would tint it
  *quad = image.quad;
  return true;
}

// `pixel` is the size of one of the frame's pixels on screen.
static void draw_simple(drawing *image, lun_sprite_frame frame, float pixel) {
  static const uint32_t addressing[] = {0, 0, LUN_QUAD_REPEAT, LUN_QUAD_MIRROR, LUN_QUAD_BORDERED};
  const lun_props *props = image->props;
  lun_box box = image->box;
  lun_box copy = box;
  lun_region *region = &frame.region;
  float width = (float)region->full_width;
  float height = (float)region->full_height;
  float x_scale = (box.x1 - box.x0) / width;
  float y_scale = (box.y1 - box.y0) / height;
  if (props->fit != LUN_FIT_STRETCH) {
    float fitted = props->fit == LUN_FIT_COVER ? lun_max(x_scale, y_scale) : lun_min(x_scale, y_scale);
    if (props->fit == LUN_FIT_WHOLE) fitted = whole_scale(fitted);
    x_scale = y_scale = props->fit == LUN_FIT_NONE ? pixel : fitted;
    copy = aligned(image, box, width * x_scale, height * y_scale);
    if (frame.image->svg) copy = with_whole_sides(copy);
  }
  if (props->address == LUN_ADDRESS_NONE) {
    image->box = image->visible = lun_box_intersection(box, copy);
  } else if (props->source[2] > 0 && region->width > 0 && region->height > 0) {
    // What repeats is the part of `source` that has pixels.
    float x = copy.x0 + (float)region->left * x_scale;
    float y = copy.y0 + (float)region->top * y_scale;
    lun_box stored = {x, y, x + (float)region->width * x_scale, y + (float)region->height * y_scale};
    if (image->flips_x) mirror(&stored.x0, &stored.x1, copy.x0 + copy.x1);
    if (props->flip_y) mirror(&stored.y0, &stored.y1, copy.y0 + copy.y1);
    copy = stored;
    *region = lun_region_crop(*region, region->left, region->top, region->width, region->height);
  }
  image->quad.shape |= addressing[props->address];
  if (props->address == LUN_ADDRESS_BORDER) image->quad.border_color = props->address_color;
  apply_fill(image);
  if (sample(image, &frame, (lun_point){x_scale, y_scale})) draw_piece(image, &image->quad, box, copy);
}

// The lines that cut one axis into cells, in the image and on screen. The cells at odd places stretch.
typedef struct cuts {
  int count; // of cells
  float source[2 * LUN_MOST_STRETCHES + 2], screen[2 * LUN_MOST_STRETCHES + 2];
} cuts;

static cuts cut_axis(float before, float after, float length, float low, float high, float pixel) {
  float squeeze = lun_min(length / lun_max(before + after, 1e-6F), 1);
  before *= squeeze;
  after *= squeeze;
  float inner_low = lun_min(low + lun_round(before * pixel), high);
  return (cuts){.count = 3,
                .source = {0, before, length - after, length},
                .screen = {low, inner_low, lun_max(high - lun_round(after * pixel), inner_low), high}};
}

static float fixed_length(const lun_patch_axis *axis) {
  int length = 0;
  for (int part = 0; part < axis->part_count; part += 2) length += axis->lines[part + 1] - axis->lines[part];
  return (float)length;
}

// The parts that stretch share the room that the others leave, in proportion to their own lengths.
static cuts cut_patch(const lun_patch_axis *axis, float low, float high, float pixel) {
  cuts made = {.count = axis->part_count, .screen = {low}};
  float elastic = (float)axis->lines[made.count] - fixed_length(axis);
  float room = high - low;
  for (int part = 0; part < made.count; part += 2)
    room -= lun_round((float)(axis->lines[part + 1] - axis->lines[part]) * pixel);
  for (int part = 0; part < made.count; part++) {
    float length = (float)(axis->lines[part + 1] - axis->lines[part]);
    float size = lun_round(length * pixel);
    if (part % 2) {
      size = length < elastic ? lun_round(lun_max(room, 0) * length / elastic) : lun_max(room, 0);
      room -= size;
      elastic -= length;
    }
    made.source[part + 1] = axis->lines[part + 1];
    made.screen[part + 1] = lun_min(made.screen[part] + size, high);
  }
  return made;
}

static void draw_cell(const drawing *image, const cuts *across, const cuts *down, int column, int row,
                      float pixel) {
  const lun_props *props = image->props;
  lun_quad quad = image->quad;
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    const float *source = axis == LUN_X ? across->source : down->source;
    float origin = quad.texels[axis];
    float texels = (float)(quad.texels[axis + 2] - quad.texels[axis]);
    float ratio = texels / source[axis == LUN_X ? across->count : down->count];
    int cell = axis == LUN_X ? column : row;
    // Borders that meet leave no middle, so it borrows the texel beside the seam.
    float first = lun_min(lun_round(source[cell] * ratio), texels - 1);
    quad.texels[axis] = (uint16_t)(origin + first);
    quad.texels[axis + 2] = (uint16_t)(origin + lun_max(lun_round(source[cell + 1] * ratio), first + 1));
  }
  lun_box area = {across->screen[column], down->screen[row], across->screen[column + 1],
                  down->screen[row + 1]};
  if (image->flips_x) mirror(&area.x0, &area.x1, image->box.x0 + image->box.x1);
  if (props->flip_y) mirror(&area.y0, &area.y1, image->box.y0 + image->box.y1);
  lun_box copy = area;
  if (props->mode == LUN_TILED && (column % 2 || row % 2)) {
    float width = area.x1 - area.x0;
    float height = area.y1 - area.y0;
    if (column % 2) width = lun_max(across->source[column + 1] - across->source[column], 1) * pixel;
    if (row % 2) height = lun_max(down->source[row + 1] - down->source[row], 1) * pixel;
    copy = lun_property_set_has(&props->declared, LUN_P_image_align)
               ? aligned(image, area, width, height)
               : (lun_box){area.x0, area.y0, area.x0 + width, area.y0 + height};
    quad.shape |= LUN_QUAD_REPEAT;
  }
  draw_piece(image, &quad, area, copy);
}

static void draw_cells(const drawing *image, const cuts *across, const cuts *down, float pixel) {
  for (int row = 0; row < down->count; row++)
    for (int column = 0; column < across->count; column++) draw_cell(image, across, down, column, row, pixel);
}

static void draw_patch(drawing *image, lun_sprite_frame frame, const lun_nine_patch *patch, float pixel) {
  lun_box box = image->box;
  pixel = lun_min(pixel, (box.x1 - box.x0) / lun_max(fixed_length(&patch->axes[LUN_X]), 1e-6F));
  pixel = lun_min(pixel, (box.y1 - box.y0) / lun_max(fixed_length(&patch->axes[LUN_Y]), 1e-6F));
  apply_fill(image);
  if (!(pixel > 0) || !sample(image, &frame, (lun_point){pixel, pixel})) return;
  cuts across = cut_patch(&patch->axes[LUN_X], box.x0, box.x1, pixel);
  cuts down = cut_patch(&patch->axes[LUN_Y], box.y0, box.y1, pixel);
  draw_cells(image, &across, &down, pixel);
}

static void draw_sliced(drawing *image, lun_sprite_frame frame, float pixel) {
  const float *slice =
      lun_property_set_has(&image->props->declared, LUN_P_slice) ? image->props->slice : frame.slice;
  lun_box box = image->box;
  // Corners shrink, all alike, only when opposite borders no longer fit.
  pixel = lun_min(pixel, lun_min((box.x1 - box.x0) / lun_max(slice[LUN_LEFT] + slice[LUN_RIGHT], 1e-6F),
                                 (box.y1 - box.y0) / lun_max(slice[LUN_TOP] + slice[LUN_BOTTOM], 1e-6F)));
  apply_fill(image);
  if (!(pixel > 0) || !sample(image, &frame, (lun_point){pixel, pixel})) return;
  cuts across =
      cut_axis(slice[LUN_LEFT], slice[LUN_RIGHT], (float)frame.region.full_width, box.x0, box.x1, pixel);
  cuts down =
      cut_axis(slice[LUN_TOP], slice[LUN_BOTTOM], (float)frame.region.full_height, box.y0, box.y1, pixel);
  draw_cells(image, &across, &down, pixel);
}

// The game's shader gets the whole box, and the whole frame if there is one.
static void draw_with_pipeline(drawing *image, const lun_sprite_frame *frame) {
  const lun_props *props = image->props;
  lun_quad *quad = &image->quad;
  if (frame->image && !frame->image->asset.failed) {
    float scale = (image->box.x1 - image->box.x0) / (float)frame->region.full_width;
    sample(image, frame, (lun_point){scale, scale});
  }
  quad->shape = (quad->shape & ~LUN_QUAD_KIND) | LUN_QUAD_HOST_TEXTURE;
  quad->rect = image->box;
  quad->pipeline = lun_pipeline_id(props->pipeline->text, props->pipeline->size);
  memcpy(quad->params, props->parameters, sizeof quad->params);
  image->painter->list.has_host_resources = true;
  lun_emit(image->painter, *quad);
}

// Gives the image's quads, which start at `first`, the corners of a box that has oval ones or an uneven
// border.
static void fit_corners(lun_painter *painter, const lun_view *view, lun_box box, uint32_t first) {
  lun_corners corners = lun_corners_within(view, lun_box_scaled(box, 1 / painter->scale));
  uint16_t widths[4], heights[4];
  for (int i = 0; i < 4; i++) {
    widths[i] = lun_subpixels(corners.widths[i] * painter->scale);
    heights[i] = lun_subpixels(corners.heights[i] * painter->scale);
  }
  bool is_oval = memcmp(widths, heights, sizeof widths) != 0 && lun_extend_quads(painter, first);
  for (uint32_t i = first; i < painter->quads.count; i += is_oval ? 2 : 1) {
    lun_quad *quad = &painter->quads.items[i];
    if (quad->shape & LUN_QUAD_RADIAL) continue; // its `radii` say where its sector is
    memcpy(quad->radii, widths, sizeof widths);
    if (is_oval) memcpy(quad[1].radii, heights, sizeof heights);
  }
}

void lun_draw_image(lun_painter *painter, lun_view *view) {
  const lun_props *props = view->props;
  lun_sprite_frame frame = view->sprite ? lun_view_frame(view) : (lun_sprite_frame){0};
  const lun_nine_patch *patch = lun_view_patch(view);
  // An icon sits inside its padding; a skin lies under the padding and the children.
  bool is_icon = view->kind == LUN_KIND_IMAGE && props->mode == LUN_SIMPLE && !patch && !view->first_child;
  lun_box box = lun_box_scaled(is_icon ? lun_content_box(view) : lun_padding_box(view), painter->scale);
  if (lun_box_is_empty(box) || (frame.image && lun_image_is_loading(frame.image))) return;
  if (frame.image && frame.image->svg && is_icon) box = with_whole_sides(box);
  drawing image = {.painter = painter,
                   .view = view,
                   .props = props,
                   .quad = {.node = lun_paint_of(view)->node,
                            .shape = LUN_QUAD_IMAGE | (props->filter == LUN_NEAREST ? LUN_QUAD_NEAREST : 0),
                            .color = props->tint},
                   .box = box,
                   .visible = box,
                   .is_mirrored = lun_is_mirrored(view),
                   .flips_x = props->flip_x != lun_is_auto_mirrored(view)};
  if (lun_is_rounded(props)) {
    lun_corner_radii(view, image.radii);
    for (int i = 0; i < 4; i++) {
      image.radii[i] = image.radii[i] * painter->scale - lun_min(box.x0, box.y0);
      image.quad.radii[i] = lun_subpixels(image.radii[i]);
    }
  }
  if (props->pipeline) {
    draw_with_pipeline(&image, &frame);
    return;
  }
  float pixel = frame.units * props->image_scale * painter->scale;
  if (frame.image && !frame.image->asset.failed) {
    uint32_t first = painter->quads.count;
    if (patch && !lun_property_set_has(&props->declared, LUN_P_slice))
      draw_patch(&image, frame, patch, pixel);
    else if (props->mode == LUN_SIMPLE && !patch)
      draw_simple(&image, frame, pixel);
    else
      draw_sliced(&image, frame, pixel);
    if (lun_is_rounded(props) && (lun_has_percent_radius(props) || !lun_has_even_border(props)))
      fit_corners(painter, view, box, first);
    return;
  }
  const lun_atlas_entry *checks = placeholder(&painter->list.atlas);
  if (!checks) return;
  lun_quad_sample(&image.quad, checks);
  image.quad.shape |= LUN_QUAD_NEAREST;
  image.quad.color = LUN_WHITE;
  draw_piece(&image, &image.quad, box, box);
}
