// An edit's visible lines, with its selection, composition and caret.
#include "paint/draw_marking.h"

#include "label/edit.h"
#include "layout/edit_scroll.h"
#include "layout/geometry.h"

static const float BAR_WIDTH = 4, BAR_INSET = 2, SHORTEST_THUMB = 16;

// In order.
static lun_selection shown_range(lun_tree *tree, const lun_view *view, lun_selection range,
                                 bool is_composed) {
  uint32_t (*convert)(lun_tree *, const lun_view *, uint32_t) =
      is_composed ? lun_edit_composed_to_shown : lun_edit_to_shown;
  return (lun_selection){convert(tree, view, lun_selection_start(range)),
                         convert(tree, view, lun_selection_end(range))};
}

static void mark_selection(lun_text_drawing *job, const lun_view *view) {
  lun_tree *tree = job->painter->tree;
  const lun_props *props = view->props;
  const lun_edit *edit = view->edit;
  if (edit->composition) {
    lun_color color = job->block->text.style->ink.color;
    lun_mark_range(
        job,
        (lun_marking){shown_range(tree, view, (lun_selection){0, edit->composition->size}, true), color, 1});
    lun_mark_range(job, (lun_marking){shown_range(tree, view, edit->marked, true), color, 2});
    return;
  }
  bool active = view->state & LUN_FOCUS;
  lun_selection range = shown_range(tree, view, edit->editor.selection, false);
  lun_mark_range(job,
                 (lun_marking){range, active ? props->selection_color : props->inactive_selection_color, 0});
  job->color = active ? props->selection_text_color : props->inactive_selection_text_color;
  if (lun_alpha(job->color)) job->recolored = range;
}

static void draw_caret(const lun_text_drawing *job, lun_view *view) {
  float scale = job->painter->scale;
  lun_box caret = lun_box_moved(lun_edit_caret_box(job->painter->tree, view), -job->origin.x, -job->origin.y);
  caret.x1 = caret.x0 + lun_max(lun_floor(view->props->caret_width * scale), 1) / scale;
  lun_draw_bar(job, caret, view->props->caret_color, 0);
}

// The thumb only shows how far the text is scrolled. It cannot be dragged.
static void draw_thumb(lun_text_drawing job, lun_view *view) {
  lun_box range = lun_edit_scroll_range(job.painter->tree, view);
  lun_box box = lun_content_box(view);
  float track = box.y1 - box.y0;
  float travel = range.y1 - range.y0;
  float right = lun_padding_box(view).x1 - BAR_INSET;
  if (travel <= 0 || track <= 0) return;
  float length = lun_clamp(track * track / (track + travel), lun_min(SHORTEST_THUMB, track / 2), track);
  float top = box.y0 + (track - length) * (view->edit->scroll.y - range.y0) / travel;
  job.node = lun_paint_of(view)->node;
  job.origin = (lun_point){0, 0};
  lun_draw_bar(&job, (lun_box){right - BAR_WIDTH, top, right, top + length}, view->props->scrollbar_color,
               BAR_WIDTH / 2);
}

void lun_draw_edit(lun_painter *painter, lun_view *view) {
  const lun_block *block = lun_fitted_text(painter->tree, view);
  if (!block) return;
  const lun_props *props = view->props;
  lun_box box = lun_content_box(view);
  lun_point scroll = view->edit->scroll;
  lun_text_drawing job = {.painter = painter,
                          .view = view,
                          .block = block,
                          .node = lun_content_node(view),
                          .origin = {box.x0, box.y0},
                          .visible = LUN_ENDLESS_BOX,
                          .revealed = {.whole = UINT32_MAX, .fading = UINT32_MAX}};
  if (props->clip)
    job.visible = lun_box_grown(lun_box_moved(lun_border_box(view), scroll.x - box.x0, scroll.y - box.y0),
                                lun_block_reach(block));
  if (lun_shows_placeholder(view)) {
    job.recolored.caret = UINT32_MAX;
    job.color = props->placeholder_color;
  } else
    mark_selection(&job, view);
  lun_draw_lines(&job);
  if (view->edit->shows_caret && props->caret_visible) draw_caret(&job, view);
  draw_thumb(job, view);
}
