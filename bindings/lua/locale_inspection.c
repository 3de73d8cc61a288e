#include "lua/locale_inspection.h"

#include "instance/cut_text.h"
#include "locale/language_files.h"
#include "locale/reader.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "lua/markup_views.h"

static lun_script *check_trusted(lua_State *L) {
  lun_script *script = lun_current_script(L);
  if (script->sandbox) luaL_error(L, "only a trusted mod may inspect");
  return script;
}

static lun_slice check_slice(lua_State *L, int index) {
  lun_slice text;
  text.text = luaL_checklstring(L, index, &text.size);
  return text;
}

// (text) gives a list of { path, format, problem }. The last is what is wrong with the format, if anything.
static int placeholders(lua_State *L) {
  check_trusted(L);
  lun_slice rest = check_slice(L, 1);
  lua_newtable(L);
  for (lun_placeholder each; lun_placeholder_find(rest, &each);) {
    lun_error error;
    lua_createtable(L, 0, 2);
    lua_pushlstring(L, each.path.text, each.path.size);
    lua_setfield(L, -2, "path");
    lua_pushlstring(L, each.format_text.text, each.format_text.size);
    lua_setfield(L, -2, "format");
    if (!lun_format_parse(each.format_text, &each.format, &error)) lun_put_text(L, "problem", error.message);
    lun_append_top(L);
    rest = lun_slice_between(lun_slice_end(each.whole), lun_slice_end(rest));
  }
  return 1;
}

// (template, tags) gives what is wrong with its markup, or nil.
static int markup_problem(lua_State *L) {
  lun_markup_job job = {.L = L, .script = check_trusted(L), .tags = 2};
  lun_error error;
  luaL_checktype(L, 2, LUA_TTABLE);
  lua_pushstring(L, lun_check_markup(&job, check_slice(L, 1), &error) ? NULL : error.message);
  return 1;
}

static void put_string(lua_State *L, const char *name, const lun_string *text) {
  if (!text) return;
  lua_pushlstring(L, text->text, text->size);
  lua_setfield(L, -2, name);
}

static void push_at_line(lua_State *L, uint32_t line, const lun_string *text) {
  lua_createtable(L, 0, 4);
  lua_pushinteger(L, line);
  lua_setfield(L, -2, "line");
  put_string(L, "text", text);
}

static void put_messages(lua_State *L, const lun_locale_reader *reader) {
  lua_newtable(L);
  for (uint32_t i = 0; i < reader->items.count; i++) {
    const lun_catalog_item *item = &reader->items.items[i];
    push_at_line(L, item->line, item->text);
    put_string(L, "key", item->key);
    put_string(L, "language", item->language);
    lun_append_top(L);
  }
  lua_setfield(L, -2, reader->wants_originals ? "originals" : "messages");
}

static void put_remarks(lua_State *L, const lun_locale_reader *reader) {
  lua_newtable(L);
  for (uint32_t i = 0; i < reader->remarks.count; i++) {
    push_at_line(L, reader->remarks.items[i].line, reader->remarks.items[i].text);
    lun_append_top(L);
  }
  lua_setfield(L, -2, "remarks");
  if (reader->languages.count == 0) return;
  lua_pushlstring(L, reader->languages.items, reader->languages.count);
  lua_setfield(L, -2, "columns");
}

// Reads the file into the table on top of the stack.
static void put_content(lua_State *L, lun_locale_reader reader, lun_package *package) {
  lun_error error;
  if (lun_locale_read(&reader, package, &error)) {
    put_messages(L, &reader);
    put_remarks(L, &reader);
  } else {
    lun_put_text(L, "problem", error.message);
  }
  lun_locale_reader_free(&reader);
}

// (id of a mod) gives a list of its files in `locale`, as command.LocaleFile describes them.
static int translations(lua_State *L) {
  lun_script *script = check_trusted(L);
  lun_slice id = check_slice(L, 1);
  lun_env *env = lun_env_of(script);
  lun_package *package = lun_package_find(env, lun_string_find(env, id.text, id.size));
  luaL_argcheck(L, package != NULL, 1, "no such mod is loaded");
  const lun_file_index *files = lun_locale_files(lun_instance_locale(script->instance)->library, package);
  if (!files) return luaL_error(L, "out of memory");
  lua_newtable(L);
  for (uint32_t i = 0; i < files->count; i++) {
    const lun_locale_file *file = &files->items[i];
    lun_locale_reader reader = {.graph = lun_graph_of(script), .file = file};
    lua_newtable(L);
    put_string(L, "path", file->path);
    put_string(L, "space", file->space);
    lun_put_text(L, "language", *file->tag ? file->tag : NULL);
    lun_put_text(L, "why_unread", file->why_unread);
    if (file->kind != LUN_FILE_UNREAD && file->kind != LUN_FILE_TEMPLATE) put_content(L, reader, package);
    reader.wants_originals = true;
    if (file->kind == LUN_FILE_PO || file->kind == LUN_FILE_TEMPLATE) put_content(L, reader, package);
    lun_append_top(L);
  }
  return 1;
}

// (whether whole ones are wanted too) gives a list of { view, cut } for the texts on the screen.
static int texts(lua_State *L) {
  static const char *const kinds[] = {
      [LUN_TEXT_CLIPPED] = "clipped", [LUN_TEXT_ELLIPSIS] = "ellipsis", [LUN_TEXT_EXCERPT] = "excerpt",
      [LUN_TEXT_HIDDEN] = "hidden",   [LUN_TEXT_SPILLS] = "spills",     [LUN_TEXT_SPLITS] = "splits"};
  lun_script *script = check_trusted(L);
  lun_tree *tree = lun_tree_of(script);
  bool wants_whole = lua_toboolean(L, 1);
  lun_instance_lay_out(script->instance);
  lua_newtable(L);
  for (lun_view *view = tree->canvas->first_child; view;) {
    bool is_shown = view->props->visible && view->props->opacity > 0;
    bool is_text = is_shown && view->kind == LUN_KIND_TEXT && !lun_is_inline(view);
    lun_text_cut cut = is_text ? lun_find_text_cut(tree, view) : LUN_TEXT_WHOLE;
    if (is_text && (wants_whole || cut != LUN_TEXT_WHOLE)) {
      lua_createtable(L, 0, 2);
      lun_push_view(L, script, lun_handle_of(view));
      lua_setfield(L, -2, "view");
      lun_put_text(L, "cut", kinds[cut]);
      lun_append_top(L);
    }
    view = is_shown ? lun_after(tree->canvas, view) : lun_after_subtree(tree->canvas, view);
  }
  return 1;
}

const luaL_Reg lun_locale_inspection_functions[] = {{"texts", texts},
                                                    {"placeholders", placeholders},
                                                    {"markup_problem", markup_problem},
                                                    {"translations", translations},
                                                    {NULL, NULL}};
