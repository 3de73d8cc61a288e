#include "derived/folded_text.h"

#include "locale/collation.h"

static void destroy(lun_object *object) {
  lun_folded_text *self = LUN_CONTAINER(object, lun_folded_text, object);
  lun_free(self->heap, self, sizeof *self + self->size);
}

// Nil when out of memory.
static lun_value create(lun_heap *heap, const char *text, size_t size) {
  static const lun_object_class class = {.destroy = destroy};
  lun_folded_text *self = lun_reallocate(heap, NULL, 0, sizeof *self + size);
  if (!self) return LUN_NIL_VALUE;
  self->object = (lun_object){.refs = 1, .identity = self, .class = &class};
  self->heap = heap;
  self->size = size;
  if (size) memcpy(self->text, text, size);
  return lun_wrap(LUN_OBJECT, self);
}

bool lun_folded_text_create(lun_locale *locale, lun_value value, lun_value *folded, lun_error *error) {
  lun_heap *heap = &locale->library->graph->env->heap;
  lun_collator *collator = lun_collator_of(locale, error);
  if (!collator) return false;
  char digits[LUN_NUMBER_TEXT_SIZE];
  char letters[LUN_SHORT_FOLD_SIZE];
  size_t size, letters_size;
  const char *text = lun_value_text(value, digits, &size);
  if (lun_fold_by_letter(collator, text, size, letters, &letters_size)) {
    *folded = create(heap, letters, letters_size);
  } else {
    lun_bytes bytes = {0};
    if (!lun_fold(collator, text, size, &bytes, error)) return false;
    *folded = create(heap, bytes.items, bytes.count);
    LUN_ARRAY_FREE(heap, bytes);
  }
  return folded->type != LUN_NIL || lun_out_of_memory(error);
}

bool lun_folded_texts_are_equal(lun_value a, lun_value b) {
  if (a.type == LUN_NIL || b.type == LUN_NIL) return a.type == b.type;
  const lun_folded_text *first = lun_folded_text_in(a);
  const lun_folded_text *second = lun_folded_text_in(b);
  return first->size == second->size && memcmp(first->text, second->text, first->size) == 0;
}

// Its last byte is looked for first, since the letters of one script share their first.
static bool contains(const lun_folded_text *text, const char *word, size_t size) {
  const char *end = text->text + text->size;
  for (const char *last = text->size >= size ? text->text + size - 1 : end; last < end; last++) {
    last = memchr(last, word[size - 1], (size_t)(end - last));
    if (!last) break;
    if (memcmp(last - (size - 1), word, size) == 0) return true;
  }
  return false;
}

static bool is_in_any(const lun_value *texts, uint32_t count, const char *word, size_t size) {
  for (uint32_t i = 0; i < count; i++)
    if (texts[i].type == LUN_OBJECT && contains(lun_folded_text_in(texts[i]), word, size)) return true;
  return false;
}

bool lun_folded_texts_have_words(const lun_value *texts, uint32_t count, lun_value words) {
  const lun_folded_text *all = lun_folded_text_in(words);
  for (size_t start = 0, end = 0; start < all->size; start = ++end) {
    while (end < all->size && all->text[end] != ' ') end++;
    if (end > start && !is_in_any(texts, count, all->text + start, end - start)) return false;
  }
  return true;
}
