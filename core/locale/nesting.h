// The choice of a message's form, and the messages that it names by $t(key).
#pragma once

#include "locale/message.h"

// The text that the key has now, with the messages that it names but none of its values. `phrase`, which the
// caller releases, is NULL if no file has the key. The reads are tracked.
// `count` gets the message's count if that is a number, and otherwise nil.
bool lun_message_phrase(const lun_local_message *message, lun_phrase **phrase, lun_value *count,
                        lun_error *error);
