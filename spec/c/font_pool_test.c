// Instances that share their fonts, on one thread and on several.
#include "host.h"

#include "base/embedded.h"
#include "base/os.h"

#include <lunette/fonts.h>

enum { THREADS = 3, ROUNDS = 3 };

static const char script[] =
    UI "local label = ui.text { text = 'Shared words', font = 'body.ttf', font_size = 20 }"
       "ui.overlay { view = function() return ui.view { align = 'start', label } end }"
       "print(select(3, label:rect()))";
static lun_file bundle[] = {
    {"init.lua", (const unsigned char *)script, sizeof script - 1}, {"body.ttf"}, {0}};

static void open_with_font(test_host *host, lun_font_pool *pool) {
  host_open(host, 200, 100);
  lun_use_font_pool(host->ui, pool);
  CHECK(lun_load_mod(host->ui, "game", &(lun_mod_options){.bundle = bundle, .time_limit = 60}, NULL));
  lun_update(host->ui, 0);
  CHECK(lun_count_drawn(host->ui).glyphs == strlen("Sharedwords"));
}

static void *come_and_go(void *pool) {
  for (int i = 0; i < ROUNDS; i++) {
    test_host host;
    open_with_font(&host, pool);
    host_close(&host);
  }
  return NULL;
}

static void share_between_threads(void) {
  lun_heap heap;
  lun_heap_init(&heap, (lun_allocator){0});
  lun_font_pool *pool = lun_font_pool_create(NULL, NULL);
  lun_os_thread *threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = lun_os_thread_start(&heap, come_and_go, pool);
  for (int i = 0; i < THREADS; i++) lun_os_thread_join(&heap, threads[i]);
  CHECK(lun_font_pool_bytes(pool) == 0);
  lun_font_pool_release(pool);
  lun_heap_close(&heap);
}

static void *count_bytes(void *total, void *block, size_t old_size, size_t new_size) {
  *(size_t *)total += new_size - old_size;
  if (new_size) return realloc(block, new_size);
  free(block);
  return NULL;
}

static void keep_one_copy(void) {
  size_t size = bundle[1].size;
  size_t allocated = 0;
  lun_font_pool *pool = lun_font_pool_create(&(lun_allocator){count_bytes, &allocated}, NULL);
  test_host alone, first, second;
  open_with_font(&alone, NULL);
  open_with_font(&first, pool);
  open_with_font(&second, pool);
  CHECK(lun_font_pool_bytes(pool) == size && allocated < size + 1024);
  CHECK(lun_get_stats(second.ui).heap_bytes + size <= lun_get_stats(alone.ui).heap_bytes);
  CHECK(host_heard(&first, alone.printed) && host_heard(&second, alone.printed));

  // The file outlives both the game's hold on the pool and the instance that brought it.
  lun_font_pool_release(pool);
  host_close(&first);
  lun_set_display(second.ui, (lun_display){.width = 600, .height = 300, .density = 3});
  lun_update(second.ui, 0);
  CHECK(lun_count_drawn(second.ui).glyphs == strlen("Sharedwords") && allocated > size);
  host_close(&second);
  CHECK(allocated == 0);
  host_close(&alone);
}

int main(void) {
  // With a byte more, it is not taken for the built-in font, which no instance copies.
  const lun_file *built_in = lun_find_file(lun_embedded_files, "regular.ttf");
  unsigned char *font = calloc(1, built_in->size + 1);
  CHECK(font);
  bundle[1].data = memcpy(font, built_in->data, built_in->size);
  bundle[1].size = built_in->size + 1;
  keep_one_copy();
  share_between_threads();
  free(font);
  return 0;
}
