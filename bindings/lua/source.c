#include "lua/source.h"

#include "lua/hardening.h"
#include "lua/lexer.h"
#include "lua/rewrite.h"
#include "lua/sandbox.h"
#include "lua/syntax_error.h"

#include <unicode/utf8.h>

enum { LARGEST_SOURCE = 2 << 20, LONGEST_CHAIN = 64, DEEPEST_NESTING = 256, PIECE = 1024 };

// To name the value in an error, Lua before 5.4.7 rereads the function for each link of `a.b[c].d`, where no
// hook reaches. Returns the place at which a chain gets too long, or NULL.
static const char *find_long_chain(const char *text, size_t size) {
  int links[DEEPEST_NESTING] = {0}; // of the chain that is being read, inside each open bracket
  int depth = 0;
  bool follows_dot = false;
  lun_lexer lexer = {text, text + size};
  for (lun_token token = lun_lexer_next(&lexer); token.kind != LUN_TOKEN_END;
       token = lun_lexer_next(&lexer)) {
    int symbol = token.end - token.start == 1 ? *token.start : 0;
    if (symbol == '.' || symbol == '[') links[depth]++;
    if (symbol == '[' || symbol == '(') {
      depth++;
      if (depth == DEEPEST_NESTING) return NULL; // it is refused for its depth
      links[depth] = 0;
    } else if ((symbol == ']' || symbol == ')') && depth) {
      depth--;
      links[depth] += links[depth + 1];
    } else if (symbol != '.' && !follows_dot) {
      links[depth] = 0;
    }
    if (links[depth] > LONGEST_CHAIN) return token.start;
    follows_dot = symbol == '.';
  }
  return NULL;
}

typedef struct source {
  lun_sandbox *sandbox; // or NULL
  const char *name;
  const char *text; // what the compiler has not read yet
  size_t size;
} source;

static void check_limits(lua_State *L, const source *chunk) {
  const char *name = *chunk->name == '@' || *chunk->name == '=' ? chunk->name + 1 : "text";
  if (chunk->size > LARGEST_SOURCE) {
    lua_pushfstring(L, "%s:1: a script may be at most %d MB in a sandboxed mod", name, LARGEST_SOURCE >> 20);
    lua_error(L);
  }
  const char *chain = find_long_chain(chunk->text, chunk->size);
  if (!chain) return;
  int line = 1;
  for (const char *at = chunk->text; at < chain; at++) line += *at == '\n';
  lua_pushfstring(L, "%s:%d: an expression may index at most %d times in a sandboxed mod", name, line,
                  LONGEST_CHAIN);
  lua_error(L);
}

// Takes a source, and points it at the text to compile. Returns the string that holds that text, or nil.
static int prepare(lua_State *L) {
  source *chunk = lua_touserdata(L, 1);
  if (chunk->sandbox) check_limits(L, chunk);
  lun_push_rewritten(L, chunk->sandbox, chunk->text, chunk->size);
  if (!lua_isnil(L, -1)) chunk->text = lua_tolstring(L, -1, &chunk->size);
  return 1;
}

// Some texts take the compiler quadratic time, so it gets small pieces, and the clock is read between them.
static const char *next_piece(lua_State *L, void *user, size_t *size) {
  source *chunk = user;
  if (chunk->sandbox) lun_sandbox_poll(L, chunk->sandbox);
  const char *piece = chunk->text;
  *size = chunk->size < PIECE ? chunk->size : PIECE;
  chunk->text += *size;
  chunk->size -= *size;
  return piece;
}

// (message, source)
static int explain_unprotected(lua_State *L) {
  const source *chunk = lua_touserdata(L, 2);
  lua_settop(L, 1);
  lun_explain_syntax_error(L, chunk->text, chunk->size);
  return 1;
}

// Rewords the syntax error on top of the stack, and returns the status that goes with the new message.
static int explain(lua_State *L, source *chunk) {
  lua_pushcfunction(L, explain_unprotected);
  lua_insert(L, -2);
  lua_pushlightuserdata(L, chunk);
  int status = lua_pcall(L, 2, 1, 0);
  return status == LUA_OK ? LUA_ERRSYNTAX : status;
}

int lun_load_text(lua_State *L, lun_sandbox *sandbox, const char *text, size_t size, const char *name) {
  source chunk = {.sandbox = sandbox, .name = name, .text = size ? text : "", .size = size};
  // Protected, as the caller may hold memory.
  lua_pushcfunction(L, prepare);
  lua_pushlightuserdata(L, &chunk);
  int status = lua_pcall(L, 1, 1, 0);
  if (status != LUA_OK) return status;
  source whole = chunk;
  status = lua_load(L, next_piece, &chunk, name, "t");
  if (status == LUA_ERRSYNTAX) status = explain(L, &whole);
  lua_remove(L, -2);
  return status;
}

// The first line that is not UTF-8, or 0. Zero bytes at the start mean UTF-16.
static int find_line_not_in_utf8(const char *text, int32_t size) {
  int line = 1;
  for (int32_t at = 0; at < size;) {
    UChar32 character;
    U8_NEXT(text, at, size, character);
    if (character < 0 || (character == 0 && at <= 4)) return line;
    line += character == '\n';
  }
  return 0;
}

// A mod of one file is named after it, so the mod's name would only be repeated.
static const char *push_chunk_name(lua_State *L, const lun_string *id, const char *path) {
  const char *dot = strrchr(path, '.');
  bool is_named_as_mod = dot && (size_t)(dot - path) == id->size && strncmp(path, id->text, id->size) == 0;
  return is_named_as_mod ? lua_pushfstring(L, "@%s", path) : lua_pushfstring(L, "@%s/%s", id->text, path);
}

// Of a byte order mark, and a first line such as "#!/usr/bin/env lua".
static size_t preamble_size(const lun_bytes *file) {
  size_t size = lun_bom_size(file->items, file->count);
  if (size < file->count && file->items[size] == '#')
    while (size < file->count && file->items[size] != '\n') size++;
  return size;
}

void lun_load_file(lua_State *L, lun_script *script, const char *path) {
  if (script->sandbox) lun_refuse_unsafe_lua(L);
  lun_package *package = script->package;
  const char *name = push_chunk_name(L, package->id, path);
  lun_bytes file;
  lun_error error;
  bool is_read = lun_package_read(package, path, &file, &error);
  script->read_failure = is_read ? LUN_ERROR_NONE : error.code;
  if (!is_read) luaL_error(L, "cannot read %s: %s", name + 1, error.message);
  size_t skipped = preamble_size(&file);
  // Lua has a better message for bytecode than that it is not UTF-8.
  bool is_bytecode = skipped < file.count && file.items[skipped] == *LUA_SIGNATURE;
  int bad_line = is_bytecode ? 0 : find_line_not_in_utf8(file.items, (int32_t)file.count);
  int status = LUA_OK;
  if (!bad_line) status = lun_load_text(L, script->sandbox, file.items + skipped, file.count - skipped, name);
  LUN_ARRAY_FREE(&package->env->heap, file);
  if (bad_line) luaL_error(L, "%s:%d: " LUN_NOT_UTF8, name + 1, bad_line);
  if (status != LUA_OK && !strstr(lua_tostring(L, -1), ":"))
    lua_pushfstring(L, "%s: %s", name + 1, lua_tostring(L, -1));
  if (status != LUA_OK) lua_error(L);
  lua_remove(L, -2);
}
