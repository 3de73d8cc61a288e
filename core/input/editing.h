// What keys, typed text and the pointer do in the focused edit.
#pragma once

#include "input/dispatcher.h"

// Returns whether the key means something to an edit.
bool lun_edit_key(lun_dispatcher *dispatcher, lun_view *view, const lun_event *event);
void lun_edit_insert(lun_dispatcher *dispatcher, lun_view *view, const char *text);
// Puts the caret at the pointer; a second click takes the word, and a third everything.
void lun_edit_point(lun_dispatcher *dispatcher, lun_view *view, int clicks, bool extend);
// Restarts the caret's blink, and repaints.
void lun_edit_wake(lun_dispatcher *dispatcher, lun_view *view);
void lun_edit_blink(lun_dispatcher *dispatcher, lun_view *view);
void lun_clipboard_set(lun_dispatcher *dispatcher, const char *text, size_t size);
