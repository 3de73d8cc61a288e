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
