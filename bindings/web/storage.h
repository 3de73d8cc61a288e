// Saves in the browser's localStorage. It stores a value whole or not at all, and before the call returns.
#pragma once

#include <lunette/lunette.h>

// It lasts as long as the page.
lun_storage lun_web_storage(const char *prefix);
