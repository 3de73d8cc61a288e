/* Plain types shared by the whole public API.
 *
 * Every struct ends with `reserved`, which is zero, so start each one zeroed. Later versions take their new
 * members out of that room, so no size or offset ever changes. A struct that is marked as fixed has none. */
#ifndef LUNETTE_TYPES_H
#define LUNETTE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On Windows, LUN_EXPORTS is for building the DLL and LUN_SHARED for using it. Static linking needs neither.
 */
#if defined(_WIN32) && defined(LUN_EXPORTS)
#define LUN_API __declspec(dllexport)
#elif defined(_WIN32) && defined(LUN_SHARED)
#define LUN_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define LUN_API __attribute__((visibility("default")))
#else
#define LUN_API
#endif

#ifdef __cplusplus
#define LUN_BEGIN_API extern "C" {
#define LUN_END_API }
#else
#define LUN_BEGIN_API
#define LUN_END_API
#endif

/* The kinds of failure. Later versions may add codes. */
typedef enum lun_error_code {
  LUN_ERROR_NONE,
  LUN_ERROR_ARGUMENT,    /* an argument is NULL, stale, malformed or out of range */
  LUN_ERROR_MEMORY,      /* the allocator failed */
  LUN_ERROR_BUSY,        /* the call is not allowed inside a callback */
  LUN_ERROR_NOT_FOUND,   /* there is no such mod, dependency, menu or view */
  LUN_ERROR_EXISTS,      /* the id or the name is taken */
  LUN_ERROR_FILE,        /* a file or a folder cannot be read or written */
  LUN_ERROR_MOD,         /* a mod's script or manifest is faulty, or the mod went over a limit */
  LUN_ERROR_DEVICE,      /* the graphics API or the window system failed */
  LUN_ERROR_DEVICE_LOST, /* the device or the surface is gone, so make a new renderer */
  LUN_ERROR_UNSUPPORTED  /* this build or this machine lacks what the call needs */
} lun_error_code;

/* Why a call failed. Calls that take one fill it when they return false or NULL, and it may be NULL. A
 * callback of yours that fails needs to write only the message. */
typedef struct lun_error {
  char message[1024];
  lun_error_code code;
  uint64_t reserved[2];
} lun_error;

/* Lunette runs each callback of yours through this, as run(call). If the callback throws, the guard catches
 * that, writes the message and returns false. Any thread may call it. C++ gets one unasked: see lunette.h. */
typedef bool (*lun_exception_guard)(void (*run)(void *call), void *call, lun_error *error);

/* Works like realloc: `block` is NULL to allocate, and `new_size` is 0 to free. */
typedef struct lun_allocator {
  void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
  void *user;
  uint64_t reserved[2];
} lun_allocator;

/* How serious a message is. A warning is of something that works for now, but deserves mending. */
typedef enum lun_log_level { LUN_LOG_INFO, LUN_LOG_ERROR, LUN_LOG_WARNING } lun_log_level;

/* One message of the log. It is valid during the call that is given it. */
typedef struct lun_log_entry {
  lun_log_level level;
  const char *message;
  const char *mod; /* the id of the mod that it is about; NULL if it is about none */
  uint64_t reserved[4];
} lun_log_entry;

/* Receives what scripts print, warnings, and every error that does not come back from a call. Set one of the
 * two functions. `write` is the simpler, and gets warnings as LUN_LOG_INFO. */
typedef struct lun_logger {
  void (*write)(void *user, lun_log_level level, const char *message);
  void *user;
  void (*write_entry)(void *user, const lun_log_entry *entry);
  uint64_t reserved[2];
} lun_logger;

/* The system clipboard, as UTF-8. What `get` returns must last until its next call; it may be NULL. */
typedef struct lun_clipboard {
  const char *(*get)(void *user);
  void (*set)(void *user, const char *text);
  void *user;
  uint64_t reserved[4];
} lun_clipboard;

/* A file held in memory. A list of them ends with a NULL name. The struct is fixed. */
typedef struct lun_file {
  const char *name;
  const unsigned char *data;
  size_t size;
} lun_file;

/* Serves a mod's files from the game's own packs. A path is relative to the mod, with forward slashes and
 * no "..". `read` sets `data` to NULL if there is no such file; the bytes must last until its next call. */
typedef struct lun_files {
  bool (*read)(void *user, const char *path, const void **data, size_t *size, lun_error *error);
  void *user;
  /* Calls `visit` with the name of each file and folder directly in `folder`, in any order. It may be NULL,
   * but a folder of mods needs it, and so do a mod's spreadsheets and namespaces of translations. In a folder
   * of mods, both functions get whole paths, such as "mods/radar/init.lua". */
  bool (*list)(void *user, const char *folder, void (*visit)(void *context, const char *name), void *context,
               lun_error *error);
  uint64_t reserved[4];
} lun_files;

/* The surface that the UI is shown on. Zero means the default. */
typedef struct lun_display {
  int width, height;                 /* pixels */
  float density;                     /* pixels a point; 1 */
  float design_width, design_height; /* units that always fit; none, so a unit is a point */
  float ui_scale;                    /* the player's multiplier; 1 */
  float max_scale;                   /* the most pixels a unit; no limit */
  float safe_area[4];                /* pixels to keep clear: top, right, bottom, left */
  bool whole_scale;                  /* rounds the pixels a unit down to a whole number, for pixel art */
  uint64_t reserved[4];
} lun_display;

#endif
