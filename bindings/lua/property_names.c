#include "lua/property_names.h"

_Static_assert(LUN_PROPERTY_COUNT < UINT8_MAX, "a place needs more bits");

static size_t first_place(const void *address) {
  return (size_t)((uint64_t)(uintptr_t)address * 0x9e3779b97f4a7c15U >> (64 - LUN_NAME_PLACE_BITS));
}

static size_t next_place(size_t place) { return (place + 1) % (1 << LUN_NAME_PLACE_BITS); }

void lun_note_property_name(lua_State *L, lun_property_names *names, lun_property property) {
  const void *address = lua_topointer(L, -1);
  size_t place = first_place(address);
  while (names->places[place]) place = next_place(place);
  names->places[place] = (uint8_t)(property + 1);
  names->addresses[property] = address;
}

// A game's Lua may have been built to keep one copy only of shorter strings.
static LUN_NOINLINE lun_property find_by_text(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TSTRING) return LUN_PROPERTY_COUNT;
  size_t size;
  const char *name = lua_tolstring(L, index, &size);
  return lun_property_named(name, size);
}

lun_property lun_to_property(lua_State *L, const lun_property_names *names, int index) {
  const void *address = lua_topointer(L, index);
  if (!address) return LUN_PROPERTY_COUNT;
  for (size_t place = first_place(address); names->places[place]; place = next_place(place)) {
    lun_property property = (lun_property)(names->places[place] - 1);
    if (names->addresses[property] == address) return property;
  }
  return find_by_text(L, index);
}
