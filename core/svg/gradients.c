// Linear and radial gradients. One may take its stops and its attributes from another, through `href`.
#include "svg/shapes.h"

#include "svg/values.h"

enum { LONGEST_CHAIN = 16 };

typedef struct gradient {
  lun_svg_document *document;
  uint32_t chain[LONGEST_CHAIN]; // itself, and then each that it inherits from
  int count;
  bool is_in_user_space;
} gradient;

static bool is_gradient(const lun_svg_document *document, uint32_t element) {
  return lun_svg_is(document, element, "linearGradient") || lun_svg_is(document, element, "radialGradient");
}

// The nearest in the chain that has the attribute, or else the gradient itself.
static uint32_t owner_of(const gradient *job, const char *name) {
  for (int i = 0; i < job->count; i++)
    if (lun_svg_attribute(job->document, job->chain[i], name)) return job->chain[i];
  return job->chain[0];
}

static bool says(const gradient *job, const char *name, const char *value) {
  return lun_svg_attribute_is(job->document, owner_of(job, name), name, value);
}

static float whole_of(const gradient *job, int axis) {
  return job->is_in_user_space ? lun_svg_whole(job->document, axis) : 1;
}

static float length_of(const gradient *job, const char *name, int axis, float otherwise) {
  return lun_svg_length(job->document, owner_of(job, name), name, whole_of(job, axis), LUN_SVG_FONT_SIZE,
                        otherwise);
}

static void add_stops(lun_svg_document *document, uint32_t owner) {
  lun_svg_style parent = lun_svg_style_in_place(document, owner);
  float offset = 0;
  LUN_EACH_XML_CHILD(child, &document->xml, owner) {
    if (!lun_work_spend(&document->budget, 1)) return;
    if (!lun_svg_is(document, child, "stop")) continue;
    lun_svg_style style = lun_svg_style_of(document, child, &parent.inherited);
    offset = lun_clamp(lun_svg_length(document, child, "offset", 1, 0, 0), offset, 1);
    lun_color_stop stop = {.offset = offset, .color = lun_svg_resolve(&style, style.stop_color)};
    float alpha = (float)lun_alpha(stop.color.color) / 255 * style.stop_opacity;
    stop.color.color = (stop.color.color & 0xffffff) | lun_channel_byte(alpha) << 24;
    (void)LUN_WORK_PUSH(&document->budget, document->svg->drawing.stops, stop);
  }
}

// These two return false if the gradient has no length.
static bool place_linear(const gradient *job, lun_shading *shading) {
  lun_point from = {length_of(job, "x1", LUN_X, 0), length_of(job, "y1", LUN_Y, 0)};
  lun_point to = {length_of(job, "x2", LUN_X, whole_of(job, LUN_X)), length_of(job, "y2", LUN_Y, 0)};
  shading->kind = LUN_SHADING_LINEAR;
  shading->to_shape = lun_gradient_axis(from, to);
  return from.x != to.x || from.y != to.y;
}

static bool place_radial(const gradient *job, lun_shading *shading) {
  lun_circle outer = {.centre = {length_of(job, "cx", LUN_X, whole_of(job, LUN_X) / 2),
                                 length_of(job, "cy", LUN_Y, whole_of(job, LUN_Y) / 2)},
                      .radius = length_of(job, "r", LUN_SVG_DIAGONAL, whole_of(job, LUN_SVG_DIAGONAL) / 2)};
  lun_circle focus = {
      .centre = {length_of(job, "fx", LUN_X, outer.centre.x), length_of(job, "fy", LUN_Y, outer.centre.y)},
      .radius = length_of(job, "fr", LUN_SVG_DIAGONAL, 0)};
  shading->kind = LUN_SHADING_RADIAL;
  shading->to_shape = LUN_IDENTITY;
  shading->circles[0] = focus;
  shading->circles[1] = outer;
  return outer.radius > 0;
}

static lun_transform transform_of(const gradient *job, lun_box bounds) {
  const char *text =
      lun_svg_attribute(job->document, owner_of(job, "gradientTransform"), "gradientTransform");
  lun_transform own = LUN_IDENTITY;
  if (text && !lun_svg_parse_transform(text, &own))
    lun_svg_note(job->document, "gradientTransform=\"%.30s\"", text);
  return job->is_in_user_space ? own : lun_compose(lun_unit_to_box(bounds), own);
}

static bool read_gradient(const gradient *job, lun_box bounds, lun_shading *shading) {
  const lun_drawing *drawing = &job->document->svg->drawing;
  *shading =
      (lun_shading){.opacity = 1, .end = 1, .mixes_straight = true, .first_stop = drawing->stops.count};
  for (int i = 0; i < job->count && drawing->stops.count == shading->first_stop; i++)
    add_stops(job->document, job->chain[i]);
  shading->stop_count = drawing->stops.count - shading->first_stop;
  if (!shading->stop_count) return false;
  bool is_linear = lun_svg_is(job->document, job->chain[0], "linearGradient");
  if (!(is_linear ? place_linear(job, shading) : place_radial(job, shading))) {
    *shading = lun_solid_shading(drawing->stops.items[drawing->stops.count - 1].color, 1);
    return true;
  }
  if (says(job, "spreadMethod", "repeat")) shading->spread = LUN_SPREAD_REPEAT;
  if (says(job, "spreadMethod", "reflect")) shading->spread = LUN_SPREAD_REFLECT;
  shading->to_shape = lun_compose(transform_of(job, bounds), shading->to_shape);
  return true;
}

bool lun_svg_shading_of(lun_svg_document *document, const lun_svg_style *style, lun_svg_paint paint,
                        lun_box bounds, lun_shading *shading) {
  gradient job = {.document = document};
  for (uint32_t at = paint.server; job.count < LONGEST_CHAIN && is_gradient(document, at);
       at = lun_svg_linked(document, at))
    job.chain[job.count++] = at;
  if (job.count) {
    job.is_in_user_space = says(&job, "gradientUnits", "userSpaceOnUse");
    if (job.is_in_user_space || !lun_box_is_empty(bounds)) return read_gradient(&job, bounds, shading);
  } else if (paint.server != LUN_SVG_NOTHING) {
    lun_svg_note(document, "<%.30s>", lun_svg_name(document, paint.server));
  }
  *shading = lun_solid_shading(lun_svg_resolve(style, paint.color), 1);
  return lun_alpha(shading->color.color) > 0;
}
