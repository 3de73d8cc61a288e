// The host's tables of callbacks. The core gets stand-ins for them, which call them inside the host's guard.
#pragma once

#include <lunette/lunette.h>

// As the host gave them.
typedef struct lun_host_hooks {
  lun_clipboard clipboard;
  lun_text_input text_input;
  lun_feedback feedback;
  lun_menu_hook menus;
  lun_storage storage;
} lun_host_hooks;

typedef struct lun_host_allocator {
  lun_allocator given;
  lun_exception_guard guard;
} lun_host_allocator;

// One for which an exception, such as std::bad_alloc, is a failed allocation. `host` must outlive it.
lun_allocator lun_guarded_allocator(lun_host_allocator *host);
