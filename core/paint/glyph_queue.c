#include "paint/glyph_queue.h"

#include "text/cache.h"
#include "view/dirty.h"

// In estimated microseconds. The limit on a batch bounds the memory that its images take, and the wait for
// it.
static const float FRAME_TIME = 300, BATCH_TIME = 50000;
static const float OPENING_A_FACE = 1000, SHAPING_A_CHARACTER = 1, STORING_A_GLYPH = 0.5F,
                   STORING_A_PIXEL = 0.003F;

static const float LARGEST_ORDINARY = 64; // pixels an em

// A glyph that lacked only memory is not remembered as blank.
static void store(lun_glyph_queue *queue, lun_atlas_key key, lun_glyph_image *image) {
  queue->atlas->heap->exhausted |= image->lacks_memory;
  bool is_wanted = !image->lacks_memory && !lun_atlas_find(queue->atlas, key);
  lun_atlas_entry *entry = is_wanted ? lun_atlas_add_copy(queue->atlas, key, image->bitmap) : NULL;
  if (entry) {
    entry->left = (int16_t)image->left;
    entry->top = (int16_t)image->top;
    entry->magnified = image->scale;
    entry->whitener = image->in_color ? 0xffffff : 0;
  }
  lun_glyph_image_free(image);
}

static lun_glyph_image draw_here(const lun_glyph_recipe *recipe) {
  return lun_glyph_image_draw(recipe, &recipe->face->outlines);
}

// The mod pays for the worker's time as it would for the frame's.
static void add_to_batch(lun_glyph_queue *queue, const lun_glyph_order *order) {
  lun_heap *heap = queue->atlas->heap;
  uint64_t hash = lun_mix(lun_mix(0, order->key.high), order->key.low) | 1;
  if (lun_memo_get(&queue->ordered, hash) || !LUN_PUSH(heap, queue->orders, *order)) return;
  lun_memo_put(heap, &queue->ordered, hash, true);
  float time = lun_glyph_microseconds(&order->recipe);
  queue->batch_time += time;
  lun_package *payer = queue->tree->cost.package;
  if (payer && payer->is_stranger) payer->view_seconds += time / 1e6;
}

// If it has, that time is counted as spent.
static bool has_time_for(lun_glyph_queue *queue, const lun_glyph_order *coats, int count) {
  const lun_face *face = coats->recipe.face;
  if (!queue->may_wait || (face->is_alphabetic && coats->recipe.request.size <= LARGEST_ORDINARY))
    return true;
  float time = queue->time_spent + (face->outlines || face->bitmaps ? 0 : OPENING_A_FACE);
  for (int i = 0; i < count; i++) time += lun_glyph_microseconds(&coats[i].recipe);
  float shaping = (float)queue->tree->fonts->cache->new_characters * SHAPING_A_CHARACTER;
  if (time + shaping > FRAME_TIME) return false;
  queue->time_spent = time;
  return true;
}

bool lun_glyph_queue_order(lun_glyph_queue *queue, const lun_glyph_order *coats, int count) {
  assert(count > 0);
  if (queue->atlas->is_full) return true;
  lun_cost_expect_much(&queue->tree->cost);
  if (has_time_for(queue, coats, count)) {
    for (int i = 0; i < count; i++) {
      lun_glyph_image image = draw_here(&coats[i].recipe);
      store(queue, coats[i].key, &image);
    }
    return true;
  }
  // What this batch cannot take is ordered again when the view is next painted, if it is still wanted.
  if (!queue->is_started && queue->batch_time < BATCH_TIME)
    for (int i = 0; i < count; i++) add_to_batch(queue, &coats[i]);
  queue->is_lacking = true;
  return false;
}

void lun_glyph_queue_note_view(lun_glyph_queue *queue, const lun_view *view) {
  queue->is_lacking = false;
  (void)LUN_PUSH(queue->atlas->heap, queue->waiting_views, lun_handle_of(view));
}

static void *work(void *argument) {
  lun_glyph_queue *queue = argument;
  for (uint32_t i = 0; i < queue->orders.count; i++) {
    lun_glyph_order *order = &queue->orders.items[i];
    order->image = lun_glyph_image_draw(&order->recipe, &order->recipe.face->worker_outlines);
    atomic_store(&queue->drawn, i + 1);
  }
  return NULL;
}

void lun_glyph_queue_end_frame(lun_glyph_queue *queue) {
  queue->may_wait = false;
  queue->tree->fonts->cache->new_characters = 0;
  queue->time_spent = 0;
  if (queue->is_started || !queue->orders.count) return;
  queue->is_started = true;
  atomic_store(&queue->drawn, 0);
  if (!queue->lacks_worker) queue->worker = lun_os_thread_start(queue->atlas->heap, work, queue);
}

static void join_worker(lun_glyph_queue *queue) {
  if (queue->worker) lun_os_thread_join(queue->atlas->heap, queue->worker);
  queue->worker = NULL;
}

static void end_batch(lun_glyph_queue *queue) {
  join_worker(queue);
  for (uint32_t i = 0; i < queue->orders.count; i++) {
    lun_glyph_image_free(&queue->orders.items[i].image);
    // The frame's thread is spared opening a face that the worker has opened.
    lun_face *face = queue->orders.items[i].recipe.face;
    if (face->outlines) continue;
    face->outlines = face->worker_outlines;
    face->worker_outlines = NULL;
  }
  LUN_ARRAY_FREE(queue->atlas->heap, queue->orders);
  lun_memo_free(queue->atlas->heap, &queue->ordered);
  queue->batch_time = 0;
  queue->stored = 0;
  queue->is_started = false;
}

// Stores orders until the time is up, or until it meets one that the worker still has.
static void store_orders(lun_glyph_queue *queue, float time) {
  uint32_t drawn = atomic_load(&queue->drawn);
  uint32_t ready = queue->worker ? drawn : queue->orders.count;
  for (; queue->stored < ready && queue->time_spent < time; queue->stored++) {
    lun_glyph_order *order = &queue->orders.items[queue->stored];
    if (queue->stored >= drawn) {
      order->image = draw_here(&order->recipe);
      queue->time_spent += lun_glyph_microseconds(&order->recipe);
    }
    const lun_bitmap *bitmap = order->image.bitmap;
    queue->time_spent +=
        STORING_A_GLYPH + (bitmap ? (float)(bitmap->width * bitmap->height) * STORING_A_PIXEL : 0);
    store(queue, order->key, &order->image);
  }
  if (queue->stored == queue->orders.count) end_batch(queue);
}

static void mark_waiting_views(lun_glyph_queue *queue) {
  for (uint32_t i = 0; i < queue->waiting_views.count; i++) {
    lun_view *view = lun_resolve(queue->tree, queue->waiting_views.items[i]);
    if (view) lun_mark_dirty(queue->tree, view, LUN_DIRTY_PAINT);
  }
  queue->waiting_views.count = 0;
}

void lun_glyph_queue_collect(lun_glyph_queue *queue) {
  uint32_t stored = queue->stored;
  queue->time_spent = 0;
  if (queue->is_started) store_orders(queue, FRAME_TIME);
  if (!queue->is_started || queue->stored > stored) mark_waiting_views(queue);
}

void lun_glyph_queue_finish(lun_glyph_queue *queue) {
  join_worker(queue);
  if (queue->is_started) store_orders(queue, INFINITY);
  queue->time_spent = 0;
  queue->must_finish |= queue->waiting_views.count > 0;
  mark_waiting_views(queue);
}

void lun_glyph_queue_free(lun_glyph_queue *queue) {
  end_batch(queue);
  LUN_ARRAY_FREE(queue->atlas->heap, queue->waiting_views);
}
