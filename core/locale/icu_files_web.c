// In a browser, ICU's data for most languages and its largest tables are not built in. ICU asks for such a
// file in the midst of a call, and would remember a refusal for good and sort by other rules. So the page
// waits for it. tools/packaging/libraries/web has ICU's side of this.
#include "base/os.h"
#include "base/site.h"

#include <string.h>

// It ends with NULL.
extern const char *const lun_fetched_icu_files[];

// ICU calls this in place of fopen.
FILE *lun_open_icu_file(const char *name, const char *mode) {
  const char *const *listed = lun_fetched_icu_files;
  while (*listed && strcmp(*listed, name) != 0) listed++;
  if (!*listed || lun_site_fetch(name, true) != LUN_SITE_HERE) return NULL;
  char path[LUN_PATH_SIZE];
  snprintf(path, sizeof path, LUN_SITE_FOLDER "%s", name);
  return lun_os_open_as(path, mode);
}
