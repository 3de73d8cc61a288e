// ui.font, ui.language and their kin.
#include "lua/module.h"

#include "asset/fonts.h"
#include "locale/collation.h"
#include "locale/translations.h"
#include "lua/convert.h"
#include "reactive/table.h"
#include "text/boundary.h"
#include "text/unicode.h"
#include "view/restyle.h"

// Takes a string, or a message of ui.tr. Reading a message runs Lua, which may close the screen, so call this
// before lun_current_script.
static const char *check_text(lua_State *L, int index, size_t *size) {
  if (lua_type(L, index) != LUA_TSTRING) {
    if (lua_istable(L, index) && luaL_callmeta(L, index, "__tostring")) lua_replace(L, index);
    luaL_checktype(L, index, LUA_TSTRING);
  }
  const char *text = lua_tolstring(L, index, size);
  if (*size > LUN_LONGEST_TEXT) luaL_error(L, "the string is longer than %d MB", LUN_LONGEST_TEXT >> 20);
  return text;
}

// These functions take no language and no options, and one that was given would have no effect. Other extra
// arguments are let through, since a call of gsub adds its count.
static void refuse_options(lua_State *L, int index) {
  int type = lua_type(L, index);
  bool is_option = type == LUA_TSTRING || type == LUA_TTABLE;
  luaL_argcheck(L, !is_option, index, "it follows ui.language(), and takes no options");
}

// A family is read by its known keys and by its lists from 1 up. The next functions refuse what that would
// pass over.

static bool check_keys(lun_graph *graph, lun_table *table, uint32_t length, bool may_have_names,
                       lun_error *error) {
  lun_value key, value;
  for (uint64_t cursor = 0; lun_table_next(graph, table, &cursor, &key, &value);) {
    if (key.type == LUN_STRING && may_have_names) continue;
    if (key.type == LUN_INTEGER && key.integer >= 1 && key.integer <= length) continue;
    char digits[LUN_NUMBER_TEXT_SIZE];
    size_t size;
    const char *name = lun_value_text(key, digits, &size);
    return LUN_FAIL(error, "the entry at '%.100s' would not be used", name);
  }
  return true;
}

static bool check_flag(lun_graph *graph, lun_table *table, const char *name, lun_error *error) {
  lun_value flag = lun_table_field(graph, table, name);
  if (flag.type != LUN_NIL && flag.type != LUN_BOOLEAN)
    return LUN_FAIL(error, "%s must be true or false", name);
  return true;
}

// { file, index =, weight =, italic = }
static bool check_face(lun_graph *graph, lun_table *face, lun_error *error) {
  if (!check_keys(graph, face, 1, true, error)) return LUN_FAIL_IN(error, "a face has one file, so ");
  lun_value index = lun_table_field(graph, face, "index");
  if (lun_is_number(index) && lun_to_number(index) != floor(lun_to_number(index)))
    return LUN_FAIL(error, "index must be a whole number");
  return check_flag(graph, face, "italic", error);
}

static bool check_family(lun_graph *graph, lun_value definition, lun_error *error) {
  if (definition.type != LUN_TABLE) return true;
  lun_table *family = definition.table;
  uint32_t face_count = lun_table_length(graph, family);
  if (!check_keys(graph, family, face_count, true, error)) return false;
  for (uint32_t i = 1; i <= face_count; i++) {
    lun_value face = lun_table_get(graph, family, lun_integer(i));
    if (face.type == LUN_TABLE && !check_face(graph, face.table, error)) return false;
  }
  lun_value fallback = lun_table_field(graph, family, "fallback");
  if (fallback.type == LUN_TABLE &&
      !check_keys(graph, fallback.table, lun_table_length(graph, fallback.table), false, error))
    return LUN_FAIL_IN(error, "fallback is a list, so ");
  return check_flag(graph, family, "pixel", error);
}

static int font(lua_State *L) {
  lun_script *script = lun_current_script(L);
  uint32_t mark = script->held.count;
  lun_check_name(L, 1);
  luaL_argcheck(L, lua_isnoneornil(L, 3), 3, "a family's files and options all go in the second argument");
  lun_string *name = lun_to_value(L, script, 1, LUN_BY_COPY).string;
  lun_value definition = lun_to_value(L, script, 2, LUN_BY_COPY);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  lun_context context = lun_enter(lun_graph_of(script), NULL);
  bool ok = check_family(lun_graph_of(script), definition, &error);
  if (ok)
    ok = lun_library_register_family(lun_instance_library(script->instance), script->package, name,
                                     definition, &error);
  if (ok)
    lun_restyle_text(lun_tree_of(script));
  else
    lun_error_prefix(&error, "the font family '%.200s': ", name->text);
  lun_leave(lun_graph_of(script), context);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int length(lua_State *L) {
  size_t size;
  const char *text = check_text(L, 1, &size);
  lua_pushinteger(L, lun_count_graphemes(lun_instance_fonts(lun_current_script(L)->instance), text, size));
  return 1;
}

static int language(lua_State *L) {
  luaL_argcheck(L, lua_isnone(L, 1), 1, "it only reads; ui.set_language switches");
  lua_pushstring(L, lun_locale_language(lun_instance_locale(lun_current_script(L)->instance))->tags[0]);
  return 1;
}

static int set_language(lua_State *L) {
  lun_error error;
  lun_script *script = lun_current_script(L);
  if (!lun_package_require(script->package, LUN_MAY_SET_PREFERENCES, "set the language", &error))
    lun_raise(L, &error);
  if (!lun_instance_set_language(script->instance, lun_check_name(L, 1), &error)) lun_raise(L, &error);
  return 0;
}

static int default_language(lua_State *L) {
  lun_script *script = lun_current_script(L);
  lun_language parsed;
  lun_error error;
  if (!lun_language_parse(lun_check_name(L, 1), &parsed, &error)) lun_raise(L, &error);
  if (!lun_set_default_language(lun_instance_locale(script->instance), script->package, &parsed))
    return luaL_error(L, "out of memory");
  return 0;
}

static lun_collator *check_collator(lua_State *L, const lun_script *script) {
  lun_error error;
  lun_collator *collator = lun_collator_of(lun_instance_locale(script->instance), &error);
  if (!collator) lun_raise(L, &error);
  return collator;
}

static int compare(lua_State *L) {
  size_t a_size, b_size;
  const char *a = check_text(L, 1, &a_size);
  const char *b = check_text(L, 2, &b_size);
  refuse_options(L, 3);
  lua_pushinteger(L, lun_collate(check_collator(L, lun_current_script(L)), a, a_size, b, b_size));
  return 1;
}

int lun_return_bytes(lua_State *L, lun_script *script, lun_bytes *bytes) {
  lun_env *env = lun_instance_env(script->instance);
  lun_string *text = lun_intern(env, bytes->items, bytes->count);
  LUN_ARRAY_FREE(&env->heap, *bytes);
  if (!text) return luaL_error(L, "out of memory, or a string of more than %d MB", LUN_MAX_STRING_SIZE >> 20);
  uint32_t mark = script->held.count;
  lun_push_value(L, script, lun_hold(L, script, lun_wrap(LUN_STRING, text)));
  lun_let_go(script, mark);
  return 1;
}

static int fold(lua_State *L) {
  size_t size;
  const char *text = check_text(L, 1, &size);
  refuse_options(L, 2);
  lun_script *script = lun_current_script(L);
  lun_collator *collator = check_collator(L, script);
  lun_shortcuts *shortcuts = &lun_tree_of(script)->shortcuts;
  char letters[LUN_SHORT_FOLD_SIZE];
  size_t letters_size;
  if (lun_shortcut_is_on(shortcuts, LUN_SHORTCUT_FOLDED_LETTERS) &&
      lun_fold_by_letter(collator, text, size, letters, &letters_size)) {
    lun_shortcut_note_taken(shortcuts, LUN_SHORTCUT_FOLDED_LETTERS);
    lua_pushlstring(L, letters, letters_size);
    return 1;
  }
  lun_bytes folded = {0};
  lun_error error;
  if (!lun_fold(collator, text, size, &folded, &error)) lun_raise(L, &error);
  return lun_return_bytes(L, script, &folded);
}

static int change_case(lua_State *L, bool upper) {
  size_t size;
  const char *text = check_text(L, 1, &size);
  refuse_options(L, 2);
  lun_script *script = lun_current_script(L);
  lun_bytes changed = {0};
  lun_error error;
  if (!lun_change_case(lun_instance_locale(script->instance), text, size, upper, &changed, &error))
    lun_raise(L, &error);
  return lun_return_bytes(L, script, &changed);
}

static int upper(lua_State *L) { return change_case(L, true); }
static int lower(lua_State *L) { return change_case(L, false); }

const luaL_Reg lun_text_functions[] = {{"font", font},
                                       {"length", length},
                                       {"language", language},
                                       {"set_language", set_language},
                                       {"default_language", default_language},
                                       {"compare", compare},
                                       {"fold", fold},
                                       {"upper", upper},
                                       {"lower", lower},
                                       {NULL, NULL}};
