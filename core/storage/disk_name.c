#include "storage/disk_name.h"

#include "base/file_name.h"

#include <inttypes.h>
#include <string.h>
#include <unicode/utf8.h>

// Leaves room for the tag, and for the extensions of a temporary file.
enum { LONGEST_READABLE_PART = 180 };

static bool escape(const char *text, char escaped[LUN_DISK_NAME_SIZE], lun_error *error) {
  size_t size = 0;
  if (!*text) return LUN_FAIL(error, "the name is empty");
  for (const char *at = text; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    bool is_special = byte < ' ' || strchr("/\\:*?\"<>|%", byte) || (byte == '.' && at == text);
    size += (size_t)snprintf(escaped + size, 4, is_special ? "%%%02X" : "%c", byte);
    if (size > LUN_LONGEST_SAVE_NAME)
      return LUN_FAIL(error, "the name is longer than %d bytes", LUN_LONGEST_SAVE_NAME);
  }
  return true;
}

// Windows looks only at what comes before the first dot, less the spaces at its end.
static bool names_device(const char *name) {
  static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
  size_t length = strcspn(name, ".");
  while (length && name[length - 1] == ' ') length--;
  for (size_t i = 0; i < LUN_COUNT(devices); i++)
    if (length == strlen(devices[i]) && lun_text_starts_as(name, devices[i])) return true;
  if (!lun_text_starts_as(name, "com") && !lun_text_starts_as(name, "lpt")) return false;
  // A port's number is a digit, or a superscript one, which UTF-8 starts with this byte.
  return (length == 4 && name[3] >= '0' && name[3] <= '9') || (length == 5 && name[3] == '\xc2');
}

static bool is_plain(const char *text, const char *escaped) {
  // With a tilde, it could be the short name of another folder.
  for (const unsigned char *at = (const unsigned char *)text; *at; at++)
    if (*at > 0x7f || (*at >= 'A' && *at <= 'Z') || *at == '~') return false;
  return !strchr(". ", escaped[strlen(escaped) - 1]) && !names_device(escaped);
}

// FNV-1a. It is on players' disks, so it can never change, as lun_hash may.
static uint64_t hash_of(const char *text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) hash = (hash ^ *at) * 0x100000001b3;
  return hash;
}

// The part before the tag is only for people. It is whole UTF-8, since Windows and macOS take nothing else.
static void add_tag(const char *escaped, const char *extension, char tagged[LUN_DISK_NAME_SIZE]) {
  size_t size = 0;
  if (names_device(escaped)) tagged[size++] = '_';
  for (int32_t at = 0; escaped[at] && size < LONGEST_READABLE_PART;) {
    UChar32 character;
    U8_NEXT(escaped, at, -1, character);
    if (character < 0) character = '_';
    U8_APPEND_UNSAFE(tagged, size, character);
  }
  snprintf(tagged + size, LUN_DISK_NAME_SIZE - size, "%%-%016" PRIx64 "%s", hash_of(escaped), extension);
}

static void append(char name[LUN_DISK_NAME_SIZE], const char *more) {
  size_t size = strlen(name);
  assert(size + strlen(more) < LUN_DISK_NAME_SIZE);
  memcpy(name + size, more, strlen(more) + 1);
}

bool lun_disk_names_make(lun_disk_names *names, const char *text, const char *suffix, const char *extension,
                         lun_error *error) {
  if (!escape(text, names->escaped, error)) return false;
  append(names->escaped, suffix);
  names->is_plain = is_plain(text, names->escaped);
  add_tag(names->escaped, extension, names->tagged);
  append(names->escaped, extension);
  return true;
}

// Whether the disk finds anything by that name, however that is spelt.
static bool is_taken(const char *folder, const char *name) {
  char path[LUN_PATH_SIZE + LUN_DISK_NAME_SIZE];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return lun_os_stat(path, &(lun_file_stamp){0}) != LUN_PATH_MISSING;
}

typedef struct search {
  const char *wanted;
  bool is_found;
} search;

static void compare(void *user, const char *name) {
  search *job = user;
  if (strcmp(name, job->wanted) == 0) job->is_found = true;
}

// A folder that cannot be listed gets the benefit of the doubt, or its saves would seem to be gone.
static bool is_listed(const char *folder, const char *name) {
  search job = {.wanted = name};
  return !lun_os_list(folder, compare, &job) || job.is_found;
}

// A plain name can lead to another's file only if the disk ignores case. That is quicker to try than a
// listing.
static bool is_taken_in_upper_case(const char *folder, const char *name) {
  char upper[LUN_DISK_NAME_SIZE] = "";
  for (size_t i = 0; name[i]; i++)
    upper[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
  return is_taken(folder, upper);
}

const char *lun_disk_names_choose(const lun_disk_names *names, const char *folder) {
  if (is_taken(folder, names->tagged)) return names->tagged;
  if (!is_taken(folder, names->escaped)) return names->is_plain ? names->escaped : names->tagged;
  if (names->is_plain && !is_taken_in_upper_case(folder, names->escaped)) return names->escaped;
  // While an Ida.json of version 0.1 is in the way, even "ida" is tagged.
  return is_listed(folder, names->escaped) ? names->escaped : names->tagged;
}
