// What a save's file, or a mod's folder, is called on the disk. Any text becomes one name, and no two become
// the same, even where the disk ignores letter case or the form of accents, or gives names a meaning.
//
// A text is first *escaped*: a leading dot, and what no file's name may hold, become % and two digits. If
// that is *plain*, which means ASCII in lower case with no meaning to Windows, it is the name. Any other is
// *tagged* with "%-" and a hash of the exact text, which no escaped text holds. So "ida" is ida.json, and
// "Ida" is Ida%-<hash>.json.
//
// Version 0.1 used the escaped text always. Those names are still found, if they are spelt exactly so.
#pragma once

#include "base/env.h"

enum { LUN_LONGEST_SAVE_NAME = 230, LUN_DISK_NAME_SIZE = 256 };

typedef struct lun_disk_names {
  char escaped[LUN_DISK_NAME_SIZE];
  char tagged[LUN_DISK_NAME_SIZE];
  bool is_plain;
} lun_disk_names;

// The names for `text` followed by `suffix`, both with the extension. Only `text` counts towards the limit.
bool lun_disk_names_make(lun_disk_names *names, const char *text, const char *suffix, const char *extension,
                         lun_error *error);
// The one of the two that is in use in the folder, or else the one to use.
const char *lun_disk_names_choose(const lun_disk_names *names, const char *folder);
