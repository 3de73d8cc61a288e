// Both templates are read side by side, along with the spans that markup_views.c made of the old one.
#include "lua/markup_update.h"

#include "label/rich_text.h"
#include "lua/convert.h"
#include "text/unicode.h"

enum { MOST_CHANGES = 16 };

typedef struct change {
  lun_view *span;
  lun_slice text; // as the template has it
} change;

typedef struct comparison {
  lun_markup_job *job;
  lun_markup_reader old, fresh;
  change changes[MOST_CHANGES];
  int count;
} comparison;

// The place among the pieces of one span.
typedef struct cursor {
  lun_view *parent, *next;
  bool is_at_start;
} cursor;

// NULL if a script has rearranged the spans.
static lun_view *take_child(cursor *at) {
  lun_view *child = at->next;
  at->is_at_start = false;
  if (child) at->next = child->next;
  return child;
}

// A leading string is the span's own text, and any other has a span to itself.
static lun_view *take_holder(cursor *at) {
  if (!at->is_at_start) return take_child(at);
  at->is_at_start = false;
  return at->parent;
}

static bool compare_plain(comparison *both, cursor *at, lun_slice old, lun_slice fresh) {
  if (old.size == 0 || fresh.size == 0) return old.size == fresh.size;
  lun_view *span = take_holder(at);
  if (!span || span->kind != LUN_KIND_SPAN) return false;
  if (lun_slices_equal(old, fresh)) return true;
  if (both->count == MOST_CHANGES) return false;
  both->changes[both->count] = (change){.span = span, .text = fresh};
  both->count++;
  return true;
}

// Takes the text up to the next placeholder, and that too. `whole` is empty if there is none.
static lun_slice take_plain(lun_slice *rest, lun_slice *whole) {
  lun_placeholder next;
  *whole = lun_placeholder_find(*rest, &next) ? next.whole : (lun_slice){lun_slice_end(*rest), 0};
  lun_slice plain = lun_slice_between(rest->text, whole->text);
  *rest = lun_slice_after(*rest, plain.size + whole->size);
  return plain;
}

static bool compare_text(comparison *both, cursor *at, lun_slice old, lun_slice fresh) {
  while (old.size || fresh.size) {
    lun_slice old_value, fresh_value;
    lun_slice old_plain = take_plain(&old, &old_value);
    lun_slice fresh_plain = take_plain(&fresh, &fresh_value);
    if (!compare_plain(both, at, old_plain, fresh_plain)) return false;
    if (old_value.size == 0 && fresh_value.size == 0) continue;
    if (!lun_slices_equal(old_value, fresh_value) || !take_child(at)) return false;
  }
  return true;
}

// A function must be given the new text, and an observable may be what has changed.
static bool is_constant_tag(const lun_markup_job *job, lun_slice name) {
  if (lua_isnil(job->L, job->tags)) return true;
  lua_pushlstring(job->L, name.text, name.size);
  bool is_constant = lua_rawget(job->L, job->tags) == LUA_TNIL || lun_is_plain_table(job->L, -1);
  lua_pop(job->L, 1);
  return is_constant;
}

// Up to the end of the tag. `tag` is NULL for the whole template.
static bool compare_content(comparison *both, lun_view *span, const lun_markup_token *tag) {
  cursor at = {.parent = span, .next = span->first_child, .is_at_start = true};
  for (;;) {
    lun_markup_token old, fresh;
    if (!lun_markup_next(&both->old, &old, NULL) || !lun_markup_next(&both->fresh, &fresh, NULL))
      return false;
    if (old.kind != fresh.kind) return false;
    if (old.kind == LUN_MARKUP_TEXT) {
      if (!compare_text(both, &at, old.text, fresh.text)) return false;
      continue;
    }
    if (!lun_slices_equal(old.text, fresh.text)) return false;
    bool closes = old.kind == LUN_MARKUP_CLOSE && tag && lun_slices_equal(old.name, tag->name);
    if (closes || old.kind == LUN_MARKUP_END) return at.next == NULL;
    if (old.kind == LUN_MARKUP_CLOSE) continue;
    if (!is_constant_tag(both->job, old.name)) return false;
    lun_view *child = old.stock && old.stock->is_break ? take_holder(&at) : take_child(&at);
    if (!child || (!old.is_empty && !compare_content(both, child, &old))) return false;
  }
}

bool lun_update_markup(lun_markup_job *job, lun_view *span, lun_slice old, lun_slice template) {
  lua_State *L = job->L;
  lun_script *script = job->script;
  lun_tree *tree = lun_tree_of(script);
  if (template.size > LUN_LONGEST_TEXT) return false;
  if (!lua_isnil(L, job->tags) && !lun_is_plain_table(L, job->tags)) return false;
  comparison both;
  both.job = job;
  both.old = lun_markup_reader_for(job, old);
  both.fresh = lun_markup_reader_for(job, template);
  both.count = 0;
  if (!compare_content(&both, span, NULL)) return false;
  if (!lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_KEPT_SPANS)) return false;
  uint32_t mark = script->held.count;
  for (const change *each = both.changes; each < both.changes + both.count; each++) {
    lun_error error;
    lun_push_unescaped(L, each->text);
    lun_value text = lun_to_value(L, script, -1, LUN_BY_REFERENCE);
    lua_pop(L, 1);
    // Lua's collector may have run a script meanwhile.
    if (lun_is_alive(each->span) && !lun_view_set_own_text(tree, each->span, text, &error))
      lun_raise(L, &error);
    lun_let_go(script, mark);
  }
  return true;
}
