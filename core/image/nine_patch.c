#include "image/nine_patch.h"

#include "base/geometry.h"

// One of the four lines of marks, without the corners.
typedef struct border {
  const lun_color *pixels;
  ptrdiff_t step;
  int length;
} border;

static border border_of(const lun_bitmap *bitmap, int axis, bool is_far) {
  ptrdiff_t width = bitmap->width;
  if (axis == LUN_X)
    return (border){.pixels = bitmap->pixels + (is_far ? (bitmap->height - 1) * width : 0) + 1,
                    .step = 1,
                    .length = bitmap->width - 2};
  return (border){.pixels = bitmap->pixels + width + (is_far ? width - 1 : 0),
                  .step = width,
                  .length = bitmap->height - 2};
}

// A mark is solid black, give or take what a palette does to it. A shadow that spills into the border is
// half clear, and Android's layout bounds are red.
static bool is_marked(border line, int at) {
  enum { LEAST_ALPHA = 240, BRIGHT_BITS = 0xe0e0e0 };
  if (at < 0 || at >= line.length) return false;
  lun_color pixel = line.pixels[at * line.step];
  return lun_alpha(pixel) >= LEAST_ALPHA && !(pixel & BRIGHT_BITS);
}

// An axis with no marks stretches as a whole.
static bool read_stretches(border line, lun_patch_axis *axis, lun_error *error) {
  *axis = (lun_patch_axis){.part_count = 1};
  for (int at = 0; at <= line.length; at++) {
    if (is_marked(line, at) == is_marked(line, at - 1)) continue;
    if (axis->part_count > 2 * LUN_MOST_STRETCHES)
      return LUN_FAIL(error, "a nine-patch may have at most %d runs of marks on a side", LUN_MOST_STRETCHES);
    axis->lines[axis->part_count] = (uint16_t)at;
    axis->part_count++;
  }
  if (axis->part_count == 1)
    *axis = (lun_patch_axis){.part_count = 3, .lines = {0, 0, (uint16_t)line.length}};
  axis->lines[axis->part_count] = (uint16_t)line.length;
  return true;
}

// With no marks of its own, the content goes where the image stretches.
static void read_padding(border line, const lun_patch_axis *axis, float *before, float *after) {
  int start = 0;
  int end = line.length;
  while (start < end && !is_marked(line, start)) start++;
  while (start < end && !is_marked(line, end - 1)) end--;
  bool has_marks = start < end;
  *before = (float)(has_marks ? start : axis->lines[1]);
  *after = (float)(line.length - (has_marks ? end : axis->lines[axis->part_count - 1]));
}

bool lun_nine_patch_read(const lun_bitmap *bitmap, lun_nine_patch *patch, lun_error *error) {
  if (bitmap->width < 3 || bitmap->height < 3)
    return LUN_FAIL(error, "it is %dx%d pixels, and a nine-patch needs at least 3x3", bitmap->width,
                    bitmap->height);
  for (int axis = LUN_X; axis <= LUN_Y; axis++) {
    if (!read_stretches(border_of(bitmap, axis, false), &patch->axes[axis], error)) return false;
    read_padding(border_of(bitmap, axis, true), &patch->axes[axis],
                 &patch->padding[axis == LUN_X ? LUN_LEFT : LUN_TOP],
                 &patch->padding[axis == LUN_X ? LUN_RIGHT : LUN_BOTTOM]);
  }
  return true;
}
