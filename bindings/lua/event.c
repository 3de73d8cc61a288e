#include "lua/event.h"

#include "input/hit.h"
#include "lua/convert.h"
#include "lua/handle.h"
#include "view/attachment.h"

static const char event_class[] = "lunette.event";
// Its address is the key, in an event that cannot be stopped, of the error that says so.
static const char refusal_key = 0;

static void put(lua_State *L, lun_script *script, const char *name, lun_value value) {
  lun_push_value(L, script, value);
  lua_setfield(L, -2, name);
}

static void put_number(lua_State *L, lun_script *script, const char *name, float number) {
  put(L, script, name, lun_from_float(number));
}

const char *lun_local_name(const lun_script *script, const lun_string *name) {
  const lun_string *id = script->package->id;
  return strncmp(name->text, id->text, id->size) == 0 && name->text[id->size] == ':'
             ? name->text + id->size + 1
             : name->text;
}

static void put_pointer(lua_State *L, lun_script *script, const lun_event *event) {
  const lun_view *view = lun_resolve(lun_tree_of(script), event->current);
  lun_point local = view ? lun_to_local(view, event->position) : event->position;
  put_number(L, script, "x", event->position.x);
  put_number(L, script, "y", event->position.y);
  put_number(L, script, "local_x", local.x);
  put_number(L, script, "local_y", local.y);
  put_number(L, script, "dx", event->delta.x);
  put_number(L, script, "dy", event->delta.y);
  put(L, script, "buttons", lun_integer(event->buttons));
  if (event->type > LUN_ON_pointer_up) return;
  lun_put_text(L, "button", lun_button_names[event->button]);
  put(L, script, "clicks", lun_integer(event->clicks));
  put(L, script, "cancelled", lun_boolean(event->cancelled));
}

static void put_particulars(lua_State *L, lun_script *script, const lun_event *event) {
  const lun_input *input = event->input;
  switch (event->type) {
  case LUN_ON_keyboard:
    put_number(L, script, "x", event->position.x);
    put_number(L, script, "y", event->position.y);
    put_number(L, script, "width", event->delta.x);
    put_number(L, script, "height", event->delta.y);
    put_number(L, script, "duration", event->duration);
    lun_put_text(L, "curve", lun_curve_names[event->curve]);
    break;
  case LUN_ON_resize:
    put_number(L, script, "width", event->delta.x);
    put_number(L, script, "height", event->delta.y);
    break;
  case LUN_ON_touch:
    put(L, script, "id", lun_integer(input->id));
    lun_put_text(L, "phase", lun_phase_names[input->phase]);
    put(L, script, "taps", lun_integer(input->taps));
    put_number(L, script, "force", input->force);
    put_number(L, script, "radius", input->radius);
    break;
  case LUN_ON_pinch: put_number(L, script, "scale", event->scale); break;
  case LUN_ON_axis:
    lun_put_text(L, "axis", lun_axis_names[input->axis]);
    put_number(L, script, "value", input->value);
    break;
  case LUN_ON_change:
    put(L, script, "value", event->text.type != LUN_NIL ? event->text : event->value);
    break;
  case LUN_NAMED_EVENT: put(L, script, "value", event->value); break;
  default: break;
  }
}

// An event that bubbles out of another mod's settings page does not tell where it began, or what was typed.
static const lun_event *as_seen_by(const lun_script *script, const lun_event *event, lun_event *copy) {
  if (!event->target) return event;
  // An earlier handler may have destroyed the page, but its views keep their memory to the end of the frame.
  const lun_view *target = lun_view_at(lun_tree_of(script), (uint32_t)event->target);
  if (!lun_is_hidden_from(script, target)) return event;
  *copy = *event;
  copy->target = event->current;
  copy->text = LUN_NIL_VALUE;
  copy->key = 0;
  if (event->name) copy->value = LUN_NIL_VALUE;
  // A mod's own actions can be bound to letters.
  if (copy->action && strchr(copy->action->text, ':')) copy->action = NULL;
  return copy;
}

void lun_push_event(lua_State *L, lun_script *script, const lun_event *given) {
  lun_event copy;
  const lun_event *event = as_seen_by(script, given, &copy);
  static const char *const modifiers[] = {"shift", "ctrl", "alt", "super"};
  char name[LUN_CHORD_TEXT_SIZE];
  lua_createtable(L, 0, event->has_position ? 32 : 16);
  lun_put_text(L, "type", event->name ? event->name->text : lun_properties[event->type].name + strlen("on_"));
  put(L, script, "target", (lun_value){LUN_VIEW, {.handle = event->target}});
  put(L, script, "view", (lun_value){LUN_VIEW, {.handle = event->current}});
  put(L, script, "text", event->text);
  put(L, script, "time",
      lun_number(event->time != 0 ? event->time
                                  : lun_input_time(lun_instance_shared_input(script->instance))));
  for (size_t i = 0; i < LUN_COUNT(modifiers); i++)
    put(L, script, modifiers[i], lun_boolean(event->modifiers >> i & 1));
  if (event->player) put(L, script, "player", lun_integer(event->player));
  if (event->type == LUN_ON_key_up) put(L, script, "cancelled", lun_boolean(event->cancelled));
  if (event->has_position) put_pointer(L, script, event);
  if (event->action) lun_put_text(L, "action", lun_local_name(script, event->action));
  if (event->key) {
    lun_put_text(L, "key", lun_chord_name(event->key, 0, name));
    lun_put_text(L, "chord", lun_chord_name(event->key, event->modifiers, name));
    if (event->key_position)
      lun_put_text(L, "position", lun_chord_name((lun_key)(LUN_KEY_POSITION + event->key_position), 0, name));
    put(L, script, "repeats", lun_boolean(event->repeats));
  }
  if (event->stopped) put(L, script, "stopped", lun_boolean(true));
  put_particulars(L, script, event);
  if (event->is_read_only) {
    lun_error error;
    lun_package_require(script->package, LUN_MAY_CONTROL_MENUS, "stop an event of the game's menu", &error);
    lua_pushstring(L, error.message);
    lua_rawsetp(L, -2, &refusal_key);
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, event_class);
  lua_setmetatable(L, -2);
}

void lun_read_event(lua_State *L, int index, lun_event *event) {
  if (event->is_read_only) return;
  if (event->type == LUN_ON_input) {
    lua_pushliteral(L, "text");
    if (lua_rawget(L, index) != LUA_TSTRING)
      luaL_error(L, "event.text must stay a string; event:stop() refuses it");
    size_t size;
    const char *bytes = lua_tolstring(L, -1, &size);
    lun_string *text = lun_intern(event->env, bytes, size);
    if (text) {
      lun_string_release(event->env, event->text.string);
      event->text.string = text;
    }
    lua_pop(L, 1);
  }
  lua_pushliteral(L, "stopped");
  lua_rawget(L, index);
  event->stopped |= lua_toboolean(L, -1);
  lua_pop(L, 1);
}

static int stop(lua_State *L) {
  if (!lua_istable(L, 1)) lun_raise_type(L, 1, "event (call it with a colon)");
  if (lua_rawgetp(L, 1, &refusal_key) == LUA_TSTRING) return luaL_error(L, "%s", lua_tostring(L, -1));
  lua_pushboolean(L, true);
  lua_setfield(L, 1, "stopped");
  return 0;
}

void lun_open_events(lua_State *L) {
  static const luaL_Reg methods[] = {{"stop", stop}, {NULL, NULL}};
  lun_define_methods(L, event_class, NULL, methods);
}
