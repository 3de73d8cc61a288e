// Two limits that Lua has only in a browser. lua5.4.cmake puts them into its ldo.c.

// WebAssembly keeps its calls on the JavaScript engine's stack, which C cannot measure, and whose overflow
// would abandon every C function on it half way. Lua bounds its nested C calls for each state, but states
// call each other. So these are counted over all of them: each call from C, and each protected call. One such
// level takes about 800 bytes in V8, whose stack has 1 MB in a page and half of that in a worker.
enum { MOST_LEVELS = 400, FIRST_HANDLER_LEVEL = 1000, MOST_HANDLER_LEVELS = 40 };
static int levels; // the protected call that catches an error puts it back

static void enter_level(lua_State *L) {
  levels++;
  if (levels <= MOST_LEVELS) return;
  if (levels > FIRST_HANDLER_LEVEL + MOST_HANDLER_LEVELS) luaD_throw(L, LUA_ERRERR);
  if (levels > FIRST_HANDLER_LEVEL) return;
  // The error's handler needs levels of its own.
  levels = FIRST_HANDLER_LEVEL;
  luaG_runerror(L, "C stack overflow");
}

// Lua follows a chain of __call in a loop that calls no hook, so a table that is its own could hang a page
// for minutes.
enum { LONGEST_CALL_CHAIN = 15 };

static void check_call_chain(lua_State *L, const TValue *link) {
  for (int length = 1; !ttisfunction(link) && !ttisnil(link); length++) {
    if (length == LONGEST_CALL_CHAIN) luaG_runerror(L, "'__call' chain too long");
    link = luaT_gettmbyobj(L, link, TM_CALL);
  }
}
