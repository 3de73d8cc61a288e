#include "asset/sheet.h"

#include "asset/sheet_values.h"
#include "base/file_name.h"
#include "base/suggest.h"

#include <math.h>
#include <stdio.h>

enum { DEFAULT_MILLISECONDS = 100, MOST_FRAMES = UINT16_MAX };
static const double LEAST_SCALE = 0.001;
static const double MOST_SCALE = 1000;

// A frame as the sheet lists it. Everything is borrowed from the sheet's document.
typedef struct entry {
  const char *name; // or NULL
  lun_value json;
  lun_sheet_object page; // what has the image's name and scale
} entry;

typedef struct sheet {
  lun_asset asset;
  lun_value document;
  LUN_ARRAY(entry) entries;
  lun_table *positions; // in `entries`, by name
} sheet;

typedef struct filling {
  lun_library *library;
  lun_sheet_reader *reader;
  lun_sprite *sprite;
  lun_error *error;
} filling;

typedef struct rectangle {
  int x, y, width, height;
} rectangle;

static lun_sheet_object root_of(const sheet *loaded) { return (lun_sheet_object){.value = loaded->document}; }

static lun_sheet_object in_meta(lun_sheet_reader *reader, const sheet *loaded, const char *key) {
  return lun_sheet_child(reader, lun_sheet_child(reader, root_of(loaded), "meta"), key);
}

static size_t stem_length(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name);
}

// A frame is found by its name, and by its name without the extension unless another has that.
static bool add_entry(lun_graph *graph, sheet *loaded, entry added) {
  if (!LUN_PUSH(&graph->env->heap, loaded->entries, added)) return false;
  if (!added.name) return true;
  lun_value position = lun_integer(loaded->entries.count - 1);
  lun_value stem = lun_wrap(LUN_STRING, lun_intern(graph->env, added.name, stem_length(added.name)));
  bool ok = stem.type == LUN_STRING;
  if (ok && lun_table_get(graph, loaded->positions, stem).type == LUN_NIL)
    ok = lun_table_set(graph, loaded->positions, stem, position, NULL);
  lun_release(graph, stem);
  return ok && lun_table_put(graph, loaded->positions, added.name, position);
}

// The frames are an object by name, or a list in which each has its "filename".
static bool add_page(lun_sheet_reader *reader, sheet *loaded, lun_sheet_object frames,
                     lun_sheet_object page) {
  if (reader->failed) return false;
  if (!lun_sheet_is_given(frames)) return LUN_FAIL(reader->error, "it has no \"frames\"");
  uint32_t first = loaded->entries.count;
  lun_value key, json;
  for (uint64_t cursor = 0; lun_table_next(reader->graph, frames.value.table, &cursor, &key, &json);) {
    lun_sheet_object frame = {.value = json};
    bool starts_list = key.type != LUN_STRING && loaded->entries.count == first;
    if (starts_list) lun_sheet_count(reader, frames, LUN_TABLE); // which refuses a list with gaps
    const char *name = key.type == LUN_STRING ? key.string->text : lun_sheet_text(reader, frame, "filename");
    if (reader->failed) return false;
    if (!add_entry(reader->graph, loaded, (entry){.name = name, .json = json, .page = page}))
      return lun_out_of_memory(reader->error);
  }
  return true;
}

static bool add_pages(lun_sheet_reader *reader, sheet *loaded) {
  lun_sheet_object root = root_of(loaded);
  lun_sheet_object pages = lun_sheet_child(reader, root, "textures");
  if (!lun_sheet_is_given(pages)) {
    lun_sheet_object meta = lun_sheet_child(reader, root, "meta");
    return add_page(reader, loaded, lun_sheet_child(reader, root, "frames"), meta);
  }
  uint32_t count = lun_sheet_count(reader, pages, LUN_TABLE);
  for (uint32_t i = 0; i < count; i++) {
    lun_sheet_object page = lun_sheet_item(reader, pages, i);
    if (!add_page(reader, loaded, lun_sheet_child(reader, page, "frames"), page)) return false;
  }
  return !reader->failed;
}

static bool load(lun_library *library, lun_asset *asset, lun_error *error) {
  lun_graph *graph = library->graph;
  sheet *loaded = (sheet *)asset;
  lun_bytes file;
  size_t before = graph->env->heap.bytes;
  if (!lun_package_read(asset->package, asset->path->text, &file, error)) return false;
  bool ok = lun_sheet_parse(graph, asset->path->text, file.items, file.count, &loaded->document, error);
  LUN_ARRAY_FREE(&graph->env->heap, file);
  lun_asset_set_bytes(library, asset, asset->bytes + graph->env->heap.bytes - before);
  if (!ok) return false;
  loaded->positions = lun_table_create(graph);
  if (!loaded->positions) return lun_out_of_memory(error);
  return add_pages(&(lun_sheet_reader){.graph = graph, .error = error}, loaded);
}

static void unload(lun_library *library, lun_asset *asset) {
  sheet *loaded = (sheet *)asset;
  lun_release(library->graph, loaded->document);
  lun_release(library->graph, lun_wrap(LUN_TABLE, loaded->positions));
  LUN_ARRAY_FREE(&library->graph->env->heap, loaded->entries);
}

static const lun_asset_class sheet_class = {
    .noun = "atlas", .size = sizeof(sheet), .load = load, .unload = unload};

// Some packers write the whole path that the file had on the artist's machine. NULL stays NULL.
static const char *without_artists_folder(const char *name) {
  if (!name || !lun_path_is_absolute(name)) return name;
  const char *start = name + strlen(name);
  while (start[-1] != '/' && start[-1] != '\\') start--;
  return start;
}

// A file that the sheet names, which is in its folder. With no name, the image that shares the sheet's.
static lun_asset *get_beside(const filling *job, const sheet *loaded, const lun_asset_class *class,
                             const char *name) {
  lun_env *env = job->library->graph->env;
  const char *own = loaded->asset.path->text;
  const char *slash = strrchr(own, '/');
  name = without_artists_folder(name);
  char text[LUN_PATH_SIZE];
  int length = name ? snprintf(text, sizeof text, "%.*s%s", slash ? (int)(slash + 1 - own) : 0, own, name)
                    : snprintf(text, sizeof text, "%.*s.png", (int)stem_length(own), own);
  if (length >= (int)sizeof text) {
    lun_error_set(job->error, "the path of the %s '%.60s...' is too long", class->noun, text);
    return NULL;
  }
  lun_string *path = lun_intern_text(env, text);
  job->library->referrer = &loaded->asset;
  lun_asset *asset = path ? lun_library_get(job->library, class, loaded->asset.package, path) : NULL;
  job->library->referrer = NULL;
  lun_string_release(env, path);
  if (!asset) lun_out_of_memory(job->error);
  return asset;
}

static rectangle read_rectangle(lun_sheet_reader *reader, lun_sheet_object parent, const char *key) {
  lun_sheet_object json = lun_sheet_child(reader, parent, key);
  if (!lun_sheet_is_given(json)) lun_sheet_refuse(reader, parent, key, "an object with x, y, w and h");
  rectangle read;
  read.x = lun_sheet_coordinate(reader, json, "x");
  read.y = lun_sheet_coordinate(reader, json, "y");
  read.width = lun_sheet_integer(reader, json, "w", 0);
  read.height = lun_sheet_integer(reader, json, "h", 0);
  return read;
}

static lun_region read_region(lun_sheet_reader *reader, lun_sheet_object json) {
  rectangle stored = read_rectangle(reader, json, "frame");
  lun_region region = lun_whole_region(stored.width, stored.height);
  region.x = stored.x;
  region.y = stored.y;
  region.rotated = lun_sheet_flag(reader, json, "rotated");
  lun_sheet_object trim = lun_sheet_child(reader, json, "spriteSourceSize");
  region.left = lun_sheet_coordinate(reader, trim, "x");
  region.top = lun_sheet_coordinate(reader, trim, "y");
  lun_sheet_object full = lun_sheet_child(reader, json, "sourceSize");
  if (lun_sheet_is_given(full)) {
    region.full_width = lun_sheet_integer(reader, full, "w", 0);
    region.full_height = lun_sheet_integer(reader, full, "h", 0);
  }
  return region;
}

// Sets the nine-slice borders from the part that stretches, if `key` gives one.
static void read_centre(lun_sheet_reader *reader, lun_sheet_object json, const char *key,
                        lun_sprite_frame *frame) {
  if (!lun_sheet_has(reader, json, key)) return;
  rectangle centre = read_rectangle(reader, json, key);
  int right = frame->region.full_width - centre.x - centre.width;
  int bottom = frame->region.full_height - centre.y - centre.height;
  int borders[] = {centre.y, right, bottom, centre.x};
  for (int i = 0; i < 4; i++) frame->slice[i] = fmaxf(0, (float)borders[i]);
}

// Everything but its image. It starts at `start` seconds.
static lun_sprite_frame read_frame(lun_sheet_reader *reader, entry listed, double start) {
  static const char *const sides[] = {"top", "right", "bottom", "left"};
  lun_sheet_object json = {.value = listed.json};
  lun_sprite_frame frame = {.region = read_region(reader, json), .units = 1};
  if (lun_sheet_has(reader, listed.page, "scale"))
    frame.units = (float)(1 / lun_sheet_number(reader, listed.page, "scale", LEAST_SCALE, MOST_SCALE));
  int milliseconds = lun_sheet_integer_or(reader, json, "duration", 0, DEFAULT_MILLISECONDS);
  frame.end = (float)(start + fmax(1, milliseconds) / 1000);
  read_centre(reader, json, "scale9Borders", &frame);
  lun_sheet_object borders = lun_sheet_child(reader, json, "borders");
  for (int i = 0; i < 4; i++)
    frame.slice[i] = (float)lun_sheet_integer_or(reader, borders, sides[i], 0, (int)frame.slice[i]);
  return frame;
}

static bool is_side(int pixels) { return pixels > 0 && pixels <= LUN_MAX_IMAGE_SIDE; }

static bool check_frame(const lun_sprite_frame *frame, lun_error *error) {
  const lun_image *image = frame->image;
  if (image->asset.failed) return false; // which has been reported
  if (image->host_slot && !image->request)
    return LUN_FAIL(error, "an atlas cannot use the game's texture '%s'", image->asset.path->text);
  const lun_region *part = &frame->region;
  if (image->host_slot &&
      (part->rotated || part->width != part->full_width || part->height != part->full_height))
    return LUN_FAIL(error, "the frame is rotated or trimmed, which needs pixels, and '%s' is a texture",
                    image->asset.path->text);
  // When an awaited image comes, its sprites are made and checked again.
  if (!image->is_awaited &&
      !lun_bitmap_holds(&(lun_bitmap){.width = image->width, .height = image->height}, *part))
    return LUN_FAIL(error, "the frame lies outside '%s', which is %dx%d", image->asset.path->text,
                    image->width, image->height);
  if (!is_side(frame->region.full_width) || !is_side(frame->region.full_height))
    return LUN_FAIL(error, "its sourceSize must be from 1 to %d a side", LUN_MAX_IMAGE_SIDE);
  return true;
}

static bool add_frame(const filling *job, const sheet *loaded, int64_t position) {
  lun_sprite *sprite = job->sprite;
  if (position < 0 || position >= loaded->entries.count)
    return LUN_FAIL(job->error, "the atlas has no frame number %d", (int)position);
  if (sprite->frames.count == MOST_FRAMES)
    return LUN_FAIL(job->error, "an animation has at most %d frames", MOST_FRAMES);
  entry listed = loaded->entries.items[position];
  double start = sprite->frames.count ? sprite->frames.items[sprite->frames.count - 1].end : 0;
  assert(!job->reader->failed);
  lun_sprite_frame frame = read_frame(job->reader, listed, start);
  const char *image_name = lun_sheet_text(job->reader, listed.page, "image");
  if (job->reader->failed)
    return listed.name ? LUN_FAIL_IN(job->error, "in the frame '%.100s', ", listed.name)
                       : LUN_FAIL_IN(job->error, "in frame number %d, ", (int)position);
  if (!LUN_RESERVE(&job->library->graph->env->heap, sprite->frames, sprite->frames.count + 1))
    return lun_out_of_memory(job->error);
  frame.image = (lun_image *)get_beside(job, loaded, &lun_image_class, image_name);
  if (!frame.image) return false;
  // The sprite releases the image, also if the frame is refused.
  sprite->frames.items[sprite->frames.count] = frame;
  sprite->frames.count++;
  return check_frame(&frame, job->error);
}

// Both ends are included, and `to` may come before `from`.
static bool add_run(const filling *job, const sheet *loaded, int from, int to) {
  for (int step = from <= to ? 1 : -1; from != to; from += step)
    if (!add_frame(job, loaded, from)) return false;
  return add_frame(job, loaded, to);
}

static bool add_tag(const filling *job, const sheet *loaded, lun_sheet_object tag) {
  lun_sheet_reader *reader = job->reader;
  const char *direction = lun_sheet_text(reader, tag, "direction");
  if (!direction) direction = "forward";
  bool bounces = strcmp(direction, "pingpong") == 0 || strcmp(direction, "pingpong_reverse") == 0;
  bool backwards = strcmp(direction, "reverse") == 0 || strcmp(direction, "pingpong_reverse") == 0;
  if (!bounces && !backwards && strcmp(direction, "forward") != 0)
    lun_sheet_refuse(reader, tag, "direction", "forward, reverse, pingpong or pingpong_reverse");
  int from = lun_sheet_integer(reader, tag, backwards ? "to" : "from", 0);
  int to = lun_sheet_integer(reader, tag, backwards ? "from" : "to", 0);
  int repeat = lun_sheet_integer_or(reader, tag, "repeat", 0, 0); // 0 is endless
  if (reader->failed || !add_run(job, loaded, from, to)) return false;
  // A bounce that ends is spelt out below, and played once.
  job->sprite->loop_count = bounces && repeat ? 1 : (uint32_t)repeat;
  if (!bounces || from == to) return true;
  int step = from < to ? 1 : -1;
  if (!repeat) return from + step == to || add_run(job, loaded, to - step, from + step);
  // Aseprite counts each direction of a bounce as one repeat.
  for (int pass = 1; pass < repeat; pass++) {
    bool ok = pass % 2 ? add_run(job, loaded, to - step, from) : add_run(job, loaded, from + step, to);
    if (!ok) return false;
  }
  return true;
}

static bool add_slice(const filling *job, const sheet *loaded, lun_sheet_object slice) {
  lun_sheet_reader *reader = job->reader;
  lun_sheet_object keys = lun_sheet_child(reader, slice, "keys");
  if (!lun_sheet_count(reader, keys, LUN_TABLE)) {
    lun_sheet_refuse(reader, slice, "keys", "a list of at least one key");
    return false;
  }
  lun_sheet_object key = lun_sheet_item(reader, keys, 0);
  rectangle bounds = read_rectangle(reader, key, "bounds");
  int position = lun_sheet_integer_or(reader, key, "frame", 0, 0);
  if (reader->failed) return false;
  if (!is_side(bounds.width) || !is_side(bounds.height))
    return LUN_FAIL(job->error, "the slice's \"bounds\" must be from 1 to %d a side", LUN_MAX_IMAGE_SIDE);
  if (!add_frame(job, loaded, position)) return false;
  lun_sprite_frame *frame = &job->sprite->frames.items[job->sprite->frames.count - 1];
  frame->region = lun_region_crop(frame->region, bounds.x, bounds.y, bounds.width, bounds.height);
  read_centre(reader, key, "center", frame);
  return !reader->failed;
}

// The item of that "name" in a list of the sheet's "meta", or a nil object.
static lun_sheet_object find_in_meta(lun_sheet_reader *reader, const sheet *loaded, const char *key,
                                     const char *name) {
  lun_sheet_object list = in_meta(reader, loaded, key);
  uint32_t count = lun_sheet_count(reader, list, LUN_TABLE);
  for (uint32_t i = 0; i < count; i++) {
    lun_sheet_object item = lun_sheet_item(reader, list, i);
    const char *item_name = lun_sheet_text(reader, item, "name");
    if (item_name && strcmp(item_name, name) == 0) return item;
  }
  return (lun_sheet_object){.value = LUN_NIL_VALUE};
}

typedef enum outcome { ABSENT, ADDED, BROKEN } outcome;

static outcome add_from_page(const filling *job, const sheet *loaded, const char *name) {
  lun_graph *graph = job->library->graph;
  lun_value position = lun_table_field(graph, loaded->positions, name);
  char stem[LUN_PATH_SIZE];
  snprintf(stem, sizeof stem, "%.*s", (int)stem_length(name), name);
  if (position.type == LUN_NIL && strcmp(name + strlen(stem), ".png") == 0)
    position = lun_table_field(graph, loaded->positions, stem);
  if (position.type == LUN_NIL) return ABSENT;
  return add_frame(job, loaded, position.integer) ? ADDED : BROKEN;
}

static outcome add_from_other_pages(const filling *job, const sheet *loaded, const char *name) {
  lun_sheet_object files = in_meta(job->reader, loaded, "related_multi_packs");
  uint32_t count = lun_sheet_count(job->reader, files, LUN_STRING);
  outcome result = job->reader->failed ? BROKEN : ABSENT;
  for (uint32_t i = 0; result == ABSENT && i < count; i++) {
    lun_asset *other =
        get_beside(job, loaded, &sheet_class, lun_sheet_item(job->reader, files, i).value.string->text);
    if (!other) return BROKEN;
    if (!other->failed) result = add_from_page(job, (sheet *)other, name);
    lun_asset_release(other);
  }
  return result;
}

static bool refuse_unknown_name(const filling *job, const sheet *loaded, const char *name) {
  lun_suggestion suggestion = lun_suggest(name);
  lun_table_suggest(job->library->graph, loaded->positions, &suggestion);
  lun_sheet_object tags = in_meta(job->reader, loaded, "frameTags");
  uint32_t count = lun_sheet_count(job->reader, tags, LUN_TABLE);
  for (uint32_t i = 0; i < count; i++) {
    const char *tag_name = lun_sheet_text(job->reader, lun_sheet_item(job->reader, tags, i), "name");
    if (tag_name) lun_suggest_consider(&suggestion, tag_name);
  }
  return lun_suggest_fail(&suggestion, "frame", job->error);
}

static bool add_named_frame(const filling *job, const sheet *loaded, const char *name) {
  outcome result = add_from_page(job, loaded, name);
  if (result == ABSENT) result = add_from_other_pages(job, loaded, name);
  if (result == ABSENT) return refuse_unknown_name(job, loaded, name);
  return result == ADDED;
}

static bool add_animation(const filling *job, const sheet *loaded, lun_sheet_object names) {
  uint32_t count = lun_sheet_count(job->reader, names, LUN_STRING);
  if (job->reader->failed) return false;
  if (!count) return LUN_FAIL(job->error, "the animation has no frames");
  for (uint32_t i = 0; i < count; i++)
    if (!add_named_frame(job, loaded, lun_sheet_item(job->reader, names, i).value.string->text)) return false;
  return true;
}

static bool add_named(const filling *job, const sheet *loaded, const char *name) {
  lun_sheet_reader *reader = job->reader;
  lun_sheet_object tag = find_in_meta(reader, loaded, "frameTags", name);
  lun_sheet_object slice = find_in_meta(reader, loaded, "slices", name);
  lun_sheet_object animation =
      lun_sheet_child(reader, lun_sheet_child(reader, root_of(loaded), "animations"), name);
  if (reader->failed) return false;
  if (lun_sheet_is_given(tag)) return add_tag(job, loaded, tag);
  if (lun_sheet_is_given(slice)) return add_slice(job, loaded, slice);
  if (lun_sheet_is_given(animation)) return add_animation(job, loaded, animation);
  return add_named_frame(job, loaded, name);
}

static bool add_all(const filling *job, const sheet *loaded) {
  if (!loaded->entries.count) return LUN_FAIL(job->error, "the atlas has no frames");
  return add_run(job, loaded, 0, (int)loaded->entries.count - 1);
}

bool lun_sheet_fill(lun_library *library, lun_sprite *sprite, size_t file_length, lun_error *error) {
  lun_env *env = library->graph->env;
  const char *src = sprite->asset.path->text;
  assert(src[file_length] == '\0' || src[file_length] == '#');
  lun_string *path = lun_intern(env, src, file_length);
  sheet *loaded = path ? (sheet *)lun_library_get(library, &sheet_class, sprite->asset.package, path) : NULL;
  lun_string_release(env, path);
  if (!loaded) return lun_out_of_memory(error);
  lun_sheet_reader reader = {.graph = library->graph, .error = error};
  filling job = {.library = library, .reader = &reader, .sprite = sprite, .error = error};
  bool ok = !loaded->asset.failed;
  if (ok) ok = src[file_length] ? add_named(&job, loaded, src + file_length + 1) : add_all(&job, loaded);
  lun_asset_release(&loaded->asset);
  return ok;
}
