// Where a new window goes.
#pragma once

typedef struct lun_screen_rect {
  int x, y, width, height;
} lun_screen_rect;

// Of the title bar and the edges that the system draws.
typedef struct lun_window_borders {
  int top, right, bottom, left;
} lun_window_borders;

// The content's place in the middle of the work area. It shrinks in proportion if it would not fit there.
static inline lun_screen_rect lun_place_window(int width, int height, lun_window_borders borders,
                                               lun_screen_rect area) {
  int most_width = area.width - borders.left - borders.right;
  int most_height = area.height - borders.top - borders.bottom;
  if (most_width < 1 || most_height < 1) return (lun_screen_rect){area.x, area.y, width, height};
  if (width > most_width) {
    height = (int)((long long)height * most_width / width);
    width = most_width;
  }
  if (height > most_height) {
    width = (int)((long long)width * most_height / height);
    height = most_height;
  }
  return (lun_screen_rect){.x = area.x + borders.left + (most_width - width) / 2,
                           .y = area.y + borders.top + (most_height - height) / 2,
                           .width = width > 0 ? width : 1,
                           .height = height > 0 ? height : 1};
}
