#include "base/embedded.h"

#include <string.h>

const lun_file *lun_find_file(const lun_file *files, const char *name) {
  while (files->name && strcmp(files->name, name) != 0) files++;
  return files->name ? files : NULL;
}
