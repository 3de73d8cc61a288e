// Editing one line of UTF-8: the selection, and what each command makes of the text.
#pragma once

#include "base/intern.h"
#include "text/font.h"

typedef struct lun_selection {
  uint32_t anchor, caret; // byte offsets
} lun_selection;

typedef enum lun_step { LUN_BY_GRAPHEME, LUN_BY_WORD, LUN_BY_LINE } lun_step;

static inline uint32_t lun_selection_start(lun_selection s) {
  return s.anchor < s.caret ? s.anchor : s.caret;
}
static inline uint32_t lun_selection_end(lun_selection s) { return s.anchor < s.caret ? s.caret : s.anchor; }

uint32_t lun_editor_step(lun_fonts *fonts, const lun_string *text, uint32_t from, lun_step step,
                         bool forward);
lun_selection lun_editor_word_at(lun_fonts *fonts, const lun_string *text, uint32_t offset);
// Returns the text with its selection replaced, and puts the caret after what went in. Line breaks become
// spaces, and what exceeds `max_length` graphemes (0: no limit) is cut. NULL when out of memory.
lun_string *lun_editor_replace(lun_fonts *fonts, const lun_string *text, lun_selection *selection,
                               const char *typed, size_t size, uint32_t max_length);
