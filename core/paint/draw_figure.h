// Lines and paths.
#pragma once

#include "paint/painter.h"

void lun_draw_figure(lun_painter *painter, lun_view *view);
void lun_figure_painter_free(lun_painter *painter);
