// The files of one mod. Every path that a script names is read through here, and cannot leave it.
#pragma once

#include "base/intern.h"
#include "base/os.h"

enum { LUN_MAX_FILE_SIZE = 64 << 20 };

typedef struct lun_used_file {
  lun_string *path; // on disk
  lun_file_stamp stamp;
} lun_used_file;

typedef struct lun_package {
  uint32_t refs;
  lun_env *env;
  struct lun_package *older;
  lun_string *id;
  lun_string *folder;            // resolved; NULL for a bundle
  const lun_file *bundle;        // files in memory
  bool confined;                 // false lets a trusted script name any path
  bool closed;                   // its mod is gone, so caches may drop what came from it
  LUN_ARRAY(lun_used_file) used; // what was asked for, found or not, for hot reload to watch
} lun_package;

lun_package *lun_package_open(lun_env *env, const char *id, const char *folder, const lun_file *bundle,
                              bool confined, lun_error *error);
void lun_package_release(lun_package *package);

static inline lun_package *lun_package_retain(lun_package *package) {
  if (package) package->refs++;
  return package;
}

// Its id, if it is sandboxed and so may not do all that the host may.
static inline lun_string *lun_confined_id(const lun_package *package) {
  return package->confined ? package->id : NULL;
}

// For "mod:path", that mod's package, with `path` moved past the colon. Otherwise `own`.
lun_package *lun_package_named_in(lun_package *own, const char **path);
bool lun_package_has(lun_package *package, const char *path);
// The caller frees `bytes` with LUN_ARRAY_FREE. The error gives the cause without the path.
bool lun_package_read(lun_package *package, const char *path, lun_bytes *bytes, lun_error *error);
// A file that is read in parts. Once begun, any thread may go on with it.
typedef struct lun_reading {
  lun_bytes bytes; // has room for all of it
  size_t size;
  char path[LUN_PATH_SIZE];
} lun_reading;

bool lun_reading_begin(lun_package *package, const char *path, lun_reading *reading, lun_error *error);
// Until `bytes` holds that many, or the whole file.
bool lun_reading_continue(lun_reading *reading, size_t until, lun_error *error);

// The length of the UTF-8 byte-order mark that a text file may start with.
static inline size_t lun_bom_size(const char *text, size_t size) {
  return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
