// Keeps the display list in step with the views. Only views that can be seen have quads.
#pragma once

#include "paint/art_limit.h"
#include "paint/display_list.h"
#include "paint/glyph_queue.h"
#include "paint/layer_limit.h"
#include "paint/overdraw.h"
#include "paint/state.h"
#include "view/tree.h"

enum { LUN_QUAD_CLASSES = 24 };

typedef LUN_ARRAY(lun_quad) lun_quads;

typedef struct lun_painter {
  lun_tree *tree;
  lun_display_list list;
  float scale;     // pixels a unit
  float zoom;      // of the view that is being painted, which decides how fine its glyphs and images are
  lun_box visible; // the part of that view which can be seen, if it has a block of text
  uint32_t free_nodes, free_blocks[LUN_QUAD_CLASSES];
  lun_quads quads;           // of the view that is being painted
  uint32_t inner_node_count; // that it has used so far
  bool has_changed_inner_nodes;
  double time;              // real seconds
  lun_handles moving_texts; // see moving_letters.h

  struct lun_text_painter *text;      // made when text is first drawn
  struct lun_figure_painter *figures; // made when a path is first drawn
  const lun_text_style *pen_style;    // that its pens were set up for in this paint, or NULL
  lun_views reordered;                // whose part of the order list is to be written where it stands
  size_t bytes;                       // written to the streams, for the statistics
  lun_layer_limit layers;
  lun_art_accounts art;
  lun_glyph_queue glyphs;
  lun_overdraw overdraw;
} lun_painter;

bool lun_painter_init(lun_painter *painter, lun_tree *tree);
void lun_painter_free(lun_painter *painter);
void lun_painter_set_target(lun_painter *painter, int width, int height, float scale);
// Repaints what is marked dirty. Bounds must be current.
void lun_paint(lun_painter *painter);
// The same, once in each frame. Glyphs that are slow to draw may be left for later frames.
void lun_paint_frame(lun_painter *painter);
// Takes a subtree off the screen before it leaves the tree.
void lun_unpaint(lun_painter *painter, lun_view *root);
// Takes back what the view's mod was charged for it, before its lun_extra is freed.
void lun_paint_refund(lun_view *view);
