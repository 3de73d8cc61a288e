// Puts new glyphs into the atlas without holding up a frame.
//
// Letters of an alphabet at ordinary sizes are few and quick, so they are always drawn at once. For any other
// glyph a frame has a fraction of a millisecond. Those that do not fit in that go, as one batch, to a worker
// thread, or are drawn over the next frames if there are no threads. The views that lacked them are painted
// again as they come.
#pragma once

#include "base/os.h"
#include "paint/atlas.h"
#include "paint/glyph_image.h"
#include "text/memo.h"
#include "view/tree.h"

#include <stdatomic.h>

typedef struct lun_glyph_order {
  lun_atlas_key key;
  lun_glyph_recipe recipe;
  lun_glyph_image image; // once it is drawn
} lun_glyph_order;

typedef struct lun_glyph_queue {
  lun_tree *tree;
  lun_atlas *atlas;
  bool may_wait;     // this paint may leave glyphs out
  bool must_finish;  // the next one may not
  bool is_lacking;   // the view that is being painted is waiting for a glyph
  bool lacks_worker; // tests set this, to stand for a system without threads
  float time_spent;  // estimated microseconds of this frame
  LUN_ARRAY(lun_handle) waiting_views;
  // The batch. It takes orders until it is started, at the end of that paint.
  LUN_ARRAY(lun_glyph_order) orders;
  lun_memo ordered; // the hashes of their keys
  float batch_time;
  bool is_started;
  lun_os_thread *worker; // NULL if there is none
  atomic_uint drawn;     // the worker has the orders from this one on
  uint32_t stored;       // the orders before this one are in the atlas
} lun_glyph_queue;

// Takes the coats of one glyph that the atlas lacks. All of them are added now, or else all wait, so that no
// outline shows without its letter. Returns false if they wait.
bool lun_glyph_queue_order(lun_glyph_queue *queue, const lun_glyph_order *coats, int count);
// After painting a view that `is_lacking`.
void lun_glyph_queue_note_view(lun_glyph_queue *queue, const lun_view *view);

static inline bool lun_glyph_queue_is_busy(const lun_glyph_queue *queue) {
  return queue->is_started || queue->waiting_views.count > 0;
}

// At the start of a frame, if it is busy: stores glyphs that have come, and marks the views that wait.
void lun_glyph_queue_collect(lun_glyph_queue *queue);
// At the end of a paint that `may_wait`.
void lun_glyph_queue_end_frame(lun_glyph_queue *queue);
// Waits for the batch. The next paint then leaves nothing out of the views that were waiting.
void lun_glyph_queue_finish(lun_glyph_queue *queue);
void lun_glyph_queue_free(lun_glyph_queue *queue);
