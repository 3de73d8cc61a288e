#include "svg/values.h"

#include "base/file_name.h"
#include "vector/path_data.h"

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool lun_svg_scan_word(const char **cursor, const char *word) {
  if (!lun_text_starts_as(*cursor, word)) return false;
  const char *end = *cursor + strlen(word);
  if (is_letter(end[-1]) && (is_letter(*end) || (*end == '-' && is_letter(end[1])))) return false;
  *cursor = lun_after_svg_spaces(end);
  return true;
}

float lun_svg_whole(const lun_svg_document *document, int axis) {
  lun_point size = document->viewport;
  if (axis == LUN_SVG_DIAGONAL) return hypotf(size.x, size.y) / sqrtf(2);
  return axis == LUN_X ? size.x : size.y;
}

typedef struct unit {
  const char *name;
  float size;
} unit;

static bool scan_measure(const char **cursor, const unit *units, size_t count, float *measure) {
  const char *at = lun_after_svg_spaces(*cursor);
  float number;
  if (!lun_scan_svg_number(&at, &number)) return false;
  bool has_unit = is_letter(*at) || *at == '%';
  size_t i = 0;
  while (has_unit && i < count && !lun_svg_scan_word(&at, units[i].name)) i++;
  if (i == count) return false;
  *measure = has_unit ? lun_clamp(number * units[i].size, -1e9F, 1e9F) : number;
  *cursor = lun_after_svg_spaces(at);
  lun_svg_scan_word(cursor, ",");
  return true;
}

bool lun_svg_scan_length(const char **cursor, float whole, float em, float *length) {
  const float INCH = 96;
  const unit units[] = {
      {"px", 1},    {"%", whole / 100},   {"em", em},           {"ex", em / 2},    {"rem", LUN_SVG_FONT_SIZE},
      {"in", INCH}, {"cm", INCH / 2.54F}, {"mm", INCH / 25.4F}, {"pt", INCH / 72}, {"pc", INCH / 6}};
  return scan_measure(cursor, units, LUN_COUNT(units), length);
}

bool lun_svg_scan_angle(const char **cursor, float *degrees) {
  static const unit units[] = {{"deg", 1}, {"grad", 0.9F}, {"rad", 180 / LUN_PI}, {"turn", 360}};
  return scan_measure(cursor, units, LUN_COUNT(units), degrees);
}

float lun_svg_length(lun_svg_document *document, uint32_t element, const char *name, float whole, float em,
                     float otherwise) {
  const char *text = lun_svg_declared(document, element, name, strlen(name));
  if (!text) text = lun_svg_attribute(document, element, name);
  const char *at = text;
  float length;
  if (!text || !*text || lun_svg_scan_word(&at, "auto")) return otherwise;
  if (lun_svg_scan_length(&at, whole, em, &length) && !*at) return length;
  lun_svg_note(document, "%s=\"%.30s\"", name, text);
  return otherwise;
}

enum {
  MATRIX,
  TRANSLATE,
  TRANSLATE_X,
  TRANSLATE_Y,
  SCALE,
  SCALE_X,
  SCALE_Y,
  ROTATE,
  SKEW_X,
  SKEW_Y,
  FUNCTIONS
};
enum { MOST_ARGUMENTS = 6 };

static bool apply_function(int function, const float *given, int count, lun_transform *made) {
  float radians = given[0] * LUN_PI / 180;
  *made = LUN_IDENTITY;
  switch (function) {
  case MATRIX:
    *made = (lun_transform){given[0], given[1], given[2], given[3], given[4], given[5]};
    return count == MOST_ARGUMENTS;
  case TRANSLATE: *made = lun_translation(given[0], given[1]); return count == 1 || count == 2;
  case SCALE:
    made->a = given[0];
    made->d = count == 2 ? given[1] : given[0];
    return count == 1 || count == 2;
  case ROTATE:
    *made = lun_transform_about(lun_rotation(radians), (lun_point){given[1], given[2]});
    return count == 1 || count == 3;
  case TRANSLATE_X: made->x0 = given[0]; break;
  case TRANSLATE_Y: made->y0 = given[0]; break;
  case SCALE_X: made->a = given[0]; break;
  case SCALE_Y: made->d = given[0]; break;
  case SKEW_X: made->c = tanf(radians); break;
  default: made->b = tanf(radians); break;
  }
  return count == 1;
}

static bool scan_function(const char **cursor, lun_transform *made) {
  static const char *const names[FUNCTIONS] = {"matrix", "translate", "translatex", "translatey", "scale",
                                               "scalex", "scaley",    "rotate",     "skewx",      "skewy"};
  int function = 0;
  while (function < FUNCTIONS && !lun_svg_scan_word(cursor, names[function])) function++;
  if (function == FUNCTIONS || !lun_svg_scan_word(cursor, "(")) return false;
  float given[MOST_ARGUMENTS] = {0};
  int count = 0;
  for (; !lun_svg_scan_word(cursor, ")"); count++) {
    if (count == MOST_ARGUMENTS) return false;
    static const unit pixels = {"px", 1};
    bool is_angle = function >= ROTATE && count == 0;
    if (!(is_angle ? lun_svg_scan_angle(cursor, &given[count])
                   : scan_measure(cursor, &pixels, 1, &given[count])))
      return false;
  }
  return apply_function(function, given, count, made);
}

bool lun_svg_parse_transform(const char *text, lun_transform *transform) {
  lun_transform whole = LUN_IDENTITY;
  text = lun_after_svg_spaces(text);
  lun_svg_scan_word(&text, "none");
  while (*text) {
    lun_transform next;
    if (!scan_function(&text, &next)) return false;
    whole = lun_compose(whole, next);
    lun_svg_scan_word(&text, ",");
  }
  *transform = whole;
  return true;
}

bool lun_svg_view_box(lun_svg_document *document, uint32_t element, lun_box *box) {
  const char *text = lun_svg_attribute(document, element, "viewBox");
  const char *at = text;
  float numbers[4];
  int count = 0;
  if (!text) return false;
  while (count < 4 && lun_scan_listed_number(&at, &numbers[count])) count++;
  if (count == 4) *box = (lun_box){numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]};
  if (count == 4 && !lun_box_is_empty(*box)) return true;
  lun_svg_note(document, "viewBox=\"%.30s\"", text);
  return false;
}

static float alignment(const char *text, const char *at_start, const char *at_end) {
  if (strstr(text, at_start)) return 0;
  return strstr(text, at_end) ? 1 : 0.5F;
}

lun_transform lun_svg_fit(lun_svg_document *document, uint32_t element, lun_box view_box, lun_box viewport) {
  const char *text = lun_svg_attribute(document, element, "preserveAspectRatio");
  if (!text) text = "";
  lun_point content = {view_box.x1 - view_box.x0, view_box.y1 - view_box.y0};
  lun_point room = {viewport.x1 - viewport.x0, viewport.y1 - viewport.y0};
  lun_transform fit = {.a = room.x / content.x, .d = room.y / content.y};
  if (!strstr(text, "none")) {
    fit.a = strstr(text, "slice") ? lun_max(fit.a, fit.d) : lun_min(fit.a, fit.d);
    fit.d = fit.a;
  }
  fit.x0 = viewport.x0 - view_box.x0 * fit.a + (room.x - content.x * fit.a) * alignment(text, "xMin", "xMax");
  fit.y0 = viewport.y0 - view_box.y0 * fit.d + (room.y - content.y * fit.d) * alignment(text, "YMin", "YMax");
  return fit;
}
