// A picture that can be drawn at any size: what an SVG file or a colour glyph is read into. Drawing it
// changes nothing in it, so any thread with a heap of its own may do that.
#pragma once

#include "image/bitmap.h"
#include "vector/composite.h"
#include "vector/scan_converter.h"
#include "vector/shading.h"

typedef enum lun_command_kind {
  LUN_COMMAND_FILL,
  LUN_COMMAND_STROKE,
  LUN_COMMAND_PUSH, // what follows goes into a new, clear layer
  LUN_COMMAND_POP   // combines that layer with the one below
} lun_command_kind;

// A clip is two layers: what is clipped, and over it the clip's shapes, popped as
// LUN_COMPOSITE_DESTINATION_IN.
typedef struct lun_draw_command {
  lun_command_kind kind;
  lun_composite_mode mode; // of a pop
  float opacity;           // of a pop
  uint32_t first_step, step_count;
  lun_transform transform; // from the shape's space to the drawing's
  lun_fill_rule rule;
  bool is_crisp; // a pixel is either covered or not
  lun_stroke_style stroke;
  lun_shading shading;
} lun_draw_command;

typedef struct lun_drawing {
  LUN_ARRAY(lun_draw_command) commands;
  lun_path_steps steps;
  LUN_ARRAY(lun_color_stop) stops;
} lun_drawing;

typedef enum lun_color_use {
  LUN_OWN_COLORS,
  LUN_MIXED_COLORS,
  LUN_CURRENT_COLOR_ONLY // so it can be drawn once in white, and tinted
} lun_color_use;

void lun_drawing_push(lun_work_budget *budget, lun_drawing *drawing);
void lun_drawing_pop(lun_work_budget *budget, lun_drawing *drawing, lun_composite_mode mode, float opacity);
// The steps from `first` to the last that was added.
static inline lun_vector_path lun_drawing_path_from(const lun_drawing *drawing, uint32_t first) {
  uint32_t count = drawing->steps.count - first;
  return (lun_vector_path){.steps = count ? drawing->steps.items + first : NULL, .count = count};
}

lun_color_use lun_drawing_color_use(const lun_drawing *drawing);
size_t lun_drawing_bytes(const lun_drawing *drawing);
// Fills the whole bitmap. If the budget runs out, the picture is unfinished.
void lun_drawing_render(const lun_drawing *drawing, lun_work_budget *budget, lun_transform to_pixels,
                        lun_color current, lun_bitmap *target);
void lun_drawing_free(lun_heap *heap, lun_drawing *drawing);
