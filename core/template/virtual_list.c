#include "template/virtual_list.h"

#include "access/access.h"
#include "layout/algorithms.h"
#include "layout/scroll.h"
#include "reactive/cell.h"
#include "template/controller.h"
#include "template/visible_rows.h"
#include "view/dirty.h"

enum { ITEM_WIDTH = LUN_ROW_OPTION_COUNT, ITEM_HEIGHT, OPTION_COUNT };
static const char *const option_names[] = {LUN_ROW_OPTIONS, "item_width", "item_height", NULL};

enum { SHIFT_REACH = 64, ORIGIN_REACH = 8192, YIELDING = 1000 };
// How many rows one run may look at in its search for those that show, and how many ranges of hidden rows are
// remembered out of sight.
enum { ROWS_PER_RUN = 2048, MOST_HIDDEN_RANGES = 1024 };

// An item and where its line starts in the view. Sizes that were estimates change around it, and it stays
// put.
typedef struct anchor {
  uint32_t position;
  double start;
  float place; // instead of `start`, if it is known; as in lun_virtual_layout
} anchor;

typedef struct virtual_list {
  lun_reaction reaction;
  lun_reaction *watcher; // counts the changes of the source, so that scrolling need not read it
  lun_signal *trigger;   // from layout
  lun_virtual_layout placer;
  lun_visible_rows visible;
  lun_row_list above, below; // of the pass that is running, from the anchor outwards
  anchor top, requested;
  double filled_at; // the offset that goes with `top`
  uint32_t filled_length;
  bool has_request, lost_anchor, source_changed, knows_typical_size, is_busy;
  bool has_work_left; // for the next frame
} virtual_list;

typedef struct watcher {
  lun_reaction reaction;
  virtual_list *list;
} watcher;

// The lines that a pass has taken, and where in the view they start and end.
typedef struct span {
  uint32_t first, end;
  double top, bottom;
} span;

static lun_heap *heap_of(const virtual_list *self) { return &self->visible.rows.factory->tree->env->heap; }

static uint32_t slot_of(const lun_visible_rows *visible, uint32_t position) {
  return lun_slot_of(&visible->hidden.positions, position);
}

static uint32_t position_in(const lun_visible_rows *visible, uint32_t slot) {
  return lun_position_in_slot(&visible->hidden.positions, slot);
}

static lun_row *shown_at(const lun_visible_rows *visible, uint32_t position) {
  lun_row *const *shown = visible->shown.items;
  uint32_t count = visible->shown.count;
  uint32_t at = count ? position - shown[0]->position : 0;
  if (at < count && shown[at]->position == position) return shown[at];
  bool is_among_them = count && position > shown[0]->position && position <= shown[count - 1]->position;
  // Hidden rows leave gaps between the positions.
  for (uint32_t low = 0, high = count; is_among_them && low < high;) {
    uint32_t middle = (low + high) / 2;
    if (shown[middle]->position == position) return shown[middle];
    if (shown[middle]->position < position)
      low = middle + 1;
    else
      high = middle;
  }
  return visible->focused_row && visible->focused_row->position == position ? visible->focused_row : NULL;
}

// Rows are built as they are laid out, so a template that holds itself through virtual lists meets no other
// limit before the views run out. Once one is too deep, no list inside the outermost builds any more.
static bool is_nested_too_deeply(lun_rows *rows) {
  enum { DEEPEST = 16 };
  lun_virtual_layout *outermost = NULL;
  int depth = 1;
  for (const lun_view *view = rows->view ? rows->view->parent : NULL; view; view = view->parent)
    if (lun_virtual_layout_of(view)) {
      outermost = lun_virtual_layout_of(view);
      depth++;
    }
  if (depth > DEEPEST && !outermost->holds_too_many) {
    lun_error error;
    lun_error_set(&error, "virtual lists are nested more than %d deep", DEEPEST);
    lun_rows_report(rows, &error);
    outermost->holds_too_many = true;
  }
  return outermost && outermost->holds_too_many;
}

// Adds the rows of a line to the list, and returns the length of the line with the gap after it.
static double take_line(virtual_list *self, uint32_t line, lun_row_list *list) {
  lun_visible_rows *visible = &self->visible;
  lun_rows *rows = &visible->rows;
  uint32_t first = list->count;
  uint32_t slot = line * visible->lanes;
  for (uint32_t end = slot + visible->lanes; slot < end && rows->view; slot++) {
    uint32_t position = position_in(visible, slot);
    if (position >= rows->length || !LUN_RESERVE(heap_of(self), *list, list->count + 1)) break;
    lun_row *row = self->source_changed ? NULL : shown_at(visible, position);
    if (row) row->pass = rows->pass;
    if (!row && !is_nested_too_deeply(rows)) {
      row = lun_rows_claim(rows, position, self->source_changed);
      visible->shows_hidden_rows |= row && lun_should_skip_row(&visible->hidden, row);
    }
    if (row) list->items[list->count++] = row;
  }
  if (!rows->view || !lun_known(visible->viewport) || list->count == first) return LUN_LARGEST_NUMBER;
  double pitch = lun_visible_rows_pitch(visible, list->items + first, list->count - first);
  if (visible->extents.estimate <= 0) lun_extents_reset(heap_of(self), &visible->extents, pitch);
  lun_extents_measure(heap_of(self), &visible->extents, line, pitch);
  return pitch;
}

static void shift(span *lines, double by) {
  lines->top += by;
  lines->bottom += by;
}

static void fill_down(virtual_list *self, span *lines) {
  while (lines->end < lun_visible_rows_lines(&self->visible) && lines->bottom < self->visible.viewport)
    lines->bottom += take_line(self, lines->end++, &self->below);
}

static double place_anchor(const lun_visible_rows *visible, anchor at, double size) {
  const lun_props *props = visible->rows.view->props;
  double first = lun_inset(props, visible->axis, 0);
  double last = visible->viewport - lun_inset(props, visible->axis, 1) - size;
  if (!lun_known(at.place)) return at.start;
  return at.place >= 0 ? first + at.place * (last - first) : fmax(fmin(at.start, last), first);
}

// Out from the anchor until the view is full, without leaving room at either end of the content.
static span fill(virtual_list *self, anchor *at) {
  lun_visible_rows *visible = &self->visible;
  const lun_view *view = visible->rows.view;
  double start = lun_inset(view->props, visible->axis, 0);
  double end = visible->viewport - lun_inset(view->props, visible->axis, 1) + visible->gap;
  uint32_t count = lun_visible_rows_lines(visible);
  uint32_t line = lun_visible_rows_line_of(visible, at->position);
  if (line >= count) line = count - 1; // it and all after it are hidden
  double pitch = take_line(self, line, &self->below);
  double top = visible->rows.view ? place_anchor(visible, *at, pitch - visible->gap) : 0;
  at->start = top;
  span lines = {line, line + 1, top, top + pitch};
  // If it is shorter than was thought, it may be out of sight. Another pass then starts from a line that is
  // not.
  self->lost_anchor = lines.bottom <= 0 && lines.end < count && visible->viewport > 0;
  fill_down(self, &lines);
  if (lines.end == count && lines.bottom < end) shift(&lines, end - lines.bottom);
  while (lines.first && lines.top > 0) lines.top -= take_line(self, --lines.first, &self->above);
  if (!lines.first && lines.top > start) {
    shift(&lines, start - lines.top);
    fill_down(self, &lines);
  }
  self->top = (anchor){position_in(visible, lines.first * visible->lanes), lines.top, NAN};
  // Focus can move to these, which scrolls and so brings the next.
  if (lines.first) lines.top -= take_line(self, --lines.first, &self->above);
  if (lines.end < count) lines.bottom += take_line(self, lines.end++, &self->below);
  return lines;
}

// Where the row is now, searching out from a guess; UINT32_MAX if it is not within reach.
static uint32_t locate(lun_rows *rows, const lun_row *row, int64_t guess, int64_t reach) {
  for (int64_t step = 0; step <= 2 * reach && rows->view; step++) {
    int64_t position = guess + (step % 2 ? -(step + 1) / 2 : step / 2);
    if (position >= 0 && position < rows->length && lun_rows_is_at(rows, row, (uint32_t)position))
      return (uint32_t)position;
  }
  return UINT32_MAX;
}

// When items come or go above those in sight, the view moves with them. After a sort it stays.
static uint32_t follow_top(virtual_list *self) {
  lun_rows *rows = &self->visible.rows;
  uint32_t position = self->top.position;
  const lun_row *row = shown_at(&self->visible, position);
  const lun_row *next =
      shown_at(&self->visible, position_in(&self->visible, slot_of(&self->visible, position) + 1));
  if (!row || !next) return position;
  uint32_t moved = locate(rows, row, position, 0);
  if (moved == UINT32_MAX)
    moved = locate(rows, row, (int64_t)position + rows->length - self->filled_length, SHIFT_REACH);
  if (moved == UINT32_MAX) return position;
  return locate(rows, next, (int64_t)moved + next->position - position, 0) != UINT32_MAX ? moved : position;
}

static anchor choose_anchor(virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  const lun_view *view = visible->rows.view;
  uint32_t last = visible->rows.length - 1;
  double offset = view->scroll->offset[visible->axis];
  double moved = offset - self->filled_at;
  double inset = lun_inset(view->props, visible->axis, 0);
  anchor at = self->has_request ? self->requested : self->top;
  if (self->has_request) {
    at.position = at.position < last ? at.position : last;
    at.start =
        inset + lun_extents_start(&visible->extents, lun_visible_rows_line_of(visible, at.position)) - offset;
    return at;
  }
  if ((view->props->stick_to_end && !view->scroll->is_away_from_end) ||
      (moved > 0 && offset >= lun_visible_rows_range(visible)))
    return (anchor){last, 0, 1};
  if (offset <= 0 || visible->extents.estimate <= 0) return (anchor){0, inset, NAN};
  if (moved == 0 && self->source_changed) at.position = follow_top(self);
  if (moved <= 0 && !self->lost_anchor && at.start - moved < visible->viewport)
    return (anchor){at.position < last ? at.position : last, at.start - moved, moved == 0 ? at.place : NAN};
  uint32_t line =
      lun_extents_line_at(&visible->extents, offset - inset, lun_visible_rows_line_of(visible, last));
  return (anchor){position_in(visible, line * visible->lanes),
                  inset + lun_extents_start(&visible->extents, line) - offset, NAN};
}

static bool holds_focus(const lun_visible_rows *visible, const lun_row *row) {
  const lun_view *view =
      row && row->pass != visible->rows.pass ? lun_resolve(visible->rows.factory->tree, row->view) : NULL;
  return view && view->flags & LUN_HOLDS_FOCUS;
}

static lun_row *keep_focused(virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  lun_rows *rows = &visible->rows;
  if (!rows->view || !(rows->view->flags & LUN_HOLDS_FOCUS)) return NULL;
  lun_row *row = visible->focused_row;
  for (uint32_t i = 0; i < visible->shown.count && !holds_focus(visible, row); i++)
    row = visible->shown.items[i];
  if (!holds_focus(visible, row)) return NULL;
  if (!self->source_changed) {
    row->pass = rows->pass;
    return row;
  }
  // The items of a `count` never move. Any other may now be anywhere in the list.
  uint32_t reach = rows->length > row->position ? rows->length : row->position;
  uint32_t position = locate(rows, row, row->position, rows->items.type == LUN_NIL ? 0 : reach);
  return position == UINT32_MAX ? NULL : lun_rows_claim(rows, position, true);
}

// Makes the rows of this pass the ones that are shown.
static void swap_rows(virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  lun_rows *rows = &visible->rows;
  lun_row *focused_row = keep_focused(self);
  if (visible->focused_row) lun_rows_drop_unclaimed(rows, &(lun_row_list){&visible->focused_row, 1, 1});
  lun_rows_drop_unclaimed(rows, &visible->shown);
  visible->focused_row = focused_row;
  if (!LUN_RESERVE(heap_of(self), visible->shown, (size_t)self->above.count + self->below.count)) {
    lun_rows_begin_pass(rows);
    lun_rows_drop_unclaimed(rows, &self->above);
    lun_rows_drop_unclaimed(rows, &self->below);
  }
  for (uint32_t end = self->above.count, first; end; end = first) {
    for (first = end - 1;
         first && self->above.items[first - 1]->position < self->above.items[first]->position;)
      first--;
    for (uint32_t i = first; i < end; i++)
      visible->shown.items[visible->shown.count++] = self->above.items[i];
  }
  for (uint32_t i = 0; i < self->below.count; i++)
    visible->shown.items[visible->shown.count++] = self->below.items[i];
  self->above.count = self->below.count = 0;
  lun_rows_order(rows, &visible->shown);
  if (focused_row && visible->shown.count && focused_row->position < visible->shown.items[0]->position)
    lun_rows_order(rows, &(lun_row_list){&focused_row, 1, 1});
}

// The first screenful is a better guide than the first row.
static void learn_typical_size(virtual_list *self, span lines) {
  lun_visible_rows *visible = &self->visible;
  self->knows_typical_size = true;
  double typical = (lines.bottom - lines.top) / (lines.end - lines.first);
  if (fabs(typical - visible->extents.estimate) < LUN_FIT_TOLERANCE || lines.first) return;
  lun_extents_reset(heap_of(self), &visible->extents, round(typical));
  lun_trigger_notify(visible->rows.factory->tree->graph, self->trigger);
}

static void scroll_to_match(virtual_list *self, span lines, bool was_requested) {
  lun_visible_rows *visible = &self->visible;
  lun_tree *tree = visible->rows.factory->tree;
  lun_view *view = visible->rows.view;
  lun_scroll *scroll = view->scroll;
  int axis = visible->axis;
  double range = lun_visible_rows_range(visible);
  double offset =
      lun_inset(view->props, axis, 0) + lun_extents_start(&visible->extents, lines.first) - lines.top;
  if (range != scroll->range[axis]) lun_relayout(tree, view, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
  scroll->range[axis] = range;
  offset = lun_scroll_limit(scroll, axis,
                            fabs(offset - scroll->offset[axis]) > 1e-3 ? offset : scroll->offset[axis]);
  if (offset != scroll->offset[axis]) lun_relayout(tree, view, LUN_DIRTY_ARRANGE);
  bool is_away_from_end = scroll->is_away_from_end;
  self->filled_at = offset;
  lun_view_scroll_to(tree, view, axis, offset);
  scroll->is_away_from_end = (was_requested || is_away_from_end) && offset < range - 0.5;
  if (fabs(offset - scroll->origin[axis]) <= ORIGIN_REACH) return;
  scroll->origin[axis] = floor(offset / ORIGIN_REACH) * ORIGIN_REACH;
  lun_relayout(tree, view, LUN_DIRTY_ARRANGE);
}

// Those that are out of sight are simply forgotten, and are found again if the list scrolls there.
static void recheck_hidden_rows(virtual_list *self) {
  lun_hidden_rows *hidden = &self->visible.hidden;
  const lun_rows *rows = &self->visible.rows;
  const lun_row_list *shown = &self->visible.shown;
  if (hidden->positions.ranges.count > MOST_HIDDEN_RANGES + shown->count) hidden->is_doubtful = true;
  if (!hidden->is_doubtful && !hidden->is_rechecking) return;
  if (shown->count)
    lun_position_set_keep_near(&hidden->positions, shown->items[0]->position,
                               shown->items[shown->count - 1]->position + 1);
  lun_hidden_rows_recheck(hidden, ROWS_PER_RUN);
  if (rows->view) lun_relayout(rows->factory->tree, rows->view, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
}

// Skips the hidden rows among those shown, and the run of hidden rows that goes on beyond either end. Returns
// how many rows it looked at.
static uint32_t skip_hidden_rows(lun_visible_rows *visible, uint32_t most) {
  lun_hidden_rows *hidden = &visible->hidden;
  uint32_t count = visible->shown.count;
  visible->shows_hidden_rows = false;
  if (!count) return 1;
  uint32_t first = visible->shown.items[0]->position;
  uint32_t last = visible->shown.items[count - 1]->position;
  bool hides_first = lun_should_skip_row(hidden, visible->shown.items[0]);
  bool hides_last = lun_should_skip_row(hidden, visible->shown.items[count - 1]);
  if (!lun_hidden_rows_take(hidden, &visible->shown)) return count;
  if (hides_last) count += lun_hidden_rows_scan(hidden, (int64_t)last + 1, 1, most / 2);
  if (hides_first) count += lun_hidden_rows_scan(hidden, (int64_t)first - 1, -1, most / 2);
  return count;
}

static span no_lines(const lun_visible_rows *visible) {
  return (span){.top = lun_inset(visible->rows.view->props, visible->axis, 0)};
}

// One pass, which leaves the rows around the anchor in `shown`.
static span show_rows(virtual_list *self, anchor *at) {
  span lines = no_lines(&self->visible);
  lun_rows_begin_pass(&self->visible.rows);
  if (lun_visible_rows_slots(&self->visible)) lines = fill(self, at);
  swap_rows(self);
  return lines;
}

// Each pass that meets hidden rows is repeated without them, from the same anchor.
static span show_visible_rows(virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  lun_rows *rows = &visible->rows;
  anchor at = rows->length ? choose_anchor(self) : self->top;
  if (rows->view) recheck_hidden_rows(self);
  span lines = rows->view ? show_rows(self, &at) : (span){0};
  for (uint32_t work = 0; rows->view && visible->shows_hidden_rows && work < ROWS_PER_RUN;) {
    self->source_changed = false; // the first pass has found the rows by their keys
    work += skip_hidden_rows(visible, ROWS_PER_RUN - work);
    if (!rows->view) break;
    lun_relayout(rows->factory->tree, rows->view, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
    lines = show_rows(self, &at);
  }
  if (visible->shows_hidden_rows) self->top = at;
  self->has_work_left =
      visible->shows_hidden_rows || visible->hidden.is_rechecking || visible->hidden.is_doubtful;
  return lines;
}

// Before the list's first layout, one row tells how large the rest may be.
static void show_first_row(virtual_list *self) {
  lun_rows_begin_pass(&self->visible.rows);
  if (self->visible.rows.length) take_line(self, 0, &self->below);
  swap_rows(self);
}

static void note_why_rows_come(virtual_list *self) {
  lun_rows *rows = &self->visible.rows;
  if (self->source_changed || self->visible.hidden.is_doubtful)
    rows->has_scrolled = false;
  else if (self->has_request || rows->view->scroll->offset[self->visible.axis] != self->filled_at)
    rows->has_scrolled = true;
}

static void update_rows(virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  lun_rows *rows = &visible->rows;
  bool has_size = lun_known(visible->viewport);
  bool was_requested = self->has_request;
  note_why_rows_come(self);
  if (self->source_changed && visible->hidden.positions.count) {
    lun_position_set_truncate(&visible->hidden.positions, rows->length);
    visible->hidden.is_doubtful = true;
  }
  span lines = {0};
  if (has_size)
    lines = show_visible_rows(self);
  else
    show_first_row(self);
  if (rows->view && self->source_changed)
    lun_relayout(rows->factory->tree, rows->view, LUN_DIRTY_MEASURE | LUN_DIRTY_ARRANGE);
  self->source_changed = false;
  self->filled_length = rows->length;
  if (!rows->view || !has_size) return;
  self->has_request = false;
  if (!self->knows_typical_size && !visible->shows_hidden_rows && lines.end > lines.first)
    learn_typical_size(self, lines);
  scroll_to_match(self, lines, was_requested);
  if (self->lost_anchor && rows->length) lun_trigger_notify(rows->factory->tree->graph, self->trigger);
}

static void free_list(lun_graph *graph, virtual_list *self) {
  lun_visible_rows *visible = &self->visible;
  lun_rows_begin_pass(&visible->rows);
  swap_rows(self);
  LUN_ARRAY_FREE(&graph->env->heap, visible->shown);
  LUN_ARRAY_FREE(&graph->env->heap, self->above);
  LUN_ARRAY_FREE(&graph->env->heap, self->below);
  lun_extents_free(&graph->env->heap, &visible->extents);
  lun_hidden_rows_free(&visible->hidden);
  lun_signal_release(graph, self->trigger);
  lun_rows_free(&visible->rows);
}

static void run(lun_graph *graph, lun_reaction *reaction) {
  virtual_list *self = LUN_CONTAINER(reaction, virtual_list, reaction);
  lun_rows *rows = &self->visible.rows;
  self->is_busy = true;
  lun_reaction_refresh(graph, self->watcher);
  if (rows->view) {
    lun_track(graph, &self->watcher->cell.signal);
    lun_trigger_track(graph, &self->trigger);
    lun_context outer = lun_enter(graph, graph->context.scope);
    update_rows(self);
    lun_leave(graph, outer);
    if (self->has_work_left) lun_trigger_track(graph, &rows->factory->next_frame);
  }
  // After its own change of the offset, which must not wake it.
  if (rows->view)
    lun_view_track(rows->factory->tree, rows->view,
                   self->visible.axis == LUN_X ? LUN_P_scroll_x : LUN_P_scroll_y);
  self->is_busy = false;
  if (!rows->view) free_list(graph, self);
}

static void watch_source(lun_graph *graph, lun_reaction *reaction) {
  virtual_list *self = LUN_CONTAINER(reaction, watcher, reaction)->list;
  bool was_busy = self->is_busy;
  self->is_busy = self->source_changed = true;
  self->reaction.cell.signal.refs++;
  lun_rows_read_source(&self->visible.rows, LUN_MAX_VIRTUAL_ITEMS);
  lun_cell_store(graph, &reaction->cell, lun_integer(reaction->cell.value.integer + 1));
  self->is_busy = was_busy;
  if (!was_busy && !self->visible.rows.view) free_list(graph, self);
  lun_signal_release(graph, &self->reaction.cell.signal);
}

static void dispose(lun_graph *graph, lun_reaction *reaction) {
  virtual_list *self = LUN_CONTAINER(reaction, virtual_list, reaction);
  if (self->visible.rows.view) self->visible.rows.view->scroll->placer = NULL;
  lun_rows_detach(&self->visible.rows);
  if (!self->is_busy) free_list(graph, self);
}

static void wake(virtual_list *self) {
  lun_trigger_notify(self->visible.rows.factory->tree->graph, self->trigger);
}

static void arrange(lun_virtual_layout *placer) {
  virtual_list *self = LUN_CONTAINER(placer, virtual_list, placer);
  // A script in a template can ask for a rectangle while the rows are changing.
  if (self->is_busy || lun_visible_rows_arrange(&self->visible)) wake(self);
  if (self->visible.shows_hidden_rows && !self->has_work_left) wake(self);
}

static float measure(lun_virtual_layout *placer, int axis, float other) {
  return lun_visible_rows_measure(&LUN_CONTAINER(placer, virtual_list, placer)->visible, axis, other);
}

static bool scroll_to(lun_virtual_layout *placer, int64_t index, float place, lun_error *error) {
  virtual_list *self = LUN_CONTAINER(placer, virtual_list, placer);
  if (index < 1) return LUN_FAIL(error, "the index must be 1 or more, got %lld", (long long)index);
  self->requested =
      (anchor){(uint32_t)((index < LUN_MAX_VIRTUAL_ITEMS ? index : LUN_MAX_VIRTUAL_ITEMS) - 1), 0, place};
  self->has_request = true;
  lun_tree *tree = self->visible.rows.factory->tree;
  tree->observer.scroll_set(tree->observer.user, self->visible.rows.view, self->visible.axis);
  wake(self);
  lun_reaction_refresh(tree->graph, &self->reaction);
  return true;
}

static void take_place(lun_virtual_layout *placer, const lun_view *old_view) {
  virtual_list *self = LUN_CONTAINER(placer, virtual_list, placer);
  const virtual_list *old = LUN_CONTAINER(old_view->scroll->placer, virtual_list, placer);
  lun_view *view = self->visible.rows.view;
  // Its rows are needed now, to take over the focus and typed text, so it borrows the old view's size until
  // the next layout.
  memcpy(view->size, old_view->size, sizeof view->size);
  if (lun_known(old->visible.viewport)) lun_visible_rows_arrange(&self->visible);
  self->top = old->top;
  self->filled_at = old->filled_at;
  wake(self);
  lun_reaction_refresh(self->visible.rows.factory->tree->graph, &self->reaction);
}

static bool read_item_sizes(lun_visible_rows *visible, const lun_value *options, lun_error *error) {
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    lun_value given = options[ITEM_WIDTH + axis];
    visible->item_size[axis] = NAN;
    if (given.type != LUN_NIL &&
        !(lun_parse_number(given, &visible->item_size[axis], error) &&
          (visible->item_size[axis] >= 1 || lun_expected("at least 1", given, error))))
      return LUN_FAIL_IN(error, "%s: ", option_names[ITEM_WIDTH + axis]);
  }
  return true;
}

static bool has_equal_tracks(const lun_string *tracks) {
  const lun_track_size *sizes = (const void *)tracks->text;
  for (size_t i = 0; i < tracks->size / sizeof *sizes; i++)
    if (sizes[i].fraction <= 0 || sizes[i].fraction != sizes[0].fraction) return false;
  return true;
}

// It places its rows itself, so most of what arranges the children of a box would be ignored.
static bool check_arrangement(const lun_view *view, lun_error *error) {
  static const lun_property ignored[] = {LUN_P_wrap, LUN_P_justify, LUN_P_align, LUN_P_align_content};
  const lun_props *props = view->props;
  for (size_t i = 0; i < LUN_COUNT(ignored); i++)
    if (lun_style_find(props->owner, ignored[i]) || lun_view_source(view, ignored[i]).type != LUN_NIL)
      return LUN_FAIL(error, "%s: has no effect on a virtual list", lun_properties[ignored[i]].name);
  if (props->direction >= LUN_COLUMN_REVERSE)
    return LUN_FAIL(error, "direction: a virtual list cannot be reversed; stick_to_end starts it at its end");
  bool is_sideways = lun_main_axis(props) == LUN_X;
  lun_property lanes = is_sideways ? LUN_P_rows : LUN_P_columns;
  lun_property lines = is_sideways ? LUN_P_columns : LUN_P_rows;
  if (lun_style_find(props->owner, lines) && lun_view_source(view, LUN_P_direction).type == LUN_NIL)
    return LUN_FAIL(error, "%s: a virtual list in this direction takes `%s`", lun_properties[lines].name,
                    lun_properties[lanes].name);
  const lun_string *tracks = is_sideways ? props->rows : props->columns;
  if (tracks && lun_style_find(props->owner, lanes) && !has_equal_tracks(tracks))
    return LUN_FAIL(error, "%s: those of a virtual list are equal, so give their number",
                    lun_properties[lanes].name);
  return true;
}

static bool set_up(virtual_list *self, lun_view *view, const lun_value *options, lun_error *error) {
  static const lun_reaction_class class = {sizeof(watcher), watch_source, NULL};
  lun_visible_rows *visible = &self->visible;
  lun_tree *tree = visible->rows.factory->tree;
  visible->axis = lun_main_axis(view->props);
  visible->lanes = 1;
  visible->viewport = visible->across = NAN;
  self->top.place = NAN;
  visible->hidden.list = &self->reaction;
  visible->hidden.list_trigger = &self->trigger;
  self->placer = (lun_virtual_layout){
      .arrange = arrange, .measure = measure, .scroll_to = scroll_to, .take_place = take_place};
  view->scroll->placer = &self->placer;
  if (!check_arrangement(view, error)) return false;
  self->watcher = lun_reaction_create(tree->graph, &view->extra->scope, LUN_COMPUTED, &class, LUN_NIL_VALUE);
  if (!self->watcher) return lun_out_of_memory(error);
  LUN_CONTAINER(self->watcher, watcher, reaction)->list = self;
  // With no length of its own, it takes what its neighbours leave.
  bool yields = lun_is_auto(visible->axis == LUN_X ? view->props->width : view->props->height) &&
                !lun_property_set_has(&view->props->declared, LUN_P_shrink);
  return read_item_sizes(visible, options, error) &&
         (!yields || lun_view_set(tree, view, LUN_P_shrink, lun_integer(YIELDING), error));
}

lun_view *lun_virtual_list_create(lun_factory *factory, const lun_view_request *order, lun_error *error) {
  static const lun_reaction_class class = {sizeof(virtual_list), run, dispose};
  lun_value options[OPTION_COUNT] = {0};
  lun_view *view = lun_factory_create_box(factory, LUN_KIND_SCROLL, order, option_names, options, error);
  lun_reaction *reaction = view ? lun_controller_create(factory->tree, view, &class, error) : NULL;
  if (!reaction) return NULL;
  virtual_list *self = LUN_CONTAINER(reaction, virtual_list, reaction);
  self->visible.hidden.rows = &self->visible.rows;
  bool ok = lun_rows_init(&self->visible.rows, factory, view, order, options, error) &&
            set_up(self, view, options, error);
  return lun_controller_start(factory->tree, view, ok ? reaction : NULL, error);
}
