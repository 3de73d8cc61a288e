#include "style/tokens.h"

#include "base/suggest.h"

// No property has tables nested deeper than the stops in a gradient's `colors`.
enum { DEEPEST_VALUE = 3, LONGEST_CHAIN = 8 };

// All other members skip a level, since each level multiplies the time that a table which holds itself takes.
static int depth_of_member(lun_value key, int depth) {
  return depth == 0 && !lun_is_word(key, "colors") ? 2 : depth + 1;
}

static bool is_token(lun_value value) { return value.type == LUN_STRING && value.string->text[0] == '$'; }

static bool mentions(lun_graph *graph, lun_table *names, lun_value value, int depth);

static LUN_NOINLINE bool table_mentions(lun_graph *graph, lun_table *names, lun_table *table, int depth) {
  // A binding then depends on the list as a whole, which takes far less memory than each of its items.
  uint32_t length = table->length ? lun_table_track_list(graph, table) : 0;
  for (uint32_t i = 0; i < length; i++) {
    lun_value item = table->list.items[i].value;
    if (!lun_is_number(item) && mentions(graph, names, item, depth_of_member(LUN_NIL_VALUE, depth)))
      return true;
  }
  if (length && !table->fields.count) return false;
  lun_value key, member;
  for (uint64_t cursor = length; lun_table_next(graph, table, &cursor, &key, &member);)
    if (!lun_is_number(member) && mentions(graph, names, member, depth_of_member(key, depth))) return true;
  return false;
}

// With a table of `names`, only the tokens in it count.
static bool mentions(lun_graph *graph, lun_table *names, lun_value value, int depth) {
  if (value.type == LUN_TABLE)
    return depth < DEEPEST_VALUE && table_mentions(graph, names, value.table, depth);
  if (!is_token(value)) return false;
  return !names || lun_table_field(graph, names, value.string->text + 1).type != LUN_NIL;
}

bool lun_mentions_tokens(lun_graph *graph, lun_value value) { return mentions(graph, NULL, value, 0); }

bool lun_mentions_private_tokens(lun_graph *graph, const lun_private_theme *theme, lun_value value) {
  return theme && theme->layers.count && mentions(graph, theme->layers.items[0].tokens, value, 0);
}

static bool find_token(lun_styles *styles, const lun_private_theme *theme, const char *name, lun_value *value,
                       lun_error *error) {
  lun_graph *graph = styles->graph;
  for (uint32_t i = lun_layer_count(styles, theme); i--;) {
    *value = lun_table_field(graph, lun_layer_at(styles, theme, i)->tokens, name);
    if (value->type != LUN_NIL) return true;
  }
  lun_suggestion suggestion = lun_suggest(name);
  for (uint32_t i = 0; i < lun_layer_count(styles, theme); i++)
    lun_table_suggest(graph, lun_layer_at(styles, theme, i)->tokens, &suggestion);
  return lun_suggest_fail(&suggestion, "theme token", error);
}

// On failure too, the caller releases `result`.
static bool substitute(lun_styles *styles, const lun_private_theme *theme, lun_value value, int depth,
                       lun_value *result, lun_error *error) {
  lun_graph *graph = styles->graph;
  for (int hops = 0; is_token(value); hops++) {
    if (hops == LONGEST_CHAIN)
      return LUN_FAIL(error, "the theme token '%s' refers to itself, or leads through more than %d",
                      value.string->text, LONGEST_CHAIN);
    if (!find_token(styles, theme, value.string->text + 1, &value, error)) return false;
  }
  if (value.type != LUN_TABLE || depth == DEEPEST_VALUE) {
    *result = lun_retain(value);
    return true;
  }
  *result = lun_wrap(LUN_TABLE, lun_table_create(graph));
  bool ok = result->type == LUN_TABLE || lun_out_of_memory(error);
  lun_value key, member;
  for (uint64_t cursor = 0; ok && lun_table_next(graph, value.table, &cursor, &key, &member);) {
    lun_value replaced = LUN_NIL_VALUE;
    ok = substitute(styles, theme, member, depth_of_member(key, depth), &replaced, error) &&
         lun_table_set(graph, result->table, key, replaced, error);
    lun_release(graph, replaced);
  }
  return ok;
}

bool lun_replace_tokens(lun_styles *styles, const lun_private_theme *theme, lun_value value,
                        lun_value *result, lun_error *error) {
  *result = LUN_NIL_VALUE;
  return substitute(styles, theme, value, 0, result, error);
}

bool lun_parse_with_tokens(lun_styles *styles, const lun_private_theme *theme, lun_property property,
                           lun_value value, lun_datum *datum, lun_error *error) {
  lun_graph *graph = styles->graph;
  lun_value plain = LUN_NIL_VALUE;
  // A change of theme restyles every view, so nothing needs to depend on a token.
  lun_context outer = lun_enter(graph, graph->context.scope);
  bool ok = substitute(styles, theme, value, 0, &plain, error) &&
            (lun_datum_parse(graph, property, plain, datum, error) ||
             (is_token(value) && LUN_FAIL_IN(error, "%s: ", value.string->text)));
  lun_leave(graph, outer);
  lun_release(graph, plain);
  return ok;
}

bool lun_theme_has_style(const lun_styles *styles, const lun_private_theme *theme, lun_string *name,
                         lun_error *error) {
  uint32_t count = lun_layer_count(styles, theme);
  for (uint32_t i = 0; i < count; i++) {
    lun_table *named = lun_layer_at(styles, theme, i)->styles;
    if (lun_table_get(styles->graph, named, lun_wrap(LUN_STRING, name)).type != LUN_NIL) return true;
  }
  lun_suggestion suggestion = lun_suggest(name->text);
  for (uint32_t i = 0; i < count; i++)
    lun_table_suggest(styles->graph, lun_layer_at(styles, theme, i)->styles, &suggestion);
  return lun_suggest_fail(&suggestion, "style", error);
}
