// Remembers views that a stage has just dealt with, so that others with their props and size can copy the
// result.
#pragma once

#include "view/view.h"

enum { LUN_PRECEDENT_BITS = 8 };

typedef struct lun_precedents {
  uint64_t pass; // raised whenever views may have changed, which empties it
  struct lun_precedent {
    const lun_view *view;
    uint64_t pass;
  } slots[1 << LUN_PRECEDENT_BITS];
} lun_precedents;

static inline size_t lun_precedent_slot(const lun_view *view) {
  return (uint64_t)(uintptr_t)view->props * 0x9e3779b97f4a7c15U >> (64 - LUN_PRECEDENT_BITS);
}

static inline const lun_view *lun_precedent_for(const lun_precedents *precedents, const lun_view *view) {
  const struct lun_precedent *slot = &precedents->slots[lun_precedent_slot(view)];
  const lun_view *model = slot->pass == precedents->pass ? slot->view : NULL;
  return model && model->props == view->props && model->size[LUN_X] == view->size[LUN_X] &&
                 model->size[LUN_Y] == view->size[LUN_Y]
             ? model
             : NULL;
}

static inline void lun_precedents_put(lun_precedents *precedents, const lun_view *view) {
  precedents->slots[lun_precedent_slot(view)] = (struct lun_precedent){view, precedents->pass};
}

static inline void lun_precedents_forget(lun_precedents *precedents, const lun_view *view) {
  precedents->slots[lun_precedent_slot(view)].view = NULL;
}
