/* Reaching the views that scripts have made: where they are, their properties, and the focus.
 * All of these may be used from inside a callback, except those of a view type that say otherwise. */
#ifndef LUNETTE_LOOKUP_H
#define LUNETTE_LOOKUP_H

#include "data.h"

LUN_BEGIN_API

/* A view of one instance; 0 is none. It needs no freeing. Once the view is destroyed, as by closing its menu
 * or reloading its mod, calls that are given it fail with LUN_ERROR_NOT_FOUND. */
typedef uint64_t lun_view_id;

/* Finds a view by its name. `menu` is an open menu or a named overlay, as "mod:name" or its name alone; NULL
 * looks everywhere. Of several it takes the topmost that is the player's or everyone's; player 0 sees all.
 * `path` is names with slashes between them, each looked for at any depth in the view before it. A number
 * that is no view's name is a child, from 1. An empty path gives the root. */
LUN_API lun_view_id lun_find_view(struct lun_ui *ui, int player, const char *menu, const char *path,
                                  lun_error *error);
/* As lun_find_view, with the path starting in that view. */
LUN_API lun_view_id lun_find_view_in(struct lun_ui *ui, lun_view_id view, const char *path, lun_error *error);
/* Whether the view has not been destroyed yet. */
LUN_API bool lun_is_view_alive(const struct lun_ui *ui, lun_view_id view);

/* A rectangle, from the top left of the display. The struct is fixed. */
typedef struct lun_rect {
  float x, y, width, height;
} lun_rect;

/* Where a view is. It is all zero for a view that is hidden, or in no menu or overlay. */
typedef struct lun_view_place {
  lun_rect units;   /* around its border box as it is drawn: scrolled, moved, scaled and rotated */
  lun_rect pixels;  /* the same, in the display's pixels */
  lun_rect content; /* pixels, inside its border and padding */
  lun_rect visible; /* the part of `pixels` that the display and the views around it do not cut off */
  float opacity;    /* its own, times that of each view around it */
  bool is_shown;
  uint64_t reserved[8];
} lun_view_place;

/* Gives where a view is. It first lays out what has changed since the last update. */
LUN_API bool lun_get_view_place(struct lun_ui *ui, lun_view_id view, lun_view_place *place, lun_error *error);

/* Reads the value that is in effect, as a script does. What it points to lasts until the next call of this or
 * of lun_get_data. */
LUN_API bool lun_get_property(struct lun_ui *ui, lun_view_id view, const char *name, lun_data *value,
                              lun_error *error);
/* Sets a property as a script assigns it: this ends a binding of the property, and nil unsets it. */
LUN_API bool lun_set_property(struct lun_ui *ui, lun_view_id view, const char *name, lun_data value,
                              lun_error *error);

/* Gives the view the player's focus, and scrolls to it; 0 takes the focus away. It fails for a view that the
 * player cannot reach now. Player 0 is player 1. */
LUN_API bool lun_set_focus(struct lun_ui *ui, int player, lun_view_id view, lun_error *error);
/* The view that has the player's focus, or 0. */
LUN_API lun_view_id lun_get_focus(const struct lun_ui *ui, int player);

LUN_END_API

#endif
