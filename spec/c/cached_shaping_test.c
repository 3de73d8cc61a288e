// Cached shaping must give exactly what HarfBuzz and ICU give when they are asked about the whole text. It is
// checked on seeded random text in many scripts, in the built-in fonts, the system's, and each file named.
// The first of those must have no rule that joins digits.
#include "check.h"

#include "base/os.h"
#include "text/bare_line.h"
#include "text/fonts.h"
#include "text/paragraph.h"
#include "text/unicode.h"

#include <hb.h>

enum { MOST_PARTS = 9, MOST_BYTES = 400, SAMPLES = 250 };

// Each script's text is put together from its own parts and the common ones, which are between bars.
static const char COMMON[] =
    " | | | |0|1|7|11|42|.|,|:|/|-|%|(|)|'|!|x|é|\u00a0|\u00ad|\u200d|\u2044|\u2068|\u2069|\t";
static const char *const SCRIPTS[] = {
    "f|f|i|l|t|j|T|A|V|W|Y|o|r|y|office|->|=|e\u0301|\u0308|\u0328|ß|ﬁ|’|[|]|#|_|?",
    "Г|Т|У|А|Д|д|о|л|г|і|ї|й|и\u0301|меч|«|»|Ω|ά|Τ",
    "ل|ا|لا|ب|م|ه|و|ر|ي|الله|سلام|\u064e|\u0651|\u0640|\u200c|٣|٤|،|\u0600",
    "ש|ל|ו|ם|ד|\u05b8|\u05bc|\u05c1|שלום",
    "क|ष|र|त|\u094d|\u094d|ि|ी|ं|र्|१|।|नमस्ते",
    "ก|ป|น|เ|ำ|\u0e35|\u0e48|\u0e38|ภาษา",
    "金|币|。|「|」|、|ト|ァ|ー|か|\u3099|\u3000|한|\u1100|\u1161|\u11ab",
    "👍|🏽|\ufe0f|\u20e3|🇫|🇷|金"};

static uint64_t random_below(uint64_t *state, uint64_t limit) {
  *state = lun_mix(*state, 1);
  return (*state >> 8) % limit;
}

static void append_part(char *text, const char *parts, uint64_t *state) {
  uint64_t count = 1;
  for (const char *bar = strchr(parts, '|'); bar; bar = strchr(bar + 1, '|')) count++;
  for (uint64_t skipped = random_below(state, count); skipped > 0; skipped--) parts = strchr(parts, '|') + 1;
  strncat(text, parts, strcspn(parts, "|"));
}

// At no width, every place where a line may start is looked for.
static lun_paragraph shaped(lun_fonts *fonts, const lun_styled_text *text, bool is_cached) {
  fonts->shortcuts.off = is_cached ? 0 : UINT32_MAX;
  lun_paragraph paragraph = {.size = text->bytes.count};
  lun_paragraph_wrap(fonts, text, &paragraph, 0);
  return paragraph;
}

static void compare(lun_fonts *fonts, const lun_styled_text *text) {
  lun_paragraph real = shaped(fonts, text, false);
  lun_paragraph cached = shaped(fonts, text, true);
  bool is_same = cached.glyphs.count == real.glyphs.count && cached.is_rtl == real.is_rtl &&
                 cached.has_levels == real.has_levels &&
                 memcmp((char *)cached.glyphs.items, (char *)real.glyphs.items,
                        real.glyphs.count * sizeof(lun_glyph)) == 0;
  if (!is_same)
    fprintf(stderr, "differs in face %d: \"%s\"\n", text->style->font.face->index, text->bytes.items);
  CHECK(is_same);
  lun_paragraph_free(&fonts->env->heap, &real);
  lun_paragraph_free(&fonts->env->heap, &cached);
}

// The second and the third of these texts are filled in from the pattern of the first.
static void compare_with_other_digits(lun_fonts *fonts, const lun_text_style *style, char *text,
                                      uint64_t *seed) {
  lun_bare_line lines[2] = {0};
  size_t size = strlen(text);
  for (int round = 0; round < 3; round++) {
    float widths[2];
    for (int is_cached = 0; is_cached < 2; is_cached++) {
      fonts->shortcuts.off = is_cached ? 0 : UINT32_MAX;
      widths[is_cached] = lun_bare_line_set(fonts, &lines[is_cached], style, text, size);
    }
    bool is_same = widths[0] == widths[1] && lines[0].count == lines[1].count &&
                   lines[0].overhang == lines[1].overhang && lines[0].is_rtl == lines[1].is_rtl &&
                   (widths[0] < 0 || memcmp((char *)lines[0].glyphs, (char *)lines[1].glyphs,
                                            lines[0].count * sizeof(lun_bare_glyph)) == 0);
    if (!is_same) fprintf(stderr, "the line differs in face %d: \"%s\"\n", style->font.face->index, text);
    CHECK(is_same);
    if (!strpbrk(text, "0123456789")) break;
    for (char *at = text; *at; at++)
      if (lun_is_digit(*at)) *at = (char)('0' + random_below(seed, 10));
  }
  for (int i = 0; i < 2; i++) lun_bare_line_free(&fonts->env->heap, &lines[i]);
}

static lun_text_style style_of(lun_fonts *fonts, lun_face *face) {
  return (lun_text_style){.font = {.family = lun_built_in_family(fonts), .face = face, .size = 14}};
}

static void check_script(lun_fonts *fonts, lun_face *face, const char *script, uint64_t seed) {
  const char *setting = getenv("LUNETTE_SEEDS");
  long samples = SAMPLES * (setting ? strtol(setting, NULL, 10) : 1);
  for (long sample = 0; sample < samples; sample++) {
    char text[MOST_BYTES] = "";
    uint32_t first_end = 0;
    uint64_t parts = 1 + random_below(&seed, MOST_PARTS);
    uint64_t first_parts = 1 + random_below(&seed, 4 * parts);
    for (uint64_t part = 0; part < parts; part++) {
      const char *from = random_below(&seed, 3) ? script : COMMON;
      append_part(text, random_below(&seed, 30) ? from : SCRIPTS[0], &seed);
      if (part < first_parts) first_end = (uint32_t)strlen(text);
    }
    lun_text_style style = style_of(fonts, face);
    if (random_below(&seed, 8) == 0) style.font.letter_spacing = 0.5F;
    if (random_below(&seed, 8) == 0) style.font.direction = LUN_DIRECTION_RTL;
    // A span of another size starts a new item, perhaps inside a word.
    lun_text_style larger = style;
    larger.font.size = 20;
    uint32_t size = (uint32_t)strlen(text);
    lun_text_run runs[] = {{.end = first_end, .style = &style}, {.end = size, .style = &larger}};
    compare(fonts, &(lun_styled_text){.bytes = {.items = text, .count = size},
                                      .runs = {.items = runs, .count = first_end < size ? 2 : 1},
                                      .style = &style});
    compare_with_other_digits(fonts, &style, text, &seed);
  }
}

// Prose with any punctuation at all, of which only some may be broken without asking ICU.
static void check_punctuation(lun_fonts *fonts) {
  static const char common[] = "a1  ";
  lun_text_style style = style_of(fonts, fonts->faces.items[LUN_REGULAR_FACE]);
  uint64_t seed = 1;
  for (int sample = 0; sample < 100 * SAMPLES; sample++) {
    char text[MOST_PARTS + 1] = "";
    for (int i = 0; i < MOST_PARTS; i++) {
      uint64_t any = ' ' + random_below(&seed, '~' - ' ' + 1);
      text[i] = (char)(random_below(&seed, 4) ? common[random_below(&seed, sizeof common - 1)] : (char)any);
    }
    lun_text_run run = {.end = MOST_PARTS, .style = &style};
    compare(fonts, &(lun_styled_text){.bytes = {.items = text, .count = run.end},
                                      .runs = {.items = &run, .count = 1},
                                      .style = &style});
  }
}

static void check_face(lun_fonts *fonts, lun_face *face, size_t script_count) {
  for (size_t i = 0; i < script_count; i++) check_script(fonts, face, SCRIPTS[i], lun_mix(face->index, i));
}

static void shape_cached(lun_fonts *fonts, lun_face *face, const char *text) {
  lun_text_style style = style_of(fonts, face);
  lun_text_run run = {.end = (uint32_t)strlen(text), .style = &style};
  lun_styled_text styled = {.bytes = {.items = (char *)text, .count = run.end},
                            .runs = {.items = &run, .count = 1},
                            .style = &style};
  lun_paragraph paragraph = shaped(fonts, &styled, true);
  CHECK(paragraph.glyphs.count > 0);
  lun_paragraph_free(&fonts->env->heap, &paragraph);
}

// Once every pair of digits has been seen, no number needs HarfBuzz, which would leave glyphs in its buffer.
static void check_new_numbers_are_not_shaped(lun_fonts *fonts, lun_face *face, const char *before) {
  char text[MOST_BYTES];
  lun_text_cache_clear(fonts); // one that is nearly full would forget them halfway
  for (int number = 0; number < 1000; number++) {
    snprintf(text, sizeof text, "%s%03d / 5000", before, number);
    shape_cached(fonts, face, text);
  }
  hb_buffer_clear_contents(fonts->buffer);
  for (int number = 1000; number < 99999; number += 997) {
    snprintf(text, sizeof text, "%s%d / 5000", before, number);
    shape_cached(fonts, face, text);
    if (hb_buffer_get_length(fonts->buffer))
      fprintf(stderr, "shaped in face %d: \"%s\"\n", face->index, text);
    CHECK(hb_buffer_get_length(fonts->buffer) == 0);
  }
}

static void check_numbers(lun_fonts *fonts, lun_face *face) {
  static const char *const labels[] = {"", "office ", "Здоровье: ", "金币", "الصحة ", "स्वास्थ्य "};
  for (size_t i = 0; i < LUN_COUNT(labels); i++) check_new_numbers_are_not_shaped(fonts, face, labels[i]);
}

static void check_memos_are_bounded(lun_heap *heap) {
  enum { MOST_MEMO_BYTES = 4 << 20 };
  size_t before = heap->bytes;
  lun_text_memo memo = {0};
  for (uint32_t i = 0; i < 100000; i++) {
    const uint32_t value[12] = {i};
    lun_text_key key = {.text = (const char *)&i, .size = sizeof i};
    uint32_t size;
    CHECK(!lun_text_memo_get(&memo, key, &size));
    lun_text_memo_put(heap, &memo, key, value, i % 2 ? sizeof value : sizeof i);
    const uint32_t *found = lun_text_memo_get(&memo, key, &size);
    CHECK(found && *found == i);
    CHECK(heap->bytes - before < MOST_MEMO_BYTES);
  }
  lun_text_memo_free(heap, &memo);
}

// Adds a GSUB or GPOS table that has one feature, of one lookup, for every script.
static void add_layout_table(hb_face_t *builder, hb_tag_t table, hb_tag_t feature, int lookup_type,
                             const int *subtable, size_t count) {
  // clang-format off
  const int start[] = {
      1, 0, 10, 30, 44,                                               // the header
      1, 'D' << 8 | 'F', 'L' << 8 | 'T', 8, 4, 0, 0, 0xffff, 1, 0,    // the scripts
      1, (int)(feature >> 16), (int)(feature & 0xffff), 8, 0, 1, 0,   // the features
      1, 4, lookup_type, 0, 1, 8};                                    // the lookups
  // clang-format on
  char bytes[256];
  unsigned size = 0;
  for (size_t i = 0; i < LUN_COUNT(start) + count; i++) {
    unsigned word = (unsigned)(i < LUN_COUNT(start) ? start[i] : subtable[i - LUN_COUNT(start)]);
    bytes[size++] = (char)(word >> 8);
    bytes[size++] = (char)word;
  }
  hb_blob_t *blob = hb_blob_create(bytes, size, HB_MEMORY_MODE_DUPLICATE, NULL, NULL);
  CHECK(hb_face_builder_add_table(builder, table, blob));
  hb_blob_destroy(blob);
}

static int id_of(const lun_face *face, char character) {
  hb_codepoint_t glyph = 0;
  CHECK(hb_font_get_nominal_glyph(face->shaper, (hb_codepoint_t)character, &glyph));
  return (int)glyph;
}

// The model's glyphs, with kerning between any two of a space, 1, 7 and A, and ligatures for "42" and "f f".
static lun_face *make_awkward_face(lun_fonts *fonts, const lun_face *model) {
  enum { PAIR_POSITION = 2, LIGATURE_SUBSTITUTION = 4 };
  static const char *const KEPT[] = {"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"};
  hb_face_t *builder = hb_face_builder_create();
  for (size_t i = 0; i < LUN_COUNT(KEPT); i++) {
    hb_tag_t tag = hb_tag_from_string(KEPT[i], -1);
    hb_blob_t *table = hb_face_reference_table(hb_font_get_face(model->shaper), tag);
    CHECK(hb_face_builder_add_table(builder, tag, table));
    hb_blob_destroy(table);
  }
  int space = id_of(model, ' '), one = id_of(model, '1'), seven = id_of(model, '7'), a = id_of(model, 'A');
  int f = id_of(model, 'f'), ligature = id_of(model, '@');
  // clang-format off
  const int kerning[] = {
      1, 18, 4, 0, 4, 30, 30, 30, 30,                  // each first glyph has the same pairs
      1, 4, space, one, seven, a,                      // the first glyphs
      4, space, -100, one, -150, seven, -50, a, -200}; // the second ones, and what they add to the advance
  const int ligatures[] = {
      1, 10, 2, 18, 28,
      1, 2, id_of(model, '4'), f,                      // the first glyphs
      1, 4, ligature, 2, id_of(model, '2'),
      1, 4, ligature, 3, space, f};
  // clang-format on
  add_layout_table(builder, HB_TAG('G', 'P', 'O', 'S'), HB_TAG('k', 'e', 'r', 'n'), PAIR_POSITION, kerning,
                   LUN_COUNT(kerning));
  add_layout_table(builder, HB_TAG('G', 'S', 'U', 'B'), HB_TAG('l', 'i', 'g', 'a'), LIGATURE_SUBSTITUTION,
                   ligatures, LUN_COUNT(ligatures));
  lun_face *face = lun_face_open(fonts, hb_face_reference_blob(builder), 0, NULL);
  hb_face_destroy(builder);
  CHECK(face);
  return face;
}

static float width_of(lun_fonts *fonts, lun_face *face, const char *text) {
  lun_text_style style = style_of(fonts, face);
  lun_bare_line line = {0};
  float width = lun_bare_line_set(fonts, &line, &style, text, strlen(text));
  lun_bare_line_free(&fonts->env->heap, &line);
  return width;
}

// None of the installed fonts has rules that reach across a space, or ligatures of digits.
static void check_awkward_face(lun_fonts *fonts) {
  lun_face *regular = fonts->faces.items[LUN_REGULAR_FACE];
  lun_face *face = make_awkward_face(fonts, regular);
  CHECK(width_of(fonts, face, "x A") < width_of(fonts, regular, "x A"));
  CHECK(width_of(fonts, face, "2 1") < width_of(fonts, face, "2 3"));
  CHECK(width_of(fonts, face, "43") > width_of(fonts, face, "42"));
  CHECK(width_of(fonts, face, "f f") == width_of(fonts, face, "@"));
  for (uint64_t seed = 0; seed < 4; seed++) check_script(fonts, face, "A|A|f|f f| | |1|7|4|2|x", seed);
}

// This asks HarfBuzz itself, with none of Lunette's code in between, about text of one script.
static void check_against_harfbuzz(lun_fonts *fonts, lun_face *face, const char *text) {
  hb_buffer_t *buffer = hb_buffer_create();
  hb_buffer_add_utf8(buffer, text, -1, 0, -1);
  hb_buffer_set_language(buffer, hb_language_from_string(fonts->language, -1));
  hb_buffer_guess_segment_properties(buffer);
  hb_shape(face->shaper, buffer, NULL, 0);
  if (hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL) hb_buffer_reverse(buffer);
  unsigned count;
  const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
  lun_text_style style = style_of(fonts, face);
  lun_text_run run = {.end = (uint32_t)strlen(text), .style = &style};
  lun_styled_text styled = {.bytes = {.items = (char *)text, .count = run.end},
                            .runs = {.items = &run, .count = 1},
                            .style = &style};
  // The second time, all of it comes from the cache.
  for (int round = 0; round < 2; round++) {
    lun_paragraph paragraph = shaped(fonts, &styled, true);
    CHECK(paragraph.glyphs.count == count);
    for (unsigned i = 0; i < count; i++) {
      const lun_glyph *glyph = &paragraph.glyphs.items[i];
      float advance = (float)positions[i].x_advance * face->per_unit * style.font.size;
      CHECK(glyph->face == face->index && glyph->id == infos[i].codepoint);
      CHECK(fabsf(glyph->advance - advance) < 1e-4F);
      CHECK(fabsf((float)glyph->dx - (float)positions[i].x_offset * face->per_unit * LUN_OFFSET_UNITS) <= 1);
      CHECK(fabsf((float)glyph->dy - (float)positions[i].y_offset * face->per_unit * LUN_OFFSET_UNITS) <= 1);
    }
    lun_paragraph_free(&fonts->env->heap, &paragraph);
  }
  hb_buffer_destroy(buffer);
}

static void check_samples_against_harfbuzz(lun_fonts *fonts) {
  lun_face *regular = fonts->faces.items[LUN_REGULAR_FACE];
  check_against_harfbuzz(fonts, regular, "To the office, AVAST: a fine waffle");
  check_against_harfbuzz(fonts, regular, "السَّلام عليكم، لا إله");
  check_against_harfbuzz(fonts, make_awkward_face(fonts, regular), "A A 1 7 of fA 42 f f");
}

int main(int count, char **paths) {
  lun_env env;
  lun_fonts fonts;
  lun_env_init(&env, (lun_allocator){0}, (lun_logger){0});
  CHECK(lun_fonts_init(&fonts, &env));
  check_memos_are_bounded(&env.heap);
  check_punctuation(&fonts);
  check_face(&fonts, fonts.faces.items[LUN_REGULAR_FACE], LUN_COUNT(SCRIPTS));
  check_numbers(&fonts, fonts.faces.items[LUN_REGULAR_FACE]);
  check_awkward_face(&fonts);
  check_samples_against_harfbuzz(&fonts);
  for (int i = 1; i < count; i++) {
    lun_os_mapping file;
    CHECK(lun_os_map_file(paths[i], &file));
    hb_blob_t *blob = hb_blob_create(file.data, (unsigned)file.size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    lun_face *face = lun_face_open(&fonts, blob, 0, NULL);
    CHECK(face);
    check_face(&fonts, face, LUN_COUNT(SCRIPTS));
    if (i == 1) check_numbers(&fonts, face);
    lun_face *heavy = lun_face_varied(&fonts, face, 900, false);
    if (heavy != face) check_face(&fonts, heavy, LUN_COUNT(SCRIPTS));
  }
  // The language chooses other forms of some letters.
  lun_fonts_set_language(&fonts, "sr");
  check_face(&fonts, fonts.faces.items[LUN_REGULAR_FACE], 2);
  lun_fonts_free(&fonts);
  lun_env_free(&env);
  return EXIT_SUCCESS;
}
