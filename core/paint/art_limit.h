// Bounds the work that one paint spends on a stranger's vector art. Each piece has a limit of its own, but a
// mod may have thousands, and its budget of time is judged only between frames.
#pragma once

#include "view/view.h"

struct lun_painter;

typedef struct lun_art_account {
  const lun_package *package;
  int64_t work;
} lun_art_account;

// Empty between paints.
typedef LUN_ARRAY(lun_art_account) lun_art_accounts;

// False if the view's mod has had its share. The view is then painted again in the next frame.
bool lun_art_may_start(struct lun_painter *painter, const lun_view *view);
// Takes units of a lun_work_budget.
void lun_art_count_work(struct lun_painter *painter, const lun_view *view, int64_t work);
