#include "style/cascade.h"

#include "style/named_style.h"
#include "style/tokens.h"

typedef struct cascade {
  lun_styles *styles;
  const lun_private_theme *theme;
  lun_props *props; // NULL while only finding which states matter
  unsigned state, states_used;
  int applied; // styles, so far
  bool lacks_memory;
} cascade;

// The table of properties gives each default as text. The caller releases the value.
static lun_value default_of(lun_env *env, const lun_property_info *info) {
  if (info->type == LUN_TYPE_BOOLEAN) return lun_boolean(strcmp(info->initial, "true") == 0);
  const char *rest = info->initial;
  double number;
  if (lun_scan_number(&rest, &number)) return lun_number(number);
  return lun_wrap(LUN_STRING, lun_intern_text(env, info->initial));
}

bool lun_cascade_init(lun_styles *styles) {
  lun_graph *graph = styles->graph;
  for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++) {
    if (!lun_properties[property].initial) continue;
    lun_value value = default_of(graph->env, &lun_properties[property]);
    lun_datum datum;
    bool ok = lun_datum_parse(graph, property, value, &datum, NULL);
    lun_release(graph, value);
    if (!ok) return false;
    lun_props_put(styles, &styles->defaults, property, datum);
  }
  styles->defaults.anchor[LUN_X] = styles->defaults.anchor[LUN_Y] = LUN_AUTO;
  styles->defaults.declared = (lun_property_set){0};
  return true;
}

// What makes each kind what it is, whatever the theme says.
static void apply_kind(lun_props *props, lun_kind kind) {
  if (kind == LUN_KIND_ROW) props->direction = LUN_ROW;
  if (kind == LUN_KIND_GRID) props->layout = LUN_GRID;
  props->focusable = kind == LUN_KIND_BUTTON || kind == LUN_KIND_EDIT;
  props->clip = kind == LUN_KIND_EDIT || kind == LUN_KIND_SCROLL;
  if (kind != LUN_KIND_MOUNT && kind != LUN_KIND_MENU) return;
  props->position = LUN_ABSOLUTE;
  props->left = props->top = props->right = props->bottom = (lun_length){0, 0};
  props->justify = props->align = kind == LUN_KIND_MENU ? LUN_CENTER : LUN_START;
}

static void apply_declaration(const cascade *job, lun_declaration declaration) {
  lun_styles *styles = job->styles;
  if (declaration.form == LUN_FORM_DATUM) {
    lun_props_put(styles, job->props, declaration.property, declaration.datum);
    return;
  }
  lun_value value =
      lun_wrap(declaration.form == LUN_FORM_THEMED ? LUN_STRING : LUN_TABLE, declaration.datum.table);
  lun_declaration parsed = {.property = declaration.property};
  lun_error error;
  if (!lun_parse_with_tokens(styles, job->theme, parsed.property, value, &parsed.datum, &error)) {
    styles->misses_names = true;
    lun_report(styles->graph->env, "the theme does not suit %s: %s", lun_properties[parsed.property].name,
               error.message);
    return;
  }
  lun_props_put(styles, job->props, parsed.property, parsed.datum);
  lun_declaration_release(styles, parsed);
}

static void apply_values(const cascade *job, const lun_style *style, bool overrides) {
  for (uint32_t i = 0; job->props && i < style->declarations.count; i++) {
    lun_declaration declaration = style->declarations.items[i];
    if (declaration.property >= LUN_FIRST_LISTED) break;
    if (lun_properties[declaration.property].type >= LUN_TYPE_SHARED) continue;
    apply_declaration(job, declaration);
    if (overrides) lun_property_set_add(&job->props->overridden, declaration.property);
  }
}

static void apply_style(cascade *job, const lun_style *style, int depth);

// Returns whether any layer has it.
static bool apply_named(cascade *job, lun_string *name, int depth) {
  bool is_known = false;
  for (uint32_t i = 0; name && i < lun_layer_count(job->styles, job->theme); i++) {
    lun_style *style;
    if (!lun_layer_style(job->styles, lun_layer_at(job->styles, job->theme, i), name, &style))
      job->lacks_memory = true;
    is_known |= style != NULL;
    apply_style(job, style, depth);
  }
  return is_known;
}

static void apply_base(cascade *job, const lun_declaration *base, int depth) {
  if (base->form == LUN_FORM_THEMED)
    job->styles->misses_names |= !apply_named(job, base->datum.string, depth + 1);
  else
    apply_style(job, base->datum.style, depth + 1);
}

static void apply_style(cascade *job, const lun_style *style, int depth) {
  if (!style || depth > LUN_MAX_STYLE_DEPTH) return;
  // Named styles that list each other could otherwise take for ever.
  if (depth > 0 && ++job->applied > LUN_MOST_APPLIED_STYLES) return;
  const lun_declaration *states = NULL;
  for (uint32_t i = 0; i < style->declarations.count; i++) {
    const lun_declaration *declaration = &style->declarations.items[i];
    if (declaration->property == LUN_P_styles) states = declaration;
    if (declaration->property == LUN_P_base_style || declaration->property == LUN_P_style ||
        declaration->property >= LUN_FIRST_LISTED)
      apply_base(job, declaration, depth);
  }
  apply_values(job, style, false);
  for (uint32_t i = 0; states && i < states->datum.style->declarations.count; i++) {
    lun_declaration entry = states->datum.style->declarations.items[i];
    unsigned state = 1U << (entry.property - LUN_FIRST_STATE);
    job->states_used |= state;
    if (job->state & state) apply_values(job, entry.datum.style, depth == 0);
  }
}

static cascade run(lun_styles *styles, const lun_style *style, lun_props *props, unsigned state) {
  cascade job = {.styles = styles, .theme = style->theme, .props = props, .state = state};
  const char *kind = lun_kind_names[style->kind];
  apply_named(&job, lun_string_find(styles->graph->env, kind, strlen(kind)), 1);
  apply_style(&job, style, 0);
  return job;
}

// Both numbers only rise, so their sum changes whenever either theme does.
static uint32_t version_of(const lun_styles *styles, const lun_private_theme *theme) {
  return theme ? styles->theme_version + theme->version : styles->theme_version;
}

static void compute(lun_styles *styles, lun_style *style, lun_props *props, unsigned state, lun_props *next) {
  *props = styles->defaults;
  props->owner = style;
  props->next_state = next;
  props->state = (uint8_t)state;
  props->theme_version = version_of(styles, style->theme);
  apply_kind(props, style->kind);
  unsigned states_used = run(styles, style, props, state).states_used;
  // Only now is it known that the view is selected. This run sets all that the first did, and more.
  if (props->selected && states_used & LUN_SELECTED) run(styles, style, props, state | LUN_SELECTED);
}

// In place, for another theme.
static lun_props *refresh(lun_styles *styles, lun_style *style, lun_props *props) {
  lun_props old = *props;
  compute(styles, style, props, old.state, old.next_state);
  lun_property_set changed = lun_props_compare(&old, props);
  LUN_TAKE_EACH_PROPERTY (property, &changed) props->theme_stages |= lun_properties[property].stages;
  lun_props_clear(styles, &old);
  return props;
}

// A disabled view keeps its hover for tooltips, but must not light up.
static unsigned state_that_matters(const lun_style *style, unsigned state) {
  return (state & LUN_DISABLED ? LUN_DISABLED : state) & style->states_used;
}

// They may be of an older theme. NULL if it has none.
static lun_props *computed_for(const lun_style *style, unsigned state) {
  lun_props *props = style->computed;
  while (props && props->state != state) props = props->next_state;
  return props;
}

static LUN_NOINLINE lun_props *bring_up_to_date(lun_styles *styles, lun_style *style, unsigned state) {
  uint32_t version = version_of(styles, style->theme);
  if (style->states_version != version) {
    // This meets every named style that any state needs, so the later runs have none to parse.
    cascade survey = run(styles, style, NULL, 0);
    if (survey.lacks_memory) return NULL;
    style->states_used = (uint8_t)survey.states_used;
    style->states_version = version;
  }
  state = state_that_matters(style, state);
  lun_props *props = computed_for(style, state);
  if (props) return props->theme_version == version ? props : refresh(styles, style, props);
  props = lun_reallocate(&styles->graph->env->heap, NULL, 0, sizeof *props);
  if (!props) return NULL;
  compute(styles, style, props, state, style->computed);
  style->computed = props;
  return props;
}

lun_props *lun_cascade(lun_styles *styles, lun_style *style, unsigned state) {
  assert(style->kind < LUN_KIND_COUNT); // a nested style has no values of its own
  uint32_t version = version_of(styles, style->theme);
  lun_props *props = computed_for(style, state_that_matters(style, state));
  bool is_current = props && props->theme_version == version && style->states_version == version;
  return is_current ? props : bring_up_to_date(styles, style, state);
}

static void compute_inherited(lun_styles *styles, lun_private_theme *theme) {
  lun_style shared_canvas = {.kind = LUN_KIND_CANVAS};
  lun_style own_canvas = {.kind = LUN_KIND_CANVAS, .theme = theme};
  lun_props shared, own;
  compute(styles, &shared_canvas, &shared, 0, NULL);
  compute(styles, &own_canvas, &own, 0, NULL);
  lun_props_clear(styles, &theme->inherited);
  theme->inherited = styles->defaults;
  lun_property_set changed = lun_props_compare(&shared, &own);
  LUN_TAKE_EACH_PROPERTY (property, &changed) {
    bool is_inherited = lun_properties[property].stages == LUN_STAGE_FONT;
    if (is_inherited && lun_property_set_has(&own.declared, property))
      lun_props_put(styles, &theme->inherited, property, lun_props_get(&own, property));
  }
  lun_props_clear(styles, &shared);
  lun_props_clear(styles, &own);
}

const lun_props *lun_cascade_inherited(lun_styles *styles, lun_private_theme *theme) {
  if (theme->inherited_version != version_of(styles, theme)) compute_inherited(styles, theme);
  theme->inherited_version = version_of(styles, theme);
  return &theme->inherited;
}

static bool same_value(const lun_props *a, const lun_props *b, lun_property property) {
  const char *first = (const char *)a + lun_properties[property].offset;
  const char *second = (const char *)b + lun_properties[property].offset;
  // Constant sizes keep these comparisons inline.
  switch (lun_properties[property].size) {
  case 1: return *first == *second;
  case 4: return memcmp(first, second, 4) == 0;
  case 8: return memcmp(first, second, 8) == 0;
  default: return memcmp(first, second, sizeof(lun_datum)) == 0;
  }
}

bool lun_props_differ(const lun_props *a, const lun_props *b, lun_property property) {
  if (!same_value(a, b, property)) return true;
  // Declaring an inherited property matters even when its value is the default.
  return lun_properties[property].stages == LUN_STAGE_FONT &&
         lun_property_set_has(&a->declared, property) != lun_property_set_has(&b->declared, property);
}

lun_property_set lun_props_compare(const lun_props *a, const lun_props *b) {
  lun_property_set declared = lun_declared_in_either(a, b);
  lun_property_set changed = {0};
  LUN_TAKE_EACH_PROPERTY (property, &declared)
    if (lun_props_differ(a, b, property)) lun_property_set_add(&changed, property);
  return changed;
}
