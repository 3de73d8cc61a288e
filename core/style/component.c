#include "style/component.h"

typedef enum arrangement {
  NOT_COMPOUND,
  BY_POSITION, // a list of numbers, for which one number may stand
  BY_NAME,
  SHADOWS,  // by name, or a list of such tables
  GRADIENT, // its stops by position, and the rest by name
} arrangement;

typedef struct compound {
  arrangement arrangement;
  const char *const *names; // of its parts; ends with NULL
} compound;

static compound compound_of(lun_property property) {
  static const char *const axes[] = {"x", "y", NULL};
  static const char *const gaps[] = {"row", "column", NULL};
  static const char *const ends[] = {"from", "to", NULL};
  static const char *const edges[] = {"top", "right", "bottom", "left", NULL};
  static const char *const corners[] = {"top_left", "top_right", "bottom_right", "bottom_left", NULL};
  static const char *const vector[] = {"x", "y", "z", "w", NULL};
  static const char *const region[] = {"x", "y", "width", "height", NULL};
  static const char *const shadow[] = {"x", "y", "blur", "spread", "color", "inset", NULL};
  static const char *const outline[] = {"width", "color", "hollow", "cap", "join", "miter_limit", NULL};
  static const char *const rule[] = {"thickness", "color", NULL};
  static const char *const gradient[] = {"angle", "center", "radius", NULL};
  switch (lun_properties[property].type) {
  case LUN_TYPE_PAIR:
  case LUN_TYPE_POINT: return (compound){BY_POSITION, axes};
  case LUN_TYPE_GAP: return (compound){BY_POSITION, gaps};
  case LUN_TYPE_ARC: return (compound){BY_POSITION, ends};
  case LUN_TYPE_EDGES:
  case LUN_TYPE_MARGINS: return (compound){BY_POSITION, edges};
  case LUN_TYPE_CORNERS: return (compound){BY_POSITION, corners};
  case LUN_TYPE_VECTOR: return (compound){BY_POSITION, vector};
  case LUN_TYPE_REGION: return (compound){BY_POSITION, region};
  case LUN_TYPE_SHADOW: return (compound){SHADOWS, shadow};
  case LUN_TYPE_OUTLINE: return (compound){BY_NAME, outline};
  case LUN_TYPE_RULE: return (compound){BY_NAME, rule};
  case LUN_TYPE_FILL:
  case LUN_TYPE_MASK: return (compound){GRADIENT, gradient};
  default: return (compound){NOT_COMPOUND, NULL};
  }
}

bool lun_is_compound(lun_property property) { return compound_of(property).arrangement != NOT_COMPOUND; }

// Moves past a number of one or two digits, and gives it; or gives 0.
static uint32_t take_position(const char **text) {
  size_t count = strspn(*text, "0123456789");
  if (count > 2) return 0;
  uint32_t position = 0;
  for (size_t i = 0; i < count; i++) position = position * 10 + (uint32_t)((*text)[i] - '0');
  *text += count;
  return position;
}

bool lun_component_parse(lun_property property, const char *text, lun_component *component,
                         lun_error *error) {
  compound parts = compound_of(property);
  assert(parts.arrangement != NOT_COMPOUND);
  const char *rest = text;
  uint32_t position = take_position(&rest);
  *component = (lun_component){0};
  if (position && parts.arrangement == GRADIENT && !*rest) {
    component->position = position;
    return true;
  }
  if (position && parts.arrangement == SHADOWS && *rest == '.') {
    component->position = position;
    text = rest + 1;
  }
  int index = lun_choose(text, parts.names, "part", error);
  if (index < 0) return LUN_FAIL_IN(error, "%s: ", lun_properties[property].name);
  if (parts.arrangement == BY_POSITION)
    component->position = (uint32_t)index + 1;
  else
    component->name = parts.names[index];
  return true;
}

static uint32_t length_of(lun_value value) { return value.type == LUN_TABLE ? value.table->length : 0; }

// These two give nil when out of memory.
static lun_value copy_or_empty(lun_graph *graph, lun_value value) {
  return lun_wrap(LUN_TABLE,
                  value.type == LUN_TABLE ? lun_table_copy(graph, value.table) : lun_table_create(graph));
}

// With a number for each part, where one or two may have stood for all.
static lun_value spell_out(lun_graph *graph, lun_property property, lun_value whole) {
  lun_value list = lun_wrap(LUN_TABLE, lun_table_create(graph));
  uint32_t given = length_of(whole);
  bool repeats = lun_properties[property].type != LUN_TYPE_VECTOR;
  const char *const *names = compound_of(property).names;
  assert(names);
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a compound property comes here
  for (uint32_t i = 0; list.type == LUN_TABLE && names[i]; i++) {
    lun_value number = given ? whole.table->list.items[i % given].value : whole;
    if (number.type == LUN_NIL || (given && i >= given && !repeats)) number = lun_integer(0);
    // The one number of an arc is where it ends.
    if (!given && i == 0 && lun_properties[property].type == LUN_TYPE_ARC) number = lun_integer(0);
    if (!lun_table_append(graph, list.table, number, NULL)) lun_assign(graph, &list, LUN_NIL_VALUE);
  }
  return list;
}

// Replaces the member that the component names, or else the one at its position.
static bool swap(lun_graph *graph, lun_value table, lun_component at, lun_value part, lun_value *old,
                 lun_error *error) {
  lun_value key =
      at.name ? lun_wrap(LUN_STRING, lun_intern_text(graph->env, at.name)) : lun_integer(at.position);
  bool ok = (table.type == LUN_TABLE && key.type != LUN_NIL) || lun_out_of_memory(error);
  if (ok) *old = lun_retain(lun_table_peek(graph, table.table, key));
  if (ok) ok = lun_table_set(graph, table.table, key, part, error);
  lun_release(graph, key);
  return ok;
}

// The same in a copy of the list's item at `position`, which then takes its place.
static bool swap_in_item(lun_graph *graph, lun_table *list, uint32_t position, lun_component at,
                         lun_value part, lun_value *old, lun_error *error) {
  lun_value item = copy_or_empty(graph, list->list.items[position - 1].value);
  bool ok = swap(graph, item, at, part, old, error) &&
            lun_table_set(graph, list, lun_integer(position), item, error);
  lun_release(graph, item);
  return ok;
}

bool lun_component_replace(lun_graph *graph, lun_property property, lun_component component, lun_value whole,
                           lun_value part, lun_component_change *change, lun_error *error) {
  arrangement arranged = compound_of(property).arrangement;
  uint32_t length = length_of(whole);
  uint32_t position = component.position ? component.position : 1;
  *change = (lun_component_change){0};
  if (arranged == GRADIENT && !length) return LUN_FAIL(error, "the view has no gradient there");
  if (arranged == GRADIENT && position > length)
    return LUN_FAIL(error, "the gradient has only %u stops", length);
  if (arranged == SHADOWS && position > 1 && position > length)
    return LUN_FAIL(error, "the view has no shadow number %u", position);
  change->whole = arranged == BY_POSITION ? spell_out(graph, property, whole) : copy_or_empty(graph, whole);
  if (change->whole.type == LUN_NIL) return lun_out_of_memory(error);
  lun_table *table = change->whole.table;
  if (arranged == SHADOWS && length)
    return swap_in_item(graph, table, position, component, part, &change->old_part, error);
  // A stop is a colour, or { colour, place }.
  if (arranged == GRADIENT && !component.name && table->list.items[position - 1].value.type == LUN_TABLE)
    return swap_in_item(graph, table, position, (lun_component){.position = 1}, part, &change->old_part,
                        error);
  return swap(graph, change->whole, component, part, &change->old_part, error);
}
