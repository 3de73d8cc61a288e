#include "lua/find_line.h"

#include "base/env.h"
#include "base/number.h"

#include <assert.h>
#include <string.h>

#define OWN_FOLDER "lunette/"

// Each list, ui.show and bound state notes its line, and snprintf would be most of what that costs.
static void write_place(const lua_Debug *frame, char *place, size_t size) {
  char number[LUN_NUMBER_TEXT_SIZE];
  size_t digits = lun_format_integer(frame->currentline, number);
  size_t length = strlen(frame->short_src);
  assert(length + strlen(":") + digits < size);
  (void)size;
  memcpy(place, frame->short_src, length);
  place[length++] = ':';
  memcpy(place + length, number, digits);
  place[length + digits] = '\0';
}

static bool is_own(const lua_Debug *frame) {
  size_t size = strlen("@" OWN_FOLDER);
  return frame->srclen >= size && memcmp(frame->source, "@" OWN_FOLDER, size) == 0;
}

bool lun_find_line(lua_State *L, int *level, char *place, size_t size) {
  lua_Debug frame;
  for (; lua_getstack(L, *level, &frame); ++*level) {
    lua_getinfo(L, "Sl", &frame);
    if (frame.currentline <= 0 || is_own(&frame)) continue;
    write_place(&frame, place, size);
    return true;
  }
  return false;
}

const char *lun_skip_own_place(const char *message) {
  if (strncmp(message, OWN_FOLDER, strlen(OWN_FOLDER)) != 0 || !lun_starts_with_place(message))
    return message;
  const char *end_of_place = strstr(message, ": ");
  return end_of_place ? end_of_place + strlen(": ") : message;
}
