// Turning mods off, and what the game is told about which mod.
#include "host.h"

#include <lunette/lookup.h>

#define FILE_OF(name, text)                                                                                  \
  { name, (const unsigned char *)(text), sizeof(text) - 1 }
#define MOD(id, manifest)                                                                                    \
  FILE_OF("mods/" id "/mod.json", manifest),                                                                 \
      FILE_OF("mods/" id "/init.lua", UI "print('+" id "') ui.cleanup(function() print('-" id "') end)")

static const lun_file pack[] = {
    MOD("tools", "{}"),
    MOD("radar", "{ \"dependencies\": [\"tools\"] }"),
    MOD("sonar", "{ \"dependencies\": [\"radar\"] }"),
    MOD("map", "{ \"optional_dependencies\": [\"radar\"] }"),
    MOD("pins", "{ \"dependencies\": [\"map\"], \"optional_dependencies\": [\"tools\"] }"),
    MOD("broken", "{"),
    FILE_OF("mods/empty/notes.txt", ""),
    {0}};

static test_host host; // its `errors` has the level and the mod of each warning and error

static void keep_entry(void *user, const lun_log_entry *entry) {
  char line[64];
  snprintf(line, sizeof line, "%s %s", entry->level == LUN_LOG_ERROR ? "error" : "warning",
           entry->mod ? entry->mod : "none");
  if (entry->level == LUN_LOG_INFO)
    keep_log(user, LUN_LOG_INFO, entry->message);
  else
    keep_log(user, LUN_LOG_ERROR, line);
}

static bool was_told(const char *expected) {
  return strcmp(host.errors, expected) == 0 && host_was_warned(&host, expected);
}

static bool read_packed(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user;
  (void)error;
  for (const lun_file *file = pack; file->name; file++) {
    if (strcmp(file->name, path) != 0) continue;
    *data = file->data;
    *size = file->size;
  }
  return true;
}

static bool list_packed(void *user, const char *folder, void (*visit)(void *context, const char *name),
                        void *context, lun_error *error) {
  (void)user;
  (void)folder;
  (void)error;
  static const char *const names[] = {"tools", "radar", "sonar", "map", "pins", "broken", "empty"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) visit(context, names[i]);
  return true;
}

static lun_mod *mod(const char *id) { return lun_find_mod(host.ui, id); }

static void start(void) {
  host = (test_host){.ui = lun_create(&(lun_config){.display = {.width = 100, .height = 100},
                                                    .logger = {.write_entry = keep_entry, .user = &host}},
                                      NULL)};
  CHECK(host.ui && lun_set_storage_folder(host.ui, NULL, NULL));
  lun_mod_options options = {.time_limit = 60, .files = {.read = read_packed, .list = list_packed}};
  CHECK(lun_load_mods(host.ui, "mods", &options, NULL) && was_told("error broken\nerror empty\n"));
  CHECK(host_heard(&host, "+tools\n+radar\n+map\n+sonar\n+pins\n"));
}

static void turns_a_mod_off(void) {
  start();
  lun_mod *tools = mod("tools");
  lun_mod *sonar = mod("sonar");
  CHECK(lun_mod_needs(sonar, tools) && !lun_mod_needs(tools, sonar) && !lun_mod_needs(tools, tools));
  CHECK(!lun_mod_needs(mod("pins"), tools));
  CHECK(lun_unload_mod_and_dependents(tools, NULL));
  CHECK(host_heard(&host, "-sonar\n-radar\n-tools\n+map\n-map\n+pins\n-pins\n"));
  CHECK(mod("map") && mod("pins") && !lun_get_mod(host.ui, 2) && !lun_mod_needs(sonar, tools));
  CHECK(!lun_unload_mod_and_dependents(tools, NULL));
  host_close(&host);
}

static void unloads_one_alone(void) {
  start();
  CHECK(lun_unload_mod(mod("radar"), NULL) && host_heard(&host, "-radar\n") && was_told("warning sonar\n"));
  CHECK(lun_unload_mod(mod("sonar"), NULL));
  host_close(&host);
}

static void names_the_mod(void) {
  start();
  lun_mod *hud = host_load(
      &host, "hud",
      UI
      "ui.overlay { name = 'hud', view = function() return ui.image { name = 'map', src = 'host:x' } end }");
  CHECK(was_told("error hud\n"));
  lun_error error;
  lun_view_id view = lun_find_view(host.ui, 0, "hud", "map", NULL);
  CHECK(lun_reload_mod(hud, NULL) && !lun_get_view_place(host.ui, view, &(lun_view_place){0}, &error));
  CHECK(strcmp(error.message, "the view 'map' was destroyed when its mod was reloaded or unloaded") == 0);
  host_close(&host);
}

int main(void) {
  turns_a_mod_off();
  unloads_one_alone();
  names_the_mod();
  return 0;
}
