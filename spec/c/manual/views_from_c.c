#include "../host.h"
#include "pages.h"

static struct {
  lun_rect viewport, scissor;
  float opacity;
} model;

static void draw_model(lun_rect viewport, lun_rect scissor, float opacity) {
  model.viewport = viewport;
  model.scissor = scissor;
  model.opacity = opacity;
}

static void draw_doll(lun_ui *ui) {
  lun_view_id doll = lun_find_view(ui, 0, "game:bag", "equipment/doll", NULL);
  lun_view_place place;
  if (!lun_get_view_place(ui, doll, &place, NULL)) return; // The bag is closed.
  if (place.is_shown) draw_model(place.content, place.visible, place.opacity);
}

static bool point_out(lun_ui *ui, lun_view_id button, lun_error *error) {
  if (!lun_set_property(ui, button, "background", lun_data_text("#ffd54a"), error)) return false;
  if (!lun_set_property(ui, button, "padding", lun_data_json("[4, 12]"), error)) return false;
  return lun_set_focus(ui, 1, button, error);
}

static void paint_gauge(lun_custom_view *view) {
  float filled = view->width * (float)view->value.number;
  lun_paint_box(view, 0, 0, filled, view->height, 4, 0x74d99fff);
}

static bool on_gauge_event(lun_custom_view *view, const lun_view_event *event) {
  if (event->type != LUN_VIEW_CLICK) return false;
  return lun_change_view(view, lun_data_number(event->x / view->width), NULL);
}

// ui.create("host:gauge", { width = 120, height = 12, value = ui.bind("volume") })
static bool add_gauge(lun_ui *ui, lun_error *error) {
  lun_view_type gauge = {.paint = paint_gauge, .event = on_gauge_event};
  return lun_register_view_type(ui, "gauge", &gauge, error);
}

static void test_places_and_properties(void) {
  test_host host;
  host_open(&host, 200, 200);
  draw_doll(host.ui);
  CHECK(model.opacity == 0);
  host_load(&host, "game",
            UI "ui.push { name = 'bag', view = function() return ui.column { name = 'equipment',"
               "  ui.button { text = 'Drop' }, ui.button { name = 'wear', text = 'Wear' },"
               "  ui.view { name = 'doll', width = 50, height = 80, padding = 5, opacity = 0.5 } } end }");
  draw_doll(host.ui);
  CHECK(model.viewport.width == 40 && model.scissor.height == 80 && model.opacity == 0.5F);

  lun_view_id wear = lun_find_view(host.ui, 0, "bag", "wear", NULL);
  CHECK(point_out(host.ui, wear, NULL) && lun_get_focus(host.ui, 1) == wear);
  lun_data background;
  CHECK(lun_get_property(host.ui, wear, "background", &background, NULL));
  CHECK(strncmp(background.text, "#ffd54a", 7) == 0);
  host_close(&host);
}

static void test_gauge(void) {
  test_host host;
  host_open(&host, 120, 12);
  CHECK(add_gauge(host.ui, NULL) && lun_set_data(host.ui, "volume", lun_data_number(1), NULL));
  CHECK(lun_allow_data_writes(host.ui, "volume", NULL));
  host_load(
      &host, "game",
      UI "ui.push { view = function()"
         "  return ui.create('host:gauge', { width = 120, height = 12, value = ui.bind('volume') }) end }");
  CHECK(lun_count_drawn(host.ui).boxes == 1);
  CHECK(host_point(&host, LUN_POINTER_DOWN, 30, 6) && host_point(&host, LUN_POINTER_UP, 30, 6));
  lun_data volume;
  CHECK(lun_get_data(host.ui, "volume", &volume, NULL) && volume.number == 0.25);
  host_close(&host);
}

void test_views_from_c_page(void) {
  test_places_and_properties();
  test_gauge();
}
