#include "paint/validate.h"

#include "paint/painted_children.h"
#include "paint/records.h"

#ifdef LUN_VALIDATOR

// What the painted views hold of the display list.
typedef struct usage {
  uint32_t nodes, quads, layers;
} usage;

static void validate_quads(const lun_display_list *list, const lun_view *view) {
  const lun_paint_state *state = lun_paint_of(view);
  uint32_t room = lun_quads_in_class(state->quad_class);
  LUN_REQUIRE(view, state->overlay_count <= state->quad_count && state->quad_count <= room,
              "a view's quads fit in its block");
  if (!room) return;
  LUN_REQUIRE(view, state->first_quad && state->first_quad + room <= list->quads.count,
              "a view's block is inside the quads");
  for (uint32_t i = 0; i < state->quad_count; i++) {
    const lun_quad *quad = lun_quad_at(list, state->first_quad + i);
    bool is_own = quad->node == state->node || quad->node == lun_content_node(view);
    if (quad->shape && state->flags & LUN_HAS_INNER_NODES)
      is_own |= lun_node_at(list, quad->node)->parent == lun_content_node(view);
    LUN_REQUIRE(view, is_own || !quad->shape || quad->shape == LUN_QUAD_LAYER_END,
                "a view's quads hang from its own nodes");
    LUN_REQUIRE(view, !lun_is_extended(quad) || (i + 1 < state->quad_count && !quad[1].shape),
                "an extended quad is followed by its extension");
  }
}

static void validate_records(const lun_display_list *list, const lun_view *view, usage *used) {
  const lun_paint_state *state = lun_paint_of(view);
  const lun_view *parent = view->parent;
  LUN_REQUIRE(view, lun_is_mounted(view), "only mounted views are painted");
  LUN_REQUIRE(view, !parent || lun_is_painted(parent), "the parent of a painted view is painted");
  LUN_REQUIRE(view, state->node && state->node < list->nodes.count && state->content_node < list->nodes.count,
              "a painted view has a node");
  const lun_node *node = lun_node_at(list, state->node);
  LUN_REQUIRE(view, node->parent == (parent ? lun_content_node(parent) : 0),
              "a view's node hangs from its parent's");
  if (state->content_node) {
    const lun_node *clip = lun_node_at(list, state->content_node);
    bool is_oval = clip->bits & LUN_NODE_OVAL;
    used->nodes += is_oval;
    LUN_REQUIRE(view, (is_oval ? lun_node_at(list, clip->parent) : clip)->parent == state->node,
                "a clip's node hangs from its view's");
  }
  const lun_child_index *index = parent ? lun_index_of(parent) : NULL;
  if (index)
    LUN_REQUIRE(view, !(lun_group_in(index, view)->room & LUN_GROUP_UNPAINTED),
                "a group that is marked unpainted has no painted child");
  validate_quads(list, view);
  used->nodes += state->content_node ? 2 : 1;
  if (state->flags & LUN_HAS_INNER_NODES) used->nodes += lun_paint_extra_of(view)->inner_nodes.count;
  used->quads += lun_quads_in_class(state->quad_class);
  used->layers += lun_layers_of(node->bits);
}

// The first node and the first quad belong to no view.
static void validate_free_lists(const lun_painter *painter, usage used) {
  const lun_display_list *list = &painter->list;
  for (uint32_t node = painter->free_nodes; node && used.nodes < list->nodes.count;
       node = lun_node_at(list, node)->parent)
    used.nodes++;
  LUN_REQUIRE(NULL, 1 + used.nodes == list->nodes.count, "every node is either a view's or free");
  for (unsigned class = 1; class < LUN_QUAD_CLASSES; class ++)
    for (uint32_t block = painter->free_blocks[class]; block && used.quads < list->quads.count;
         block = lun_quad_at(list, block)->node)
      used.quads += lun_quads_in_class(class);
  LUN_REQUIRE(NULL, 1 + used.quads == list->quads.count, "every block of quads is either a view's or free");
  LUN_REQUIRE(NULL, used.layers == list->layer_count, "layer_count is the number of layers");
}

static void validate_run(const uint32_t *order, const lun_view *view, uint32_t at, uint32_t count,
                         uint32_t first_quad) {
  for (uint32_t i = 0; i < count; i++)
    LUN_REQUIRE(view, order[at + i] == first_quad + i, "a view's quads are in its span, in order");
}

static void validate_gap(const uint32_t *order, const lun_view *view, uint32_t start, uint32_t end) {
  for (uint32_t at = start; at < end; at++)
    LUN_REQUIRE(view, !order[at], "the gaps of the order list hold no stale quad");
}

// A span holds the view's own quads, its children's spans with gaps between them, and then its overlay.
static void validate_span(const uint32_t *order, const lun_view *view) {
  const lun_paint_state *state = lun_paint_of(view);
  LUN_REQUIRE(view, !(state->flags & (LUN_REORDER | LUN_NEW_SPAN)), "no span is left unwritten");
  LUN_REQUIRE(view, lun_box_equals(state->bounds, view->bounds),
              "a clean view was painted with the bounds that it has");
  LUN_REQUIRE(view, state->quad_count <= state->order_span, "a view's quads fit in its span");
  uint32_t below = state->quad_count - state->overlay_count;
  uint32_t at = state->order_start + below;
  uint32_t end = state->order_start + state->order_span - state->overlay_count;
  validate_run(order, view, state->order_start, below, state->first_quad);
  lun_child_cursor cursor = lun_children_in(view, LUN_ENDLESS_BOX);
  for (const lun_view *child = lun_child_from_back(&cursor); child; child = lun_child_from_back(&cursor)) {
    if (!lun_is_painted(child)) continue;
    const lun_paint_state *inner = lun_paint_of(child);
    LUN_REQUIRE(child, inner->order_start >= at,
                "spans follow each other in drawing order, and do not overlap");
    LUN_REQUIRE(child, (uint64_t)inner->order_start + inner->order_span <= end,
                "a child's span is inside its parent's");
    validate_gap(order, view, at, inner->order_start);
    validate_span(order, child);
    at = inner->order_start + inner->order_span;
  }
  validate_gap(order, view, at, end);
  validate_run(order, view, end, state->overlay_count, state->first_quad + below);
}

void lun_painter_validate(const lun_painter *painter) {
  const lun_display_list *list = &painter->list;
  const lun_view *canvas = painter->tree->canvas;
  usage used = {0};
  LUN_EACH_LIVE_VIEW (view, painter->tree) {
    if (lun_is_painted(view)) validate_records(list, view, &used);
  }
  validate_free_lists(painter, used);
  // Views that have changed since the paint leave the order list stale until the next one.
  if (canvas->dirty & LUN_DIRTY_LINKED) return;
  const lun_paint_state *state = lun_paint_of(canvas);
  bool is_painted = lun_is_painted(canvas);
  bool fills_list =
      is_painted ? !state->order_start && state->order_span == list->order.count : !list->order.count;
  LUN_REQUIRE(canvas, fills_list, "the order list is the canvas's span");
  if (is_painted) validate_span(list->order.items, canvas);
}

#endif
