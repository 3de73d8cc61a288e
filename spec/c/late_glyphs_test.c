// Glyphs that are slow to draw come over the next frames, with a worker thread and without one.
#include "host.h"

#include "host/ui.h"
#include "paint/display_list.h"
#include "paint/glyph_queue.h"

enum { COATS = 3, TITLE_QUADS = 12 * COATS, MOST_FRAMES = 100000000 };

static const char SCRIPT[] =
    UI "ui.push { view = function() return ui.view { ui.text 'x', ui.text { text = ui.bind('title'),"
       "  font_size = ui.bind('size'), outline = { width = 3 }, text_shadow = { blur = 4, color = '#000' },"
       "  line_break = 'none' } } end }";

static test_host host;

static void show(const char *title, int size) {
  CHECK(lun_set_data(host.ui, "title", lun_data_text(title), NULL));
  CHECK(lun_set_data(host.ui, "size", lun_data_integer(size), NULL));
  lun_update(host.ui, 0);
}

static void start(bool has_threads) {
  host_open(&host, 1920, 400);
  lun_instance_glyphs(host.ui->instance)->lacks_worker = !has_threads;
  show("", 1);
  host_load(&host, "title", SCRIPT);
  lun_update(host.ui, 10);
  CHECK(!lun_is_animating(host.ui));
}

typedef struct picture {
  int quads;       // of the title
  uint64_t digest; // of their places and their pixels
} picture;

static picture look(void) {
  const lun_display_list *list = lun_ui_display_list(host.ui);
  picture seen = {.quads = -1}; // the small label has one
  for (uint32_t at = 0; at < list->order.count; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    if ((quad->shape & LUN_QUAD_KIND) != LUN_QUAD_GLYPH) continue;
    seen.quads++;
    seen.digest = lun_hash(seen.digest, &quad->rect, sizeof quad->rect);
    const lun_bitmap *page = list->atlas.pages[(quad->shape >> LUN_QUAD_PAGE_SHIFT) % LUN_MAX_PAGES].bitmap;
    for (ptrdiff_t y = quad->texels[1]; y < quad->texels[3]; y++)
      seen.digest = lun_hash(seen.digest, page->pixels + y * LUN_PAGE_SIDE + quad->texels[0],
                             (quad->texels[2] - quad->texels[0]) * sizeof(lun_color));
  }
  return seen;
}

static uint64_t drawn_at_once(const char *title, int size) {
  start(true);
  lun_instance_glyphs(host.ui->instance)->must_finish = true;
  show(title, size);
  CHECK(!lun_is_animating(host.ui));
  picture seen = look();
  CHECK(seen.quads == TITLE_QUADS);
  host_close(&host);
  return seen.digest;
}

// Returns the fewest quads that any frame had. A letter has all its coats or none.
static int play_until_still(void) {
  int fewest = look().quads;
  CHECK(lun_is_animating(host.ui));
  for (int frame = 0; lun_is_animating(host.ui); frame++) {
    CHECK(frame < MOST_FRAMES);
    lun_update(host.ui, 0);
    if (!lun_get_stats(host.ui).bytes) continue;
    int quads = look().quads;
    CHECK(quads % COATS == 0);
    if (quads < fewest) fewest = quads;
  }
  return fewest;
}

static void a_title_arrives_and_keeps_showing_as_it_grows(bool has_threads) {
  uint64_t small = drawn_at_once("FrozenPeaks!", 120);
  uint64_t large = drawn_at_once("FrozenPeaks!", 132);
  start(has_threads);
  show("FrozenPeaks!", 120);
  CHECK(play_until_still() < TITLE_QUADS);
  CHECK(look().digest == small);
  show("FrozenPeaks!", 132);
  CHECK(look().digest != large);
  CHECK(play_until_still() == TITLE_QUADS);
  CHECK(look().digest == large);
  host_close(&host);
}

// The second title finds the batch taken.
static void finishing_leaves_nothing_out(bool has_threads) {
  uint64_t expected = drawn_at_once("GloomyMarsh?", 150);
  start(has_threads);
  show("FrozenPeaks!", 200);
  show("GloomyMarsh?", 150);
  lun_finish_loading(host.ui);
  lun_update(host.ui, 0);
  CHECK(!lun_is_animating(host.ui) && look().digest == expected);
  // It is closed with a batch under way.
  show("FrozenPeaks!", 170);
  host_close(&host);
}

static void ordinary_text_is_never_late(void) {
  static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  start(true);
  show(LETTERS, 24);
  CHECK(!lun_is_animating(host.ui) && look().quads == (int)strlen(LETTERS) * COATS);
  host_close(&host);
}

int main(void) {
  for (int has_threads = 0; has_threads < 2; has_threads++) {
    a_title_arrives_and_keeps_showing_as_it_grows(has_threads);
    finishing_leaves_nothing_out(has_threads);
  }
  ordinary_text_is_never_late();
  return 0;
}
