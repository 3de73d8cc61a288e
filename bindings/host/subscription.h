// A callback of the host's, as a function that the core can hold and call.
#pragma once

#include "host/ui.h"

typedef bool (*lun_subscription_call)(lun_subscription *self, const lun_value *arguments, int count,
                                      lun_value *result, lun_error *error);

struct lun_subscription {
  lun_object object;
  lun_ui *ui;
  lun_owned owned;
  lun_scope scope; // the effect or the listener that calls it
  lun_string *name;
  lun_subscription_call call;
  union {
    lun_watcher watcher;
    lun_event_listener listener;
    lun_host_function function;
  };
  void *user;
  bool has_run;
};

// The instance holds the only reference. NULL on failure.
lun_subscription *lun_subscription_create(lun_ui *ui, const char *name, lun_subscription_call call,
                                          void *user, lun_error *error);
