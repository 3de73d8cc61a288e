// Keeps the display list in step with the views. Only views that can be seen have quads.
#pragma once

#include "paint/display_list.h"
#include "view/tree.h"

enum { LUN_QUAD_CLASSES = 24, LUN_TYPE_CASES = 6, LUN_MODEL_BITS = 8 };

// A view that was drawn in that pass, whose quads others like it may copy.
typedef struct lun_paint_model {
  const lun_view *view;
  uint64_t pass;
} lun_paint_model;

typedef struct lun_painter {
  lun_tree *tree;
  lun_display_list list;
  float scale;    // pixels a unit
  float zoom;     // of the view that is being painted, which decides how fine its glyphs and images are
  lun_box window; // the part of that view which can be seen, if it has a block of text
  uint32_t free_nodes, free_blocks[LUN_QUAD_CLASSES];
  LUN_ARRAY(lun_quad) quads; // of the view that is being painted

  struct lun_type_case *cases[LUN_TYPE_CASES]; // the last used comes first
  const lun_text_style *cased_style;           // which that was for, if it was in this paint
  float cased_zoom;
  uint64_t pass;
  lun_paint_model models[1 << LUN_MODEL_BITS]; // by a hash of their props
  lun_views reordered; // whose part of the order list is to be written where it stands
  size_t bytes;        // written to the streams, for the statistics
} lun_painter;

bool lun_painter_init(lun_painter *painter, lun_tree *tree);
void lun_painter_free(lun_painter *painter);
void lun_painter_set_target(lun_painter *painter, int width, int height, float scale);
// Repaints what was touched. Bounds must be current.
void lun_paint(lun_painter *painter);
// Takes a subtree off the screen before it leaves the tree.
void lun_unpaint(lun_painter *painter, lun_view *root);
