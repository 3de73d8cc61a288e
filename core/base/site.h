// In a browser: the files in the folder lunette-data of the site, beside the module. Each is fetched when it
// is first asked for, and then kept in emscripten's file system. site.js has these functions.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Where a file is once it has come, before its name.
#define LUN_SITE_FOLDER "/lunette-data/"

typedef enum lun_site_state { LUN_SITE_COMING, LUN_SITE_HERE, LUN_SITE_FAILED } lun_site_state;

// A page waits only if it must, since it freezes meanwhile. A worker always does. A failure is reported on
// the browser's console, and is final.
lun_site_state lun_site_fetch(const char *name, bool must_wait);
// How many of the files that were coming have come or failed.
uint32_t lun_site_arrivals(void);
// The time for which the thread has waited for files.
double lun_site_waited_seconds(void);
