// A template's views belong to the mod that defined it, whoever asks for them. This keeps a stranger from
// using up the game's quota of views in that way, after which the game could open no menu.
#pragma once

#include "template/factory.h"

// Whom a template is being built for. The factory's `borrower` is the innermost.
typedef struct lun_borrower {
  const lun_package *package; // that asks for it; or NULL
  lun_handle parent;          // the view that it will go in; or 0
  const struct lun_borrower *outer;
} lun_borrower;

// Whether `owner` has room to build one more template for the factory's borrowers.
bool lun_may_lend_views(const lun_factory *factory, const lun_package *owner, lun_error *error);
