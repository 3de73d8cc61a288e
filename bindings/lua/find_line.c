#include "lua/find_line.h"

#include <stdio.h>
#include <string.h>

bool lun_find_line(lua_State *L, int *level, char *place, size_t size) {
  lua_Debug frame;
  for (; lua_getstack(L, *level, &frame); ++*level) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.currentline <= 0 || strncmp(frame.source, "@lunette/", strlen("@lunette/")) == 0) continue;
    snprintf(place, size, "%s:%d", frame.short_src, frame.currentline);
    return true;
  }
  return false;
}
