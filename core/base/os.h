// Everything that depends on the operating system. All text is UTF-8, whatever the program's code page is. A
// path may be longer than Windows's MAX_PATH, and its names are taken literally there too: "con" and "a." are
// names like any other, and none opens a device or an alternate stream.
#pragma once

#include "base/heap.h"

#include <stdio.h>

enum { LUN_PATH_SIZE = 4096 };

// Changes when a file is written or replaced.
typedef struct lun_file_stamp {
  int64_t modified, size, identity;
} lun_file_stamp;

typedef enum lun_path_kind { LUN_PATH_MISSING, LUN_PATH_FILE, LUN_PATH_FOLDER, LUN_PATH_OTHER } lun_path_kind;

// With LUN_PATH_MISSING, errno is ENOENT only if there is nothing there, and not if the way to it is blocked.
lun_path_kind lun_os_stat(const char *path, lun_file_stamp *stamp);
// The absolute path with links followed. On failure errno says why.
bool lun_os_resolve(const char *path, char resolved[LUN_PATH_SIZE]);
// In binary mode. On failure errno says why.
FILE *lun_os_open(const char *path, bool to_write);
// The same with a mode of fopen's.
FILE *lun_os_open_as(const char *path, const char *mode);
// Removes a file, or a folder that is empty. On failure errno says why.
bool lun_os_remove(const char *path);
// Replaces a file that is there. On failure errno says why: EBUSY if another program holds either file open.
bool lun_os_rename(const char *from, const char *to);
// The form in which a library that takes UTF-8 must be given the path. On failure errno says why.
bool lun_os_library_path(const char *path, char native[LUN_PATH_SIZE]);
// Those on the way to a file. A failure shows when that is made.
void lun_os_make_folders_for(const char *path, bool are_private);
// Gives the name of each thing in the folder, in no order. On failure errno says why.
bool lun_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user);
// Where this program keeps the user's data, under the name of its executable. It may not exist yet.
bool lun_os_data_folder(char folder[LUN_PATH_SIZE]);
// Makes the folder if need be. Whatever happens, the file is then the old or the new one, whole. On failure
// errno says why: EBUSY if another program holds the old file open, which only Windows minds.
bool lun_os_replace_file(const char *folder, const char *name, const void *data, size_t size);

// A whole file, for reading. Only the pages that are read take memory.
typedef struct lun_os_mapping {
  const char *data;
  size_t size;
} lun_os_mapping;

// False for an empty file too.
bool lun_os_map_file(const char *path, lun_os_mapping *mapping);
void lun_os_unmap_file(lun_os_mapping mapping);

// An environment variable. Returns `value`, or NULL if it is not set or is too long.
const char *lun_os_variable(const char *name, char value[LUN_PATH_SIZE]);
// Gives each argument of the program after its name. `given` is what main got, which on Windows is not UTF-8.
void lun_os_list_arguments(char **given, void (*visit)(void *user, const char *argument), void *user);

// A lock that processes and threads take turns to hold. The system releases it if its process dies.
typedef struct lun_os_lock {
  intptr_t handle;
} lun_os_lock;

// Makes the folder if need be, and waits for its lock. On failure errno says why.
bool lun_os_lock_folder(const char *folder, lun_os_lock *lock);
void lun_os_unlock_folder(lun_os_lock lock);

// A hint that all of these bytes are about to be written, so that their pages come at once, not fault by
// fault.
void lun_os_expect_writes(void *start, size_t size);

double lun_os_seconds(void);           // monotonic
double lun_os_thread_seconds(void);    // for which this thread has run; see clock.h
double lun_os_thread_clock_step(void); // in seconds, or 0 if that clock is exact

// How many seconds the clocks of the system's time zone were or will be ahead of UTC, at that time since
// 1970.
int32_t lun_os_utc_offset(int64_t seconds);

// What a thread's locale was before it was made to write numbers with a dot and to order text by its bytes.
typedef struct lun_os_locale {
  void *previous;
  int mode;
} lun_os_locale;

// False if it does so already, or cannot be made to. Otherwise it must be ended. `cache` starts as NULL, and
// may keep a copy of the rest of the thread's locale, which is slow to make.
bool lun_os_locale_begin(void **cache, lun_os_locale *saved);
void lun_os_locale_end(const lun_os_locale *saved);
// Not between a beginning and its end.
void lun_os_locale_free(void **cache);

typedef struct lun_os_thread lun_os_thread;
// NULL if no thread could be started.
lun_os_thread *lun_os_thread_start(lun_heap *heap, void *(*run)(void *argument), void *argument);
void lun_os_thread_join(lun_heap *heap, lun_os_thread *thread);

typedef void (*lun_os_function)(void);
typedef struct lun_os_library {
  const char *posix, *windows, *macos;
} lun_os_library;

// A function of a shared library, which then stays loaded; NULL if there is none.
lun_os_function lun_os_library_function(lun_os_library library, const char *name);
