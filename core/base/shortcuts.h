// A shortcut is a special path that gives the same result as the general one, only faster. Each has a switch,
// so that specs can compare the two paths and benchmarks can measure the gain. See docs/performance.md.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum lun_shortcut {
  LUN_SHORTCUT_COPIED_LAYOUTS,
  LUN_SHORTCUT_COPIED_ITEMS,
  LUN_SHORTCUT_RAW_READS,
  LUN_SHORTCUT_BARE_LABELS,
  LUN_SHORTCUT_CACHED_SHAPING,
  LUN_SHORTCUT_LINE_PATTERNS,
  LUN_SHORTCUT_ALIKE_CHARACTERS,
  LUN_SHORTCUT_LONE_CHARACTERS,
  LUN_SHORTCUT_PLAIN_PROSE,
  LUN_SHORTCUT_CACHED_ANALYSES,
  LUN_SHORTCUT_KEPT_LINES,
  LUN_SHORTCUT_DIGITS_IN_PLACE,
  LUN_SHORTCUT_READY_QUADS,
  LUN_SHORTCUT_SAME_WIDTH_TEXT,
  LUN_SHORTCUT_GLYPHS_IN_PLACE,
  LUN_SHORTCUT_RESTING_VIEWS,
  LUN_SHORTCUT_STYLES_IN_PLACE,
  LUN_SHORTCUT_SHIFTED_BOUNDS,
  LUN_SHORTCUT_GLIDES,
  LUN_SHORTCUT_MERGED_DAMAGE,
  LUN_SHORTCUT_FOLDED_LETTERS,
  LUN_SHORTCUT_CACHED_NUMBERS,
  LUN_SHORTCUT_KEPT_SPANS,
  LUN_SHORTCUT_COUNT
} lun_shortcut;

// Each member has a bit for each shortcut.
typedef struct lun_shortcuts {
  uint32_t off;
  uint32_t taken; // at least once
} lun_shortcuts;

// Ends with NULL.
extern const char *const lun_shortcut_names[LUN_SHORTCUT_COUNT + 1];

// LUN_SHORTCUT_COUNT if none has that name.
lun_shortcut lun_shortcut_named(const char *name);

static inline bool lun_shortcut_is_on(const lun_shortcuts *shortcuts, lun_shortcut shortcut) {
  return !(shortcuts->off & 1U << shortcut);
}

static inline void lun_shortcut_note_taken(lun_shortcuts *shortcuts, lun_shortcut shortcut) {
  shortcuts->taken |= 1U << shortcut;
}

// To be asked last, when all else allows the shortcut. If the answer is true, the caller takes it.
static inline bool lun_shortcut_take(lun_shortcuts *shortcuts, lun_shortcut shortcut) {
  if (!lun_shortcut_is_on(shortcuts, shortcut)) return false;
  lun_shortcut_note_taken(shortcuts, shortcut);
  return true;
}
