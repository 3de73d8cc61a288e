// A spec as the game: fingers, sticks, events and its clock; and what it is asked to play and say.
#include "testing/screen.h"

#include "lua/convert.h"
#include "lua/module.h"

#include <stdio.h>

static void append(char *log, size_t size, const char *text) {
  size_t used = strlen(log);
  snprintf(log + used, size - used, "%s\n", text);
}

static void hear_cue(void *user, const char *name) {
  append(((lun_screen *)user)->cues, sizeof((lun_screen *)user)->cues, name);
}

static void hear_speech(void *user, const lun_spoken *control) {
  lun_screen *screen = user;
  char line[512];
  snprintf(line, sizeof line, "%.100s: %.200s%s%.200s", control->role, control->label,
           *control->value ? " = " : "", control->value);
  append(screen->speech, sizeof screen->speech, line);
}

void lun_screen_listen(lun_screen *screen) {
  lun_set_feedback(screen->ui, (lun_feedback){hear_cue, hear_speech, screen});
}

// Gives the speech (true) or the cues, a line each, and clears them.
static int heard(lua_State *L) {
  lun_screen *screen = lun_check_screen(L);
  char *log = lua_toboolean(L, 2) ? screen->speech : screen->cues;
  lua_pushstring(L, log);
  *log = '\0';
  return 1;
}

// (id, phase, x, y, taps, force, radius)
static int touch(lua_State *L) {
  return lun_screen_send(
      L, (lun_input){LUN_TOUCH, (float)luaL_checknumber(L, 4), (float)luaL_checknumber(L, 5),
                     .id = luaL_checkinteger(L, 2),
                     .phase = (lun_touch_phase)luaL_checkoption(L, 3, NULL, lun_phase_names),
                     .taps = (int)luaL_optinteger(L, 6, 1), .force = (float)luaL_optnumber(L, 7, 1),
                     .radius = (float)luaL_optnumber(L, 8, 0)});
}

static int axis(lua_State *L) {
  return lun_screen_send(L, (lun_input){LUN_PAD_AXIS,
                                        .axis = (lun_axis)luaL_checkoption(L, 2, NULL, lun_axis_names),
                                        .value = (float)luaL_checknumber(L, 3)});
}

static int window_focus(lua_State *L) {
  return lun_screen_send(L, (lun_input){.type = lua_toboolean(L, 2) ? LUN_WINDOW_FOCUS : LUN_WINDOW_BLUR});
}

static int emit(lua_State *L) { return lun_emit_from(L, lun_check_screen(L)->script, 2); }

static int game_speed(lua_State *L) {
  lun_set_game_speed(lun_check_screen(L)->ui, luaL_checknumber(L, 2));
  return 0;
}

const luaL_Reg lun_screen_play_methods[] = {
    {"heard", heard}, {"touch", touch},           {"axis", axis}, {"window_focus", window_focus},
    {"emit", emit},   {"game_speed", game_speed}, {NULL, NULL}};
