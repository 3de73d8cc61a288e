#include "text/words.h"

#include "text/character.h"
#include "text/pairs.h"
#include "text/unicode.h"

typedef struct shaping {
  lun_fonts *fonts;
  lun_glyphs *glyphs;
  const lun_item *item;
  lun_pair_table pairs;
} shaping;

// Reads the character at `*at`, and moves past it.
static inline uint32_t next_in(const char *text, uint32_t end, uint32_t *at) {
  return *at < end ? lun_next_character(text, at) : LUN_NO_CHARACTER;
}

static lun_pair pair_of(const shaping *job, uint32_t first, uint32_t second) {
  return lun_pair_of(job->pairs, first, second);
}

static inline lun_glyph glyph_of(lun_glyph model, lun_pair pair, uint32_t at, uint8_t flags, float size) {
  model.id = pair.glyph;
  model.cluster = at;
  model.flags = pair.flags | flags;
  model.advance = pair.advance * size;
  return model;
}

static lun_pair alone_at(const shaping *job, uint32_t at) {
  return pair_of(job, lun_next_character(job->item->text, &at), LUN_NO_CHARACTER);
}

// Adds a glyph for each character from `at` on, while it is known to be only kerned with the next. Returns
// where it stopped. It calls nothing, so that the loop has all the registers.
static LUN_NOINLINE uint32_t add_known_pairs(const shaping *job, uint32_t at) {
  const lun_item *item = job->item;
  const char *text = item->text;
  const uint32_t end = item->end;
  const float size = item->size;
  const lun_memo pairs = *job->pairs.memo;
  if (!pairs.entries) return at;
  const int plan = job->pairs.plan;
  const lun_glyph model = {.face = item->choice.face->index, .level = item->level};
  const uint8_t flags = (uint8_t)lun_choice_flags(item->choice);
  lun_glyph *glyph = job->glyphs->items + job->glyphs->count;
  uint32_t read = at;
  uint32_t first = lun_next_character(text, &read);
  while (at < end) {
    uint32_t next = read;
    uint32_t second = next_in(text, end, &read);
    lun_pair pair = lun_pair_from(lun_memo_slot(&pairs, lun_pair_key(plan, first, second))->value);
    if (pair.bond != LUN_KERNED) break;
    *glyph++ = glyph_of(model, pair, at, flags, size);
    first = second;
    at = next;
  }
  job->glyphs->count = (uint32_t)(glyph - job->glyphs->items);
  return at;
}

// The same, but it learns the pairs that it meets. There must be room for the glyphs.
static inline uint32_t add_pairs(const shaping *job, uint32_t at) {
  const lun_item *item = job->item;
  while (at < item->end) {
    at = add_known_pairs(job, at);
    if (at == item->end) break;
    uint32_t next = at;
    uint32_t first = lun_next_character(item->text, &next);
    uint32_t read = next;
    lun_pair pair = pair_of(job, first, next_in(item->text, item->end, &read));
    if (pair.bond != LUN_KERNED) break;
    lun_glyph model = {.face = item->choice.face->index, .level = item->level};
    job->glyphs->items[job->glyphs->count++] =
        glyph_of(model, pair, at, (uint8_t)lun_choice_flags(item->choice), item->size);
    at = next;
  }
  return at;
}

// The first joint after the character at `at`, or else the end of the item.
static uint32_t next_joint(const shaping *job, uint32_t at) {
  const lun_item *item = job->item;
  uint32_t read = at;
  uint32_t first = lun_next_character(item->text, &read);
  lun_bond before = LUN_BOUND;
  while (at < item->end) {
    uint32_t next = read;
    uint32_t second = next_in(item->text, item->end, &read);
    lun_bond after = pair_of(job, first, second).bond;
    if (before != LUN_BOUND && after != LUN_BOUND && alone_at(job, at).bond == LUN_KERNED) break;
    before = after;
    first = second;
    at = next;
  }
  return at;
}

static bool may_join_at(const shaping *job, uint32_t at) {
  while (!lun_is_character_boundary(job->item->text, job->item->text_size, at)) at--;
  return lun_character_of(job->fonts, lun_next_character(job->item->text, &at)).flags &
         LUN_CHARACTER_MAY_JOIN;
}

// Letters join across the edge of an item, as when a span makes one of them bold.
static bool may_join_outside(const shaping *job, uint32_t start, uint32_t end) {
  bool joins_before = start > 0 && may_join_at(job, start - 1);
  bool joins_after = end < job->item->text_size && may_join_at(job, end);
  if (!joins_before && !joins_after) return false;
  if (!lun_runs_against_script(job->item))
    return (joins_before && may_join_at(job, start)) || (joins_after && may_join_at(job, end - 1));
  // HarfBuzz turns such text round, but not what lies beside it.
  for (uint32_t at = start; at < end; at++)
    if (may_join_at(job, at)) return true;
  return false;
}

typedef struct word {
  const lun_glyph
      *glyphs; // at a size of one em, with clusters counted from its start; NULL when out of memory
  uint32_t count;
} word;

// It lasts until the next pair or word is asked for.
static LUN_NOINLINE word word_at(const shaping *job, uint32_t start, uint32_t end) {
  lun_text_cache *cache = job->fonts->cache;
  lun_text_key key = {
      .text = job->item->text + start, .size = end - start, .question = (uint32_t)job->pairs.plan};
  bool is_reusable = !may_join_outside(job, start, end);
  uint32_t size;
  const lun_glyph *known = is_reusable ? lun_text_memo_get(&cache->words, key, &size) : NULL;
  if (known) return (word){.glyphs = known, .count = size / sizeof *known};
  lun_item part = *job->item;
  part.start = start;
  part.end = end;
  part.size = 1;
  part.choice = (lun_face_choice){.face = part.choice.face};
  lun_glyphs *made = &cache->word;
  made->count = 0;
  if (!lun_shape_item(job->fonts, made, &part)) return (word){0};
  for (uint32_t i = 0; i < made->count; i++) made->items[i].cluster -= start;
  if (is_reusable)
    lun_text_memo_put(&job->fonts->env->heap, &cache->words, key, made->items, made->count * sizeof *known);
  return (word){.glyphs = made->items, .count = made->count};
}

// Also leaves room for a glyph for each byte of the item from `start` on.
static bool add_word(const shaping *job, word shaped, uint32_t start) {
  const lun_item *item = job->item;
  lun_glyphs *glyphs = job->glyphs;
  size_t wanted = (size_t)glyphs->count + shaped.count + item->end - start;
  if (!shaped.glyphs || !LUN_RESERVE(&job->fonts->env->heap, *glyphs, wanted)) return false;
  for (uint32_t i = 0; i < shaped.count; i++) {
    lun_glyph glyph = shaped.glyphs[i];
    glyph.level = item->level;
    glyph.cluster += start;
    glyph.flags |= lun_choice_flags(item->choice);
    glyph.advance *= item->size;
    glyphs->items[glyphs->count++] = glyph;
  }
  return true;
}

// A fraction slash changes all the digits on both sides of it.
static bool has_fraction_slash(const char *text, uint32_t start, uint32_t end) {
  for (uint32_t at = start; at < end; at++)
    if (LUN_STARTS_WITH(text + at, LUN_FRACTION_SLASH)) return true;
  return false;
}

// Adds the word that starts at `start` and ends with the joint at `joint`, less that joint. False if shaping
// changed a joint after all, as an old table of kerning or the reordering of a syllable can.
static bool add_up_to_joint(const shaping *job, uint32_t start, uint32_t joint) {
  const lun_item *item = job->item;
  if (has_fraction_slash(item->text, start, joint)) return false;
  bool starts_with_joint = start > item->start;
  bool ends_with_joint = joint < item->end;
  lun_pair opening = starts_with_joint ? alone_at(job, start) : (lun_pair){0};
  lun_pair closing = ends_with_joint ? alone_at(job, joint) : (lun_pair){0};
  uint32_t end = joint;
  next_in(item->text, item->end, &end);
  word shaped = word_at(job, start, end);
  if (shaped.count == 0) return false;
  if (starts_with_joint && shaped.glyphs[0].id != opening.glyph) return false;
  if (ends_with_joint) {
    shaped.count--;
    const lun_glyph *last = &shaped.glyphs[shaped.count];
    if (!lun_is_glyph_of(last, closing) || last->advance != closing.advance || last->cluster != joint - start)
      return false;
  }
  return add_word(job, shaped, start);
}

// For an item whose pairs have been added up to `at`. False if it cannot be cut into words.
static LUN_NOINLINE bool add_words(const shaping *job, uint32_t at) {
  const lun_item *item = job->item;
  lun_glyphs *glyphs = job->glyphs;
  if (lun_runs_against_script(item) ||
      lun_rules_skip_letters(job->fonts->cache->plans.items[job->pairs.plan].rules))
    return false;
  uint32_t joint = item->start;
  while (at < item->end) {
    // The last character that was added is a joint. The word starts with it, and makes its glyph again.
    uint32_t start = at > joint ? glyphs->items[--glyphs->count].cluster : joint;
    joint = next_joint(job, at);
    if (!add_up_to_joint(job, start, joint)) return false;
    at = add_pairs(job, joint);
  }
  return true;
}

bool lun_shape_words(lun_fonts *fonts, lun_glyphs *glyphs, const lun_item *item) {
  assert(item->start < item->end && item->end <= item->text_size);
  shaping job = {.fonts = fonts, .glyphs = glyphs, .item = item, .pairs = lun_pair_table_for(fonts, item)};
  uint32_t before = glyphs->count;
  if (job.pairs.plan < 0 ||
      !LUN_RESERVE(&fonts->env->heap, *glyphs, (size_t)before + item->end - item->start))
    return false;
  uint32_t at = add_pairs(&job, item->start);
  if (at == item->end || add_words(&job, at)) return true;
  glyphs->count = before;
  return add_word(&job, word_at(&job, item->start, item->end), item->start);
}
