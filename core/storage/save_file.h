// One save on the disk.
//
// Windows cannot replace a file that a virus scanner or a backup program holds open, for as long as that
// likes. The new text then goes to <name>.next, which counts as the save until it can take the place of
// <name>.json. Every system honours it, since the folder may be copied to another.
#pragma once

#include "base/intern.h"

#define LUN_SAVE_EXTENSION ".json"

// `file` ends with that extension. `text` is NULL if there is no such save; the caller releases it.
bool lun_save_file_read(lun_env *env, const char *folder, const char *file, lun_string **text,
                        lun_error *error);
bool lun_save_file_write(const char *folder, const char *file, const lun_string *text, lun_error *error);
// If that cannot be done, it keeps the old name.
void lun_save_file_rename(const char *folder, const char *from, const char *to);
// Interns what a save holds, wherever that is kept, unless it is too large.
bool lun_save_text(lun_env *env, const char *data, size_t size, lun_string **text, lun_error *error);
