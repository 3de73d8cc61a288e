// Adds the likely cause to errors whose own words would not lead a newcomer to it.
#pragma once

#include "lua/script.h"

// For a message handler. Gives the message, or a better one that it has left on the stack.
const char *lun_add_hint(lua_State *L, const char *message);

// These note what is no error in itself, but may explain the next one.

// The string at that index was read from `ui`, which has no such field.
void lun_note_unknown_field(lua_State *L, int name);
// The function that called this one has closed a menu that is still being built.
void lun_note_early_close(lua_State *L);

// (settings) gives that table, which now reports a read of a name that is nearly one of its own. To all else
// it is still a plain table.
int lun_watch_spelling(lua_State *L);
// Pops a metatable, and tells whether it is the one of such tables.
bool lun_pop_spelling_watch(lua_State *L);
