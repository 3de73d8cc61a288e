// Paths are UTF-8 with forward slashes, as everywhere else.
#include "base/os.h"

#include <errno.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

typedef wchar_t wide_path[LUN_PATH_SIZE];

static const DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

// How long a file that another program holds is waited for.
enum { BUSY_TRIES = 200, BUSY_PAUSE_MS = 10 };

// Sets errno from the system's last error, and returns false.
static bool fail(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME: errno = ENOENT; return false;
  case ERROR_ACCESS_DENIED:
  case ERROR_SHARING_VIOLATION: errno = EACCES; return false;
  case ERROR_DISK_FULL: errno = ENOSPC; return false;
  case ERROR_INSUFFICIENT_BUFFER: errno = ENAMETOOLONG; return false;
  default: errno = EIO; return false;
  }
}

// `format` has one or two %s.
static bool widen(wide_path wide, const char *format, const char *first, const char *second) {
  char path[LUN_PATH_SIZE];
  if (snprintf(path, sizeof path, format, first, second) >= LUN_PATH_SIZE) {
    errno = ENAMETOOLONG;
    return false;
  }
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LUN_PATH_SIZE) || fail();
}

static bool narrow(char path[LUN_PATH_SIZE], const wchar_t *wide) {
  if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, LUN_PATH_SIZE, NULL, NULL)) return fail();
  for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) *at = '/';
  return true;
}

// Opens a file or a folder with just enough access to ask about it.
static HANDLE look_at(const char *path) {
  wide_path wide;
  if (!widen(wide, "%s", path, NULL)) return NULL;
  HANDLE file = CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (file != INVALID_HANDLE_VALUE) return file;
  fail();
  return NULL;
}

static int64_t join(DWORD high, DWORD low) { return (int64_t)((uint64_t)high << 32 | low); }

lun_path_kind lun_os_stat(const char *path, lun_file_stamp *stamp) {
  BY_HANDLE_FILE_INFORMATION about;
  HANDLE file = look_at(path);
  *stamp = (lun_file_stamp){0};
  if (!file) return LUN_PATH_MISSING;
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
  CloseHandle(file);
  if (!is_on_disk) return LUN_PATH_OTHER;
  *stamp = (lun_file_stamp){
      .modified = join(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
      .size = join(about.nFileSizeHigh, about.nFileSizeLow),
      .identity = join(about.nFileIndexHigh, about.nFileIndexLow)};
  return about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LUN_PATH_FOLDER : LUN_PATH_FILE;
}

bool lun_os_resolve(const char *path, char resolved[LUN_PATH_SIZE]) {
  wide_path wide;
  HANDLE file = look_at(path);
  if (!file) return false;
  DWORD size = GetFinalPathNameByHandleW(file, wide, LUN_PATH_SIZE, FILE_NAME_NORMALIZED);
  if (!size) fail();
  if (size >= LUN_PATH_SIZE) errno = ENAMETOOLONG;
  CloseHandle(file);
  if (!size || size >= LUN_PATH_SIZE) return false;
  // It starts with \\?\C:\ or \\?\UNC\server\, in which a forward slash would not separate.
  if (wcsncmp(wide + 4, L"UNC\\", 4) != 0) return narrow(resolved, wide + 4);
  wide[6] = L'\\';
  return narrow(resolved, wide + 6);
}

FILE *lun_os_open(const char *path, bool to_write) {
  wide_path wide;
  return widen(wide, "%s", path, NULL) ? _wfopen(wide, to_write ? L"wb" : L"rb") : NULL;
}

bool lun_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
  wide_path pattern;
  WIN32_FIND_DATAW entry;
  if (!widen(pattern, "%s/*", folder, NULL)) return false;
  HANDLE listing = FindFirstFileW(pattern, &entry);
  if (listing == INVALID_HANDLE_VALUE) return fail();
  do {
    char name[LUN_PATH_SIZE];
    if (narrow(name, entry.cFileName) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) visit(user, name);
  } while (FindNextFileW(listing, &entry));
  FindClose(listing);
  return true;
}

bool lun_os_data_folder(char folder[LUN_PATH_SIZE]) {
  wide_path wide;
  char data[LUN_PATH_SIZE], program[LUN_PATH_SIZE];
  const wchar_t *roaming = _wgetenv(L"APPDATA");
  if (!roaming || !narrow(data, roaming) || !GetModuleFileNameW(NULL, wide, LUN_PATH_SIZE) ||
      !narrow(program, wide))
    return false;
  const char *name = strrchr(program, '/');
  const char *dot = strrchr(name, '.');
  return snprintf(folder, LUN_PATH_SIZE, "%s%.*s", data, (int)(dot ? dot - name : (int)strlen(name)), name) <
         LUN_PATH_SIZE;
}

// A folder takes its permissions from the one around it.
void lun_os_make_folders_for(const char *path, bool are_private) {
  (void)are_private;
  wide_path wide;
  if (!*path || !widen(wide, "%s", path, NULL)) return;
  for (wchar_t *slash = wcspbrk(wide + 1, L"/\\"); slash; slash = wcspbrk(slash + 1, L"/\\")) {
    *slash = L'\0';
    CreateDirectoryW(wide, NULL);
    *slash = L'/';
  }
}

// Windows refuses a file that another game is reading or writing, where POSIX would go on or wait. After such
// a refusal this pauses, and returns whether to try again.
static bool wait_while_busy(int *tries) {
  DWORD cause = GetLastError();
  if (cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED) return false;
  if (++*tries == BUSY_TRIES) return false;
  Sleep(BUSY_PAUSE_MS);
  return true;
}

static bool write_and_rename(HANDLE file, const wchar_t *temporary, const wchar_t *path, const void *data,
                             size_t size) {
  DWORD written;
  bool ok = (WriteFile(file, data, (DWORD)size, &written, NULL) && FlushFileBuffers(file)) || fail();
  CloseHandle(file);
  if (!ok) return false;
  int tries = 0;
  while (!MoveFileExW(temporary, path, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
    if (!wait_while_busy(&tries)) return fail();
  return true;
}

// The file is held without sharing, so a second writer cannot open it. It is deleted when it is closed.
static bool take_lock(const wchar_t *path, lun_os_lock *lock) {
  int tries = 0;
  for (;;) {
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
    lock->handle = (intptr_t)file;
    if (file != INVALID_HANDLE_VALUE) return true;
    if (!wait_while_busy(&tries)) return fail();
  }
}

bool lun_os_replace_file(const char *folder, const char *name, const void *data, size_t size) {
  wide_path path, temporary, lock_path;
  char joined[LUN_PATH_SIZE];
  if (!widen(path, "%s/%s", folder, name) || !narrow(joined, path)) return false;
  if (!widen(temporary, "%s/.%s.new", folder, name)) return false;
  if (!widen(lock_path, "%s/.%s.use", folder, name)) return false;
  lun_os_make_folders_for(joined, true);
  // Without it, a second writer could empty the temporary file between its closing and its renaming.
  lun_os_lock lock;
  if (!take_lock(lock_path, &lock)) return false;
  HANDLE file = CreateFileW(temporary, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
  bool ok = file == INVALID_HANDLE_VALUE ? fail() : write_and_rename(file, temporary, path, data, size);
  if (!ok) DeleteFileW(temporary);
  CloseHandle((HANDLE)lock.handle);
  return ok;
}

// A folder cannot be locked, so a file in it is.
bool lun_os_lock_folder(const char *folder, lun_os_lock *lock) {
  wide_path path;
  char joined[LUN_PATH_SIZE];
  if (!widen(path, "%s/.lock", folder, NULL) || !narrow(joined, path)) return false;
  lun_os_make_folders_for(joined, true);
  return take_lock(path, lock);
}

void lun_os_unlock_folder(lun_os_lock lock) { CloseHandle((HANDLE)lock.handle); }

// Windows takes no such hint for new memory.
void lun_os_expect_writes(void *start, size_t size) {
  (void)start;
  (void)size;
}

double lun_os_seconds(void) {
  LARGE_INTEGER ticks, frequency;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&frequency);
  return (double)ticks.QuadPart / (double)frequency.QuadPart;
}

double lun_os_thread_seconds(void) {
  FILETIME started, ended, kernel, user;
  GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
  return 1e-7 * (double)(join(kernel.dwHighDateTime, kernel.dwLowDateTime) +
                         join(user.dwHighDateTime, user.dwLowDateTime));
}

// The scheduler ticks 64 times a second, however finely timeBeginPeriod has set the timers.
double lun_os_thread_clock_step(void) { return 1.0 / 64; }

// Windows has no locale that a thread could switch to, so nothing is cached.
bool lun_os_locale_begin(void **cache, lun_os_locale *saved) {
  (void)cache;
  if (*localeconv()->decimal_point == '.' && strcmp(setlocale(LC_COLLATE, NULL), "C") == 0) return false;
  saved->previous = _strdup(setlocale(LC_ALL, NULL));
  if (!saved->previous) return false;
  saved->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  setlocale(LC_NUMERIC, "C");
  setlocale(LC_COLLATE, "C");
  return true;
}

void lun_os_locale_end(const lun_os_locale *saved) {
  setlocale(LC_ALL, saved->previous);
  _configthreadlocale(saved->mode);
  free(saved->previous);
}

void lun_os_locale_free(void **cache) { *cache = NULL; }

struct lun_os_thread {
  HANDLE handle;
  void *(*run)(void *argument);
  void *argument;
};

static DWORD WINAPI run_thread(void *self) {
  const lun_os_thread *thread = self;
  thread->run(thread->argument);
  return 0;
}

lun_os_thread *lun_os_thread_start(lun_heap *heap, void *(*run)(void *argument), void *argument) {
  lun_os_thread *thread = lun_allocate(heap, sizeof *thread);
  if (!thread) return NULL;
  *thread = (lun_os_thread){.run = run, .argument = argument};
  thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
  if (thread->handle) return thread;
  lun_free(heap, thread, sizeof *thread);
  return NULL;
}

void lun_os_thread_join(lun_heap *heap, lun_os_thread *thread) {
  WaitForSingleObject(thread->handle, INFINITE);
  CloseHandle(thread->handle);
  lun_free(heap, thread, sizeof *thread);
}

lun_os_function lun_os_library_function(lun_os_library library, const char *name) {
  // Not from the working directory, which may be a mod's.
  HMODULE module = LoadLibraryExA(library.windows, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return module ? (lun_os_function)GetProcAddress(module, name) : NULL;
}
