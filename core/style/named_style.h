// The styles that a layer of the theme has by name. A game uses few of the built-in ones, so each of those
// stays as JSON until it is first looked up.
#pragma once

#include "style/style.h"

// Gives NULL if the layer has no style of that name. False when out of memory.
bool lun_layer_style(lun_styles *styles, const lun_theme_layer *layer, lun_string *name, lun_style **style);
// Takes over the caller's reference to `style`, which is NULL if there was no memory for it.
bool lun_layer_set_style(lun_styles *styles, const lun_theme_layer *layer, lun_string *name, lun_style *style,
                         lun_error *error);
