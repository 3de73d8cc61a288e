// Cached shaping must give exactly what HarfBuzz and ICU give when they are asked about the whole text. It is
// checked on seeded random text in many scripts, in the built-in fonts, the system's, and each file named.
// The first of those must have no rule that joins digits.
#include "check.h"

#include "text/cache.h"
#include "text/fonts.h"
#include "text/paragraph.h"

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
    "金|币|。|「|」|、|ト|ァ|ー|か|\u3099|\u3000|한|\u1100|\u1161|\u11ab|👍|🏽|\ufe0f|\u20e3|"
    "🇫|"
    "🇷"};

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
  fonts->shortcuts.off = is_cached ? 0 : 1U << LUN_SHORTCUT_CACHED_SHAPING;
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

int main(int count, char **paths) {
  lun_env env;
  lun_fonts fonts;
  lun_env_init(&env, (lun_allocator){0}, (lun_logger){0});
  CHECK(lun_fonts_init(&fonts, &env));
  check_memos_are_bounded(&env.heap);
  check_punctuation(&fonts);
  check_face(&fonts, fonts.faces.items[LUN_REGULAR_FACE], LUN_COUNT(SCRIPTS));
  check_numbers(&fonts, fonts.faces.items[LUN_REGULAR_FACE]);
  for (int i = 1; i < count; i++) {
    lun_face *face = lun_face_open(&fonts, hb_blob_create_from_file(paths[i]), 0, NULL);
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
