// Where byte offsets fall on a single line of shaped text, in ems from its left edge.
#pragma once

#include "text/paragraph.h"

// A cluster of glyphs, and the bytes that it shows.
typedef struct lun_cluster {
  uint32_t start, end;
  float left, right;
  bool rtl;
} lun_cluster;

typedef struct lun_cluster_walk {
  const lun_paragraph *paragraph;
  const uint32_t *order;
  uint32_t text_size, next;
  lun_cluster cluster;
} lun_cluster_walk;

lun_cluster_walk lun_clusters(lun_heap *heap, const lun_paragraph *paragraph, size_t text_size,
                              lun_glyph_order *scratch);
// Moves to the next cluster on the right.
bool lun_cluster_next(lun_cluster_walk *walk);
// An offset inside a ligature gets its share of the width.
float lun_cluster_x(const lun_cluster *cluster, uint32_t offset);

float lun_caret_x(lun_cluster_walk walk, uint32_t offset);
// The grapheme boundary nearest to `x`.
uint32_t lun_caret_at(lun_fonts *fonts, lun_cluster_walk walk, const char *text, float x);
