// Hands frames from the game's thread to the render thread. It has room for one, so the game is at most one
// frame ahead of the one being drawn. Its lock guards only that pointer, and is never held around Lunette.
#pragma once

#include <lunette/render.h>

#include <pthread.h>

typedef struct mailbox {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  const lun_frame *frame;
  bool is_closed;
} mailbox;

#define MAILBOX_INITIALIZER                                                                                  \
  { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER }

// Waits for room. False if it has been closed.
bool mailbox_put(mailbox *self, const lun_frame *frame);
// Waits for a frame. NULL if it has been closed, and is empty.
const lun_frame *mailbox_take(mailbox *self);
// Either thread may do this.
void mailbox_close(mailbox *self);
