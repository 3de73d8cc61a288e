#include "svg/elements.h"

#include "svg/shapes.h"
#include "svg/values.h"

enum { DEEPEST_NESTING = 64 };

// What an element gets from the one that draws it.
typedef struct context {
  lun_svg_document *document;
  lun_drawing *drawing;
  lun_work_budget *budget;
  const lun_svg_style *style;
  lun_transform transform;
  uint32_t root; // which fills the picture
  uint32_t user; // the <use> that draws it, or LUN_SVG_NOTHING
  int depth;
  bool is_clip; // shapes are only filled, and in white
} context;

// Returns the element's bounds in its parent's space.
static lun_box draw_element(const context *parent, uint32_t element);

// Unlike lun_transform_box, it keeps a box that is only a line.
static lun_box transform_bounds(lun_transform transform, lun_box box) {
  if (box.x0 > box.x1) return LUN_EMPTY_BOX;
  lun_box moved = LUN_EMPTY_BOX;
  for (int corner = 0; corner < 4; corner++) {
    lun_point point = {corner % 2 ? box.x1 : box.x0, corner / 2 ? box.y1 : box.y0};
    moved = lun_box_including(moved, lun_transform_point(transform, point));
  }
  return moved;
}

static void add_command(const context *at, lun_draw_command command, uint32_t first_step) {
  command.first_step = first_step;
  command.step_count = at->drawing->steps.count - first_step;
  command.transform = at->transform;
  command.is_crisp = at->style->inherited.is_crisp;
  (void)LUN_WORK_PUSH(at->budget, at->drawing->commands, command);
}

static void fill_in_white(const context *at, lun_fill_rule rule, uint32_t first_step) {
  lun_shading white = lun_solid_shading((lun_vector_color){.color = LUN_WHITE}, 1);
  add_command(at, (lun_draw_command){.kind = LUN_COMMAND_FILL, .rule = rule, .shading = white}, first_step);
}

// Of the top layer, only what is in the box stays.
static void clip_to_box(const context *at, lun_box box) {
  uint32_t first_step = at->drawing->steps.count;
  lun_drawing_push(at->budget, at->drawing);
  if (!lun_box_is_empty(box)) {
    lun_add_rectangle(&(lun_path_builder){.budget = at->budget, .steps = &at->drawing->steps}, box,
                      (lun_point){0, 0});
    fill_in_white(at, LUN_NONZERO, first_step);
  }
  lun_drawing_pop(at->budget, at->drawing, LUN_COMPOSITE_DESTINATION_IN, 1);
}

// With `pathLength`, dashes are measured as if the path were that long.
static void rescale_dashes(const context *at, uint32_t element, lun_vector_path path, lun_box bounds,
                           lun_stroke_style *line) {
  float stated = line->dash_count ? lun_svg_length(at->document, element, "pathLength", 0, 0, 0) : 0;
  if (stated <= 0) return;
  lun_polygon flat = {0};
  lun_flatten(at->budget, path, (bounds.x1 - bounds.x0 + bounds.y1 - bounds.y0) * 1e-5F, 0, &flat);
  float ratio = (float)fmin(lun_polygon_length(&flat) / stated, 1e9);
  lun_polygon_free(at->budget->heap, &flat);
  for (uint32_t i = 0; i < line->dash_count; i++) line->dashes[i] *= ratio;
  line->dash_offset *= ratio;
}

// It is not inlined, so that its commands take no room on the stack while groups nest.
static LUN_NOINLINE lun_box draw_shape(const context *at, uint32_t element, uint32_t first_step) {
  const lun_svg_inherited *look = &at->style->inherited;
  lun_vector_path path = lun_drawing_path_from(at->drawing, first_step);
  lun_box bounds = lun_vector_path_bounds(path);
  if (!path.count || look->is_hidden || lun_work_has_failed(at->budget)) return bounds;
  if (at->is_clip) {
    fill_in_white(at, look->clip_rule, first_step);
    return bounds;
  }
  lun_draw_command fill = {.kind = LUN_COMMAND_FILL, .rule = look->fill_rule};
  lun_draw_command stroke = {.kind = LUN_COMMAND_STROKE, .stroke = look->line};
  bool is_filled = lun_svg_shading_of(at->document, at->style, look->fill, bounds, &fill.shading);
  bool is_stroked = look->line.width > 0 &&
                    lun_svg_shading_of(at->document, at->style, look->stroke, bounds, &stroke.shading);
  fill.shading.opacity = look->fill_opacity;
  stroke.shading.opacity = look->stroke_opacity;
  if (is_stroked) rescale_dashes(at, element, path, bounds, &stroke.stroke);
  if (is_filled && !look->strokes_first) add_command(at, fill, first_step);
  if (is_stroked) add_command(at, stroke, first_step);
  if (is_filled && look->strokes_first) add_command(at, fill, first_step);
  return bounds;
}

// An exporter's own data comes first in a <switch>, under an extension that only it has.
static bool meets_conditions(lun_svg_document *document, uint32_t element) {
  const char *languages = lun_svg_attribute(document, element, "systemLanguage");
  return !lun_svg_attribute(document, element, "requiredExtensions") &&
         (!languages || strstr(languages, "en"));
}

static bool is_never_drawn(lun_svg_document *document, uint32_t element) {
  static const char *const names[] = {"defs",           "title",          "desc",   "metadata", "style",
                                      "clipPath",       "mask",           "filter", "pattern",  "marker",
                                      "linearGradient", "radialGradient", "symbol", "stop",     "view",
                                      "font",           "color-profile"};
  const char *name = lun_svg_name(document, element);
  if (!lun_work_spend(&document->budget, (int64_t)(LUN_COUNT(names) + strlen(name)))) return true;
  for (size_t i = 0; i < LUN_COUNT(names); i++)
    if (strcmp(name, names[i]) == 0) return true;
  return strchr(name, ':') != NULL; // an editor's own
}

static lun_box draw_children(const context *at, uint32_t element) {
  context inner = *at;
  inner.user = LUN_SVG_NOTHING;
  lun_box bounds = LUN_EMPTY_BOX;
  LUN_EACH_XML_CHILD(child, &at->document->xml, element) {
    if (lun_work_has_failed(at->budget)) break;
    if (is_never_drawn(at->document, child) || !meets_conditions(at->document, child)) continue;
    bounds = lun_box_union(bounds, draw_element(&inner, child));
    if (lun_svg_is(at->document, element, "switch")) break;
  }
  return bounds;
}

static float length_of(const context *at, uint32_t element, const char *name, int axis, float otherwise) {
  float whole = lun_svg_whole(at->document, axis);
  return lun_svg_length(at->document, element, name, whole, at->style->inherited.font_size, otherwise);
}

// Draws the children of an <svg> or a <symbol> into that box.
static lun_box draw_in_viewport(const context *at, uint32_t element, lun_box viewport) {
  lun_svg_document *document = at->document;
  lun_box view_box;
  if (!lun_svg_view_box(document, element, &view_box))
    view_box = lun_box_moved(viewport, -viewport.x0, -viewport.y0);
  if (lun_box_is_empty(view_box)) return LUN_EMPTY_BOX;
  lun_transform fit = lun_svg_fit(document, element, view_box, viewport);
  context inner = *at;
  inner.transform = lun_compose(at->transform, fit);
  lun_point outer_size = document->viewport;
  document->viewport = (lun_point){view_box.x1 - view_box.x0, view_box.y1 - view_box.y0};
  lun_box bounds = draw_children(&inner, element);
  document->viewport = outer_size;
  return transform_bounds(fit, bounds);
}

static lun_box draw_nested(const context *at, uint32_t element) {
  float size[2];
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    const char *name = axis == LUN_X ? "width" : "height";
    size[axis] = length_of(at, element, name, axis, lun_svg_whole(at->document, axis));
    if (at->user != LUN_SVG_NOTHING) size[axis] = length_of(at, at->user, name, axis, size[axis]);
  }
  lun_box viewport =
      lun_box_moved((lun_box){0, 0, size[LUN_X], size[LUN_Y]}, length_of(at, element, "x", LUN_X, 0),
                    length_of(at, element, "y", LUN_Y, 0));
  if (at->style->overflows) return draw_in_viewport(at, element, viewport);
  lun_drawing_push(at->budget, at->drawing);
  lun_box bounds = draw_in_viewport(at, element, viewport);
  clip_to_box(at, viewport);
  lun_drawing_pop(at->budget, at->drawing, LUN_COMPOSITE_SOURCE_OVER, 1);
  return bounds;
}

static lun_box draw_used(const context *at, uint32_t element) {
  uint32_t used = lun_svg_linked(at->document, element);
  if (used == LUN_SVG_NOTHING ||
      (is_never_drawn(at->document, used) && !lun_svg_is(at->document, used, "symbol")))
    return LUN_EMPTY_BOX;
  context inner = *at;
  inner.user = element;
  return draw_element(&inner, used);
}

static lun_box draw_content(const context *at, uint32_t element) {
  lun_svg_document *document = at->document;
  uint32_t first_step = at->drawing->steps.count;
  if (element == at->root)
    return draw_in_viewport(at, element, (lun_box){0, 0, document->svg->width, document->svg->height});
  if (lun_svg_add_outline(document, element, at->style->inherited.font_size))
    return draw_shape(at, element, first_step);
  if (lun_svg_is(document, element, "use")) return draw_used(at, element);
  if (lun_svg_is(document, element, "svg") || lun_svg_is(document, element, "symbol"))
    return draw_nested(at, element);
  if (lun_svg_is(document, element, "g") || lun_svg_is(document, element, "a") ||
      lun_svg_is(document, element, "switch"))
    return draw_children(at, element);
  lun_svg_note(document, "<%.30s>", lun_svg_name(document, element));
  return LUN_EMPTY_BOX;
}

// Marks the element as being drawn, unless it is already or lies too deep.
static bool enter(context *at, uint32_t element) {
  lun_svg_node *node = &at->document->nodes.items[element];
  if (node->is_being_drawn || at->depth == DEEPEST_NESTING) {
    if (node->is_being_drawn)
      lun_svg_note(at->document, "an element that refers to itself");
    else
      lun_svg_note(at->document, "elements more than %d deep", DEEPEST_NESTING);
    return false;
  }
  at->depth++;
  node->is_being_drawn = true;
  return true;
}

static void leave(const context *at, uint32_t element) {
  at->document->nodes.items[element].is_being_drawn = false;
}

static lun_transform units_of(const context *at, uint32_t element, const char *name, lun_box bounds) {
  bool is_relative = lun_svg_attribute_is(at->document, element, name, "objectBoundingBox");
  return is_relative ? lun_compose(at->transform, lun_unit_to_box(bounds)) : at->transform;
}

// These two cut the top layer, in which an element with those bounds has been drawn.
static void apply_clip(const context *clipped, uint32_t clip, lun_box bounds) {
  context at = *clipped;
  if (!lun_svg_is(at.document, clip, "clipPath") || !enter(&at, clip)) return;
  lun_svg_style style = lun_svg_style_in_place(at.document, clip);
  apply_clip(&at, style.clip_path, bounds);
  at.style = &style;
  at.is_clip = true;
  at.transform = lun_compose(at.transform, style.transform);
  at.transform = units_of(&at, clip, "clipPathUnits", bounds);
  lun_drawing_push(at.budget, at.drawing);
  draw_children(&at, clip);
  lun_drawing_pop(at.budget, at.drawing, LUN_COMPOSITE_DESTINATION_IN, 1);
  leave(&at, clip);
}

static lun_box mask_region(const context *at, uint32_t mask, lun_box bounds) {
  static const char *const names[] = {"x", "y", "width", "height"};
  static const float defaults[] = {-0.1F, -0.1F, 1.2F, 1.2F};
  bool is_in_user_space = lun_svg_attribute_is(at->document, mask, "maskUnits", "userSpaceOnUse");
  float given[4];
  for (int i = 0; i < 4; i++) {
    float whole = is_in_user_space ? lun_svg_whole(at->document, i % 2) : 1;
    given[i] = lun_svg_length(at->document, mask, names[i], whole, LUN_SVG_FONT_SIZE, defaults[i] * whole);
  }
  lun_box region = {given[0], given[1], given[0] + given[2], given[1] + given[3]};
  if (is_in_user_space) return region;
  return lun_box_is_empty(bounds) ? LUN_EMPTY_BOX : transform_bounds(lun_unit_to_box(bounds), region);
}

static void apply_mask(const context *masked, uint32_t mask, lun_box bounds) {
  context at = *masked;
  if (!lun_svg_is(at.document, mask, "mask") || !enter(&at, mask)) return;
  lun_svg_style style = lun_svg_style_in_place(at.document, mask);
  clip_to_box(&at, mask_region(&at, mask, bounds));
  at.style = &style;
  at.transform = units_of(&at, mask, "maskContentUnits", bounds);
  lun_drawing_push(at.budget, at.drawing);
  draw_children(&at, mask);
  lun_drawing_pop(at.budget, at.drawing,
                  style.masks_by_alpha ? LUN_COMPOSITE_DESTINATION_IN : LUN_COMPOSITE_LUMINANCE_MASK, 1);
  leave(&at, mask);
}

// A layer that holds one shape and is only faded comes to the same as that shape, faded.
static void end_layer(const context *at, uint32_t push, lun_composite_mode mode, float opacity) {
  lun_draw_command *commands = at->drawing->commands.items;
  bool has_one_shape = !lun_work_has_failed(at->budget) && at->drawing->commands.count == push + 2;
  if (!has_one_shape || mode != LUN_COMPOSITE_SOURCE_OVER) {
    lun_drawing_pop(at->budget, at->drawing, mode, opacity);
    return;
  }
  commands[push] = commands[push + 1];
  commands[push].shading.opacity *= opacity;
  at->drawing->commands.count--;
}

static lun_box draw_styled(context at, uint32_t element, const lun_svg_style *style) {
  if (style->is_left_out || !enter(&at, element)) return LUN_EMPTY_BOX;
  at.style = style;
  lun_transform own = style->transform;
  if (lun_svg_is(at.document, element, "use"))
    own = lun_compose(
        own, lun_translation(length_of(&at, element, "x", LUN_X, 0), length_of(&at, element, "y", LUN_Y, 0)));
  at.transform = lun_compose(at.transform, own);
  float opacity = at.is_clip ? 1 : style->opacity;
  lun_composite_mode mode = at.is_clip ? LUN_COMPOSITE_SOURCE_OVER : style->blend;
  bool has_layer = opacity < 1 || mode != LUN_COMPOSITE_SOURCE_OVER || style->clip_path || style->mask ||
                   style->is_isolated;
  uint32_t push = at.drawing->commands.count;
  if (has_layer) lun_drawing_push(at.budget, at.drawing);
  lun_box bounds = draw_content(&at, element);
  apply_clip(&at, style->clip_path, bounds);
  if (!at.is_clip) apply_mask(&at, style->mask, bounds);
  if (has_layer) end_layer(&at, push, mode, opacity);
  leave(&at, element);
  return transform_bounds(own, bounds);
}

static lun_box draw_element(const context *parent, uint32_t element) {
  lun_svg_style style = lun_svg_style_of(parent->document, element, &parent->style->inherited);
  return draw_styled(*parent, element, &style);
}

lun_box lun_svg_draw_root(lun_svg_document *document, uint32_t root) {
  lun_svg_style style = lun_svg_style_in_place(document, root);
  if (root != 0) style.is_left_out = false; // a sheet of icons hides its parts from the page that holds it
  context outermost = {.document = document,
                       .drawing = &document->svg->drawing,
                       .budget = &document->budget,
                       .transform = LUN_IDENTITY,
                       .root = root};
  return draw_styled(outermost, root, &style);
}
