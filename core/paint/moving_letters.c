#include "paint/moving_letters.h"

#include "text/character.h"
#include "text/unicode.h"
#include "view/dirty.h"

static const float WAVE_LENGTH = 6; // ems
static const double WAVES_A_SECOND = 1, JOLTS_A_SECOND = 20;

// From -1 to 1. The crests travel in the direction of reading.
static float wave_at(const lun_letter_mover *mover, float ems) {
  double travelled = fmod(mover->painter->time * WAVES_A_SECOND * mover->style->ink.motion.wave_speed, 1);
  float along = (mover->line->is_rtl ? -ems : ems) / WAVE_LENGTH;
  return sinf(2 * LUN_PI * (along - (float)travelled));
}

// From -1 to 1 on each axis.
static lun_point jolt_at(const lun_letter_mover *mover, uint32_t byte) {
  double jolts =
      fmod(mover->painter->time * JOLTS_A_SECOND * mover->style->ink.motion.shake_speed, UINT32_MAX);
  uint64_t bits = lun_mix(lun_mix(1, (uint64_t)jolts), byte);
  return (lun_point){(float)(uint16_t)(bits >> 48) / INT16_MAX - 1,
                     (float)(uint16_t)(bits >> 32) / INT16_MAX - 1};
}

static bool is_cursive(const lun_letter_mover *mover, const lun_placed_glyph *glyph) {
  if (glyph->start == glyph->end) return false; // an ellipsis
  uint32_t at = glyph->start;
  uint32_t code = lun_next_character(mover->block->text.bytes.items, &at);
  return lun_is_cursive(lun_character_of(mover->painter->tree->fonts, code).script);
}

static lun_point offset_of(const lun_letter_mover *mover, const lun_placed_glyph *glyph) {
  const lun_letter_motion *motion = &mover->style->ink.motion;
  float em = mover->style->font.size * mover->block->scale;
  float pixels = em * mover->painter->scale;
  lun_point jolt = jolt_at(mover, glyph->start);
  float shake = motion->shake * LUN_SHAKE_EMS;
  float rise =
      motion->wave * LUN_WAVE_EMS * wave_at(mover, (glyph->x - mover->line->box.x0) / lun_max(em, 1));
  lun_point offset = {jolt.x * shake * pixels, (jolt.y * shake - rise) * pixels};
  return mover->style->ink.is_crisp ? (lun_point){lun_round(offset.x), lun_round(offset.y)} : offset;
}

lun_point lun_letter_offset(lun_letter_mover *mover, const lun_placed_glyph *glyph) {
  if (mover->last && mover->last->start == glyph->start) return mover->offset;
  bool is_joining = is_cursive(mover, glyph);
  if (!is_joining || !mover->was_cursive) mover->offset = offset_of(mover, glyph);
  mover->last = glyph;
  mover->was_cursive = is_joining;
  return mover->offset;
}

void lun_note_moving_text(lun_painter *painter, const lun_view *view) {
  lun_handles *views = &painter->moving_texts;
  if (views->count && views->items[views->count - 1] == lun_handle_of(view)) return;
  (void)LUN_PUSH(&painter->tree->env->heap, *views, lun_handle_of(view));
}

void lun_repaint_moving_texts(lun_painter *painter) {
  lun_tree *tree = painter->tree;
  // Their bounds hold the whole motion.
  bool bounds_stale = tree->bounds_stale;
  for (uint32_t i = 0; i < painter->moving_texts.count; i++) {
    lun_view *view = lun_resolve(tree, painter->moving_texts.items[i]);
    if (view) lun_mark_dirty(tree, view, LUN_DIRTY_PAINT);
  }
  tree->bounds_stale = bounds_stale;
  painter->moving_texts.count = 0;
}
