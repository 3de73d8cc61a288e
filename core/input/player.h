// One player's focus, pointer, keys and device. Only the focus, which may be shared, knows of the other
// players.
#pragma once

#include "input/key_state.h"
#include "input/shared.h"

enum { LUN_MOST_FINGERS = 10 };

typedef enum lun_input_device { LUN_KEYBOARD, LUN_MOUSE, LUN_GAMEPAD, LUN_TOUCH_SCREEN } lun_input_device;

typedef struct lun_press {
  bool is_down, is_ours; // whoever got the press gets its release
  lun_handles chain;     // the pressed view, then its ancestors
} lun_press;

// What the left button is dragging.
typedef enum lun_grip { LUN_GRIP_VIEW, LUN_GRIP_TEXT, LUN_GRIP_BAR, LUN_GRIP_CONTENT } lun_grip;

typedef struct lun_pointer {
  lun_point position;
  bool is_inside;
  lun_handles hovered, next_hovered; // the hit view, then its ancestors
  lun_handle shaped;                 // the innermost of those that the hover transforms; see held_hover.h
  lun_point spot_at_rest;            // where the pointer would be in that view, but for the hover
  lun_press presses[LUN_BUTTON_COUNT];
  lun_point pressed_at;
  double pressed_when;
  int click_count;
  double long_press_at; // 0 unless one may still come
  bool is_spent;        // the press has had another use, so it neither clicks nor scrolls
  lun_grip grip;
  lun_handle gripped;
  int grip_axis;
  float grip_offset;           // of the pointer, from the start of a bar's thumb
  lun_string *clicked_text;    // of the edit, when it was pressed
  lun_selection first_clicked; // the word or paragraph that a drag extends
  lun_point dragged;           // how far content has been dragged in this frame
} lun_pointer;

typedef struct lun_finger {
  int64_t id;
  lun_handle target;
  lun_point position;
  bool is_down, points; // it acts as the pointer
} lun_finger;

// What the host was last told of the edit that is being typed in.
typedef struct lun_typing {
  lun_text_input host;
  lun_handle edit;
  lun_string *text;
  lun_selection selection;
  lun_box caret;
} lun_typing;

typedef struct lun_soft_keyboard {
  lun_box area; // on the canvas; empty while it is away, or a script has taken charge
  float duration;
  lun_curve curve;
  lun_handle layer; // that is lifted
  float from, to, lift;
  double since;
} lun_soft_keyboard;

// The `z` of an overlay that lies above the menus.
enum { LUN_Z_RESTRICTED = 1, LUN_Z_ABOVE = 2 };

// What the player's stack of menus says of their input.
typedef struct lun_input_route {
  lun_handle layer;                      // the only one that takes input, or 0 for the overlays
  lun_handle popup;                      // with no such layer: the topmost popup of an overlay, or 0
  bool popup_takes_keys;                 // keys or a pad opened that popup
  bool is_blocked;                       // the layer takes no input either
  bool is_protected, has_protected_menu; // the top menu is not a restricted mod's; some menu is not
  bool shares_cursor;                    // all the players in that layer have one focus
} lun_input_route;

typedef struct lun_player {
  lun_shared_input *shared;
  lun_tree *tree;
  int number;              // from 1
  lun_input_device device; // the one last used
  bool is_present;
  lun_table *status; // what scripts know as ui.input.players[number]

  // Where the player's input goes, as their stack of menus says.
  lun_handle modal; // the only layer that takes input, or 0 for the overlays
  bool is_blocked;  // that layer takes none either
  bool is_modal_protected, has_protected_menu;
  bool shares_cursor; // with the other players in that layer
  lun_handle popup;   // of an overlay. It takes input beside the overlays, and leaves the game its keys.
  bool popup_takes_keys;

  lun_gesture gesture;      // that is being answered now; opening a menu uses it up
  bool is_gesture_used;     // in that way, and its input is still being answered
  lun_gesture last_gesture; // the one before, unless the game got it or the top menu has changed since

  // Focus
  lun_handle focus, wanted_focus;
  lun_handle lost_focus; // until the next refresh: a control that had it, and may have gone with its row
  lun_handle focus_under_popup; // in an overlay, which gets it back when the popup closes
  bool is_focus_shared;         // the focus was given to all who share a cursor
  bool focus_stays_put;         // the wanted focus is one being restored, so nothing scrolls to it
  bool is_request_unwelcome;    // a restricted mod wants the focus, and the player has not chosen that
  bool yields_to_script;        // until the next refresh: a script has scrolled a view around the focus
  int scrolls_to_follow;        // that it may still take to bring the focus back in sight; see following.h
  lun_box last_focus_rect;      // where the arrows go on from, when nothing has focus
  lun_value spoken[4];          // the role, label, value and view that the host last heard of

  // Pointing
  lun_pointer pointer;
  lun_finger fingers[LUN_MOST_FINGERS];

  // Typing
  double caret_since;
  lun_typing typing;
  lun_soft_keyboard keyboard;
  bool drops_text; // the last key had another use, so the character that follows it is not typed

  lun_player_keys keys;
} lun_player;

static inline bool lun_uses_keys(const lun_player *player) {
  return player->device == LUN_KEYBOARD || player->device == LUN_GAMEPAD;
}

// Some of them may be absent.
#define LUN_EACH_PLAYER(player, shared)                                                                      \
  for (lun_player *player = (shared)->players; player <= (shared)->last_player; player++)

// For a number that the host gives, in which 0 is allowed.
static inline bool lun_check_player_number(int number, lun_error *error) {
  if (number >= 0 && number <= LUN_MAX_PLAYERS) return true;
  return LUN_FAIL(error, "there is no player %d: players are 1 to %d", number, LUN_MAX_PLAYERS);
}

// 0 means player 1.
static inline lun_player *lun_player_numbered(const lun_shared_input *shared, int number) {
  assert(number >= 0 && number <= LUN_MAX_PLAYERS);
  return &shared->players[number ? number - 1 : 0];
}

// The player whose input is being answered, or else player 1.
static inline lun_player *lun_acting_player(const lun_shared_input *shared) {
  return lun_player_numbered(shared, shared->tree->acting_player);
}

// Returns the number to put back in `acting_player` afterwards.
static inline int lun_begin_acting(const lun_player *player) {
  int outer = player->tree->acting_player;
  player->tree->acting_player = player->number;
  return outer;
}

static inline void lun_end_gesture(lun_player *player) {
  player->gesture = LUN_NO_GESTURE;
  player->is_gesture_used = false;
}

static inline lun_handle lun_hovered(const lun_player *player) {
  return player->pointer.hovered.count ? player->pointer.hovered.items[0] : 0;
}

// The part of the tree that takes input, or NULL. On the canvas, other players' menus do not.
static inline lun_view *lun_input_root(const lun_player *player) {
  if (player->is_blocked) return NULL;
  return player->modal ? lun_resolve(player->tree, player->modal) : player->tree->canvas;
}

// The layer that holds the view, if that lies above the menus; or NULL.
static inline lun_view *lun_layer_above(const lun_view *view) {
  while (view && view->parent && view->parent->parent) view = view->parent;
  return view && view->kind == LUN_KIND_MOUNT && view->props->z > 0 ? (lun_view *)view : NULL;
}

// A restricted mod takes no input above a protected menu.
static inline bool lun_takes_input_above(const lun_player *player, const lun_view *view) {
  const lun_view *layer = lun_layer_above(view);
  return layer && (layer->props->z >= LUN_Z_ABOVE || !player->is_modal_protected);
}

// Whether a child of the canvas takes the input of a player who has no menu open.
static inline bool lun_is_open_layer(const lun_player *player, const lun_view *layer) {
  return layer->kind != LUN_KIND_MENU || lun_handle_of(layer) == player->popup;
}

static inline bool lun_takes_input(const lun_player *player, const lun_view *view) {
  if (player->modal)
    return lun_is_inside(view, lun_input_root(player)) || lun_takes_input_above(player, view);
  while (view && view->parent && view->parent->parent) view = view->parent;
  return view && lun_is_mounted(view) && lun_is_open_layer(player, view);
}
