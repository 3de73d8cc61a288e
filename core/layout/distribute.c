// Alignment, which is the same for flex and grid.
#include "layout/algorithms.h"

lun_spacing lun_distribute(int alignment, float spare, uint32_t count, bool reversed) {
  float n = (float)count;
  switch (alignment) {
  case LUN_END: return (lun_spacing){spare, 0};
  case LUN_CENTER: return (lun_spacing){spare / 2, 0};
  case LUN_SPACE_BETWEEN: return (lun_spacing){0, count > 1 && spare > 0 ? spare / (n - 1) : 0};
  // On overflow these two keep the top or left edge in view.
  case LUN_SPACE_AROUND:
    return spare > 0 ? (lun_spacing){spare / n / 2, spare / n} : (lun_spacing){reversed ? spare : 0, 0};
  case LUN_SPACE_EVENLY:
    return spare > 0 ? (lun_spacing){spare / (n + 1), spare / (n + 1)}
                     : (lun_spacing){reversed ? spare : 0, 0};
  default: return (lun_spacing){0, 0};
  }
}

float lun_align_in(const lun_props *props, int axis, int alignment, float spare) {
  float margin = lun_margin(props, axis, 0);
  int auto_margins = lun_auto_margins(props, axis);
  if (auto_margins)
    return margin + (lun_margin_is_auto(props, axis, 0) ? lun_max(spare, 0) / (float)auto_margins : 0);
  return margin + lun_room_before(alignment, spare);
}

float lun_relative_shift(const lun_view *container, const lun_props *props, int axis, float base) {
  float start = lun_length_in(axis == LUN_X ? lun_inset_across(container, props, 0) : props->top, base);
  if (lun_known(start)) return start;
  float end = lun_length_in(axis == LUN_X ? lun_inset_across(container, props, 1) : props->bottom, base);
  return lun_known(end) ? -end : 0;
}
