/* Plain types shared by the whole public API. */
#ifndef LUNETTE_TYPES_H
#define LUNETTE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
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

/* Why a call failed. Calls that take one fill it when they return false or NULL. */
typedef struct lun_error {
  char message[1024];
} lun_error;

/* Works like realloc: `block` is NULL to allocate, and `new_size` is 0 to free. */
typedef struct lun_allocator {
  void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
  void *user;
} lun_allocator;

typedef enum lun_log_level { LUN_LOG_INFO, LUN_LOG_ERROR } lun_log_level;

/* Receives what scripts print, and every error that does not come back from a call. */
typedef struct lun_logger {
  void (*write)(void *user, lun_log_level level, const char *message);
  void *user;
} lun_logger;

/* The system clipboard, as UTF-8. What `get` returns must last until its next call; it may be NULL. */
typedef struct lun_clipboard {
  const char *(*get)(void *user);
  void (*set)(void *user, const char *text);
  void *user;
} lun_clipboard;

/* A file held in memory. A list of them ends with a NULL name. */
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
} lun_files;

/* The surface that the UI is shown on. Zero means the default. */
typedef struct lun_display {
  int width, height;                 /* pixels */
  float density;                     /* pixels a point; 1 */
  float design_width, design_height; /* units that always fit; none, so a unit is a point */
  float ui_scale;                    /* the player's multiplier; 1 */
  float max_scale;                   /* the most pixels a unit; no limit */
  float safe_area[4];                /* pixels to keep clear: top, right, bottom, left */
} lun_display;

#endif
