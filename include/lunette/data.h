/* The data that a game shows through ui.data, and where mods' saves go. */
#ifndef LUNETTE_DATA_H
#define LUNETTE_DATA_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;

/* What a lun_data holds. */
typedef enum lun_data_type {
  LUN_DATA_NIL,
  LUN_DATA_BOOLEAN, /* in `integer` */
  LUN_DATA_INTEGER,
  LUN_DATA_NUMBER,
  LUN_DATA_TEXT,
  LUN_DATA_JSON,  /* a list or a record, in `text`. Lunette takes it, but never gives it */
  LUN_DATA_LIST,  /* `items` */
  LUN_DATA_RECORD /* `items`, each with a `key` */
} lun_data_type;

/* A value that passes between the game and scripts. Lunette copies what it is given. In what it gives, an
 * empty table is a list, a function or a view is nil, and a boolean or a number of either type fills both
 * `number` and `integer`. The latter is rounded towards zero and clamped, and is 0 for NaN. */
typedef struct lun_data {
  lun_data_type type;
  int64_t integer;
  double number;
  const char *text; /* UTF-8 */
  const struct lun_data *items;
  size_t count;
  const char *key;
  uint64_t reserved[1];
} lun_data;

/* A value of any type. It and the functions below only fill in the struct, and copy nothing. */
LUN_API lun_data lun_data_of(lun_data_type type, int64_t integer, double number, const char *text);
/* No value. Setting it at a path removes what is there. */
LUN_API lun_data lun_data_nil(void);
/* True or false. */
LUN_API lun_data lun_data_boolean(bool value);
/* A whole number, which stays one in Lua. */
LUN_API lun_data lun_data_integer(int64_t value);
/* A number that may have a fraction. */
LUN_API lun_data lun_data_number(double value);
/* A UTF-8 string. It is not copied until the value is used. */
LUN_API lun_data lun_data_text(const char *text);
/* A list or a record, as JSON that is parsed when the value is used. */
LUN_API lun_data lun_data_json(const char *text);
/* A list of these items. They are not copied until the value is used. */
LUN_API lun_data lun_data_list(const lun_data *items, size_t count);
/* A record of these fields, each of which has a `key`. */
LUN_API lun_data lun_data_record(const lun_data *fields, size_t count);
/* The value with a key, for a record or for lun_set_many. */
LUN_API lun_data lun_data_keyed(const char *key, lun_data value);
/* Gives a field of a record. It is nil if there is no such field, or the value is no record. */
LUN_API lun_data lun_data_field(lun_data record, const char *key);

/* Sets the value at a path in ui.data. A path is dotted, such as "player.bag.1.label". Tables that are
 * missing on the way are made. Whatever is bound there follows in the next frame; an equal number or text
 * wakes nothing. */
LUN_API bool lun_set_data(struct lun_ui *ui, const char *path, lun_data value, lun_error *error);
/* Sets several values in ui.data. Each value's `key` is its path. All are set, or none. */
LUN_API bool lun_set_many(struct lun_ui *ui, const lun_data *values, size_t count, lun_error *error);
/* Inserts into the list at the path in place, so that the rows of its other items stay. Positions count from
 * 1, as in a path. An insertion at 0 goes after the last item, and makes the list if it is missing. */
LUN_API bool lun_insert_data(struct lun_ui *ui, const char *path, size_t position, lun_data item,
                             lun_error *error);
/* Removes `count` items of the list at the path from that position on, or as many as there are. */
LUN_API bool lun_remove_data(struct lun_ui *ui, const char *path, size_t position, size_t count,
                             lun_error *error);
/* Reads the value at a path in ui.data. What it points to lasts until the next call. */
LUN_API bool lun_get_data(struct lun_ui *ui, const char *path, lun_data *value, lun_error *error);

/* A watcher, a listener or a registered function. It lasts until lun_unsubscribe, which a callback may call
 * too, or until the instance is destroyed. */
typedef struct lun_subscription lun_subscription;
/* Is given the new value by lun_watch_data. What `value` points to lasts until the callback returns. */
typedef void (*lun_watcher)(void *user, lun_data value);

/* Calls back in the lun_update after the value at the path, or anything in it, has changed. */
LUN_API lun_subscription *lun_watch_data(struct lun_ui *ui, const char *path, lun_watcher watcher, void *user,
                                         lun_error *error);
/* Ends a watcher, a listener or a registered function. It passes over one that has ended. */
LUN_API void lun_unsubscribe(lun_subscription *subscription);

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
  uint64_t reserved[4];
} lun_storage;

/* Has the game keep the saves. Call this or lun_set_storage_folder before loading mods. The default is a
 * folder for each mod, in a folder named for the program in the user's data directory. */
LUN_API void lun_set_storage(struct lun_ui *ui, lun_storage storage);
/* Keeps the saves in that folder. NULL keeps them in memory, until the instance is destroyed. */
LUN_API bool lun_set_storage_folder(struct lun_ui *ui, const char *folder, lun_error *error);

LUN_END_API

#endif
