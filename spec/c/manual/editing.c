#include "../host.h"
#include "pages.h"

static void show_ime(void *is_shown, const lun_text_field *field) { *(bool *)is_shown = field != NULL; }
static void hide_ime(void *is_shown) { *(bool *)is_shown = false; }

static void connect_ime(lun_ui *ui, void *game) {
  lun_text_input hooks = {.start = show_ime, .update = show_ime, .stop = hide_ime, .user = game};
  lun_set_text_input(ui, hooks);
}

static void type_nihon(lun_ui *ui) {
  lun_input unfinished = {.type = LUN_COMPOSE, .text = "にほん", .cursor = 9, .start = 0, .end = 9};
  lun_send_input(ui, &unfinished);
  lun_input chosen = {.type = LUN_TEXT, .text = "日本"};
  lun_send_input(ui, &chosen);
}

void test_editing_page(void) {
  test_host host;
  host_open(&host, 200, 100);
  bool is_shown = false;
  connect_ime(host.ui, &is_shown);
  host_load(&host, "game",
            UI
            "ui.push { view = function()"
            "  return ui.edit { autofocus = true, on_change = function(event) print(event.text) end } end }");
  CHECK(is_shown);
  type_nihon(host.ui);
  CHECK(host_heard(&host, "日本\n") && lun_close_menu(host.ui, NULL));
  lun_update(host.ui, 1);
  CHECK(!is_shown);
  host_close(&host);
}
