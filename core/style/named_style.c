#include "style/named_style.h"

#include "json/json.h"

static void destroy_named_style(lun_object *object) {
  lun_style *style = ((lun_named_style *)object)->style;
  lun_free(&style->styles->graph->env->heap, object, sizeof(lun_named_style));
  lun_style_release(style->styles, style);
}

bool lun_layer_set_style(lun_styles *styles, const lun_theme_layer *layer, lun_string *name, lun_style *style,
                         lun_error *error) {
  static const lun_object_class class = {.destroy = destroy_named_style};
  lun_named_style *named = style ? lun_allocate(&styles->graph->env->heap, sizeof *named) : NULL;
  if (!named) {
    lun_style_release(styles, style);
    return lun_out_of_memory(error);
  }
  *named = (lun_named_style){{.refs = 1, .identity = named, .class = &class}, style};
  lun_value value = lun_wrap(LUN_OBJECT, named);
  bool ok = lun_table_set(styles->graph, layer->styles, lun_wrap(LUN_STRING, name), value, error);
  lun_release(styles->graph, value);
  return ok;
}

// NULL when out of memory.
static lun_style *parse_built_in(lun_styles *styles, const lun_string *json) {
  assert(!styles->theme_author);
  lun_value table;
  lun_declaration parsed;
  lun_error error;
  if (!lun_json_parse_embedded(styles->graph, json->text, LUN_MAX_TABLE_DEPTH, &table, &error)) return NULL;
  styles->trusts_tokens = true;
  bool ok = lun_declare(styles, NULL, LUN_P_style, table, &parsed, &error);
  styles->trusts_tokens = false;
  lun_release(styles->graph, table);
  return ok ? parsed.datum.style : NULL;
}

// The style is everyone's, so the mod or the binding that happens to be running must not affect it.
static LUN_NOINLINE lun_style *replace_json(lun_styles *styles, const lun_theme_layer *layer,
                                            lun_string *name, const lun_string *json) {
  lun_graph *graph = styles->graph;
  lun_heap_guard *guard = graph->env->heap.guard;
  graph->env->heap.guard = NULL;
  lun_context outer = lun_enter(graph, graph->context.scope);
  lun_style *style = parse_built_in(styles, json);
  bool ok = lun_layer_set_style(styles, layer, name, style, NULL);
  lun_leave(graph, outer);
  graph->env->heap.guard = guard;
  return ok ? style : NULL;
}

bool lun_layer_style(lun_styles *styles, const lun_theme_layer *layer, lun_string *name, lun_style **style) {
  lun_value found = lun_table_get(styles->graph, layer->styles, lun_wrap(LUN_STRING, name));
  if (found.type == LUN_STRING) {
    *style = replace_json(styles, layer, name, found.string);
    return *style != NULL;
  }
  *style = found.type == LUN_OBJECT ? ((lun_named_style *)found.object)->style : NULL;
  return true;
}
