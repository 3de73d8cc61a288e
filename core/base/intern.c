#include "base/intern.h"

// Most strings are names, colours or numbers, which fit in two words.
enum { LONGEST_SHORT = 16 };

typedef struct ends {
  uint64_t first, last;
} ends;

static inline uint64_t load(const unsigned char *bytes, size_t size) {
  uint64_t word = 0;
  memcpy(&word, bytes, size);
  return word;
}

// The bytes at the start and at the end of a short string, which between them are all of its bytes.
static inline ends ends_of(const void *data, size_t size) {
  const unsigned char *bytes = data;
  if (size >= 8) return (ends){load(bytes, 8), load(bytes + size - 8, 8)};
  if (size >= 4) return (ends){load(bytes, 4), load(bytes + size - 4, 4)};
  if (size == 0) return (ends){0, 0};
  return (ends){bytes[0], (uint64_t)bytes[size / 2] << 8 | bytes[size - 1]};
}

// Seeded by address, so that a mod cannot prepare strings that collide.
static inline uint32_t hash_of(const lun_env *env, const void *data, size_t size) {
  if (size > LONGEST_SHORT) return (uint32_t)lun_hash((uintptr_t)env, data, size);
  ends words = ends_of(data, size);
  return (uint32_t)lun_mix(lun_mix(lun_mix((uintptr_t)env, words.first), words.last), size);
}

static inline bool has_bytes(const lun_string *string, const void *data, size_t size) {
  if (string->size != size) return false;
  if (size > LONGEST_SHORT) return memcmp(string->text, data, size) == 0;
  ends own = ends_of(string->text, size);
  ends wanted = ends_of(data, size);
  return own.first == wanted.first && own.last == wanted.last;
}

static inline lun_string *find(const lun_env *env, const void *data, size_t size, uint32_t hash) {
  LUN_EACH_MATCH (link, &env->strings, hash) {
    lun_string *string = LUN_CONTAINER(link, lun_string, link);
    if (has_bytes(string, data, size)) return string;
  }
  return NULL;
}

lun_string *lun_string_find(const lun_env *env, const void *data, size_t size) {
  return find(env, data, size, hash_of(env, data, size));
}

static LUN_NOINLINE lun_string *add(lun_env *env, const void *data, size_t size, uint32_t hash) {
  lun_string *string = lun_reallocate(&env->heap, NULL, 0, sizeof *string + size + 1);
  if (!string) return NULL;
  if (!lun_hash_set_add(&env->heap, &env->strings, &string->link, hash)) {
    lun_free(&env->heap, string, sizeof *string + size + 1);
    return NULL;
  }
  string->refs = 1;
  string->size = (uint32_t)size;
  if (size) memcpy(string->text, data, size);
  string->text[size] = '\0';
  return string;
}

static inline lun_string *intern(lun_env *env, const void *data, size_t size) {
  uint32_t hash = hash_of(env, data, size);
  lun_string *string = find(env, data, size, hash);
  return string ? lun_string_retain(string) : add(env, data, size, hash);
}

// Apart, so that the code for a short string calls nothing and saves no registers.
static LUN_NOINLINE lun_string *intern_long(lun_env *env, const void *data, size_t size) {
  return size <= LUN_MAX_STRING_SIZE ? intern(env, data, size) : NULL;
}

lun_string *lun_intern(lun_env *env, const void *data, size_t size) {
  return size <= LONGEST_SHORT ? intern(env, data, size) : intern_long(env, data, size);
}

lun_string *lun_current_source_line(lun_env *env) {
  char place[256];
  place[0] = '\0';
  if (env->actor) env->actor->locate(env->actor, place, sizeof place);
  return place[0] ? lun_intern(env, place, strlen(place) - strlen(": ")) : NULL;
}

void lun_string_destroy(lun_env *env, lun_string *string) {
  assert(string->refs == 0);
  assert(string->text[string->size] == '\0');
  lun_hash_set_remove(&env->strings, &string->link);
  lun_free(&env->heap, string, sizeof *string + string->size + 1);
}
