#include "paint/gradient.h"

#include "paint/extension.h"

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

uint32_t lun_add_gradient(lun_painter *painter, lun_quad *quad, const lun_string *interned) {
  const lun_gradient *gradient = (const void *)interned->text;
  const lun_atlas_entry *ramp = ramp_of(&painter->list.atlas, gradient);
  if (!ramp) return 0;
  lun_quad_sample(quad, ramp);
  quad->shape |= LUN_QUAD_GRADIENT | (gradient->type == LUN_GRADIENT_RADIAL ? LUN_QUAD_RADIAL : 0);
  if (gradient->type == LUN_GRADIENT_LINEAR) {
    // As in CSS, 0 degrees points up, and the two far corners get the end colours.
    float x = sinf(gradient->angle * LUN_PI / 180);
    float y = -cosf(gradient->angle * LUN_PI / 180);
    float length = fabsf(x * (quad->rect.x1 - quad->rect.x0)) + fabsf(y * (quad->rect.y1 - quad->rect.y0));
    quad->params[1] = x / length;
    quad->params[2] = y / length;
    return 0;
  }
  bool is_conic = gradient->type == LUN_GRADIENT_CONIC;
  quad->params[1] = gradient->center[LUN_X];
  quad->params[2] = gradient->center[LUN_Y];
  quad->params[3] = is_conic ? fmodf(gradient->angle, 360) / 360 : lun_max(gradient->radius, 1e-6F);
  return is_conic ? LUN_EXTRA_CONIC : 0;
}

bool lun_gradient_extension(lun_painter *painter, lun_box box, const lun_string *gradient,
                            lun_quad *extension) {
  if (lun_box_is_empty(box)) return false;
  lun_quad ramp = {.rect = box};
  uint32_t flags = lun_add_gradient(painter, &ramp, gradient) | LUN_EXTRA_RAMP;
  if (!(ramp.shape & LUN_QUAD_GRADIENT)) return false;
  if (ramp.shape & LUN_QUAD_RADIAL) flags |= LUN_EXTRA_RADIAL;
  flags |= (ramp.shape >> LUN_QUAD_PAGE_SHIFT) % LUN_MAX_PAGES << LUN_EXTRA_PAGE_SHIFT;
  *extension = ramp;
  extension->shape = LUN_QUAD_NONE;
  extension->flags = flags;
  return true;
}

void lun_cover_with_gradient(lun_painter *painter, uint32_t first, lun_box box, const lun_string *gradient) {
  lun_quad ramp;
  if (first == painter->quads.count || !lun_gradient_extension(painter, box, gradient, &ramp)) return;
  if (!lun_extend_quads(painter, first)) return;
  for (uint32_t i = first + 1; i < painter->quads.count; i += 2) {
    lun_quad *extension = &painter->quads.items[i];
    extension->rect = box;
    extension->flags |= ramp.flags;
    memcpy(extension->texels, ramp.texels, sizeof ramp.texels);
    memcpy(extension->params, ramp.params, sizeof ramp.params);
  }
}
