#include "view/theme.h"

#include "base/embedded.h"
#include "base/suggest.h"
#include "reactive/json.h"
#include "view/restyle.h"
#include "view/tokens.h"

static void remove_layer(lun_styles *styles, uint32_t index) {
  lun_graph *graph = styles->graph;
  lun_theme_layer *layer = &styles->theme.items[index];
  for (uint32_t i = 0; i < layer->styles.count; i++) {
    lun_string_release(graph->env, layer->styles.items[i].name);
    lun_style_release(styles, layer->styles.items[i].style);
  }
  LUN_ARRAY_FREE(&graph->env->heap, layer->styles);
  lun_release(graph, lun_wrap(LUN_TABLE, layer->tokens));
  memmove(layer, layer + 1, (--styles->theme.count - index) * sizeof *layer);
}

static uint32_t find_layer(const lun_styles *styles, const void *owner) {
  uint32_t index = 0;
  while (index < styles->theme.count && styles->theme.items[index].owner != owner) index++;
  return index;
}

// Keeps its own references. `style` is NULL while only the name is known.
static bool put_style(lun_styles *styles, lun_theme_layer *layer, lun_string *name, lun_style *style) {
  uint32_t at = 0;
  while (at < layer->styles.count && layer->styles.items[at].name != name) at++;
  if (at == layer->styles.count) {
    if (!LUN_PUSH(&styles->graph->env->heap, layer->styles, ((lun_named_style){name, NULL}))) return false;
    lun_string_retain(name);
  }
  if (!style) return true;
  style->refs++;
  lun_style_release(styles, layer->styles.items[at].style);
  layer->styles.items[at].style = style;
  return true;
}

static bool add_styles(lun_styles *styles, lun_theme_layer *layer, lun_value named, lun_error *error) {
  if (named.type != LUN_TABLE)
    return named.type == LUN_NIL || lun_expected("a table of styles by name", named, error);
  lun_value key, value;
  // Names go in first, so that styles can build on each other in any order.
  for (uint64_t cursor = 0; lun_table_next(styles->graph, named.table, &cursor, &key, &value);) {
    if (key.type != LUN_STRING) return lun_expected("names as keys of styles", key, error);
    if (!put_style(styles, layer, key.string, NULL)) return lun_out_of_memory(error);
  }
  for (uint64_t cursor = 0; lun_table_next(styles->graph, named.table, &cursor, &key, &value);) {
    lun_declaration parsed;
    if (!(value.type == LUN_TABLE || lun_expected("a table", value, error)) ||
        !lun_declare(styles, LUN_P_style, value, &parsed, error))
      return LUN_FAIL_IN(error, "styles.%s: ", key.string->text);
    put_style(styles, layer, key.string, parsed.datum.style);
    lun_declaration_release(styles, parsed);
  }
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
             LUN_FAIL_IN(error, "%s: ", key.string->text);
    if (!lun_table_set(graph, tokens, key, value, error)) return false;
  }
  return true;
}

// The owner's layer is built anew on top, and the old one goes only if that succeeds.
static bool change_layer(lun_styles *styles, const void *owner, lun_table *changes, lun_error *error) {
  lun_graph *graph = styles->graph;
  uint32_t old = find_layer(styles, owner), top = styles->theme.count;
  lun_theme_layer fresh = {.owner = owner,
                           .tokens = old < top ? lun_table_copy(graph, styles->theme.items[old].tokens)
                                               : lun_table_create(graph)};
  if (!fresh.tokens || !LUN_PUSH(&graph->env->heap, styles->theme, fresh)) {
    lun_release(graph, lun_wrap(LUN_TABLE, fresh.tokens));
    return lun_out_of_memory(error);
  }
  lun_theme_layer *layer = &styles->theme.items[top];
  bool ok = true;
  for (uint32_t i = 0; ok && old < top && i < styles->theme.items[old].styles.count; i++) {
    lun_named_style kept = styles->theme.items[old].styles.items[i];
    ok = put_style(styles, layer, kept.name, kept.style) || lun_out_of_memory(error);
  }
  ok = ok && add_tokens(graph, layer->tokens, changes, error) &&
       add_styles(styles, layer, lun_table_field(graph, changes, "styles"), error);
  if (!ok || old < top) remove_layer(styles, ok ? old : top);
  return ok;
}

bool lun_theme_change(lun_tree *tree, lun_package *owner, lun_table *changes, lun_error *error) {
  tree->styles.theme_author = owner;
  bool ok = change_layer(&tree->styles, owner, changes, error);
  tree->styles.theme_author = NULL;
  if (ok) lun_restyle_all(tree);
  return ok;
}

void lun_theme_remove(lun_tree *tree, const void *owner) {
  uint32_t index = find_layer(&tree->styles, owner);
  if (index == tree->styles.theme.count) return;
  remove_layer(&tree->styles, index);
  lun_restyle_all(tree);
}

static bool change_by_json(lun_tree *tree, lun_package *owner, const char *name, const char *text,
                           size_t size, lun_error *error) {
  lun_value theme;
  bool ok = lun_json_parse_strictly(tree->graph, name, text, size, &theme, error) &&
            (((theme.type == LUN_TABLE || lun_expected("an object", theme, error)) &&
              lun_theme_change(tree, owner, theme.table, error)) ||
             LUN_FAIL_IN(error, "%s: ", name));
  lun_release(tree->graph, theme);
  return ok;
}

static bool change_by_embedded(lun_tree *tree, lun_package *owner, const char *name, lun_error *error) {
  const lun_file *file = lun_find_file(lun_embedded_files, name);
  return change_by_json(tree, owner, name, (const char *)file->data, file->size, error);
}

bool lun_theme_load(lun_tree *tree, lun_package *owner, const char *name, lun_error *error) {
  static const char *const palettes[] = {"dark", "light", NULL}, *const files[] = {"dark.json", "light.json"};
  if (!strchr(name, '.')) {
    int index = lun_choose(name, palettes, "theme", error);
    return index >= 0 && change_by_embedded(tree, owner, files[index], error);
  }
  lun_bytes bytes;
  lun_error place;
  if (!lun_package_read(owner, name, &bytes, error))
    return LUN_FAIL_IN(error, "cannot read the theme '%.200s': ", name);
  lun_error_set(&place, "%s/%s", owner->id->text, name);
  bool ok = change_by_json(tree, owner, place.message, (const char *)bytes.items, bytes.count, error);
  LUN_ARRAY_FREE(&tree->env->heap, bytes);
  return ok;
}

bool lun_theme_load_default(lun_tree *tree, lun_error *error) {
  return change_by_embedded(tree, NULL, "dark.json", error) &&
         change_by_embedded(tree, NULL, "controls.json", error);
}
