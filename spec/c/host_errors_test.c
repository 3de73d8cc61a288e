// The codes of errors, what the logger is told, the version, and numbers on their way to the host.
#include "host.h"

#include <math.h>

static lun_error error;

// Each check spoils the code, so that the next call cannot pass on one that is left over.
static bool failed_with(bool ok, lun_error_code code) {
  bool is_right = !ok && error.code == code && *error.message;
  if (!is_right) fprintf(stderr, "ok %d, code %d: %s\n", ok, (int)error.code, error.message);
  error = (lun_error){.code = LUN_ERROR_DEVICE_LOST};
  return is_right;
}

static lun_mod *load(lun_ui *ui, const char *id, const char *script, const char *manifest,
                     size_t memory_limit) {
  static lun_file bundle[3];
  bundle[0] = (lun_file){"init.lua", (const unsigned char *)script, strlen(script)};
  bundle[1] = (lun_file){"mod.json", (const unsigned char *)manifest, strlen(manifest)};
  lun_mod_options options = {.bundle = bundle, .time_limit = 60, .memory_limit = memory_limit};
  return lun_load_mod(ui, id, &options, &error);
}

static bool load_inside(void *ui, lun_host_call *call) {
  (void)call;
  return failed_with(lun_load_mod(ui, "any", NULL, &error), LUN_ERROR_BUSY);
}

static bool refuse_file(void *user, const char *path, const void **data, size_t *size, lun_error *reason) {
  (void)user;
  (void)data;
  (void)size;
  snprintf(reason->message, sizeof reason->message, "%s is locked", path);
  return false;
}

static void test_codes(void) {
  test_host host;
  host_open(&host, 8, 8);
  lun_ui *ui = host.ui;
  CHECK(lun_register_function(ui, "load", load_inside, ui, NULL, NULL));
  host_load(&host, "game", UI "ui.host.load() ui.menu { name = 'bad', view = function() error('no') end }");
  CHECK(failed_with(lun_set_data(ui, "a", lun_data_json("{"), &error), LUN_ERROR_ARGUMENT));
  CHECK(failed_with(lun_set_language(ui, "?", &error), LUN_ERROR_ARGUMENT));
  CHECK(failed_with(lun_push_player_menu(ui, 9, "bad", lun_data_nil(), &error), LUN_ERROR_ARGUMENT));
  CHECK(failed_with(lun_push_menu(ui, "none", lun_data_nil(), &error), LUN_ERROR_NOT_FOUND));
  CHECK(failed_with(lun_push_menu(ui, "bad", lun_data_nil(), &error), LUN_ERROR_MOD));
  CHECK(failed_with(lun_load_mod(ui, "no/such/mod", NULL, &error), LUN_ERROR_NOT_FOUND));
  CHECK(failed_with(lun_load_mods(ui, "no/such/folder", NULL, &error), LUN_ERROR_NOT_FOUND));
  CHECK(failed_with(load(ui, "game", "", "{}", 0), LUN_ERROR_EXISTS));
  CHECK(failed_with(load(ui, "a", "(", "{}", 0), LUN_ERROR_MOD));
  CHECK(failed_with(load(ui, "a", UI "ui.push('none')", "{}", 0), LUN_ERROR_MOD));
  CHECK(failed_with(load(ui, "a", "error('out of memory')", "{}", 0), LUN_ERROR_MOD));
  CHECK(failed_with(load(ui, "a", "local t = {} for i = 1, 1e7 do t[i] = {} end", "{}", 1 << 20),
                    LUN_ERROR_MOD));
  CHECK(failed_with(load(ui, "a", "", "[", 0), LUN_ERROR_MOD));
  CHECK(failed_with(load(ui, "a", "", "{\"dependencies\": [\"b\"]}", 0), LUN_ERROR_NOT_FOUND));
  CHECK(
      failed_with(lun_load_mod(ui, "a", &(lun_mod_options){.files = {refuse_file}}, &error), LUN_ERROR_FILE));
  CHECK(lun_register_view_type(ui, "gauge", &(lun_view_type){0}, NULL));
  CHECK(failed_with(lun_register_view_type(ui, "gauge", &(lun_view_type){0}, &error), LUN_ERROR_EXISTS));
  CHECK(failed_with(lun_register_view_type(ui, "a:b", &(lun_view_type){0}, &error), LUN_ERROR_ARGUMENT));
  host_close(&host);
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
  long *allocations_left = user;
  if (new_size > old_size) {
    if (*allocations_left == 0) return NULL;
    --*allocations_left;
  }
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

// Wherever the allocator gives out, that is not the mod's fault.
static void test_lack_of_memory(void) {
  bool ok = false;
  for (long allowed = 0; !ok; allowed += 1 + allowed / 16) {
    long left = allowed;
    test_host host = {0};
    lun_ui *ui = lun_create(&(lun_config){.allocator = {resize, &left}, .logger = {keep_log, &host}}, &error);
    ok = ui && load(ui, "a", UI "for i = 1, 500 do ui.state { ('x'):rep(i) } end", "{}", 0);
    CHECK(ok || failed_with(ok, LUN_ERROR_MEMORY));
    lun_destroy(ui);
  }
}

static void test_stale_handles(void) {
  test_host host;
  host_open(&host, 8, 8);
  lun_mod *gone = host_load(&host, "gone", "");
  lun_subscription *ended = lun_register_function(host.ui, "old", load_inside, host.ui, NULL, NULL);
  CHECK(lun_unload_mod(gone, NULL));
  lun_unsubscribe(ended);
  CHECK(lun_register_function(host.ui, "new", load_inside, host.ui, NULL, NULL));
  lun_unsubscribe(ended);
  lun_mod *next = host_load(&host, "next", UI "ui.host.new()");
  CHECK(failed_with(lun_unload_mod(gone, &error), LUN_ERROR_ARGUMENT));
  CHECK(failed_with(lun_reload_mod(gone, &error), LUN_ERROR_ARGUMENT));
  CHECK(!lun_mod_id(gone) && lun_get_mod(host.ui, 0) == next);
  for (int i = 0; i < 200; i++)
    lun_unsubscribe(lun_register_function(host.ui, "f", load_inside, NULL, NULL, NULL));
  host_close(&host);
}

static void keep_entry(void *user, const lun_log_entry *entry) {
  test_host *host = user;
  size_t used = strlen(host->printed);
  snprintf(host->printed + used, sizeof host->printed - used, "%c:%s ", "IEW"[entry->level],
           entry -> mod ? entry -> mod : "-");
}

static void test_logger(void) {
  static const char script[] = UI "print('hi') ui.after(0, error) "
                                  "tostring(ui.tr('missing'))";
  static const lun_file bundle[] = {{"init.lua", (const unsigned char *)script, sizeof script - 1},
                                    {"locale/en.json", (const unsigned char *)"{}", 2},
                                    {0}};
  test_host host = {0};
  host.ui = lun_create(&(lun_config){.logger = {.write_entry = keep_entry, .user = &host}}, NULL);
  CHECK(lun_load_mod(host.ui, "radar", &(lun_mod_options){.bundle = bundle}, NULL));
  lun_update(host.ui, 0.1);
  lun_set_pad_players(host.ui, 99);
  CHECK(host_heard(&host, "I:radar W:radar E:radar E:- "));
  host_close(&host);

  // A logger that knows only two levels.
  host_open(&host, 8, 8);
  CHECK(lun_load_mod(host.ui, "radar", &(lun_mod_options){.bundle = bundle}, NULL));
  lun_update(host.ui, 0.1);
  CHECK(strstr(host.printed, "no translation has the key 'missing'") && host_was_warned(&host, "radar"));
  host_close(&host);
}

static bool take_numbers(void *user, lun_host_call *call) {
  static const int64_t integers[] = {5, -2, 7, 1, INT64_MAX, INT64_MIN, 0};
  static const double numbers[] = {5, -2.75, 7, 1, INFINITY, -1e300};
  (void)user;
  CHECK(call->count == 7 && call->arguments[0].type == LUN_DATA_NUMBER);
  for (size_t i = 0; i < 7; i++) CHECK(call->arguments[i].integer == integers[i]);
  for (size_t i = 0; i < 6; i++) CHECK(call->arguments[i].number == numbers[i]);
  call->result = lun_data_number(2);
  return true;
}

static void test_numbers(void) {
  test_host host;
  host_open(&host, 8, 8);
  CHECK(lun_register_function(host.ui, "take", take_numbers, NULL, NULL, NULL));
  CHECK(lun_set_data(host.ui, "list", lun_data_json("[10, 2.0e1]"), NULL));
  host_load(&host, "game",
            UI "print(ui.data.list[ui.host.take(10 / 2, -2.75, 7, true, 1 / 0, -1e300, 0 / 0)] == 20)");
  CHECK(host_heard(&host, "true\n"));
  lun_data value;
  CHECK(lun_get_data(host.ui, "list", &value, NULL) && value.items[1].integer == 20);
  host_close(&host);
}

static void test_version(void) {
  uint32_t number = lun_get_version_number();
  char text[32];
  snprintf(text, sizeof text, "%u.%u.%u", number / 10000, number / 100 % 100, number % 100);
  CHECK(strcmp(text, lun_get_version()) == 0);
}

int main(void) {
  test_codes();
  test_lack_of_memory();
  test_stale_handles();
  test_logger();
  test_numbers();
  test_version();
  CHECK(lun_character_key(0xe9) == LUN_CHARACTER_KEY(0xe9) && lun_character_key('a') == 'a');
  CHECK(lun_pad_held_bit(LUN_KEY_PAD_L1) == LUN_PAD_HELD(LUN_KEY_PAD_L1) && !lun_pad_held_bit(LUN_KEY_TAB));
}
