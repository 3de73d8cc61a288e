// Shares out the layers that may be in sight, so that no mod's can crowd out another's.
#pragma once

#include "view/view.h"

enum {
  LUN_MOST_LAYERS_OF_A_MOD = 512,
  LUN_MOST_LAYERS =
      2048, // each takes one of the device's memory allocations, of which there may be only 4096
  LUN_MOST_LAYERS_FOR_STRANGERS = LUN_MOST_LAYERS - LUN_MOST_LAYERS_OF_A_MOD // the rest are kept for the game
};

// A blur takes several passes, so a view that has one counts as this many layers.
enum { LUN_LAYERS_A_BLUR = 4 };

typedef struct lun_layer_account {
  const lun_package *package;
  uint32_t count; // never 0
  bool was_refused;
} lun_layer_account;

typedef struct lun_layer_limit {
  LUN_ARRAY(lun_layer_account) accounts;
  uint32_t total;
  bool was_full;
} lun_layer_limit;

// False if the mod may have no more, which is reported once. The view is then drawn without a layer.
bool lun_layer_claim(lun_layer_limit *limit, lun_env *env, const lun_package *package, uint32_t count);
void lun_layer_give_back(lun_layer_limit *limit, const lun_package *package, uint32_t count);
