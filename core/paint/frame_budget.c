#include "paint/frame_budget.h"

#include "paint/payer.h"

// In screens, so that a mod which is within the limits on one display is so on a larger one too.
enum { WORK_OF_ONE = 24, WORK_OF_ALL = 64, TEXTURES_OF_ONE = 12, TEXTURES_OF_ALL = 32 };

typedef struct lun_frame_account {
  uint32_t payer;
  bool has_reported_work, has_reported_textures;
  uint64_t work; // in this frame, up to the limit
} lun_frame_account;

void lun_budget_begin_frame(lun_frame_budget *budget, uint32_t width, uint32_t height) {
  budget->screen = lun_screen_pixels(width, height);
  budget->work = 0;
  budget->refusals = 0;
  budget->has_postponed = false;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < budget->accounts.count; i++) {
    lun_frame_account account = budget->accounts.items[i];
    account.work = 0;
    if (account.has_reported_work || account.has_reported_textures) budget->accounts.items[kept++] = account;
  }
  budget->accounts.count = kept;
}

void lun_budget_free(lun_frame_budget *budget) { LUN_ARRAY_FREE(&budget->env->heap, budget->accounts); }

// NULL when out of memory.
static lun_frame_account *account_of(lun_frame_budget *budget, uint32_t payer) {
  for (uint32_t i = 0; i < budget->accounts.count; i++)
    if (budget->accounts.items[i].payer == payer) return &budget->accounts.items[i];
  if (!LUN_PUSH(&budget->env->heap, budget->accounts, (lun_frame_account){.payer = payer})) return NULL;
  return &budget->accounts.items[budget->accounts.count - 1];
}

static void report_work(lun_frame_budget *budget, lun_frame_account *account) {
  const char *id = lun_id_of_payer(budget->env, account->payer);
  bool is_own_fault = account->work == WORK_OF_ONE * budget->screen;
  account->has_reported_work = true;
  lun_report_about(
      budget->env, id,
      "the layers and effects of %s may draw at most %d screens of pixels in a frame, so some of "
      "those of the mod '%s' are drawn late or not at all",
      is_own_fault ? "a stranger" : "all strangers", is_own_fault ? WORK_OF_ONE : WORK_OF_ALL, id);
}

bool lun_budget_allows_work(lun_frame_budget *budget, uint32_t payer) {
  if (!payer) return true;
  lun_frame_account *account = account_of(budget, payer);
  if (account && account->work < WORK_OF_ONE * budget->screen && budget->work < WORK_OF_ALL * budget->screen)
    return true;
  budget->refusals++;
  if (account && !account->has_reported_work) report_work(budget, account);
  return false;
}

void lun_budget_charge(lun_frame_budget *budget, uint32_t payer, uint64_t work) {
  lun_frame_account *account = payer ? account_of(budget, payer) : NULL;
  if (!account) return;
  // What one mod overdraws is not taken from the others.
  uint64_t left = WORK_OF_ONE * budget->screen - account->work;
  if (work > left) work = left;
  account->work += work;
  budget->work += work;
}

bool lun_budget_allows_textures(const lun_frame_budget *budget, uint64_t own, uint64_t of_all) {
  return own <= TEXTURES_OF_ONE * budget->screen && of_all <= TEXTURES_OF_ALL * budget->screen;
}

void lun_budget_refuse_texture(lun_frame_budget *budget, uint32_t payer) {
  lun_frame_account *account = account_of(budget, payer);
  budget->refusals++;
  if (!account || account->has_reported_textures) return;
  account->has_reported_textures = true;
  const char *id = lun_id_of_payer(budget->env, payer);
  lun_report_about(
      budget->env, id,
      "the layers and effects of a stranger may hold textures as large as %d screens, and those of "
      "all strangers %d, so some of those of the mod '%s' are not drawn",
      TEXTURES_OF_ONE, TEXTURES_OF_ALL, id);
}
