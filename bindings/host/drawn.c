// Counts what the display list puts on the screen.
#include "host/ui.h"

// The quad's area once its nodes have scaled it, with nothing cut off.
static float scaled_area(const lun_display_list *list, const lun_quad *quad) {
  float area = lun_box_area(quad->rect);
  for (uint32_t index = quad->node; index; index = lun_node_at(list, index)->parent) {
    const lun_node *node = lun_node_at(list, index);
    const float *m = node->matrix;
    if (node->bits & LUN_NODE_MATRIX) area *= fabsf(m[0] * m[3] - m[1] * m[2]);
  }
  return area;
}

lun_drawn lun_count_drawn(lun_ui *ui) {
  if (!ui) return (lun_drawn){0};
  const lun_display_list *list = lun_instance_display_list(ui->instance);
  lun_drawn drawn = {0};
  for (uint32_t at = 0; at < list->order.count; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    uint32_t kind = lun_own_kind(quad);
    if (!kind) continue;
    lun_box on_screen = lun_screen_box(list, quad->node, quad->rect);
    if (lun_box_is_empty(on_screen)) continue;
    // The box on the screen is too large for a quad that is turned, or that lies on a surface.
    drawn.pixels += (uint64_t)fmaxf(fminf(lun_box_area(on_screen), scaled_area(list, quad)), 0);
    drawn.boxes += kind == LUN_QUAD_BOX;
    drawn.glyphs += kind == LUN_QUAD_GLYPH;
    drawn.images += kind == LUN_QUAD_IMAGE;
  }
  return drawn;
}
