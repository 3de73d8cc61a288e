#include "text/color_glyph.h"

#include "text/colr.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb.h>
#include <stdlib.h>

// The work of reading a glyph is bounded alike at every size, and that of painting it by its pixels.
enum { READING_WORK = 4 << 20, LOADING_WORK = 2048 };
enum { LEAST_PAINTING_WORK = 8 << 20, WORK_A_PIXEL = 256, MOST_PAINTING_WORK = 64 << 20 };
enum { FARTHEST_PIXEL = 8 * LUN_LARGEST_GLYPH }; // from the origin

static lun_point point_of(const FT_Vector *vector) { return (lun_point){(float)vector->x, (float)vector->y}; }

static int move_to(const FT_Vector *to, void *builder) {
  lun_move_to(builder, point_of(to));
  return 0;
}

static int line_to(const FT_Vector *to, void *builder) {
  lun_line_to(builder, point_of(to));
  return 0;
}

static int quadratic_to(const FT_Vector *control, const FT_Vector *to, void *builder) {
  lun_quadratic_to(builder, point_of(control), point_of(to));
  return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *builder) {
  lun_cubic_to(builder, point_of(first), point_of(second), point_of(to));
  return 0;
}

// A glyph that cannot be loaded has no shape.
static void add_outline(void *user, uint32_t glyph, lun_path_builder *builder) {
  static const FT_Outline_Funcs STEPS = {
      .move_to = move_to, .line_to = line_to, .conic_to = quadratic_to, .cubic_to = cubic_to};
  FT_Face outlines = user;
  if (!lun_work_spend(builder->budget, LOADING_WORK)) return;
  FT_Error result = FT_Load_Glyph(outlines, glyph, FT_LOAD_NO_SCALE);
  lun_work_allocated(builder->budget, FT_ERROR_BASE(result) != FT_Err_Out_Of_Memory);
  if (result == FT_Err_Ok && outlines->glyph->format == FT_GLYPH_FORMAT_OUTLINE)
    FT_Outline_Decompose(&outlines->glyph->outline, &STEPS, builder);
}

// Whole pixels around the box, with y down from the baseline. False if they are none, or too many.
static bool place(lun_box box, lun_glyph_bitmap *bitmap) {
  if (lun_box_is_empty(box) || !lun_box_covers(lun_box_grown((lun_box){0}, FARTHEST_PIXEL), box))
    return false;
  *bitmap = (lun_glyph_bitmap){.left = (int)lun_floor(box.x0),
                               .top = -(int)lun_floor(box.y0),
                               .width = (int)(lun_ceil(box.x1) - lun_floor(box.x0)),
                               .height = (int)(lun_ceil(box.y1) - lun_floor(box.y0)),
                               .scale = 1};
  return bitmap->width <= LUN_LARGEST_GLYPH && bitmap->height <= LUN_LARGEST_GLYPH;
}

// A glyph that has only the text's colour is grey, as a letter is, and takes that colour when it is shown.
static unsigned char *pack(const lun_bitmap *painted, bool is_grey, lun_glyph_bitmap *bitmap) {
  bitmap->format = is_grey ? LUN_GREY : LUN_BGRA;
  bitmap->stride = painted->width * (is_grey ? 1 : 4);
  unsigned char *pixels = malloc((size_t)bitmap->stride * (size_t)painted->height);
  unsigned char *at = pixels;
  for (int i = 0; pixels && i < painted->width * painted->height; i++) {
    lun_color color = painted->pixels[i];
    for (int shift = 16; !is_grey && shift >= 0; shift -= 8) *at++ = (unsigned char)(color >> shift);
    *at++ = (unsigned char)lun_alpha(color);
  }
  bitmap->pixels = pixels;
  return pixels;
}

static void paint(const lun_drawing *drawing, lun_work_budget *budget, lun_transform to_baseline,
                  lun_color_glyph *glyph) {
  lun_glyph_bitmap *bitmap = &glyph->bitmap;
  int64_t work = LEAST_PAINTING_WORK + (int64_t)WORK_A_PIXEL * bitmap->width * bitmap->height;
  budget->left = work < MOST_PAINTING_WORK ? work : MOST_PAINTING_WORK;
  lun_bitmap *painted = lun_bitmap_create(budget->heap, bitmap->width, bitmap->height);
  if (!lun_work_allocated(budget, painted != NULL)) return;
  lun_transform to_pixels =
      lun_compose(lun_translation((float)-bitmap->left, (float)bitmap->top), to_baseline);
  lun_drawing_render(drawing, budget, to_pixels, LUN_WHITE, painted);
  if (!lun_work_has_failed(budget)) {
    glyph->pixels = pack(painted, lun_drawing_color_use(drawing) == LUN_CURRENT_COLOR_ONLY, bitmap);
    lun_work_allocated(budget, glyph->pixels != NULL);
  }
  lun_bitmap_release(budget->heap, painted);
}

lun_color_glyph lun_paint_color_glyph(lun_rasteriser *job, FT_Face outlines, lun_glyph_request request) {
  lun_heap heap;
  lun_heap_init(&heap, (lun_allocator){0});
  lun_work_budget budget = {.heap = &heap, .left = READING_WORK};
  lun_drawing drawing = {0};
  lun_box bounds = LUN_EMPTY_BOX;
  lun_glyph_shapes shapes = {.add = add_outline, .user = outlines};
  lun_color_glyph glyph = {.is_found = lun_read_colr_glyph(hb_font_get_face(job->face->shaper), request.glyph,
                                                           shapes, &budget, &drawing, &bounds)};
  float scale = request.size * job->face->per_unit;
  lun_transform to_baseline = {.a = scale, .d = -scale, .x0 = request.shift};
  // A picture has no edge to stroke.
  bool is_shown = glyph.is_found && request.outline.width == 0 && !lun_work_has_failed(&budget);
  if (is_shown && place(lun_transform_box(to_baseline, bounds), &glyph.bitmap))
    paint(&drawing, &budget, to_baseline, &glyph);
  job->lacks_memory |= budget.is_out_of_memory;
  lun_drawing_free(&heap, &drawing);
  lun_heap_close(&heap);
  return glyph;
}
