// Where each player's focus last was in a list, so that it can stay there when its row goes.
#pragma once
#include "view/tree.h"

struct lun_rows;
struct lun_row;

typedef struct lun_bookmark {
  lun_handle control, row;  // `row` is the view of the row that holds the control
  bool is_lost;             // that view has gone, and the rest says where it was
  uint32_t position;        // of the row that takes its place
  uint32_t controls_before; // in its row
} lun_bookmark;

typedef LUN_ARRAY(lun_bookmark) lun_bookmarks; // by player, from 0

// Marks the control in each list around it.
void lun_bookmark_control(lun_tree *tree, const lun_view *control, uint32_t player);
// The row's view is about to go, and its place is `row->position`.
void lun_bookmarks_lose_row(struct lun_rows *rows, const struct lun_row *row);
// The same for those of these rows that this pass has not claimed. They are in the order that they had.
void lun_bookmarks_lose_unclaimed(struct lun_rows *rows, struct lun_row *const *old, uint32_t count);
// The list's bookmark of a control that has gone with its row; or NULL.
const lun_bookmark *lun_lost_bookmark(const struct lun_rows *rows, lun_handle control);
