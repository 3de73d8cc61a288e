// The methods of a view.
#include "lua/handle.h"

#include "access/access.h"
#include "input/change.h"
#include "input/focus.h"
#include "input/hit.h"
#include "input/pointer.h"
#include "input/scrolling.h"
#include "instance/rect_readers.h"
#include "label/selection.h"
#include "layout/geometry.h"
#include "lua/convert.h"
#include "lua/listeners.h"
#include "lua/module.h"
#include "mod/protection.h"
#include "view/attachment.h"

static void check_may_alter(lua_State *L, const lun_script *script, lun_view *view, const char *deed) {
  lun_error error;
  if (!lun_may_alter_view(&script->mods->extensions, script->package, view, deed, &error))
    lun_raise(L, &error);
}

// For the methods that read positions, which are then those of the coming frame.
static lun_view *check_placed(lua_State *L, lun_script **script) {
  lun_view *view = lun_box_view(lun_check_view(L, 1, script));
  lun_instance_lay_out((*script)->instance);
  for (lun_view *above = view; above; above = above->parent)
    if (above->kind == LUN_KIND_SCROLL) lun_scroll_clamp(lun_tree_of(*script), above);
  return view;
}

static int push_numbers(lua_State *L, lun_script *script, const float *numbers, int count) {
  for (int i = 0; i < count; i++) lun_push_value(L, script, lun_from_float(numbers[i]));
  return count;
}

static int rect(lua_State *L) {
  lun_script *script;
  check_placed(L, &script);
  lun_view *view = lun_check_view(L, 1, &script);
  float numbers[4];
  lun_view_rect(view, numbers);
  lun_instance_track_rect(script->instance, view);
  return push_numbers(L, script, numbers, 4);
}

static int map_point(lua_State *L, bool to_local) {
  lun_script *script;
  const lun_view *view = check_placed(L, &script);
  lun_point point = {(float)luaL_checknumber(L, 2), (float)luaL_checknumber(L, 3)};
  point = to_local ? lun_to_local(view, point) : lun_point_on_canvas(view, point);
  return push_numbers(L, script, (float[]){point.x, point.y}, 2);
}

static int to_local(lua_State *L) { return map_point(L, true); }
static int to_canvas(lua_State *L) { return map_point(L, false); }

// NULL if no view can have this name or tag.
static lun_string *check_word(lua_State *L, const lun_script *script, int index) {
  size_t size;
  const char *text = luaL_checklstring(L, index, &size);
  return lun_string_find(lun_env_of(script), text, size);
}

// An extension that has seen another's views is made again when those go. With no `found`, it may have seen
// any.
static void note_look(const lun_script *script, lun_view *within, const lun_view *found) {
  lun_patch *patch = lun_patch_of(script, within);
  if (patch && !(found && (found->package == patch->target->package || found->package == script->package)))
    patch->views.has_looked = true;
}

static lun_view *find_visible(const lun_script *script, lun_view *root, const lun_string *name) {
  LUN_EACH_BELOW (view, name ? root : NULL)
    if (lun_view_name(view) == name && !lun_is_hidden_from(script, view)) return view;
  return NULL;
}

static int find(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_view *found = find_visible(script, view, check_word(L, script, 2));
  if (found) note_look(script, view, found);
  lun_push_view(L, script, lun_handle_of(found));
  return 1;
}

static void append(lua_State *L, lun_script *script, const lun_view *view) {
  if (lun_is_hidden_from(script, view)) return;
  lun_push_view(L, script, lun_handle_of(view));
  lun_append_top(L);
}

static int find_all(lua_State *L) {
  lun_script *script;
  lun_view *root = lun_check_view(L, 1, &script);
  lun_string *tag = check_word(L, script, 2);
  note_look(script, root, NULL);
  lua_newtable(L);
  LUN_EACH_BELOW (view, root)
    if (tag && lun_view_has_tag(lun_tree_of(script), view, tag)) append(L, script, view);
  return 1;
}

static int children(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  note_look(script, view, NULL);
  lua_createtable(L, (int)view->child_count, 0);
  LUN_EACH_CHILD (child, view) append(L, script, child);
  return 1;
}

// When another mod shows a sandboxed mod's view, the sandboxed mod cannot climb from it into the other's
// menu.
static bool may_reach(const lun_script *script, lun_view *view) {
  const lun_view *own = view;
  while (script->sandbox && own && own->package != script->package) own = own->parent;
  return own || lun_patch_of(script, view);
}

static int parent(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_view *above = view->parent;
  bool shows = above && !lun_is_internal(above) &&
               (may_reach(script, above) || (above->package == view->package && !lun_is_mounted(view)));
  lun_push_view(L, script, shows ? lun_handle_of(above) : 0);
  return 1;
}

static int add(lua_State *L) {
  lun_script *script, *child_script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_view *child = lun_check_view(L, 2, &child_script);
  lun_view *before = NULL;
  luaL_argcheck(L, script == child_script, 2, "the view belongs to another screen");
  lua_Integer last = view->child_count + (child->parent != view);
  lua_Integer position = luaL_optinteger(L, 3, last);
  if (position < 1 || position > last)
    return luaL_argerror(L, 3, lua_pushfstring(L, "the index must be from 1 to %I", last));
  if (!lua_isnoneornil(L, 3)) note_look(script, view, NULL);
  if (position < last)
    for (before = view->first_child; before == child || --position > 0;) before = before->next;
  lun_error error;
  if (!lun_may_insert_view(&script->mods->extensions, script->package, view, child, &error))
    lun_raise(L, &error);
  lun_actor *outer = lun_act(script, L);
  bool ok = lun_view_insert(lun_tree_of(script), view, child, before, &error);
  lun_stop_acting(script, outer);
  lua_settop(L, 2);
  if (!ok) lun_raise(L, &error);
  return 1;
}

static lun_view *view_if_alive(lua_State *L, lun_script **script) {
  const lun_lua_view *handle = lun_test_view(L, 1);
  if (!handle) lun_raise_type(L, 1, "view (call methods with a colon)");
  *script = handle->script;
  return handle->script->instance ? lun_resolve(lun_tree_of(handle->script), handle->handle) : NULL;
}

static int alive(lua_State *L) {
  lun_script *script;
  lua_pushboolean(L, view_if_alive(L, &script) != NULL);
  return 1;
}

static int is_mirrored(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_view_track(lun_tree_of(script), view, LUN_P_layout_direction);
  lua_pushboolean(L, lun_is_mirrored(view));
  return 1;
}

static int end_with(lua_State *L, void (*end)(lun_tree *tree, lun_view *view)) {
  lun_script *script;
  lun_view *view = view_if_alive(L, &script);
  if (!view) return 0;
  check_may_alter(L, script, view, "destroy a view of the game's menu");
  lun_actor *outer = lun_act(script, L);
  lun_patch *patch = lun_patch_of(script, view);
  if (!patch || lun_view_edits_remove(&patch->views, view)) end(lun_tree_of(script), view);
  lun_stop_acting(script, outer);
  return 0;
}

static int destroy(lua_State *L) { return end_with(L, lun_view_destroy); }
static int dismiss(lua_State *L) { return end_with(L, lun_view_dismiss); }

static int animate(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  return lun_animate_from(L, script, (lun_plan_subject){.view = view});
}

static int own(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  if (!lun_view_extra(lun_tree_of(script), view)) return luaL_error(L, "out of memory");
  lun_patch *patch = view->package == script->package ? NULL : lun_patch_of(script, view);
  // The patch must outlast the call, which may end it.
  uint32_t mark = script->held.count;
  if (patch) lun_hold(L, script, lun_retain(lun_ticket_value(&patch->ticket)));
  int count = lun_call_owned_by(L, script, patch ? &patch->ticket.scope : &view->extra->scope, 2);
  if (patch && patch->ticket.is_over) lun_scope_clear(lun_graph_of(script), &patch->ticket.scope);
  if (patch) lun_let_go(script, mark);
  return count;
}

static int change(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  check_may_alter(L, script, view, "change a control of the game's menu");
  if (lun_is_secret_from(view, script->package))
    return luaL_error(L, "another mod's password edit cannot be changed");
  lun_tree *tree = lun_tree_of(script);
  uint32_t mark = script->held.count;
  lua_settop(L, 2);
  lun_value value = lun_to_value(L, script, 2, LUN_BY_REFERENCE);
  lun_error error;
  lun_actor *outer = lun_act(script, L);
  bool ok = lun_view_change(tree, view, value, &error);
  lun_stop_acting(script, outer);
  lun_let_go(script, mark);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int capture_pointer(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_player *player = lun_instance_player(script->instance);
  lun_error error;
  if (!lun_pointer_may_capture(player, script->package, &error)) lun_raise(L, &error);
  lua_pushboolean(L, lun_pointer_capture(player, view));
  return 1;
}

static int focus(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  if (!view->props->focusable)
    return luaL_error(L, "this ui.%s cannot take focus; give it focusable = true",
                      lun_kind_names[view->kind]);
  lun_error error;
  const lun_shared_input *input = lun_instance_shared_input(script->instance);
  lun_player *player = lua_isnoneornil(L, 2) ? lun_player_for(input, view)
                                             : lun_player_numbered(input, lun_optional_player(L, script, 2));
  if (!lun_focus_request_by(player, view, script->package, &error)) lun_raise(L, &error);
  return 0;
}

// (view, player) takes the focus out of the view: that player's, or else everyone's.
static int unfocus(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  int number = lua_isnoneornil(L, 2) ? 0 : lun_optional_player(L, script, 2);
  LUN_EACH_PLAYER (player, lun_instance_shared_input(script->instance)) {
    if (number && player->number != number) continue;
    lun_error error;
    if (!lun_focus_give_up_by(player, view, script->package, &error)) lun_raise(L, &error);
  }
  return 0;
}

static int scroll_into_view(lua_State *L) {
  lun_script *script;
  lun_view *view = check_placed(L, &script);
  if (lun_instance_player(script->instance)->gesture == LUN_NO_GESTURE)
    for (lun_view *above = view->parent; above; above = above->parent)
      if (above->kind == LUN_KIND_SCROLL) check_may_alter(L, script, above, "scroll the game's menu");
  if (lun_is_shown(view)) lun_scroll_into_view(lun_tree_of(script), view);
  return 0;
}

static int scroll_to(lua_State *L) {
  static const char *const names[] = {"start", "center", "end", "nearest", NULL};
  static const float places[] = {0, 0.5F, 1, -1};
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  check_may_alter(L, script, view, "scroll the game's menu");
  lua_Integer index = luaL_checkinteger(L, 2);
  float place = places[luaL_checkoption(L, 3, "start", names)];
  lun_virtual_layout *placer = view->kind == LUN_KIND_SCROLL ? view->scroll->placer : NULL;
  lun_error error = {"only a virtual list scrolls to an index; any other view has scroll_into_view"};
  lun_actor *outer = lun_act(script, L);
  bool ok = placer && placer->scroll_to(placer, index, place, &error);
  lun_stop_acting(script, outer);
  if (!ok) lun_raise(L, &error);
  return 0;
}

static int selected_text(lua_State *L) {
  lun_script *script;
  lun_view *view = lun_check_view(L, 1, &script);
  lun_tree *tree = lun_tree_of(script);
  luaL_argcheck(L, lun_has_label(view), 1, "only a text or an edit has a selection");
  lun_view_track(tree, view, LUN_P_selection);
  lun_view_track(tree, view, LUN_P_text);
  uint32_t mark = script->held.count;
  lun_string *text = lun_selected_text(tree, view);
  if (text) lun_hold(L, script, lun_wrap(LUN_STRING, text));
  lua_pushlstring(L, text ? text->text : "", text ? text->size : 0);
  lun_let_go(script, mark);
  return 1;
}

const luaL_Reg lun_view_methods[] = {{"rect", rect},
                                     {"to_local", to_local},
                                     {"to_canvas", to_canvas},
                                     {"find", find},
                                     {"find_all", find_all},
                                     {"children", children},
                                     {"parent", parent},
                                     {"add", add},
                                     {"alive", alive},
                                     {"is_mirrored", is_mirrored},
                                     {"destroy", destroy},
                                     {"focus", focus},
                                     {"unfocus", unfocus},
                                     {"scroll_into_view", scroll_into_view},
                                     {"scroll_to", scroll_to},
                                     {"selected_text", selected_text},
                                     {"on", lun_listen_from_script},
                                     {"emit", lun_emit_from_script},
                                     {"own", own},
                                     {"animate", animate},
                                     {"dismiss", dismiss},
                                     {"change", change},
                                     {"capture_pointer", capture_pointer},
                                     {NULL, NULL}};
