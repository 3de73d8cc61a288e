// The string library of a sandboxed mod.
#include "lua/libraries.h"

#include "lua/pattern.h"
#include "lua/sandbox.h"

static const size_t NO_END = SIZE_MAX;

// The optional position that counts from 1, or from the end, as an offset. It may be past the end.
static size_t start_offset(lua_State *L, int index) {
  lua_Integer size = (lua_Integer)lua_rawlen(L, 1);
  lua_Integer position = luaL_optinteger(L, index, 1);
  if (position < 0) position += size + 1;
  if (position > size + 1) return (size_t)size + 1; // any further might not fit a size_t
  return position > 0 ? (size_t)position - 1 : 0;
}

static int push_captures(const lun_pattern *pattern, int at_least) {
  int count = pattern->capture_count > at_least ? pattern->capture_count : at_least;
  luaL_checkstack(pattern->L, count + 1, "too many captures");
  for (int i = 0; i < count; i++) lun_pattern_push_capture(pattern, i);
  return count;
}

static int push_range(lua_State *L, size_t start, size_t end) {
  lua_pushinteger(L, (lua_Integer)start + 1);
  lua_pushinteger(L, (lua_Integer)end);
  return 2;
}

static int find_plainly(lua_State *L, size_t at) {
  size_t size, wanted_size;
  const char *subject = lua_tolstring(L, 1, &size);
  const char *wanted = lua_tolstring(L, 2, &wanted_size);
  for (; at <= size && wanted_size <= size - at; at++) {
    const char *next =
        wanted_size ? memchr(subject + at, *wanted, size - at - wanted_size + 1) : subject + at;
    if (!next) break;
    at = (size_t)(next - subject);
    if (memcmp(next, wanted, wanted_size) == 0) return push_range(L, at, at + wanted_size);
    lun_sandbox_step(L, lun_sandbox_of(L));
  }
  lua_pushnil(L);
  return 1;
}

static int find(lua_State *L) {
  size_t size;
  luaL_checkstring(L, 1);
  const char *text = luaL_checklstring(L, 2, &size);
  size_t at = start_offset(L, 3);
  if (lua_toboolean(L, 4) || strcspn(text, "^$*+?.([%-") == size) return find_plainly(L, at);
  lun_pattern pattern;
  lun_pattern_compile(&pattern, L, 1, 2, true);
  if (!lun_pattern_search(&pattern, at, NO_END)) {
    lua_pushnil(L);
    return 1;
  }
  push_range(L, pattern.start, pattern.end);
  return 2 + push_captures(&pattern, 0);
}

static int match(lua_State *L) {
  lun_pattern pattern;
  lua_settop(L, 3);
  lun_pattern_compile(&pattern, L, 1, 2, true);
  if (lun_pattern_search(&pattern, start_offset(L, 3), NO_END)) return push_captures(&pattern, 1);
  lua_pushnil(L);
  return 1;
}

// Upvalues: the subject, the pattern, where to go on, and the end of the last match.
static int next_match(lua_State *L) {
  lun_pattern pattern;
  lun_pattern_compile(&pattern, L, lua_upvalueindex(1), lua_upvalueindex(2), false);
  if (!lun_pattern_search(&pattern, (size_t)lua_tointeger(L, lua_upvalueindex(3)),
                          (size_t)lua_tointeger(L, lua_upvalueindex(4))))
    return 0;
  lua_pushinteger(L, (lua_Integer)pattern.end);
  lua_copy(L, -1, lua_upvalueindex(3));
  lua_replace(L, lua_upvalueindex(4));
  return push_captures(&pattern, 1);
}

static int gmatch(lua_State *L) {
  luaL_checkstring(L, 1);
  luaL_checkstring(L, 2);
  size_t at = start_offset(L, 3);
  lua_settop(L, 2);
  lua_pushinteger(L, (lua_Integer)at);
  lua_pushinteger(L, (lua_Integer)NO_END);
  lua_pushcclosure(L, next_match, 4);
  return 1;
}

static void add_match(const lun_pattern *pattern, luaL_Buffer *result) {
  luaL_addlstring(result, pattern->subject + pattern->start, pattern->end - pattern->start);
}

static void add_expansion(const lun_pattern *pattern, luaL_Buffer *result) {
  lua_State *L = pattern->L;
  size_t size;
  const char *at = lua_tolstring(L, 3, &size);
  const char *end = at + size;
  for (;;) {
    const char *escape = memchr(at, '%', (size_t)(end - at));
    if (!escape) break;
    int capture = escape[1] - '1'; // -1 is the whole match
    lun_sandbox_step(L, lun_sandbox_of(L));
    luaL_addlstring(result, at, (size_t)(escape - at) + (escape[1] == '%'));
    at = escape + 2;
    if (escape[1] == '%') continue;
    if (capture < -1 || capture > 8) luaL_error(L, "invalid use of '%%' in replacement string");
    if (capture > 0 && capture >= pattern->capture_count)
      luaL_error(L, "invalid capture index %%%d in replacement string", capture + 1);
    lun_pattern_push_capture(pattern, capture < 0 ? LUN_MOST_CAPTURES : capture);
    luaL_addvalue(result);
  }
  luaL_addlstring(result, at, (size_t)(end - at));
}

static void add_looked_up(const lun_pattern *pattern, luaL_Buffer *result) {
  lua_State *L = pattern->L;
  if (lua_istable(L, 3)) {
    lun_pattern_push_capture(pattern, 0);
    lua_gettable(L, 3);
  } else {
    lua_pushvalue(L, 3);
    lua_call(L, push_captures(pattern, 1), 1);
  }
  if (lua_isstring(L, -1))
    luaL_addvalue(result);
  else if (lua_toboolean(L, -1))
    luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
  else {
    lua_pop(L, 1);
    add_match(pattern, result);
  }
}

static int gsub(lua_State *L) {
  lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
  lua_Integer count = 0;
  lun_pattern pattern;
  lua_settop(L, 3);
  lun_pattern_compile(&pattern, L, 1, 2, true);
  luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                   "string/function/table");
  if (pattern.is_anchored && most > 1) most = 1;
  luaL_Buffer result;
  luaL_buffinit(L, &result);
  size_t kept = 0;
  for (; count < most && lun_pattern_search(&pattern, kept, count ? kept : NO_END); count++) {
    lun_sandbox_step(L, lun_sandbox_of(L));
    luaL_addlstring(&result, pattern.subject + kept, pattern.start - kept);
    if (lua_isstring(L, 3))
      add_expansion(&pattern, &result);
    else
      add_looked_up(&pattern, &result);
    kept = pattern.end;
  }
  luaL_addlstring(&result, pattern.subject + kept, pattern.subject_size - kept);
  luaL_pushresult(&result);
  lua_pushinteger(L, count);
  return 2;
}

// By doubling, so that neither many short pieces nor empty ones take long.
static int rep(lua_State *L) {
  size_t size, separator_size;
  const char *text = luaL_checklstring(L, 1, &size);
  const char *separator = luaL_optlstring(L, 3, "", &separator_size);
  lua_Integer count = luaL_checkinteger(L, 2);
  size_t filled = size + separator_size;
  if (count <= 0 || filled == 0) {
    lua_pushliteral(L, "");
    return 1;
  }
  if ((lua_Unsigned)count > (LUN_MAX_STRING_SIZE + separator_size) / filled)
    return luaL_error(L, "out of memory: a string may be at most %d MB in a sandboxed mod",
                      LUN_MAX_STRING_SIZE >> 20);
  size_t total = filled * (size_t)count;
  luaL_Buffer result;
  char *bytes = luaL_buffinitsize(L, &result, total);
  memcpy(bytes, text, size);
  memcpy(bytes + size, separator, separator_size);
  for (; filled < total; filled *= 2)
    memcpy(bytes + filled, bytes, filled < total - filled ? filled : total - filled);
  luaL_pushresultsize(&result, total - separator_size);
  return 1;
}

const luaL_Reg lun_timed_string_functions[] = {{"find", find}, {"match", match}, {"gmatch", gmatch},
                                               {"gsub", gsub}, {"rep", rep},     {NULL, NULL}};
