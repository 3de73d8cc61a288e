#include "web/storage.h"

#include <stdlib.h>

// These are in storage.js. The last two write why they failed to `message`.
void *lun_js_open_storage(const char *prefix);
// `text` is from malloc, or NULL if there is no such save.
bool lun_js_read_save(void *storage, const char *mod, const char *name, char **text, size_t *size,
                      char *message, size_t message_size);
bool lun_js_write_save(void *storage, const char *mod, const char *name, const char *text, size_t size,
                       char *message, size_t message_size);

static bool read_save(void *user, const char *mod, const char *name, const char **data, size_t *size,
                      lun_error *error) {
  static char *last_read;
  free(last_read);
  last_read = NULL;
  bool ok = lun_js_read_save(user, mod, name, &last_read, size, error->message, sizeof error->message);
  *data = last_read;
  return ok;
}

static bool write_save(void *user, const char *mod, const char *name, const char *data, size_t size,
                       lun_error *error) {
  return lun_js_write_save(user, mod, name, data, size, error->message, sizeof error->message);
}

lun_storage lun_web_storage(const char *prefix) {
  return (lun_storage){.read = read_save, .write = write_save, .user = lun_js_open_storage(prefix)};
}
