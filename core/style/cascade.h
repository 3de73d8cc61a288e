// Works out a style's values. From weakest to strongest: the defaults, the theme's style for the kind
// of view, `style`, the view's own properties. Each of these is followed by its own state styles.
#pragma once

#include "style/style.h"

bool lun_cascade_init(lun_styles *styles);
// The values are cached in the style. NULL when out of memory.
lun_props *lun_cascade(lun_styles *styles, lun_style *style, unsigned state);
// What the outermost views of a private theme inherit before anything that is around them, since the canvas,
// which holds the theme's text colour, is not theirs. Only its `declared` properties count.
const lun_props *lun_cascade_inherited(lun_styles *styles, lun_private_theme *theme);
// Whether the property has another value in each.
bool lun_props_differ(const lun_props *a, const lun_props *b, lun_property property);
// The properties whose values differ.
lun_property_set lun_props_compare(const lun_props *a, const lun_props *b);

// Only these can differ between two props of one kind of view.
static inline lun_property_set lun_declared_in_either(const lun_props *a, const lun_props *b) {
  lun_property_set declared = a->declared;
  for (size_t i = 0; i < LUN_COUNT(declared.words); i++) declared.words[i] |= b->declared.words[i];
  return declared;
}
