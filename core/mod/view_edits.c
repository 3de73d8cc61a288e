#include "mod/view_edits.h"

#include "access/access.h"
#include "animation/animation.h"
#include "paint/payer.h"
#include "view/restyle.h"
#include "view/stored.h"

typedef enum edit_kind { ADDED, MOVED, SET, LISTENED, ANIMATED } edit_kind;

// How a property has been given.
typedef struct setting {
  lun_value value; // what it is bound to; or else its own value, unless it is a style's
  lun_declaration declaration;
  bool is_declared;
} setting;

typedef struct lun_view_edit {
  edit_kind kind;
  lun_handle view;
  lun_property property;
  lun_handle parent, next; // where it was
  bool was_caption, is_animated;
  setting before, after;
  uint64_t listener;
  lun_ticket *animation;
} edit;

#define EACH_EDIT(each, edits)                                                                               \
  for (edit *each = (edits)->list.items; each && each < (edits)->list.items + (edits)->list.count; each++)

static setting read_setting(lun_tree *tree, lun_view *view, lun_property property) {
  setting now = {.value = lun_retain(lun_view_source(view, property))};
  const lun_declaration *declared =
      lun_is_style(property) ? lun_style_find(view->props->owner, property) : NULL;
  if (now.value.type != LUN_NIL) return now;
  if (declared) {
    now.is_declared = true;
    now.declaration = *declared;
    lun_declaration_retain(now.declaration);
  }
  lun_context outer = lun_enter(tree->graph, NULL);
  if (property == LUN_P_value)
    now.value = lun_retain(lun_stored_value(view, property));
  else if (!lun_is_style(property) || lun_row_source_of(view, property))
    now.value = lun_view_get(tree, view, property);
  lun_leave(tree->graph, outer);
  return now;
}

static void release_setting(lun_tree *tree, setting given) {
  lun_release(tree->graph, given.value);
  if (given.is_declared) lun_declaration_release(&tree->styles, given.declaration);
}

static bool are_alike(const setting *a, const setting *b) {
  const lun_declaration *x = &a->declaration;
  const lun_declaration *y = &b->declaration;
  return lun_equal(a->value, b->value) && a->is_declared == b->is_declared && x->form == y->form &&
         lun_same_datum(x->datum, y->datum);
}

static void release_edit(lun_tree *tree, const edit *done) {
  release_setting(tree, done->before);
  release_setting(tree, done->after);
  lun_release(tree->graph, lun_ticket_value(done->animation));
}

static bool is_spent(const lun_tree *tree, const edit *done) {
  const lun_view *view = lun_resolve(tree, done->view);
  const lun_listener *listener =
      view && done->kind == LISTENED ? lun_listener_from(view, done->property, done->listener) : NULL;
  return !view || (done->kind == ANIMATED && done->animation->is_over) ||
         (done->kind == LISTENED && !(listener && listener->id == done->listener));
}

// NULL when out of memory.
static edit *add(lun_view_edits *edits, edit_kind kind, lun_view *view, lun_property property) {
  if (kind != LISTENED && !lun_note_editor(edits->tree, view, edits->author)) return NULL;
  if (edits->list.count == edits->list.capacity) {
    uint32_t kept = 0;
    EACH_EDIT(each, edits) {
      if (is_spent(edits->tree, each))
        release_edit(edits->tree, each);
      else
        edits->list.items[kept++] = *each;
    }
    edits->list.count = kept;
  }
  edit added = {.kind = kind, .view = lun_handle_of(view), .property = property};
  if (!LUN_PUSH(&edits->tree->env->heap, edits->list, added)) return NULL;
  return &edits->list.items[edits->list.count - 1];
}

static edit *find_setting(const lun_view_edits *edits, lun_handle view, lun_property property) {
  EACH_EDIT(each, edits) {
    if (each->kind == SET && each->view == view && each->property == property) return each;
  }
  return NULL;
}

static const edit *find_move(const lun_view_edits *edits, const lun_view *view) {
  EACH_EDIT(each, edits) {
    if (each->kind <= MOVED && each->view == lun_handle_of(view)) return each;
  }
  return NULL;
}

// It made the view, or had another mod make it.
static bool is_authors(const lun_view_edits *edits, const lun_view *view) {
  for (; view; view = view->parent) {
    const edit *move = find_move(edits, view);
    if (move || view->package == edits->author) return !move || move->kind == ADDED;
  }
  return false;
}

bool lun_view_edits_note_move(lun_view_edits *edits, lun_view *parent, lun_view *view) {
  bool is_new = !view->parent || is_authors(edits, view);
  if ((is_new && is_authors(edits, parent)) || ((is_new || !edits->is_exact) && find_move(edits, view)))
    return true;
  edit *move = add(edits, is_new ? ADDED : MOVED, view, 0);
  if (!move || is_new) return move != NULL;
  move->parent = lun_handle_of(view->parent);
  move->next = lun_handle_of(view->next);
  move->was_caption = view->parent->kind == LUN_KIND_BUTTON && view->parent->caption == view;
  return true;
}

lun_view *lun_hidden_parent_create(lun_tree *tree) {
  return lun_view_allocate(tree, lun_style_share(&tree->styles, LUN_KIND_VIEW, NULL, 0), NULL, NULL, NULL);
}

// The tree's move hook records this move like any other.
static void set_aside(lun_view_edits *edits, lun_view *view) {
  lun_view *hidden_parent = lun_resolve(edits->tree, edits->hidden_parent);
  if (!hidden_parent) hidden_parent = lun_hidden_parent_create(edits->tree);
  edits->hidden_parent = lun_handle_of(hidden_parent);
  if (hidden_parent) lun_view_insert(edits->tree, hidden_parent, view, NULL, NULL);
}

bool lun_view_edits_remove(lun_view_edits *edits, lun_view *view) {
  if (!is_authors(edits, view)) {
    set_aside(edits, view);
    return false;
  }
  for (uint32_t i = 0; i < edits->list.count; i++) {
    lun_view *moved =
        edits->list.items[i].kind == MOVED ? lun_resolve(edits->tree, edits->list.items[i].view) : NULL;
    if (lun_is_inside(moved, view)) set_aside(edits, moved);
  }
  return true;
}

static edit *note_setting(lun_view_edits *edits, lun_view *view, lun_property property) {
  edit *noted = find_setting(edits, lun_handle_of(view), property);
  if (noted) return noted;
  noted = add(edits, SET, view, property);
  if (noted) noted->before = read_setting(edits->tree, view, property);
  return noted;
}

// A new text would destroy the label's spans, which undoing must bring back.
static void set_spans_aside(lun_view_edits *edits, lun_view *view) {
  lun_view *label = lun_is_text_or_span(view) ? view : NULL;
  if (view->kind == LUN_KIND_BUTTON) label = view->caption;
  for (lun_view *span = label ? label->first_child : NULL, *next; span; span = next) {
    next = span->next;
    if (!is_authors(edits, span)) set_aside(edits, span);
  }
}

bool lun_view_edits_set(lun_view_edits *edits, lun_view *view, lun_property property, lun_value value,
                        lun_error *error) {
  lun_tree *tree = edits->tree;
  if (is_authors(edits, view)) return lun_view_set(tree, view, property, value, error);
  if (property == LUN_P_text) set_spans_aside(edits, view);
  if (!note_setting(edits, view, property)) return lun_out_of_memory(error);
  bool ok = lun_view_set(tree, view, property, value, error);
  // A binding has run, and may have made edits of its own.
  edit *noted = lun_is_alive(view) ? find_setting(edits, lun_handle_of(view), property) : NULL;
  if (noted) {
    release_setting(tree, noted->after);
    noted->after = read_setting(tree, view, property);
  }
  return ok;
}

bool lun_view_edits_note_listener(lun_view_edits *edits, const lun_listener *listener) {
  edit *noted = add(edits, LISTENED, listener->view, listener->attachment.property);
  if (noted) noted->listener = listener->id;
  return noted != NULL;
}

bool lun_view_edits_note_animation(lun_view_edits *edits, lun_view *view, lun_ticket *animation) {
  for (lun_property property = 0; property < LUN_PROPERTY_COUNT; property++) {
    if (!lun_animation_changes((lun_animation *)animation, property)) continue;
    edit *animated = note_setting(edits, view, property);
    if (!animated) return false;
    animated->is_animated = true;
  }
  edit *noted = add(edits, ANIMATED, view, 0);
  if (!noted) return false;
  noted->animation = animation;
  animation->object.refs++;
  return true;
}

bool lun_view_edits_clash(const lun_view_edits *earlier, const lun_view_edits *later) {
  EACH_EDIT(each, earlier) {
    if (later->has_looked || each->kind == MOVED || each->kind == SET) return true;
  }
  EACH_EDIT(each, later) {
    const lun_view *view = lun_resolve(later->tree, each->view);
    if (view && ((each->kind == MOVED && earlier->list.count) || is_authors(earlier, view))) return true;
  }
  return false;
}

lun_view *lun_view_edits_next_added(const lun_view_edits *edits, uint32_t *cursor) {
  lun_view *view = NULL;
  for (; !view && *cursor < edits->list.count; ++*cursor)
    if (edits->list.items[*cursor].kind == ADDED)
      view = lun_resolve(edits->tree, edits->list.items[*cursor].view);
  return view;
}

// A value that has been written since is left alone.
static void undo_setting(lun_tree *tree, lun_view *view, const edit *done) {
  setting now = read_setting(tree, view, done->property);
  bool is_untouched = done->is_animated || are_alike(&now, &done->after);
  release_setting(tree, now);
  if (!is_untouched) return;
  lun_view_set(tree, view, done->property, done->before.value, NULL);
  if (done->before.is_declared && lun_is_alive(view))
    lun_view_declare(tree, view, done->property, &done->before.declaration);
}

static void put_back(const lun_view_edits *edits, lun_view *view, const edit *done) {
  lun_tree *tree = edits->tree;
  lun_view *parent = lun_resolve(tree, done->parent);
  lun_view *next = lun_resolve(tree, done->next);
  if (!parent && find_move(edits, view) == done) lun_view_destroy(tree, view);
  if (parent && lun_view_insert(tree, parent, view, next && next->parent == parent ? next : NULL, NULL) &&
      done->was_caption && !parent->caption)
    parent->caption = view;
}

static void undo(const lun_view_edits *edits, const edit *done, lun_view *undone_views) {
  lun_tree *tree = edits->tree;
  lun_view *view = lun_resolve(tree, done->view);
  switch (done->kind) {
  case ADDED:
    if (!undone_views || !lun_view_insert(tree, undone_views, view, undone_views->first_child, NULL))
      lun_view_destroy(tree, view);
    break;
  case MOVED: put_back(edits, view, done); break;
  case SET: undo_setting(tree, view, done); break;
  case LISTENED: lun_unlisten(tree, lun_listener_from(view, done->property, done->listener)); break;
  case ANIMATED: lun_ticket_cancel(done->animation); break;
  }
}

void lun_view_edits_undo(lun_view_edits *edits, lun_view *undone_views) {
  lun_tree *tree = edits->tree;
  // The added views go last, since until then they may hold others.
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = edits->list.count; i--;)
      if ((edits->list.items[i].kind == ADDED) == pass && !is_spent(tree, &edits->list.items[i]))
        undo(edits, &edits->list.items[i], undone_views && lun_is_alive(undone_views) ? undone_views : NULL);
  while (edits->list.count) release_edit(tree, &edits->list.items[--edits->list.count]);
  LUN_ARRAY_FREE(&tree->env->heap, edits->list);
  lun_view *hidden_parent = lun_resolve(tree, edits->hidden_parent);
  if (hidden_parent) lun_view_destroy(tree, hidden_parent);
}
