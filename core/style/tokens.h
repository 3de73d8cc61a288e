// Looks up what the theme defines: "$name" tokens and named styles. Each `theme` is a private one that lies
// over the shared theme, or NULL.
#pragma once

#include "style/style.h"

static inline uint32_t lun_layer_count(const lun_styles *styles, const lun_private_theme *theme) {
  return styles->theme.count + (theme ? theme->layers.count : 0);
}

// From the weakest to the strongest.
static inline const lun_theme_layer *lun_layer_at(const lun_styles *styles, const lun_private_theme *theme,
                                                  uint32_t index) {
  if (index < styles->theme.count) return &styles->theme.items[index];
  assert(theme);
  return &theme->layers.items[index - styles->theme.count];
}

bool lun_mentions_tokens(lun_graph *graph, lun_value value);
// Gives the value with its tokens replaced. The caller releases `result`, on failure too.
bool lun_replace_tokens(lun_styles *styles, const lun_private_theme *theme, lun_value value,
                        lun_value *result, lun_error *error);
// Parses a value after replacing the tokens in it.
bool lun_parse_with_tokens(lun_styles *styles, const lun_private_theme *theme, lun_property property,
                           lun_value value, lun_datum *datum, lun_error *error);
// Whether the value names a token that the private theme defines.
bool lun_mentions_private_tokens(lun_graph *graph, const lun_private_theme *theme, lun_value value);
// On failure the error names the nearest style.
bool lun_theme_has_style(const lun_styles *styles, const lun_private_theme *theme, lun_string *name,
                         lun_error *error);
