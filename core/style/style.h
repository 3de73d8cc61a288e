// Declared properties. Styles with equal declarations are one object, so a thousand slots that look
// alike share their declarations and their computed values. One with a single user is changed in place.
#pragma once

#include "style/datum.h"

// In rising priority. A view's `state` never has LUN_SELECTED, which the cascade takes from its properties.
enum { LUN_HOVER = 1, LUN_SELECTED = 2, LUN_FOCUS = 4, LUN_PRESSED = 8, LUN_DRAGGED = 16, LUN_DISABLED = 32 };

enum { LUN_MAX_STYLE_DEPTH = 8, LUN_MOST_LISTED_STYLES = 8, LUN_MOST_APPLIED_STYLES = 1024 };

// Declarations of what is no property: one for each state of a `styles` table, and each style of a list.
enum { LUN_FIRST_STATE = LUN_PROPERTY_COUNT, LUN_FIRST_LISTED = LUN_FIRST_STATE + 6 };

typedef enum lun_form {
  LUN_FORM_DATUM,
  LUN_FORM_THEMED,     // `string` names a token or a theme style
  LUN_FORM_WITH_TOKENS // `table` has tokens in it, and is parsed again for each theme
} lun_form;

typedef struct lun_declaration {
  uint32_t property, form;
  lun_datum datum;
} lun_declaration;

typedef struct lun_private_theme lun_private_theme;

struct lun_style {
  uint32_t refs;
  uint8_t kind; // of the views that use it
  bool is_shared;
  lun_link link;
  LUN_ARRAY(lun_declaration) declarations; // by property
  lun_props *computed;
  struct lun_styles *styles;
  lun_private_theme *theme; // of the views that use it; NULL if they follow the shared theme alone
  uint8_t states_used;
  uint32_t states_version; // of the theme when that was worked out
};

typedef struct lun_named_style {
  lun_object object;
  lun_style *style;
} lun_named_style;

// A mod's changes to the theme.
typedef struct lun_theme_layer {
  const void *owner;
  lun_table *tokens;
  lun_table *styles; // a lun_named_style by each name; its JSON before it is parsed, or true meanwhile
} lun_theme_layer;

typedef LUN_ARRAY(lun_theme_layer) lun_theme_layers; // later layers win

// What a mod that may not change the shared theme has laid over it, for its own views.
struct lun_private_theme {
  uint32_t refs; // its styles, and its owner until that is unloaded
  uint32_t version;
  lun_link link;
  const void *owner;
  lun_theme_layers layers;
  // Its `declared` are the text properties that this theme gives the canvas and the shared one does not.
  lun_props inherited;
  uint32_t inherited_version;
};

typedef struct lun_styles {
  lun_graph *graph;
  lun_hash_set shared;
  lun_theme_layers theme;
  lun_hash_set private_themes;      // by owner
  struct lun_package *theme_author; // while its changes are being parsed
  uint32_t theme_version;
  bool misses_names;  // since the theme last changed, a style has asked for a name that it no longer has
  bool trusts_tokens; // while a built-in style is parsed, when a mod may already have spoilt a token
  lun_props defaults;
  lun_string *last_text_style; // the lun_text_style that was interned last, since most labels are alike
  lun_table number_list;       // holds a script's numbers while they are parsed
} lun_styles;

// Every style and every layer of the theme must have been released.
void lun_styles_free(lun_styles *styles);

// `value` is a constant, whose names are checked against `theme`, which may be NULL. On success the caller
// owns the declaration.
bool lun_declare(lun_styles *styles, const lun_private_theme *theme, lun_property property, lun_value value,
                 lun_declaration *declaration, lun_error *error);
// Whether its datum is a reference to a style.
bool lun_declaration_holds_style(lun_declaration declaration);
void lun_declaration_release(lun_styles *styles, lun_declaration declaration);
void lun_declaration_retain(lun_declaration declaration);
// The declaration as a script would write it. The caller releases the value.
lun_value lun_declaration_export(lun_styles *styles, lun_declaration declaration);

// The declarations are sorted by property, and stay the caller's. NULL when out of memory.
lun_style *lun_style_share(lun_styles *styles, lun_kind kind, const lun_declaration *declarations,
                           uint32_t count);
// The same for views that follow a private theme, which may be NULL.
lun_style *lun_style_share_in(lun_styles *styles, lun_private_theme *theme, lun_kind kind,
                              const lun_declaration *declarations, uint32_t count);
// A new reference to a style that has the same declarations, and follows this theme.
lun_style *lun_style_in_theme(lun_styles *styles, const lun_style *style, lun_private_theme *theme);
// A new reference to the style with one property declared, or (NULL) removed.
lun_style *lun_style_with(lun_styles *styles, const lun_style *style, lun_property property,
                          const lun_declaration *declaration);
// The same with several, which are sorted by property.
lun_style *lun_style_with_all(lun_styles *styles, const lun_style *style, const lun_declaration *added,
                              uint32_t added_count);
// A new reference to a style with the declarations of both, state by state. NULL when out of memory.
lun_style *lun_style_merge(lun_styles *styles, lun_style *weaker, const lun_style *stronger);
// Replaces a declaration of a style that has one user. Its computed values are then the caller's to mend.
void lun_style_overwrite(lun_styles *styles, lun_style *style, lun_declaration *old,
                         const lun_declaration *declaration);
lun_declaration *lun_style_find(const lun_style *style, uint32_t property);
void lun_style_release(lun_styles *styles, lun_style *style);
// Frees the computed values of every state but `spared`, which may be NULL.
void lun_style_forget(lun_styles *styles, lun_style *style, lun_props *spared);

void lun_private_theme_release(lun_styles *styles, lun_private_theme *theme);

lun_datum lun_props_get(const lun_props *props, lun_property property);
// Keeps its own reference to what `datum` points to.
void lun_props_put(lun_styles *styles, lun_props *props, lun_property property, lun_datum datum);
void lun_props_clear(lun_styles *styles, lun_props *props);
