#include "room.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_MENUS = 16, LONGEST_NAME = 160 };
enum { TOP, RIGHT, BOTTOM, LEFT };

static const float INSPECTOR_GAP = 12; // units

// Each is "mod:name", or empty. A reload makes a menu's views anew, so its root cannot be kept.
static char open_menus[MOST_MENUS][LONGEST_NAME];

static void note_menu(void *user, const lun_menu_change *change) {
  (void)user;
  char name[LONGEST_NAME];
  snprintf(name, sizeof name, "%s:%s", change->mod, change->name);
  for (int i = 0; i < MOST_MENUS; i++) {
    if (strcmp(open_menus[i], change->is_open ? "" : name) != 0) continue;
    snprintf(open_menus[i], LONGEST_NAME, "%s", change->is_open ? name : "");
    return;
  }
}

void room_follow_menus(lun_ui *ui) { lun_set_menu_hook(ui, (lun_menu_hook){.changed = note_menu}); }

static lun_view_id root_of(lun_ui *ui, const char *menu) {
  return *menu ? lun_find_view(ui, 0, menu, "", NULL) : 0;
}

lun_rect room_needed(lun_ui *ui) {
  lun_display display = lun_get_display(ui);
  lun_rect needed = {0};
  for (int i = 0; i < MOST_MENUS; i++) {
    lun_view_id root = root_of(ui, open_menus[i]);
    lun_view_place place = {0};
    if (!root || !lun_get_view_place(ui, root, &place, NULL)) continue;
    if (fabsf(place.pixels.width - (float)display.width) < 2) continue;
    needed.width = fmaxf(needed.width, place.units.width);
    if (fabsf(place.pixels.height - (float)display.height) < 2) continue;
    needed.height = fmaxf(needed.height, place.units.height);
  }
  return needed;
}

// Scripts hear of each display that is set, so an unchanged one is not.
static void set_insets(lun_ui *ui, const float insets[4]) {
  lun_display display = lun_get_display(ui);
  bool differs = false;
  for (int side = TOP; side <= LEFT; side++) {
    differs |= display.safe_area[side] != insets[side];
    display.safe_area[side] = insets[side];
  }
  if (differs) lun_set_display(ui, display);
}

void room_avoid_inspector(lun_ui *ui) {
  lun_display display = lun_get_display(ui);
  lun_view_id panel = lun_find_view(ui, 0, NULL, "inspector", NULL);
  lun_view_place place = {0};
  float insets[4] = {0};
  if (panel && lun_get_view_place(ui, panel, &place, NULL) && place.units.width > 0) {
    lun_rect box = place.pixels;
    float gap = INSPECTOR_GAP * box.width / place.units.width;
    if (box.height < (float)display.height - 2)
      insets[box.y > 0 ? BOTTOM : TOP] = box.height + gap;
    else
      insets[box.x > 0 ? RIGHT : LEFT] = box.width + gap;
  }
  set_insets(ui, insets);
  for (int i = 0; panel && i < MOST_MENUS; i++) {
    lun_view_id root = root_of(ui, open_menus[i]);
    if (root) lun_set_property(ui, root, "safe_area", lun_data_boolean(true), NULL);
  }
}
