#include "menu/obstruction.h"

#include "input/hit.h"
#include "layout/geometry.h"

static const float SMALLEST_CONTROL = 8, OVERHANG = 2;
// What restricted mods add to a scrolling menu may be this many times as large as the canvas.
static const float MOST_CANVASES = 4;

static lun_box canvas_box(const lun_view *view) { return lun_box_on_canvas(view, lun_border_box(view)); }

// What the view's ancestors let through of a box on the canvas.
static lun_box clipped(const lun_view *view, lun_box box) {
  for (const lun_view *above = view->parent; above; above = above->parent)
    if (lun_clips(above)) box = lun_box_intersection(box, canvas_box(above));
  return box;
}

// Where the view and all in it paint on the canvas.
static lun_box painted_box(const lun_view *view) {
  if (!view->props->visible || lun_box_is_empty(view->bounds)) return LUN_EMPTY_BOX;
  lun_point scrolled = lun_scrolled_by(view->parent);
  lun_box in_parent = lun_box_moved(view->bounds, -scrolled.x, -scrolled.y);
  return clipped(view, lun_box_on_canvas(view->parent, in_parent));
}

static bool meet(lun_box a, lun_box b) { return !lun_box_is_empty(lun_box_intersection(a, b)); }

typedef struct search {
  const lun_view *cover;
  lun_box box;
  bool counts_text;
} search;

static bool finds_content(const search *job, const lun_view *view) {
  if (lun_is_restricted(view->package) || !meet(painted_box(view), job->box)) return false;
  bool is_content = lun_is_control(view) || (job->counts_text && lun_has_label(view));
  if (is_content && !lun_is_inside(job->cover, view)) {
    // Its rim does not count, since a neighbour's shadow falls there.
    lun_box box = canvas_box(view);
    box = lun_box_grown(box, -lun_min(box.x1 - box.x0, box.y1 - box.y0) / 4);
    return meet(clipped(view, box), job->box);
  }
  LUN_EACH_CHILD (child, view)
    if (finds_content(job, child)) return true;
  return false;
}

static bool covers(const lun_view *cover, const lun_view *layer, bool counts_text) {
  search job = {.cover = cover, .box = painted_box(cover), .counts_text = counts_text};
  if (!finds_content(&job, layer)) return false;
  bool only_holds = cover->first_child && !lun_is_figure(cover) && !lun_catches_pointer(cover) &&
                    !cover->props->shadow && cover->props->backdrop_blur == 0;
  if (!only_holds) return true;
  LUN_EACH_CHILD (child, cover)
    if (covers(child, layer, counts_text)) return true;
  return false;
}

bool lun_obscures(const lun_view *cover, const lun_view *layer) { return covers(cover, layer, true); }

// By layout alone, so that an entrance which slides the menu in makes no difference.
static bool is_out_of_reach(const lun_view *control, const lun_view *layer) {
  if (lun_min(control->size[LUN_X], control->size[LUN_Y]) < SMALLEST_CONTROL) return true;
  if (control->size[LUN_X] > layer->size[LUN_X] || control->size[LUN_Y] > layer->size[LUN_Y]) return true;
  lun_box box = lun_border_box(control);
  for (const lun_view *view = control; view != layer; view = view->parent) {
    const lun_view *parent = view->parent;
    box = lun_box_moved(box, view->position[LUN_X], view->position[LUN_Y]);
    if (parent->kind == LUN_KIND_SCROLL) {
      // The player can scroll to it, if the scroll view can be reached and has room for it.
      if (parent->size[LUN_Y] + OVERHANG < control->size[LUN_Y] || parent->size[LUN_X] < SMALLEST_CONTROL)
        return true;
      box = lun_border_box(parent);
    } else if (parent == layer || lun_clips(parent)) {
      if (!lun_box_covers(lun_box_grown(lun_border_box(parent), OVERHANG), box)) return true;
    }
  }
  return false;
}

static bool misses_clicks(lun_tree *tree, lun_view *control, lun_view *layer) {
  lun_box box = canvas_box(control);
  lun_point centre = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
  lun_box shown = lun_box_intersection(clipped(control, box), lun_border_box(layer));
  if (!lun_box_contains(lun_box_grown(shown, -SMALLEST_CONTROL / 2), centre)) return false;
  return !lun_is_inside(lun_hit_test(tree, layer, centre), control);
}

uint32_t lun_count_obstructions(lun_tree *tree, lun_view *layer) {
  uint32_t count = 0;
  float added_length = 0;
  for (lun_view *view = layer->first_child; view;) {
    bool is_added = lun_is_restricted(view->package);
    bool is_shown = view->props->visible && !lun_is_leaving(view);
    if (is_added && view->props->visible) {
      count += covers(view, layer, false);
      added_length = lun_max(added_length, view->position[LUN_Y] + view->size[LUN_Y]);
    } else if (is_shown && lun_is_control(view)) {
      count += is_out_of_reach(view, layer) || misses_clicks(tree, view, layer);
    }
    view = is_added || !is_shown ? lun_after_subtree(layer, view) : lun_after(layer, view);
  }
  return count + (added_length > MOST_CANVASES * layer->size[LUN_Y]);
}
