#include "text/shaper.h"

#include "base/hash_set.h"
#include "text/analysis.h"
#include "text/character.h"
#include "text/fallback.h"
#include "text/pairs.h"
#include "text/unicode.h"
#include "text/words.h"

#include <hb.h>

enum {
  TAB_WIDTH = 4,        // spaces
  LONGEST_GRAPHEME = 96 // bytes; the rest of a longer one is not shown
};

typedef struct shaping {
  lun_fonts *fonts;
  lun_paragraph *paragraph;
  lun_items *items;           // or NULL
  lun_item item;              // the graphemes that have been collected, but not yet shaped
  const lun_font_style *font; // the item's, and that of the run which is being read
  int font_index;             // in the cache
} shaping;

// Shapes the item, and starts an empty one at its end.
static bool flush_item(shaping *job) {
  lun_item *item = &job->item;
  if (item->start == item->end) return true;
  lun_glyphs *glyphs = &job->paragraph->glyphs;
  uint32_t first = glyphs->count;
  bool ok = lun_shortcut_take(&job->fonts->shortcuts, LUN_SHORTCUT_CACHED_SHAPING)
                ? lun_shape_words(job->fonts, glyphs, item)
                : lun_shape_item(job->fonts, glyphs, item);
  if (ok && lun_is_spaced(item)) lun_add_letter_spacing(glyphs->items + first, glyphs->count - first, item);
  if (ok && job->items) ok = LUN_PUSH(&job->fonts->env->heap, *job->items, *item);
  item->start = item->end;
  return ok;
}

static bool use_font(shaping *job, const lun_font_style *font) {
  if (job->font && lun_same_font(font, job->font)) return true;
  if (!flush_item(job)) return false;
  job->font = font;
  job->font_index = lun_font_index(job->fonts, font);
  job->item.choice = lun_primary_choice(font);
  job->item.size = font->size;
  job->item.letter_spacing = font->letter_spacing;
  return job->font_index >= 0;
}

// For what fonts have no glyph for: an inline view, a tab, a control character.
static bool add_blank(shaping *job, const lun_text_run *run, uint32_t end) {
  lun_item *item = &job->item;
  const lun_font_style *font = &run->style->font;
  lun_glyph glyph = {.face = font->face->index,
                     .level = item->level,
                     .cluster = item->start,
                     .flags = LUN_GLYPH_STARTS_CLUSTER | LUN_GLYPH_BLANK};
  hb_codepoint_t space;
  if (run->is_box) {
    glyph.flags |= LUN_GLYPH_BOX;
    glyph.advance = run->box_width;
  } else if (item->text[item->start] == '\t' && hb_font_get_nominal_glyph(font->face->shaper, ' ', &space)) {
    glyph.flags |= LUN_GLYPH_SPACE;
    glyph.advance = TAB_WIDTH * (float)hb_font_get_glyph_h_advance(font->face->shaper, space) *
                    font->face->per_unit * font->size;
  }
  item->start = end;
  item->end = end;
  return LUN_PUSH(&job->fonts->env->heap, job->paragraph->glyphs, glyph);
}

// A choice as a number of 16 bits, which is 0 only if it has no face.
static uint16_t pack_choice(lun_face_choice choice) {
  return choice.face ? (uint16_t)((choice.face->index + 1) << 2 | choice.synthetic_bold << 1 |
                                  choice.synthetic_italic)
                     : 0;
}

static lun_face_choice unpack_choice(const lun_fonts *fonts, uint16_t packed) {
  return (lun_face_choice){.face = fonts->faces.items[(packed >> 2) - 1],
                           .synthetic_bold = packed & 2,
                           .synthetic_italic = packed & 1};
}

// The memo of faces has, for a font, the choice before and a character: its script above its choice.
enum { CHOICE_BITS = 16 };

// To which the character must be added.
static uint64_t face_key(const shaping *job, lun_face_choice previous) {
  return ((uint64_t)job->font_index << CHOICE_BITS | pack_choice(previous)) << LUN_CODE_BITS;
}

static uint64_t face_value(lun_face_choice choice, uint32_t script) {
  return (uint64_t)script << CHOICE_BITS | pack_choice(choice);
}

// The face for the grapheme from the item's end to `end`. `code` is its only character, or LUN_NO_CHARACTER.
static lun_face_choice face_for(const shaping *job, uint32_t code, uint32_t script, uint32_t end,
                                lun_face_choice previous) {
  lun_fonts *fonts = job->fonts;
  const lun_item *item = &job->item;
  if (!lun_caches_shaping(fonts))
    return lun_face_for(fonts, job->font, item->text + item->end, end - item->end, previous);
  uint64_t key = face_key(job, previous) | code;
  // The top bit keeps these apart from the keys of single characters.
  if (code == LUN_NO_CHARACTER)
    key = lun_hash(key, item->text + item->end, end - item->end) | (uint64_t)1 << 63;
  uint64_t known = lun_memo_get(&fonts->cache->faces, key);
  if (known) return unpack_choice(fonts, (uint16_t)known);
  lun_face_choice choice = lun_face_for(fonts, job->font, item->text + item->end, end - item->end, previous);
  lun_memo_put(&fonts->env->heap, &fonts->cache->faces, key, face_value(choice, script));
  return choice;
}

// Adds the grapheme that starts at the item's end. Punctuation and spaces take the script of their
// neighbours.
static bool add_grapheme(shaping *job, const lun_text_run *run) {
  lun_item *item = &job->item;
  const uint8_t *starts = item->grapheme_starts;
  uint8_t level = starts ? starts[item->end] - 1 : 0;
  uint32_t end = item->end;
  uint32_t code = lun_next_character(item->text, &end);
  lun_character character = lun_character_of(job->fonts, code);
  for (; starts && end < item->text_size && !starts[end]; end++) code = LUN_NO_CHARACTER;
  if (run->is_box || character.flags & LUN_CHARACTER_IS_CONTROL) {
    if (!flush_item(job)) return false;
    item->level = level;
    return add_blank(job, run, end);
  }
  uint32_t script = character.script == HB_SCRIPT_COMMON ? item->script : character.script;
  bool may_keep_face = script == item->script && !item->choice.face->has_color;
  lun_face_choice choice =
      face_for(job, code, character.script, end, may_keep_face ? item->choice : (lun_face_choice){0});
  bool changes_script = script != item->script && item->script != HB_SCRIPT_COMMON;
  if (choice.face != item->choice.face || level != item->level || changes_script) {
    if (!flush_item(job)) return false;
    item->choice = choice;
  }
  item->script = script;
  item->level = level;
  if (end - item->end <= LONGEST_GRAPHEME) {
    item->end = end;
    return true;
  }
  // HarfBuzz takes quadratic time over the marks of one letter. No language has this many, so the rest are
  // left out.
  item->end += LONGEST_GRAPHEME;
  while (!lun_is_character_boundary(item->text, item->text_size, item->end)) item->end--;
  bool ok = flush_item(job);
  item->start = end;
  item->end = end;
  return ok;
}

// Lengthens the item over the characters before `end` that add_grapheme is known to simply add to it.
static void add_alike(shaping *job, uint32_t end) {
  lun_item *item = &job->item;
  const lun_memo faces = job->fonts->cache->faces;
  const uint8_t *starts = item->grapheme_starts;
  const char *text = item->text;
  uint32_t at = item->end;
  if (!faces.entries || item->choice.face->has_color) return;
  if (!lun_shortcut_take(&job->fonts->shortcuts, LUN_SHORTCUT_ALIKE_CHARACTERS)) return;
  const uint64_t key = face_key(job, item->choice);
  const uint64_t common = face_value(item->choice, HB_SCRIPT_COMMON);
  const uint64_t own = face_value(item->choice, item->script);
  while (at < end) {
    uint32_t next = at;
    uint64_t known = lun_memo_slot(&faces, key | lun_next_character(text, &next))->value;
    if (known != common && known != own) break;
    if (starts && (starts[at] != item->level + 1 || (next < item->text_size && !starts[next]))) break;
    at = next;
  }
  item->end = at;
}

// Adds the graphemes that start before `end`.
static bool add_run(shaping *job, const lun_text_run *run, uint32_t end) {
  if (job->item.end >= end) return true;
  if (!use_font(job, &run->style->font)) return false;
  for (;;) {
    if (!run->is_box) add_alike(job, end);
    if (job->item.end >= end) return true;
    if (!add_grapheme(job, run)) return false;
  }
}

bool lun_shape(lun_fonts *fonts, const lun_styled_text *text, lun_paragraph *paragraph, lun_items *items) {
  assert(paragraph->start + paragraph->size <= text->bytes.count);
  assert(paragraph->size <= 1U << LUN_CLUSTER_BITS);
  lun_text_cache_refresh(fonts);
  uint32_t size = paragraph->size;
  const char *bytes = size ? text->bytes.items + paragraph->start : "";
  lun_graphemes graphemes;
  bool ok = lun_find_graphemes(fonts, bytes, size, text->style->font.direction, &graphemes);
  paragraph->is_rtl = graphemes.is_rtl;
  paragraph->has_levels = graphemes.has_levels;
  shaping job = {
      .fonts = fonts,
      .paragraph = paragraph,
      .items = items,
      .item = {
          .text = bytes, .text_size = size, .script = HB_SCRIPT_COMMON, .grapheme_starts = graphemes.starts}};
  for (const lun_text_run *run = lun_run_at(text, paragraph->start); ok && job.item.end < size; run++) {
    uint32_t end = run->end - paragraph->start;
    ok = add_run(&job, run, end < size ? end : size);
  }
  return ok && flush_item(&job);
}
