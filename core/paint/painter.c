#include "paint/painter.h"

#include "layout/geometry.h"
#include "paint/brush.h"
#include "paint/draw_figure.h"
#include "paint/draw_text.h"
#include "paint/eviction.h"
#include "paint/order.h"
#include "paint/painted_children.h"
#include "view/dirty.h"

enum {
  PAINT_MARKS = LUN_DIRTY_PAINT | LUN_DIRTY_MOVED | LUN_DIRTY_RESIZED | LUN_DIRTY_SCROLLED |
                LUN_DIRTY_CHILDREN | LUN_DIRTY_GLYPHS | LUN_DIRTY_APPEARED
};

enum { MOST_ZOOM_STEPS = 12, MOST_SEPARATE_DAMAGE = 12 };

// How many of a label's quads are prefetched before its glyphs are updated: enough for a counter.
enum { SHORT_LABEL = 4 };

// A view that sticks out of the visible area by no more than this is painted whole, so that scrolling need
// not look inside it.
static const float OVERHANG = 64;

// What a view's children share.
typedef struct space {
  lun_transform to_screen;
  lun_box visible; // the part that can be seen
  uint32_t node;
  int zoom_step;
  bool shifted; // `visible` has moved, so clean children may come or go
  bool renewed; // their node or their zoom has changed
  bool damaged; // all of it is being redrawn anyway
} space;

bool lun_painter_init(lun_painter *painter, lun_tree *tree) {
  *painter = (lun_painter){.tree = tree, .scale = 1};
  bool ok = lun_display_list_init(&painter->list, &tree->env->heap);
  painter->list.atlas.budget = LUN_SPARE_ATLAS_BYTES;
  painter->glyphs.tree = tree;
  painter->glyphs.atlas = &painter->list.atlas;
  return ok;
}

void lun_painter_free(lun_painter *painter) {
  if (!painter->tree) return;
  lun_heap *heap = &painter->tree->env->heap;
  lun_glyph_queue_free(&painter->glyphs);
  lun_display_list_free(&painter->list);
  lun_text_painter_free(painter);
  lun_figure_painter_free(painter);
  lun_overdraw_free(painter);
  LUN_ARRAY_FREE(heap, painter->quads);
  LUN_ARRAY_FREE(heap, painter->layers.accounts);
  LUN_ARRAY_FREE(heap, painter->art);
  LUN_ARRAY_FREE(heap, painter->reordered);
}

static void release_subtree(lun_painter *painter, lun_view *root) {
  if (lun_is_painted(root)) lun_damage_forget_node(&painter->list, lun_paint_of(root)->node);
  for (lun_view *view = root; view;) {
    bool painted = lun_is_painted(view);
    if (painted) lun_records_release(painter, view);
    view = painted ? lun_after(root, view) : lun_after_subtree(root, view);
  }
}

void lun_unpaint(lun_painter *painter, lun_view *root) {
  if (!lun_is_painted(root)) return;
  // The nodes still say where it was drawn, whatever has moved since.
  lun_display_list *list = &painter->list;
  uint32_t parent = lun_node_at(list, lun_paint_of(root)->node)->parent;
  lun_box drawn = lun_box_scaled(lun_paint_of(root)->bounds, painter->scale);
  lun_add_damage(list, parent, lun_screen_box(list, parent, drawn));
  release_subtree(painter, root);
}

static void start_over(lun_painter *painter) {
  lun_view *canvas = painter->tree->canvas;
  release_subtree(painter, canvas);
  lun_mark_dirty(painter->tree, canvas, 0);
  lun_add_damage(&painter->list, 0, LUN_ENDLESS_BOX);
}

void lun_painter_set_target(lun_painter *painter, int width, int height, float scale) {
  lun_display_list *list = &painter->list;
  if (width != list->width || height != list->height) {
    list->width = width;
    list->height = height;
    list->damage_count = 0;
    lun_add_damage(list, 0, LUN_ENDLESS_BOX);
  }
  if (scale != painter->scale) start_over(painter);
  painter->scale = scale;
}

static void damage(lun_painter *painter, const space *parent, lun_box box) {
  box = lun_box_intersection(box, parent->visible);
  if (!lun_box_is_empty(box))
    lun_add_damage(&painter->list, parent->node,
                   lun_box_scaled(lun_transform_box(parent->to_screen, box), painter->scale));
}

// For a view that is out of sight, and all that is dirty inside it.
static inline void clear_marks(lun_view *view) {
  while (view->first_dirty) {
    lun_view *child = view->first_dirty;
    lun_unlink_dirty(child);
    clear_marks(child);
  }
  view->dirty &= ~PAINT_MARKS;
}

static int zoom_step_of(const lun_view *view, int outer) {
  int step = outer + lun_zoom_steps_of(view->props->scale);
  if (step < -MOST_ZOOM_STEPS) return -MOST_ZOOM_STEPS;
  return step > MOST_ZOOM_STEPS ? MOST_ZOOM_STEPS : step;
}

static inline bool visit(lun_painter *painter, lun_view *view, const space *parent);

// Among many changed siblings the damage would merge anyway, so that of the later ones is added as one box.
typedef struct sibling_damage {
  const space *inner;
  space covered; // `inner`, but marked as damaged
  lun_box changed;
  int count;
} sibling_damage;

static bool visit_and_merge_damage(lun_painter *painter, lun_view *child, sibling_damage *siblings) {
  lun_shortcut_note_taken(&painter->tree->shortcuts, LUN_SHORTCUT_MERGED_DAMAGE);
  if (siblings->count == MOST_SEPARATE_DAMAGE) {
    siblings->covered = *siblings->inner;
    siblings->covered.damaged = true;
    siblings->changed = LUN_EMPTY_BOX;
  }
  lun_box before = lun_is_painted(child) ? lun_paint_of(child)->bounds : LUN_EMPTY_BOX;
  bool reorder = visit(painter, child, &siblings->covered);
  siblings->changed =
      lun_box_union(siblings->changed, lun_is_painted(child) ? lun_box_union(before, child->bounds) : before);
  return reorder;
}

static inline bool visit_sibling(lun_painter *painter, lun_view *child, sibling_damage *siblings) {
  bool may_merge = !siblings->inner->damaged && child->dirty & LUN_DIRTY_LINKED &&
                   lun_shortcut_is_on(&painter->tree->shortcuts, LUN_SHORTCUT_MERGED_DAMAGE);
  if (may_merge) {
    siblings->count++;
    if (siblings->count >= MOST_SEPARATE_DAMAGE) return visit_and_merge_damage(painter, child, siblings);
  }
  return visit(painter, child, siblings->inner);
}

static bool is_or_was_in_sight(const lun_view *view, const space *parent) {
  return lun_is_painted(view) || lun_box_overlaps(view->bounds, parent->visible);
}

static bool is_painted_whole(const lun_view *view) {
  return (lun_paint_of(view)->flags & (LUN_PAINTED | LUN_PARTIAL)) == LUN_PAINTED;
}

static bool stays_in_sight(const lun_view *view, const space *parent) {
  return is_painted_whole(view) && !(view->dirty & LUN_DIRTY_LINKED) && !parent->renewed &&
         lun_box_overlaps(view->bounds, parent->visible);
}

static LUN_ALWAYS_INLINE bool visit_if_shifted(lun_painter *painter, lun_view *child,
                                               sibling_damage *siblings) {
  if (stays_in_sight(child, siblings->inner) || !is_or_was_in_sight(child, siblings->inner)) return false;
  return visit_sibling(painter, child, siblings);
}

static LUN_NOINLINE bool visit_shifted_groups(lun_painter *painter, lun_view *view,
                                              sibling_damage *siblings) {
  bool reorder = false;
  lun_child_cursor cursor = lun_children_in(view, siblings->inner->visible);
  for (lun_view *child = lun_child_in_area_or_painted(&cursor); child;
       child = lun_child_in_area_or_painted(&cursor))
    reorder |= visit_if_shifted(painter, child, siblings);
  return reorder;
}

// Once the visible area has shifted, children may come into it or leave it without having changed.
static LUN_ALWAYS_INLINE bool visit_shifted_children(lun_painter *painter, lun_view *view,
                                                     sibling_damage *siblings) {
  lun_cost_count(&painter->tree->cost, view->child_count);
  if (lun_index_of(view)) return visit_shifted_groups(painter, view, siblings);
  bool reorder = false;
  LUN_EACH_CHILD (child, view) reorder |= visit_if_shifted(painter, child, siblings);
  return reorder;
}

static LUN_ALWAYS_INLINE bool visit_children(lun_painter *painter, lun_view *view, const space *inner) {
  sibling_damage siblings; // the rest is filled in if there are enough of them
  siblings.inner = inner;
  siblings.count = 0;
  bool reorder = inner->shifted && visit_shifted_children(painter, view, &siblings);
  while (view->first_dirty) {
    lun_view *child = view->first_dirty;
    lun_prefetch(child->next_dirty, LUN_VIEW_FOOTPRINT);
    // Most rows of a long list that has shifted were not seen before, and are not now.
    if (is_or_was_in_sight(child, inner)) {
      reorder |= visit_sibling(painter, child, &siblings);
    } else {
      lun_unlink_dirty(child);
      clear_marks(child);
    }
  }
  if (siblings.count >= MOST_SEPARATE_DAMAGE) damage(painter, inner, siblings.changed);
  return reorder;
}

static bool hide(lun_painter *painter, lun_view *view, const space *parent) {
  bool painted = lun_is_painted(view);
  if (painted && !parent->damaged) damage(painter, parent, lun_paint_of(view)->bounds);
  if (painted) release_subtree(painter, view);
  clear_marks(view);
  return painted;
}

// Returns whether its quads changed. Sets `reorder` if they are not as many, or not where they were.
static bool redraw(lun_painter *painter, lun_view *view, bool *reorder) {
  uint8_t overlay_count = lun_draw_view(painter, view);
  if (lun_paint_of(view)->flags & LUN_CHARGED)
    overlay_count = lun_overdraw_charge(painter, view, overlay_count);
  if (painter->glyphs.is_lacking) lun_glyph_queue_note_view(&painter->glyphs, view);
  return lun_records_store(painter, view, overlay_count, reorder);
}

// Two steps double it.
static float zoom_of(int step) {
  if (!step) return 1;
  const float ROOT_TWO = 1.41421356F;
  unsigned from_least = (unsigned)(step + MOST_ZOOM_STEPS);
  float octaves = (float)(1U << from_least / 2) / (1U << MOST_ZOOM_STEPS / 2);
  return from_least % 2 ? octaves * ROOT_TWO : octaves;
}

// A long text has quads only near the part of it that can be seen.
static LUN_ALWAYS_INLINE bool shows_more_text(lun_painter *painter, const lun_view *view, lun_box content) {
  painter->visible = content;
  return view->label->block && view->label->is_gathered &&
         !lun_box_covers(view->label->block->drawn, painter->visible);
}

static bool is_whole(const lun_view *view, const space *parent) {
  return lun_box_covers(lun_box_grown(parent->visible, OVERHANG), view->bounds);
}

// A plain view has no transform, clip, layer or effect, and had none when it was last painted.
static LUN_ALWAYS_INLINE bool is_plain(const lun_painter *painter, const lun_view *view) {
  if (lun_declares_any(view->props, LUN_P_layer, LUN_P_translate_y) || lun_may_have_effects(view->props))
    return false;
  if (lun_clips(view)) return false;
  return !lun_is_painted(view) || (!lun_paint_of(view)->content_node && !lun_layer_bits(painter, view));
}

static LUN_ALWAYS_INLINE lun_box visible_content(const lun_view *view, lun_transform local, lun_box visible,
                                                 bool plain) {
  return plain ? lun_box_moved(visible, -local.x0, -local.y0) : lun_visible_content(view, local, visible);
}

static LUN_ALWAYS_INLINE lun_transform content_to_screen(const lun_view *view, lun_transform local,
                                                         const space *parent, bool plain) {
  if (plain) return lun_compose_shift(parent->to_screen, (lun_point){local.x0, local.y0});
  lun_point scrolled = lun_scrolled_by(view);
  return lun_compose_shift(lun_compose(parent->to_screen, local), (lun_point){-scrolled.x, -scrolled.y});
}

// The general case, with no shortcut. Where `fresh` and `plain` are constants, much of it compiles to
// nothing.
static LUN_ALWAYS_INLINE bool visit_as(lun_painter *painter, lun_view *view, const space *parent, bool fresh,
                                       bool plain) {
  enum { REDRAW_MARKS = LUN_DIRTY_PAINT | LUN_DIRTY_RESIZED | LUN_DIRTY_SCROLLED };
  lun_paint_state *state = lun_paint_of(view);
  if (!lun_box_overlaps(view->bounds, parent->visible)) return hide(painter, view, parent);
  if (fresh && !lun_records_start(painter, view)) return hide(painter, view, parent);
  int zoom_step = plain ? parent->zoom_step : zoom_step_of(view, parent->zoom_step);
  bool rezoomed = zoom_step != state->zoom_step;
  state->zoom_step = (int8_t)zoom_step;
  painter->zoom = zoom_of(zoom_step);
  // What a stranger is charged for it depends on its size on the screen too.
  if (lun_may_be_charged(view, fresh || parent->renewed)) rezoomed |= lun_overdraw_follow(painter, view);

  uint32_t marks = fresh ? PAINT_MARKS : view->dirty;
  if (rezoomed || marks & LUN_DIRTY_GLYPHS) marks |= LUN_DIRTY_PAINT;
  view->dirty &= ~PAINT_MARKS;
  bool was_partial = !fresh && state->flags & LUN_PARTIAL;
  bool partial = !is_whole(view, parent);
  state->flags = (state->flags & ~LUN_PARTIAL) | (partial ? LUN_PARTIAL : 0);
  lun_box visible = partial ? parent->visible : lun_box_union(parent->visible, view->bounds);

  bool reorder = marks & LUN_DIRTY_CHILDREN;
  bool moved = marks & LUN_DIRTY_MOVED;
  bool reclipped = false;
  bool redrawn = false;
  lun_transform local =
      plain ? lun_translation(view->position[LUN_X], view->position[LUN_Y]) : lun_local_transform(view);
  uint32_t old_node = lun_content_node(view);
  if (!plain && (view->props->layer || lun_may_have_effects(view->props) || lun_layer_bits(painter, view))) {
    // Its quads depend on what is inside it. A change anywhere on a surface can reach all of it.
    marks |= LUN_DIRTY_PAINT;
    moved |= lun_update_layer(painter, view);
    moved |= (lun_layer_bits(painter, view) & LUN_NODE_SURFACE) != 0;
  }
  if (marks & (PAINT_MARKS & ~LUN_DIRTY_CHILDREN) || parent->renewed)
    moved |= lun_records_place(painter, view, parent->node, local);
  if (!plain && marks & REDRAW_MARKS && (lun_clips(view) || state->content_node))
    reclipped = lun_records_clip(painter, view);
  bool has_more_text = lun_is_text_or_span(view) &&
                       shows_more_text(painter, view, visible_content(view, local, visible, plain));
  if (has_more_text || marks & REDRAW_MARKS) redrawn = redraw(painter, view, &reorder);

  if (!parent->damaged && (moved || reclipped || redrawn)) {
    if (!fresh && !lun_box_covers(view->bounds, state->bounds)) damage(painter, parent, state->bounds);
    damage(painter, parent, view->bounds);
  }
  state->bounds = view->bounds;

  // A view that starts or stops clipping gives its children another node to hang from.
  bool renewed = fresh || rezoomed || (!plain && lun_content_node(view) != old_node);
  bool shifted = renewed || reclipped || marks & LUN_DIRTY_SCROLLED || (was_partial && !partial) ||
                 ((parent->shifted || moved) && partial);
  if (view->first_child && (shifted || view->first_dirty)) {
    space inner = {.to_screen = content_to_screen(view, local, parent, plain),
                   .visible = visible_content(view, local, visible, plain),
                   .node = lun_content_node(view),
                   .zoom_step = zoom_step,
                   .shifted = shifted,
                   .renewed = renewed,
                   .damaged = parent->damaged || moved || reclipped};
    reorder |= visit_children(painter, view, &inner);
  }
  return (fresh || reorder) && lun_order_reserve(painter, view, fresh);
}

static LUN_NOINLINE bool visit_fully(lun_painter *painter, lun_view *view, const space *parent) {
  bool fresh = !lun_is_painted(view);
  if (!is_plain(painter, view)) return visit_as(painter, view, parent, fresh, false);
  return fresh ? visit_as(painter, view, parent, true, true) : visit_as(painter, view, parent, false, true);
}

// Most of the views that a frame visits are painted whole and have not moved: they only lead to a change, or
// show another number.
static bool is_at_rest(const lun_painter *painter, const lun_view *view, const space *parent) {
  return !(view->dirty & (PAINT_MARKS & ~LUN_DIRTY_GLYPHS)) && is_painted_whole(view) && !parent->shifted &&
         !lun_paint_of(view)->content_node &&
         memcmp((const char *)&view->bounds, (const char *)&lun_paint_of(view)->bounds, sizeof(lun_box)) ==
             0 &&
         !(lun_node_at(&painter->list, lun_paint_of(view)->node)->bits & (LUN_NODE_MATRIX | LUN_NODE_LAYER));
}

// Returns whether its quads are more, fewer or elsewhere.
static bool update_glyphs(lun_painter *painter, lun_view *view, const space *parent) {
  bool reorder = false;
  view->dirty &= ~LUN_DIRTY_GLYPHS;
  if (lun_paint_of(view)->quad_count)
    lun_prefetch(lun_quad_at(&painter->list, lun_paint_of(view)->first_quad), SHORT_LABEL * sizeof(lun_quad));
  painter->zoom = zoom_of(lun_paint_of(view)->zoom_step);
  bool is_done = lun_shortcut_take(&painter->tree->shortcuts, LUN_SHORTCUT_GLYPHS_IN_PLACE) &&
                 lun_update_glyphs(painter, view);
  if (!is_done) redraw(painter, view, &reorder);
  if (!parent->damaged) damage(painter, parent, view->bounds);
  return reorder;
}

// For a view at rest that only leads to a change. Returns whether the order of its children's quads changed.
static bool pass_through(lun_painter *painter, lun_view *view, const space *parent) {
  lun_prefetch(view->first_dirty, LUN_VIEW_FOOTPRINT);
  lun_point shift = lun_translation_of(view);
  lun_point at = {view->position[LUN_X] + shift.x, view->position[LUN_Y] + shift.y};
  space inner = *parent;
  inner.to_screen = lun_compose_shift(parent->to_screen, at);
  inner.visible = lun_box_moved(lun_box_union(parent->visible, view->bounds), -at.x, -at.y);
  inner.node = lun_paint_of(view)->node;
  return visit_children(painter, view, &inner);
}

static bool visit_at_rest(lun_painter *painter, lun_view *view, const space *parent) {
  bool reorder = view->dirty & LUN_DIRTY_GLYPHS ? update_glyphs(painter, view, parent)
                                                : pass_through(painter, view, parent);
  return reorder && lun_order_reserve(painter, view, false);
}

// Returns whether the room that the view needs in its parent's part of the order list changed.
static inline bool visit(lun_painter *painter, lun_view *view, const space *parent) {
  lun_tree *tree = painter->tree;
  lun_unlink_dirty(view);
  lun_package *payer = lun_cost_enter(&tree->cost, view, 1);
  bool reorder;
  if (is_at_rest(painter, view, parent) && lun_shortcut_take(&tree->shortcuts, LUN_SHORTCUT_RESTING_VIEWS)) {
    reorder = visit_at_rest(painter, view, parent);
  } else {
    reorder = visit_fully(painter, view, parent);
  }
  lun_cost_leave(&tree->cost, payer);
  return reorder;
}

static void paint_changes(lun_painter *painter) {
  lun_view *canvas = painter->tree->canvas;
  space screen = {.to_screen = LUN_IDENTITY,
                  .visible = lun_border_box(canvas),
                  .shifted = canvas->dirty & LUN_DIRTY_RESIZED};
  painter->pen_style = NULL;
  if (screen.shifted) lun_paint_of(canvas)->flags |= LUN_PARTIAL;
  visit(painter, canvas, &screen);
  if (!lun_order_write(painter)) start_over(painter);
}

// When a limit has been reached, or the host asks: empties the atlas, and puts back only what is in sight.
static void refill_atlas(lun_painter *painter) {
  lun_atlas *atlas = &painter->list.atlas;
  lun_atlas_clear(atlas);
  start_over(painter);
  paint_changes(painter);
  if (atlas->is_full)
    lun_report(painter->tree->env,
               "the images and text on screen need more texture memory than the limit allows");
  atlas->is_full = false;
}

static LUN_COLD void make_room_in_atlas(lun_painter *painter) {
  lun_atlas *atlas = &painter->list.atlas;
  // What is on screen must not vanish for a frame.
  painter->glyphs.may_wait = false;
  if (!atlas->is_full && lun_evict_from_atlas(painter)) paint_changes(painter);
  if (atlas->is_full) refill_atlas(painter);
  if (atlas->budget < atlas->bytes) atlas->budget = atlas->bytes;
}

void lun_paint(lun_painter *painter) {
  if (!(painter->tree->canvas->dirty & LUN_DIRTY_LINKED)) return;
  paint_changes(painter);
  const lun_atlas *atlas = &painter->list.atlas;
  if (atlas->is_full || atlas->bytes > atlas->budget) make_room_in_atlas(painter);
  painter->glyphs.must_finish = false;
  painter->art.count = 0;
  if (painter->overdraw.has_refused) lun_overdraw_retry(painter);
  lun_cost_end_frame(&painter->tree->cost);
}

void lun_paint_frame(lun_painter *painter) {
  if (!(painter->tree->canvas->dirty & LUN_DIRTY_LINKED)) return;
  // The first text of all comes with the loading of the game's screens, and has no frame rate to keep.
  painter->glyphs.may_wait = painter->text && !painter->glyphs.must_finish;
  lun_paint(painter);
  lun_glyph_queue_end_frame(&painter->glyphs);
}
