#include "asset/library.h"

#include "asset/host_textures.h"
#include "reactive/graph.h"

enum { CACHE_BYTES = 64 << 20 };

typedef struct trimming {
  lun_library *library;
  bool all, freed;
} trimming;

static void drop_if_unused(void *user, lun_link *link) {
  trimming *job = user;
  lun_library *library = job->library;
  lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
  bool may_go = asset->package->closed || asset->is_outdated || (job->all && !asset->is_pinned);
  if (asset->users || !may_go) return;
  lun_env *env = library->graph->env;
  lun_hash_set_remove(&library->assets, link);
  if (asset->class->unload) asset->class->unload(library, asset);
  assert(library->bytes >= asset->bytes);
  library->bytes -= asset->bytes;
  lun_string_release(env, asset->path);
  lun_string_release(env, asset->problem);
  lun_package_release(asset->package);
  lun_free(&env->heap, asset, asset->class->size);
  job->freed = true;
}

static void set_recent_path(lun_library *library, lun_recent_path *entry, lun_string *path,
                            lun_asset *asset) {
  lun_string *old = entry->path;
  *entry = (lun_recent_path){.path = lun_string_retain(path), .asset = asset};
  lun_string_release(library->graph->env, old);
}

void lun_library_forget_recent_paths(lun_library *library) {
  for (int i = 0; i < LUN_RECENT_PATHS; i++) set_recent_path(library, &library->recent_paths[i], NULL, NULL);
}

void lun_library_trim(lun_library *library, bool all) {
  lun_library_forget_recent_paths(library);
  // Freeing a sprite can leave its image unused.
  for (trimming job = {.library = library, .all = all, .freed = true}; job.freed;) {
    job.freed = false;
    lun_hash_set_each(&library->assets, drop_if_unused, &job);
  }
  if (all) library->trim_at = library->bytes;
}

static void unpin(void *user, lun_link *link) {
  (void)user;
  LUN_CONTAINER(link, lun_asset, link)->is_pinned = false;
}

void lun_library_free(lun_library *library) {
  lun_hash_set_each(&library->assets, unpin, NULL);
  lun_library_trim(library, true);
  lun_package_release(library->host);
  lun_hash_set_free(&library->graph->env->heap, &library->assets);
  lun_hash_set_free(&library->graph->env->heap, &library->requests);
  lun_string_release(library->graph->env, library->hook_extensions);
  LUN_ARRAY_FREE(&library->graph->env->heap, library->host_slots);
  LUN_ARRAY_FREE(&library->graph->env->heap, library->decoding);
}

static bool refuse(void *user, const char *path, const void **data, size_t *size, lun_error *error) {
  (void)user;
  (void)path;
  (void)data;
  (void)size;
  return LUN_FAIL(error, "the game has no texture of this name");
}

lun_package *lun_library_host(lun_library *library) {
  if (!library->host)
    library->host =
        lun_package_open(library->graph->env, LUN_HOST_ID, NULL, &(lun_files){.read = refuse}, true, NULL);
  return library->host;
}

void lun_library_report(lun_library *library, lun_asset *asset, const lun_error *error) {
  lun_error message;
  lun_error_set(&message, "cannot load the %s '%.200s' of '%s': %s", asset->class->noun, asset->path->text,
                asset->package->id->text, error->message);
  const lun_asset *referrer = library->referrer;
  if (referrer)
    lun_error_prefix(&message, "in the %s '%.200s': ", referrer->class->noun, referrer->path->text);
  if (!asset->problem) asset->problem = lun_intern_text(library->graph->env, message.message);
  // The game's textures are no mod's, so one that is missing concerns the mod that names it.
  const lun_package *mod = asset->package == library->host ? library->asker : asset->package;
  lun_report_about(library->graph->env, mod ? mod->id->text : NULL, "%s", message.message);
}

static uint32_t hash_of(const lun_package *package, const lun_string *path) {
  return (uint32_t)lun_mix(path->link.hash, package->id->link.hash);
}

lun_asset *lun_library_find(lun_library *library, const lun_asset_class *class, const lun_package *package,
                            const lun_string *path) {
  uint32_t hash = hash_of(package, path);
  LUN_EACH_MATCH (link, &library->assets, hash) {
    lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
    bool is_same = asset->class == class && asset->package == package && asset->path == path;
    if (is_same && !asset->is_outdated) return asset;
  }
  return NULL;
}

typedef struct comparison {
  lun_library *library;
  const lun_package *fresh, *old;
  const lun_string *problem;
} comparison;

static void compare(void *user, lun_link *link) {
  comparison *job = user;
  const lun_asset *asset = LUN_CONTAINER(link, lun_asset, link);
  const lun_asset *before = asset->package == job->fresh && asset->problem
                                ? lun_library_find(job->library, asset->class, job->old, asset->path)
                                : NULL;
  if (before && !before->failed) job->problem = asset->problem;
}

const lun_string *lun_library_newly_broken(lun_library *library, const lun_package *fresh,
                                           const lun_package *old) {
  comparison job = {.library = library, .fresh = fresh, .old = old};
  lun_hash_set_each(&library->assets, compare, &job);
  return job.problem;
}

static lun_asset *add(lun_library *library, const lun_asset_class *class, lun_package *package,
                      lun_string *path) {
  if (library->bytes > library->trim_at + CACHE_BYTES) lun_library_trim(library, true);
  lun_heap *heap = &library->graph->env->heap;
  lun_asset *asset = lun_allocate(heap, class->size);
  if (!asset || !lun_hash_set_add(heap, &library->assets, &asset->link, hash_of(package, path))) {
    lun_free(heap, asset, class->size);
    return NULL;
  }
  *asset = (lun_asset){.link = asset->link,
                       .class = class,
                       .package = lun_package_retain(package),
                       .path = lun_string_retain(path),
                       .bytes = class->size + path->size};
  library->bytes += asset->bytes;
  return asset;
}

static lun_asset *find_or_load(lun_library *library, const lun_asset_class *class, lun_package *package,
                               lun_string *path) {
  lun_asset *known = lun_library_find(library, class, package, path);
  lun_asset *asset = known ? known : add(library, class, package, path);
  if (asset) asset->users++;
  if (known || !asset) return asset;
  lun_error error = {""};
  lun_context outer = lun_enter(library->graph, NULL);
  if (strlen(path->text) == path->size) {
    asset->failed = !class->load(library, asset, &error);
  } else {
    asset->failed = true;
    lun_error_set(&error, "the path holds a zero byte");
  }
  lun_leave(library->graph, outer);
  // There is no message when the cause is another asset, which has been reported.
  if (asset->failed && error.message[0]) lun_library_report(library, asset, &error);
  return asset;
}

// A mod that has been reloaded is another package of the same name.
static bool is_of_current_package(const lun_library *library, const lun_asset *asset) {
  return lun_package_find(library->graph->env, asset->package->id) == asset->package;
}

// An image that the hook supplies by name is kept for each mod that names it, so that the game can refuse it
// to one mod, and each is charged for what it asks for.
static bool is_for_hook(lun_library *library, const lun_asset_class *class, const char *name) {
  if (!library->image_hook.request || (class != &lun_image_class && class != &lun_sprite_class)) return false;
  return !lun_host_texture_find(library, name);
}

lun_asset *lun_library_get(lun_library *library, const lun_asset_class *class, lun_package *package,
                           lun_string *path) {
  if (package == library->host) return find_or_load(library, class, package, path); // whatever colons it has
  lun_recent_path *recent = &library->recent_paths[path->link.hash % LUN_RECENT_PATHS];
  if (recent->path == path && recent->asset->class == class && !recent->asset->is_outdated &&
      is_of_current_package(library, recent->asset)) {
    recent->asset->users++;
    return recent->asset;
  }
  const char *rest = path->text;
  lun_package *named = lun_package_named_in(package, &rest);
  // With "game:host:name", a stranger could otherwise ask the hook in the game's name.
  bool is_own = rest == path->text || lun_host_name_in(rest);
  if (is_own || (named == library->host && is_for_hook(library, class, rest)))
    return find_or_load(library, class, package, path);
  lun_string *own_path = lun_intern(library->graph->env, rest, path->size - (size_t)(rest - path->text));
  const lun_package *outer_asker = library->asker;
  library->asker = package;
  lun_asset *asset = own_path ? find_or_load(library, class, named, own_path) : NULL;
  library->asker = outer_asker;
  lun_string_release(library->graph->env, own_path);
  if (asset) set_recent_path(library, recent, path, asset);
  return asset;
}

lun_asset *lun_library_pin(lun_library *library, const lun_asset_class *class, lun_package *package,
                           lun_string *name) {
  lun_asset *asset = lun_library_find(library, class, package, name);
  if (!asset) asset = add(library, class, package, name);
  if (asset) asset->is_pinned = true;
  return asset;
}
