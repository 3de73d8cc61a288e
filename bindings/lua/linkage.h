// Whose Lua a library runs on. Each library is linked with linkage_private.c or with linkage_game.c.
#pragma once

#include <lunette/types.h>

// If so, the lua_ functions that a game or a C module calls are those of another Lua, perhaps of another
// version. They must never meet a state of Lunette's.
extern const bool lun_is_lua_private;

// Fails if the linker has bound Lunette's calls to a Lua that is not 5.4.
bool lun_check_linked_lua(lun_error *error);

// Ends the message about something that a private Lua cannot do.
#define LUN_NEEDS_GAME_LUA                                                                                   \
  " needs Lunette to use the game's Lua 5.4, but this library has a private one: link lunette::game_lua "    \
  "(pkg-config: lunette-game-lua) instead"
