/* Types of view that the game writes in C. A script makes one as it does a template's, with
 * ui.create("host:name", props), or with the name alone if it has no template of that name. Every property of
 * a plain view applies, and `value` is what the callbacks are given. */
#ifndef LUNETTE_VIEWS_H
#define LUNETTE_VIEWS_H

#include "data.h"
#include "input.h"

LUN_BEGIN_API

/* One view of such a type. It lasts from `create` to `destroy`. Lengths are canvas units. */
typedef struct lun_custom_view {
  void *user;          /* the type's */
  void *state;         /* the game's own, for this view; NULL at first */
  lun_data value;      /* when it changes, or anything in it does, the view is measured and painted again */
  float width, height; /* of its content box, in `paint` and `event` */
  uint64_t reserved[4];
} lun_custom_view;

/* The kinds of event that such a view gets, each with the members of lun_view_event that it uses. */
typedef enum lun_view_event_type {
  LUN_VIEW_POINTER_DOWN, /* x, y, button */
  LUN_VIEW_POINTER_UP,   /* x, y, button */
  LUN_VIEW_POINTER_MOVE, /* x, y, dx, dy; also outside the view, while a press on it lasts */
  LUN_VIEW_CLICK,
  LUN_VIEW_WHEEL, /* x, y; dx and dy in notches */
  LUN_VIEW_ENTER,
  LUN_VIEW_LEAVE,
  LUN_VIEW_KEY, /* key; while it has the focus, for which it needs focusable = true */
  LUN_VIEW_FOCUS,
  LUN_VIEW_BLUR,
  LUN_VIEW_EVENT_COUNT
} lun_view_event_type;

/* One event for such a view. */
typedef struct lun_view_event {
  lun_view_event_type type;
  float x, y, dx, dy; /* from the top left of the content box */
  lun_button button;
  unsigned buttons; /* a bit for each that is held */
  lun_key key;
  unsigned modifiers;
  uint64_t reserved[4];
} lun_view_event;

/* The callbacks of a type of view. Any may be NULL. */
typedef struct lun_view_type {
  void (*create)(lun_custom_view *view);
  void (*destroy)(lun_custom_view *view); /* it may call nothing of Lunette's */
  /* Gives the size that its content would like. A side that is settled already is passed in, and the other is
   * negative. It may call nothing of Lunette's. */
  void (*measure)(const lun_custom_view *view, float *width, float *height);
  /* Draws over the background and under the children, with the lun_paint calls and nothing else of Lunette's.
   * The drawing is kept until the view changes, and should stay inside its box. */
  void (*paint)(lun_custom_view *view);
  /* After the handlers in the view's own properties. True stops the event. */
  bool (*event)(lun_custom_view *view, const lun_view_event *event);
  void *user;
  uint64_t reserved[8];
} lun_view_type;

/* Lets scripts make views of the type, by this name. It lasts as long as the instance. */
LUN_API bool lun_register_view_type(struct lun_ui *ui, const char *name, const lun_view_type *type,
                                    lun_error *error);
/* Has the view measured and painted again. */
LUN_API void lun_refresh_view(lun_custom_view *view);
/* In `event`: sets its `value` as the player, which writes to what that is bound to, and sends on_change. */
LUN_API bool lun_change_view(lun_custom_view *view, lun_data value, lun_error *error);

/* In `paint`: draws a filled box with round corners. Positions are from the top left of the content box, and
 * a colour is 0xRRGGBBAA. */
LUN_API void lun_paint_box(lun_custom_view *view, float x, float y, float width, float height, float radius,
                           uint32_t color);
/* In `paint`: draws a line through `count` points. `points` holds x and y for each. */
LUN_API void lun_paint_line(lun_custom_view *view, const float *points, size_t count, float thickness,
                            uint32_t color);

LUN_END_API

#endif
