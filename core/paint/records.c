#include "paint/records.h"

#include "layout/geometry.h"
#include "paint/brush.h"
#include "paint/painted_children.h"
#include "paint/payer.h"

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

static bool has_area(uint32_t bits) { return bits & (LUN_NODE_SURFACE | LUN_NODE_GLASS); }

static bool claim_layer(lun_painter *painter, lun_view *view, uint32_t bits) {
  lun_display_list *list = &painter->list;
  lun_env *env = painter->tree->env;
  if (has_area(bits) && !LUN_RESERVE(&env->heap, list->effects, list->effects.count + 1)) return false;
  if (!lun_view_extra(painter->tree, view)) return false;
  const lun_package *owner = lun_paying_package(env, view);
  if (!lun_layer_claim(&painter->layers, env, owner, lun_layers_of(bits))) return false;
  lun_paint_extra_of(view)->layer_owner = owner;
  lun_effect_area area = {.node = lun_paint_of(view)->node, .surface = LUN_EMPTY_BOX, .glass = LUN_EMPTY_BOX};
  if (has_area(bits)) list->effects.items[list->effects.count++] = area;
  return true;
}

static void give_layer_back(lun_painter *painter, const lun_view *view, uint32_t bits) {
  lun_display_list *list = &painter->list;
  lun_layer_give_back(&painter->layers, lun_paint_extra_of(view)->layer_owner, lun_layers_of(bits));
  if (!has_area(bits)) return;
  lun_effect_area *area = lun_find_effect_area(list, lun_paint_of(view)->node);
  list->effects.count--;
  *area = list->effects.items[list->effects.count];
}

LUN_COLD bool lun_records_set_layer(lun_painter *painter, lun_view *view, uint32_t bits) {
  uint32_t old = lun_layer_bits(painter, view);
  if (bits == old) return false;
  if (old) give_layer_back(painter, view, old);
  if (bits && !claim_layer(painter, view, bits)) bits = 0;
  painter->list.layer_count = painter->layers.total;
  if (!bits && view->extra) lun_paint_refund(view);
  lun_node *node = lun_node_at(&painter->list, lun_paint_of(view)->node);
  node->bits = (node->bits & ~(uint32_t)LUN_LAYER_BITS) | bits;
  return bits != old && lun_node_written(painter, lun_paint_of(view)->node);
}

// The node that holds the heights of an oval clip's corners, or 0.
static uint32_t oval_node_of(const lun_painter *painter, const lun_paint_state *record) {
  const lun_node *clip = lun_node_at(&painter->list, record->content_node);
  return clip->bits & LUN_NODE_OVAL ? clip->parent : 0;
}

static void free_oval_node(lun_painter *painter, uint32_t index) {
  if (!index) return;
  free_node(painter, index);
  painter->list.oval_clip_count--;
}

static void free_clip(lun_painter *painter, lun_paint_state *record) {
  free_oval_node(painter, oval_node_of(painter, record));
  free_node(painter, record->content_node);
  record->content_node = 0;
}

// Frees the inner nodes that this paint has not used. Returns whether any that it did use has changed.
static LUN_COLD bool end_inner_nodes(lun_painter *painter, lun_view *view) {
  lun_paint_extra *extra = lun_paint_extra_of(view);
  for (uint32_t i = painter->inner_node_count; i < extra->inner_nodes.count; i++)
    free_node(painter, extra->inner_nodes.items[i]);
  extra->inner_nodes.count = painter->inner_node_count;
  bool has_changed = painter->has_changed_inner_nodes;
  painter->inner_node_count = 0;
  painter->has_changed_inner_nodes = false;
  return has_changed;
}

void lun_records_release(lun_painter *painter, lun_view *view) {
  assert(lun_is_painted(view));
  lun_paint_state *record = lun_paint_of(view);
  if (lun_layer_bits(painter, view)) lun_records_set_layer(painter, view, 0);
  if (record->flags & LUN_HAS_INNER_NODES) end_inner_nodes(painter, view);
  if (record->flags & LUN_CHARGED) lun_overdraw_refund(painter, view);
  if (view->extra) lun_charge_art(painter->tree, view, 0); // art counts only while it is on screen
  free_node(painter, record->node);
  if (record->content_node) free_clip(painter, record);
  free_block(painter, record);
  record->flags = 0;
}

lun_inner_edge lun_inner_edge_of(const lun_view *view, float scale) {
  float sides[4];
  for (int side = 0; side < 4; side++) sides[side] = lun_border_pixels(view, side, scale);
  lun_inner_edge edge = {.box = {sides[LUN_LEFT], sides[LUN_TOP],
                                 view->size[LUN_X] * scale - sides[LUN_RIGHT],
                                 view->size[LUN_Y] * scale - sides[LUN_BOTTOM]}};
  if (!lun_is_rounded(view->props)) return edge;
  lun_corners corners = lun_corners_of(view);
  for (int i = 0; i < 4; i++) {
    edge.widths[i] =
        lun_subpixels(corners.widths[i] * scale - sides[i == 0 || i == 3 ? LUN_LEFT : LUN_RIGHT]);
    edge.heights[i] = lun_subpixels(corners.heights[i] * scale - sides[i < 2 ? LUN_TOP : LUN_BOTTOM]);
    if (!edge.widths[i] || !edge.heights[i]) edge.widths[i] = edge.heights[i] = 0;
  }
  return edge;
}

static bool write_node(lun_painter *painter, uint32_t index, const lun_node *node) {
  lun_node *old = lun_node_at(&painter->list, index);
  if (memcmp((const char *)old, (const char *)node, sizeof *node) == 0) return false;
  *old = *node;
  return lun_node_written(painter, index);
}

// False when out of memory.
static bool reserve_inner_node(lun_painter *painter, lun_view *view) {
  if (!lun_view_extra(painter->tree, view)) return false;
  lun_paint_of(view)->flags |= LUN_HAS_INNER_NODES;
  lun_paint_extra *extra = lun_paint_extra_of(view);
  if (painter->inner_node_count < extra->inner_nodes.count) return true;
  if (!LUN_RESERVE(&painter->tree->env->heap, extra->inner_nodes, extra->inner_nodes.count + 1)) return false;
  uint32_t index = take_node(painter);
  if (index) extra->inner_nodes.items[extra->inner_nodes.count++] = index;
  return index != 0;
}

uint32_t lun_records_add_node(lun_painter *painter, lun_view *view, lun_transform to_content,
                              bool is_smooth) {
  if (!reserve_inner_node(painter, view)) return lun_content_node(view);
  bool has_matrix = is_smooth || !lun_is_translation(to_content);
  lun_node node = {.x = to_content.x0 * painter->scale,
                   .y = to_content.y0 * painter->scale,
                   .parent = lun_content_node(view),
                   .bits = lun_opacity_bits(1) | (has_matrix ? LUN_NODE_MATRIX : 0),
                   .matrix = {to_content.a, to_content.b, to_content.c, to_content.d}};
  uint32_t index = lun_paint_extra_of(view)->inner_nodes.items[painter->inner_node_count++];
  painter->has_changed_inner_nodes |= write_node(painter, index, &node);
  return index;
}

// Hangs the clip from a node that holds the heights of its corners, if they are not their widths.
static bool shape_clip(lun_painter *painter, const lun_paint_state *record, const lun_inner_edge *edge,
                       lun_node *clip) {
  uint32_t index = oval_node_of(painter, record);
  if (memcmp(edge->widths, edge->heights, sizeof edge->widths) == 0) {
    free_oval_node(painter, index);
    return false;
  }
  if (!index) {
    index = take_node(painter);
    if (!index) return false;
    painter->list.oval_clip_count++;
  }
  clip->parent = index;
  clip->bits |= LUN_NODE_OVAL;
  lun_node heights = {.parent = record->node, .bits = lun_opacity_bits(1)};
  memcpy(heights.clip.radii, edge->heights, sizeof edge->heights);
  return write_node(painter, index, &heights);
}

static uint32_t inset_bits(float pixels, int shift) {
  return (uint32_t)lun_min(pixels, LUN_NODE_LARGEST_INSET) << shift;
}

bool lun_records_clip(lun_painter *painter, lun_view *view) {
  lun_paint_state *record = lun_paint_of(view);
  if (!lun_clips(view)) {
    free_clip(painter, record);
    return true;
  }
  if (!record->content_node) record->content_node = take_node(painter);
  if (!record->content_node) return false;
  float scale = painter->scale;
  lun_inner_edge edge = lun_inner_edge_of(view, scale);
  lun_point scrolled = lun_scrolled_by(view);
  uint32_t insets =
      inset_bits(edge.box.x0, LUN_NODE_LEFT_SHIFT) | inset_bits(edge.box.y0, LUN_NODE_TOP_SHIFT);
  // Whole pixels, so that content does not shimmer as it scrolls.
  lun_node node = {-lun_round(scrolled.x * scale), -lun_round(scrolled.y * scale), record->node,
                   insets | LUN_NODE_CLIP, .clip = {edge.box.x1, edge.box.y1, {0}}};
  for (int i = 0; i < 4; i++) {
    node.clip.radii[i] = edge.widths[i];
    if (edge.widths[i]) node.bits |= LUN_NODE_ROUNDED;
  }
  bool is_reshaped = shape_clip(painter, record, &edge, &node);
  return write_node(painter, record->content_node, &node) || is_reshaped;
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
  if (record->flags & LUN_HAS_INNER_NODES) changed |= end_inner_nodes(painter, view);
  record->quad_count = count;
  record->overlay_count = overlay_count;
  return changed;
}
