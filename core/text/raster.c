#include "text/raster.h"

#include "text/color_glyph.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_MULTIPLE_MASTERS_H
#include FT_OUTLINE_H
#include FT_STROKER_H
#include <hb.h>
#include <stdlib.h>

enum { MOST_AXES = 64 };

// FreeType has two kinds of fixed-point number. At 72 dots an inch, its points are pixels.
enum { ONE_26_6 = 1 << 6, ONE_16_16 = 1 << 16, DOTS_AN_INCH = 72 };

// Synthetic bold widens a glyph by this fraction of an em, and synthetic italic shears it by about 12
// degrees.
enum { BOLD_DIVISOR = 24 };
static const FT_Matrix ITALIC_SHEAR = {.xx = ONE_16_16, .xy = ONE_16_16 * 27 / 128, .yy = ONE_16_16};

struct lun_outlines {
  FT_Library library; // its own, since a library too belongs to one thread at a time
  FT_Face face;
  FT_Glyph stroked;
  unsigned char *painted; // the pixels of the last glyph of COLR version 1
  float size;             // the pixels an em that `face` is set to
};

// Also notes if the cause was a lack of memory.
static bool failed(lun_rasteriser *job, FT_Error result) {
  job->lacks_memory |= FT_ERROR_BASE(result) == FT_Err_Out_Of_Memory;
  return result != FT_Err_Ok;
}

void lun_outlines_close(lun_outlines *outlines) {
  if (!outlines) return;
  FT_Done_Glyph(outlines->stroked);
  free(outlines->painted);
  if (outlines->library) FT_Done_FreeType(outlines->library); // and with it the face
  free(outlines);
}

// FreeType starts without the modules that it had no memory for, and does not say so.
static bool start_freetype(FT_Library *library) {
  if (FT_Init_FreeType(library) != FT_Err_Ok) return false;
  return FT_Get_Module(*library, "truetype") && FT_Get_Module(*library, "sfnt") &&
         FT_Get_Module(*library, "smooth");
}

static void set_variations(FT_Face outlines, const lun_face *face) {
  unsigned count;
  const float *given = hb_font_get_var_coords_design(face->shaper, &count);
  FT_Fixed coordinates[MOST_AXES];
  if (count > MOST_AXES) count = MOST_AXES;
  for (unsigned i = 0; i < count; i++) coordinates[i] = (FT_Fixed)(given[i] * ONE_16_16);
  if (count) FT_Set_Var_Design_Coordinates(outlines, count, coordinates);
}

static bool open_outlines(lun_rasteriser *job) {
  const lun_face *face = job->face;
  lun_outlines *outlines = calloc(1, sizeof *outlines);
  bool has_started = outlines && start_freetype(&outlines->library);
  job->lacks_memory |= !has_started;
  if (!has_started || failed(job, FT_New_Memory_Face(outlines->library, (const FT_Byte *)face->data,
                                                     face->size, face->number, &outlines->face))) {
    lun_outlines_close(outlines);
    return false;
  }
  set_variations(outlines->face, face);
  *job->outlines = outlines;
  return true;
}

// A bitmap font has its glyphs in a few sizes. This is the smallest that is large enough, or else the
// largest.
static int bitmap_size_for(FT_Face outlines, float size) {
  int best = 0;
  for (int i = 1; i < outlines->num_fixed_sizes; i++) {
    float best_size = (float)outlines->available_sizes[best].y_ppem / ONE_26_6;
    float other_size = (float)outlines->available_sizes[i].y_ppem / ONE_26_6;
    if (best_size < size) {
      if (other_size > best_size) best = i;
    } else if (other_size >= size && other_size < best_size) {
      best = i;
    }
  }
  return best;
}

static bool has_only_bitmaps(const lun_rasteriser *job) {
  FT_Face outlines = (*job->outlines)->face;
  return FT_HAS_FIXED_SIZES(outlines) && (!FT_IS_SCALABLE(outlines) || job->face->has_color);
}

static bool set_size(lun_rasteriser *job, float size) {
  lun_outlines *outlines = *job->outlines;
  if (size == outlines->size) return true;
  outlines->size = 0; // a failure may leave any size
  FT_Error result;
  if (has_only_bitmaps(job))
    result = FT_Select_Size(outlines->face, bitmap_size_for(outlines->face, size));
  else
    result = FT_Set_Char_Size(outlines->face, 0, (FT_F26Dot6)(size * ONE_26_6), DOTS_AN_INCH, DOTS_AN_INCH);
  if (failed(job, result)) return false;
  outlines->size = size;
  return true;
}

// Returns false if the bitmap is empty, too large, or of a format that the painter cannot read.
static bool describe(const FT_Bitmap *drawn, int left, int top, float scale, lun_glyph_bitmap *bitmap) {
  lun_pixel_format format;
  switch (drawn->pixel_mode) {
  case FT_PIXEL_MODE_MONO: format = LUN_ONE_BIT; break;
  case FT_PIXEL_MODE_GRAY: format = LUN_GREY; break;
  case FT_PIXEL_MODE_BGRA: format = LUN_BGRA; break;
  default: return false;
  }
  *bitmap = (lun_glyph_bitmap){.pixels = drawn->buffer,
                               .format = format,
                               .width = (int)drawn->width,
                               .height = (int)drawn->rows,
                               .stride = drawn->pitch,
                               .left = left,
                               .top = top,
                               .scale = scale};
  return drawn->width > 0 && drawn->rows > 0 && drawn->width <= LUN_LARGEST_GLYPH &&
         drawn->rows <= LUN_LARGEST_GLYPH;
}

static bool is_too_large(const FT_Outline *outline) {
  FT_BBox box;
  FT_Outline_Get_CBox(outline, &box);
  return (box.xMax - box.xMin) / ONE_26_6 > LUN_LARGEST_GLYPH ||
         (box.yMax - box.yMin) / ONE_26_6 > LUN_LARGEST_GLYPH;
}

// Leaves the bitmap in `stroked`, which keeps its pixels until the next stroke.
static bool render_stroke(lun_rasteriser *job, FT_GlyphSlot slot, FT_Stroker stroker, FT_Render_Mode mode) {
  lun_outlines *outlines = *job->outlines;
  if (failed(job, FT_Get_Glyph(slot, &outlines->stroked))) return false;
  if (failed(job, FT_Glyph_Stroke(&outlines->stroked, stroker, true))) return false;
  if (is_too_large(&((FT_OutlineGlyph)outlines->stroked)->outline)) return false;
  return !failed(job, FT_Glyph_To_Bitmap(&outlines->stroked, mode, NULL, true));
}

static bool stroke(lun_rasteriser *job, FT_GlyphSlot slot, lun_outline outline, FT_Render_Mode mode,
                   lun_glyph_bitmap *bitmap) {
  static const FT_Stroker_LineCap caps[] = {[LUN_CAP_BUTT] = FT_STROKER_LINECAP_BUTT,
                                            [LUN_CAP_ROUND] = FT_STROKER_LINECAP_ROUND,
                                            [LUN_CAP_SQUARE] = FT_STROKER_LINECAP_SQUARE};
  static const FT_Stroker_LineJoin joins[] = {[LUN_JOIN_ROUND] = FT_STROKER_LINEJOIN_ROUND,
                                              [LUN_JOIN_BEVEL] = FT_STROKER_LINEJOIN_BEVEL,
                                              [LUN_JOIN_MITER] = FT_STROKER_LINEJOIN_MITER_FIXED};
  assert(outline.cap < LUN_COUNT(caps) && outline.join < LUN_COUNT(joins));
  lun_outlines *outlines = *job->outlines;
  FT_Stroker stroker;
  FT_Done_Glyph(outlines->stroked);
  outlines->stroked = NULL;
  if (failed(job, FT_Stroker_New(outlines->library, &stroker))) return false;
  FT_Stroker_Set(stroker, (FT_Fixed)(outline.width * ONE_26_6), caps[outline.cap], joins[outline.join],
                 (FT_Fixed)(outline.miter_limit * ONE_16_16));
  bool rendered = render_stroke(job, slot, stroker, mode);
  FT_Stroker_Done(stroker);
  if (!rendered) return false;
  const FT_BitmapGlyphRec *drawn = (FT_BitmapGlyph)outlines->stroked;
  return describe(&drawn->bitmap, drawn->left, drawn->top, 1, bitmap);
}

static FT_Int32 load_flags(const lun_rasteriser *job, bool is_crisp) {
  FT_Int32 color = job->face->has_color ? FT_LOAD_COLOR : 0;
  if (has_only_bitmaps(job)) return color;
  // Light hinting moves points vertically only, so the shaped advances stay true.
  FT_Int32 hinting = is_crisp ? FT_LOAD_NO_HINTING : FT_LOAD_TARGET_LIGHT;
  return color | hinting | FT_LOAD_NO_BITMAP;
}

static bool keep_painted(lun_outlines *outlines, const lun_color_glyph *glyph, lun_glyph_bitmap *bitmap) {
  free(outlines->painted);
  outlines->painted = glyph->pixels;
  *bitmap = glyph->bitmap;
  return glyph->pixels != NULL;
}

bool lun_raster_glyph(lun_rasteriser *job, lun_glyph_request request, lun_glyph_bitmap *bitmap) {
  if (!*job->outlines && !open_outlines(job)) return false;
  if (!set_size(job, request.size)) return false;
  FT_Face outlines = (*job->outlines)->face;
  if (job->face->has_color) {
    lun_color_glyph glyph = lun_paint_color_glyph(job, outlines, request);
    if (glyph.is_found) return keep_painted(*job->outlines, &glyph, bitmap);
  }
  if (failed(job, FT_Load_Glyph(outlines, request.glyph, load_flags(job, request.is_crisp)))) return false;
  FT_GlyphSlot slot = outlines->glyph;
  if (slot->format == FT_GLYPH_FORMAT_BITMAP) {
    float own_size = outlines->size->metrics.y_ppem;
    if (request.outline.width != 0 || own_size == 0) return false; // a bitmap has no edge to stroke
    return describe(&slot->bitmap, slot->bitmap_left, slot->bitmap_top, request.size / own_size, bitmap);
  }
  if (slot->format != FT_GLYPH_FORMAT_OUTLINE || is_too_large(&slot->outline)) return false;
  if (request.synthetic_bold)
    FT_Outline_EmboldenXY(&slot->outline, (FT_Pos)(request.size * ONE_26_6 / BOLD_DIVISOR), 0);
  if (request.synthetic_italic) FT_Outline_Transform(&slot->outline, &ITALIC_SHEAR);
  FT_Outline_Translate(&slot->outline, (FT_Pos)(request.shift * ONE_26_6), 0);
  FT_Render_Mode mode = request.is_crisp ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_LIGHT;
  if (request.outline.width > 0) return stroke(job, slot, request.outline, mode, bitmap);
  if (failed(job, FT_Render_Glyph(slot, mode))) return false;
  return describe(&slot->bitmap, slot->bitmap_left, slot->bitmap_top, 1, bitmap);
}
