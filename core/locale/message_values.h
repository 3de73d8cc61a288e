// The values of a message, and how each is written as text. All the reads here are tracked.
#pragma once

#include "locale/message.h"

// `path` is a name, or names with dots between them. States, functions and messages are read through. The
// caller releases `value`.
bool lun_message_value(const lun_local_message *message, lun_string *path, lun_value *value,
                       lun_error *error);
// Most messages have no `context` or `ordinal`, and this says so at once.
static inline bool lun_message_may_have(const lun_local_message *message, const lun_string *name) {
  if (message->table.type != LUN_NIL || message->outer) return true;
  for (uint32_t i = 0; i < message->named_count; i++)
    if (message->named[i].name == name) return true;
  return false;
}
// Writes the value at the end of the locale's `text`, in the placeholder's format.
bool lun_message_append_value(const lun_local_message *message, const lun_placeholder *placeholder,
                              lun_value value, lun_error *error);
// Puts the message's place and key in front of the error. Returns false.
bool lun_message_blame(const lun_local_message *message, lun_error *error);
