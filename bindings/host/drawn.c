// Counts what the display list puts on the screen.
#include "host/ui.h"

lun_drawn lun_count_drawn(lun_ui *ui) {
  if (!ui) return (lun_drawn){0};
  const lun_display_list *list = lun_instance_display_list(ui->instance);
  lun_drawn drawn = {0};
  for (uint32_t at = 0; at < list->order.count; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    uint32_t kind = lun_own_kind(quad);
    if (!kind || lun_box_is_empty(lun_screen_box(list, quad->node, quad->rect))) continue;
    drawn.boxes += kind == LUN_QUAD_BOX;
    drawn.glyphs += kind == LUN_QUAD_GLYPH;
    drawn.images += kind == LUN_QUAD_IMAGE;
  }
  return drawn;
}
