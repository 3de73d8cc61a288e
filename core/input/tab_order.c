#include "input/tab_order.h"

#include "input/focus.h"
#include "layout/geometry.h"
#include "template/rows.h"

static bool has_role(const lun_view *view, const char *role) {
  return view->props->role && lun_string_is(view->props->role, role);
}

// Edits and ranges keep some arrows for themselves, so only Tab is sure to reach what stands beside them.
static bool needs_tab(const lun_view *view) {
  if (view->props->tab_visits_rows || view->props->tab_index > 0) return true;
  return view->kind == LUN_KIND_EDIT || has_role(view, "slider") || has_role(view, "stepper");
}

bool lun_is_one_tab_stop(lun_view *view) {
  if (!lun_rows_of(view)) return false;
  for (const lun_view *above = view->parent; above; above = above->parent)
    if (above->props->tab_visits_rows) return false;
  LUN_EACH_BELOW (each, view)
    if (needs_tab(each)) return false;
  return true;
}

void lun_remember_tab_stop(const lun_view *control) {
  for (const lun_view *view = control->parent; view; view = view->parent) {
    lun_rows *rows = lun_rows_of(view);
    if (rows) rows->tab_stop = lun_handle_of(control);
  }
}

// The control that the focus was last on, or else the first or the last. NULL if Tab visits none.
static lun_view *entrance_of(lun_view *list, bool forward) {
  lun_handle remembered = lun_rows_of(list)->tab_stop;
  bool is_virtual = lun_virtual_layout_of(list) != NULL;
  lun_box shown = lun_canvas_rect(list);
  lun_view *entrance = NULL;
  for (lun_view *view = lun_next_control(list, list); view; view = lun_next_control(list, view)) {
    if (view->props->tab_index < 0) continue;
    if (lun_handle_of(view) == remembered) return view;
    // A virtual list holds a line beyond each end of what it shows, and entering there would scroll it.
    bool is_spare = is_virtual && !lun_box_overlaps(lun_canvas_rect(view), shown);
    if (!is_spare && (!entrance || !forward)) entrance = view;
  }
  return entrance;
}

typedef struct search {
  lun_view *focus;
  bool forward, skips_rows;
  bool is_past_focus;
  lun_focus_choice best;
} search;

// Tab goes by this, then in document order.
static float rank_of(const lun_view *view) {
  return view->props->tab_index > 0 ? view->props->tab_index : INFINITY;
}

static bool follows_focus(const search *job, float rank) {
  float focus_rank = rank_of(job->focus);
  return rank != focus_rank ? rank > focus_rank : job->is_past_focus;
}

// Stops are offered in document order.
static void offer(search *job, lun_view *stop) {
  job->is_past_focus |= stop == job->focus;
  if (stop->props->tab_index < 0) return;
  float rank = rank_of(stop);
  bool is_on_the_way = job->focus && stop != job->focus && follows_focus(job, rank) == job->forward;
  lun_view **slot = is_on_the_way ? &job->best.next : &job->best.wrapped;
  if (!*slot || (job->forward ? rank < rank_of(*slot) : rank >= rank_of(*slot))) *slot = stop;
}

static void visit(search *job, lun_view *view) {
  if (!view->props->visible || view->state & LUN_DISABLED || lun_is_leaving(view)) return;
  if (view->props->focusable) offer(job, view);
  if (job->skips_rows && view->extra && lun_is_one_tab_stop(view)) {
    bool holds_focus = view != job->focus && lun_is_inside(job->focus, view);
    lun_view *stop = holds_focus ? job->focus : entrance_of(view, job->forward);
    if (stop) offer(job, stop);
    return;
  }
  LUN_EACH_CHILD (child, view) visit(job, child);
}

lun_focus_choice lun_next_tab_stop(lun_view *range, lun_view *focus, bool forward, bool skips_rows) {
  search job = {.focus = focus, .forward = forward, .skips_rows = skips_rows};
  if (range) visit(&job, range);
  return job.best;
}
