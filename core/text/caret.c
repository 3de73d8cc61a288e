#include "text/caret.h"

#include "base/geometry.h"
#include "text/boundary.h"

lun_cluster_walk lun_clusters(lun_heap *heap, const lun_paragraph *paragraph, size_t text_size,
                              lun_glyph_order *scratch) {
  lun_line whole = {.end = paragraph->glyphs.count};
  return (lun_cluster_walk){.paragraph = paragraph,
                            .order = lun_line_order(heap, paragraph, whole, scratch),
                            .text_size = (uint32_t)text_size};
}

bool lun_cluster_next(lun_cluster_walk *walk) {
  const lun_glyph *glyphs = walk->paragraph->glyphs.items;
  uint32_t count = walk->paragraph->glyphs.count, following = 0;
  if (walk->next == count) return false;
  const lun_glyph *first = &glyphs[walk->order ? walk->order[walk->next] : walk->next];
  lun_cluster cluster = {first->cluster, 0, walk->cluster.right, walk->cluster.right, first->level & 1};
  for (; walk->next < count; walk->next++) {
    uint32_t index = walk->order ? walk->order[walk->next] : walk->next;
    if (glyphs[index].cluster != cluster.start) break;
    cluster.right += glyphs[index].advance;
    if (index >= following) following = index + 1;
  }
  cluster.end = following < count ? glyphs[following].cluster : walk->text_size;
  walk->cluster = cluster;
  return true;
}

float lun_cluster_x(const lun_cluster *cluster, uint32_t offset) {
  float share =
      lun_clamp(((float)offset - (float)cluster->start) / (float)(cluster->end - cluster->start), 0, 1);
  return cluster->left + (cluster->right - cluster->left) * (cluster->rtl ? 1 - share : share);
}

float lun_caret_x(lun_cluster_walk walk, uint32_t offset) {
  // The caret follows the character before it.
  uint32_t inside = offset ? offset - 1 : 0;
  while (lun_cluster_next(&walk))
    if (walk.cluster.start <= inside && inside < walk.cluster.end)
      return lun_cluster_x(&walk.cluster, offset);
  return 0;
}

uint32_t lun_caret_at(lun_fonts *fonts, lun_cluster_walk walk, const char *text, float x) {
  if (!lun_cluster_next(&walk)) return 0;
  while (x >= walk.cluster.right && lun_cluster_next(&walk)) {
  }
  lun_scan scan = lun_scan_start(fonts, LUN_GRAPHEME, text, walk.text_size);
  uint32_t best = walk.cluster.start ? lun_scan_after(scan, lun_scan_before(scan, walk.cluster.start)) : 0;
  for (uint32_t offset = best; offset < walk.cluster.end;) {
    offset = lun_scan_after(scan, offset);
    if (fabsf(lun_cluster_x(&walk.cluster, offset) - x) < fabsf(lun_cluster_x(&walk.cluster, best) - x))
      best = offset;
  }
  return best;
}
