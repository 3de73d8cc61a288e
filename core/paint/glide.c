#include "paint/glide.h"

#include "view/dirty.h"

void lun_glide_damage(lun_painter *painter, uint32_t parent, lun_box box) {
  if (lun_box_is_empty(box)) return;
  lun_display_list *list = &painter->list;
  lun_add_damage(list, parent, lun_screen_box(list, parent, lun_box_scaled(box, painter->scale)));
}

bool lun_glide_recolor(lun_painter *painter, lun_view *view, lun_color old_color) {
  const lun_props *props = view->props;
  lun_color color = props->background.color;
  if (color == old_color || !lun_is_painted(view)) return false;
  // The box has a quad only while it can be seen, and that comes after those of its effects and shadows.
  bool keeps_quad = lun_alpha(color) && lun_alpha(old_color) && !lun_box_is_empty(lun_border_box(view));
  // Its shadows are told whether it is opaque.
  if (props->shadow && (lun_alpha(color) == UINT8_MAX) != (lun_alpha(old_color) == UINT8_MAX))
    keeps_quad = false;
  uint32_t index = lun_paint_of(view)->first_quad;
  uint32_t end = index + lun_paint_of(view)->quad_count;
  while (index < end && lun_own_kind(lun_quad_at(&painter->list, index)) != LUN_QUAD_BOX) index++;
  if (!keeps_quad || index == end || lun_is_figure(view)) {
    lun_mark_dirty(painter->tree, view, LUN_DIRTY_PAINT);
    return false;
  }
  lun_quad_at(&painter->list, index)->color = color;
  lun_stream_mark(&painter->list.quads, index);
  painter->bytes += sizeof(lun_quad);
  return true;
}
