#include "style/theme.h"

#include "base/embedded.h"
#include "base/suggest.h"
#include "style/named_style.h"
#include "style/tokens.h"
#include "json/json.h"
#include "json/place.h"

static lun_theme_layer take_layer(lun_theme_layers *layers, uint32_t index) {
  assert(index < layers->count);
  lun_theme_layer *place = &layers->items[index];
  lun_theme_layer layer = *place;
  layers->count--;
  memmove(place, place + 1, (layers->count - index) * sizeof layer);
  return layer;
}

static void free_layer(lun_graph *graph, lun_theme_layer layer) {
  lun_release(graph, lun_wrap(LUN_TABLE, layer.styles));
  lun_release(graph, lun_wrap(LUN_TABLE, layer.tokens));
}

static uint32_t find_layer(const lun_theme_layers *layers, const void *owner) {
  uint32_t index = 0;
  while (index < layers->count && layers->items[index].owner != owner) index++;
  return index;
}

static uint32_t hash_of(const void *owner) { return (uint32_t)lun_mix(0, (uintptr_t)owner); }

lun_private_theme *lun_private_theme_find(const lun_styles *styles, const void *owner) {
  uint32_t hash = hash_of(owner);
  LUN_EACH_MATCH (link, &styles->private_themes, hash) {
    lun_private_theme *theme = LUN_CONTAINER(link, lun_private_theme, link);
    if (theme->owner == owner) return theme;
  }
  return NULL;
}

lun_private_theme *lun_private_theme_open(lun_styles *styles, const lun_package *owner) {
  lun_private_theme *theme = lun_private_theme_find(styles, owner);
  if (theme) return theme;
  lun_heap *heap = &styles->graph->env->heap;
  theme = lun_allocate(heap, sizeof *theme);
  if (!theme) return NULL;
  theme->refs = 1;
  theme->owner = owner;
  if (lun_hash_set_add(heap, &styles->private_themes, &theme->link, hash_of(owner))) return theme;
  lun_private_theme_release(styles, theme);
  return NULL;
}

// Where the owner's changes go.
static lun_theme_layers *layers_of(lun_styles *styles, const void *owner) {
  lun_private_theme *theme = lun_private_theme_find(styles, owner);
  return theme ? &theme->layers : &styles->theme;
}

static bool add_style(lun_styles *styles, lun_theme_layer *layer, lun_value name, lun_value value,
                      lun_error *error) {
  lun_declaration parsed;
  if (value.type != LUN_TABLE) return lun_expected("a table", value, error);
  const lun_private_theme *theme = lun_private_theme_find(styles, layer->owner);
  if (!lun_declare(styles, theme, LUN_P_style, value, &parsed, error)) return false;
  const lun_theme_layers *layers = layers_of(styles, layer->owner);
  lun_style *own;
  // This cannot fail, since only the built-in layer has styles that are yet to be parsed.
  lun_layer_style(styles, &layers->items[find_layer(layers, layer->owner)], name.string, &own);
  lun_style *style = parsed.datum.style;
  if (own) {
    style = lun_style_merge(styles, own, style);
    lun_declaration_release(styles, parsed);
  }
  return lun_layer_set_style(styles, layer, name.string, style, error);
}

static bool add_styles(lun_styles *styles, lun_theme_layer *layer, lun_value named, lun_error *error) {
  if (named.type != LUN_TABLE)
    return named.type == LUN_NIL || lun_expected("a table of styles by name", named, error);
  lun_value key, value;
  // Names go in first, so that styles can build on each other in any order.
  for (uint64_t cursor = 0; lun_table_next(styles->graph, named.table, &cursor, &key, &value);) {
    if (key.type != LUN_STRING) return lun_expected("names as keys of styles", key, error);
    if (!lun_table_set(styles->graph, layer->styles, key, lun_boolean(true), error)) return false;
  }
  for (uint64_t cursor = 0; lun_table_next(styles->graph, named.table, &cursor, &key, &value);)
    if (!add_style(styles, layer, key, value, error))
      return LUN_FAIL_IN(error, "styles.%s: ", key.string->text) ||
             lun_json_blame(styles->graph, named.table, key);
  return true;
}

static bool add_tokens(lun_graph *graph, lun_table *tokens, lun_table *changes, lun_error *error) {
  lun_value key, value;
  lun_color color;
  for (uint64_t cursor = 0; lun_table_next(graph, changes, &cursor, &key, &value);) {
    if (key.type != LUN_STRING) return lun_expected("names as keys", key, error);
    if (lun_is_word(key, "styles")) continue;
    bool bad_color = value.type == LUN_STRING && value.string->text[0] == '#' &&
                     !lun_color_parse(value.string->text, value.string->size, &color);
    if (bad_color || value.type >= LUN_CELL)
      return lun_expected("a colour, a number or another constant", value, error) ||
             LUN_FAIL_IN(error, "%s: ", key.string->text) || lun_json_blame(graph, changes, key);
    if (!lun_table_set(graph, tokens, key, value, error)) return false;
  }
  return true;
}

static bool merge(lun_graph *graph, lun_table *into, lun_table *from, lun_error *error) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, from, &cursor, &key, &value);)
    if (!lun_table_set(graph, into, key, value, error)) return false;
  return true;
}

// The changes are parsed into a layer of their own, on top, so that a wrong one leaves the theme as it was.
static bool push_layer(lun_styles *styles, lun_package *owner, lun_table *changes, lun_error *error) {
  lun_graph *graph = styles->graph;
  lun_theme_layers *layers = layers_of(styles, owner);
  lun_theme_layer layer = {
      .owner = owner, .tokens = lun_table_create(graph), .styles = lun_table_create(graph)};
  if (!layer.tokens || !layer.styles || !LUN_PUSH(&graph->env->heap, *layers, layer)) {
    free_layer(graph, layer);
    return lun_out_of_memory(error);
  }
  layer.styles->is_literal = true; // nothing need depend on it, since a change restyles every view
  styles->theme_author = owner;
  bool ok = add_tokens(graph, layer.tokens, changes, error) &&
            (add_styles(styles, &layer, lun_table_field(graph, changes, "styles"), error) ||
             lun_json_blame_name(graph, changes->origin, "styles"));
  styles->theme_author = NULL;
  if (!ok) free_layer(graph, take_layer(layers, layers->count - 1));
  return ok;
}

// Merges the top layer into its owner's older one, which then moves to the top.
static bool join_top_layer(lun_styles *styles, lun_theme_layers *layers, uint32_t older, lun_error *error) {
  lun_theme_layer whole = take_layer(layers, older);
  lun_theme_layer *top = &layers->items[layers->count - 1];
  bool ok = merge(styles->graph, whole.tokens, top->tokens, error) &&
            merge(styles->graph, whole.styles, top->styles, error);
  free_layer(styles->graph, *top);
  *top = whole;
  return ok;
}

static bool shares_a_name(lun_graph *graph, lun_table *changes, lun_table *older) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, changes, &cursor, &key, &value);)
    if (lun_table_get(graph, older, key).type != LUN_NIL) return true;
  return false;
}

typedef struct name_search {
  lun_graph *graph;
  lun_table *styles;
  bool is_found;
} name_search;

static void search_private_theme(void *user, lun_link *link) {
  name_search *search = user;
  const lun_theme_layers *layers = &LUN_CONTAINER(link, lun_private_theme, link)->layers;
  if (layers->count && shares_a_name(search->graph, search->styles, layers->items[0].styles))
    search->is_found = true;
}

// No view can be using a name that is new, so a mod that only adds its own styles costs the others nothing.
static bool top_layer_matters(lun_styles *styles) {
  const lun_theme_layer *top = &styles->theme.items[styles->theme.count - 1];
  name_search search = {.graph = styles->graph, .styles = top->styles};
  lun_hash_set_each(&styles->private_themes, search_private_theme, &search);
  bool matters = styles->misses_names || search.is_found;
  for (int kind = 0; !matters && kind < LUN_KIND_COUNT; kind++)
    matters = lun_table_field(styles->graph, top->styles, lun_kind_names[kind]).type != LUN_NIL;
  for (const lun_theme_layer *older = styles->theme.items; !matters && older < top; older++)
    matters = (older->owner == top->owner && older + 1 < top) || // it is about to move above other layers
              shares_a_name(styles->graph, top->styles, older->styles) ||
              shares_a_name(styles->graph, top->tokens, older->tokens);
  return matters;
}

static void invalidate_computed_values(lun_styles *styles) {
  styles->theme_version++;
  styles->misses_names = false;
}

bool lun_theme_add_changes(lun_styles *styles, lun_package *owner, lun_table *changes, lun_error *error) {
  lun_private_theme *theme = lun_private_theme_find(styles, owner);
  assert(theme || lun_package_may(owner, LUN_MAY_CHANGE_THEME));
  if (!push_layer(styles, owner, changes, error)) return false;
  lun_theme_layers *layers = layers_of(styles, owner);
  uint32_t first = find_layer(layers, owner);
  lun_context outer = lun_enter(styles->graph, styles->graph->context.scope);
  if (theme)
    theme->version++;
  else if (top_layer_matters(styles))
    invalidate_computed_values(styles);
  bool ok = first == layers->count - 1 || join_top_layer(styles, layers, first, error);
  lun_leave(styles->graph, outer);
  return ok;
}

static void close_private_theme(lun_styles *styles, lun_private_theme *theme) {
  while (theme->layers.count) free_layer(styles->graph, take_layer(&theme->layers, 0));
  lun_hash_set_remove(&styles->private_themes, &theme->link);
  lun_private_theme_release(styles, theme);
}

bool lun_theme_drop_layer(lun_styles *styles, const void *owner) {
  lun_private_theme *theme = lun_private_theme_find(styles, owner);
  if (theme) close_private_theme(styles, theme);
  uint32_t index = find_layer(&styles->theme, owner);
  if (index == styles->theme.count) return false;
  free_layer(styles->graph, take_layer(&styles->theme, index));
  invalidate_computed_values(styles);
  return true;
}

static bool change_by_json(lun_styles *styles, lun_package *owner, const char *name, const char *text,
                           size_t size, lun_error *error) {
  lun_value theme;
  if (!lun_json_parse_strictly(styles->graph, name, text, size, &theme, error)) return false;
  lun_json_drop_comments(styles->graph, theme);
  bool ok = theme.type == LUN_TABLE ? lun_theme_add_changes(styles, owner, theme.table, error)
                                    : lun_expected("an object", theme, error);
  if (!ok) lun_json_fail_in(styles->graph, name, text, size, error);
  lun_release(styles->graph, theme);
  return ok;
}

// Each of its styles is left as JSON.
static bool read_embedded(lun_graph *graph, const char *name, lun_value *theme, lun_error *error) {
  enum { LEVELS_ABOVE_STYLES = 2 };
  const char *text = (const char *)lun_find_file(lun_embedded_files, name)->data;
  return lun_json_parse_embedded(graph, text, LEVELS_ABOVE_STYLES, theme, error);
}

static bool change_by_palette(lun_styles *styles, lun_package *owner, const char *name, lun_error *error) {
  lun_value theme;
  bool ok = read_embedded(styles->graph, name, &theme, error) &&
            lun_theme_add_changes(styles, owner, theme.table, error);
  lun_release(styles->graph, theme);
  return ok;
}

static bool add_built_in_styles(lun_styles *styles, const char *name, lun_error *error) {
  lun_graph *graph = styles->graph;
  const lun_theme_layer *layer = &styles->theme.items[0];
  lun_value theme;
  bool ok = read_embedded(graph, name, &theme, error) &&
            add_tokens(graph, layer->tokens, theme.table, error) &&
            merge(graph, layer->styles, lun_table_field(graph, theme.table, "styles").table, error);
  lun_release(graph, theme);
  return ok;
}

bool lun_theme_add_file(lun_styles *styles, lun_package *owner, const char *name, lun_error *error) {
  static const char *const palettes[] = {"dark", "light", NULL};
  static const char *const files[] = {"dark.json", "light.json"};
  if (!strchr(name, '.')) {
    int index = lun_choose(name, palettes, "theme", error);
    return index >= 0 && change_by_palette(styles, owner, files[index], error);
  }
  lun_bytes bytes;
  lun_error place;
  if (!lun_package_read(owner, name, &bytes, error))
    return LUN_FAIL_IN(error, "cannot read the theme '%.200s': ", name);
  lun_error_set(&place, "%s/%s", owner->id->text, name);
  bool ok = change_by_json(styles, owner, place.message, (const char *)bytes.items, bytes.count, error);
  LUN_ARRAY_FREE(&styles->graph->env->heap, bytes);
  return ok;
}

bool lun_theme_add_default(lun_styles *styles, lun_error *error) {
  assert(styles->theme.count == 0);
  styles->theme_version = 1; // a new style has 0, which must count as out of date
  return change_by_palette(styles, NULL, "dark.json", error) &&
         add_built_in_styles(styles, "controls.json", error) &&
         add_built_in_styles(styles, "glyphs.json", error) &&
         add_built_in_styles(styles, "shared.json", error);
}
