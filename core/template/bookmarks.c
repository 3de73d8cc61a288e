#include "template/bookmarks.h"

#include "template/rows.h"

void lun_bookmark_control(lun_tree *tree, const lun_view *control, uint32_t player) {
  for (const lun_view *row = control; row->parent; row = row->parent) {
    lun_rows *rows = row->parent->extra ? lun_rows_of(row->parent) : NULL;
    if (!rows) continue;
    lun_bookmarks *marks = &rows->bookmarks;
    if (!LUN_RESERVE(&tree->env->heap, *marks, (size_t)player + 1)) return;
    while (marks->count <= player) marks->items[marks->count++] = (lun_bookmark){0};
    marks->items[player] = (lun_bookmark){.control = lun_handle_of(control), .row = lun_handle_of(row)};
  }
}

static bool is_in_row(const lun_bookmark *mark, const lun_row *row) {
  return row->view && mark->row == row->view && !mark->is_lost;
}

static void lose(const lun_rows *rows, lun_bookmark *mark, uint32_t position) {
  lun_view *row = lun_resolve(rows->factory->tree, mark->row);
  mark->is_lost = true;
  mark->position = position;
  LUN_EACH_BELOW (view, row) {
    if (lun_handle_of(view) == mark->control) return;
    mark->controls_before += view->props->focusable;
  }
  mark->controls_before = 0;
}

void lun_bookmarks_lose_row(lun_rows *rows, const lun_row *row) {
  for (uint32_t i = 0; i < rows->bookmarks.count; i++)
    if (is_in_row(&rows->bookmarks.items[i], row)) lose(rows, &rows->bookmarks.items[i], row->position);
}

// Other rows may have come or gone in the same pass, so its place is between the neighbours that have stayed.
static uint32_t place_left_by(const lun_rows *rows, lun_row *const *old, uint32_t count, uint32_t at) {
  uint32_t position = old[at]->position;
  uint32_t before = at;
  uint32_t after = at + 1;
  while (before && old[before - 1]->pass != rows->pass) before--;
  while (after < count && old[after]->pass != rows->pass) after++;
  if (before && position <= old[before - 1]->position) position = old[before - 1]->position + 1;
  return after < count && old[after]->position < position ? old[after]->position : position;
}

void lun_bookmarks_lose_unclaimed(lun_rows *rows, lun_row *const *old, uint32_t count) {
  for (uint32_t i = 0; i < rows->bookmarks.count; i++) {
    lun_bookmark *mark = &rows->bookmarks.items[i];
    uint32_t at = 0;
    while (at < count && !is_in_row(mark, old[at])) at++;
    if (at < count && old[at]->pass != rows->pass) lose(rows, mark, place_left_by(rows, old, count, at));
  }
}

const lun_bookmark *lun_lost_bookmark(const lun_rows *rows, lun_handle control) {
  for (uint32_t i = 0; i < rows->bookmarks.count; i++) {
    const lun_bookmark *mark = &rows->bookmarks.items[i];
    if (mark->is_lost && mark->control == control) return mark;
  }
  return NULL;
}
