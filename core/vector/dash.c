// Cuts a line into dashes.
#include "vector/stroke.h"

typedef struct cutter {
  lun_work_budget *budget;
  lun_polygon *pieces;
  double lengths[2 * LUN_MOST_DASHES]; // those at even places are dashes
  uint32_t count;
  uint32_t first_index; // where in the pattern each contour starts
  double first_left;
  double length_left; // until the trimmed end
  float least;        // between two points
} cutter;

double lun_polygon_length(const lun_polygon *line) {
  double length = 0;
  for (uint32_t c = 0; c < line->contours.count; c++) {
    lun_contour contour = line->contours.items[c];
    for (uint32_t i = 0; i < lun_edge_count(contour); i++)
      length += lun_distance(lun_contour_point(line, contour, i), lun_contour_point(line, contour, i + 1));
  }
  return length;
}

static void read_pattern(cutter *job, const lun_stroke_style *style, float tolerance) {
  job->count = style->dash_count % 2 ? 2 * style->dash_count : style->dash_count;
  double period = 0;
  for (uint32_t i = 0; i < job->count; i++) {
    job->lengths[i] = style->dashes[i % style->dash_count];
    period += job->lengths[i];
  }
  if (!(period > 0)) {
    job->first_left = INFINITY;
    return;
  }
  // A dash of no length is drawn as its two caps, which must know which way they face.
  for (uint32_t i = 0; i < job->count && style->cap != LUN_STROKE_BUTT; i += 2) {
    double borrowed = fmin(fmax(tolerance / 4 - job->lengths[i], 0), job->lengths[i + 1]);
    job->lengths[i] += borrowed;
    job->lengths[i + 1] -= borrowed;
  }
  double skipped = style->dash_offset - period * floor(style->dash_offset / period);
  while (job->first_index + 1 < job->count && skipped >= job->lengths[job->first_index]) {
    skipped -= job->lengths[job->first_index];
    job->first_index++;
  }
  job->first_left = fmax(job->lengths[job->first_index] - skipped, 0);
}

static void start_dash(cutter *job, lun_point at) {
  lun_polygon_begin(job->budget, job->pieces, false);
  lun_polygon_add(job->budget, job->pieces, at);
}

static void extend_dash(cutter *job, lun_point to) {
  if (lun_work_has_failed(job->budget)) return;
  lun_point last = job->pieces->points.items[job->pieces->points.count - 1];
  if (lun_distance(last, to) > job->least) lun_polygon_add(job->budget, job->pieces, to);
}

// A dash that reaches the end of a closed contour goes on into the one at its start.
static void join_ends(cutter *job, uint32_t first_piece) {
  lun_polygon *pieces = job->pieces;
  lun_contour *first = &pieces->contours.items[first_piece];
  if (first_piece + 1 == pieces->contours.count) {
    first->is_closed = true;
    if (first->count > 1) first->count--; // its last point repeats its first
    return;
  }
  for (uint32_t i = 1; i < first->count; i++) extend_dash(job, pieces->points.items[first->first + i]);
  first->count = 0;
}

static void cut_contour(cutter *job, const lun_polygon *line, lun_contour contour) {
  uint32_t first_piece = job->pieces->contours.count;
  uint32_t index = job->first_index;
  double left = job->first_left;
  if (index % 2 == 0) start_dash(job, lun_contour_point(line, contour, 0));
  for (uint32_t i = 0; i < lun_edge_count(contour) && job->length_left > 0; i++) {
    lun_point from = lun_contour_point(line, contour, i);
    lun_point to = lun_contour_point(line, contour, i + 1);
    double length = lun_distance(from, to);
    double used = fmin(length, job->length_left);
    double at = 0;
    if (!(length > 0)) continue;
    while (at + left < used && lun_work_spend(job->budget, 8)) {
      at += left;
      lun_point cut = lun_point_between(from, to, (float)(at / length));
      if (index % 2 == 0)
        extend_dash(job, cut);
      else
        start_dash(job, cut);
      index = (index + 1) % job->count;
      left = job->lengths[index];
    }
    left -= used - at;
    job->length_left -= length;
    if (index % 2 == 0) extend_dash(job, lun_point_between(from, to, (float)(used / length)));
  }
  bool meets_itself =
      contour.is_closed && job->length_left > 0 && index % 2 == 0 && job->first_index % 2 == 0;
  if (meets_itself && !lun_work_has_failed(job->budget)) join_ends(job, first_piece);
}

void lun_cut_dashes(lun_work_budget *budget, const lun_polygon *line, const lun_stroke_style *style,
                    float tolerance, lun_polygon *pieces) {
  assert(style->dash_count <= LUN_MOST_DASHES);
  cutter job = {.budget = budget, .pieces = pieces, .length_left = INFINITY, .least = tolerance / 16};
  if (style->trim > 0) job.length_left = lun_polygon_length(line) * (1 - style->trim);
  read_pattern(&job, style, tolerance);
  lun_polygon_clear(pieces);
  for (uint32_t c = 0; c < line->contours.count && job.length_left > 0 && !lun_work_has_failed(budget); c++)
    cut_contour(&job, line, line->contours.items[c]);
}
