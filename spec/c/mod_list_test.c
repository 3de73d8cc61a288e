// Listing a folder's mods and loading some of them, on the disk and in a game's file system.
#include "host.h"

#include "base/os.h"

#include <lunette/mod_list.h>

// Holds an init.lua that prints "packed", and a mod.json with the id "packed" and the version 3.
#define ZIP                                                                                                  \
  "PK\3\4\24\0\0\0\0\0\0\0!P\254G7/\16\0\0\0\16\0\0\0\10\0\0\0init.luaprint "                                \
  "'packed'PK\3\4\24\0\0\0\0\0\0\0!P\370\206o\226\35\0\0\0\35\0\0\0\10\0\0\0mod.json{\42id\42:\42packed\42," \
  "\42version\42:\0423\42}PK\1\2\24\3\24\0\0\0\0\0\0\0!P\254G7/"                                             \
  "\16\0\0\0\16\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\200\1\0\0\0\0init.luaPK\1\2\24\3\24\0\0\0\0\0\0\0!"           \
  "P\370\206o\226\35\0\0\0\35\0\0\0\10\0\0\0\0\0\0\0\0\0\0\0\200\0014\0\0\0mod."                             \
  "jsonPK\5\6\0\0\0\0\2\0\2\0l\0\0\0w\0\0\0\0\0"
#define FILE_OF(name, text)                                                                                  \
  { name, (const unsigned char *)(text), sizeof(text) - 1 }

static const lun_file pack[] = {
    FILE_OF("mods/a_radar/init.lua", "print((require 'word'))"),
    FILE_OF("mods/a_radar/word.lua", "return 'radar'"),
    FILE_OF("mods/a_radar/mod.json",
            "{ \"id\": \"radar\", \"name\": \"Radar\", \"author\": \"Ann\", \"version\": \"1.2\","
            "\"dependencies\": [\"tools >= 2\"], \"optional_dependencies\": [\"packed\"], \"permissions\": "
            "[\"theme\"] }"),
    FILE_OF("mods/tools/init.lua", "print 'tools'"),
    FILE_OF("mods/tools/mod.json", "{ \"version\": \"2.1\" }"),
    FILE_OF("mods/twin/init.lua", "print 'twin'"),
    FILE_OF("mods/twin/mod.json", "{ \"id\": \"tools\" }"),
    FILE_OF("mods/broken/init.lua", "print 'broken'"),
    FILE_OF("mods/broken/mod.json", "{\n\"version\": \"soon\" }"),
    FILE_OF("mods/empty/notes.txt", "none"),
    FILE_OF("mods/nosy/init.lua", UI "ui.theme '../tools/mod.json'"),
    FILE_OF("mods/single.lua", "print 'single'"),
    FILE_OF("mods/readme.txt", "none"),
    FILE_OF("mods/download.zip", ZIP),
    FILE_OF("mods/cut.zip", "PK"),
    {0}};

static bool read_packed(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user;
  (void)error;
  CHECK(!strstr(path, ".."));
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
  if (strcmp(folder, "mods") != 0) {
    snprintf(error->message, sizeof error->message, "not in the pack");
    return false;
  }
  char last[64] = "";
  for (const lun_file *file = pack; file->name; file++) {
    const char *rest = file->name + strlen("mods/");
    char name[sizeof last];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
    if (strcmp(name, last) != 0) visit(context, name);
    memcpy(last, name, sizeof last);
  }
  return true;
}

static const lun_files packed = {.read = read_packed, .list = list_packed};
static const lun_mod_options options = {.time_limit = 60};
enum { BROKEN, CUT, EMPTY, NOSY, PACKED, RADAR, SINGLE, TOOLS, TWIN, COUNT };

static bool is(const char *text, const char *expected) { return strcmp(text, expected) == 0; }

static void check_listed(const lun_mod_list *list) {
  static const char *const ids[] = {"broken", "cut",    "empty", "nosy", "packed",
                                    "radar",  "single", "tools", "tools"};
  static const char *const problems[COUNT] = {[BROKEN] = "mod.json:2",
                                              [CUT] = "not a zip",
                                              [EMPTY] = "no init.lua",
                                              [TWIN] = "has the id 'tools' too"};
  CHECK(lun_count_listed_mods(list) == COUNT && !lun_get_listed_mod(list, COUNT));
  for (size_t i = 0; i < COUNT; i++) {
    const lun_mod_info *mod = lun_get_listed_mod(list, i);
    CHECK(is(mod->id, ids[i]) &&
          (problems[i] ? mod->problem && strstr(mod->problem, problems[i]) : !mod->problem));
  }
  const lun_mod_info *radar = lun_get_listed_mod(list, RADAR);
  CHECK(is(radar->name, "Radar") && is(radar->version, "1.2") && strstr(radar->path, "mods/a_radar"));
  CHECK(radar->permissions == LUN_PERMISSION_THEME &&
        is(lun_data_field(radar->manifest, "author").text, "Ann"));
  const lun_mod_dependency *needs = radar->dependencies;
  CHECK(radar->dependency_count == 2 && is(needs[0].id, "tools") && is(needs[0].versions, ">= 2"));
  CHECK(!needs[0].is_optional && needs[1].is_optional);
  CHECK(is(lun_get_listed_mod(list, PACKED)->version, "3") &&
        is(lun_get_listed_mod(list, SINGLE)->name, "single"));
}

static void list_and_load(const char *folder, const lun_files *files) {
  test_host host;
  lun_error error;
  host_open(&host, 100, 100);
  lun_mod_list *list = lun_list_mods(host.ui, folder, files, &error);
  CHECK(list && !lun_get_mod(host.ui, 0) && host_heard(&host, "") && !*host.errors);
  check_listed(list);

  CHECK(!lun_load_listed_mods(list, (const char *[]){"tools", "sonar"}, 2, &options, &error));
  CHECK(error.code == LUN_ERROR_NOT_FOUND && !lun_get_mod(host.ui, 0));
  CHECK(!lun_load_listed_mods(list, (const char *[]){"radar", "single", "nosy"}, 3, &options, &error));
  CHECK(strstr(error.message, "outside") && host_was_warned(&host, "needs the mod 'tools'"));
  CHECK(strstr(lun_get_listed_mod(list, RADAR)->load_problem, "'tools'") && host_heard(&host, "single\n"));
  CHECK(lun_load_listed_mods(list, (const char *[]){"radar", "single", "tools", "packed"}, 4, &options,
                             &error));
  CHECK(host_heard(&host, "packed\ntools\nradar\n") && !lun_get_listed_mod(list, RADAR)->load_problem);

  lun_free_mod_list(list);
  CHECK(lun_reload_mod(lun_find_mod(host.ui, "packed"), NULL) && host_heard(&host, "packed\nradar\n"));
  CHECK(!lun_list_mods(host.ui, "no such folder", files, &error));
  CHECK(error.code == (files ? LUN_ERROR_FILE : LUN_ERROR_NOT_FOUND));
  CHECK(lun_list_mods(host.ui, folder, files, NULL)); // the instance frees this one
  host_close(&host);
}

static void load_all_packed(void) {
  test_host host;
  host_open(&host, 100, 100);
  CHECK(lun_load_mods(host.ui, "mods", &(lun_mod_options){.time_limit = 60, .files = packed}, NULL));
  CHECK(host_heard(&host, "packed\nsingle\ntools\nradar\n") && host_was_warned(&host, "mod.json:2"));
  host_close(&host);
}

// The pack is written out beside the program.
int main(int count, char **arguments) {
  CHECK(count > 0);
  char path[LUN_PATH_SIZE];
  for (const lun_file *file = pack; file->name; file++) {
    snprintf(path, sizeof path, "%s.files/%s", arguments[0], file->name);
    lun_os_make_folders_for(path, false);
    FILE *written = lun_os_open(path, true);
    CHECK(written && fwrite(file->data, 1, file->size, written) == file->size && fclose(written) == 0);
  }
  snprintf(path, sizeof path, "%s.files/mods", arguments[0]);
  list_and_load(path, NULL);
  list_and_load("mods", &packed);
  load_all_packed();
  return 0;
}
