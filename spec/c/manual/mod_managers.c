#include "../host.h"
#include "pages.h"

static char rows[256];

static void add_row(const char *name, const char *version, const char *status) {
  snprintf(rows + strlen(rows), sizeof rows - strlen(rows), "%s %s: %s\n", name, version, status);
}

static bool load_chosen(lun_ui *ui, const lun_files *files, lun_error *error) {
  lun_mod_list *list = lun_list_mods(ui, "mods", files, error);
  if (!list) return false;
  for (size_t i = 0; i < lun_count_listed_mods(list); i++) {
    const lun_mod_info *mod = lun_get_listed_mod(list, i);
    add_row(mod->name, mod->version, mod->problem ? mod->problem : "ready");
  }
  const char *chosen[] = {"radar", "tools"};
  bool are_loaded = lun_load_listed_mods(list, chosen, 2, NULL, error);
  lun_free_mod_list(list);
  return are_loaded;
}

static char unwanted[256];

static bool turn_off(void *user, lun_host_call *call) { // ui.host.turn_off(id)
  (void)user;
  bool has_id = call->count == 1 && call->arguments[0].type == LUN_DATA_TEXT;
  if (has_id) snprintf(unwanted, sizeof unwanted, "%s", call->arguments[0].text);
  return true;
}

static bool update_and_unload(lun_ui *ui, double dt, lun_error *error) {
  lun_update(ui, dt);
  lun_mod *mod = lun_find_mod(ui, unwanted);
  unwanted[0] = '\0';
  return !mod || lun_unload_mod_and_dependents(mod, error);
}

typedef struct pack_entry {
  const char *folder, *name, *path;
  const char *bytes; // NULL for a folder
  size_t size;
} pack_entry;

static bool read_from_pack(void *pack, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)error;
  for (const pack_entry *entry = pack; entry->path; entry++) {
    if (strcmp(entry->path, path) != 0) continue;
    *data = entry->bytes;
    *size = entry->size;
  }
  return true; // `data` stays NULL if there is no such file.
}

static bool list_in_pack(void *pack, const char *folder, void (*visit)(void *context, const char *name),
                         void *context, lun_error *error) {
  (void)error;
  for (const pack_entry *entry = pack; entry->path; entry++)
    if (strcmp(entry->folder, folder) == 0) visit(context, entry->name);
  return true;
}

static bool load_from_pack(lun_ui *ui, pack_entry *pack, lun_error *error) {
  lun_files files = {.read = read_from_pack, .list = list_in_pack, .user = pack};
  return load_chosen(ui, &files, error);
}

#define FILE_OF(id, name, text)                                                                              \
  { "mods/" id, name, "mods/" id "/" name, text, sizeof(text) - 1 }

void test_mod_managers_page(void) {
  pack_entry pack[] = {{"mods", "radar", "mods/radar"},
                       {"mods", "tools", "mods/tools"},
                       FILE_OF("radar", "init.lua", "print('radar')"),
                       FILE_OF("radar", "mod.json", "{\"version\": \"2\", \"dependencies\": [\"tools\"]}"),
                       FILE_OF("tools", "init.lua", "print('tools')"),
                       {0}};
  test_host host;
  host_open(&host, 100, 100);
  CHECK(lun_register_function(host.ui, "turn_off", turn_off, NULL, (const char *[]){"game", NULL}, NULL));
  host_load(&host, "game", UI "ui.on('clicked', function() ui.host.turn_off('tools') end)");
  CHECK(load_from_pack(host.ui, pack, NULL) && host_heard(&host, "tools\nradar\n"));
  CHECK(strcmp(rows, "radar 2: ready\ntools : ready\n") == 0);

  CHECK(update_and_unload(host.ui, 0, NULL) && lun_find_mod(host.ui, "radar"));
  CHECK(lun_emit_event(host.ui, "clicked", NULL, 0, NULL));
  CHECK(update_and_unload(host.ui, 0, NULL) && !lun_find_mod(host.ui, "radar"));
  host_close(&host);
}
