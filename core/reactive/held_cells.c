#include "reactive/held_cells.h"

#include "reactive/cell.h"

typedef struct member {
  lun_link link;
  lun_cell *cell;
} member;

static uint32_t hash_of(const lun_cell *cell) { return (uint32_t)lun_mix(0, (uintptr_t)cell); }

bool lun_held_cells_add(lun_graph *graph, lun_cell *cell) {
  lun_heap *heap = &graph->env->heap;
  member *added = lun_allocate(heap, sizeof *added);
  if (!added || !lun_set_add(heap, &graph->held_cells, &added->link, hash_of(cell)))
    return lun_free(heap, added, sizeof *added), false;
  added->cell = cell;
  return cell->signal.is_held = true;
}

void lun_held_cells_remove(lun_graph *graph, lun_cell *cell) {
  cell->signal.is_held = false;
  LUN_EACH_MATCH (link, &graph->held_cells, hash_of(cell)) {
    if (((member *)link)->cell != cell) continue;
    lun_set_remove(&graph->held_cells, link);
    lun_free(&graph->env->heap, link, sizeof(member));
    return;
  }
}

void lun_held_cells_free(lun_graph *graph) {
  lun_set *set = &graph->held_cells;
  for (uint32_t i = 0; i < set->capacity; i++)
    while (set->buckets[i]) {
      lun_value held = lun_retain(lun_wrap(LUN_CELL, ((member *)set->buckets[i])->cell));
      lun_held_cells_remove(graph, held.cell);
      lun_cell_empty(graph, held.cell);
      lun_release(graph, held);
    }
  lun_set_free(&graph->env->heap, set);
}
