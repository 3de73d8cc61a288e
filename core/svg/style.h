// The properties of an element, with inheritance worked out.
#pragma once

#include "svg/document.h"

typedef enum lun_svg_property {
  LUN_SVG_FONT_SIZE_PROPERTY, // first, since other lengths may be in ems
  LUN_SVG_COLOR,
  LUN_SVG_FILL,
  LUN_SVG_FILL_OPACITY,
  LUN_SVG_FILL_RULE,
  LUN_SVG_STROKE,
  LUN_SVG_STROKE_OPACITY,
  LUN_SVG_STROKE_WIDTH,
  LUN_SVG_STROKE_CAP,
  LUN_SVG_STROKE_JOIN,
  LUN_SVG_MITER_LIMIT,
  LUN_SVG_DASHES,
  LUN_SVG_DASH_OFFSET,
  LUN_SVG_CLIP_RULE,
  LUN_SVG_VISIBILITY,
  LUN_SVG_PAINT_ORDER,
  LUN_SVG_SHAPE_RENDERING,
  // The rest are not inherited.
  LUN_SVG_DISPLAY,
  LUN_SVG_OPACITY,
  LUN_SVG_TRANSFORM,
  LUN_SVG_TRANSFORM_ORIGIN,
  LUN_SVG_CLIP_PATH,
  LUN_SVG_MASK,
  LUN_SVG_MASK_TYPE,
  LUN_SVG_OVERFLOW,
  LUN_SVG_BLEND_MODE,
  LUN_SVG_ISOLATION,
  LUN_SVG_STOP_COLOR,
  LUN_SVG_STOP_OPACITY,
  // These change the picture, but are supported only with the value that does nothing.
  LUN_SVG_FILTER,
  LUN_SVG_MARKER,
  LUN_SVG_MARKER_START,
  LUN_SVG_MARKER_MIDDLE,
  LUN_SVG_MARKER_END,
  LUN_SVG_VECTOR_EFFECT,
  LUN_SVG_TRANSFORM_BOX,
  LUN_SVG_COLOR_INTERPOLATION,
  // The same, but attributes of these names are something else.
  LUN_SVG_PATH_DATA,
  LUN_SVG_ROTATE,
  LUN_SVG_SCALE,
  LUN_SVG_TRANSLATE,
  LUN_SVG_MASK_IMAGE,
  LUN_SVG_PROPERTY_COUNT
} lun_svg_property;

extern const char *const lun_svg_property_names[LUN_SVG_PROPERTY_COUNT];

typedef struct lun_svg_paint {
  uint32_t server;        // a gradient, or LUN_SVG_NOTHING
  lun_vector_color color; // also where the server cannot be used; "none" is a clear colour
} lun_svg_paint;

typedef struct lun_svg_inherited {
  uint32_t scope; // the innermost that has custom properties
  float font_size;
  lun_vector_color color; // is current until the file sets it
  lun_svg_paint fill, stroke;
  float fill_opacity, stroke_opacity;
  lun_fill_rule fill_rule, clip_rule;
  lun_stroke_style line;
  bool is_hidden, strokes_first, is_crisp;
} lun_svg_inherited;

typedef struct lun_svg_style {
  lun_svg_inherited inherited;
  bool is_left_out, overflows, is_isolated, masks_by_alpha;
  float opacity, stop_opacity;
  lun_transform transform;
  lun_point origin; // of the transform
  uint32_t clip_path, mask;
  lun_composite_mode blend;
  lun_vector_color stop_color;
} lun_svg_style;

// Gives each node the declarations that win among its attributes, the style sheets and its own `style`.
void lun_svg_cascade(lun_svg_document *document);
lun_svg_style lun_svg_style_of(lun_svg_document *document, uint32_t element, const lun_svg_inherited *parent);
// The same, inheriting from where the element stands in the file, as gradients, clips and masks do.
lun_svg_style lun_svg_style_in_place(lun_svg_document *document, uint32_t element);

// The file's own `color`, where it sets one, is what "currentColor" means.
static inline lun_vector_color lun_svg_resolve(const lun_svg_style *style, lun_vector_color color) {
  return color.is_current ? style->inherited.color : color;
}
