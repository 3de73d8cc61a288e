// Sorts by a script's comparison. Those of observable records are dear, and a merge sort makes two thirds as
// many as Lua's own sort does; and far fewer if the items are nearly in order.
#pragma once

#include "lua/sandbox.h"

// The positions of the list's items, from 1, in their new order. Equal items keep theirs. The result lies in
// a userdata, which is pushed. `list` and `comparison` are absolute indices, and nil compares as `<` does.
// `sandbox` may be NULL.
const uint32_t *lun_push_sorted_positions(lua_State *L, lun_sandbox *sandbox, int list, uint32_t length,
                                          int comparison);
