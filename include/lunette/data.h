/* The data that a game shows through ui.data, and where mods' saves go. */
#ifndef LUNETTE_DATA_H
#define LUNETTE_DATA_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;

typedef enum lun_data_type {
  LUN_DATA_NIL,
  LUN_DATA_BOOLEAN, /* in `integer` */
  LUN_DATA_INTEGER,
  LUN_DATA_NUMBER,
  LUN_DATA_TEXT,
  LUN_DATA_JSON /* a list or a record, in `text` */
} lun_data_type;

typedef struct lun_data {
  lun_data_type type;
  int64_t integer;
  double number;
  const char *text; /* UTF-8 */
} lun_data;

/* A path is dotted, such as "player.bag.1.label". Tables that are missing on the way are made.
 * Whatever is bound there follows in the next frame. */
LUN_API bool lun_set_data(struct lun_ui *ui, const char *path, lun_data value, lun_error *error);
/* The text lasts until the next call. An integer also fills `number`. */
LUN_API bool lun_get_data(struct lun_ui *ui, const char *path, lun_data *value, lun_error *error);
/* Lets sandboxed mods write at the path and below it, whatever is there now or later. */
LUN_API bool lun_allow_data_writes(struct lun_ui *ui, const char *path, lun_error *error);

/* Keeps what mods save. `mod` and `name` are any text, and are not safe to use as paths. */
typedef struct lun_storage {
  /* Sets `data` to NULL if there is no such save. It must last until the next call. */
  bool (*read)(void *user, const char *mod, const char *name, const char **data, size_t *size,
               lun_error *error);
  /* All or nothing. */
  bool (*write)(void *user, const char *mod, const char *name, const char *data, size_t size,
                lun_error *error);
  void *user;
} lun_storage;

/* Call one of these before loading mods. The default is a folder for each mod, in a folder named for the
 * program in the user's data directory. */
LUN_API void lun_set_storage(struct lun_ui *ui, lun_storage storage);
/* NULL keeps saves in memory, until the instance is destroyed. */
LUN_API bool lun_set_storage_folder(struct lun_ui *ui, const char *folder, lun_error *error);

LUN_END_API

#endif
