#include "base/shortcuts.h"

#include <string.h>

const char *const lun_shortcut_names[LUN_SHORTCUT_COUNT + 1] = {
    [LUN_SHORTCUT_COPIED_LAYOUTS] = "copied_layouts",
    [LUN_SHORTCUT_COPIED_ITEMS] = "copied_items",
    [LUN_SHORTCUT_RAW_READS] = "raw_reads",
    [LUN_SHORTCUT_BARE_LABELS] = "bare_labels",
    [LUN_SHORTCUT_CACHED_SHAPING] = "cached_shaping",
    [LUN_SHORTCUT_LINE_PATTERNS] = "line_patterns",
    [LUN_SHORTCUT_ALIKE_CHARACTERS] = "alike_characters",
    [LUN_SHORTCUT_LONE_CHARACTERS] = "lone_characters",
    [LUN_SHORTCUT_PLAIN_PROSE] = "plain_prose",
    [LUN_SHORTCUT_CACHED_ANALYSES] = "cached_analyses",
    [LUN_SHORTCUT_KEPT_LINES] = "kept_lines",
    [LUN_SHORTCUT_DIGITS_IN_PLACE] = "digits_in_place",
    [LUN_SHORTCUT_READY_QUADS] = "ready_quads",
    [LUN_SHORTCUT_SAME_WIDTH_TEXT] = "same_width_text",
    [LUN_SHORTCUT_GLYPHS_IN_PLACE] = "glyphs_in_place",
    [LUN_SHORTCUT_RESTING_VIEWS] = "resting_views",
    [LUN_SHORTCUT_STYLES_IN_PLACE] = "styles_in_place",
    [LUN_SHORTCUT_SHIFTED_BOUNDS] = "shifted_bounds",
    [LUN_SHORTCUT_GLIDES] = "glides",
    [LUN_SHORTCUT_MERGED_DAMAGE] = "merged_damage",
    [LUN_SHORTCUT_FOLDED_LETTERS] = "folded_letters",
    [LUN_SHORTCUT_CACHED_NUMBERS] = "cached_numbers",
    [LUN_SHORTCUT_KEPT_SPANS] = "kept_spans",
};

lun_shortcut lun_shortcut_named(const char *name) {
  lun_shortcut shortcut = 0;
  while (shortcut < LUN_SHORTCUT_COUNT && strcmp(lun_shortcut_names[shortcut], name) != 0) shortcut++;
  return shortcut;
}
