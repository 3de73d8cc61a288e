#include "paint/redraw.h"

#include "paint/brush.h"

// Its quads follow from its props, its size and its sprite.
static bool is_copyable(const lun_view *view) {
  return !lun_has_label(view) && view->kind != LUN_KIND_SCROLL && view->kind != LUN_KIND_LINE &&
         view->props->owner->refs > 1 && !view->props->layer;
}

static bool looks_like(const lun_view *view, const lun_view *model) {
  return view->props == model->props && view->size[LUN_X] == model->size[LUN_X] &&
         view->size[LUN_Y] == model->size[LUN_Y] && view->sprite == model->sprite &&
         view->frame == model->frame && !view->first_child == !model->first_child &&
         view->paint.zoom_step == model->paint.zoom_step;
}

static void copy_quads(lun_painter *painter, const lun_view *view, const lun_view *model) {
  uint32_t count = model->paint.quad_count;
  painter->quads.count = LUN_RESERVE(&painter->tree->env->heap, painter->quads, count) ? count : 0;
  for (uint32_t i = 0; i < painter->quads.count; i++) {
    painter->quads.items[i] = *lun_quad_at(&painter->list, model->paint.first_quad + i);
    painter->quads.items[i].node = view->paint.node;
  }
}

bool lun_redraw(lun_painter *painter, lun_view *view, bool *reorder) {
  if (is_copyable(view)) {
    lun_paint_model *model =
        &painter->models[(uint64_t)(uintptr_t)view->props * 0x9e3779b97f4a7c15U >> (64 - LUN_MODEL_BITS)];
    if (model->pass == painter->pass && looks_like(view, model->view)) {
      copy_quads(painter, view, model->view);
      return lun_records_store(painter, view, 0, reorder);
    }
    *model = (lun_paint_model){view, painter->pass};
  }
  return lun_records_store(painter, view, lun_draw_view(painter, view), reorder);
}
