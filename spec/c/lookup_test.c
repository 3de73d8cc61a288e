// Finding views from C, and reading and changing them.
#include "host.h"

#include <lunette/lookup.h>

static const char script[] =
    UI "local function slot(name) return ui.view { name = name, width = 40, height = 50, shrink = 0,"
       "  focusable = true, on_focus = function() print('focus', name) end } end "
       "ui.menu { name = 'bag', view = function() return ui.view { name = 'root', align = 'start',"
       "  width = '100%', height = '100%',"
       "  ui.view { name = 'doll', position = 'absolute', left = 100, top = 20, width = 60, height = 80,"
       "    padding = 5, opacity = 0.5, ui.view { name = 'hat', height = 10, opacity = 0.5 } },"
       "  ui.scroll { name = 'slots', width = 60, height = 70, slot 'a', slot 'b', slot 'c' },"
       "  ui.text { name = 'gold', text = ui.bind('gold') } } end }"
       "ui.overlay { name = 'hud', view = function() return ui.view { slot 'map' } end }";

static test_host host;
static lun_error error;

static lun_view_id find(const char *path) {
  lun_view_id view = lun_find_view(host.ui, 0, "game:bag", path, &error);
  CHECK(view);
  return view;
}

static lun_view_place place(const char *path) {
  lun_view_place found;
  CHECK(lun_get_view_place(host.ui, find(path), &found, &error));
  return found;
}

static bool is_rect(lun_rect rect, float x, float y, float width, float height) {
  bool is_so = rect.x == x && rect.y == y && rect.width == width && rect.height == height;
  if (!is_so) fprintf(stderr, "%g, %g, %g x %g\n", rect.x, rect.y, rect.width, rect.height);
  return is_so;
}

static bool failed_with(lun_error_code code, const char *part) {
  bool is_so = error.code == code && strstr(error.message, part);
  if (!is_so) fprintf(stderr, "%d: %s\n", error.code, error.message);
  return is_so;
}

static void finds_by_path(void) {
  lun_ui *ui = host.ui;
  CHECK(find("") == find("root") && find("doll/hat") == find("hat") && find("slots/2") == find("b"));
  CHECK(lun_find_view(ui, 0, "bag", "hat", NULL) == find("hat"));
  CHECK(lun_find_view_in(ui, find("doll"), "hat", NULL) == find("hat"));
  lun_view_id map = lun_find_view(ui, 0, "game:hud", "map", NULL);
  CHECK(map && lun_find_view(ui, 0, NULL, "map", NULL) == map);
  CHECK(!lun_find_view(ui, 0, "bag", "slots/hat", &error) && failed_with(LUN_ERROR_NOT_FOUND, "no 'hat'"));
  CHECK(!lun_find_view(ui, 0, "bag", "slots/4", NULL) && !lun_find_view(ui, 0, "bag", "slots/0", NULL));
  CHECK(!lun_find_view(ui, 0, "shop", "a", &error) && failed_with(LUN_ERROR_NOT_FOUND, "'shop' is open"));
}

static void prefers_the_games_views(void) {
  lun_view_id gold = find("gold");
  lun_mod *stranger =
      host_load(&host, "stranger",
                UI "ui.extend('game:bag', function(root)"
                   "  root:find('doll'):add(ui.view { name = 'gold', ui.view { name = 'own' } }) end)");
  CHECK(find("gold") == gold && find("doll/gold") != gold && find("own"));
  CHECK(lun_unload_mod(stranger, NULL));
}

static void gives_places(void) {
  lun_view_place doll = place("doll");
  CHECK(doll.is_shown && is_rect(doll.units, 100, 20, 60, 80) && is_rect(doll.pixels, 200, 40, 120, 160));
  CHECK(is_rect(doll.content, 210, 50, 100, 140) && place("hat").opacity == 0.25F);
  CHECK(is_rect(place("b").visible, 0, 100, 80, 40) && is_rect(place("c").visible, 0, 0, 0, 0));

  // No update comes between a change and the next reading.
  CHECK(lun_set_property(host.ui, find("doll"), "left", lun_data_integer(380), NULL));
  CHECK(is_rect(place("doll").visible, 760, 40, 40, 160));
  CHECK(lun_set_property(host.ui, find("doll"), "scale", lun_data_number(0.5), NULL));
  CHECK(is_rect(place("doll").units, 395, 40, 30, 40));
  CHECK(lun_set_property(host.ui, find("doll"), "visible", lun_data_boolean(false), NULL));
  CHECK(!place("hat").is_shown && is_rect(place("hat").pixels, 0, 0, 0, 0));
}

static void gets_and_sets(void) {
  lun_ui *ui = host.ui;
  lun_data value;
  CHECK(lun_get_property(ui, find("gold"), "text", &value, NULL) && strcmp(value.text, "none") == 0);
  CHECK(lun_set_property(ui, find("gold"), "text", lun_data_text("mine"), NULL));
  CHECK(lun_set_data(ui, "gold", lun_data_text("much"), NULL));
  lun_update(ui, 0);
  CHECK(lun_get_property(ui, find("gold"), "text", &value, NULL) && strcmp(value.text, "mine") == 0);
  CHECK(lun_set_property(ui, find("a"), "padding", lun_data_json("[1, 2, 3, 4]"), NULL));
  CHECK(lun_get_property(ui, find("a"), "padding", &value, NULL) && value.count == 4 &&
        value.items[3].number == 4);
  CHECK(!lun_set_property(ui, find("a"), "widht", value, &error) && failed_with(LUN_ERROR_ARGUMENT, "width"));
  CHECK(!lun_set_property(ui, find("a"), "opacity", lun_data_text("x"), &error));
  CHECK(failed_with(LUN_ERROR_ARGUMENT, "opacity") &&
        !lun_get_property(ui, find("a"), "caret", &value, NULL));
}

static void moves_the_focus(void) {
  lun_ui *ui = host.ui;
  CHECK(lun_set_focus(ui, 1, find("c"), NULL) && lun_get_focus(ui, 1) == find("c"));
  lun_update(ui, 1);
  lun_update(ui, 1);
  CHECK(strstr(host.printed, "focus\tc") && place("c").visible.height == 100);
  CHECK(!lun_set_focus(ui, 1, find("gold"), &error) && failed_with(LUN_ERROR_ARGUMENT, "not focusable"));
  CHECK(!lun_set_focus(ui, 1, lun_find_view(ui, 0, "hud", "map", NULL), &error));
  CHECK(failed_with(LUN_ERROR_ARGUMENT, "under a menu"));
  CHECK(lun_set_focus(ui, 1, 0, NULL) && !lun_get_focus(ui, 1));
}

static void goes_stale(void) {
  lun_ui *ui = host.ui;
  lun_view_id old = find("a");
  CHECK(lun_is_view_alive(ui, old) && lun_close_menu(ui, "bag"));
  lun_update(ui, 1);
  for (int player = 1; player <= 2; player++)
    CHECK(lun_push_player_menu(ui, player, "bag", lun_data_nil(), NULL));
  lun_update(ui, 1);
  lun_view_id ids[] = {old, UINT64_MAX, 12345};
  for (size_t i = 0; i < 3; i++) {
    CHECK(!lun_is_view_alive(ui, ids[i]) && !lun_set_focus(ui, 1, ids[i], NULL));
    CHECK(!lun_get_view_place(ui, ids[i], &(lun_view_place){0}, &error) && error.code == LUN_ERROR_NOT_FOUND);
    CHECK(!lun_set_property(ui, ids[i], "width", lun_data_nil(), &error) &&
          error.code == LUN_ERROR_NOT_FOUND);
  }
}

static void keeps_players_apart(void) {
  lun_ui *ui = host.ui;
  lun_view_id first = lun_find_view(ui, 1, "bag", "b", NULL);
  lun_view_id second = lun_find_view(ui, 2, "bag", "b", NULL);
  CHECK(first && second && first != second && !lun_set_focus(ui, 2, first, NULL));
  CHECK(lun_set_focus(ui, 1, first, NULL) && lun_set_focus(ui, 2, second, NULL));
  lun_update(ui, 1);
  CHECK(lun_get_focus(ui, 1) == first && lun_get_focus(ui, 2) == second);
}

int main(void) {
  host_open(&host, 800, 600);
  lun_set_display(host.ui, (lun_display){.width = 800, .height = 600, .density = 2});
  CHECK(lun_set_data(host.ui, "gold", lun_data_text("none"), NULL));
  host_load(&host, "game", script);
  CHECK(lun_push_menu(host.ui, "bag", lun_data_nil(), NULL));
  lun_update(host.ui, 1);
  finds_by_path();
  prefers_the_games_views();
  gives_places();
  gets_and_sets();
  moves_the_focus();
  goes_stale();
  keeps_players_apart();
  host_close(&host);
  return 0;
}
