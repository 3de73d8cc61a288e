#include "paint/frame_writer.h"

#include <stdatomic.h>

enum { ALIGNMENT = 8, LARGEST_IDLE_ROOM = 1 << 20 };

typedef struct lun_frame_block {
  lun_frame frame;
  atomic_bool is_out; // the one thing that another thread writes
  struct lun_frame_block *next;
  size_t room;
  _Alignas(ALIGNMENT) char bytes[];
} lun_frame_block;

// As lun_uniforms in lunette/shaders/common.glsl.
typedef struct uniforms {
  float origin[2], size[2];
  float layer_origin[2], pixel_origin[2];
  float y_direction, white, edge, options;
  float pictures[LUN_PICTURES_A_DRAW];
  float surface[4], sampling[4], blurring[4];
} uniforms;

_Static_assert(LUN_DRAW_TEXTURES == 1 + LUN_PICTURES_A_DRAW, "a draw has the atlas and its pictures");

typedef struct written_draw {
  lun_frame_draw draw;
  uniforms uniforms;
  lun_draw_texture textures[LUN_DRAW_TEXTURES];
} written_draw;

typedef struct writing {
  const lun_frame_writer *writer;
  const lun_planner *planner;
  lun_display_list *list;
  bool borrows;
  char *unused, *end; // of the block
} writing;

const lun_frame *lun_empty_frame(void) {
  static const lun_buffer_update NOTHING = {0};
  static const lun_buffer_update *const BUFFERS[LUN_BUFFER_COUNT] = {&NOTHING, &NOTHING, &NOTHING, &NOTHING};
  static const lun_frame EMPTY = {.buffers = BUFFERS};
  return &EMPTY;
}

void lun_frame_release(const lun_frame *frame) {
  if (!frame || frame == lun_empty_frame()) return;
  lun_frame_block *block = LUN_CONTAINER(frame, lun_frame_block, frame);
  atomic_store_explicit(&block->is_out, false, memory_order_release);
}

static void free_block(lun_heap *heap, lun_frame_block **link) {
  lun_frame_block *block = *link;
  *link = block->next;
  lun_free(heap, block, sizeof *block + block->room);
}

// Released blocks that are too small, or that were made for a large upload, are freed on the way.
static lun_frame_block *take_block(lun_frame_writer *writer, size_t size) {
  lun_frame_block *found = NULL;
  for (lun_frame_block **link = &writer->blocks; *link;) {
    lun_frame_block *block = *link;
    bool is_out = atomic_load_explicit(&block->is_out, memory_order_acquire);
    bool suits = block->room >= size && block->room <= 2 * size + LARGEST_IDLE_ROOM;
    if (!is_out && !suits) {
      free_block(writer->heap, link);
      continue;
    }
    if (!is_out) found = block;
    link = &block->next;
  }
  if (!found) {
    size_t room = size + (size < LARGEST_IDLE_ROOM ? size : 0);
    found = lun_reallocate(writer->heap, NULL, 0, sizeof *found + room);
    if (!found) return NULL;
    found->room = room;
    found->next = writer->blocks;
    writer->blocks = found;
  }
  atomic_store_explicit(&found->is_out, true, memory_order_relaxed);
  return found;
}

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static void *take(writing *job, size_t size) {
  void *taken = job->unused;
  job->unused += aligned(size);
  assert(job->unused <= job->end);
  return taken;
}

static void *take_copy(writing *job, const void *bytes, size_t size) {
  return memcpy(take(job, size), bytes, size);
}

// Each record also has a pointer to it, in an array that may need padding.
static size_t records_size(size_t count, size_t size) { return count * (aligned(size) + ALIGNMENT); }

static size_t size_of_frame(const lun_planner *planner, bool borrows) {
  const lun_upload_plan *uploads = &planner->uploads;
  const lun_pass_plan *passes = &planner->passes;
  size_t size = records_size(LUN_BUFFER_COUNT, sizeof(lun_buffer_update));
  size += aligned(sizeof(lun_buffer_range)) + aligned(uploads->new_sizes[LUN_BUFFER_INDICES]);
  for (int buffer = 0; buffer < LUN_STREAM_COUNT; buffer++) {
    const lun_byte_ranges *ranges = &uploads->ranges[buffer];
    size += aligned(ranges->count * sizeof(lun_buffer_range));
    for (uint32_t i = 0; i < ranges->count && !borrows; i++) size += ranges->items[i].size;
  }
  size += records_size(uploads->texture_changes.count, sizeof(lun_texture_change));
  size += records_size(uploads->texture_uploads.count, sizeof(lun_texture_upload));
  for (uint32_t i = 0; i < uploads->texture_uploads.count && !borrows; i++) {
    lun_pixel_rect area = uploads->texture_uploads.items[i].area;
    size += aligned((size_t)area.width * area.height * sizeof(lun_color));
  }
  size += records_size(passes->layer_passes.count + passes->screen_pass_count, sizeof(lun_frame_pass));
  return size + records_size(passes->draws.count, sizeof(written_draw));
}

static void write_stream(writing *job, int buffer, lun_buffer_update *update) {
  const lun_byte_ranges *planned = &job->planner->uploads.ranges[buffer];
  const char *items = lun_buffer_stream(job->list, buffer)->items;
  lun_buffer_range *ranges = take(job, planned->count * sizeof *ranges);
  for (uint32_t i = 0; i < planned->count; i++) {
    lun_byte_range range = planned->items[i];
    const void *bytes = items + range.offset;
    if (!job->borrows) bytes = take_copy(job, bytes, range.size);
    ranges[i] = (lun_buffer_range){.offset = range.offset, .size = range.size, .bytes = bytes};
  }
  update->ranges = ranges;
  update->range_count = planned->count;
}

// Every quad is the same two triangles. The vertex shader finds the quad from the order buffer.
static void write_indices(writing *job, lun_buffer_update *update) {
  static const uint32_t CORNERS[LUN_INDICES_A_QUAD] = {0, 1, 2, 2, 1, 3};
  if (!update->new_size) return;
  uint32_t *index = take(job, update->new_size);
  lun_buffer_range range = {.size = update->new_size, .bytes = index};
  for (uint32_t quad = 0; quad < update->new_size / sizeof CORNERS; quad++)
    for (int i = 0; i < LUN_INDICES_A_QUAD; i++) *index++ = quad * LUN_VERTICES_A_QUAD + CORNERS[i];
  update->ranges = take_copy(job, &range, sizeof range);
  update->range_count = 1;
}

static void write_buffers(writing *job, lun_frame *frame) {
  const lun_buffer_update **updates = take(job, LUN_BUFFER_COUNT * sizeof(void *));
  for (int buffer = 0; buffer < LUN_BUFFER_COUNT; buffer++) {
    lun_buffer_update update = {.new_size = job->planner->uploads.new_sizes[buffer]};
    if (buffer == LUN_BUFFER_INDICES)
      write_indices(job, &update);
    else
      write_stream(job, buffer, &update);
    updates[buffer] = take_copy(job, &update, sizeof update);
  }
  frame->buffer_set = job->planner->uploads.set;
  frame->buffers = updates;
}

static void copy_pixels(writing *job, lun_texture_upload *upload) {
  size_t width = upload->area.width;
  uint32_t *pixels = take(job, width * upload->area.height * sizeof *pixels);
  for (size_t row = 0; row < upload->area.height; row++)
    memcpy(pixels + row * width, upload->pixels + row * upload->row_length, width * sizeof *pixels);
  upload->pixels = pixels;
  upload->row_length = upload->area.width;
}

static void write_textures(writing *job, lun_frame *frame) {
  const lun_upload_plan *plan = &job->planner->uploads;
  const lun_texture_change **changes = take(job, plan->texture_changes.count * sizeof(void *));
  for (uint32_t i = 0; i < plan->texture_changes.count; i++)
    changes[i] = take_copy(job, &plan->texture_changes.items[i], sizeof(lun_texture_change));
  frame->texture_changes = changes;
  frame->texture_change_count = plan->texture_changes.count;

  const lun_texture_upload **uploads = take(job, plan->texture_uploads.count * sizeof(void *));
  for (uint32_t i = 0; i < plan->texture_uploads.count; i++) {
    lun_texture_upload upload = plan->texture_uploads.items[i];
    if (!job->borrows) copy_pixels(job, &upload);
    uploads[i] = take_copy(job, &upload, sizeof upload);
  }
  frame->texture_uploads = uploads;
  frame->texture_upload_count = plan->texture_uploads.count;
}

lun_pipeline_binding *lun_find_pipeline_binding(const lun_frame_writer *writer, uint32_t id) {
  for (uint32_t i = 0; i < writer->pipelines.count; i++)
    if (writer->pipelines.items[i].id == id) return &writer->pipelines.items[i];
  return NULL;
}

// Until the game gives a texture of its own, the slot keeps the clear picture.
static void bind_picture(const writing *job, written_draw *written, uint32_t slot, uint32_t picture) {
  lun_draw_texture *texture = &written->textures[1 + slot];
  lun_texture_binding given = {0};
  if (picture < LUN_FIRST_HOST_PICTURE)
    texture->texture = lun_picture_texture(&job->planner->uploads, &job->list->atlas, picture);
  else if (picture - LUN_FIRST_HOST_PICTURE < job->writer->textures.count)
    given = job->writer->textures.items[picture - LUN_FIRST_HOST_PICTURE];
  if (given.handle) *texture = (lun_draw_texture){.host_handle = given.handle};
  written->uniforms.pictures[slot] = (float)(picture << LUN_PICTURE_NUMBER_SHIFT | given.flags);
}

static void write_warp(const lun_homography *warp, uniforms *to) {
  lun_transform flat = warp->flat;
  to->options = LUN_OPTION_WARP;
  memcpy(to->surface, (float[]){flat.a, flat.b, flat.c, flat.d}, sizeof to->surface);
  memcpy(to->layer_origin, (float[]){flat.x0, flat.y0}, sizeof to->layer_origin);
  memcpy(to->sampling, &warp->depth, sizeof warp->depth);
  to->blurring[3] = warp->depth_at_origin;
}

static void write_sampling(const writing *job, const lun_planned_draw *planned, written_draw *written) {
  static const float NO_TONE[4] = {1, 1, 1, 0};
  const lun_sampling *sampling = &job->planner->passes.samplings.items[planned->sampling - 1];
  uniforms *to = &written->uniforms;
  memcpy(to->layer_origin, &sampling->origin, sizeof to->layer_origin);
  memcpy(to->sampling, (lun_point[]){sampling->step, sampling->size}, sizeof to->sampling);
  memcpy(to->blurring, (lun_point[]){sampling->direction, {sampling->sigma, 0}}, sizeof to->blurring);
  to->edge = (float)sampling->edge;
  lun_draw_texture source = {.texture = LUN_FIRST_LAYER_TEXTURE + planned->layer - 1};
  if ((planned->variant & LUN_DRAWS_JOB) == LUN_DRAWS_COMPOSITE) {
    written->textures[2] = source; // after its mask
    return;
  }
  memcpy(to->surface, sampling->has_tone ? sampling->tone : NO_TONE, sizeof to->surface);
  if (sampling->is_warped) write_warp(&sampling->warp, to);
  const lun_texture_binding *scene = &job->writer->scene;
  if (planned->layer)
    written->textures[1] = source;
  else if (scene->handle)
    written->textures[1] = (lun_draw_texture){.host_handle = scene->handle};
  if (!planned->layer) to->pictures[0] = (float)(scene->flags | LUN_PICTURE_OPAQUE);
}

static const lun_frame_draw *write_draw(writing *job, const lun_planned_draw *planned, uint32_t writes,
                                        const uniforms *of_pass) {
  written_draw *written = take(job, sizeof *written);
  const lun_pipeline_binding *pipeline = lun_find_pipeline_binding(job->writer, planned->host_pipeline);
  // Blends are rare, so each has just the program that can do the most.
  bool is_blended = (planned->variant & LUN_DRAWS_JOB) == LUN_DRAWS_EFFECTS && planned->variant & LUN_BLENDS;
  uint32_t variant = planned->variant | (planned->pictures.count > 1 || is_blended ? LUN_DRAWS_PICTURES : 0);
  written->draw =
      (lun_frame_draw){.first_index = LUN_INDICES_A_QUAD * planned->run.first,
                       .index_count = LUN_INDICES_A_QUAD * (planned->run.end - planned->run.first),
                       .program = variant | writes,
                       .uniform_size = sizeof written->uniforms,
                       .uniforms = &written->uniforms,
                       .host_pipeline = pipeline ? pipeline->handle : 0,
                       .textures = written->textures};
  written->uniforms = *of_pass;
  written->textures[0] = (lun_draw_texture){.texture = lun_atlas_texture(&job->planner->uploads)};
  for (int i = 1; i < LUN_DRAW_TEXTURES; i++)
    written->textures[i] = (lun_draw_texture){.texture = LUN_FIRST_PICTURE_TEXTURE};
  for (uint32_t slot = 0; slot < planned->pictures.count; slot++)
    bind_picture(job, written, slot, planned->pictures.numbers[slot]);
  if (planned->sampling) {
    write_sampling(job, planned, written);
  } else if (planned->layer) {
    lun_pixel_rect area = lun_layer_at(&job->planner->passes.layers, planned->layer)->key.area;
    written->textures[1].texture = LUN_FIRST_LAYER_TEXTURE + planned->layer - 1;
    written->uniforms.layer_origin[0] = (float)area.x;
    written->uniforms.layer_origin[1] = (float)area.y;
  }
  return &written->draw;
}

// Sets where a pass draws, and returns the uniforms that its draws share.
static uniforms place_layer_pass(const writing *job, const lun_planned_pass *planned, lun_frame_pass *pass) {
  const lun_layer_texture *texture = &job->planner->passes.layers.textures.items[planned->layer - 1];
  lun_pixel_rect area = planned->area;
  pass->target = LUN_FIRST_LAYER_TEXTURE + planned->layer - 1;
  pass->viewport = (lun_pixel_rect){.width = texture->width, .height = texture->height};
  pass->scissor = (lun_pixel_rect){.width = area.width, .height = area.height};
  return (uniforms){.origin = {(float)area.x, (float)area.y},
                    .size = {(float)texture->width, (float)texture->height},
                    .pixel_origin = {(float)area.x, (float)area.y},
                    .y_direction = 1,
                    .options = planned->is_smooth ? LUN_OPTION_SMOOTH : 0,
                    .surface = {planned->scale.x, planned->scale.y, planned->offset.x, planned->offset.y}};
}

static uniforms place_screen_pass(const writing *job, const lun_planned_pass *planned, lun_frame_pass *pass) {
  const lun_frame_writer *writer = job->writer;
  uint32_t width = job->planner->width;
  uint32_t height = job->planner->height;
  lun_pixel_rect area = planned->area;
  uniforms shared = {.size = {(float)width, (float)height},
                     .pixel_origin = {-(float)writer->x, -(float)writer->y},
                     .y_direction = 1,
                     .white = writer->white};
  if (writer->is_bottom_up) {
    area.y = height - area.y - area.height;
    shared.pixel_origin[1] = (float)(writer->y + height);
    shared.y_direction = -1;
  }
  pass->viewport = (lun_pixel_rect){.x = writer->x, .y = writer->y, .width = width, .height = height};
  pass->scissor = area;
  pass->scissor.x += writer->x;
  pass->scissor.y += writer->y;
  return shared;
}

static const lun_frame_pass *write_pass(writing *job, const lun_planned_pass *planned) {
  const lun_frame_draw **draws = take(job, planned->draw_count * sizeof(void *));
  lun_frame_pass pass = {.draw_count = planned->draw_count, .draws = draws};
  uniforms shared =
      planned->layer ? place_layer_pass(job, planned, &pass) : place_screen_pass(job, planned, &pass);
  uint32_t writes = planned->layer ? LUN_WRITES_LAYER : job->writer->writes;
  for (uint32_t i = 0; i < planned->draw_count; i++)
    draws[i] = write_draw(job, &job->planner->passes.draws.items[planned->first_draw + i], writes, &shared);
  return take_copy(job, &pass, sizeof pass);
}

static const lun_frame_pass *const *write_passes(writing *job, const lun_planned_pass *planned,
                                                 uint32_t count) {
  const lun_frame_pass **passes = take(job, count * sizeof(void *));
  for (uint32_t i = 0; i < count; i++) passes[i] = write_pass(job, &planned[i]);
  return passes;
}

const lun_frame *lun_write_frame(lun_frame_writer *writer, const lun_planner *planner, lun_display_list *list,
                                 bool borrows) {
  size_t size = size_of_frame(planner, borrows);
  lun_frame_block *block = take_block(writer, size);
  if (!block) return NULL;
  writing job = {.writer = writer,
                 .planner = planner,
                 .list = list,
                 .borrows = borrows,
                 .unused = block->bytes,
                 .end = block->bytes + size};
  const lun_pass_plan *passes = &planner->passes;
  lun_frame *frame = &block->frame;
  writer->frame_count++;
  *frame = (lun_frame){.number = writer->frame_count,
                       .width = planner->width,
                       .height = planner->height,
                       .starts_over = planner->starts_over,
                       .is_partial = planner->is_partial,
                       .texture_pass_count = passes->layer_passes.count,
                       .screen_pass_count = passes->screen_pass_count};
  write_buffers(&job, frame);
  write_textures(&job, frame);
  frame->texture_passes = write_passes(&job, passes->layer_passes.items, passes->layer_passes.count);
  frame->screen_passes = write_passes(&job, passes->screen_passes, passes->screen_pass_count);
  return frame;
}

void lun_frame_writer_free(lun_frame_writer *writer) {
  while (writer->blocks) free_block(writer->heap, &writer->blocks);
  LUN_ARRAY_FREE(writer->heap, writer->textures);
  LUN_ARRAY_FREE(writer->heap, writer->pipelines);
}
