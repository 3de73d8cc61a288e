// Each edge adds the area to its right, with the sign of its direction. Along a row, the running sum of those
// changes is then the winding number, averaged over each pixel.
#include "vector/scan_converter.h"

#include <string.h>

static const float TOLERANCE = 0.04F; // pixels

enum { NO_EDGE = 0, ROW_WORK = 6, WORD_BITS = 64 };

typedef struct lun_raster_edge {
  lun_point top, bottom;
  float slope;   // across for each step down
  float sign;    // 1 if it points down, or -1
  uint32_t next; // in its list, counting from 1
} raster_edge;

typedef struct scan {
  lun_scan_converter *memory;
  lun_work_budget *budget;
  lun_fill_rule rule;
  int width, height;
  int first_row, end_row; // that the shape touches
  int word_count;         // of `changed`
} scan;

static void add_edge(scan *job, lun_point from, lun_point to) {
  lun_point top = from.y < to.y ? from : to;
  lun_point bottom = from.y < to.y ? to : from;
  raster_edge edge = {.top = {top.x, lun_max(top.y, 0)},
                      .bottom = {bottom.x, lun_min(bottom.y, (float)job->height)},
                      .sign = from.y < to.y ? 1 : -1};
  if (!(edge.bottom.y - edge.top.y > 1e-6F)) return;
  double slope = ((double)bottom.x - top.x) / ((double)bottom.y - top.y);
  if (top.y < edge.top.y) edge.top.x = (float)(top.x - slope * top.y);
  if (bottom.y > edge.bottom.y) edge.bottom.x = (float)(bottom.x - slope * (bottom.y - edge.bottom.y));
  edge.slope = (float)slope;
  uint32_t *list = &job->memory->starting.items[(int)edge.top.y];
  edge.next = *list;
  float across = lun_min(fabsf(edge.bottom.x - edge.top.x), (float)job->width);
  if (!lun_work_spend(job->budget, (int64_t)(ROW_WORK * (edge.bottom.y - edge.top.y) + 2 * across))) return;
  if (lun_work_allocated(job->budget, LUN_PUSH(job->budget->heap, job->memory->edges, edge)))
    *list = job->memory->edges.count;
}

// The edge passes through pixel `x`, on average at `middle`, and drops by `height` there.
static inline void add_to_pixel(lun_scan_converter *memory, uint32_t x, float middle, float height) {
  float spilt = height * (middle - (float)x);
  memory->changes.items[x] += height - spilt;
  memory->changes.items[x + 1] += spilt;
  memory->changed.items[x / WORD_BITS] |= (uint64_t)1 << x % WORD_BITS;
  memory->changed.items[(x + 1) / WORD_BITS] |= (uint64_t)1 << (x + 1) % WORD_BITS;
}

// The part of an edge that lies in one row. What is beyond the left side counts as if it ran along that side.
static inline void add_to_row(const scan *job, float left, float right, float height) {
  float width = (float)job->width;
  if (left >= width) return;
  if (right <= 0) {
    add_to_pixel(job->memory, 0, 0, height);
    return;
  }
  if (left >= 0 && right <= (float)((uint32_t)left + 1)) {
    add_to_pixel(job->memory, (uint32_t)left, (left + right) / 2, height);
    return;
  }
  float drop = height / (right - left); // for each pixel across
  if (left < 0) add_to_pixel(job->memory, 0, 0, -left * drop);
  left = lun_max(left, 0);
  right = lun_min(right, width);
  for (uint32_t x = (uint32_t)left; left < right; x++) {
    float end = lun_min((float)(x + 1), right);
    add_to_pixel(job->memory, x, (left + end) / 2, (end - left) * drop);
    left = end;
  }
}

// Also takes the edges that end in this row out of the list.
static void cross_row(const scan *job, uint32_t *list, float y) {
  for (uint32_t *link = list; *link != NO_EDGE;) {
    raster_edge *edge = &job->memory->edges.items[*link - 1];
    bool ends = edge->bottom.y <= y + 1;
    float upper = lun_max(edge->top.y, y);
    float lower = ends ? edge->bottom.y : y + 1;
    float from = edge->top.x + (upper - edge->top.y) * edge->slope;
    float to = ends ? edge->bottom.x : edge->top.x + (lower - edge->top.y) * edge->slope;
    add_to_row(job, lun_min(from, to), lun_max(from, to), (lower - upper) * edge->sign);
    if (ends)
      *link = edge->next;
    else
      link = &edge->next;
  }
}

static inline uint16_t coverage_of(float winding, lun_fill_rule rule) {
  float share = fabsf(winding);
  if (rule == LUN_EVEN_ODD) share = 1 - fabsf(share - 2 * lun_floor(share / 2) - 1);
  return (uint16_t)(lun_min(share, 1) * 255 + 0.5F);
}

static inline void end_span(const scan *job, lun_coverage_span span, uint32_t end) {
  if (end > (uint32_t)job->width) end = (uint32_t)job->width;
  if (!span.coverage || end <= span.x) return;
  span.length = (uint16_t)(end - span.x);
  (void)LUN_WORK_PUSH(job->budget, job->memory->spans, span);
}

// Leaves `changes` and `changed` all zero.
static void sweep_row(const scan *job, int y) {
  lun_scan_converter *memory = job->memory;
  lun_coverage_span span = {.y = (uint16_t)y};
  float winding = 0;
  for (int word = 0; word < job->word_count; word++) {
    for (uint64_t bits = memory->changed.items[word]; bits; bits &= bits - 1) {
      uint32_t x = (uint32_t)word * WORD_BITS + lun_lowest_bit(bits);
      winding += memory->changes.items[x];
      memory->changes.items[x] = 0;
      uint16_t coverage = coverage_of(winding, job->rule);
      if (coverage == span.coverage) continue;
      end_span(job, span, x);
      span.x = (uint16_t)x;
      span.coverage = coverage;
    }
    memory->changed.items[word] = 0;
  }
  end_span(job, span, (uint32_t)job->width);
}

// False if the polygon touches nothing, or lies so far out that sums would overflow.
static bool find_extent(scan *job, const lun_polygon *polygon) {
  const float FARTHEST = 1e20F;
  lun_box box = LUN_EMPTY_BOX;
  for (uint32_t i = 0; i < polygon->points.count; i++) {
    lun_point point = polygon->points.items[i];
    if (!(fabsf(point.x) + fabsf(point.y) < FARTHEST)) return false;
    box = lun_box_including(box, point);
  }
  box = lun_box_intersection(box, (lun_box){0, 0, (float)job->width, (float)job->height});
  if (lun_box_is_empty(box)) return false;
  job->first_row = (int)box.y0;
  job->end_row = (int)lun_ceil(box.y1);
  job->word_count = job->width / WORD_BITS + 1;
  return true;
}

static bool clear_memory(const scan *job) {
  lun_scan_converter *memory = job->memory;
  lun_heap *heap = job->budget->heap;
  size_t pixel_count = (size_t)job->word_count * WORD_BITS;
  size_t row_count = (size_t)(job->end_row - job->first_row);
  if (!lun_work_spend(job->budget,
                      (int64_t)(pixel_count / 8 + row_count * (size_t)(job->word_count + ROW_WORK))))
    return false;
  bool has_room = LUN_RESERVE(heap, memory->starting, (size_t)job->height) &&
                  LUN_RESERVE(heap, memory->changes, pixel_count) &&
                  LUN_RESERVE(heap, memory->changed, (size_t)job->word_count);
  if (!lun_work_allocated(job->budget, has_room)) return false;
  memset(memory->starting.items + job->first_row, 0, row_count * sizeof(uint32_t));
  memset(memory->changes.items, 0, pixel_count * sizeof(float));
  memset(memory->changed.items, 0, (size_t)job->word_count * sizeof(uint64_t));
  memory->edges.count = 0;
  return true;
}

static void fill(scan *job, const lun_polygon *polygon) {
  lun_scan_converter *memory = job->memory;
  if (!find_extent(job, polygon) || !clear_memory(job)) return;
  for (uint32_t c = 0; c < polygon->contours.count; c++) {
    lun_contour contour = polygon->contours.items[c];
    for (uint32_t i = 0; i < contour.count; i++)
      add_edge(job, lun_contour_point(polygon, contour, i), lun_contour_point(polygon, contour, i + 1));
  }
  uint32_t active = NO_EDGE;
  for (int y = job->first_row; y < job->end_row && !lun_work_has_failed(job->budget); y++) {
    for (uint32_t number = memory->starting.items[y]; number != NO_EDGE;) {
      raster_edge *edge = &memory->edges.items[number - 1];
      uint32_t next = edge->next;
      edge->next = active;
      active = number;
      number = next;
    }
    cross_row(job, &active, (float)y);
    sweep_row(job, y);
  }
}

// A stroke is outlined before it is transformed, so that it is stretched with its path.
void lun_scan_convert(lun_scan_converter *converter, lun_work_budget *budget, lun_vector_shape shape,
                      int width, int height) {
  assert(width > 0 && width <= LUN_LARGEST_RASTER_SIDE && height > 0 && height <= LUN_LARGEST_RASTER_SIDE);
  converter->spans.count = 0;
  lun_transform t = shape.to_pixels;
  float stretch = sqrtf(lun_max(t.a * t.a + t.b * t.b, t.c * t.c + t.d * t.d));
  if (!(stretch > 1e-12F && stretch < 1e12F)) return;
  float tolerance = TOLERANCE / stretch;
  lun_polygon *polygon = &converter->line;
  lun_flatten(budget, shape.path, tolerance, shape.stroke ? shape.stroke->width / 2 : 0, polygon);
  if (shape.stroke && lun_is_cut(shape.stroke)) {
    lun_cut_dashes(budget, polygon, shape.stroke, tolerance, &converter->dashes);
    polygon = &converter->dashes;
  }
  if (shape.stroke) {
    lun_outline_stroke(budget, polygon, shape.stroke, tolerance, &converter->outline);
    polygon = &converter->outline;
  }
  lun_polygon_transform(polygon, t);
  scan job = {.memory = converter,
              .budget = budget,
              .rule = shape.stroke ? LUN_NONZERO : shape.rule,
              .width = width,
              .height = height};
  fill(&job, polygon);
  if (lun_work_has_failed(budget)) converter->spans.count = 0;
}

void lun_scan_converter_free(lun_heap *heap, lun_scan_converter *converter) {
  LUN_ARRAY_FREE(heap, converter->spans);
  lun_polygon_free(heap, &converter->line);
  lun_polygon_free(heap, &converter->dashes);
  lun_polygon_free(heap, &converter->outline);
  LUN_ARRAY_FREE(heap, converter->edges);
  LUN_ARRAY_FREE(heap, converter->starting);
  LUN_ARRAY_FREE(heap, converter->changes);
  LUN_ARRAY_FREE(heap, converter->changed);
}
