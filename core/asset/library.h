// The cache of what mods load from their files. A file that fails is cached too, so it is reported once.
#pragma once

#include "base/package.h"
#include "reactive/value.h"
#include "text/font.h"

#include <lunette/images.h>

typedef struct lun_library lun_library;
typedef struct lun_asset lun_asset;

typedef struct lun_asset_class {
  const char *noun;
  size_t size;
  bool (*load)(lun_library *library, lun_asset *asset, lun_error *error);
  void (*unload)(lun_library *library, lun_asset *asset); // also after a load that failed
} lun_asset_class;

// The head of each kind of asset. It stays cached after its last user has gone.
struct lun_asset {
  lun_link link;
  const lun_asset_class *class;
  lun_package *package;
  lun_string *path;
  uint32_t users;
  lun_string *problem; // as it was reported
  bool failed;
  bool is_pinned;   // it stays for as long as its mod
  bool is_outdated; // it is no longer found, and goes with its last user
  size_t bytes;
};

enum { LUN_RECENT_PATHS = 16 };

// A path of the form "mod:path", and the asset that it led to.
typedef struct lun_recent_path {
  lun_string *path; // NULL if the entry is empty
  lun_asset *asset;
} lun_recent_path;

struct lun_library {
  lun_graph *graph;
  lun_fonts *fonts;
  lun_hash_set assets;
  size_t bytes, trim_at;     // what the assets take now, and took after the last full trim
  const lun_asset *referrer; // whose file named the one that is being loaded, so a report names both; or NULL
  const lun_package *asker;  // the mod that named another's asset, while that is being loaded; or NULL
  lun_package *host;         // of the game's textures
  LUN_ARRAY(struct lun_image *) host_slots; // see host_textures.h; NULL where one is free
  uint32_t host_texture_count;              // of the slots that are taken
  uint32_t renderer_count;
  lun_image_hook image_hook;
  lun_string *hook_extensions;
  lun_hash_set requests;                  // the images that the hook has taken on, by id
  uint64_t request_count;                 // ever made
  bool has_changes;                       // a view's `src` may now lead to another sprite
  LUN_ARRAY(struct lun_image *) decoding; // the first few have a thread each
  // By hash. Such a path is slow to check and split, and each row of a list may give it. A trim empties
  // these.
  lun_recent_path recent_paths[LUN_RECENT_PATHS];
};

// Ends a use that lun_library_get counted. The asset stays cached.
static inline void lun_asset_release(lun_asset *asset) {
  assert(asset->users > 0);
  asset->users--;
}

// For what the asset takes, as it loads or changes.
static inline void lun_asset_set_bytes(lun_library *library, lun_asset *asset, size_t bytes) {
  library->bytes = library->bytes - asset->bytes + bytes;
  asset->bytes = bytes;
}

// What follows "host:", or NULL if the path does not start so.
static inline const char *lun_host_name_in(const char *path) {
  return strncmp(path, LUN_HOST_ID ":", sizeof LUN_HOST_ID) == 0 ? path + sizeof LUN_HOST_ID : NULL;
}

// The package of the game's textures, which is opened on first use. NULL when out of memory.
lun_package *lun_library_host(lun_library *library);
// Counts a user. The path may be another mod's, as "mod:path". NULL only when out of memory.
lun_asset *lun_library_get(lun_library *library, const lun_asset_class *class, lun_package *package,
                           lun_string *path);
// NULL if it is not cached. It counts no user.
lun_asset *lun_library_find(lun_library *library, const lun_asset_class *class, const lun_package *package,
                            const lun_string *path);
// The asset of that name, which is not loaded but left for the caller to fill. NULL when out of memory.
lun_asset *lun_library_pin(lun_library *library, const lun_asset_class *class, lun_package *package,
                           lun_string *name);
void lun_library_report(lun_library *library, lun_asset *asset, const lun_error *error);
// What was reported of a file that failed in `fresh` after it had loaded in `old`, or NULL.
const lun_string *lun_library_newly_broken(lun_library *library, const lun_package *fresh,
                                           const lun_package *old);
void lun_library_forget_recent_paths(lun_library *library);
// Drops unused assets: those that are outdated or of mods that are gone, or all of them.
void lun_library_trim(lun_library *library, bool all);
void lun_library_free(lun_library *library);
