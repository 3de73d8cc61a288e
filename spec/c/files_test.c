// Files as a game meets them that has no manifest: paths beyond ASCII and beyond 260 characters, the many
// names that Windows has for one file, and saves that another program holds open.
#include "host.h"

#include "base/os.h"

#include <errno.h>

#ifdef _WIN32
#include "base/os_path_windows.h"

#include <windows.h>
#endif

static char root[LUN_PATH_SIZE / 2];
static test_host host;

// The path of something in the test's folder. The last few stay valid.
static const char *at(const char *name) {
  static char paths[4][LUN_PATH_SIZE];
  static size_t count;
  char *path = paths[count++ % LUN_COUNT(paths)];
  CHECK(snprintf(path, LUN_PATH_SIZE, "%s/%s", root, name) < LUN_PATH_SIZE);
  return path;
}

static void write_file(const char *name, const char *text) {
  lun_os_make_folders_for(at(name), false);
  FILE *file = lun_os_open(at(name), true);
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static lun_path_kind kind_of(const char *path) { return lun_os_stat(path, &(lun_file_stamp){0}); }

static void remove_all(void *folder, const char *name) {
  char path[LUN_PATH_SIZE];
  snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
  if (lun_os_remove(path)) return;
  CHECK(lun_os_list(path, remove_all, path) && lun_os_remove(path));
}

// Runs the script as the mod in the folder "mod", and checks what it prints.
static void run(const char *script, const char *printed) {
  lun_error error;
  write_file("mod/init.lua", script);
  lun_mod *mod = lun_load_mod(host.ui, at("mod"), &(lun_mod_options){.time_limit = 60}, &error);
  if (!mod) fprintf(stderr, "%s\n", error.message);
  CHECK(mod && host_heard(&host, printed) && lun_unload_mod(mod, NULL));
}

#define SAVE(number) UI "print(ui.save('hero', ui.model('M', { ui.field.integer('n') }) { n = " #number " }))"
#define RESTORE UI "local m = ui.model('M', { ui.field.integer('n') })() print(ui.restore('hero', m), m.n)"

static void test_long_paths_beyond_ascii(void) {
  write_file("mod/\xe5\x89\xa3.lua", "return 'sword'");
  run("print((require '\xe5\x89\xa3'))", "sword\n");
  run(SAVE(1), "true\n");
  run(RESTORE, "true\t1\n");
  CHECK(kind_of(at("saves/mod/hero.json")) == LUN_PATH_FILE);
  lun_os_mapping mapping;
  CHECK(lun_os_map_file(at("mod/\xe5\x89\xa3.lua"), &mapping));
  CHECK(mapping.size == strlen("return 'sword'") &&
        memcmp(mapping.data, "return 'sword'", mapping.size) == 0);
  lun_os_unmap_file(mapping);
}

static void test_blocked_way(void) {
  write_file("file", "");
  CHECK(kind_of(at("nothing/deeper/a")) == LUN_PATH_MISSING && errno == ENOENT);
  CHECK(kind_of(at("file/deeper/a")) == LUN_PATH_MISSING && errno == ENOTDIR);
  CHECK(!lun_os_list(at("file"), remove_all, root) && errno == ENOTDIR);
  CHECK(kind_of("") == LUN_PATH_MISSING && errno == ENOENT);
  CHECK(kind_of(".") == LUN_PATH_FOLDER && kind_of("/") == LUN_PATH_FOLDER);
  CHECK(kind_of(at("mod/..//./file")) == LUN_PATH_FILE);
}

#ifdef _WIN32
// As a virus scanner opens it.
static HANDLE hold(const char *name, DWORD sharing) {
  lun_wide_path path;
  CHECK(lun_windows_path(at(name), path));
  HANDLE file = CreateFileW(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
  CHECK(file != INVALID_HANDLE_VALUE);
  return file;
}

static void test_held_save(DWORD sharing) {
  run(SAVE(1), "true\n");
  HANDLE scanner = hold("saves/mod/hero.json", sharing);
  run(SAVE(2), "true\n");
  run(RESTORE, "true\t2\n");
  run(SAVE(3), "true\n");
  CloseHandle(scanner);
  run(RESTORE, "true\t3\n");
  CHECK(kind_of(at("saves/mod/hero.next")) == LUN_PATH_MISSING);
  CHECK(kind_of(at("saves/mod/.hero.json.new")) == LUN_PATH_MISSING);
}

static DWORD WINAPI let_go_soon(void *file) {
  Sleep(50);
  return (DWORD)CloseHandle(file);
}

static void test_save_that_cannot_be_read_for_a_moment(void) {
  run(SAVE(4), "true\n");
  HANDLE thread = CreateThread(NULL, 0, let_go_soon, hold("saves/mod/hero.json", 0), 0, NULL);
  run(RESTORE, "true\t4\n");
  CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
}

static bool becomes(const char *path, const char *expected) {
  char native[LUN_PATH_SIZE];
  return lun_os_library_path(path, native) && strcmp(native, expected) == 0;
}

// These only turn text into text.
static void test_forms_of_paths(void) {
  char path[LUN_PATH_SIZE];
  CHECK(becomes("C:/a/../../b./con.lua ", "\\\\?\\C:\\b.\\con.lua "));
  CHECK(becomes("C:\\", "\\\\?\\C:\\"));
  CHECK(becomes("//server/share/../a", "\\\\?\\UNC\\server\\share\\a"));
  CHECK(becomes("\\\\?\\UNC\\server\\share\\a/b", "\\\\?\\UNC\\server\\share\\a\\b"));
  CHECK(!lun_os_library_path("C:/a.lua:stream", path) && !lun_os_library_path("//./CON", path));
  CHECK(lun_windows_plain_path(L"\\\\?\\UNC\\server\\share\\a", path) &&
        strcmp(path, "//server/share/a") == 0);
}

// A mod that is loaded by its short name is the same mod, in the same folder.
static void test_short_names(void) {
  lun_wide_path wide, shortened;
  char path[LUN_PATH_SIZE], resolved[LUN_PATH_SIZE], expected[LUN_PATH_SIZE];
  write_file("a long name/init.lua", "");
  CHECK(lun_windows_path(at("a long name"), wide) && GetShortPathNameW(wide, shortened, LUN_PATH_SIZE));
  CHECK(lun_windows_plain_path(shortened, path) && lun_os_resolve(path, resolved));
  CHECK(lun_os_resolve(at("a long name"), expected) && strcmp(resolved, expected) == 0);
}

static void test_variables(void) {
  char value[LUN_PATH_SIZE];
  CHECK(SetEnvironmentVariableW(L"APPDATA", L"C:\\Zo\x00e9\\\x5263"));
  CHECK(lun_os_data_folder(value) && strcmp(value, "C:/Zo\xc3\xa9/\xe5\x89\xa3/files_test") == 0);
  CHECK(!lun_os_variable("LUNETTE_NOT_SET", value));
}
#endif

int main(void) {
  char temporary[LUN_PATH_SIZE] = "/tmp";
  char top[64];
  if (!lun_os_variable("TMPDIR", temporary)) lun_os_variable("TEMP", temporary);
  snprintf(top, sizeof top, "lunette-Zo\xc3\xa9-\xe5\x89\xa3-%.0f", lun_os_seconds() * 1e6);
  CHECK(snprintf(root, sizeof root, "%s/%s/%0150d/%0150d", temporary, top, 1, 2) < (int)sizeof root);
  host_open(&host, 10, 10);
  CHECK(lun_set_storage_folder(host.ui, at("saves"), NULL));
  test_long_paths_beyond_ascii();
  test_blocked_way();
#ifdef _WIN32
  test_held_save(FILE_SHARE_READ);
  test_held_save(FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
  test_save_that_cannot_be_read_for_a_moment();
  test_forms_of_paths();
  test_short_names();
  test_variables();
#endif
  host_close(&host);
  remove_all(temporary, top);
}
