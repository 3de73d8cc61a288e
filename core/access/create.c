// Creating views from their settings.
#include "access/binding.h"

#include "access/effective.h"
#include "label/rich_text.h"
#include "style/theme.h"

lun_style *lun_share_constants(lun_tree *tree, lun_kind kind, lun_settings *settings,
                               const lun_package *package, lun_property_set *rest, lun_error *error) {
  lun_private_theme *theme = lun_private_theme_of(&tree->styles, package);
  lun_declaration declarations[LUN_PROPERTY_COUNT];
  uint32_t count = 0;
  bool ok = true;
  lun_property_set given = settings->given;
  LUN_TAKE_EACH_PROPERTY (property, &given) {
    if (!ok) break;
    lun_value value = settings->values[property];
    if (!lun_is_style(property) || lun_is_source(property, value)) {
      lun_property_set_add(rest, property);
    } else if (!lun_unsets(property, value)) {
      ok = (lun_property_applies(kind, property, error) &&
            lun_declare(&tree->styles, theme, property, value, &declarations[count], error)) ||
           LUN_FAIL_IN(error, "%s: ", lun_properties[property].name);
      count += ok;
      if (!ok) settings->refused = lun_properties[property].name;
    }
  }
  lun_style *style = ok ? lun_style_share_in(&tree->styles, theme, kind, declarations, count) : NULL;
  if (ok && !style) lun_out_of_memory(error);
  while (count) lun_declaration_release(&tree->styles, declarations[--count]);
  return style;
}

lun_view *lun_view_with_style(lun_tree *tree, lun_style *style, lun_package *package, lun_scope *scope,
                              lun_error *error) {
  // A template may have been compiled before its mod had a private theme.
  lun_private_theme *theme = lun_private_theme_of(&tree->styles, package);
  if (style->theme == theme)
    style->refs++;
  else
    style = lun_style_in_theme(&tree->styles, style, theme);
  lun_view *view = lun_view_allocate(tree, style, package, scope, error);
  if (!view || view->kind != LUN_KIND_EDIT || lun_view_set_text(tree, view, LUN_NIL_VALUE, error))
    return view;
  lun_view_destroy(tree, view);
  return NULL;
}

static bool set_each(lun_tree *tree, lun_view *view, const lun_settings *settings,
                     lun_property_set properties, lun_error *error) {
  LUN_TAKE_EACH_PROPERTY (property, &properties) {
    if (!lun_view_set(tree, view, property, settings->values[property], error)) return false;
    if (!lun_is_alive(view)) return LUN_FAIL(error, "the view's owner ended while it was being made");
  }
  return true;
}

lun_view *lun_view_create(lun_tree *tree, lun_kind kind, lun_settings *settings, lun_package *package,
                          lun_scope *scope, lun_error *error) {
  if (!lun_check_effective(kind, &settings->given, error)) return NULL;
  lun_property_set rest = {0};
  lun_style *style = lun_share_constants(tree, kind, settings, package, &rest, error);
  if (!style) return NULL;
  lun_view *view = lun_view_with_style(tree, style, package, scope, error);
  lun_style_release(&tree->styles, style);
  if (!view || set_each(tree, view, settings, rest, error)) return view;
  lun_view_destroy(tree, view);
  return NULL;
}
