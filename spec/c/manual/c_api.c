#include "../host.h"
#include "pages.h"

static bool show_player(lun_ui *ui, int health, const char *name, lun_error *error) {
  lun_data fields[] = {
      lun_data_keyed("player.health", lun_data_integer(health)),
      lun_data_keyed("player.name", lun_data_text(name)),
  };
  return lun_set_many(ui, fields, 2, error);
}

static bool add_to_chat(lun_ui *ui, const char *line, lun_error *error) {
  return lun_insert_data(ui, "chat", 0, lun_data_text(line), error);
}

static void on_volume(void *user, lun_data value) {
  double *volume = user;
  *volume = value.number;
}

static bool share_volume(lun_ui *ui, double *volume, lun_error *error) {
  if (!lun_set_data(ui, "settings.volume", lun_data_number(*volume), error)) return false;
  if (!lun_allow_data_writes(ui, "settings", error)) return false;
  return lun_watch_data(ui, "settings.volume", on_volume, volume, error) != NULL;
}

static bool pay(void *user, lun_host_call *call) { // ui.host.pay(price)
  int64_t *gold = user;
  int64_t price = call->count == 1 ? call->arguments[0].integer : 0;
  if (price <= 0) {
    lun_set_error(&call->error, LUN_ERROR_ARGUMENT, "pay needs a price above 0");
    return false;
  }
  bool can_afford = price <= *gold;
  if (can_afford) *gold -= price;
  call->result = lun_data_boolean(can_afford);
  return true;
}

static bool open_shop(lun_ui *ui, int64_t *gold, lun_error *error) {
  const char *callers[] = {"game", NULL};
  if (!lun_register_function(ui, "pay", pay, gold, callers, error)) return false;
  return lun_push_menu(ui, "game:shop", lun_data_nil(), error);
}

static void write_entry(void *file, const lun_log_entry *entry) {
  const char *level = "info";
  if (entry->level == LUN_LOG_WARNING) level = "warning";
  if (entry->level == LUN_LOG_ERROR) level = "error";
  fprintf(file, "[%s] %s: %s\n", entry->mod ? entry->mod : "ui", level, entry->message);
}

static lun_ui *create_with_log(FILE *file, lun_error *error) {
  lun_config config = {.logger = {.write_entry = write_entry, .user = file}};
  return lun_create(&config, error);
}

static void list_costs(lun_ui *ui, FILE *file) {
  for (size_t i = 0; lun_get_mod(ui, i); i++) {
    lun_mod *mod = lun_get_mod(ui, i);
    lun_mod_cost cost = lun_get_mod_cost(mod);
    double milliseconds = cost.average_seconds * 1000;
    fprintf(file, "%s: %zu views, %.2f ms\n", lun_mod_id(mod), cost.views, milliseconds);
  }
}

static void test_data(void) {
  test_host host;
  host_open(&host, 100, 100);
  double volume = 0.5;
  CHECK(show_player(host.ui, 90, "Ada", NULL) && share_volume(host.ui, &volume, NULL));
  CHECK(add_to_chat(host.ui, "one", NULL) && add_to_chat(host.ui, "two", NULL));
  host_load(&host, "game",
            UI "print(ui.data.player.health .. ui.data.player.name .. ui.data.chat[2])"
               "ui.data.settings.volume = ui.data.settings.volume / 2");
  CHECK(host_heard(&host, "90Adatwo\n") && volume == 0.25);
  host_close(&host);
}

static void test_functions(void) {
  test_host host;
  host_open(&host, 100, 100);
  int64_t gold = 15;
  host_load(&host, "game",
            UI "ui.menu { name = 'shop', view = function()"
               "  print(ui.host.pay(10)) print(ui.host.pay(10)) print((pcall(ui.host.pay, -1)))"
               "  return ui.view {} end }");
  CHECK(open_shop(host.ui, &gold, NULL));
  lun_update(host.ui, 0);
  CHECK(host_heard(&host, "true\nfalse\nfalse\n") && gold == 5);
  host_close(&host);
}

static void test_log_and_costs(void) {
  FILE *file = tmpfile();
  CHECK(file);
  test_host host = {.ui = create_with_log(file, NULL)};
  CHECK(host.ui && lun_set_storage_folder(host.ui, NULL, NULL));
  host_load(&host, "radar", UI "print('on') ui.overlay { view = function() return ui.text 'N' end }");
  list_costs(host.ui, file);
  lun_destroy(host.ui);

  char written[128] = "";
  CHECK(fseek(file, 0, SEEK_SET) == 0 && fread(written, 1, sizeof written - 1, file) > 0);
  CHECK(strstr(written, "[radar] info: on\nradar: 1 views, ") == written);
  fclose(file);
}

void test_c_api_page(void) {
  test_data();
  test_functions();
  test_log_and_costs();
}
