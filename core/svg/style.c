#include "svg/style.h"

#include "svg/values.h"
#include "svg/variables.h"

const char *const lun_svg_property_names[LUN_SVG_PROPERTY_COUNT] = {
    [LUN_SVG_FONT_SIZE_PROPERTY] = "font-size",
    [LUN_SVG_COLOR] = "color",
    [LUN_SVG_FILL] = "fill",
    [LUN_SVG_FILL_OPACITY] = "fill-opacity",
    [LUN_SVG_FILL_RULE] = "fill-rule",
    [LUN_SVG_STROKE] = "stroke",
    [LUN_SVG_STROKE_OPACITY] = "stroke-opacity",
    [LUN_SVG_STROKE_WIDTH] = "stroke-width",
    [LUN_SVG_STROKE_CAP] = "stroke-linecap",
    [LUN_SVG_STROKE_JOIN] = "stroke-linejoin",
    [LUN_SVG_MITER_LIMIT] = "stroke-miterlimit",
    [LUN_SVG_DASHES] = "stroke-dasharray",
    [LUN_SVG_DASH_OFFSET] = "stroke-dashoffset",
    [LUN_SVG_CLIP_RULE] = "clip-rule",
    [LUN_SVG_VISIBILITY] = "visibility",
    [LUN_SVG_PAINT_ORDER] = "paint-order",
    [LUN_SVG_SHAPE_RENDERING] = "shape-rendering",
    [LUN_SVG_DISPLAY] = "display",
    [LUN_SVG_OPACITY] = "opacity",
    [LUN_SVG_TRANSFORM] = "transform",
    [LUN_SVG_TRANSFORM_ORIGIN] = "transform-origin",
    [LUN_SVG_CLIP_PATH] = "clip-path",
    [LUN_SVG_MASK] = "mask",
    [LUN_SVG_MASK_TYPE] = "mask-type",
    [LUN_SVG_OVERFLOW] = "overflow",
    [LUN_SVG_BLEND_MODE] = "mix-blend-mode",
    [LUN_SVG_ISOLATION] = "isolation",
    [LUN_SVG_STOP_COLOR] = "stop-color",
    [LUN_SVG_STOP_OPACITY] = "stop-opacity",
    [LUN_SVG_FILTER] = "filter",
    [LUN_SVG_MARKER] = "marker",
    [LUN_SVG_MARKER_START] = "marker-start",
    [LUN_SVG_MARKER_MIDDLE] = "marker-mid",
    [LUN_SVG_MARKER_END] = "marker-end",
    [LUN_SVG_VECTOR_EFFECT] = "vector-effect",
    [LUN_SVG_TRANSFORM_BOX] = "transform-box",
    [LUN_SVG_COLOR_INTERPOLATION] = "color-interpolation",
    [LUN_SVG_PATH_DATA] = "d",
    [LUN_SVG_ROTATE] = "rotate",
    [LUN_SVG_SCALE] = "scale",
    [LUN_SVG_TRANSLATE] = "translate",
    [LUN_SVG_MASK_IMAGE] = "mask-image",
};

enum { STYLE_WORK = 32, DECLARATION_WORK = 8 };

static const lun_color BLACK = 0xff000000U;

// The place of the word in a list that ends with NULL, or -1.
static int scan_choice(const char **cursor, const char *const *words) {
  for (int i = 0; words[i]; i++)
    if (lun_svg_scan_word(cursor, words[i])) return i;
  return -1;
}

static bool scan_rule(const char **cursor, lun_fill_rule *rule) {
  static const char *const words[] = {[LUN_NONZERO] = "nonzero", [LUN_EVEN_ODD] = "evenodd", NULL};
  int choice = scan_choice(cursor, words);
  if (choice >= 0) *rule = (lun_fill_rule)choice;
  return choice >= 0;
}

static bool scan_line_end(const char **cursor, lun_svg_property property, lun_stroke_style *line) {
  static const char *const caps[] = {"butt", "round", "square", NULL};
  static const char *const joins[] = {"miter", "round", "bevel", NULL};
  bool is_cap = property == LUN_SVG_STROKE_CAP;
  int choice = scan_choice(cursor, is_cap ? caps : joins);
  if (choice >= 0) *(is_cap ? &line->cap : &line->join) = (uint32_t)choice;
  return choice >= 0;
}

static bool scan_blend_mode(const char **cursor, lun_composite_mode *mode) {
  // From LUN_COMPOSITE_PLUS on.
  static const char *const words[] = {"plus-lighter", "screen",     "overlay",    "darken",     "lighten",
                                      "color-dodge",  "color-burn", "hard-light", "soft-light", "difference",
                                      "exclusion",    "multiply",   "hue",        "saturation", "color",
                                      "luminosity",   NULL};
  int choice = scan_choice(cursor, words);
  if (choice >= 0) *mode = (lun_composite_mode)(LUN_COMPOSITE_PLUS + choice);
  return choice >= 0 || lun_svg_scan_word(cursor, "normal");
}

static bool scan_opacity(const char **cursor, float *opacity) {
  if (!lun_svg_scan_length(cursor, 1, 0, opacity)) return false;
  *opacity = lun_clamp(*opacity, 0, 1);
  return true;
}

static bool scan_paint(lun_svg_document *document, const char **cursor, lun_svg_paint *paint) {
  lun_svg_paint found = {0};
  bool has_server = lun_svg_scan_url(document, cursor, &found.server);
  bool is_whole = (has_server && !**cursor) || lun_svg_scan_word(cursor, "none") ||
                  lun_svg_scan_color(cursor, &found.color);
  if (is_whole) *paint = found;
  return is_whole;
}

static bool scan_dashes(const char **cursor, float whole, float em, lun_stroke_style *line) {
  line->dash_count = 0;
  if (lun_svg_scan_word(cursor, "none")) return true;
  uint32_t count = 0;
  for (; **cursor; count++)
    if (count == LUN_MOST_DASHES || !lun_svg_scan_length(cursor, whole, em, &line->dashes[count]) ||
        line->dashes[count] < 0)
      return false;
  line->dash_count = count;
  return true;
}

// A word for a side may come in either place.
static bool scan_origin(const lun_svg_document *document, const char **cursor, float em, lun_point *origin) {
  static const char *const sides[] = {"left", "top", "right", "bottom", NULL};
  float at[] = {document->viewport.x / 2, document->viewport.y / 2};
  for (int axis = LUN_X; axis <= LUN_Y && **cursor; axis++) {
    int side = scan_choice(cursor, sides);
    if (side >= 0)
      at[side % 2] = side < 2 ? 0 : lun_svg_whole(document, side % 2);
    else if (!lun_svg_scan_word(cursor, "center") &&
             !lun_svg_scan_length(cursor, lun_svg_whole(document, axis), em, &at[axis]))
      return false;
  }
  *origin = (lun_point){at[LUN_X], at[LUN_Y]};
  return true;
}

static bool apply_flag(lun_svg_property property, const char *text, lun_svg_style *style) {
  const char *stroke = strstr(text, "stroke");
  const char *fill = strstr(text, "fill");
  switch (property) {
  case LUN_SVG_VISIBILITY: style->inherited.is_hidden = !lun_svg_scan_word(&text, "visible"); return true;
  case LUN_SVG_PAINT_ORDER: style->inherited.strokes_first = stroke && (!fill || stroke < fill); return true;
  case LUN_SVG_SHAPE_RENDERING:
    style->inherited.is_crisp = lun_svg_scan_word(&text, "crispedges");
    return true;
  case LUN_SVG_DISPLAY: style->is_left_out = lun_svg_scan_word(&text, "none"); return true;
  case LUN_SVG_MASK_TYPE: style->masks_by_alpha = lun_svg_scan_word(&text, "alpha"); return true;
  case LUN_SVG_ISOLATION: style->is_isolated = lun_svg_scan_word(&text, "isolate"); return true;
  case LUN_SVG_OVERFLOW:
    style->overflows = lun_svg_scan_word(&text, "visible") || lun_svg_scan_word(&text, "auto");
    return true;
  default: return false;
  }
}

static bool scan_value(lun_svg_document *document, lun_svg_property property, const char **cursor,
                       lun_svg_style *style) {
  lun_svg_inherited *shared = &style->inherited;
  float whole = lun_svg_whole(document, LUN_SVG_DIAGONAL);
  float em = shared->font_size;
  lun_vector_color color;
  switch (property) {
  case LUN_SVG_COLOR:
    if (!lun_svg_scan_color(cursor, &color)) return false;
    shared->color = lun_svg_resolve(style, color);
    return true;
  case LUN_SVG_FILL: return scan_paint(document, cursor, &shared->fill);
  case LUN_SVG_FILL_OPACITY: return scan_opacity(cursor, &shared->fill_opacity);
  case LUN_SVG_FILL_RULE: return scan_rule(cursor, &shared->fill_rule);
  case LUN_SVG_STROKE: return scan_paint(document, cursor, &shared->stroke);
  case LUN_SVG_STROKE_OPACITY: return scan_opacity(cursor, &shared->stroke_opacity);
  case LUN_SVG_STROKE_WIDTH: return lun_svg_scan_length(cursor, whole, em, &shared->line.width);
  case LUN_SVG_STROKE_CAP:
  case LUN_SVG_STROKE_JOIN: return scan_line_end(cursor, property, &shared->line);
  case LUN_SVG_MITER_LIMIT: return lun_svg_scan_length(cursor, 0, 0, &shared->line.miter_limit);
  case LUN_SVG_DASHES: return scan_dashes(cursor, whole, em, &shared->line);
  case LUN_SVG_DASH_OFFSET: return lun_svg_scan_length(cursor, whole, em, &shared->line.dash_offset);
  case LUN_SVG_CLIP_RULE: return scan_rule(cursor, &shared->clip_rule);
  case LUN_SVG_OPACITY: return scan_opacity(cursor, &style->opacity);
  case LUN_SVG_TRANSFORM_ORIGIN: return scan_origin(document, cursor, em, &style->origin);
  case LUN_SVG_CLIP_PATH:
    return lun_svg_scan_word(cursor, "none") || lun_svg_scan_url(document, cursor, &style->clip_path);
  case LUN_SVG_MASK:
    return lun_svg_scan_word(cursor, "none") || lun_svg_scan_url(document, cursor, &style->mask);
  case LUN_SVG_BLEND_MODE: return scan_blend_mode(cursor, &style->blend);
  case LUN_SVG_STOP_COLOR: return lun_svg_scan_color(cursor, &style->stop_color);
  case LUN_SVG_STOP_OPACITY: return scan_opacity(cursor, &style->stop_opacity);
  case LUN_SVG_TRANSFORM_BOX: return lun_svg_scan_word(cursor, "view-box");
  case LUN_SVG_COLOR_INTERPOLATION:
    return lun_svg_scan_word(cursor, "srgb") || lun_svg_scan_word(cursor, "auto");
  default: return lun_svg_scan_word(cursor, "none");
  }
}

// False if the value is not supported. It is not inlined, so that its buffer takes no room on the stack while
// groups nest.
static LUN_NOINLINE bool apply_value(lun_svg_document *document, lun_svg_property property, const char *at,
                                     lun_svg_style *style) {
  char expanded[LUN_SVG_EXPANSION_SIZE];
  if (!lun_work_spend(&document->budget, DECLARATION_WORK + (int64_t)strlen(at))) return false;
  at = lun_svg_expand_variables(document, style->inherited.scope, at, expanded);
  if (!at) return false;
  if (property < LUN_SVG_DISPLAY && lun_svg_scan_word(&at, "inherit")) return true;
  if (apply_flag(property, at, style)) return true;
  if (property == LUN_SVG_TRANSFORM) return lun_svg_parse_transform(at, &style->transform);
  if (property != LUN_SVG_FONT_SIZE_PROPERTY) return scan_value(document, property, &at, style) && !*at;
  // Editors leave sizes such as "medium" on shapes, where they matter to nothing.
  float *size = &style->inherited.font_size;
  lun_svg_scan_length(&at, *size, *size, size);
  return true;
}

static void apply(lun_svg_document *document, lun_svg_declaration declaration, lun_svg_style *style) {
  lun_svg_property property = (lun_svg_property)declaration.property;
  const char *name = lun_svg_property_names[property];
  if (apply_value(document, property, declaration.value, style)) return;
  // Figma writes "fill: #f00; fill: color(display-p3 1 0 0)", for a reader to take the last that it knows.
  bool may_fall_back = declaration.fallback && property < LUN_SVG_FILTER;
  if (may_fall_back && apply_value(document, property, declaration.fallback, style)) return;
  if (property >= LUN_SVG_PATH_DATA)
    lun_svg_note(document, "'%s' in a style", name);
  else if (property >= LUN_SVG_FILTER)
    lun_svg_note(document, "'%s'", name);
  else
    lun_svg_note(document, "'%s: %.30s'", name, declaration.value);
}

lun_svg_style lun_svg_style_of(lun_svg_document *document, uint32_t element,
                               const lun_svg_inherited *parent) {
  lun_svg_style style = {.inherited = *parent,
                         .opacity = 1,
                         .stop_opacity = 1,
                         .transform = LUN_IDENTITY,
                         .blend = LUN_COMPOSITE_SOURCE_OVER,
                         .stop_color = {.color = BLACK}};
  const lun_svg_node *node = &document->nodes.items[element];
  lun_work_spend(&document->budget, STYLE_WORK);
  style.inherited.scope = lun_svg_enter_scope(document, parent->scope, element);
  for (uint32_t i = 0;
       i < node->declaration_count && !style.is_left_out && !lun_work_has_failed(&document->budget); i++)
    apply(document, document->declarations.items[node->first_declaration + i], &style);
  style.transform = lun_transform_about(style.transform, style.origin);
  return style;
}

lun_svg_style lun_svg_style_in_place(lun_svg_document *document, uint32_t element) {
  uint32_t ancestors[LUN_MAX_XML_DEPTH] = {element};
  int count = 1;
  for (; ancestors[count - 1] != 0; count++)
    ancestors[count] = document->xml.elements.items[ancestors[count - 1]].parent;
  lun_svg_style style = {.inherited = {.font_size = LUN_SVG_FONT_SIZE,
                                       .color = {.color = LUN_WHITE, .is_current = true},
                                       .fill = {.color = {.color = BLACK}},
                                       .fill_opacity = 1,
                                       .stroke_opacity = 1,
                                       .line = {.width = 1, .miter_limit = 4}}};
  while (count--) {
    lun_svg_inherited parent = style.inherited;
    style = lun_svg_style_of(document, ancestors[count], &parent);
  }
  return style;
}
