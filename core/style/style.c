#include "style/style.h"

#include "base/package.h"
#include "base/suggest.h"
#include "style/tokens.h"
#include "json/place.h"

#include <stdio.h>

static const char *const state_names[] = {"hover",   "selected", "focus", "pressed",
                                          "dragged", "disabled", NULL};

static lun_property_type type_of(uint32_t property) {
  return property < LUN_PROPERTY_COUNT ? lun_properties[property].type : LUN_TYPE_SHARED;
}
static lun_value table_of(lun_declaration declaration) {
  return lun_wrap(LUN_TABLE, declaration.datum.table);
}

bool lun_declaration_holds_style(lun_declaration declaration) {
  return declaration.form == LUN_FORM_DATUM && type_of(declaration.property) >= LUN_TYPE_SHARED;
}

void lun_declaration_retain(lun_declaration declaration) {
  if (declaration.form == LUN_FORM_WITH_TOKENS)
    lun_retain(table_of(declaration));
  else if (lun_declaration_holds_style(declaration))
    declaration.datum.style->refs++;
  else if (declaration.form == LUN_FORM_THEMED || type_of(declaration.property) >= LUN_TYPE_STRING)
    lun_string_retain(declaration.datum.string);
}

void lun_declaration_release(lun_styles *styles, lun_declaration declaration) {
  if (declaration.form == LUN_FORM_WITH_TOKENS)
    lun_release(styles->graph, table_of(declaration));
  else if (lun_declaration_holds_style(declaration))
    lun_style_release(styles, declaration.datum.style);
  else if (declaration.form == LUN_FORM_THEMED || type_of(declaration.property) >= LUN_TYPE_STRING)
    lun_string_release(styles->graph->env, declaration.datum.string);
}

lun_datum lun_props_get(const lun_props *props, lun_property property) {
  const char *field = (const char *)props + lun_properties[property].offset;
  lun_datum datum = {{0, 0}};
  // Constant sizes keep these copies inline.
  switch (lun_properties[property].size) {
  case 1: memcpy(&datum, field, 1); break;
  case 4: memcpy(&datum, field, 4); break;
  case 8: memcpy(&datum, field, 8); break;
  default: memcpy(&datum, field, sizeof datum); break;
  }
  return datum;
}

void lun_props_put(lun_styles *styles, lun_props *props, lun_property property, lun_datum datum) {
  const lun_property_info *info = &lun_properties[property];
  if (info->type >= LUN_TYPE_STRING) {
    lun_string_retain(datum.string);
    lun_string_release(styles->graph->env, lun_props_get(props, property).string);
  }
  char *field = (char *)props + info->offset;
  switch (info->size) {
  case 1: memcpy(field, &datum, 1); break;
  case 4: memcpy(field, &datum, 4); break;
  case 8: memcpy(field, &datum, 8); break;
  default: memcpy(field, &datum, sizeof datum); break;
  }
  lun_property_set_add(&props->declared, property);
}

void lun_props_clear(lun_styles *styles, lun_props *props) {
  LUN_TAKE_EACH_PROPERTY (property, &props->declared)
    if (lun_properties[property].type >= LUN_TYPE_STRING)
      lun_string_release(styles->graph->env, lun_props_get(props, property).string);
}

void lun_style_forget(lun_styles *styles, lun_style *style, lun_props *spared) {
  for (lun_props *props = style->computed, *next; props; props = next) {
    next = props->next_state;
    if (props == spared) continue;
    lun_props_clear(styles, props);
    lun_free(&styles->graph->env->heap, props, sizeof *props);
  }
  style->computed = spared;
  if (spared) spared->next_state = NULL;
}

void lun_private_theme_release(lun_styles *styles, lun_private_theme *theme) {
  assert(theme->refs > 0);
  theme->refs--;
  if (theme->refs) return;
  assert(!theme->layers.count);
  lun_heap *heap = &styles->graph->env->heap;
  lun_props_clear(styles, &theme->inherited);
  LUN_ARRAY_FREE(heap, theme->layers);
  lun_free(heap, theme, sizeof *theme);
}

void lun_style_release(lun_styles *styles, lun_style *style) {
  if (!style) return;
  assert(style->refs > 0);
  style->refs--;
  if (style->refs) return;
  lun_heap *heap = &styles->graph->env->heap;
  if (style->is_shared) lun_hash_set_remove(&styles->shared, &style->link);
  lun_style_forget(styles, style, NULL);
  for (uint32_t i = 0; i < style->declarations.count; i++)
    lun_declaration_release(styles, style->declarations.items[i]);
  LUN_ARRAY_FREE(heap, style->declarations);
  if (style->theme) lun_private_theme_release(styles, style->theme);
  lun_free(heap, style, sizeof *style);
}

void lun_styles_free(lun_styles *styles) {
  lun_env *env = styles->graph->env;
  lun_string_release(env, styles->last_text_style);
  LUN_ARRAY_FREE(&env->heap, styles->theme);
  lun_hash_set_free(&env->heap, &styles->private_themes);
  lun_hash_set_free(&env->heap, &styles->shared);
}

static uint32_t hash_of(const lun_private_theme *theme, lun_kind kind, const lun_declaration *declarations,
                        uint32_t count) {
  uint64_t hash = kind + (uintptr_t)theme;
  for (uint32_t i = 0; i < count; i++) {
    hash = lun_mix(hash + declarations[i].property, declarations[i].datum.words[0]);
    hash = lun_mix(hash, declarations[i].datum.words[1]);
  }
  return (uint32_t)lun_mix(hash, 0);
}

lun_style *lun_style_share_in(lun_styles *styles, lun_private_theme *theme, lun_kind kind,
                              const lun_declaration *declarations, uint32_t count) {
  size_t size = count * sizeof *declarations;
  uint32_t hash = hash_of(theme, kind, declarations, count);
  LUN_EACH_MATCH (link, &styles->shared, hash) {
    lun_style *style = LUN_CONTAINER(link, lun_style, link);
    if (style->kind != kind || style->theme != theme || style->declarations.count != count ||
        (count && memcmp(style->declarations.items, declarations, size) != 0))
      continue;
    style->refs++;
    return style;
  }
  lun_heap *heap = &styles->graph->env->heap;
  lun_style *style = lun_allocate(heap, sizeof *style);
  if (!style) return NULL;
  *style = (lun_style){.refs = 1, .kind = (uint8_t)kind, .styles = styles, .theme = theme};
  if (theme) theme->refs++;
  style->is_shared = LUN_RESERVE(heap, style->declarations, count) &&
                     lun_hash_set_add(heap, &styles->shared, &style->link, hash);
  if (!style->is_shared) {
    lun_style_release(styles, style);
    return NULL;
  }
  for (uint32_t i = 0; i < count; i++) {
    assert(i == 0 || declarations[i - 1].property < declarations[i].property);
    style->declarations.items[i] = declarations[i];
    lun_declaration_retain(declarations[i]);
  }
  style->declarations.count = count;
  return style;
}

lun_style *lun_style_share(lun_styles *styles, lun_kind kind, const lun_declaration *declarations,
                           uint32_t count) {
  return lun_style_share_in(styles, NULL, kind, declarations, count);
}

lun_style *lun_style_in_theme(lun_styles *styles, const lun_style *style, lun_private_theme *theme) {
  return lun_style_share_in(styles, theme, style->kind, style->declarations.items, style->declarations.count);
}

lun_style *lun_style_with(lun_styles *styles, const lun_style *style, lun_property property,
                          const lun_declaration *declaration) {
  lun_declaration merged[LUN_PROPERTY_COUNT];
  uint32_t count = 0;
  uint32_t at = 0;
  while (at < style->declarations.count && style->declarations.items[at].property < property)
    merged[count++] = style->declarations.items[at++];
  if (declaration) merged[count++] = *declaration;
  for (; at < style->declarations.count; at++)
    if (style->declarations.items[at].property != property) merged[count++] = style->declarations.items[at];
  return lun_style_share_in(styles, style->theme, style->kind, merged, count);
}

lun_style *lun_style_with_all(lun_styles *styles, const lun_style *style, const lun_declaration *added,
                              uint32_t added_count) {
  lun_declaration merged[LUN_PROPERTY_COUNT];
  uint32_t count = 0;
  const lun_declaration *old = style->declarations.items;
  const lun_declaration *end = old + style->declarations.count;
  for (uint32_t i = 0; i < added_count; i++) {
    while (old < end && old->property < added[i].property) merged[count++] = *old++;
    if (old < end && old->property == added[i].property) old++;
    merged[count++] = added[i];
  }
  while (old < end) merged[count++] = *old++;
  return lun_style_share_in(styles, style->theme, style->kind, merged, count);
}

lun_style *lun_style_merge(lun_styles *styles, lun_style *weaker, const lun_style *stronger) {
  lun_style *merged = weaker;
  merged->refs++;
  for (uint32_t i = 0; merged && i < stronger->declarations.count; i++) {
    lun_declaration added = stronger->declarations.items[i];
    const lun_declaration *old = lun_style_find(weaker, added.property);
    bool is_state = added.property >= LUN_FIRST_STATE && added.property < LUN_FIRST_LISTED;
    bool has_parts = old && (added.property == LUN_P_styles || is_state);
    if (has_parts) added.datum.style = lun_style_merge(styles, old->datum.style, added.datum.style);
    lun_style *next =
        !has_parts || added.datum.style ? lun_style_with(styles, merged, added.property, &added) : NULL;
    if (has_parts) lun_style_release(styles, added.datum.style);
    lun_style_release(styles, merged);
    merged = next;
  }
  return merged;
}

void lun_style_overwrite(lun_styles *styles, lun_style *style, lun_declaration *old,
                         const lun_declaration *declaration) {
  assert(style->refs == 1 && old->property == declaration->property);
  if (style->is_shared) lun_hash_set_remove(&styles->shared, &style->link);
  style->is_shared = false;
  lun_declaration_retain(*declaration);
  lun_declaration_release(styles, *old);
  old->form = declaration->form;
  old->datum = declaration->datum;
}

lun_declaration *lun_style_find(const lun_style *style, uint32_t property) {
  for (uint32_t i = 0; i < style->declarations.count; i++)
    if (style->declarations.items[i].property == property) return &style->declarations.items[i];
  return NULL;
}

// What a table of properties is parsed as.
typedef enum role { BASE_STYLE, STATE_LIST, STATE_STYLE } role;

static bool parse_style(lun_styles *styles, const lun_private_theme *theme, lun_value value, role as,
                        int depth, lun_style **style, lun_error *error);

// A theme's files are its author's, whichever mod's view shows them.
static bool qualify(lun_package *author, lun_string *path, lun_string **qualified, lun_error *error) {
  char text[LUN_PATH_SIZE];
  const char *rest = path->text;
  const lun_package *owner = lun_package_named_in(author, &rest);
  snprintf(text, sizeof text, "%s:%s", owner->id->text, rest);
  *qualified = lun_intern_text(author->env, text);
  return *qualified || lun_out_of_memory(error);
}

static bool declare(lun_styles *styles, const lun_private_theme *theme, lun_property property,
                    lun_value value, int depth, lun_declaration *declaration, lun_error *error) {
  lun_property_type type = lun_properties[property].type;
  *declaration = (lun_declaration){.property = property};
  if (lun_is_callable(value) || value.type == LUN_CELL)
    return LUN_FAIL(error, "a style holds constants; bind the whole `style` or `styles` instead");
  if (type == LUN_TYPE_SHARED && value.type == LUN_STRING) {
    if (!lun_theme_has_style(styles, theme, value.string, error)) return false;
    declaration->form = LUN_FORM_THEMED;
    declaration->datum.string = lun_string_retain(value.string);
    return true;
  }
  if (type == LUN_TYPE_SHARED || type == LUN_TYPE_STATES)
    return parse_style(styles, theme, value, type == LUN_TYPE_STATES ? STATE_LIST : BASE_STYLE, depth + 1,
                       &declaration->datum.style, error);
  if ((property == LUN_P_src || property == LUN_P_font) && styles->theme_author && value.type == LUN_STRING &&
      value.string->size)
    return qualify(styles->theme_author, value.string, &declaration->datum.string, error);
  if (property == LUN_P_mask && styles->theme_author && value.type == LUN_STRING &&
      !strchr("$#", value.string->text[0])) {
    declaration->datum.fill.is_image = true;
    return qualify(styles->theme_author, value.string, &declaration->datum.string, error);
  }
  // Strings are a player's text or a path, in which a dollar sign means nothing.
  if (type == LUN_TYPE_STRING || !lun_mentions_tokens(styles->graph, value))
    return lun_datum_parse(styles->graph, property, value, &declaration->datum, error);

  if (!styles->trusts_tokens) {
    if (!lun_parse_with_tokens(styles, theme, property, value, &declaration->datum, error)) return false;
    lun_declaration_release(styles, *declaration);
  }
  *declaration = (lun_declaration){
      property, value.type == LUN_STRING ? LUN_FORM_THEMED : LUN_FORM_WITH_TOKENS, {{0, 0}}};
  if (value.type == LUN_STRING)
    declaration->datum.string = lun_string_retain(value.string);
  else
    declaration->datum.table = lun_table_copy(styles->graph, value.table);
  return declaration->datum.table || lun_out_of_memory(error);
}

// Lists in lists multiply, so only a `style` and what it starts from may be one.
enum { DEEPEST_LIST = 2 };

static bool declare_listed(lun_styles *styles, const lun_private_theme *theme, int64_t position,
                           lun_value value, int depth, lun_declaration *declaration, lun_error *error) {
  if (depth > DEEPEST_LIST)
    return LUN_FAIL(error, "lists of styles are nested more than %d deep", DEEPEST_LIST);
  if (position < 1 || position > LUN_MOST_LISTED_STYLES)
    return LUN_FAIL(error, "a list has at most %d styles", LUN_MOST_LISTED_STYLES);
  if (!declare(styles, theme, LUN_P_style, value, depth, declaration, error))
    return LUN_FAIL_IN(error, "%d: ", (int)position);
  declaration->property = (uint32_t)(LUN_FIRST_LISTED + position - 1);
  return true;
}

static bool declare_member(lun_styles *styles, const lun_private_theme *theme, lun_value key, lun_value value,
                           role as, int depth, lun_declaration *declaration, lun_error *error) {
  if (key.type == LUN_INTEGER && as == BASE_STYLE)
    return declare_listed(styles, theme, key.integer, value, depth, declaration, error);
  if (key.type != LUN_STRING) return lun_expected("names as keys", key, error);
  const char *name = key.string->text;
  if (as == STATE_LIST) {
    int state = lun_choose(name, state_names, "state", error);
    *declaration = (lun_declaration){.property = (uint32_t)(LUN_FIRST_STATE + state)};
    return state >= 0 &&
           (parse_style(styles, theme, value, STATE_STYLE, depth + 1, &declaration->datum.style, error) ||
            LUN_FAIL_IN(error, "%s: ", name));
  }
  lun_property property;
  if (!lun_property_find(name, &property, error)) return false;
  if (as == STATE_STYLE &&
      (property == LUN_P_disabled || (lun_is_style(property) && lun_chooses_styles(property))))
    return LUN_FAIL(error, "%s cannot depend on a state", name);
  return declare(styles, theme, property, value, depth, declaration, error) ||
         LUN_FAIL_IN(error, "%s: ", name);
}

static bool parse_style(lun_styles *styles, const lun_private_theme *theme, lun_value value, role as,
                        int depth, lun_style **style, lun_error *error) {
  if (value.type != LUN_TABLE) return lun_expected("a table", value, error);
  if (depth > LUN_MAX_STYLE_DEPTH)
    return LUN_FAIL(error, "styles are nested more than %d deep", LUN_MAX_STYLE_DEPTH);
  lun_declaration declarations[LUN_PROPERTY_COUNT], declaration;
  uint32_t count = 0;
  bool ok = true;
  lun_value key, member;
  for (uint64_t cursor = 0; ok && count < LUN_PROPERTY_COUNT &&
                            lun_table_next(styles->graph, value.table, &cursor, &key, &member);) {
    bool is_left_out = as == BASE_STYLE && key.type == LUN_INTEGER && !lun_is_truthy(member);
    if (is_left_out) continue;
    ok = declare_member(styles, theme, key, member, as, depth, &declaration, error) ||
         lun_json_blame(styles->graph, value.table, key);
    if (!ok) break;
    uint32_t at = count++;
    for (; at && declarations[at - 1].property > declaration.property; at--)
      declarations[at] = declarations[at - 1];
    declarations[at] = declaration;
  }
  if (ok) {
    *style = lun_style_share(styles, LUN_KIND_COUNT, declarations, count);
    ok = *style || lun_out_of_memory(error);
  }
  while (count) lun_declaration_release(styles, declarations[--count]);
  return ok;
}

// A list binds thousands of rectangles at a time, and these need no copy on the heap.
static bool declare_numbers(lun_styles *styles, lun_property property, const double *numbers, uint32_t count,
                            lun_declaration *declaration, lun_error *error) {
  lun_slot slots[LUN_MOST_NUMBERS];
  for (uint32_t i = 0; i < count; i++) slots[i] = (lun_slot){lun_number(numbers[i]), NULL};
  lun_table *list = &styles->number_list;
  list->refs = 1;
  list->is_literal = true;
  list->list.items = slots;
  list->length = list->list.count = count;
  bool ok = lun_datum_parse(styles->graph, property, lun_wrap(LUN_TABLE, list), &declaration->datum, error);
  list->list.items = NULL;
  return ok;
}

static LUN_NOINLINE bool declare_plain_table(lun_styles *styles, const lun_private_theme *theme,
                                             lun_property property, lun_value value,
                                             lun_declaration *declaration, lun_error *error) {
  double numbers[LUN_MOST_NUMBERS];
  uint32_t count = lun_takes_numbers(property) ? value.object->class->numbers(value.object, numbers) : 0;
  if (count) return declare_numbers(styles, property, numbers, count, declaration, error);
  if (property == LUN_P_points && lun_parse_plain_points(styles->graph, value.object, &declaration->datum))
    return true;
  lun_value copy;
  if (!value.object->class->snapshot(value.object, &copy, error)) return false;
  copy.table->is_literal = true; // nothing can change it, so nothing need depend on it
  bool ok = declare(styles, theme, property, copy, 0, declaration, error);
  lun_release(styles->graph, copy);
  return ok;
}

bool lun_declare(lun_styles *styles, const lun_private_theme *theme, lun_property property, lun_value value,
                 lun_declaration *declaration, lun_error *error) {
  *declaration = (lun_declaration){.property = property};
  // A number names no token, style or file.
  if (lun_is_number(value) && lun_properties[property].type < LUN_TYPE_SHARED)
    return lun_datum_parse(styles->graph, property, value, &declaration->datum, error);
  if (lun_is_plain(value)) return declare_plain_table(styles, theme, property, value, declaration, error);
  return declare(styles, theme, property, value, 0, declaration, error);
}

lun_value lun_declaration_export(lun_styles *styles, lun_declaration declaration) {
  lun_graph *graph = styles->graph;
  if (declaration.form == LUN_FORM_THEMED) return lun_retain(lun_wrap(LUN_STRING, declaration.datum.string));
  if (declaration.form == LUN_FORM_WITH_TOKENS) return lun_retain(table_of(declaration));
  if (type_of(declaration.property) < LUN_TYPE_SHARED)
    return lun_datum_export(graph, declaration.property, declaration.datum);
  lun_table *table = lun_table_create(graph);
  int64_t listed = 0;
  for (uint32_t i = 0; table && i < declaration.datum.style->declarations.count; i++) {
    lun_declaration member = declaration.datum.style->declarations.items[i];
    if (member.property >= LUN_FIRST_LISTED) {
      lun_value style = lun_declaration_export(styles, member);
      lun_table_set(graph, table, lun_integer(++listed), style, NULL);
      lun_release(graph, style);
      continue;
    }
    const char *name = member.property < LUN_PROPERTY_COUNT ? lun_properties[member.property].name
                                                            : state_names[member.property - LUN_FIRST_STATE];
    lun_table_put(graph, table, name, lun_declaration_export(styles, member));
  }
  return lun_wrap(LUN_TABLE, table);
}
