// Lines and paths.
#pragma once

#include "paint/painter.h"

void lun_draw_figure(lun_painter *painter, lun_view *view);
void lun_figure_painter_free(lun_painter *painter);
// What the gradients of its fill and its stroke lie over, in pixels.
lun_box lun_figure_gradient_box(const lun_painter *painter, const lun_view *view);
