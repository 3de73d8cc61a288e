// Draws glyphs of one size and one coat, from the atlas.
#pragma once

#include "paint/brush.h"
#include "text/glyph.h"
#include "text/style.h"

// Small glyphs are drawn at several positions within a pixel, which keeps their spacing even.
enum { LUN_PHASES = 4 };

typedef enum lun_coat { LUN_COAT_SHADOW, LUN_COAT_OUTLINE, LUN_COAT_FILL, LUN_COAT_COUNT } lun_coat;

static inline bool lun_has_coat(const lun_text_paint *ink, lun_coat coat) {
  if (coat == LUN_COAT_SHADOW) return lun_alpha(ink->shadow.color);
  if (coat == LUN_COAT_OUTLINE) return ink->outline.width > 0;
  return !(ink->outline.is_hollow && ink->outline.width > 0);
}

typedef struct lun_pen {
  lun_painter *painter;
  uint32_t shape;
  lun_color color;
  lun_color letter;      // of an outline: white if an opaque letter lies over it
  float em, raster_size; // pixels
  float stretch;         // of a glyph that is rasterised at another size than it is laid out
  float steps_a_pixel;
  unsigned half_step; // half a pixel if it keeps to whole ones, or else 0
  lun_coat coat;
  lun_outline outline; // in the raster's pixels, as `blur` is
  float blur;
  uint64_t key;
  bool has_capped_outline, has_capped_blur;
} lun_pen;

// `scale` is how much the text was shrunk. False if it is too small to see.
bool lun_pen_start(lun_pen *pen, lun_painter *painter, const lun_text_style *style, float scale,
                   lun_coat coat);

// A position in pixels, as a count of the smallest steps that the pen takes.
static inline int lun_pen_steps(const lun_pen *pen, float x) {
  return (int)(((unsigned)lrintf(x * pen->steps_a_pixel) + pen->half_step) &
               ~(pen->half_step ? LUN_PHASES - 1U : 0));
}

// Below, `glyph` is a look times LUN_PHASES, plus a phase. A quad is at the origin, and the functions that
// make one return false if there is nothing to draw.

// Whether the atlas lacks the glyph. If so, `order` says how to make it.
bool lun_pen_lacks(const lun_pen *pen, uint32_t glyph, lun_glyph_order *order);
bool lun_pen_quad(const lun_pen *pen, const lun_atlas_entry *entry, lun_quad *quad);

// While a glyph is waited for, the same one is shown from the pen that last drew it at about that size.
// `stand_ins` remembers those pens.
void lun_pen_offer_stand_in(const lun_pen *pen, uint32_t glyph, lun_memo *stand_ins);
bool lun_pen_stand_in_quad(const lun_pen *pen, uint32_t glyph, const lun_memo *stand_ins, lun_quad *quad);
