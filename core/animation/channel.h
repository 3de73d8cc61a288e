// One value that an animation changes: a property of a view, or a state. It is blended as up to four numbers.
#pragma once
#include "style/easing.h"
#include "view/tree.h"

#define LUN_STATE_CHANNEL LUN_PROPERTY_COUNT

typedef struct lun_blend {
  float numbers[4]; // a colour is premultiplied
} lun_blend;

// One end of a change.
typedef struct lun_pose {
  lun_blend blend;
  lun_string *shape; // holds a gradient, shadows or a path, which then stand in place of the numbers; or NULL
} lun_pose;

// A value as a script gave it.
typedef struct lun_goal {
  lun_pose pose;
  bool is_color;
  bool is_blendable; // false for "auto" and images, between which there is nothing
} lun_goal;

// Tokens are those of the view's theme, or with no view those of the shared one. The caller releases the
// goal's shape.
bool lun_goal_parse(lun_tree *tree, const lun_view *view, lun_property property, lun_value value,
                    lun_goal *goal, lun_error *error);
// What the view has, or would have with these values. Its shape is borrowed.
lun_goal lun_goal_of(const lun_tree *tree, const lun_view *view, const lun_props *props,
                     lun_property property);
// Where one corner goes between a percentage and units, this gives both ends in units.
void lun_match_corners(const lun_view *view, lun_blend *from, lun_blend *to);
// Within what the property allows, which a spring may overshoot.
lun_datum lun_blend_datum(lun_property property, lun_blend blend);
lun_color lun_blend_color(lun_blend blend);
// `share` is from 0 to 1.
lun_color lun_color_between(lun_color from, lun_color to, float share);
// For a state. The caller releases it.
lun_value lun_blend_value(lun_env *env, lun_blend blend, bool is_color);
// Whether it moves or resizes something, which a player may have asked to be spared.
bool lun_is_motion(lun_property property);
