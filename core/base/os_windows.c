// All but files and paths, which are in os_files_windows.c and os_path_windows.c.
#include "base/os_path_windows.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

const char *lun_os_variable(const char *name, char value[LUN_PATH_SIZE]) {
  lun_wide_path wide_name, wide_value = L"";
  if (!lun_windows_widen(name, wide_name)) return NULL;
  SetLastError(ERROR_SUCCESS); // only this tells an empty one from none
  DWORD size = GetEnvironmentVariableW(wide_name, wide_value, LUN_PATH_SIZE);
  if (size >= LUN_PATH_SIZE || (!size && GetLastError() != ERROR_SUCCESS)) return NULL;
  return lun_windows_narrow(wide_value, value) ? value : NULL;
}

void lun_os_list_arguments(char **given, void (*visit)(void *user, const char *argument), void *user) {
  (void)given;
  int count = 0;
  wchar_t **arguments = CommandLineToArgvW(GetCommandLineW(), &count);
  for (int i = 1; arguments && i < count; i++) {
    int size = WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, NULL, 0, NULL, NULL);
    char *argument = calloc((size_t)size + 1, 1);
    if (!argument) break;
    WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, argument, size, NULL, NULL);
    visit(user, argument);
    free(argument);
  }
  LocalFree(arguments);
}

bool lun_os_data_folder(char folder[LUN_PATH_SIZE]) {
  lun_wide_path wide;
  char data[LUN_PATH_SIZE], program[LUN_PATH_SIZE];
  if (!lun_os_variable("APPDATA", data) || !*data) return false;
  for (char *slash = strchr(data, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
  if (!GetModuleFileNameW(NULL, wide, LUN_PATH_SIZE) || !lun_windows_plain_path(wide, program)) return false;
  char *name = strrchr(program, '/') + 1;
  char *dot = strrchr(name, '.');
  if (dot) *dot = '\0';
  return snprintf(folder, LUN_PATH_SIZE, "%s/%s", data, name) < LUN_PATH_SIZE;
}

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

static double seconds_of(FILETIME time) {
  return 1e-7 * (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime);
}

double lun_os_thread_seconds(void) {
  FILETIME started, ended, kernel, user;
  GetThreadTimes(GetCurrentThread(), &started, &ended, &kernel, &user);
  return seconds_of(kernel) + seconds_of(user);
}

// The scheduler ticks 64 times a second, however finely timeBeginPeriod has set the timers.
double lun_os_thread_clock_step(void) { return 1.0 / 64; }

// Windows knows local times only from 1970 to 3000. Any other gets the offset of the nearer end.
int32_t lun_os_utc_offset(int64_t seconds) {
  const int64_t EARLIEST = 2 * 86400LL, LATEST = 32000000000LL;
  __time64_t moment = seconds < EARLIEST ? EARLIEST : seconds;
  if (moment > LATEST) moment = LATEST;
  struct tm local;
  return _localtime64_s(&local, &moment) == 0 ? (int32_t)(_mkgmtime64(&local) - moment) : 0;
}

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
