#include "paint/extension.h"

static bool lacks_extension(const lun_quad *quad) { return quad->shape && !lun_is_extended(quad); }

bool lun_extend_quads(lun_painter *painter, uint32_t first) {
  uint32_t old_count = painter->quads.count;
  uint32_t count = old_count;
  for (uint32_t i = first; i < old_count; i++) count += lacks_extension(&painter->quads.items[i]);
  if (!LUN_RESERVE(&painter->tree->env->heap, painter->quads, count)) return false;
  painter->quads.count = count;
  lun_quad *quads = painter->quads.items;
  // From the back, so that each quad moves once.
  for (uint32_t i = old_count; i-- > first;) {
    lun_quad quad = quads[i];
    count -= lacks_extension(&quad) ? 2 : 1;
    quads[count] = quad;
    if (lacks_extension(&quad)) lun_extend_quad(&quads[count], &(lun_quad){0});
  }
  assert(count == first);
  return true;
}

lun_quad *lun_emit_extended(lun_painter *painter, lun_quad quad) {
  uint32_t first = painter->quads.count;
  lun_emit(painter, quad);
  if (painter->quads.count == first || !lun_extend_quads(painter, first)) return NULL;
  return &painter->quads.items[first + 1];
}
