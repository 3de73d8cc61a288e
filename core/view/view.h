// One view: its place in the tree, its properties, its box, and the marks that tell the stages what changed.
#pragma once

#include "base/package.h"
#include "base/prefetch.h"
#include "reactive/scope.h"
#include "style/style.h"

typedef struct lun_view lun_view;
typedef uint64_t lun_handle; // generation above index; 0 is no view

// The bits of `flags`.
enum {
  LUN_ALIVE = 1 << 0,
  LUN_MOUNTED = 1 << 1,       // under the canvas
  LUN_HOLDS_FOCUS = 1 << 2,   // it has the focus, or a view inside it has
  LUN_LISTENS = 1 << 3,       // to the pointer
  LUN_WATCHED = 1 << 4,       // a reaction has read one of its properties
  LUN_BOXLESS = 1 << 5,       // its one child is laid out as its parent's
  LUN_OVERRIDDEN = 1 << 6,    // `props` is part of a lun_override
  LUN_LEAVING = 1 << 7,       // it is only a picture, until an `exit` ends
  LUN_MEASURED = 1 << 8,      // layout relies on the size of its content, and must be told if that changes
  LUN_MIRRORED = 1 << 9,      // it runs from right to left; see mirror.h
  LUN_SIZE_WATCHED = 1 << 13, // it has had a listener to `resize`
  LUN_SKIN_PADDED = 1 << 14,  // its padding is overridden by that of its nine-patch
  LUN_PRIVATE = 1 << 15,      // it holds a settings page, which no other sandboxed mod may look into
};

// The bits of `dirty`. They are set through dirty.h, and each is cleared by the stage that does the work.
enum {
  // For layout, which takes views from the tree's queue.
  LUN_DIRTY_QUEUED = 1 << 0,  // it is in that queue
  LUN_DIRTY_MEASURE = 1 << 1, // what it told its parent of its size may be wrong
  LUN_DIRTY_ARRANGE = 1 << 2, // its children need placing
  LUN_DIRTY_PLACE = 1 << 3,   // it needs placing itself
  // For bounds and paint, which walk down the lists of dirty children.
  LUN_DIRTY_LINKED = 1 << 4, // it is in its parent's list
  LUN_DIRTY_BOUNDS = 1 << 5,
  LUN_DIRTY_INDEX = 1 << 6, // the drawing order of its children must be worked out again
  LUN_DIRTY_PAINT = 1 << 7,
  LUN_DIRTY_MOVED = 1 << 8,
  LUN_DIRTY_RESIZED = 1 << 9,
  LUN_DIRTY_SCROLLED = 1 << 10,
  LUN_DIRTY_CHILDREN = 1 << 11, // children came, went or changed order
  LUN_DIRTY_GLYPHS = 1 << 12,   // its text changed, but not its size
  LUN_DIRTY_APPEARED = 1 << 13, // it was mounted, or its `visible` changed
};

typedef enum lun_attachment_role {
  LUN_BINDING,
  LUN_LISTENER,
  LUN_WATCH,
  LUN_SIZE_WATCH,
  LUN_ROW_SOURCE,
  LUN_STORED,
  LUN_MASK_IMAGE
} lun_attachment_role;

typedef struct lun_attachment {
  struct lun_attachment *next;
  uint8_t role, property;
} lun_attachment;

// What few views have, in a block that is allocated when one first needs it.
typedef struct lun_extra {
  lun_scope scope;
  lun_attachment *attachments; // oldest first
  lun_string *name;
  lun_value tags, data;
  uint32_t frame; // which frame of its sprite it shows
} lun_extra;

struct lun_view {
  uint32_t flags, dirty;
  uint32_t index, generation; // beside the flags, so that resolving a handle reads one cache line
  const lun_props *props;
  lun_view *parent, *first_child;
  union {
    struct {
      lun_view *next, *previous; // the first child's `previous` is the last
      lun_view *next_dirty;
    };
    lun_owned owned; // until it has a parent
  };
  uint8_t kind, state;
  uint32_t child_count;
  lun_view **dirty_link; // the pointer to it in its parent's list of dirty children
  lun_view *first_dirty;
  // What its kind holds; see content.h.
  union {
    void *content;
    struct lun_label *label;
    struct lun_edit *edit;
    struct lun_scroll *scroll;
    struct lun_host_view *host_view;
    lun_view *caption; // a button's text
  };
  struct lun_sprite *sprite;
  lun_extra *extra;
  lun_package *package; // of the mod that made it
  // The results of layout, for all to read.
  float position[2], size[2]; // in the parent's border box, before scrolling
  lun_box bounds;             // of all that it and its children paint, in the space of `position`
};

// The stages keep their private state in zeroed room behind each view, and behind each lun_extra. A stage's
// state.h puts its part after that of the stage before it, and the instance tells the tree the whole size.
static inline void *lun_room_at(const void *start, size_t offset) { return (char *)start + offset; }

static inline bool lun_is_alive(const lun_view *view) { return view->flags & LUN_ALIVE; }
static inline bool lun_is_mounted(const lun_view *view) { return view->flags & LUN_MOUNTED; }
static inline bool lun_is_leaving(const lun_view *view) { return view->flags & LUN_LEAVING; }
static inline bool lun_is_mirrored(const lun_view *view) { return view->flags & LUN_MIRRORED; }
static inline bool lun_is_boxless(const lun_view *view) { return view->flags & LUN_BOXLESS; }
static inline bool lun_listens_to_pointer(const lun_view *view) { return view->flags & LUN_LISTENS; }
// It is a text or a span, whose text runs on into that of its children.
static inline bool lun_is_text_or_span(const lun_view *view) {
  return view->kind == LUN_KIND_TEXT || view->kind == LUN_KIND_SPAN;
}
// A line or a path.
static inline bool lun_is_figure(const lun_view *view) {
  return view->kind == LUN_KIND_LINE || view->kind == LUN_KIND_PATH;
}

static inline bool lun_has_label(const lun_view *view) {
  return lun_is_text_or_span(view) || view->kind == LUN_KIND_EDIT;
}
static inline bool lun_is_internal(const lun_view *view) { return view->kind >= LUN_KIND_MOUNT; }
static inline bool lun_clips(const lun_view *view) {
  return view->props->clip || view->props->overflow == LUN_OVERFLOW_CLIP || view->kind == LUN_KIND_SCROLL;
}
static inline bool lun_is_out_of_flow(const lun_props *props) {
  return props->position == LUN_ABSOLUTE || (props->aspect_fit && props->aspect_ratio > 0);
}
static inline int lun_main_axis(const lun_props *props) { return props->direction & LUN_ROW ? LUN_X : LUN_Y; }

static inline lun_string *lun_view_name(const lun_view *view) {
  return view->extra ? view->extra->name : NULL;
}
static inline uint32_t lun_frame_number(const lun_view *view) { return view->extra ? view->extra->frame : 0; }
static inline lun_handle lun_handle_of(const lun_view *view) {
  return view ? (uint64_t)view->generation << 32 | view->index : 0;
}

// In bytes: about what a view takes with the room behind it, and how far a walk looks ahead.
enum { LUN_VIEW_FOOTPRINT = 256, LUN_WALK_LOOKAHEAD = 8 * LUN_VIEW_FOOTPRINT };

// For a walk in document order. Views that were made together lie in about that order.
static LUN_ALWAYS_INLINE void lun_prefetch_later_views(const lun_view *view) {
  lun_prefetch(lun_room_at(view, LUN_WALK_LOOKAHEAD), LUN_VIEW_FOOTPRINT);
}

// For a walk the other way.
static LUN_ALWAYS_INLINE void lun_prefetch_earlier_views(const lun_view *view) {
  lun_prefetch((const char *)view - LUN_WALK_LOOKAHEAD, LUN_VIEW_FOOTPRINT);
}

// The view that follows the subtree of `view` in document order, staying below `root`.
static inline lun_view *lun_after_subtree(const lun_view *root, const lun_view *view) {
  while (view != root && !view->next) view = view->parent;
  return view == root ? NULL : view->next;
}

static inline lun_view *lun_after(const lun_view *root, const lun_view *view) {
  lun_prefetch_later_views(view);
  return view->first_child ? view->first_child : lun_after_subtree(root, view);
}

#define LUN_EACH_CHILD(child, view) for (lun_view *child = (view)->first_child; child; child = child->next)

// The root, then everything in it but what private views hold.
#define LUN_EACH_PUBLIC(each, root)                                                                          \
  for (lun_view *each = (root); each;                                                                        \
       each = each->flags & LUN_PRIVATE ? lun_after_subtree(root, each) : lun_after(root, each))

// The first view from this one on that `container` lays out.
static inline lun_view *lun_item_from(const lun_view *container, lun_view *view) {
  while (view && view->flags & LUN_BOXLESS)
    view = view->props->visible ? lun_after(container, view) : lun_after_subtree(container, view);
  return view;
}

static inline lun_view *lun_next_item(const lun_view *container, const lun_view *item) {
  if (item->next || item->parent == container) return lun_item_from(container, item->next);
  return lun_item_from(container, lun_after_subtree(container, item));
}

// The view whose box stands for this one's.
static inline lun_view *lun_box_view(lun_view *view) {
  while (view->flags & LUN_BOXLESS && view->first_child) view = view->first_child;
  return view;
}

// The view that lays this one out.
static inline lun_view *lun_container_of(const lun_view *view) {
  lun_view *parent = view->parent;
  while (parent && parent->flags & LUN_BOXLESS) parent = parent->parent;
  return parent;
}

#define LUN_EACH_ITEM(item, view)                                                                            \
  for (lun_view *item = lun_item_from(view, (view)->first_child); item; item = lun_next_item(view, item))

// The root, then everything in it.
#define LUN_EACH_BELOW(each, root) for (lun_view *each = (root); each; each = lun_after(root, each))

// The text or span that the view is a part of, or NULL.
static inline lun_view *lun_text_around(const lun_view *view) {
  lun_view *container = lun_container_of(view);
  return container && lun_is_text_or_span(container) ? container : NULL;
}

// It has no box, but is shown as part of the text around it.
static inline bool lun_is_inline(const lun_view *view) {
  return lun_is_text_or_span(view) && !lun_is_out_of_flow(view->props) && lun_text_around(view);
}

// True of the view itself too.
static inline bool lun_is_inside(const lun_view *view, const lun_view *ancestor) {
  while (view && view != ancestor) view = view->parent;
  return view != NULL;
}

static inline void lun_mark_holds_focus(lun_view *view, bool holds) {
  for (; view; view = view->parent)
    view->flags = (view->flags & ~LUN_HOLDS_FOCUS) | (holds ? LUN_HOLDS_FOCUS : 0);
}

// Mounted, and neither it nor anything above it is hidden.
static inline bool lun_is_shown(const lun_view *view) {
  if (!(view->flags & LUN_MOUNTED)) return false;
  while (view && view->props->visible) view = view->parent;
  return !view;
}
