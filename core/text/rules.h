// Which glyphs of a face can change their neighbours, in one script, direction and language.
//
// A *rule* here is an OpenType lookup that looks at several glyphs and is not plain kerning: a ligature, or
// anything that depends on context. A rule that reaches across a place in the text must match the glyphs on
// both sides of it. So where no rule can, only kerning joins the two halves.
#pragma once

#include "text/glyph.h"

typedef struct lun_font_rules lun_font_rules;

// For text like the item's. NULL when out of memory.
lun_font_rules *lun_font_rules_read(lun_fonts *fonts, const lun_item *item);
void lun_font_rules_free(lun_heap *heap, lun_font_rules *rules);

// These take glyphs as they are before any substitution. They may say yes when the answer is no.
bool lun_rules_reach_after(const lun_font_rules *rules, uint32_t glyph);
bool lun_rules_reach_before(const lun_font_rules *rules, uint32_t glyph);
bool lun_rules_reach_between(const lun_font_rules *rules, uint32_t first, uint32_t second);
// Whether the advance of a glyph, as it is drawn, may depend on the next one.
bool lun_rules_may_kern(const lun_font_rules *rules, uint32_t glyph);
// Whether a rule passes over ordinary glyphs, and so may join the marks of two words.
bool lun_rules_skip_letters(const lun_font_rules *rules);
