#include "access/effective.h"

static bool is_between(lun_property property, lun_property first, lun_property last) {
  return property >= first && property <= last;
}

static bool arranges_children(lun_property property) {
  switch (property) {
  case LUN_P_layout:
  case LUN_P_direction:
  case LUN_P_wrap:
  case LUN_P_justify:
  case LUN_P_align:
  case LUN_P_align_content:
  case LUN_P_gap:
  case LUN_P_columns:
  case LUN_P_rows: return true;
  default: return false;
  }
}

// A span in a line of text has no box to size, place or decorate, and no lines of its own.
static bool needs_box(lun_property property) {
  switch (property) {
  case LUN_P_aspect_ratio: // these three can take it out of the line
  case LUN_P_aspect_fit:
  case LUN_P_position:
  case LUN_P_visible:
  case LUN_P_opacity:
  case LUN_P_filter: return false;
  default:
    return is_between(property, LUN_P_width, LUN_P_z) ||
           is_between(property, LUN_P_border_width, LUN_P_clip) ||
           is_between(property, LUN_P_saturation, LUN_P_perspective) ||
           is_between(property, LUN_P_src, LUN_P_parameters) ||
           is_between(property, LUN_P_vertical_align, LUN_P_reveal);
  }
}

static bool has(const lun_property_set *given, lun_property property) {
  return lun_property_set_has(given, property);
}

// A style may bring whatever another property is waiting for.
static bool has_style(const lun_property_set *given) {
  return has(given, LUN_P_base_style) || has(given, LUN_P_style) || has(given, LUN_P_styles);
}

static bool check_text(lun_kind kind, lun_property_set given, lun_error *error) {
  bool may_have_box = kind == LUN_KIND_TEXT || has(&given, LUN_P_position) || has(&given, LUN_P_aspect_fit) ||
                      has_style(&given);
  LUN_TAKE_EACH_PROPERTY (property, &given) {
    const char *name = lun_properties[property].name;
    if (arranges_children(property))
      return LUN_FAIL(
          error, "%s: has no effect on ui.%s, whose content runs in lines; see text_align and line_break",
          name, lun_kind_names[kind]);
    if (!may_have_box && needs_box(property))
      return LUN_FAIL(error, "%s: has no effect on ui.span, which has no box; put its text in a ui.view",
                      name);
  }
  return true;
}

// With no background, a box is taken to be waiting for its `src`.
static bool check_fill(lun_kind kind, const lun_property_set *given, lun_error *error) {
  if (!has(given, LUN_P_fill) && !has(given, LUN_P_amount)) return true;
  bool is_plain_box = kind <= LUN_KIND_GRID && has(given, LUN_P_background);
  if (!is_plain_box || has(given, LUN_P_src) || has_style(given)) return true;
  return LUN_FAIL(error,
                  "%s: shows a part of an image, and has no effect on a background; give the view a `src`",
                  has(given, LUN_P_fill) ? "fill" : "amount");
}

bool lun_check_effective(lun_kind kind, const lun_property_set *given, lun_error *error) {
  if (kind == LUN_KIND_TEXT || kind == LUN_KIND_SPAN) return check_text(kind, *given, error);
  return check_fill(kind, given, error);
}

bool lun_check_effective_on(const lun_view *view, lun_property property, lun_error *error) {
  if (!lun_is_text_or_span(view)) return true;
  if (arranges_children(property))
    return LUN_FAIL(error, "has no effect on ui.%s, whose content runs in lines", lun_kind_names[view->kind]);
  if (view->kind == LUN_KIND_SPAN && needs_box(property) && lun_is_inline(view))
    return LUN_FAIL(error, "has no effect on ui.span, which has no box");
  return true;
}
