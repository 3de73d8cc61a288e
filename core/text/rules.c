#include "text/rules.h"

#include <hb-aat.h>
#include <hb-ot.h>

enum { MOST_RULES = 32, MOST_SUBSTITUTIONS = 64 }; // any more are merged with these

// From OpenType: types of lookup, a flag, and the byte offsets of the fields that are read here.
enum { LIGATURE_SUBSTITUTION = 4, EXTENDED_SUBSTITUTION = 7 };
enum { PAIR_POSITION = 2, CURSIVE_POSITION = 3, CONTEXT_POSITION = 7, EXTENDED_POSITION = 9 };
enum { IGNORE_BASE_GLYPHS = 2 };
enum { HEADER_LOOKUP_LIST = 8, LIST_FIRST_LOOKUP = 2 };
enum { LOOKUP_FLAGS = 2, LOOKUP_SUBTABLE_COUNT = 4, LOOKUP_FIRST_SUBTABLE = 6 };
enum { EXTENSION_TYPE = 2, EXTENSION_OFFSET = 4, PAIR_SECOND_FORMAT = 6 };
enum { LIGATURE_SET_COUNT = 4, LIGATURE_LENGTH = 2 };

// Of two neighbours that a rule matches, the glyphs that the first and the second can be.
typedef struct rule {
  hb_set_t *first, *second;
} rule;

struct lun_font_rules {
  rule each[MOST_RULES];
  uint32_t count;
  rule any;
  hb_set_t *kerned;
  bool is_opaque; // nothing is known, so any glyph may change any other
  bool has_kern_table, skips_letters;
};

typedef struct substitution {
  hb_set_t *replaced, *made;
} substitution;

typedef struct substitutions {
  substitution each[MOST_SUBSTITUTIONS];
  uint32_t count;
} substitutions;

// HarfBuzz has no call that gives a lookup's type, so that is read from the table.
typedef struct lookup {
  hb_blob_t *table;
  unsigned start, type;
  bool is_extended;
} lookup;

static unsigned read_u16(hb_blob_t *table, unsigned offset) {
  unsigned size;
  const unsigned char *bytes = (const unsigned char *)hb_blob_get_data(table, &size);
  return (size_t)offset + 2 <= size ? (unsigned)bytes[offset] << 8 | bytes[offset + 1] : 0;
}

static lookup lookup_at(hb_blob_t *table, unsigned index, unsigned extension_type) {
  unsigned list = read_u16(table, HEADER_LOOKUP_LIST);
  lookup found = {.table = table, .start = list + read_u16(table, list + LIST_FIRST_LOOKUP + 2 * index)};
  found.type = read_u16(table, found.start);
  found.is_extended = found.type == extension_type;
  if (found.is_extended)
    found.type =
        read_u16(table, found.start + read_u16(table, found.start + LOOKUP_FIRST_SUBTABLE) + EXTENSION_TYPE);
  return found;
}

static unsigned subtable_count(lookup of) { return read_u16(of.table, of.start + LOOKUP_SUBTABLE_COUNT); }

static unsigned subtable_at(lookup of, unsigned index) {
  unsigned at = of.start + read_u16(of.table, of.start + LOOKUP_FIRST_SUBTABLE + 2 * index);
  if (!of.is_extended) return at;
  return at +
         (read_u16(of.table, at + EXTENSION_OFFSET) << 16 | read_u16(of.table, at + EXTENSION_OFFSET + 2));
}

// Such kerning also keeps the second glyph from being the first of the next pair.
static bool moves_second_glyph(lookup pairs) {
  for (unsigned i = 0; i < subtable_count(pairs); i++)
    if (read_u16(pairs.table, subtable_at(pairs, i) + PAIR_SECOND_FORMAT)) return true;
  return false;
}

// A set of ligatures lists those that start with one glyph. Each has its length, then its other components.
static void collect_from_ligature_set(hb_blob_t *table, unsigned set, hb_set_t *glyphs) {
  for (unsigned i = 1, count = read_u16(table, set); i <= count; i++) {
    unsigned components = set + read_u16(table, set + 2 * i) + LIGATURE_LENGTH;
    for (unsigned k = 1, length = read_u16(table, components); k < length; k++)
      hb_set_add(glyphs, read_u16(table, components + 2 * k));
  }
}

static void collect_later_components(lookup ligatures, hb_set_t *glyphs) {
  for (unsigned i = 0; i < subtable_count(ligatures); i++) {
    unsigned subtable = subtable_at(ligatures, i);
    unsigned sets = subtable + LIGATURE_SET_COUNT;
    for (unsigned k = 1, count = read_u16(ligatures.table, sets); k <= count; k++)
      collect_from_ligature_set(ligatures.table, subtable + read_u16(ligatures.table, sets + 2 * k), glyphs);
  }
}

// Destroys a set that the rules were worked out from. If it lacked memory, they cannot be trusted.
static void finish_with(lun_font_rules *rules, hb_set_t *set) {
  if (!hb_set_allocation_successful(set)) rules->is_opaque = true;
  hb_set_destroy(set);
}

// A plan lists the lookups for fractions too, which name every digit but apply only around a fraction slash.
static hb_set_t *lookups_of(lun_font_rules *rules, hb_face_t *face, hb_shape_plan_t *plan, hb_tag_t table) {
  static const hb_tag_t fractions[] = {HB_TAG('f', 'r', 'a', 'c'), HB_TAG('n', 'u', 'm', 'r'),
                                       HB_TAG('d', 'n', 'o', 'm'), HB_TAG_NONE};
  static const hb_tag_t usual[] = {
      HB_TAG('c', 'c', 'm', 'p'), HB_TAG('l', 'o', 'c', 'l'), HB_TAG('r', 'l', 'i', 'g'),
      HB_TAG('l', 'i', 'g', 'a'), HB_TAG('c', 'l', 'i', 'g'), HB_TAG('c', 'a', 'l', 't'),
      HB_TAG('r', 'c', 'l', 't'), HB_TAG('k', 'e', 'r', 'n'), HB_TAG_NONE};
  hb_set_t *lookups = hb_set_create();
  hb_set_t *unused = hb_set_create();
  hb_set_t *shared = hb_set_create();
  hb_ot_shape_plan_collect_lookups(plan, table, lookups);
  hb_ot_layout_collect_lookups(face, table, NULL, NULL, fractions, unused);
  if (!hb_set_is_empty(unused)) hb_ot_layout_collect_lookups(face, table, NULL, NULL, usual, shared);
  hb_set_subtract(unused, shared);
  hb_set_subtract(lookups, unused);
  finish_with(rules, unused);
  finish_with(rules, shared);
  return lookups;
}

static void add_rule(lun_font_rules *rules, hb_face_t *face, hb_tag_t table, unsigned index, lookup found) {
  rule *added = &rules->each[rules->count++ % MOST_RULES];
  if (!added->first) *added = (rule){.first = hb_set_create(), .second = hb_set_create()};
  hb_ot_layout_lookup_collect_glyphs(face, table, index, added->first, added->first, added->first, NULL);
  if (table == HB_OT_TAG_GSUB && found.type == LIGATURE_SUBSTITUTION)
    collect_later_components(found, added->second);
  else
    hb_set_union(added->second, added->first);
  if (read_u16(found.table, found.start + LOOKUP_FLAGS) & IGNORE_BASE_GLYPHS) rules->skips_letters = true;
}

static void read_substitutions(lun_font_rules *rules, hb_face_t *face, hb_shape_plan_t *plan,
                               substitutions *all) {
  hb_set_t *lookups = lookups_of(rules, face, plan, HB_OT_TAG_GSUB);
  hb_blob_t *table = hb_face_reference_table(face, HB_OT_TAG_GSUB);
  for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);) {
    lookup found = lookup_at(table, index, EXTENDED_SUBSTITUTION);
    substitution *added = &all->each[all->count++ % MOST_SUBSTITUTIONS];
    if (!added->made) *added = (substitution){.replaced = hb_set_create(), .made = hb_set_create()};
    hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, index, NULL, added->replaced, NULL, added->made);
    if (found.type >= LIGATURE_SUBSTITUTION) add_rule(rules, face, HB_OT_TAG_GSUB, index, found);
    if (!found.type) rules->is_opaque = true;
  }
  hb_blob_destroy(table);
  finish_with(rules, lookups);
}

static void read_positions(lun_font_rules *rules, hb_face_t *face, hb_shape_plan_t *plan) {
  hb_set_t *lookups = lookups_of(rules, face, plan, HB_OT_TAG_GPOS);
  hb_blob_t *table = hb_face_reference_table(face, HB_OT_TAG_GPOS);
  for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups, &index);) {
    lookup found = lookup_at(table, index, EXTENDED_POSITION);
    if (found.type == PAIR_POSITION && !moves_second_glyph(found))
      hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, index, NULL, rules->kerned, NULL, NULL);
    else if (found.type == PAIR_POSITION || found.type == CURSIVE_POSITION || found.type >= CONTEXT_POSITION)
      add_rule(rules, face, HB_OT_TAG_GPOS, index, found);
    if (!found.type) rules->is_opaque = true;
  }
  hb_blob_destroy(table);
  finish_with(rules, lookups);
}

// A rule that matches what a substitution makes must count as matching what that was made from, and so on.
static void add_originals(lun_font_rules *rules, hb_set_t *matched, const substitutions *all) {
  hb_set_t *common = hb_set_create();
  bool is_added[MOST_SUBSTITUTIONS] = {false};
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (int i = MOST_SUBSTITUTIONS - 1; i >= 0; i--) {
      if (!all->each[i].made || is_added[i]) continue;
      hb_set_set(common, all->each[i].made);
      hb_set_intersect(common, matched);
      if (hb_set_is_empty(common)) continue;
      hb_set_union(matched, all->each[i].replaced);
      is_added[i] = true;
      has_grown = true;
    }
  }
  if (!hb_set_allocation_successful(matched)) rules->is_opaque = true;
  finish_with(rules, common);
}

static void read_lookups(lun_font_rules *rules, hb_face_t *face, hb_shape_plan_t *plan) {
  substitutions all = {0};
  read_substitutions(rules, face, plan, &all);
  read_positions(rules, face, plan);
  for (int i = 0; i < MOST_RULES && rules->each[i].first; i++) {
    add_originals(rules, rules->each[i].first, &all);
    add_originals(rules, rules->each[i].second, &all);
    hb_set_union(rules->any.first, rules->each[i].first);
    hb_set_union(rules->any.second, rules->each[i].second);
  }
  for (int i = 0; i < MOST_SUBSTITUTIONS && all.each[i].made; i++) {
    finish_with(rules, all.each[i].replaced);
    finish_with(rules, all.each[i].made);
  }
  if (!hb_set_allocation_successful(rules->any.first) || !hb_set_allocation_successful(rules->any.second) ||
      !hb_set_allocation_successful(rules->kerned))
    rules->is_opaque = true;
}

// Apple's and Graphite's tables are state machines, and random alternates depend on all the text before them.
static bool is_opaque(hb_face_t *face, hb_shape_plan_t *plan) {
  static const hb_tag_t random_alternates[] = {HB_TAG('r', 'a', 'n', 'd'), HB_TAG_NONE};
  const char *shaper = hb_shape_plan_get_shaper(plan); // NULL if HarfBuzz ran out of memory
  if (!shaper || strcmp(shaper, "ot") != 0) return true;
  if (hb_aat_layout_has_substitution(face) || hb_aat_layout_has_positioning(face)) return true;
  hb_set_t *lookups = hb_set_create();
  hb_ot_layout_collect_lookups(face, HB_OT_TAG_GSUB, NULL, NULL, random_alternates, lookups);
  bool is_random = !hb_set_is_empty(lookups);
  hb_set_destroy(lookups);
  return is_random;
}

lun_font_rules *lun_font_rules_read(lun_fonts *fonts, const lun_item *item) {
  lun_font_rules *rules = lun_allocate(&fonts->env->heap, sizeof *rules);
  if (!rules) return NULL;
  hb_face_t *face = hb_font_get_face(item->choice.face->shaper);
  hb_shape_plan_t *plan = lun_plan_for(fonts, item);
  hb_blob_t *kern = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n'));
  rules->any = (rule){.first = hb_set_create(), .second = hb_set_create()};
  rules->kerned = hb_set_create();
  rules->has_kern_table = hb_blob_get_length(kern) > 0;
  rules->is_opaque = is_opaque(face, plan);
  if (!rules->is_opaque) read_lookups(rules, face, plan);
  hb_blob_destroy(kern);
  hb_shape_plan_destroy(plan);
  return rules;
}

static void free_rule(rule freed) {
  hb_set_destroy(freed.first);
  hb_set_destroy(freed.second);
}

void lun_font_rules_free(lun_heap *heap, lun_font_rules *rules) {
  for (int i = 0; i < MOST_RULES; i++) free_rule(rules->each[i]);
  free_rule(rules->any);
  hb_set_destroy(rules->kerned);
  lun_free(heap, rules, sizeof *rules);
}

bool lun_rules_reach_after(const lun_font_rules *rules, uint32_t glyph) {
  return rules->is_opaque || hb_set_has(rules->any.first, glyph);
}

bool lun_rules_reach_before(const lun_font_rules *rules, uint32_t glyph) {
  return rules->is_opaque || hb_set_has(rules->any.second, glyph);
}

bool lun_rules_reach_between(const lun_font_rules *rules, uint32_t first, uint32_t second) {
  if (rules->is_opaque) return true;
  if (!lun_rules_reach_after(rules, first) || !lun_rules_reach_before(rules, second)) return false;
  for (int i = 0; i < MOST_RULES && rules->each[i].first; i++)
    if (hb_set_has(rules->each[i].first, first) && hb_set_has(rules->each[i].second, second)) return true;
  return false;
}

bool lun_rules_may_kern(const lun_font_rules *rules, uint32_t glyph) {
  return rules->has_kern_table || hb_set_has(rules->kerned, glyph);
}

bool lun_rules_skip_letters(const lun_font_rules *rules) { return rules->skips_letters; }
