#include "input/nearest.h"

#include "input/focus.h"
#include "layout/geometry.h"

static const float TOLERANCE = 0.5F;
// What a control's score is raised by, for being out of line and for lying outside the focus's scroll view.
static const double OUT_OF_LINE = 100, OUT_OF_PANE = 1e5;

// Seen so that the movement goes towards greater x. All boxes in this file are turned so.
static lun_box facing(lun_box box, lun_heading heading) {
  if (heading.axis == LUN_Y) box = (lun_box){box.y0, box.x0, box.y1, box.x1};
  return heading.forward ? box : (lun_box){-box.x1, box.y0, -box.x0, box.y1};
}

lun_box lun_navigation_rect(const lun_view *view) {
  for (const lun_view *above = view->parent; above; above = above->parent)
    if (lun_is_tilted(above->props)) return lun_box_on_canvas(view, lun_border_box(view));
  return lun_canvas_rect(view);
}

static lun_box box_of(const lun_view *view, lun_heading heading) {
  return facing(lun_navigation_rect(view), heading);
}

// Where the content of the last control's ancestors starts on the canvas, from its parent outwards. The next
// control shares most of them, and so is saved the walk to the root.
enum { CACHED_LEVELS = 4 };
typedef struct origin_cache {
  const lun_view *views[CACHED_LEVELS];
  lun_point origins[CACHED_LEVELS];
} origin_cache;

// Its x is NAN inside a tilted view, where an origin is not enough.
static lun_point content_origin(origin_cache *cache, int level, const lun_view *view) {
  if (!view) return (lun_point){0, 0};
  if (cache->views[level] == view) return cache->origins[level];
  lun_point outer = content_origin(cache, level + 1 < CACHED_LEVELS ? level + 1 : level, view->parent);
  lun_point scrolled = lun_scrolled_by(view);
  cache->views[level] = view;
  cache->origins[level] =
      (lun_point){outer.x + view->position[LUN_X] - scrolled.x, outer.y + view->position[LUN_Y] - scrolled.y};
  if (lun_is_tilted(view->props)) cache->origins[level].x = NAN;
  return cache->origins[level];
}

static inline lun_box cached_box_of(origin_cache *cache, const lun_view *view, lun_heading heading) {
  lun_point origin = content_origin(cache, 0, view->parent);
  if (isnan(origin.x)) return box_of(view, heading);
  float x = origin.x + view->position[LUN_X];
  float y = origin.y + view->position[LUN_Y];
  return facing((lun_box){x, y, x + view->size[LUN_X], y + view->size[LUN_Y]}, heading);
}

// The gap between them across the movement, which is negative if they are in line.
static float gap_aside(lun_box from, lun_box to) { return lun_max(to.y0 - from.y1, from.y0 - to.y1); }

// It breaks ties in favour of what is centred.
static float skew(lun_box from, lun_box to) { return fabsf(to.y0 + to.y1 - from.y0 - from.y1) / 1000; }

static bool is_ahead(lun_box from, lun_box to) {
  return (to.x0 + to.x1) / 2 > from.x1 && to.x0 > (from.x0 + from.x1) / 2;
}

static bool ends_before(lun_box first, lun_box second) { return first.x1 <= second.x0 + TOLERANCE; }

static bool share_a_row(lun_box a, lun_box b) { return !ends_before(a, b) && !ends_before(b, a); }

// The nearest row wins, and within it the control that is least aside.
static double row_score(lun_box from, lun_box to) {
  return to.x0 + skew(from, to) + gap_aside(from, to) / 20.0;
}

// Rows that are scrolled out of sight must not compete with what is drawn in their place.
static bool is_reachable(const lun_view *view, const lun_view *focus) {
  for (const lun_view *pane = view->parent; pane; pane = pane->parent) {
    if (pane->kind != LUN_KIND_SCROLL || lun_is_inside(focus, pane)) continue;
    if (!lun_box_overlaps(lun_canvas_rect(view), lun_canvas_rect(pane))) return false;
  }
  return true;
}

typedef struct best {
  lun_view *view;
  double score; // the lowest so far
} best;

static const best NONE_YET = {.score = INFINITY};

static inline void offer(best *so_far, lun_view *view, double score, const lun_view *focus) {
  if (score < so_far->score && is_reachable(view, focus)) *so_far = (best){.view = view, .score = score};
}

static lun_view *common_ancestor(lun_view *view, const lun_view *other) {
  while (!lun_is_inside(other, view)) view = view->parent;
  return view;
}

// The ancestor's child that holds the view; or the view, if it is the ancestor.
static lun_view *branch_of(lun_view *view, const lun_view *ancestor) {
  while (view != ancestor && view->parent != ancestor) view = view->parent;
  return view;
}

static bool stand_side_by_side(lun_view *a, lun_view *b, lun_heading heading) {
  return share_a_row(box_of(lun_box_view(a), heading), box_of(lun_box_view(b), heading));
}

// Whether the two are in containers that stand side by side, each of which has rows of its own.
static bool are_in_other_columns(lun_view *a, lun_view *b, lun_heading heading) {
  const lun_view *ancestor = common_ancestor(a, b);
  return stand_side_by_side(branch_of(a, ancestor), branch_of(b, ancestor), heading);
}

// In a grid with several controls to a row, the focus keeps to its column past a cell that is disabled.
static bool keeps_its_column(lun_view *holder, lun_view *focus, lun_heading heading) {
  bool is_grid = holder->props->layout == LUN_GRID || lun_virtual_layout_of(holder);
  if (!is_grid || holder == focus) return false;
  lun_view *own = branch_of(focus, holder);
  lun_view *cell = own;
  while (cell != holder->first_child && stand_side_by_side(cell->previous, own, heading))
    cell = cell->previous;
  for (; cell && stand_side_by_side(cell, own, heading); cell = cell->next)
    if (cell != own && lun_next_control(cell, NULL)) return true;
  return false;
}

static bool is_in_skipped_row(lun_view *view, lun_view *focus, lun_view *in_line, lun_heading heading) {
  if (!ends_before(box_of(view, heading), box_of(in_line, heading))) return false;
  return !are_in_other_columns(view, focus, heading) && !are_in_other_columns(view, in_line, heading);
}

// The control of the first row that a move from `focus` to `in_line` would skip, or else `in_line`. It is
// most often `nearest`, which has the best row score of all.
static lun_view *first_row_between(lun_view *focus, lun_view *in_line, lun_view *nearest,
                                   lun_heading heading) {
  lun_view *holder = common_ancestor(in_line, focus);
  if (keeps_its_column(holder, focus, heading)) return in_line;
  if (lun_is_inside(nearest, holder) && is_in_skipped_row(nearest, focus, in_line, heading)) return nearest;
  lun_box from = box_of(focus, heading);
  lun_box end = box_of(in_line, heading);
  best row = NONE_YET;
  origin_cache cache = {0};
  for (lun_view *view = lun_next_control(holder, holder); view; view = lun_next_control(holder, view)) {
    lun_box to = cached_box_of(&cache, view, heading);
    if (!ends_before(to, end) || !is_ahead(from, to)) continue;
    if (is_in_skipped_row(view, focus, in_line, heading)) offer(&row, view, row_score(from, to), focus);
  }
  return row.view ? row.view : in_line;
}

static lun_focus_choice choose_by_place(lun_view *range, lun_view *focus, lun_box start,
                                        lun_heading heading) {
  const lun_view *pane = focus;
  while (pane && pane->kind != LUN_KIND_SCROLL) pane = pane->parent;
  lun_box from = facing(start, heading);
  best next = NONE_YET;
  best next_row = NONE_YET;
  best wrapped = NONE_YET;
  float first_end = INFINITY; // of all that is ahead
  origin_cache cache = {0};
  for (lun_view *view = lun_next_control(range, NULL); view; view = lun_next_control(range, view)) {
    if (view == focus) continue;
    lun_box to = cached_box_of(&cache, view, heading);
    float aside = gap_aside(from, to);
    bool is_in_line = aside < -TOLERANCE;
    double score = to.x0 + skew(from, to) + (is_in_line ? 0 : 4.0 * aside + OUT_OF_LINE);
    if (is_ahead(from, to)) {
      first_end = lun_min(first_end, to.x1);
      if (score >= next.score && row_score(from, to) >= next_row.score) continue;
      double penalty = pane && !lun_is_inside(view, pane) ? OUT_OF_PANE : 0;
      offer(&next, view, score + penalty, focus);
      offer(&next_row, view, row_score(from, to) + penalty, focus);
    } else if (is_in_line && ends_before(to, from)) {
      offer(&wrapped, view, score, focus);
    }
  }
  lun_focus_choice choice = {.next = next.view, .wrapped = wrapped.view};
  if (heading.axis == LUN_X || !next.view) return choice;

  // Screens are read in rows, and one that is skipped looks broken.
  lun_box to = box_of(next.view, heading);
  if (gap_aside(from, to) >= -TOLERANCE)
    choice.next = next_row.view;
  else if (focus && first_end <= to.x0 + TOLERANCE)
    choice.next = first_row_between(focus, next.view, next_row.view, heading);
  return choice;
}

// Whether, on each axis, the page shows half of the box or is half filled by it.
static bool is_mostly_on(lun_box page, lun_box box) {
  float width = lun_min(box.x1, page.x1) - lun_max(box.x0, page.x0);
  float height = lun_min(box.y1, page.y1) - lun_max(box.y0, page.y0);
  return 2 * width >= lun_min(box.x1 - box.x0, page.x1 - page.x0) &&
         2 * height >= lun_min(box.y1 - box.y0, page.y1 - page.y0);
}

// The control that the pane mostly shows and that is nearest to the view; or the view, if there is none.
static lun_view *nearest_on_page(lun_view *pane, lun_view *view, const lun_view *focus) {
  lun_box page = lun_canvas_rect(pane);
  lun_box goal = lun_canvas_rect(view);
  if (is_mostly_on(page, goal)) return view;
  best nearest = NONE_YET;
  for (lun_view *each = lun_next_control(pane, pane); each; each = lun_next_control(pane, each)) {
    lun_box to = lun_canvas_rect(each);
    float distance = hypotf(to.x0 + to.x1 - goal.x0 - goal.x1, to.y0 + to.y1 - goal.y0 - goal.y1);
    if (is_mostly_on(page, to)) offer(&nearest, each, distance, focus);
  }
  return nearest.view ? nearest.view : view;
}

// To enter a scroll view at a control that only peeps in would scroll it, and further on each return.
static lun_view *entry_for(lun_view *view, const lun_view *focus, const lun_view *range) {
  for (lun_view *pane = view; pane && pane != range && !lun_is_inside(focus, pane); pane = pane->parent)
    if (pane != view && pane->kind == LUN_KIND_SCROLL) view = nearest_on_page(pane, view, focus);
  return view;
}

lun_focus_choice lun_nearest_control(lun_view *range, lun_view *focus, lun_box start, lun_heading heading) {
  lun_focus_choice choice = choose_by_place(range, focus, start, heading);
  if (choice.next)
    choice.next = entry_for(choice.next, focus, range);
  else
    choice.wrapped = entry_for(choice.wrapped, focus, range);
  return choice;
}

lun_view *lun_control_on_page(lun_view *pane, const lun_view *focus, lun_box goal, lun_heading heading) {
  lun_box page = box_of(pane, heading);
  lun_box from = box_of(focus, heading);
  bool is_focus_in_sight = focus != pane && lun_box_overlaps(from, page);
  goal = facing(goal, heading);
  float middle = lun_clamp((goal.x0 + goal.x1) / 2, page.x0, page.x1);
  best nearest = NONE_YET;
  for (lun_view *view = lun_next_control(pane, pane); view; view = lun_next_control(pane, view)) {
    lun_box to = box_of(view, heading);
    if (!lun_box_overlaps(to, page) || (is_focus_in_sight && !is_ahead(from, to))) continue;
    float along = fabsf((to.x0 + to.x1) / 2 - middle);
    offer(&nearest, view, along + lun_max(gap_aside(goal, to), 0) / 20 + skew(goal, to), focus);
  }
  return nearest.view;
}
