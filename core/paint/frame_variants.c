#include "paint/frame_variants.h"

const uint8_t lun_variants[LUN_VARIANT_COUNT] = {0, LUN_DRAWS_ROUNDED, LUN_DRAWS_TEXTURES,
                                                 LUN_DRAWS_ROUNDED | LUN_DRAWS_TEXTURES, LUN_DRAWS_ALL};

// In nanoseconds. The pixels were timed on lavapipe, and the price of a draw is set to keep draws few.
static const float PIXEL_COST[LUN_VARIANT_COUNT] = {1.2F, 2.9F, 5, 6, 22};
static const float DRAW_COST = 200e3F;

// Neighbouring quads that are given one variant: a large quad alone, or small ones that add up to as much.
typedef struct lun_quad_group {
  uint32_t first; // in the order list
  float area;
  uint8_t needs; // LUN_DRAWS_*
  // These record the search, with variants as positions in lun_variants.
  uint8_t cheapest_before; // the variant that ends the cheapest way to draw the groups before this one
  uint8_t starts_draw;     // a bit for each variant that is best reached by changing from that one here
} lun_quad_group;

static bool includes(uint32_t variant, uint32_t needs) { return (variant & needs) == needs; }

// The walk to the root stops early at `known_plain`, which may be 0.
static bool is_plain_space(const lun_display_list *list, uint32_t node, uint32_t known_plain) {
  for (; node && node != known_plain; node = lun_node_at(list, node)->parent)
    if (lun_node_at(list, node)->bits & LUN_GENERAL_NODE_BITS) return false;
  return true;
}

bool lun_variant_can_draw(uint32_t variant, const lun_display_list *list, const lun_quad *quad) {
  return includes(variant,
                  lun_quad_variant(quad) | (is_plain_space(list, quad->node, 0) ? 0 : LUN_DRAWS_ALL));
}

static bool group_quads(lun_variant_choice *choice, const lun_display_list *list, lun_run run) {
  lun_heap *heap = list->atlas.heap;
  float screen_area = (float)list->width * (float)list->height;
  lun_quad_group group = {.first = run.first};
  // Neighbours mostly share their node or its parent, so the last answer is kept.
  uint32_t node = 0;
  uint32_t known_plain = 0;
  bool is_plain = true;
  choice->groups.count = 0;
  for (uint32_t at = run.first; at < run.end; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    if (!quad->shape) continue;
    if (quad->node != node) {
      node = quad->node;
      is_plain = is_plain_space(list, node, known_plain);
      if (is_plain) known_plain = lun_node_at(list, node)->parent;
    }
    float area = lun_min(lun_box_area(quad->rect), screen_area);
    if (lun_max(area, group.area) >= LUN_LARGE_QUAD_AREA && at > group.first) {
      if (!LUN_PUSH(heap, choice->groups, group)) return false;
      group = (lun_quad_group){.first = at};
    }
    group.area += lun_max(area, 0);
    group.needs |= lun_quad_variant(quad) | (is_plain ? 0 : LUN_DRAWS_ALL);
  }
  return LUN_PUSH(heap, choice->groups, group);
}

// Finds the cheapest variant for every group, given a price for changing between neighbours. This is the
// forward pass of a shortest-path search. It returns the last group's variant.
static unsigned search(lun_variant_choice *choice, float change_cost) {
  float costs[LUN_VARIANT_COUNT] = {0}; // of the groups so far, if the last of them has that variant
  unsigned cheapest = 0;
  for (uint32_t at = 0; at < choice->groups.count; at++) {
    lun_quad_group *group = &choice->groups.items[at];
    float cost_if_changed = costs[cheapest] + change_cost;
    group->cheapest_before = (uint8_t)cheapest;
    group->starts_draw = 0;
    for (unsigned i = 0; i < LUN_VARIANT_COUNT; i++) {
      if (cost_if_changed < costs[i]) {
        costs[i] = cost_if_changed;
        group->starts_draw |= (uint8_t)(1 << i);
      }
      costs[i] +=
          includes(lun_variants[i], group->needs & LUN_DRAWS_ALL) ? group->area * PIXEL_COST[i] : INFINITY;
    }
    for (unsigned i = 0; i < LUN_VARIANT_COUNT; i++)
      if (costs[i] < costs[cheapest]) cheapest = i;
  }
  return cheapest;
}

// Follows the search back from the last group. False if it has too many runs.
static bool trace_back(lun_variant_choice *choice, unsigned variant, uint32_t end) {
  lun_variant_run last_first[LUN_MOST_VARIANT_RUNS];
  uint32_t count = 0;
  uint32_t effects = 0; // the search takes these for a part of the general variant
  for (uint32_t at = choice->groups.count; at-- > 0;) {
    const lun_quad_group *group = &choice->groups.items[at];
    assert(includes(lun_variants[variant], group->needs & LUN_DRAWS_ALL));
    effects |= group->needs & LUN_DRAWS_EFFECTS;
    if (at > 0 && !(group->starts_draw & 1 << variant)) continue;
    if (count == LUN_MOST_VARIANT_RUNS) return false;
    last_first[count++] =
        (lun_variant_run){.run = {group->first, end}, .variant = lun_variants[variant] | effects};
    effects = 0;
    end = group->first;
    variant = group->cheapest_before;
  }
  for (uint32_t i = 0; i < count; i++) choice->runs[i] = last_first[count - 1 - i];
  choice->run_count = count;
  return true;
}

bool lun_choose_variants(lun_variant_choice *choice, const lun_display_list *list, lun_run run) {
  assert(run.first < run.end && lun_ordered_quad(list, run.first)->shape);
  if (!group_quads(choice, list, run)) return false;
  // This ends, since at a high enough price one variant for the whole run is the cheapest.
  float change_cost = DRAW_COST;
  while (!trace_back(choice, search(choice, change_cost), run.end)) change_cost *= 4;
  return true;
}

void lun_variant_choice_free(lun_heap *heap, lun_variant_choice *choice) {
  LUN_ARRAY_FREE(heap, choice->groups);
}
