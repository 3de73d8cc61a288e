// Keeps a view's computed values current, and turns each change into the stages that it dirties.
#pragma once

#include "style/cascade.h"
#include "view/override.h"
#include "view/tree.h"

void lun_restyle_new(lun_tree *tree, lun_view *view);
// Takes `disabled` and the text style from the ancestors, which must be current.
void lun_restyle_inherited(lun_tree *tree, lun_view *view);
// After a change of fonts or language.
void lun_restyle_text(lun_tree *tree);
void lun_restyle_for_language(lun_tree *tree, bool is_rtl);
// After a change of theme.
void lun_restyle_all(lun_tree *tree);
// After a change of the mod's private theme.
void lun_restyle_made_by(lun_tree *tree, const lun_package *package);

void lun_view_set_state(lun_tree *tree, lun_view *view, unsigned state, bool on);
// Declares one style property, or (NULL) removes it. False when out of memory.
bool lun_view_declare(lun_tree *tree, lun_view *view, lun_property property,
                      const lun_declaration *declaration);
// Declares several that choose no styles, sorted by property, without making a style for each step on the
// way.
bool lun_view_declare_all(lun_tree *tree, lun_view *view, const lun_declaration *declarations,
                          uint32_t count);
// An animation shows this value in place of the declared one, until it ends the override.
void lun_view_override(lun_tree *tree, lun_view *view, lun_property property, lun_datum datum);
void lun_view_end_override(lun_tree *tree, lun_view *view, lun_property property);
// The values that an inherited property comes from, for this view.
const lun_props *lun_inherit(const lun_tree *tree, const lun_view *view, lun_property property);
// The same for a view that does not declare the property itself.
const lun_props *lun_inherit_from_above(const lun_tree *tree, const lun_view *view, lun_property property);

// If it is an outermost view of a private theme, what that theme puts between it and its parent; or NULL.
static inline const lun_props *lun_theme_above(const lun_view *view) {
  const lun_style *style = view->props->owner;
  if (!style->theme || (view->parent && view->parent->props->owner->theme == style->theme)) return NULL;
  return lun_cascade_inherited(style->styles, style->theme);
}

// The frame of its sprite that it shows, cut to its `source`.
lun_sprite_frame lun_view_frame(const lun_view *view);
// Its image changed size or pixels.
void lun_view_image_changed(lun_tree *tree, lun_view *view, bool resized);
