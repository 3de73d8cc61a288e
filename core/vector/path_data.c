#include "vector/path_data.h"

#include "base/number.h"

#include <string.h>

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool lun_scan_svg_number(const char **cursor, float *number) {
  const double LARGEST = 1e9;
  enum { LARGEST_EXPONENT = 99 };
  const char *at = *cursor;
  double value;
  if (!lun_scan_number(&at, &value)) return false;
  // The "e" of "1em" starts a unit.
  bool is_e = *at == 'e' || *at == 'E';
  bool is_signed = is_e && (at[1] == '-' || at[1] == '+');
  if (is_e && is_digit(at[1 + is_signed])) {
    int sign = at[1] == '-' ? -1 : 1;
    int exponent = 0;
    for (at += 1 + is_signed; is_digit(*at); at++)
      if (exponent < LARGEST_EXPONENT) exponent = exponent * 10 + (*at - '0');
    value *= pow(10, sign * exponent);
  }
  *number = (float)(fabs(value) > LARGEST ? copysign(LARGEST, value) : value);
  *cursor = at;
  return true;
}

static const char *after_separator(const char *text) {
  text = lun_after_svg_spaces(text);
  return *text == ',' ? lun_after_svg_spaces(text + 1) : text;
}

bool lun_scan_listed_number(const char **cursor, float *number) {
  *cursor = lun_after_svg_spaces(*cursor);
  if (!lun_scan_svg_number(cursor, number)) return false;
  *cursor = after_separator(*cursor);
  return true;
}

typedef struct parser {
  const char *at;
  lun_path_builder *builder;
  lun_point origin;  // that the command's points are measured from
  char previous;     // the last command, in upper case
  lun_point control; // its last control point, if it was a curve
} parser;

static bool read_point(parser *job, lun_point *point) {
  if (!lun_scan_listed_number(&job->at, &point->x) || !lun_scan_listed_number(&job->at, &point->y))
    return false;
  point->x += job->origin.x;
  point->y += job->origin.y;
  return true;
}

// A flag is one digit, and needs nothing between it and the next.
static bool read_flag(parser *job, bool *flag) {
  if (*job->at != '0' && *job->at != '1') return false;
  *flag = *job->at == '1';
  job->at = after_separator(job->at + 1);
  return true;
}

// A smooth curve mirrors the last control point of the curve before it, if that is of one of these kinds.
static lun_point mirrored_control(const parser *job, const char *kinds) {
  lun_point current = job->builder->current;
  return strchr(kinds, job->previous) ? lun_point_between(job->control, current, 2) : current;
}

static bool read_cubic(parser *job, bool is_smooth) {
  lun_point first = mirrored_control(job, "CS");
  lun_point to;
  if (!is_smooth && !read_point(job, &first)) return false;
  if (!read_point(job, &job->control) || !read_point(job, &to)) return false;
  lun_cubic_to(job->builder, first, job->control, to);
  return true;
}

static bool read_quadratic(parser *job, bool is_smooth) {
  lun_point to;
  job->control = mirrored_control(job, "QT");
  if (!is_smooth && !read_point(job, &job->control)) return false;
  if (!read_point(job, &to)) return false;
  lun_quadratic_to(job->builder, job->control, to);
  return true;
}

static bool read_arc(parser *job) {
  lun_arc arc;
  lun_point to;
  bool is_whole = lun_scan_listed_number(&job->at, &arc.radii.x) &&
                  lun_scan_listed_number(&job->at, &arc.radii.y) &&
                  lun_scan_listed_number(&job->at, &arc.degrees) && read_flag(job, &arc.is_large) &&
                  read_flag(job, &arc.is_clockwise) && read_point(job, &to);
  if (is_whole) lun_arc_to(job->builder, arc, to);
  return is_whole;
}

static bool read_straight(parser *job, char command) {
  lun_point to = job->builder->current;
  if (command == 'H') {
    if (!lun_scan_listed_number(&job->at, &to.x)) return false;
    to.x += job->origin.x;
  } else if (command == 'V') {
    if (!lun_scan_listed_number(&job->at, &to.y)) return false;
    to.y += job->origin.y;
  } else if (!read_point(job, &to)) {
    return false;
  }
  if (command == 'M')
    lun_move_to(job->builder, to);
  else
    lun_line_to(job->builder, to);
  return true;
}

static bool read_arguments(parser *job, char command) {
  switch (command) {
  case 'C':
  case 'S': return read_cubic(job, command == 'S');
  case 'Q':
  case 'T': return read_quadratic(job, command == 'T');
  case 'A': return read_arc(job);
  case 'Z': lun_close_contour(job->builder); return true;
  default: return read_straight(job, command);
  }
}

const char *lun_parse_path_data(const char *text, lun_path_builder *builder) {
  parser job = {.at = lun_after_svg_spaces(text), .builder = builder, .previous = 'Z'};
  if (*job.at && *job.at != 'M' && *job.at != 'm') return job.at;
  bool is_relative = false;
  while (*job.at && !lun_work_has_failed(builder->budget)) {
    // With no letter, a command repeats, and a move goes on as lines.
    char command = job.previous;
    if (command == 'M') command = 'L';
    if (*job.at >= 'A') {
      is_relative = *job.at >= 'a';
      command = (char)(is_relative ? *job.at - 'a' + 'A' : *job.at);
      if (!strchr("MLHVCSQTAZ", command)) return job.at;
      job.at = lun_after_svg_spaces(job.at + 1);
    } else if (command == 'Z') {
      return job.at;
    }
    job.origin = is_relative ? builder->current : (lun_point){0, 0};
    if (!read_arguments(&job, command)) return job.at;
    job.previous = command;
  }
  return NULL;
}
