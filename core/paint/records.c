#include "paint/records.h"

#include "layout/geometry.h"
#include "paint/painted_children.h"

// Free nodes are linked through `parent`, and free blocks through their first quad's `node`. A node that
// is handed out has this parent, so its first write always counts as a change.
#define FREE UINT32_MAX

static uint32_t take_node(lun_painter *painter) {
  lun_stream *nodes = &painter->list.nodes;
  uint32_t index = painter->free_nodes;
  if (index)
    painter->free_nodes = lun_node_at(&painter->list, index)->parent;
  else if (lun_stream_resize(&painter->tree->env->heap, nodes, nodes->count + 1))
    index = nodes->count - 1;
  if (index) lun_node_at(&painter->list, index)->parent = FREE;
  return index;
}

static void free_node(lun_painter *painter, uint32_t index) {
  assert(index && index < painter->list.nodes.count);
  lun_node *node = lun_node_at(&painter->list, index);
  *node = (lun_node){.parent = painter->free_nodes};
  painter->free_nodes = index;
}

static bool node_written(lun_painter *painter, uint32_t index) {
  lun_stream_mark(&painter->list.nodes, index);
  painter->bytes += sizeof(lun_node);
  return true;
}

static void free_block(lun_painter *painter, lun_paint_state *record) {
  if (!record->quad_class) return;
  lun_quad_at(&painter->list, record->first_quad)->node = painter->free_blocks[record->quad_class];
  painter->free_blocks[record->quad_class] = record->first_quad;
  record->quad_class = 0;
  record->quad_count = 0;
}

static void take_block(lun_painter *painter, lun_paint_state *record, uint32_t count) {
  lun_stream *quads = &painter->list.quads;
  uint8_t class = count == 1 ? 1 : (uint8_t)(2 + lun_highest_bit(count - 1));
  if (class >= LUN_QUAD_CLASSES) class = LUN_QUAD_CLASSES - 1;
  uint32_t first = painter->free_blocks[class];
  if (first)
    painter->free_blocks[class] = lun_quad_at(&painter->list, first)->node;
  else if (lun_stream_resize(&painter->tree->env->heap, quads,
                             (size_t)quads->count + lun_quads_in_class(class)))
    first = quads->count - lun_quads_in_class(class);
  uint32_t next = painter->free_blocks[class];
  if (next) lun_prefetch(lun_quad_at(&painter->list, next), sizeof(lun_quad));
  record->first_quad = first;
  record->quad_class = first ? class : 0;
}

bool lun_records_start(lun_painter *painter, lun_view *view) {
  assert(lun_is_mounted(view) && !lun_is_painted(view));
  uint32_t node = take_node(painter);
  if (!node) return false;
  *lun_paint_of(view) = (lun_paint_state){.node = node, .order_start = LUN_UNORDERED, .flags = LUN_PAINTED};
  lun_note_painted_child(view);
  return true;
}

// Claims a layer for the view or gives its layer back, and returns whether it then has one.
static LUN_COLD bool set_layer(lun_painter *painter, const lun_view *view, bool wanted) {
  bool has_layer = wanted && lun_layer_claim(&painter->layers, painter->tree->env, view->package);
  if (!wanted) lun_layer_give_back(&painter->layers, view->package);
  painter->list.layer_count = painter->layers.total;
  return has_layer;
}

void lun_records_release(lun_painter *painter, lun_view *view) {
  assert(lun_is_painted(view));
  lun_paint_state *record = lun_paint_of(view);
  if (lun_has_layer(painter, view)) set_layer(painter, view, false);
  free_node(painter, record->node);
  if (record->content_node) free_node(painter, record->content_node);
  free_block(painter, record);
  record->flags = 0;
}

// Field by field, since reading back a node that was just put together would stall.
bool lun_records_place(lun_painter *painter, lun_view *view, uint32_t parent_node, lun_transform local) {
  lun_node *node = lun_node_at(&painter->list, lun_paint_of(view)->node);
  float x = local.x0 * painter->scale;
  float y = local.y0 * painter->scale;
  float *matrix = node->matrix;
  bool has_layer = node->bits & LUN_NODE_LAYER;
  if (has_layer != view->props->layer) has_layer = set_layer(painter, view, view->props->layer);
  uint32_t bits = lun_opacity_bits(view->props->opacity) | (lun_is_translation(local) ? 0 : LUN_NODE_MATRIX) |
                  (has_layer ? LUN_NODE_LAYER : 0);
  if (node->parent == parent_node && node->x == x && node->y == y && node->bits == bits &&
      matrix[0] == local.a && matrix[1] == local.b && matrix[2] == local.c && matrix[3] == local.d)
    return false;
  *node = (lun_node){x, y, parent_node, bits, {{local.a, local.b, local.c, local.d}}};
  return node_written(painter, lun_paint_of(view)->node);
}

bool lun_records_clip(lun_painter *painter, lun_view *view) {
  lun_paint_state *record = lun_paint_of(view);
  if (!lun_clips(view)) {
    free_node(painter, record->content_node);
    record->content_node = 0;
    return true;
  }
  if (!record->content_node) record->content_node = take_node(painter);
  if (!record->content_node) return false;
  float scale = painter->scale;
  float inset = lun_border_pixels(view, scale);
  float radii[4];
  lun_point scrolled = lun_scrolled_by(view);
  // Whole pixels, so that content does not shimmer as it scrolls.
  lun_node node = {-lun_round(scrolled.x * scale), -lun_round(scrolled.y * scale), record->node,
                   (uint32_t)lun_subpixels(inset) << 16 | LUN_NODE_CLIP,
                   .clip = {view->size[LUN_X] * scale - inset, view->size[LUN_Y] * scale - inset, {0}}};
  lun_corner_radii(view, radii);
  for (int i = 0; i < 4; i++) {
    node.clip.radii[i] = lun_subpixels(radii[i] * scale - inset);
    if (node.clip.radii[i]) node.bits |= LUN_NODE_ROUNDED;
  }
  lun_node *old = lun_node_at(&painter->list, record->content_node);
  if (memcmp((const char *)old, (const char *)&node, sizeof node) == 0) return false;
  *old = node;
  return node_written(painter, record->content_node);
}

// The first `old_count` quads of the block are the view's old ones. Which of them change is hard to predict,
// so nothing here branches on it.
static bool write_quads(lun_painter *painter, uint32_t first, uint32_t count, uint32_t old_count) {
  lun_stream *stream = &painter->list.quads;
  lun_quad *stored = lun_quad_at(&painter->list, first);
  const lun_quad *quad = painter->quads.items;
  uint64_t *changed = stream->changed;
  uint32_t written = 0;
  for (uint32_t i = 0; i < count; i++, stored++, quad++) {
    bool differs = i >= old_count || lun_64_bytes_differ(stored, quad);
    *stored = *quad;
    changed[(first + i) / 64] |= (uint64_t)differs << (first + i) % 64;
    written += differs;
  }
  if (!written) return false;
  lun_stream_include(stream, first, first + count - 1);
  painter->bytes += written * sizeof *quad;
  return true;
}

static bool write_new_quads(lun_painter *painter, uint32_t first, uint32_t count) {
  lun_quad *stored = lun_quad_at(&painter->list, first);
  for (uint32_t i = 0; i < count; i++) stored[i] = painter->quads.items[i];
  lun_stream_mark_range(&painter->list.quads, first, count);
  painter->bytes += count * sizeof *stored;
  return true;
}

bool lun_records_store(lun_painter *painter, lun_view *view, uint8_t overlay_count, bool *reorder) {
  lun_paint_state *record = lun_paint_of(view);
  assert(lun_is_painted(view));
  lun_paint_state old = *record;
  uint32_t count = painter->quads.count;
  uint32_t room = lun_quads_in_class(record->quad_class);
  if (count > room || count * 4 + 16 < room) {
    free_block(painter, record);
    if (count) take_block(painter, record, count);
    if (count > lun_quads_in_class(record->quad_class)) count = overlay_count = 0;
  }
  bool changed =
      count != old.quad_count || overlay_count != old.overlay_count || record->first_quad != old.first_quad;
  *reorder |= changed;
  changed |=
      count && (record->quad_count ? write_quads(painter, record->first_quad, count, record->quad_count)
                                   : write_new_quads(painter, record->first_quad, count));
  record->quad_count = count;
  record->overlay_count = overlay_count;
  return changed;
}
