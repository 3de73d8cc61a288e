// Finds the property that a Lua string names. Lua keeps one copy of each short string, so its address is
// enough.
#pragma once

#include "style/property.h"

#include <lua.h>

enum { LUN_NAME_PLACE_BITS = 10 };

// Of one Lua state. All zeros is empty.
typedef struct lun_property_names {
  const void *addresses[LUN_PROPERTY_COUNT];
  uint8_t places[1 << LUN_NAME_PLACE_BITS]; // one more than a property, by the hash of its address; or 0
} lun_property_names;

// The string on top of the stack is that property's name. The caller keeps it from being collected.
void lun_note_property_name(lua_State *L, lun_property_names *names, lun_property property);
// The one that the value names, or LUN_PROPERTY_COUNT.
lun_property lun_to_property(lua_State *L, const lun_property_names *names, int index);
