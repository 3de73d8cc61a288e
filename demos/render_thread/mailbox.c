#include "mailbox.h"

bool mailbox_put(mailbox *self, const lun_frame *frame) {
  pthread_mutex_lock(&self->lock);
  while (self->frame && !self->is_closed) pthread_cond_wait(&self->changed, &self->lock);
  bool is_open = !self->is_closed;
  if (is_open) self->frame = frame;
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
  return is_open;
}

const lun_frame *mailbox_take(mailbox *self) {
  pthread_mutex_lock(&self->lock);
  while (!self->frame && !self->is_closed) pthread_cond_wait(&self->changed, &self->lock);
  const lun_frame *frame = self->frame;
  self->frame = NULL;
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
  return frame;
}

void mailbox_close(mailbox *self) {
  pthread_mutex_lock(&self->lock);
  self->is_closed = true;
  pthread_cond_broadcast(&self->changed);
  pthread_mutex_unlock(&self->lock);
}
