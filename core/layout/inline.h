// The sizes of text, and the places of the spans and other views inside it.
#pragma once

#include "layout/algorithms.h"

// Of content boxes.
float lun_text_width(lun_layout *layout, lun_view *view, lun_width_mode mode);
float lun_text_height(lun_layout *layout, lun_view *view, float inner_width);
// A span's rectangle is its part of the first line that it is on.
void lun_text_arrange(lun_layout *layout, lun_view *view);
