#include "paint/layer_limit.h"

// NULL if the mod has no layers.
static lun_layer_account *account_of(const lun_layer_limit *limit, const lun_package *package) {
  for (uint32_t i = 0; i < limit->accounts.count; i++)
    if (limit->accounts.items[i].package == package) return &limit->accounts.items[i];
  return NULL;
}

bool lun_layer_claim(lun_layer_limit *limit, lun_env *env, const lun_package *package, uint32_t count) {
  const char *id = package ? package->id->text : LUN_HOST_ID;
  lun_layer_account *account = account_of(limit, package);
  if (account && account->count + count > LUN_MOST_LAYERS_OF_A_MOD) {
    if (!account->was_refused)
      lun_report(env,
                 "the mod '%s' has more than %d views with `layer` or an effect in sight, counting each blur "
                 "as %d, so the rest are drawn without",
                 id, LUN_MOST_LAYERS_OF_A_MOD, LUN_LAYERS_A_BLUR);
    account->was_refused = true;
    return false;
  }
  uint32_t most = package && package->is_stranger ? LUN_MOST_LAYERS_FOR_STRANGERS : LUN_MOST_LAYERS;
  if (limit->total + count > most) {
    if (!limit->was_full)
      lun_report(env,
                 "all mods together have %u views with `layer` or an effect in sight, so one of '%s' is "
                 "drawn without",
                 most, id);
    limit->was_full = true;
    return false;
  }
  lun_layer_account first = {.package = package, .count = count};
  if (account)
    account->count += count;
  else if (!LUN_PUSH(&env->heap, limit->accounts, first))
    return false;
  limit->total += count;
  return true;
}

void lun_layer_give_back(lun_layer_limit *limit, const lun_package *package, uint32_t count) {
  lun_layer_account *account = account_of(limit, package);
  assert(account && account->count >= count);
  limit->total -= count;
  account->count -= count;
  if (account->count) return;
  limit->accounts.count--;
  *account = limit->accounts.items[limit->accounts.count];
}
