#include "text/history.h"

#include "text/unicode.h"

enum { MOST_CHANGES = 1000, MOST_BYTES = 4 << 20, LONGEST_JOINED = 256 };

lun_string *lun_string_splice(lun_env *env, const lun_string *text, uint32_t start, uint32_t end,
                              const lun_string *with) {
  lun_heap *heap = &env->heap;
  lun_bytes bytes = {0};
  bool ok = LUN_RESERVE(heap, bytes, (size_t)text->size - (end - start) + with->size) &&
            lun_append(heap, &bytes, text->text, start) && lun_append(heap, &bytes, with->text, with->size) &&
            lun_append(heap, &bytes, text->text + end, text->size - end);
  lun_string *result = ok ? lun_intern(env, bytes.items, bytes.count) : NULL;
  LUN_ARRAY_FREE(heap, bytes);
  return result;
}

static size_t size_of(lun_change change) { return (size_t)change.removed->size + change.inserted->size; }

static void forget(lun_env *env, lun_history *history, lun_change change) {
  history->bytes -= size_of(change);
  lun_string_release(env, change.removed);
  lun_string_release(env, change.inserted);
}

static bool extend(lun_env *env, lun_string **text, uint32_t at, const lun_string *more) {
  lun_string *joined = lun_string_splice(env, *text, at, at, more);
  if (!joined) return false;
  lun_string_release(env, *text);
  *text = joined;
  return true;
}

// Typing is undone a word at a time.
static bool join(lun_env *env, lun_change *last, lun_change change, lun_change_kind kind) {
  const lun_string *typed = last->inserted;
  if (size_of(*last) > LONGEST_JOINED && (kind == LUN_ERASING || typed->size > LONGEST_JOINED)) return false;
  if (kind == LUN_ERASING && change.offset == last->offset)
    return extend(env, &last->removed, last->removed->size, change.removed);
  if (kind == LUN_ERASING) {
    bool joins = change.offset + change.removed->size == last->offset &&
                 extend(env, &last->removed, 0, change.removed);
    if (joins) last->offset = change.offset;
    return joins;
  }
  bool starts_word = typed->size && (unsigned char)typed->text[typed->size - 1] <= ' ' &&
                     (unsigned char)change.inserted->text[0] > ' ';
  return !starts_word && !change.removed->size && change.offset == last->offset + typed->size &&
         extend(env, &last->inserted, typed->size, change.inserted);
}

void lun_history_add(lun_env *env, lun_history *history, lun_change change, lun_change_kind kind) {
  while (history->changes.count > history->done)
    forget(env, history, history->changes.items[--history->changes.count]);
  history->bytes += size_of(change);
  if (kind != LUN_ALONE && kind == history->open && history->done &&
      join(env, &history->changes.items[history->done - 1], change, kind)) {
    history->bytes += size_of(change);
    forget(env, history, change);
    return;
  }
  if (!LUN_PUSH(&env->heap, history->changes, change)) {
    forget(env, history, change);
    lun_history_clear(env, history);
    return;
  }
  lun_change *changes = history->changes.items;
  while (history->changes.count > MOST_CHANGES ||
         (history->bytes > MOST_BYTES && history->changes.count > 1)) {
    forget(env, history, changes[0]);
    memmove(changes, changes + 1, --history->changes.count * sizeof *changes);
  }
  history->done = history->changes.count;
  history->open = kind;
}

void lun_history_clear(lun_env *env, lun_history *history) {
  while (history->changes.count) forget(env, history, history->changes.items[--history->changes.count]);
  LUN_ARRAY_FREE(&env->heap, history->changes);
  *history = (lun_history){0};
}
