// A colour glyph is a graph of *paints*. Each is a byte for its format, and then its fields. This reads the
// table itself, since FreeType's interface to it differs between the versions that systems have.
#include "text/colr.h"

#include <hb-ot.h>

// The odd format after each of these, up to SKEW_ABOUT, is its variable form. That has the same fields first,
// and is drawn with their default values.
enum {
  LAYERS = 1,
  SOLID = 2,
  LINEAR = 4,
  RADIAL = 6,
  SWEEP = 8,
  GLYPH = 10,
  COLOR_GLYPH = 11,
  TRANSFORM = 12,
  TRANSLATE = 14,
  SCALE = 16,
  SCALE_ABOUT = 18,
  SCALE_EVENLY = 20,
  SCALE_EVENLY_ABOUT = 22,
  ROTATE = 24,
  ROTATE_ABOUT = 26,
  SKEW = 28,
  SKEW_ABOUT = 30,
  COMPOSITE = 32
};

// Where the header has the offset of each list.
enum { GLYPH_LIST = 14, LAYER_LIST = 18, CLIP_LIST = 22 };
enum { TEXT_COLOR = 0xffff, DEEPEST_NESTING = 64, PAINT_WORK = 64 };

// Fonts keep their coordinates in 16 bits.
static const lun_box EVERYWHERE = {-32768, -32768, 32768, 32768};

typedef struct reader {
  hb_face_t *font;
  const uint8_t *table;
  uint64_t size;
  lun_glyph_shapes shapes;
  lun_work_budget *budget;
  lun_drawing *drawing;
  lun_box bounds; // of the shapes so far
} reader;

// A place in the table, which moves on as fields are read.
typedef struct cursor {
  const reader *job;
  uint64_t at;
} cursor;

// A paint, and the space that it is in.
typedef struct paint {
  uint64_t at;
  lun_transform to_glyph;
  int depth;
} paint;

static void fail(const reader *job) { job->budget->left = -1; }

static uint32_t take(cursor *from, unsigned bytes) {
  uint32_t number = 0;
  if (from->at + bytes > from->job->size)
    fail(from->job);
  else
    for (unsigned i = 0; i < bytes; i++) number = number << 8 | from->job->table[from->at + i];
  from->at += bytes;
  return number;
}

static uint32_t number_at(const reader *job, uint64_t at, unsigned bytes) {
  return take(&(cursor){job, at}, bytes);
}

static float take_signed(cursor *from) { return (int16_t)take(from, 2); }
static float take_2_14(cursor *from) { return take_signed(from) / (1 << 14); }
static float take_16_16(cursor *from) { return (float)(int32_t)take(from, 4) / (1 << 16); }
static float take_radians(cursor *from) { return take_2_14(from) * LUN_PI; }

static lun_point take_point(cursor *from) {
  float x = take_signed(from);
  return (lun_point){x, take_signed(from)};
}

// The last of the records, which are sorted by the glyph that they start with, that is not after `glyph`.
// They follow their count. 0 if there is none.
static uint64_t find_record(const reader *job, uint64_t count_at, unsigned record_size, uint32_t glyph) {
  uint64_t first = count_at + 4;
  uint64_t low = 0;
  uint64_t high = number_at(job, count_at, 4);
  while (low < high) {
    uint64_t middle = (low + high) / 2;
    if (number_at(job, first + middle * record_size, 2) <= glyph)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? first + (low - 1) * record_size : 0;
}

// 0 if it has none.
static uint64_t root_paint_of(const reader *job, uint32_t glyph) {
  uint64_t list = number_at(job, GLYPH_LIST, 4);
  uint64_t record = list ? find_record(job, list, 6, glyph) : 0;
  if (!record || number_at(job, record, 2) != glyph) return 0;
  return list + number_at(job, record + 2, 4);
}

static bool find_clip_box(const reader *job, uint32_t glyph, lun_box *box) {
  uint64_t list = number_at(job, CLIP_LIST, 4);
  uint64_t record = list ? find_record(job, list + 1, 7, glyph) : 0;
  if (!record || number_at(job, record + 2, 2) < glyph) return false;
  cursor fields = {job, list + number_at(job, record + 4, 3) + 1};
  lun_point low = take_point(&fields);
  lun_point high = take_point(&fields);
  *box = (lun_box){low.x, low.y, high.x, high.y};
  return true;
}

// An entry of the first palette, and an alpha.
static lun_vector_color take_color(cursor *from) {
  uint32_t entry = take(from, 2);
  hb_color_t found = entry == TEXT_COLOR ? HB_COLOR(255, 255, 255, 255) : 0;
  if (entry != TEXT_COLOR) hb_ot_color_palette_get_colors(from->job->font, 0, entry, &(unsigned){1}, &found);
  lun_color alpha = lun_channel_byte((float)hb_color_get_alpha(found) / 255 * take_2_14(from));
  return (lun_vector_color){.color = hb_color_get_red(found) | (lun_color)hb_color_get_green(found) << 8 |
                                     (lun_color)hb_color_get_blue(found) << 16 | alpha << 24,
                            .is_current = entry == TEXT_COLOR};
}

// Keeps the stops from `first` on in the order of their offsets, and equal ones in the order of the file.
static void insert_stop(const reader *job, uint32_t first, lun_color_stop stop) {
  if (!LUN_WORK_PUSH(job->budget, job->drawing->stops, stop)) return;
  lun_color_stop *stops = job->drawing->stops.items;
  uint32_t at = job->drawing->stops.count - 1;
  for (; at > first && stops[at - 1].offset > stop.offset && lun_work_spend(job->budget, 1); at--)
    stops[at] = stops[at - 1];
  stops[at] = stop;
}

// A font's offsets may be any numbers, and a shading's run from 0 to 1.
static void read_color_line(cursor line, bool is_variable, lun_shading *shading) {
  const reader *job = line.job;
  uint32_t spread = take(&line, 1);
  shading->spread = spread <= LUN_SPREAD_REFLECT ? (lun_spread)spread : LUN_SPREAD_PAD;
  shading->first_stop = job->drawing->stops.count;
  for (uint32_t left = take(&line, 2); left && !lun_work_has_failed(job->budget); left--) {
    float offset = take_2_14(&line);
    insert_stop(job, shading->first_stop, (lun_color_stop){.offset = offset, .color = take_color(&line)});
    if (is_variable) line.at += 4;
  }
  shading->stop_count = job->drawing->stops.count - shading->first_stop;
  if (!shading->stop_count) return;
  lun_color_stop *stops = job->drawing->stops.items + shading->first_stop;
  shading->start = stops[0].offset;
  shading->end = stops[shading->stop_count - 1].offset;
  float length = shading->end - shading->start;
  for (uint32_t i = 0; i < shading->stop_count; i++)
    stops[i].offset = length > 0 ? (stops[i].offset - shading->start) / length : (float)(i > 0);
}

// Its colour is the same all along the direction from its first point to its third.
static void place_linear(cursor *fields, lun_shading *shading) {
  lun_point from = take_point(fields);
  lun_point to = take_point(fields);
  lun_point aside = take_point(fields);
  shading->kind = LUN_SHADING_LINEAR;
  shading->to_shape =
      (lun_transform){to.x - from.x, to.y - from.y, aside.x - from.x, aside.y - from.y, from.x, from.y};
}

static void place_radial(cursor *fields, lun_shading *shading) {
  shading->kind = LUN_SHADING_RADIAL;
  shading->to_shape = LUN_IDENTITY;
  for (int i = 0; i < 2; i++) {
    shading->circles[i].centre = take_point(fields);
    shading->circles[i].radius = (float)take(fields, 2);
  }
}

// Its angles are stored as half turns, less one.
static void place_sweep(cursor *fields, lun_shading *shading) {
  lun_point centre = take_point(fields);
  float from = (take_2_14(fields) + 1) / 2;
  float to = (take_2_14(fields) + 1) / 2;
  shading->kind = LUN_SHADING_SWEEP;
  shading->to_shape = lun_translation(centre.x, centre.y);
  shading->start = from + (to - from) * shading->start;
  shading->end = from + (to - from) * shading->end;
}

static uint32_t format_of(const reader *job, paint node) { return number_at(job, node.at, 1); }
static bool is_shading(uint32_t format) { return format >= SOLID && format < GLYPH; }
static bool is_transform(uint32_t format) { return format >= TRANSFORM && format < COMPOSITE; }

// In the space of the whole glyph.
static lun_shading shading_of(const reader *job, paint node) {
  cursor fields = {job, node.at};
  uint32_t format = take(&fields, 1);
  if (format < LINEAR) return lun_solid_shading(take_color(&fields), 1);
  lun_shading shading = {.opacity = 1};
  read_color_line((cursor){job, node.at + take(&fields, 3)}, format % 2, &shading);
  if (!shading.stop_count) return lun_solid_shading((lun_vector_color){0}, 0);
  if (format < RADIAL)
    place_linear(&fields, &shading);
  else if (format < SWEEP)
    place_radial(&fields, &shading);
  else
    place_sweep(&fields, &shading);
  shading.to_shape = lun_compose(node.to_glyph, shading.to_shape);
  return shading;
}

static lun_transform take_matrix(cursor from) {
  float numbers[6];
  for (int i = 0; i < 6; i++) numbers[i] = take_16_16(&from);
  return (lun_transform){numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
}

static lun_transform transform_of(const reader *job, paint node) {
  uint32_t format = format_of(job, node) / 2 * 2;
  cursor fields = {job, node.at + 4};
  lun_transform made = LUN_IDENTITY;
  if (format == TRANSFORM) return take_matrix((cursor){job, node.at + take(&fields, 3)});
  if (format == TRANSLATE) {
    lun_point shift = take_point(&fields);
    return lun_translation(shift.x, shift.y);
  }
  if (format >= SKEW) {
    made.c = -tanf(take_radians(&fields));
    made.b = tanf(take_radians(&fields));
  } else if (format >= ROTATE) {
    made = lun_rotation(take_radians(&fields));
  } else {
    made.a = take_2_14(&fields);
    made.d = format >= SCALE_EVENLY ? made.a : take_2_14(&fields);
  }
  bool has_centre =
      format == SCALE_ABOUT || format == SCALE_EVENLY_ABOUT || format == ROTATE_ABOUT || format == SKEW_ABOUT;
  return has_centre ? lun_transform_about(made, take_point(&fields)) : made;
}

static paint inner_paint(const reader *job, paint outer, uint64_t at) {
  if (outer.depth == DEEPEST_NESTING) fail(job);
  lun_work_spend(job->budget, PAINT_WORK);
  return (paint){.at = at, .to_glyph = outer.to_glyph, .depth = outer.depth + 1};
}

// The paint that the field so many bytes into this one leads to.
static paint child_of(const reader *job, paint node, unsigned field) {
  return inner_paint(job, node, node.at + number_at(job, node.at + field, 3));
}

static paint after_transforms(const reader *job, paint node) {
  while (is_transform(format_of(job, node)) && !lun_work_has_failed(job->budget)) {
    node.to_glyph = lun_compose(node.to_glyph, transform_of(job, node));
    node = child_of(job, node, 1);
  }
  return node;
}

// These two add steps in the space of the whole glyph, and return the first of them.
static uint32_t add_box(const reader *job, lun_box box, lun_transform to_glyph) {
  lun_path_steps *steps = &job->drawing->steps;
  uint32_t first = steps->count;
  lun_add_rectangle(&(lun_path_builder){.budget = job->budget, .steps = steps}, box, (lun_point){0, 0});
  lun_transform_steps(steps, first, to_glyph);
  return first;
}

static uint32_t add_shape(reader *job, uint32_t glyph, lun_transform to_glyph) {
  lun_path_steps *steps = &job->drawing->steps;
  uint32_t first = steps->count;
  job->shapes.add(job->shapes.user, glyph, &(lun_path_builder){.budget = job->budget, .steps = steps});
  lun_transform_steps(steps, first, to_glyph);
  job->bounds =
      lun_box_union(job->bounds, lun_vector_path_bounds(lun_drawing_path_from(job->drawing, first)));
  return first;
}

// With no paint, it fills in white. It is not inlined, so that it takes no room on the stack while paints
// nest.
static LUN_NOINLINE void fill(const reader *job, uint32_t first_step, const paint *node) {
  lun_draw_command command = {.kind = LUN_COMMAND_FILL,
                              .first_step = first_step,
                              .step_count = job->drawing->steps.count - first_step,
                              .transform = LUN_IDENTITY};
  command.shading =
      node ? shading_of(job, *node) : lun_solid_shading((lun_vector_color){.color = LUN_WHITE}, 1);
  if (command.step_count) (void)LUN_WORK_PUSH(job->budget, job->drawing->commands, command);
}

// Ends a layer, of which only what is within the steps from `first_step` on stays.
static void pop_clipped(const reader *job, uint32_t first_step) {
  lun_drawing_push(job->budget, job->drawing);
  fill(job, first_step, NULL);
  lun_drawing_pop(job->budget, job->drawing, LUN_COMPOSITE_DESTINATION_IN, 1);
  lun_drawing_pop(job->budget, job->drawing, LUN_COMPOSITE_SOURCE_OVER, 1);
}

static void draw_paint(reader *job, paint node);

static void draw_layers(reader *job, paint node) {
  uint64_t list = number_at(job, LAYER_LIST, 4);
  uint64_t first = number_at(job, node.at + 2, 4);
  uint64_t end = first + number_at(job, node.at + 1, 1);
  if (!list || end > number_at(job, list, 4)) fail(job);
  for (uint64_t i = first; i < end && !lun_work_has_failed(job->budget); i++)
    draw_paint(job, inner_paint(job, node, list + number_at(job, list + 4 + 4 * i, 4)));
}

// Nearly every shape holds just a colour or a gradient, which needs no layer.
static void draw_in_shape(reader *job, paint node) {
  uint32_t glyph = number_at(job, node.at + 4, 2);
  paint content = after_transforms(job, child_of(job, node, 1));
  if (is_shading(format_of(job, content))) {
    fill(job, add_shape(job, glyph, node.to_glyph), &content);
    return;
  }
  lun_drawing_push(job->budget, job->drawing);
  draw_paint(job, content);
  pop_clipped(job, add_shape(job, glyph, node.to_glyph));
}

static void draw_color_glyph(reader *job, paint node) {
  uint32_t glyph = number_at(job, node.at + 1, 2);
  uint64_t root = root_paint_of(job, glyph);
  lun_box clip;
  bool is_clipped = find_clip_box(job, glyph, &clip);
  if (!root) return;
  if (is_clipped) lun_drawing_push(job->budget, job->drawing);
  draw_paint(job, inner_paint(job, node, root));
  if (is_clipped) pop_clipped(job, add_box(job, clip, node.to_glyph));
}

// A mode that is not known clears, as the format says.
static void draw_composite(reader *job, paint node) {
  uint32_t mode = number_at(job, node.at + 4, 1);
  if (mode > LUN_COMPOSITE_LUMINOSITY) mode = LUN_COMPOSITE_CLEAR;
  lun_drawing_push(job->budget, job->drawing);
  draw_paint(job, child_of(job, node, 5));
  lun_drawing_push(job->budget, job->drawing);
  draw_paint(job, child_of(job, node, 1));
  lun_drawing_pop(job->budget, job->drawing, (lun_composite_mode)mode, 1);
  lun_drawing_pop(job->budget, job->drawing, LUN_COMPOSITE_SOURCE_OVER, 1);
}

// A format that is not known paints nothing.
static void draw_paint(reader *job, paint node) {
  node = after_transforms(job, node);
  uint32_t format = format_of(job, node);
  if (lun_work_has_failed(job->budget)) return;
  if (is_shading(format)) fill(job, add_box(job, EVERYWHERE, LUN_IDENTITY), &node);
  if (format == LAYERS) draw_layers(job, node);
  if (format == GLYPH) draw_in_shape(job, node);
  if (format == COLOR_GLYPH) draw_color_glyph(job, node);
  if (format == COMPOSITE) draw_composite(job, node);
}

static hb_blob_t *table_of(hb_face_t *font) {
  return hb_face_reference_table(font, HB_TAG('C', 'O', 'L', 'R'));
}

bool lun_has_colr_1(hb_face_t *font) {
  hb_blob_t *blob = table_of(font);
  unsigned size;
  const char *table = hb_blob_get_data(blob, &size);
  bool is_version_1 = size >= CLIP_LIST + 4 && table[0] == 0 && table[1] == 1;
  hb_blob_destroy(blob);
  return is_version_1;
}

bool lun_read_colr_glyph(hb_face_t *font, uint32_t glyph, lun_glyph_shapes shapes, lun_work_budget *budget,
                         lun_drawing *drawing, lun_box *bounds) {
  if (!lun_has_colr_1(font)) return false;
  hb_blob_t *blob = table_of(font);
  unsigned size;
  const uint8_t *table = (const uint8_t *)hb_blob_get_data(blob, &size);
  reader job = {.font = font,
                .table = table,
                .size = size,
                .shapes = shapes,
                .budget = budget,
                .drawing = drawing,
                .bounds = LUN_EMPTY_BOX};
  uint64_t root = root_paint_of(&job, glyph);
  if (root) draw_paint(&job, (paint){.at = root, .to_glyph = LUN_IDENTITY});
  if (!find_clip_box(&job, glyph, bounds)) *bounds = job.bounds;
  hb_blob_destroy(blob);
  return root != 0;
}
