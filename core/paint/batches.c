#include "paint/batches.h"

#include "paint/frame_variants.h"

// The shader that chooses between pictures is the slowest, so a quad of this many pixels is kept from it.
#define LARGE_AREA 65536.0F

bool lun_push_batch(const lun_display_list *list, lun_batch batch, lun_batches *batches) {
  // Its own draw, and the one that follows it.
  if (batch.payer && batches->budget)
    lun_budget_charge(batches->budget, batch.payer, 2 * (uint64_t)LUN_WORK_A_DRAW);
  return LUN_PUSH(list->atlas.heap, batches->list, batch);
}

// A batch that is all gaps is left out.
static bool add(const lun_display_list *list, lun_batch batch, lun_batches *batches) {
  while (batch.run.first < batch.run.end && !lun_ordered_quad(list, batch.run.first)->shape)
    batch.run.first++;
  if (batch.run.first == batch.run.end) return true;
  return lun_push_batch(list, batch, batches);
}

uint32_t lun_end_of_layer(const lun_display_list *list, lun_run run) {
  int depth = 0;
  for (uint32_t at = run.first; at < run.end; at++) {
    const lun_quad *quad = lun_ordered_quad(list, at);
    if (lun_starts_layer(quad)) depth++;
    if (lun_quad_kind(quad) == LUN_QUAD_LAYER_END) depth--;
    if (depth == 0) return at + 1;
  }
  return run.end;
}

// Gives the batch the quad's picture, unless it has no room. `has_large` is about the batch's quads so far.
static bool admit(lun_batch *batch, bool *has_large, const lun_quad *quad) {
  if (lun_quad_variant(quad) < LUN_DRAWS_ALL) return true;
  lun_picture_set *pictures = &batch->pictures;
  uint32_t picture = lun_quad_picture(quad);
  bool is_new = picture && !lun_picture_set_has(pictures, picture);
  *has_large |= lun_box_area(quad->rect) >= LARGE_AREA;
  uint32_t room = *has_large || batch->host_pipeline ? 1 : LUN_PICTURES_A_DRAW;
  if (pictures->count + is_new > room) return false;
  if (is_new) pictures->numbers[pictures->count++] = (uint16_t)picture;
  return true;
}

static bool shows_texture(const lun_quad *quad) {
  return lun_quad_kind(quad) == LUN_QUAD_LAYER || lun_quad_kind(quad) >= LUN_QUAD_SURFACE;
}

// Each change of the blend takes a draw. So once a mod has used up its budget, its quads are not blended.
static uint32_t allowed_blend(lun_frame_budget *budget, const lun_quad *quad) {
  uint32_t blend = lun_quad_blend(quad);
  if (blend == LUN_BLENDS_NORMAL || shows_texture(quad)) return LUN_BLENDS_NORMAL;
  return !budget || lun_budget_allows_work(budget, quad[1].payer) ? blend : LUN_BLENDS_NORMAL;
}

// The longest batch that starts the run. A layer is a batch of its own.
static lun_batch first_batch(const lun_display_list *list, lun_run run, lun_frame_budget *budget) {
  const lun_quad *first = lun_ordered_quad(list, run.first);
  lun_batch batch = {.run = {run.first, run.first},
                     .host_pipeline = lun_quad_host_pipeline(first),
                     .blend = allowed_blend(budget, first)};
  if (batch.blend != LUN_BLENDS_NORMAL) batch.payer = first[1].payer;
  // A multiply may take two draws, between which no other quad must come.
  if (shows_texture(first) || batch.blend == LUN_BLENDS_MULTIPLY) {
    batch.run.end = lun_end_of_layer(list, run);
    batch.is_layer = shows_texture(first);
    batch.pictures = (lun_picture_set){.numbers = {(uint16_t)lun_quad_picture(first)},
                                       .count = lun_quad_picture(first) != 0};
    return batch;
  }
  bool has_large = false;
  for (; batch.run.end < run.end; batch.run.end++) {
    const lun_quad *quad = lun_ordered_quad(list, batch.run.end);
    if (!quad->shape) continue;
    if (shows_texture(quad) || allowed_blend(budget, quad) != batch.blend) break;
    if (lun_quad_host_pipeline(quad) != batch.host_pipeline) break;
    if (!admit(&batch, &has_large, quad)) break;
  }
  return batch;
}

bool lun_batch_run(const lun_display_list *list, lun_run run, lun_batches *batches) {
  assert(run.end <= list->order.count);
  if (run.first >= run.end) return true;
  // Most screens have nothing that could end a batch, and then their quads need no look.
  if (!list->layer_count && !list->has_host_resources && !list->has_blends && list->atlas.pictures.count <= 1)
    return add(list,
               (lun_batch){.run = run, .pictures = {.numbers = {1}, .count = list->atlas.pictures.count}},
               batches);
  while (run.first < run.end) {
    // An extension must not start a batch, whose shaders might take it for a quad.
    if (!lun_ordered_quad(list, run.first)->shape) {
      run.first++;
      continue;
    }
    lun_batch batch = first_batch(list, run, batches->budget);
    assert(batch.run.end > run.first);
    if (!add(list, batch, batches)) return false;
    run.first = batch.run.end;
  }
  return true;
}

void lun_batches_free(lun_heap *heap, lun_batches *batches) { LUN_ARRAY_FREE(heap, batches->list); }
