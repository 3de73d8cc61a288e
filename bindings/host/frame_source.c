// The public calls that make frames.
#include "host/frame_source.h"

#include "asset/supplied_image.h"

enum { LEAST_TEXTURE_LIMIT = 2048 };
enum { USUAL_PAPER_WHITE = 203, SCRGB_NITS = 80, HDR10_NITS = 10000 };

static float white_of(uint32_t color_space, float nits) {
  if (color_space == LUN_COLOR_SCRGB) return nits / SCRGB_NITS;
  return color_space == LUN_COLOR_HDR10 ? nits / HDR10_NITS : 1;
}

lun_frame_source *lun_frame_source_create(lun_ui *ui, const lun_frame_source_config *given,
                                          lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return NULL;
  static const uint32_t WRITES[] = {[LUN_COLOR_SRGB] = LUN_WRITES_SRGB,
                                    [LUN_COLOR_LINEAR] = LUN_WRITES_LINEAR,
                                    [LUN_COLOR_SCRGB] = LUN_WRITES_LINEAR,
                                    [LUN_COLOR_HDR10] = LUN_WRITES_HDR10};
  lun_frame_source_config config = given ? *given : (lun_frame_source_config){0};
  if (config.color_space >= LUN_COUNT(WRITES)) {
    lun_error_set(error, "color_space: expected a lun_color_space, got %u", config.color_space);
    return NULL;
  }
  if (!config.largest_texture) config.largest_texture = LEAST_TEXTURE_LIMIT;
  if (config.largest_texture < LUN_PAGE_SIDE) {
    lun_error_set(error, "largest_texture: expected at least %d, got %u", LUN_PAGE_SIDE,
                  config.largest_texture);
    return NULL;
  }
  if (config.opaque && !config.keeps_pixels) {
    lun_error_set(error, "opaque is for a screen that keeps its pixels");
    return NULL;
  }
  if (!config.buffer_sets) config.buffer_sets = 1;
  lun_env *env = lun_instance_env(ui->instance);
  lun_frame_source *source = lun_allocate(&env->heap, sizeof *source);
  if (!source) {
    lun_out_of_memory(error);
    return NULL;
  }
  source->ui = ui;
  source->config = config;
  source->writer = (lun_frame_writer){.heap = &env->heap,
                                      .writes = WRITES[config.color_space],
                                      .white = white_of(config.color_space, USUAL_PAPER_WHITE),
                                      .is_bottom_up = config.bottom_up};
  lun_planner_init(&source->planner, env, config.largest_texture, config.buffer_sets);
  source->planner.passes.scene =
      (lun_scene){.is_black = config.opaque, .is_clear = config.keeps_pixels && !config.opaque};
  lun_library_add_renderer(lun_instance_library(ui->instance));
  return source;
}

void lun_frame_source_destroy(lun_frame_source *source) {
  if (!source) return;
  lun_frame_source_drop_textures(source);
  lun_planner_free(&source->planner);
  lun_frame_writer_free(&source->writer);
  lun_free(source->writer.heap, source, sizeof *source);
}

static bool has_pixels(const lun_frame_source *source) {
  lun_display display = lun_get_display(source->ui);
  return display.width && display.height;
}

static bool has_glass(const lun_display_list *list) {
  for (uint32_t i = 0; i < list->effects.count; i++)
    if (!lun_box_is_empty(list->effects.items[i].glass)) return true;
  return false;
}

// What the game's own textures, pipelines and scene show can change without the display list knowing. So can
// the layers that a frame had no room for.
static bool may_change_unseen(const lun_frame_source *source, const lun_display_list *list) {
  const lun_pass_plan *passes = &source->planner.passes;
  if (source->needs_whole_frame || passes->layers.budget.has_postponed) return true;
  bool is_live = lun_scene_is_live(&passes->scene);
  if ((is_live || passes->scene.version != passes->planned_scene) && has_glass(list)) return true;
  return list->has_host_resources && (source->named_texture_count || source->writer.pipelines.count);
}

bool lun_frame_source_needs_frame(lun_frame_source *source) {
  if (!source) return false;
  if (!has_pixels(source)) return false;
  const lun_display_list *list = lun_instance_display_list(source->ui->instance);
  if (atomic_load(&source->must_restart) || may_change_unseen(source, list)) return true;
  return !lun_planner_is_current(&source->planner, list);
}

static const lun_frame *make_frame(lun_frame_source *source, bool may_be_partial, bool borrows,
                                   lun_error *error) {
  if (!has_pixels(source)) return lun_empty_frame();
  if (atomic_exchange(&source->must_restart, false)) lun_planner_abandon_frame(&source->planner);
  lun_display_list *list =
      may_be_partial ? lun_ui_display_list(source->ui) : lun_instance_display_list(source->ui->instance);
  const lun_frame *frame = NULL;
  if (lun_plan_frame(&source->planner, list, may_be_partial && !may_change_unseen(source, list)))
    frame = lun_write_frame(&source->writer, &source->planner, list, borrows);
  source->needs_whole_frame = false;
  if (frame) return frame;
  lun_planner_abandon_frame(&source->planner);
  lun_out_of_memory(error);
  return NULL;
}

const lun_frame *lun_frame_source_next(lun_frame_source *source, lun_error *error) {
  if (!LUN_GIVEN(source, error)) return NULL;
  return make_frame(source, source->config.keeps_pixels, false, error);
}

void lun_frame_source_restart(lun_frame_source *source) {
  if (!source) return;
  atomic_store(&source->must_restart, true);
}

const lun_frame *lun_frame_reader_borrow(lun_frame_reader *reader, bool may_be_partial, lun_error *error) {
  lun_frame_release(reader->borrowed);
  reader->borrowed =
      make_frame(reader->source, may_be_partial && reader->source->config.keeps_pixels, true, error);
  return reader->borrowed;
}

bool lun_frame_reader_accept(lun_frame_reader *reader, const lun_frame *frame) {
  if (frame->starts_over || frame->number == reader->next_number) {
    reader->next_number = frame->number + 1;
    return true;
  }
  lun_frame_reader_fail(reader);
  return false;
}

void lun_frame_reader_fail(lun_frame_reader *reader) {
  reader->next_number = 0;
  lun_frame_source_restart(reader->source);
}

bool lun_frame_source_set_viewport(lun_frame_source *source, uint32_t x, uint32_t y, lun_error *error) {
  if (!LUN_GIVEN(source, error)) return false;
  if (source->config.keeps_pixels) return LUN_FAIL(error, "a screen that keeps its pixels has no viewport");
  if (x > LUN_MAX_DISPLAY_SIDE || y > LUN_MAX_DISPLAY_SIDE)
    return LUN_FAIL(error, "the viewport: expected 0 to %d pixels, got %u, %u", LUN_MAX_DISPLAY_SIDE, x, y);
  source->needs_whole_frame |= x != source->writer.x || y != source->writer.y;
  source->writer.x = x;
  source->writer.y = y;
  return true;
}

bool lun_frame_source_set_paper_white(lun_frame_source *source, float nits, lun_error *error) {
  if (!LUN_GIVEN(source, error)) return false;
  if (!(nits >= 1 && nits <= HDR10_NITS))
    return LUN_FAIL(error, "paper white: expected 1 to %d nits, got %g", HDR10_NITS, nits);
  float white = white_of(source->config.color_space, nits);
  source->needs_whole_frame |= white != source->writer.white;
  source->writer.white = white;
  return true;
}

uint32_t lun_frame_source_list_programs(const lun_frame_source *source, bool for_textures,
                                        uint32_t programs[LUN_MAX_PROGRAMS]) {
  if (!source || !programs) return 0;
  uint32_t writes = for_textures ? LUN_WRITES_LAYER : source->writer.writes;
  uint32_t count = 0;
  for (int i = LUN_VARIANT_COUNT - 1; i >= 0; i--) programs[count++] = lun_variants[i] | writes;
  programs[count++] = LUN_DRAWS_ALL | LUN_DRAWS_PICTURES | writes;
  programs[count++] = LUN_DRAWS_EFFECTS | writes;
  for (uint32_t blend = LUN_BLENDS_NORMAL; blend <= LUN_BLENDS_UNDER; blend++) {
    programs[count++] = LUN_DRAWS_EFFECTS | LUN_DRAWS_PICTURES | blend | writes;
    programs[count++] = LUN_DRAWS_COMPOSITE | blend | writes;
  }
  if (for_textures) programs[count++] = LUN_DRAWS_FILTER | writes;
  return count;
}

bool lun_frame_source_has_pipeline(const lun_frame_source *source, const char *name) {
  return lun_find_pipeline_binding(&source->writer, lun_pipeline_id(name, strlen(name))) != NULL;
}

bool lun_frame_source_set_pipeline(lun_frame_source *source, const char *name, uint64_t handle,
                                   lun_error *error) {
  if (!LUN_GIVEN(source, error) || !LUN_GIVEN(name, error)) return false;
  lun_frame_writer *writer = &source->writer;
  lun_pipeline_binding binding = {.id = lun_pipeline_id(name, strlen(name)), .handle = handle};
  lun_pipeline_binding *old = lun_find_pipeline_binding(writer, binding.id);
  if (!old) return !handle || LUN_PUSH(writer->heap, writer->pipelines, binding) || lun_out_of_memory(error);
  if (handle) {
    *old = binding;
    return true;
  }
  writer->pipelines.count--;
  *old = writer->pipelines.items[writer->pipelines.count];
  source->needs_whole_frame = true;
  return true;
}
