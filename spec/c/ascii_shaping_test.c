// The table of ASCII pairs must give exactly what HarfBuzz gives, in the default fonts and in each file
// named.
#include "check.h"

#include "base/package.h"
#include "text/ascii.h"
#include "text/shaper.h"

enum { SAMPLES = 20000, LONGEST = 8 };

static bool agrees(lun_fonts *fonts, lun_face *face, const char *text, size_t size, int *quick_count) {
  lun_paragraph quick = {0}, real = {0};
  bool same = lun_shape(fonts, &real, face, text, size),
       is_quick = lun_ascii_shape(fonts, &quick, face, text, size);
  if (is_quick)
    same = same && quick.glyphs.count == real.glyphs.count &&
           memcmp((char *)quick.glyphs.items, (char *)real.glyphs.items, size * sizeof(lun_glyph)) == 0;
  if (!same) fprintf(stderr, "differs: \"%.*s\"\n", (int)size, text);
  *quick_count += is_quick;
  LUN_ARRAY_FREE(&fonts->env->heap, quick.glyphs);
  LUN_ARRAY_FREE(&fonts->env->heap, real.glyphs);
  return same;
}

// Half of the samples come from the characters that fonts like to join.
static int count_quick(lun_fonts *fonts, lun_face *face) {
  static const char troublesome[] = "ffiltTAVW 0123x:/-=>.";
  uint64_t state = 1;
  int quick_count = 0;
  for (int sample = 0; sample < SAMPLES; sample++) {
    char text[LONGEST];
    size_t size = 1 + (size_t)sample / 2 % LONGEST;
    for (size_t i = 0; i < size; i++) {
      state = lun_mix(state, 1);
      text[i] = (char)(sample % 2 ? troublesome[state % (sizeof troublesome - 1)] : (int)(' ' + state % 95));
    }
    CHECK(agrees(fonts, face, text, size, &quick_count));
  }
  return quick_count;
}

int main(int count, char **paths) {
  lun_env env;
  lun_fonts fonts;
  lun_env_init(&env, (lun_allocator){0}, (lun_logger){0});
  lun_package *files = lun_package_open(&env, "fonts", ".", NULL, false, NULL);
  CHECK(files && lun_fonts_init(&fonts, &env));
  CHECK(count_quick(&fonts, fonts.faces.items[LUN_REGULAR_FACE]) > SAMPLES / 2);
  CHECK(count_quick(&fonts, fonts.faces.items[LUN_BOLD_FACE]) > SAMPLES / 2);
  for (int i = 1; i < count; i++) {
    lun_bytes file;
    lun_face *face =
        lun_package_read(files, paths[i], &file, NULL) ? lun_fonts_add(&fonts, &file, NULL) : NULL;
    CHECK(face);
    count_quick(&fonts, face);
  }
  lun_package_release(files);
  lun_fonts_free(&fonts);
  lun_env_free(&env);
  return EXIT_SUCCESS;
}
