// A mod as the rest of the core sees it: who made a thing, whose files to read, and whom to charge. Every
// path that a script names is read through here, and cannot leave the mod. core/mod/package.c implements it.
#pragma once

#include "base/intern.h"
#include "base/os.h"

enum { LUN_MAX_FILE_SIZE = 64 << 20, LUN_MOST_LISTED_FILES = 4096 };

// The game's own textures go by this id.
#define LUN_HOST_ID "host"

// How much of something a mod makes the core hold. A limit of 0 is none.
typedef struct lun_quota {
  size_t used, limit;
} lun_quota;

static inline bool lun_quota_allows(lun_quota quota, size_t more) {
  return !quota.limit || quota.used + more <= quota.limit;
}

// What a stranger's mod may do only if the host grants it. The game's own mods have them all.
typedef enum lun_package_permission {
  LUN_MAY_CONTROL_MENUS = 1 << 0,
  LUN_MAY_CHANGE_THEME = 1 << 1,
  LUN_MAY_SET_PREFERENCES = 1 << 2,
} lun_package_permission;

typedef struct lun_package {
  uint32_t refs;
  uint32_t rank; // how many mods had been loaded before its own
  lun_env *env;
  struct lun_package *older; // in the list that starts at `env->packages`
  lun_string *id;
  bool is_stranger;   // it is not one of the game's own mods
  uint8_t denied;     // each lun_package_permission that it lacks
  uint8_t asked;      // each that its mod.json asks for
  uint8_t offered;    // each that the game grants to it if it asks
  bool confined;      // false lets a trusted script name any path
  bool closed;        // its mod is gone, so caches may drop what came from it
  bool is_superseded; // another package is about to take its place, so its menus are no longer found by name
  bool has_overdrawn; // its `shown` quota, and has been told so
  lun_quota views;
  size_t unswept_views; // those, and the destroyed ones whose memory lasts to the end of the frame
  lun_quota pixels;     // bytes of decoded images
  lun_quota shown;      // bytes that layout and paint make of its text, lines and layers
  lun_quota fonts;      // faces and families that it was the first to load; all mods share one pool of them
  lun_quota font_bytes; // of those faces
  size_t storage_limit;
  double seconds;      // that its scripts have run, while the inspector measures
  double view_seconds; // that layout and paint have spent on its views, since its cost was last taken
} lun_package;

// NULL stands for the host.
static inline bool lun_package_may(const lun_package *package, lun_package_permission permission) {
  return !package || !(package->denied & permission);
}

// A restricted mod is a stranger without the permission `menus`. The menus of all others are protected from
// it.
static inline bool lun_is_restricted(const lun_package *package) {
  return !lun_package_may(package, LUN_MAY_CONTROL_MENUS);
}

// The package of the loaded mod that has this id, or NULL.
lun_package *lun_package_find(const lun_env *env, const lun_string *id);

// As mod.json spells them, in the order of their bits.
extern const char *const lun_permission_names[];
// As lun_package_may, with an error that says what the package may not do, such as "close the menu".
bool lun_package_require(const lun_package *package, lun_package_permission permission, const char *deed,
                         lun_error *error);

// `path` is a folder or a zip, unless there are `files`.
lun_package *lun_package_open(lun_env *env, const char *id, const char *path, const lun_files *files,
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

// Whether `qualified` is "<the package's id>:<name>".
bool lun_package_qualifies(const lun_package *package, const lun_string *name, const char *qualified);
// For "mod:path", that mod's package, with `path` moved past the colon. Otherwise `own`.
lun_package *lun_package_named_in(lun_package *own, const char **path);
bool lun_package_has(lun_package *package, const char *path);
// The caller frees `bytes` with LUN_ARRAY_FREE. The error gives the cause without the path.
bool lun_package_read(lun_package *package, const char *path, lun_bytes *bytes, lun_error *error);
// Appends the path of each file below the folder, with a zero byte behind it, in no order. `path` is in lower
// case. It gives no hidden file, and nothing at all if the game serves the files and cannot list them.
bool lun_package_list(lun_package *package, const char *path, lun_bytes *paths, lun_error *error);
// A file that is read in parts. Once begun, any thread may go on with it.
typedef struct lun_reading {
  lun_bytes bytes; // has room for all of it
  size_t size;
  char path[LUN_PATH_SIZE];
} lun_reading;

bool lun_reading_begin(lun_package *package, const char *path, lun_reading *reading, lun_error *error);
// Until `bytes` holds that many, or the whole file.
bool lun_reading_continue(lun_reading *reading, size_t until, lun_error *error);

#define LUN_NOT_UTF8 "the file is not UTF-8 text; save it as UTF-8"

// The length of the UTF-8 byte-order mark that a text file may start with.
static inline size_t lun_bom_size(const char *text, size_t size) {
  return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}
