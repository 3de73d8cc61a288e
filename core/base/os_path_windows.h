// Paths and errors between Lunette's form and that of Windows.
#pragma once

#include "base/os.h"

#include <wchar.h>

typedef wchar_t lun_wide_path[LUN_PATH_SIZE];

// On failure, each of these sets errno.
bool lun_windows_widen(const char *text, lun_wide_path wide);
bool lun_windows_narrow(const wchar_t *wide, char text[LUN_PATH_SIZE]);
// The absolute path after \\?\, which may be of any length, and in which Windows reinterprets no name.
bool lun_windows_path(const char *path, lun_wide_path wide);
// A path from Windows, with forward slashes and no \\?\.
bool lun_windows_plain_path(const wchar_t *wide, char path[LUN_PATH_SIZE]);

// These set errno from the system's last error, and return false. The second is for a call that was given
// that path, and tells a blocked way from a missing file.
bool lun_windows_fail(void);
bool lun_windows_fail_at(const wchar_t *path);
