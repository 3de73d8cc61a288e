// ui.list: a box with a row for every item of its source.
#pragma once
#include "template/factory.h"

enum { LUN_MAX_LIST_ROWS = 1 << 20 };

lun_view *lun_list_create(lun_factory *factory, const lun_order *order, lun_error *error);
