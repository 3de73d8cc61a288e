#include "paint/art_limit.h"

#include "paint/painter.h"

// A screen of icons, or a few pictures that fill the screen, take less.
enum { MOST_WORK_A_PAINT = 32 << 20 };

// NULL if it has done no work yet.
static lun_art_account *account_of(const lun_painter *painter, const lun_package *package) {
  for (uint32_t i = 0; i < painter->art.count; i++)
    if (painter->art.items[i].package == package) return &painter->art.items[i];
  return NULL;
}

bool lun_art_may_start(lun_painter *painter, const lun_view *view) {
  const lun_art_account *account = account_of(painter, view->package);
  if (!account || account->work < MOST_WORK_A_PAINT) return true;
  lun_glyph_queue_note_view(&painter->glyphs, view);
  return false;
}

void lun_art_count_work(lun_painter *painter, const lun_view *view, int64_t work) {
  if (!view->package || !view->package->is_stranger) return;
  lun_art_account first = {.package = view->package, .work = work};
  lun_art_account *account = account_of(painter, view->package);
  if (account)
    account->work += work;
  else
    (void)LUN_PUSH(&painter->tree->env->heap, painter->art, first);
}
