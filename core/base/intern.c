#include "base/intern.h"

// Seeded by address, so that a mod cannot prepare strings that collide.
static uint32_t hash_of(const lun_env *env, const void *data, size_t size) {
  return (uint32_t)lun_hash((uintptr_t)env, data, size);
}

static lun_string *find(const lun_env *env, const void *data, size_t size, uint32_t hash) {
  LUN_EACH_MATCH (link, &env->strings, hash) {
    lun_string *string = LUN_CONTAINER(link, lun_string, link);
    if (string->size == size && memcmp(string->text, data, size) == 0) return string;
  }
  return NULL;
}

lun_string *lun_string_find(const lun_env *env, const void *data, size_t size) {
  return find(env, data, size, hash_of(env, data, size));
}

lun_string *lun_intern(lun_env *env, const void *data, size_t size) {
  if (size > LUN_MAX_STRING_SIZE) return NULL;
  if (size == 0) data = "";
  uint32_t hash = hash_of(env, data, size);
  lun_string *string = find(env, data, size, hash);
  if (string) return lun_string_retain(string);
  string = lun_reallocate(&env->heap, NULL, 0, sizeof *string + size + 1);
  if (!string) return NULL;
  if (!lun_hash_set_add(&env->heap, &env->strings, &string->link, hash)) {
    lun_free(&env->heap, string, sizeof *string + size + 1);
    return NULL;
  }
  string->refs = 1;
  string->size = (uint32_t)size;
  memcpy(string->text, data, size);
  string->text[size] = '\0';
  return string;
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
