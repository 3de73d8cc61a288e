// The public calls that find views, and read and change them.
#include "host/ui.h"

#include "access/access.h"
#include "input/focus.h"
#include "layout/geometry.h"
#include "mod/menu_calls.h"

#include <lunette/lookup.h>

#include <stdlib.h>

static lun_view *resolve(const lun_ui *ui, lun_view_id id, lun_error *error) {
  const lun_tree *tree = lun_instance_tree(ui->instance);
  lun_view *view = id ? lun_resolve(tree, id) : NULL;
  if (view && !lun_is_internal(view)) return view;
  if (id && !view)
    lun_explain_dead(tree, id, error);
  else
    lun_error_set(error, "no view has this id");
  lun_error_blame(error, LUN_ERROR_NOT_FOUND);
  return NULL;
}

bool lun_is_view_alive(const lun_ui *ui, lun_view_id view) { return ui && resolve(ui, view, NULL); }

// The game's own views come first, so that a stranger cannot pass a view off as one of them by its name.
static lun_view *find_named(lun_view *root, const lun_string *name, bool may_be_root) {
  lun_view *strangers = NULL;
  LUN_EACH_BELOW (view, root) {
    if (lun_view_name(view) != name || (view == root && !may_be_root)) continue;
    if (!view->package || !view->package->is_stranger) return view;
    if (!strangers) strangers = view;
  }
  return strangers;
}

static lun_view *find_child(const lun_view *parent, unsigned long position) {
  LUN_EACH_CHILD (child, parent) {
    position--;
    if (position == 0) return lun_is_internal(child) ? NULL : child;
  }
  return NULL;
}

// With `may_be_start`, the first name may be that of the view where the path starts.
static lun_view_id follow(const lun_ui *ui, lun_view *view, const char *path, bool may_be_start,
                          lun_error *error) {
  for (const char *step = path; *step;) {
    size_t size = strcspn(step, "/");
    const lun_string *name = lun_string_find(ui->mods->env, step, size);
    lun_view *next = name ? find_named(view, name, may_be_start && step == path) : NULL;
    if (!next && size && strspn(step, "0123456789") == size) next = find_child(view, strtoul(step, NULL, 10));
    if (!next) {
      lun_error_set_as(error, LUN_ERROR_NOT_FOUND, "cannot find the view '%.200s': there is no '%.*s'", path,
                       (int)size, step);
      return 0;
    }
    view = next;
    step += step[size] ? size + 1 : size;
  }
  return lun_handle_of(view);
}

// The newest overlay of that name, and the game's before a stranger's.
static lun_handle find_overlay(const lun_mods *mods, const char *name) {
  lun_handle strangers = 0;
  for (uint32_t i = mods->extensions.targets.count; i > 0; i--) {
    const lun_extendable *target = mods->extensions.targets.items[i - 1];
    const lun_package *package = target->package;
    if (target->self.type != LUN_NIL || package->closed || package->is_superseded) continue;
    if (!lun_string_is(target->name, name) && !lun_package_qualifies(package, target->name, name)) continue;
    if (!package->is_stranger) return target->root;
    if (!strangers) strangers = target->root;
  }
  return strangers;
}

lun_view_id lun_find_view(lun_ui *ui, int player, const char *menu, const char *path, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error) || !lun_check_player_number(player, error)) return 0;
  const lun_tree *tree = lun_instance_tree(ui->instance);
  if (!menu && (player || !*path)) {
    lun_error_set(error, "cannot find the view '%.200s': a player or an empty path needs a menu", path);
    return 0;
  }
  if (!menu) return follow(ui, tree->canvas, path, false, error);
  const lun_menu *open = lun_mods_top_menu_of(ui->mods, player, menu);
  lun_view *root = lun_resolve(tree, open ? open->root : find_overlay(ui->mods, menu));
  if (root) return follow(ui, root, path, true, error);
  lun_error_set_as(error, LUN_ERROR_NOT_FOUND,
                   "cannot find the view '%.200s': no menu or overlay '%.200s' is open", path, menu);
  return 0;
}

lun_view_id lun_find_view_in(lun_ui *ui, lun_view_id id, const char *path, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(path, error)) return 0;
  lun_view *view = resolve(ui, id, error);
  return view ? follow(ui, view, path, false, error) : 0;
}

static lun_rect rect_of(lun_box box, float scale) {
  box = lun_box_scaled(box, scale);
  return (lun_rect){.x = box.x0, .y = box.y0, .width = box.x1 - box.x0, .height = box.y1 - box.y0};
}

static lun_view_place place_of(const lun_view *view, float scale) {
  lun_box box = lun_box_on_canvas(view, lun_border_box(view));
  lun_box visible = box;
  float opacity = view->props->opacity;
  for (const lun_view *above = view->parent; above; above = above->parent) {
    opacity *= above->props->opacity;
    if (above->parent && !lun_clips(above)) continue;
    visible = lun_box_intersection(visible, lun_box_on_canvas(above, lun_padding_box(above)));
  }
  return (lun_view_place){.units = rect_of(box, 1),
                          .pixels = rect_of(box, scale),
                          .content = rect_of(lun_box_on_canvas(view, lun_content_box(view)), scale),
                          .visible = lun_box_is_empty(visible) ? (lun_rect){0} : rect_of(visible, scale),
                          .opacity = opacity,
                          .is_shown = true};
}

static void clamp_scrolling_around(lun_tree *tree, lun_view *view) {
  do {
    if (view->kind == LUN_KIND_SCROLL) lun_scroll_clamp(tree, view);
    view = view->parent;
  } while (view);
}

bool lun_get_view_place(lun_ui *ui, lun_view_id id, lun_view_place *place, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(place, error)) return false;
  *place = (lun_view_place){0};
  lun_view *view = resolve(ui, id, error);
  if (!view) return false;
  view = lun_box_view(view);
  lun_instance_lay_out(ui->instance);
  clamp_scrolling_around(lun_instance_tree(ui->instance), view);
  if (lun_is_shown(view)) *place = place_of(view, lun_instance_scale(ui->instance));
  return true;
}

bool lun_get_property(lun_ui *ui, lun_view_id id, const char *name, lun_data *data, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error) || !LUN_GIVEN(data, error)) return false;
  lun_tree *tree = lun_instance_tree(ui->instance);
  lun_view *view = resolve(ui, id, error);
  lun_property property;
  if (!view || !lun_property_find(name, &property, error) ||
      !lun_property_applies(view->kind, property, error))
    return LUN_FAIL_IN(error, "cannot get '%.200s': ", name);
  lun_export_memory_free(tree->graph, &ui->exported);
  lun_ui_entry entry = lun_ui_enter(ui);
  lun_value value = lun_view_get(tree, view, property);
  bool ok = lun_data_export(tree->graph, &ui->exported, value, data, error);
  lun_release(tree->graph, value);
  lun_ui_leave(ui, entry);
  return ok;
}

bool lun_set_property(lun_ui *ui, lun_view_id id, const char *name, lun_data data, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !LUN_GIVEN(name, error)) return false;
  lun_tree *tree = lun_instance_tree(ui->instance);
  lun_view *view = resolve(ui, id, error);
  lun_property property;
  lun_value value;
  if (!view || !lun_property_find(name, &property, error) ||
      !lun_data_import(tree->graph, data, &value, error))
    return LUN_FAIL_IN(error, "cannot set '%.200s': ", name);
  if (value.type == LUN_TABLE) lun_table_make_literal(value.table);
  lun_ui_entry entry = lun_ui_enter(ui);
  bool ok = lun_view_set(tree, view, property, value, error);
  lun_ui_leave(ui, entry);
  lun_release(tree->graph, value);
  return ok;
}

// NULL if nothing keeps the player from the view.
static const char *obstacle(const lun_player *player, const lun_view *view) {
  if (lun_may_focus(player, view)) return NULL;
  if (!player->is_present) return "the player is not present";
  if (!view->props->focusable) return "it is not focusable";
  if (view->state & LUN_DISABLED) return "it is disabled";
  if (!lun_is_shown(view) || lun_is_leaving(view)) return "it is not shown";
  return "it is under a menu, or is another player's";
}

bool lun_set_focus(lun_ui *ui, int number, lun_view_id id, lun_error *error) {
  if (!LUN_GIVEN(ui, error) || !lun_check_player_number(number, error)) return false;
  lun_player *player = lun_player_numbered(lun_instance_shared_input(ui->instance), number);
  lun_view *view = id ? resolve(ui, id, error) : NULL;
  if (id && !view) return LUN_FAIL_IN(error, "cannot focus the view: ");
  const char *reason = view ? obstacle(player, view) : NULL;
  if (reason) return LUN_FAIL(error, "cannot focus the view: %s", reason);
  lun_ui_entry entry = lun_ui_enter(ui);
  lun_focus_request(player, view);
  lun_ui_leave(ui, entry);
  return true;
}

lun_view_id lun_get_focus(const lun_ui *ui, int number) {
  if (!ui || !lun_check_player_number(number, NULL)) return 0;
  return lun_handle_of(lun_focused(lun_player_numbered(lun_instance_shared_input(ui->instance), number)));
}
