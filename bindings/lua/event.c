#include "lua/event.h"

#include "lua/convert.h"

static const char event_class[] = "lunette.event";

static void put(lua_State *L, lun_script *script, const char *name, lun_value value) {
  lun_push_value(L, script, value);
  lua_setfield(L, -2, name);
}

static void put_text(lua_State *L, const char *name, const char *text) {
  lua_pushstring(L, text);
  lua_setfield(L, -2, name);
}

void lun_push_event(lua_State *L, lun_script *script, const lun_event *event) {
  static const char *const modifiers[] = {"shift", "ctrl", "alt", "super"};
  lua_createtable(L, 0, 16);
  put_text(L, "type", lun_properties[event->type].name + strlen("on_"));
  put(L, script, "target", (lun_value){LUN_VIEW, {.handle = event->target}});
  put(L, script, "view", (lun_value){LUN_VIEW, {.handle = event->current}});
  put(L, script, "text", event->text);
  for (size_t i = 0; i < LUN_COUNT(modifiers); i++)
    put(L, script, modifiers[i], lun_boolean(event->modifiers >> i & 1));
  if (event->has_position) {
    put(L, script, "x", lun_from_float(event->position.x));
    put(L, script, "y", lun_from_float(event->position.y));
    put(L, script, "dx", lun_from_float(event->delta.x));
    put(L, script, "dy", lun_from_float(event->delta.y));
    if (event->type <= LUN_ON_pointer_up) put_text(L, "button", lun_button_names[event->button]);
  }
  if (event->type == LUN_ON_keyboard) {
    static const char *const names[] = {"x", "y", "width", "height", "duration"};
    const float numbers[] = {event->position.x, event->position.y, event->delta.x, event->delta.y,
                             event->duration};
    for (size_t i = 0; i < LUN_COUNT(names); i++) put(L, script, names[i], lun_from_float(numbers[i]));
    put_text(L, "curve", lun_curve_names[event->curve]);
  }
  if (event->key) {
    put_text(L, "key", lun_key_name(event->key, (char[2]){0}));
    put(L, script, "repeats", lun_boolean(event->repeats));
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, event_class);
  lua_setmetatable(L, -2);
}

void lun_read_event(lua_State *L, int index, lun_event *event) {
  if (event->type == LUN_ON_input) {
    lua_pushliteral(L, "text");
    if (lua_rawget(L, index) != LUA_TSTRING)
      luaL_error(L, "event.text must stay a string; event:stop() refuses it");
    size_t size;
    const char *bytes = lua_tolstring(L, -1, &size);
    lun_string *text = lun_intern(event->env, bytes, size);
    if (text) lun_string_release(event->env, event->text.string), event->text.string = text;
    lua_pop(L, 1);
  }
  lua_pushliteral(L, "stopped");
  lua_rawget(L, index);
  event->stopped |= lua_toboolean(L, -1);
  lua_pop(L, 1);
}

static int stop(lua_State *L) {
  if (!lua_istable(L, 1)) lun_raise_type(L, 1, "event (call it with a colon)");
  lua_pushboolean(L, true);
  lua_setfield(L, 1, "stopped");
  return 0;
}

void lun_open_events(lua_State *L) {
  static const luaL_Reg methods[] = {{"stop", stop}, {NULL, NULL}};
  lun_define_methods(L, event_class, NULL, methods);
}
