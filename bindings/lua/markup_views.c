// Tags become calls of ui.span and ui.image, so they take just what those take. Each placeholder becomes a
// span that follows its value by itself.
#include "lua/markup_views.h"

#include "access/access.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/sandbox.h"

// What the text of such a span is bound to.
typedef struct placeholder_source {
  lun_object object;
  lun_local_message *values;
  lun_string *text; // that the placeholder points into
  lun_placeholder placeholder;
} placeholder_source;

static bool call_source(lun_object *object, const lun_value *arguments, int count, lun_value *result,
                        lun_error *error) {
  (void)arguments;
  (void)count;
  placeholder_source *source = (placeholder_source *)object;
  if (!result || lun_message_placeholder(source->values, &source->placeholder, result, error)) return true;
  const lun_string *place = source->values->place;
  if (error && place && *error->message && !lun_starts_with_place(error->message))
    lun_error_prefix(error, "%s: ", place->text);
  return false;
}

static void describe_source(lun_object *object, char *place, size_t size) {
  lun_object *values = &((placeholder_source *)object)->values->object;
  values->class->describe(values, place, size);
}

static void destroy_source(lun_object *object) {
  placeholder_source *source = (placeholder_source *)object;
  lun_graph *graph = source->values->locale->library->graph;
  lun_string_release(graph->env, source->placeholder.name);
  lun_string_release(graph->env, source->text);
  lun_release(graph, lun_message_as_value(source->values));
  lun_free(&graph->env->heap, source, sizeof *source);
}

// Held until lun_let_go.
static placeholder_source *new_source(const lun_markup_job *job, lun_slice whole) {
  static const lun_object_class class = {
      .call = call_source, .describe = describe_source, .destroy = destroy_source};
  lun_env *env = lun_env_of(job->script);
  placeholder_source *source = lun_allocate(&env->heap, sizeof *source);
  if (!source) lun_raise(job->L, &(lun_error){"out of memory"});
  source->object = (lun_object){
      .refs = 1, .callable = true, .identity = source, .class = &class, .mod = job->script->package->id};
  source->values = job->values;
  job->values->object.refs++;
  lun_hold(job->L, job->script, lun_wrap(LUN_OBJECT, source));
  source->text = lun_intern(env, whole.text, whole.size);
  if (source->text) lun_placeholder_find(lun_slice_of_string(source->text), &source->placeholder);
  if (!source->text || !lun_placeholder_compile(env, &source->placeholder))
    lun_raise(job->L, &(lun_error){"out of memory"});
  return source;
}

// A string or a number that was given as it is needs no binding, unless the language decides how it is
// written. A wrong format is raised now.
static bool is_constant(const placeholder_source *source) {
  const lun_placeholder *placeholder = &source->placeholder;
  if (placeholder->format.kind != LUN_FORMAT_NONE && !placeholder->has_wrong_format) return false;
  for (uint32_t i = 0; i < source->values->named_count; i++) {
    lun_named_value named = source->values->named[i];
    if (named.name == placeholder->name) return named.value.type == LUN_STRING || lun_is_number(named.value);
  }
  return false;
}

static void push_value_span(const lun_markup_job *job, lun_slice whole) {
  lua_State *L = job->L;
  lun_script *script = job->script;
  uint32_t mark = script->held.count;
  placeholder_source *source = new_source(job, whole);
  lun_value text = lun_wrap(LUN_OBJECT, source);
  lun_error error;
  if (is_constant(source)) {
    if (!lun_message_placeholder(job->values, &source->placeholder, &text, &error))
      luaL_error(L, "%s", error.message);
    lun_hold(L, script, text);
  }
  lun_settings settings;
  settings.given = (lun_property_set){0};
  settings.values[LUN_P_isolate] = lun_boolean(true);
  settings.values[LUN_P_text] = text;
  lun_property_set_add(&settings.given, LUN_P_isolate);
  lun_property_set_add(&settings.given, LUN_P_text);
  lun_actor *outer = lun_act(script, L);
  lun_view *span = lun_view_create(lun_tree_of(script), LUN_KIND_SPAN, &settings, script->package,
                                   lun_running_scope(script), &error);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!span) lun_raise(L, &error);
  lun_push_view(L, script, lun_handle_of(span));
}

static void push_slice(lua_State *L, lun_slice slice) { lua_pushlstring(L, slice.text, slice.size); }

void lun_push_unescaped(lua_State *L, lun_slice text) {
  if (!lun_slice_find(text, '&')) {
    push_slice(L, text);
    return;
  }
  luaL_Buffer whole;
  luaL_buffinit(L, &whole);
  while (text.size) {
    char buffer[U8_MAX_LENGTH];
    lun_slice piece = lun_markup_take_unescaped(&text, buffer);
    luaL_addlstring(&whole, piece.text, piece.size);
  }
  luaL_pushresult(&whole);
}

// To the list on top of the stack.
static void add_text(const lun_markup_job *job, lun_slice text) {
  while (text.size) {
    lun_placeholder next;
    bool has_next = lun_placeholder_find(text, &next);
    size_t plain = has_next ? (size_t)(next.whole.text - text.text) : text.size;
    if (plain)
      lun_push_unescaped(job->L, (lun_slice){text.text, plain});
    else
      push_value_span(job, next.whole);
    lun_append_top(job->L);
    text = lun_slice_after(text, plain ? plain : next.whole.size);
    lun_sandbox_step(job->L, job->script->sandbox);
  }
}

static void push_attribute_value(lua_State *L, lun_slice value) {
  if (lun_slice_is(value, "true") || lun_slice_is(value, "false")) {
    lua_pushboolean(L, lun_slice_is(value, "true"));
    return;
  }
  push_slice(L, value);
  if (lun_slice_find(value, '\0') || !lua_stringtonumber(L, lua_tostring(L, -1)))
    lun_push_unescaped(L, value);
  lua_remove(L, -2);
}

// Sets them in the table on top of the stack, and returns whether there are any.
static bool add_attributes(lua_State *L, const lun_markup_token *tag) {
  bool has_any = false;
  lun_slice rest = tag->attributes;
  for (lun_markup_attribute each; lun_markup_take_attribute(tag, &rest, &each); has_any = true) {
    push_slice(L, each.name);
    push_attribute_value(L, each.value);
    lua_rawset(L, -3);
  }
  return has_any;
}

// Pops a key and a value, and sets them in the table at `props` unless that has the key.
static void set_default(lua_State *L, int props) {
  lua_pushvalue(L, -2);
  bool is_given = lua_rawget(L, props) != LUA_TNIL;
  lua_pop(L, is_given ? 3 : 1);
  if (!is_given) lua_rawset(L, props);
}

static void add_stock_defaults(lua_State *L, const lun_stock_tag *stock, int props) {
  if (stock->weight) {
    lua_pushliteral(L, "weight");
    lua_pushinteger(L, stock->weight);
    set_default(L, props);
  }
  if (stock->flag) {
    lua_pushstring(L, stock->flag);
    lua_pushboolean(L, true);
    set_default(L, props);
  }
}

static int raw_next(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  return lua_next(L, 1) ? 2 : 0;
}

// As `pairs` gives them, since the tag may be an observable.
static void add_own_defaults(const lun_markup_job *job, int own, int props) {
  lua_State *L = job->L;
  int top = lua_gettop(L);
  bool has_pairs = luaL_getmetafield(L, own, "__pairs") != LUA_TNIL;
  if (!has_pairs) lua_pushcfunction(L, raw_next);
  lua_pushvalue(L, own);
  if (has_pairs)
    lua_call(L, 1, 3);
  else
    lua_pushnil(L);
  for (;;) {
    lun_sandbox_step(L, job->script->sandbox);
    for (int i = 1; i <= 3; i++) lua_pushvalue(L, top + i);
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2)) break;
    lua_copy(L, -2, top + 3);
    set_default(L, props);
  }
  lua_settop(L, top);
}

// Pushes what the script has for the tag, or nil.
static void push_own_tag(const lun_markup_job *job, lun_slice name) {
  if (lua_isnil(job->L, job->tags)) {
    lua_pushnil(job->L);
    return;
  }
  push_slice(job->L, name);
  lua_gettable(job->L, job->tags);
}

static bool has_tag(void *user, lun_slice name) {
  const lun_markup_job *job = user;
  push_own_tag(job, name);
  bool is_there = lua_toboolean(job->L, -1);
  lua_pop(job->L, 1);
  return is_there;
}

// Replaces the properties on top of the stack with the view.
static void construct(const lun_markup_job *job, const char *kind) {
  lua_getfield(job->L, job->module, kind);
  lua_insert(job->L, -2);
  lua_call(job->L, 1, 1);
}

static void add_content(lun_markup_job *job, lun_markup_reader *reader, const lun_markup_token *tag,
                        int depth);

// Pushes the tag's view, or a string, or whatever a function of the script's gives for it.
static void push_element(lun_markup_job *job, lun_markup_reader *reader, const lun_markup_token *tag,
                         int depth) {
  lua_State *L = job->L;
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  push_own_tag(job, tag->name);
  int own = lua_gettop(L);
  int props = own + 1;
  const lun_stock_tag *stock = tag->stock;
  bool is_own = lua_toboolean(L, own);
  lua_createtable(L, 1, 1);
  bool has_attributes = add_attributes(L, tag);
  if (!tag->is_empty) add_content(job, reader, tag, depth + 1);
  if (lua_isfunction(L, own)) {
    lua_call(L, 1, 1);
    lun_check_open(L, job->script);
    return;
  }
  if (stock && stock->is_break) {
    if (is_own || has_attributes) luaL_error(L, "<br> cannot have properties");
    lua_pop(L, 2);
    lua_pushliteral(L, "\n");
    return;
  }
  if (is_own)
    add_own_defaults(job, own, props);
  else if (stock && stock->argument && !stock->flag && !has_attributes)
    luaL_error(L, "<%s> needs a value, as in <%s=...>", stock->name, stock->name);
  else if (stock)
    add_stock_defaults(L, stock, props);
  construct(job, stock && stock->is_image ? "image" : "span");
  lua_remove(L, own);
}

// Adds all up to the end of the tag to the list on top of the stack. `tag` is NULL for the whole template.
static void add_content(lun_markup_job *job, lun_markup_reader *reader, const lun_markup_token *tag,
                        int depth) {
  for (;;) {
    lun_markup_token token;
    lun_error error;
    // Tags that a metatable works out may have changed since the template was checked.
    if (depth > LUN_DEEPEST_MARKUP)
      luaL_error(job->L, "tags are nested more than %d deep", LUN_DEEPEST_MARKUP);
    if (!lun_markup_next(reader, &token, &error)) lun_raise(job->L, &error);
    lun_sandbox_step(job->L, job->script->sandbox);
    if (token.kind == LUN_MARKUP_END) return;
    if (token.kind == LUN_MARKUP_CLOSE && tag && lun_slices_equal(token.name, tag->name)) return;
    if (token.kind == LUN_MARKUP_TEXT) add_text(job, token.text);
    if (token.kind != LUN_MARKUP_OPEN) continue;
    push_element(job, reader, &token, depth);
    lun_append_top(job->L);
  }
}

lun_markup_reader lun_markup_reader_for(lun_markup_job *job, lun_slice template) {
  return (lun_markup_reader){.template = template, .has_tag = has_tag, .user = job};
}

bool lun_check_markup(lun_markup_job *job, lun_slice template, lun_error *error) {
  if (template.size > LUN_LONGEST_TEXT)
    return LUN_FAIL(error, "the template is longer than %d MB", LUN_LONGEST_TEXT >> 20);
  return lun_markup_check(lun_markup_reader_for(job, template), error);
}

void lun_push_markup(lun_markup_job *job, lun_slice template, const char *kind) {
  lun_markup_reader reader = lun_markup_reader_for(job, template);
  lua_createtable(job->L, 4, 0);
  add_content(job, &reader, NULL, 0);
  construct(job, kind);
}
