#include "vector/drawing.h"

enum { MOST_LAYERS = 64, GRADIENT_WORK = 6, RAMP_WORK = 16 * LUN_RAMP_SIZE };

typedef struct area {
  int x0, y0, x1, y1;
} area;

static const area NO_AREA = {.x0 = LUN_LARGEST_RASTER_SIDE, .y0 = LUN_LARGEST_RASTER_SIDE};

// Each is as large as the target, and is kept for the next push.
typedef struct layer {
  lun_bitmap *bitmap;
  area painted; // it is clear outside this
} layer;

typedef struct renderer {
  const lun_drawing *drawing;
  lun_work_budget *budget;
  lun_transform to_pixels;
  lun_color current;
  int width, height;
  lun_scan_converter converter;
  layer layers[MOST_LAYERS]; // the first is the target
  int top;
} renderer;

void lun_drawing_push(lun_work_budget *budget, lun_drawing *drawing) {
  (void)LUN_WORK_PUSH(budget, drawing->commands, (lun_draw_command){.kind = LUN_COMMAND_PUSH});
}

void lun_drawing_pop(lun_work_budget *budget, lun_drawing *drawing, lun_composite_mode mode, float opacity) {
  lun_draw_command pop = {.kind = LUN_COMMAND_POP, .mode = mode, .opacity = opacity};
  (void)LUN_WORK_PUSH(budget, drawing->commands, pop);
}

enum { HAS_OWN = 1, HAS_CURRENT = 2 };

static unsigned colors_of(const lun_drawing *drawing, const lun_shading *shading) {
  if (shading->kind == LUN_SHADING_SOLID) return shading->color.is_current ? HAS_CURRENT : HAS_OWN;
  unsigned found = 0;
  for (uint32_t i = 0; i < shading->stop_count; i++)
    found |= drawing->stops.items[shading->first_stop + i].color.is_current ? HAS_CURRENT : HAS_OWN;
  return found;
}

lun_color_use lun_drawing_color_use(const lun_drawing *drawing) {
  unsigned found[MOST_LAYERS] = {0};
  int top = 0;
  for (uint32_t i = 0; i < drawing->commands.count; i++) {
    const lun_draw_command *command = &drawing->commands.items[i];
    if (command->kind == LUN_COMMAND_PUSH) {
      top++;
      if (top == MOST_LAYERS) return LUN_MIXED_COLORS;
      found[top] = 0;
    } else if (command->kind == LUN_COMMAND_POP) {
      unsigned inner = found[top];
      top--;
      // A clip or a mask adds no colour of its own, and a blend may make any.
      bool only_hides =
          command->mode == LUN_COMPOSITE_DESTINATION_IN || command->mode == LUN_COMPOSITE_LUMINANCE_MASK;
      if (command->mode == LUN_COMPOSITE_SOURCE_OVER)
        found[top] |= inner;
      else if (!only_hides || inner & HAS_CURRENT)
        found[top] |= inner | HAS_OWN;
    } else {
      found[top] |= colors_of(drawing, &command->shading);
    }
  }
  if (!(found[0] & HAS_CURRENT)) return LUN_OWN_COLORS;
  return found[0] & HAS_OWN ? LUN_MIXED_COLORS : LUN_CURRENT_COLOR_ONLY;
}

size_t lun_drawing_bytes(const lun_drawing *drawing) {
  return drawing->commands.capacity * sizeof(lun_draw_command) +
         drawing->steps.capacity * sizeof(lun_path_step) + drawing->stops.capacity * sizeof(lun_color_stop);
}

static area join(area a, area b) {
  return (area){.x0 = a.x0 < b.x0 ? a.x0 : b.x0,
                .y0 = a.y0 < b.y0 ? a.y0 : b.y0,
                .x1 = a.x1 > b.x1 ? a.x1 : b.x1,
                .y1 = a.y1 > b.y1 ? a.y1 : b.y1};
}

static lun_color *pixel_of(const layer *target, int x, int y) {
  return target->bitmap->pixels + (ptrdiff_t)y * target->bitmap->width + x;
}

static void clear_bitmap(lun_bitmap *bitmap) {
  memset(bitmap->pixels, 0, (size_t)bitmap->width * (size_t)bitmap->height * sizeof(lun_color));
}

static void draw_shape(renderer *job, const lun_draw_command *command) {
  const lun_drawing *drawing = job->drawing;
  lun_vector_shape shape = {.path = {drawing->steps.items + command->first_step, command->step_count},
                            .to_pixels = lun_compose(job->to_pixels, command->transform),
                            .rule = command->rule,
                            .stroke = command->kind == LUN_COMMAND_STROKE ? &command->stroke : NULL};
  lun_scan_convert(&job->converter, job->budget, shape, job->width, job->height);
  bool is_solid = command->shading.kind == LUN_SHADING_SOLID;
  if (!job->converter.spans.count) return;
  if (!is_solid && !lun_work_spend(job->budget, RAMP_WORK + command->shading.stop_count)) return;
  lun_shading_sampler sampler;
  if (!lun_sampler_start(&sampler, &command->shading, drawing->stops.items, shape.to_pixels, job->current))
    return;
  layer *target = &job->layers[job->top];
  for (uint32_t i = 0; i < job->converter.spans.count; i++) {
    lun_coverage_span span = job->converter.spans.items[i];
    if (command->is_crisp) span.coverage = span.coverage < 128 ? 0 : 255;
    if (!lun_work_spend(job->budget, (int64_t)span.length * (is_solid ? 1 : GRADIENT_WORK))) return;
    lun_sampler_paint(&sampler, span.x, span.y, span.length, span.coverage, pixel_of(target, span.x, span.y));
    target->painted = join(target->painted, (area){span.x, span.y, span.x + span.length, span.y + 1});
  }
}

static void push(renderer *job) {
  job->top++;
  if (job->top == MOST_LAYERS) {
    job->budget->left = -1;
    return;
  }
  layer *added = &job->layers[job->top];
  added->painted = NO_AREA;
  if (added->bitmap || !lun_work_spend(job->budget, (int64_t)lun_bitmap_size(job->width, job->height)))
    return;
  added->bitmap = lun_bitmap_create(job->budget->heap, job->width, job->height);
  if (lun_work_allocated(job->budget, added->bitmap != NULL)) clear_bitmap(added->bitmap);
}

static void pop(renderer *job, const lun_draw_command *command) {
  assert(job->top > 0);
  layer *source = &job->layers[job->top];
  layer *below = source - 1;
  job->top--;
  below->painted = join(below->painted, source->painted);
  // The blends, like plain painting, change nothing where the source is clear.
  bool is_local = command->mode == LUN_COMPOSITE_SOURCE_OVER ||
                  (command->mode >= LUN_COMPOSITE_XOR && command->mode <= LUN_COMPOSITE_LUMINOSITY);
  area part = is_local ? source->painted : below->painted;
  int width = part.x1 - part.x0;
  for (int y = part.y0; y < part.y1; y++) {
    if (!lun_work_spend(job->budget, (int64_t)width * lun_composite_work(command->mode))) return;
    lun_color *row = pixel_of(source, part.x0, y);
    lun_composite_row(command->mode, row, lun_channel_byte(command->opacity), pixel_of(below, part.x0, y),
                      width);
    memset(row, 0, (size_t)width * sizeof *row);
  }
}

void lun_drawing_render(const lun_drawing *drawing, lun_work_budget *budget, lun_transform to_pixels,
                        lun_color current, lun_bitmap *target) {
  renderer job = {.drawing = drawing,
                  .budget = budget,
                  .to_pixels = to_pixels,
                  .current = current,
                  .width = target->width,
                  .height = target->height,
                  .layers = {{.bitmap = target, .painted = NO_AREA}}};
  clear_bitmap(target);
  for (uint32_t i = 0; i < drawing->commands.count && !lun_work_has_failed(budget); i++) {
    const lun_draw_command *command = &drawing->commands.items[i];
    if (command->kind == LUN_COMMAND_PUSH)
      push(&job);
    else if (command->kind == LUN_COMMAND_POP)
      pop(&job, command);
    else
      draw_shape(&job, command);
  }
  for (int i = 1; i < MOST_LAYERS; i++) lun_bitmap_release(budget->heap, job.layers[i].bitmap);
  lun_scan_converter_free(budget->heap, &job.converter);
}

void lun_drawing_free(lun_heap *heap, lun_drawing *drawing) {
  LUN_ARRAY_FREE(heap, drawing->commands);
  LUN_ARRAY_FREE(heap, drawing->steps);
  LUN_ARRAY_FREE(heap, drawing->stops);
}
