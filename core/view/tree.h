// The views of an instance: their storage, structure and lifetimes.
#pragma once

#include "asset/sprite.h"
#include "base/shortcuts.h"
#include "view/content.h"
#include "view/cost.h"

enum { LUN_MAX_DEPTH = 256, LUN_MAX_VIEWS = 4 << 20, LUN_CHUNK_VIEWS = 128, LUN_TOMBSTONES = 128 };
enum { LUN_MOST_RETIRED_STYLES = 32 };
// The rest are kept for the game, however many strangers there are.
enum { LUN_MAX_VIEWS_FOR_STRANGERS = LUN_MAX_VIEWS / 4 * 3 };

typedef LUN_ARRAY(lun_view *) lun_views;
typedef LUN_ARRAY(lun_handle) lun_handles;

// How the stages, which the tree knows nothing of, hear of what happens to views.
typedef struct lun_tree_observer {
  void (*created)(void *user, const lun_view *view); // only while the tree `reports_creation`
  // It has a new place, so what was worked out for the old one does not hold. Parents are told first.
  // `appears` says that it has just been mounted.
  void (*relocated)(void *user, lun_view *view, bool appears);
  void (*unmounting)(void *user, lun_view *subtree);
  void (*losing_focus)(void *user, const lun_view *subtree); // may run scripts
  // A row that holds a focus is getting another position in its list. Layout still has it at the old one.
  void (*moving_focus)(void *user, const lun_view *row);
  // The view's lun_extra is about to be freed.
  void (*freeing_extra)(void *user, lun_view *view);
  void (*sprite_changed)(void *user, lun_view *view);
  // A script has said where a scroll view is to be, so it must not coast on along that axis.
  void (*scroll_set)(void *user, lun_view *view, int axis);
  // A property of a view that is being animated is about to be set.
  void (*declaring)(void *user, lun_view *view, lun_property property);
  // A view that is being animated, or has a transition, is about to get these values.
  void (*restyling)(void *user, lun_view *view, const lun_props *props, lun_property_set changed);
  // Plays the view's `exit`, and returns its seconds; 0 if there is none.
  double (*play_exit)(void *user, lun_view *view, bool then_destroy);
  void *user;
} lun_tree_observer;

// Lets a journal record where views were. It is unset while none is kept.
typedef struct lun_move_hook {
  bool (*before_move)(void *user, lun_view *parent, lun_view *child,
                      lun_error *error); // false refuses the move
  void *user;
} lun_move_hook;

// Remembers who destroyed a view, for the error that its handle now gives.
typedef struct lun_tombstone {
  lun_handle handle;
  lun_string *name, *destroyer;
  bool ended_with_mod;
} lun_tombstone;

// Of a `selectable` text; see label/selection.h.
typedef struct lun_text_selection {
  lun_handle view;
  lun_string *text;       // that the view showed then
  uint32_t anchor, caret; // bytes
  int player;
} lun_text_selection;

typedef struct lun_tree {
  lun_env *env;
  lun_graph *graph;
  lun_fonts *fonts;
  lun_library *library;
  const lun_content_class *content_classes; // by kind
  size_t slot_size, extra_size; // of a view and of a lun_extra, each with the stages' room behind it
  lun_tree_observer observer;
  lun_shortcuts shortcuts;
  lun_view_cost cost;
  lun_styles styles;
  lun_view *canvas;
  lun_view blank; // copying this is several times quicker than the string instruction that would clear a view
  LUN_ARRAY(char *) chunks; // of LUN_CHUNK_VIEWS slots
  lun_view *free_views;     // linked through `next`
  lun_view *destroyed;      // the roots of the subtrees that wait for the sweep, linked likewise
  uint32_t view_count;      // alive, and not internal
  lun_style *retired_styles[LUN_MOST_RETIRED_STYLES]; // these wait for the sweep too
  uint32_t retired_count;
  lun_move_hook move_hook;
  lun_views layout_queue;
  lun_handles resized; // views that wait for their `resize` event
  lun_text_selection selection;
  bool layout_may_be_incomplete; // memory has run out, or could have been refused, in the middle of it
  bool reports_creation;
  unsigned reported_caps; // a bit for each lun_cap
  bool bounds_stale;      // a view was marked dirty since bounds were worked out
  bool is_language_rtl;
  bool reduces_motion;
  bool input_stale;        // what is under the pointer, or may have focus, may have changed
  int acting_player;       // whose input is being answered, from 1; or 0
  uint64_t listener_count; // ever made, which gives each its id
  lun_tombstone tombstones[LUN_TOMBSTONES];
  uint32_t tombstone_count;
} lun_tree;

// The caller has filled the members up to `observer`, and loaded the theme.
bool lun_tree_open(lun_tree *tree);
void lun_tree_free(lun_tree *tree);
// Frees the views that were destroyed. Nothing may be in the middle of using one.
void lun_tree_sweep(lun_tree *tree);

static inline bool lun_tree_needs_sweep(const lun_tree *tree) {
  return tree->destroyed || tree->retired_count;
}

// Takes over the reference to a style that a new view has left. Each row of a list is made with one style and
// then given another by its bindings, so the first is kept until the sweep, and is not worked out for every
// row.
static inline void lun_tree_retire_style(lun_tree *tree, lun_style *style) {
  if (style->refs == 1 && style->is_shared && tree->retired_count < LUN_MOST_RETIRED_STYLES)
    tree->retired_styles[tree->retired_count++] = style;
  else
    lun_style_release(&tree->styles, style);
}

// For specs and benchmarks, before any view is made. `shortcuts` has a bit for each.
void lun_tree_turn_off_shortcuts(lun_tree *tree, uint32_t shortcuts);
bool lun_tree_has_taken(const lun_tree *tree, lun_shortcut shortcut);

static inline uint32_t lun_slot_count(const lun_tree *tree) { return tree->chunks.count * LUN_CHUNK_VIEWS; }

// The view in a slot, which may be dead or free.
static inline lun_view *lun_view_at(const lun_tree *tree, uint32_t index) {
  assert(index < lun_slot_count(tree));
  return lun_room_at(tree->chunks.items[index / LUN_CHUNK_VIEWS], index % LUN_CHUNK_VIEWS * tree->slot_size);
}

// How many slots a walk looks ahead for what views point to. The views themselves are sent for sooner.
enum { LUN_FORWARDS = 4, LUN_BACKWARDS = -4 };

// Sends for the content and the extra of the view that a walk in that direction is likely to reach soon.
static LUN_ALWAYS_INLINE void lun_prefetch_parts(const lun_tree *tree, const lun_view *view, int direction) {
  if (view->index % LUN_CHUNK_VIEWS + (uint32_t)direction >= LUN_CHUNK_VIEWS) return;
  const lun_view *coming = (const void *)((const char *)view + direction * (ptrdiff_t)tree->slot_size);
  lun_prefetch(coming->content, LUN_CACHE_LINE);
  lun_prefetch(coming->extra, 2 * sizeof(lun_extra));
}

// NULL once the view is destroyed.
static inline lun_view *lun_resolve(const lun_tree *tree, lun_handle handle) {
  if ((uint32_t)handle / LUN_CHUNK_VIEWS >= tree->chunks.count) return NULL;
  lun_view *view = lun_view_at(tree, (uint32_t)handle);
  return view->generation == handle >> 32 && lun_is_alive(view) ? view : NULL;
}

// Sets the error to who destroyed the view, and returns false.
bool lun_explain_dead(const lun_tree *tree, lun_handle handle, lun_error *error);

// Takes over the reference to `style`. `scope` owns the view until it has a parent, and may be NULL.
lun_view *lun_view_allocate(lun_tree *tree, lun_style *style, lun_package *package, lun_scope *scope,
                            lun_error *error);
// Allocates it if need be. NULL when out of memory.
lun_extra *lun_view_extra(lun_tree *tree, lun_view *view);
// Gives the view all that `made` holds. If the view itself is there, it goes to `owner`, which may be NULL.
bool lun_view_take_scope(lun_tree *tree, lun_view *view, lun_scope *made, lun_scope *owner);
// Moves `child` into `parent`, in front of `before` or (NULL) last.
bool lun_view_insert(lun_tree *tree, lun_view *parent, lun_view *child, lun_view *before, lun_error *error);
// The same among its siblings. `before` is not the child itself.
void lun_view_move(lun_tree *tree, lun_view *child, lun_view *before);
// Its memory lasts until the next sweep.
void lun_view_destroy(lun_tree *tree, lun_view *view);
// Destroys it once its `exit` has played, which then wakes those who have read that property.
void lun_view_dismiss(lun_tree *tree, lun_view *view);
// Ends its bindings, listeners and focus, and leaves it as it looks.
void lun_view_freeze(lun_tree *tree, lun_view *view);
void lun_tree_destroy_made_by(lun_tree *tree, const lun_package *package);
// A new full-canvas holder of the given kind, in front of `before` or on top.
lun_view *lun_tree_add_layer(lun_tree *tree, lun_kind kind, lun_view *before, lun_error *error);
// The mount or menu that holds the view, or NULL.
lun_view *lun_layer_of(lun_view *view);

// These do as their counterparts in style/theme.h, and then restyle the views if the change concerns any.
bool lun_theme_change(lun_tree *tree, lun_package *owner, lun_table *changes, lun_error *error);
bool lun_theme_load(lun_tree *tree, lun_package *owner, const char *name, lun_error *error);
void lun_theme_remove(lun_tree *tree, const void *owner);
