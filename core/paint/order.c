#include "paint/order.h"

#include "layout/geometry.h"
#include "paint/painted_children.h"
#include "paint/records.h"

enum { CHILDREN_BETWEEN_GAPS = 8, CHEAP_TO_OVERDRAW = 64, LONG_GAP = 16, ENTRIES_A_UNIT_OF_WORK = 16 };

// Of a view's painted children.
typedef struct spans {
  uint32_t count, total, longest;
} spans;

static inline void add_span(spans *all, const lun_view *child) {
  all->count++;
  all->total += lun_paint_of(child)->order_span;
  if (lun_paint_of(child)->order_span > all->longest) all->longest = lun_paint_of(child)->order_span;
}

static inline spans spans_in(const lun_view *view) {
  spans all = {0, 0, 0};
  if (!lun_index_of(view)) {
    LUN_EACH_CHILD (child, view)
      if (lun_is_painted(child)) add_span(&all, child);
    return all;
  }
  lun_child_cursor cursor = lun_painted_children(view);
  for (const lun_view *child = lun_next_painted_child(&cursor); child;
       child = lun_next_painted_child(&cursor))
    add_span(&all, child);
  return all;
}

bool lun_order_reserve(lun_painter *painter, lun_view *view, bool fresh) {
  lun_paint_state *record = lun_paint_of(view);
  spans children = view->first_child ? spans_in(view) : (spans){0, 0, 0};
  uint32_t needed = children.total + record->quad_count;
  record->flags |= LUN_REORDER;
  bool fits = !fresh && needed <= record->order_span && needed * 4 + 64 >= record->order_span;
  // Children that come at one end and go at the other must all be moved back whenever the slack runs out.
  bool is_queue = !fresh && view->kind == LUN_KIND_SCROLL && children.count > CHILDREN_BETWEEN_GAPS;
  if (is_queue) fits &= needed + (needed - children.longest) / 2 <= record->order_span;
  if (fits && LUN_PUSH(&painter->tree->env->heap, painter->reordered, view)) return false;
  // The longest child has slack of its own. More for that would multiply with each level of a deep tree.
  uint32_t others = needed - children.longest;
  uint32_t slack = children.count > CHILDREN_BETWEEN_GAPS ? others / 4 : 0;
  if (!fresh) slack = others / 2 + 2; // it has changed size once, and so may again
  if (is_queue) slack = 2 * others;
  // A short label keeps room for all that its block can hold.
  if (lun_has_label(view) && needed < 16)
    slack += lun_quads_in_class(record->quad_class) - record->quad_count;
  record->order_span = needed + slack;
  record->flags |= LUN_NEW_SPAN;
  return true;
}

static bool is_gap(const uint32_t *order, uint32_t count) {
  return !order[0] && memcmp(order, order + 1, (count - 1) * sizeof *order) == 0;
}

// The caller includes the changes in the stream's range.
static LUN_ALWAYS_INLINE void put_entries(lun_painter *painter, uint32_t at, uint32_t count,
                                          uint32_t first_quad, uint32_t step) {
  lun_stream *stream = &painter->list.order;
  assert(at + count <= stream->count);
  uint32_t *order = stream->items;
  for (uint32_t i = at, quad = first_quad; i < at + count; i++, quad += step) {
    if (order[i] == quad) continue;
    order[i] = quad;
    stream->changed[i / 64] |= (uint64_t)1 << i % 64;
    painter->bytes += sizeof *order;
  }
}

// Most of a gap is usually a gap already, so it is halved until the parts that hold quads are found.
static void put_gap(lun_painter *painter, uint32_t at, uint32_t count) {
  if (count <= LONG_GAP) {
    put_entries(painter, at, count, 0, 0);
  } else if (!is_gap((const uint32_t *)painter->list.order.items + at, count)) {
    put_gap(painter, at, count / 2);
    put_gap(painter, at + count / 2, count - count / 2);
  }
}

static LUN_ALWAYS_INLINE void write(lun_painter *painter, lun_view *view, uint32_t start);

// A child stays where it is if everything after it still fits; `end` is where the children's room ends.
static LUN_NOINLINE uint32_t write_children(lun_painter *painter, lun_view *view, uint32_t pen, uint32_t end,
                                            bool spread) {
  spans children = spans_in(view);
  uint32_t remaining = children.total;
  uint32_t passed = 0;
  bool has_gaps = spread && children.count > CHILDREN_BETWEEN_GAPS;
  uint32_t gap = has_gaps ? (end - pen - remaining) / (children.count / CHILDREN_BETWEEN_GAPS + 1) : 0;
  lun_child_cursor cursor = lun_painted_children(view);
  for (lun_view *child = lun_next_painted_child(&cursor); child;
       child = lun_next_painted_child(&cursor), passed++) {
    uint32_t start = lun_paint_of(child)->order_start;
    if (start < pen || start > end - remaining)
      start = passed && passed % CHILDREN_BETWEEN_GAPS == 0 && pen + gap <= end - remaining ? pen + gap : pen;
    if (start > pen) put_gap(painter, pen, start - pen);
    if (start != lun_paint_of(child)->order_start || lun_paint_of(child)->flags & LUN_REORDER)
      write(painter, child, start);
    pen = start + lun_paint_of(child)->order_span;
    remaining -= lun_paint_of(child)->order_span;
  }
  return pen;
}

static LUN_ALWAYS_INLINE void write(lun_painter *painter, lun_view *view, uint32_t start) {
  lun_paint_state *record = lun_paint_of(view);
  lun_prefetch_later_views(view);
  lun_package *payer =
      lun_cost_enter(&painter->tree->cost, view, 1 + record->order_span / ENTRIES_A_UNIT_OF_WORK);
  uint32_t below = record->quad_count - record->overlay_count;
  uint32_t end = start + record->order_span - record->overlay_count;
  put_entries(painter, start, below, record->first_quad, 1);
  uint32_t pen = start + below;
  if (view->first_child)
    pen =
        write_children(painter, view, pen, end, record->flags & LUN_NEW_SPAN || start != record->order_start);
  assert(pen <= end);
  if (pen < end) put_gap(painter, pen, end - pen);
  put_entries(painter, end, record->overlay_count, record->first_quad + below, 1);
  record->order_start = start;
  record->flags &= ~(LUN_REORDER | LUN_NEW_SPAN);
  lun_cost_leave(&painter->tree->cost, payer);
}

static void write_subtree(lun_painter *painter, lun_view *root, uint32_t start) {
  size_t bytes_before = painter->bytes;
  write(painter, root, start);
  if (painter->bytes != bytes_before)
    lun_stream_include(&painter->list.order, start, start + lun_paint_of(root)->order_span - 1);
}

bool lun_order_write(lun_painter *painter) {
  lun_view *canvas = painter->tree->canvas;
  lun_stream *order = &painter->list.order;
  bool painted = lun_is_painted(canvas);
  bool ok =
      lun_stream_resize(&painter->tree->env->heap, order, painted ? lun_paint_of(canvas)->order_span : 0);
  if (!ok) order->count = painter->reordered.count = 0;
  if (ok && lun_paint_of(canvas)->flags & LUN_REORDER) write_subtree(painter, canvas, 0);
  // Last first, which puts ancestors before their descendants.
  while (painter->reordered.count) {
    lun_view *view = painter->reordered.items[--painter->reordered.count];
    if (lun_paint_of(view)->flags & LUN_REORDER)
      write_subtree(painter, view, lun_paint_of(view)->order_start);
  }
  return ok;
}

// Runs come in order. When there are too many, the two nearest become one.
static void add_run(lun_damage *damage, uint32_t first, uint32_t count) {
  if (!count) return;
  lun_run *runs = damage->runs;
  lun_run *last = damage->run_count ? &runs[damage->run_count - 1] : NULL;
  _Static_assert(LUN_DAMAGE_RUNS == 2, "this compares the one gap with the new one");
  bool full = damage->run_count == LUN_DAMAGE_RUNS;
  if (last && first - last->end <= (full ? runs[1].first - runs[0].end : CHEAP_TO_OVERDRAW)) {
    last->end = first + count;
    return;
  }
  if (full) {
    runs[0].end = runs[1].end;
    damage->run_count--;
  }
  runs[damage->run_count++] = (lun_run){first, first + count};
}

static void find_runs(lun_damage *damage, const lun_view *view, lun_box visible) {
  const lun_paint_state *record = lun_paint_of(view);
  if (!lun_is_painted(view) || !lun_box_overlaps(record->bounds, visible)) return;
  if (view->props->layer || lun_may_have_effects(view->props) || record->order_span <= CHEAP_TO_OVERDRAW ||
      lun_box_covers(visible, record->bounds)) {
    add_run(damage, record->order_start, record->order_span);
    return;
  }
  add_run(damage, record->order_start, record->quad_count - record->overlay_count);
  // Scrolling is rounded to pixels on its way to the screen.
  visible =
      lun_box_grown(lun_visible_content(view, lun_local_transform(view), visible), lun_clips(view) ? 2 : 0);
  lun_child_cursor cursor = lun_children_in(view, visible);
  for (const lun_view *child = lun_child_from_back(&cursor); child; child = lun_child_from_back(&cursor))
    find_runs(damage, child, visible);
  add_run(damage, record->order_start + record->order_span - record->overlay_count, record->overlay_count);
}

void lun_order_find_damage(lun_painter *painter) {
  lun_spread_damage(&painter->list);
  for (lun_damage *damage = painter->list.damage; damage < painter->list.damage + painter->list.damage_count;
       damage++) {
    damage->run_count = 0;
    find_runs(damage, painter->tree->canvas,
              lun_box_scaled(lun_box_grown(damage->rect, 2), 1 / painter->scale));
  }
}
