#include "input/successor.h"

#include "input/focus.h"
#include "template/rows.h"

typedef struct search {
  const lun_player *player;
  const lun_bookmark *mark;
  lun_view *best;
  uint64_t best_rank;
} search;

// The one with as many controls before it, or else the nearest to that which can take the focus.
static lun_view *like_control(const search *job, lun_view *row) {
  lun_view *found = NULL;
  uint32_t before = 0;
  LUN_EACH_BELOW (view, row) {
    if (found && before > job->mark->controls_before) break;
    if (!view->props->focusable) continue;
    before++;
    if (lun_may_focus(job->player, view)) found = view;
  }
  return found;
}

static void consider_row(void *user, lun_link *link) {
  search *job = user;
  const lun_row *row = LUN_CONTAINER(link, lun_row, link);
  uint64_t place = job->mark->position;
  // The row at that place comes first, then the one before it, then the one after it, and so on outwards.
  uint64_t rank = row->position >= place ? 2 * (row->position - place) : 2 * (place - row->position) - 1;
  if (rank >= job->best_rank) return;
  lun_view *control = like_control(job, lun_resolve(job->player->tree, row->view));
  if (!control) return;
  job->best = control;
  job->best_rank = rank;
}

// The first control in `around` that follows the list, or else the last before it.
static lun_view *control_beside(const lun_player *player, lun_view *around, const lun_view *list) {
  lun_view *found = NULL;
  bool is_past_list = false;
  LUN_EACH_BELOW (view, around) {
    is_past_list |= view == list;
    // A restricted mod must not steer the focus to another's controls by emptying a list.
    bool is_open_to_it = !lun_is_restricted(list->package) || view->package == list->package;
    if (!is_open_to_it || !lun_may_focus(player, view)) continue;
    found = view;
    if (is_past_list) break;
  }
  return found;
}

static lun_view *successor_in(const lun_player *player, lun_view *list, const lun_bookmark *mark) {
  search job = {.player = player, .mark = mark, .best_rank = UINT64_MAX};
  lun_hash_set_each(&lun_rows_of(list)->set, consider_row, &job);
  lun_view *found = job.best;
  for (lun_view *around = list; player->modal && !found && !lun_is_internal(around); around = around->parent)
    found = control_beside(player, around, list);
  return found;
}

lun_view *lun_successor_of(const lun_player *player, lun_handle lost) {
  lun_view *root = lun_input_root(player);
  LUN_EACH_BELOW (view, root) {
    const lun_rows *rows = view->extra ? lun_rows_of(view) : NULL;
    const lun_bookmark *mark = rows ? lun_lost_bookmark(rows, lost) : NULL;
    if (mark) return successor_in(player, view, mark);
  }
  return NULL;
}
