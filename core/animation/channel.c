#include "animation/channel.h"

#include "layout/scroll.h"
#include "style/tokens.h"
#include "view/restyle.h"

static bool is_color(lun_property property) {
  lun_property_type type = lun_properties[property].type;
  return type == LUN_TYPE_COLOR || type == LUN_TYPE_FILL || type == LUN_TYPE_MASK;
}

bool lun_is_motion(lun_property property) {
  if (property == LUN_STATE_CHANNEL || property == LUN_P_opacity || property == LUN_P_amount) return false;
  bool is_filter = property >= LUN_P_saturation && property <= LUN_P_backdrop_blur;
  return !is_filter && !is_color(property) && lun_properties[property].type != LUN_TYPE_SHADOW;
}

static lun_blend blend_of_color(lun_color color) {
  float alpha = (float)lun_alpha(color) / 255;
  lun_blend blend = {.numbers[3] = alpha};
  for (int i = 0; i < 3; i++) blend.numbers[i] = (float)(color >> 8 * i & 255) * alpha;
  return blend;
}

static lun_goal goal_of_datum(lun_property property, lun_datum datum) {
  lun_goal goal = {.is_color = is_color(property), .is_blendable = true};
  switch (lun_properties[property].type) {
  case LUN_TYPE_COLOR: goal.pose.blend = blend_of_color(datum.color); break;
  case LUN_TYPE_FILL: goal.pose = (lun_pose){blend_of_color(datum.fill.color), datum.fill.gradient}; break;
  case LUN_TYPE_PATH:
  case LUN_TYPE_SHADOW: goal.pose.shape = datum.string; break;
  case LUN_TYPE_MASK:
    goal.is_blendable = !datum.fill.is_image;
    // No mask is as good as one that is opaque.
    goal.pose = (lun_pose){blend_of_color(LUN_WHITE), goal.is_blendable ? datum.fill.gradient : NULL};
    break;
  default:
    memcpy(goal.pose.blend.numbers, datum.numbers, lun_properties[property].size);
    for (int i = 0; i < 4; i++) goal.is_blendable &= goal.pose.blend.numbers[i] != LUN_AUTO;
  }
  return goal;
}

bool lun_goal_parse(lun_tree *tree, const lun_view *view, lun_property property, lun_value value,
                    lun_goal *goal, lun_error *error) {
  // A state or a scroll offset is parsed as a property that takes any colour, or any number.
  if (property == LUN_STATE_CHANNEL && value.type == LUN_STRING)
    property = LUN_P_tint;
  else if (property == LUN_STATE_CHANNEL || !lun_is_style(property))
    property = LUN_P_rotate;
  lun_declaration parsed = {.property = property};
  const lun_private_theme *theme = view ? view->props->owner->theme : NULL;
  if (!lun_parse_with_tokens(&tree->styles, theme, property, value, &parsed.datum, error)) return false;
  *goal = goal_of_datum(property, parsed.datum);
  lun_string_retain(goal->pose.shape);
  lun_declaration_release(&tree->styles, parsed);
  return goal->is_blendable || lun_expected(goal->is_color ? "a gradient" : "a number", value, error);
}

lun_goal lun_goal_of(const lun_tree *tree, const lun_view *view, const lun_props *props,
                     lun_property property) {
  if (!lun_is_style(property))
    return (lun_goal){.pose.blend.numbers = {(float)view->scroll->offset[property == LUN_P_scroll_y]},
                      .is_blendable = true};
  if (lun_properties[property].stages == LUN_STAGE_FONT && !lun_property_set_has(&props->declared, property))
    props = lun_inherit_from_above(tree, view, property);
  return goal_of_datum(property, lun_props_get(props, property));
}

lun_color lun_blend_color(lun_blend blend) {
  float alpha = lun_clamp(blend.numbers[3], 0, 1);
  if (!(alpha > 0)) return 0;
  lun_color color = (lun_color)(int)(alpha * 255 + 0.5F) << 24;
  for (int i = 0; i < 3; i++)
    color |= (lun_color)(int)(lun_clamp(blend.numbers[i] / alpha, 0, 255) + 0.5F) << 8 * i;
  return color;
}

lun_color lun_color_between(lun_color from, lun_color to, float share) {
  lun_blend blend = blend_of_color(from);
  lun_blend end = blend_of_color(to);
  for (int i = 0; i < 4; i++) blend.numbers[i] += (end.numbers[i] - blend.numbers[i]) * share;
  return lun_blend_color(blend);
}

void lun_match_corners(const lun_view *view, lun_blend *from, lun_blend *to) {
  float side = lun_min(view->size[LUN_X], view->size[LUN_Y]);
  for (int i = 0; i < 4; i++) {
    if (from->numbers[i] * to->numbers[i] >= 0) continue;
    float *percentage = from->numbers[i] < 0 ? &from->numbers[i] : &to->numbers[i];
    *percentage *= -side;
  }
}

lun_datum lun_blend_datum(lun_property property, lun_blend blend) {
  assert(lun_can_blend(property));
  lun_property_type type = lun_properties[property].type;
  lun_datum datum = {{0, 0}};
  if (type == LUN_TYPE_FILL) datum.fill.color = lun_blend_color(blend);
  if (type == LUN_TYPE_COLOR) datum.color = lun_blend_color(blend);
  if (is_color(property) || type == LUN_TYPE_SHADOW || type == LUN_TYPE_PATH) return datum;
  bool is_signed = type == LUN_TYPE_NUMBER || type == LUN_TYPE_LENGTH || type == LUN_TYPE_PAIR ||
                   type == LUN_TYPE_POINT || type == LUN_TYPE_MARGINS || type == LUN_TYPE_VECTOR ||
                   type == LUN_TYPE_REGION || type == LUN_TYPE_CORNERS || type == LUN_TYPE_ARC;
  float least = is_signed ? -LUN_LARGEST_NUMBER : 0;
  float most = type == LUN_TYPE_FRACTION ? 1 : LUN_LARGEST_NUMBER;
  // Adding zero turns a negative zero, which would compare unequal as a datum, into a positive one.
  for (size_t i = 0; i < lun_properties[property].size / sizeof(float); i++)
    datum.numbers[i] = lun_clamp(blend.numbers[i], least, most) + 0.0F;
  return datum;
}

lun_value lun_blend_value(lun_env *env, lun_blend blend, bool is_color) {
  char text[LUN_COLOR_TEXT_SIZE];
  if (!is_color) return lun_from_float(blend.numbers[0]);
  lun_color_format(lun_blend_color(blend), text);
  return lun_wrap(LUN_STRING, lun_intern_text(env, text));
}
