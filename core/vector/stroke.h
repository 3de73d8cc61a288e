// Turns a line into the shape that a stroke along it covers.
#pragma once

#include "vector/polygon.h"

enum { LUN_MOST_DASHES = 12 };

typedef enum lun_stroke_cap { LUN_STROKE_BUTT, LUN_STROKE_ROUND_CAP, LUN_STROKE_SQUARE } lun_stroke_cap;
typedef enum lun_stroke_join { LUN_STROKE_MITER, LUN_STROKE_ROUND_JOIN, LUN_STROKE_BEVEL } lun_stroke_join;

// It has no padding, so that it can be hashed.
typedef struct lun_stroke_style {
  float width, miter_limit;
  uint32_t cap, join;
  uint32_t dash_count;           // 0 for a solid line. An odd number of them is gone through twice.
  float dashes[LUN_MOST_DASHES]; // a dash, then a gap, in turn; none is negative
  float dash_offset;
  float trim; // the share of the whole length that is left off the end
} lun_stroke_style;

static inline bool lun_is_cut(const lun_stroke_style *style) { return style->dash_count || style->trim > 0; }

double lun_polygon_length(const lun_polygon *line);
// Replaces `pieces` with what the style's dashes and trim leave of the line.
void lun_cut_dashes(lun_work_budget *budget, const lun_polygon *line, const lun_stroke_style *style,
                    float tolerance, lun_polygon *pieces);
// Replaces `outline` with a polygon to fill by LUN_NONZERO. It takes no account of dashes.
void lun_outline_stroke(lun_work_budget *budget, const lun_polygon *line, const lun_stroke_style *style,
                        float tolerance, lun_polygon *outline);
