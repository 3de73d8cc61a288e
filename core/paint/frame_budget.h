// What the layers and effects of strangers' mods may ask of the device in one frame. Paint shares layers out
// by their number (layer_limit.h), but only here is it known how large they are and what lies behind glass.
// payer.h says who pays.
#pragma once

#include "base/intern.h"

// Work is counted in pixels drawn, and these are worth about as much time.
enum { LUN_WORK_A_LOOK = 64, LUN_WORK_A_DRAW = 16384, LUN_WORK_A_TEXTURE = 65536 };

// The unit that strangers' limits are in.
static inline uint64_t lun_screen_pixels(uint32_t width, uint32_t height) {
  enum { SMALLEST_SCREEN = 1920 * 1080 };
  uint64_t pixels = (uint64_t)width * height;
  return pixels > SMALLEST_SCREEN ? pixels : SMALLEST_SCREEN;
}

typedef struct lun_frame_budget {
  lun_env *env;
  uint64_t screen; // the pixels of the unit that the limits are in
  LUN_ARRAY(struct lun_frame_account) accounts;
  // These are of the frame that is being planned, or that was planned last.
  uint64_t work; // of all strangers
  uint32_t refusals;
  bool has_postponed; // work that a later frame may have room for
} lun_frame_budget;

void lun_budget_begin_frame(lun_frame_budget *budget, uint32_t width, uint32_t height);
void lun_budget_free(lun_frame_budget *budget);

// Whether the payer may start on more work, whose size is known only afterwards. A refusal is reported once.
bool lun_budget_allows_work(lun_frame_budget *budget, uint32_t payer);
void lun_budget_charge(lun_frame_budget *budget, uint32_t payer, uint64_t work);

// Whether one stranger may hold textures of that many pixels, while all together hold `of_all`.
bool lun_budget_allows_textures(const lun_frame_budget *budget, uint64_t own, uint64_t of_all);
void lun_budget_refuse_texture(lun_frame_budget *budget, uint32_t payer);
