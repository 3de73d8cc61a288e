// A read-only list that follows another item by item, sorted or filtered.
#pragma once

#include "locale/locale.h"

enum { LUN_MAX_DERIVED_ITEMS = 1 << 20 };

typedef enum lun_derivation { LUN_SORTED, LUN_FILTERED } lun_derivation;

typedef struct lun_derived_request {
  lun_derivation derivation;
  lun_value source;    // a list or nil, or a state or a function that gives one
  lun_value criterion; // see criterion.h
  struct lun_package *package;
} lun_derived_request;

// It follows until the scope ends, and then keeps what it holds. The caller owns a reference. NULL on
// failure; what fails later is reported.
lun_table *lun_derived_list_create(lun_locale *locale, lun_scope *scope, lun_derived_request request,
                                   lun_error *error);
