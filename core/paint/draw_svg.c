#include "paint/draw_svg.h"

#include "svg/svg.h"
#include "view/restyle.h"

// A picture that is larger on screen is enlarged from this.
enum { LARGEST_SIDE = 4096, LARGEST_AREA = 2048 * 2048 };
enum { MOST_WORK = 100 << 20 };
// Views share what they draw alike, so charging each for an icon would count it many times.
enum { UNCHARGED_BYTES = 64 << 10 };

typedef struct request {
  lun_image *image;
  lun_region region;
  int width, height;
  lun_color current;
} request;

static lun_color multiply(lun_color a, lun_color b) {
  lun_color product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
  return product;
}

static void choose_size(request *job, lun_point scale) {
  float width = lun_clamp((float)job->region.full_width * scale.x, 1, LARGEST_SIDE);
  float height = lun_clamp((float)job->region.full_height * scale.y, 1, LARGEST_SIDE);
  float shrink = lun_min(sqrtf(LARGEST_AREA / (width * height)), 1);
  job->width = (int)lun_max(lun_round(width * shrink), 1);
  job->height = (int)lun_max(lun_round(height * shrink), 1);
}

static lun_atlas_key key_of(const request *job) {
  const lun_region *part = &job->region;
  int place[] = {part->x,          part->y,           part->left,    part->top,
                 part->full_width, part->full_height, part->rotated, 0}; // an even count makes whole words
  return (lun_atlas_key){
      .high = lun_hash(job->image->digest, place, sizeof place) << LUN_KEY_BITS | LUN_KEY_IMAGE,
      .low = (uint64_t)job->current << 32 | (uint64_t)job->width << 16 | (uint64_t)job->height};
}

// From the drawing to the image's own pixels, then to those of the upright frame, and then to the bitmap's.
static lun_transform placement_of(const request *job) {
  const lun_region *part = &job->region;
  const lun_svg *svg = job->image->svg;
  lun_transform to_image = {.a = (float)job->image->width / svg->width,
                            .d = (float)job->image->height / svg->height};
  lun_transform to_frame = lun_translation((float)(part->left - part->x), (float)(part->top - part->y));
  if (part->rotated)
    to_frame = (lun_transform){.b = -1,
                               .c = 1,
                               .x0 = (float)(part->left - part->y),
                               .y0 = (float)(part->top + part->height + part->x)};
  lun_transform to_bitmap = {.a = (float)job->width / (float)part->full_width,
                             .d = (float)job->height / (float)part->full_height};
  return lun_compose(to_bitmap, lun_compose(to_frame, to_image));
}

// A trimmed frame's neighbours in the file must not show in its margins.
static void clear_margins(lun_bitmap *bitmap, const lun_region *part) {
  if (part->width == part->full_width && part->height == part->full_height) return;
  lun_box stored = {(float)part->left, (float)part->top, (float)(part->left + part->width),
                    (float)(part->top + part->height)};
  lun_point pixel = {(float)part->full_width / (float)bitmap->width,
                     (float)part->full_height / (float)bitmap->height};
  for (int y = 0; y < bitmap->height; y++)
    for (int x = 0; x < bitmap->width; x++)
      if (!lun_box_contains(stored, (lun_point){((float)x + 0.5F) * pixel.x, ((float)y + 0.5F) * pixel.y}))
        bitmap->pixels[(ptrdiff_t)y * bitmap->width + x] = 0;
}

static const lun_atlas_entry *render(lun_painter *painter, const lun_view *view, const request *job) {
  lun_atlas *atlas = &painter->list.atlas;
  lun_image *image = job->image;
  lun_bitmap *bitmap = atlas->is_full ? NULL : lun_bitmap_create(atlas->heap, job->width, job->height);
  if (!bitmap) return NULL;
  lun_work_budget budget = {.heap = atlas->heap, .left = MOST_WORK};
  lun_drawing_render(&image->svg->drawing, &budget, placement_of(job), job->current, bitmap);
  // Even a blank picture is cleared, copied and uploaded.
  lun_art_count_work(painter, view, MOST_WORK - budget.left + (int64_t)job->width * job->height);
  if (!lun_work_has_failed(&budget)) {
    clear_margins(bitmap, &job->region);
    return lun_atlas_add(atlas, key_of(job), bitmap);
  }
  lun_bitmap_release(atlas->heap, bitmap);
  if (budget.is_out_of_memory) return NULL;
  if (!image->too_many_pixels)
    lun_report_about(
        painter->tree->env, image->asset.package->id->text,
        "the image '%.200s' of '%s' is too complex to draw at %dx%d; simplify it, or save it as PNG",
        image->asset.path->text, image->asset.package->id->text, job->width, job->height);
  image->too_many_pixels = job->width * job->height / 2 + 1;
  return NULL;
}

const lun_atlas_entry *lun_svg_entry(lun_painter *painter, lun_view *view, const lun_sprite_frame *frame,
                                     lun_point scale, lun_color *tint) {
  request job = {.image = frame->image, .region = frame->region, .current = LUN_WHITE};
  choose_size(&job, (lun_point){scale.x * painter->zoom, scale.y * painter->zoom});
  size_t bytes = lun_bitmap_size(job.width, job.height);
  if (!lun_charge_art(painter->tree, view, bytes > UNCHARGED_BYTES ? bytes : 0)) return NULL;
  lun_color_use use = job.image->svg->color_use;
  lun_color color = use == LUN_OWN_COLORS
                        ? LUN_WHITE
                        : lun_first_color(lun_inherit(painter->tree, view, LUN_P_color)->color);
  if (use == LUN_MIXED_COLORS)
    job.current = color;
  else
    *tint = multiply(*tint, color);
  const lun_atlas_entry *entry = lun_atlas_find(&painter->list.atlas, key_of(&job));
  bool would_fail = job.image->too_many_pixels && job.width * job.height >= job.image->too_many_pixels;
  if (entry || would_fail) return entry;
  return lun_art_may_start(painter, view) ? render(painter, view, &job) : NULL;
}
