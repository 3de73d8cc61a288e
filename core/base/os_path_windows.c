#include "base/os_path_windows.h"

#include <errno.h>
#include <string.h>
#include <windows.h>

static const wchar_t LITERAL[] = L"\\\\?\\";
static const wchar_t LITERAL_SHARE[] = L"\\\\?\\UNC\\";

static bool fail_with(int cause) {
  errno = cause;
  return false;
}

bool lun_windows_fail(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME: return fail_with(ENOENT);
  case ERROR_DIRECTORY: return fail_with(ENOTDIR);
  case ERROR_DIR_NOT_EMPTY: return fail_with(ENOTEMPTY);
  case ERROR_ACCESS_DENIED: return fail_with(EACCES);
  case ERROR_WRITE_PROTECT: return fail_with(EROFS);
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION:
  case ERROR_USER_MAPPED_FILE: return fail_with(EBUSY);
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: return fail_with(ENOSPC);
  case ERROR_NOT_READY:
  case ERROR_BAD_NETPATH:
  case ERROR_BAD_NET_NAME: return fail_with(ENODEV);
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY: return fail_with(ENOMEM);
  case ERROR_FILENAME_EXCED_RANGE:
  case ERROR_INSUFFICIENT_BUFFER: return fail_with(ENAMETOOLONG);
  case ERROR_NO_UNICODE_TRANSLATION: return fail_with(EILSEQ);
  default: return fail_with(EIO);
  }
}

static bool starts_with(const wchar_t *text, const wchar_t *start) {
  return wcsncmp(text, start, wcslen(start)) == 0;
}

// The length of \\?\C: or \\?\UNC\server\share.
static size_t root_length(const wchar_t *path) {
  bool is_share = starts_with(path, LITERAL_SHARE);
  size_t length = wcslen(is_share ? LITERAL_SHARE : LITERAL);
  length += wcscspn(path + length, L"\\");
  if (is_share && path[length]) length += 1 + wcscspn(path + length + 1, L"\\");
  return length;
}

// Windows says "not found" also if a file stands where a folder should, or the drive is gone. The nearest
// thing on the way that does exist tells which it is.
bool lun_windows_fail_at(const wchar_t *path) {
  lun_windows_fail();
  if (errno != ENOENT) return false;
  lun_wide_path way;
  wcscpy(way, path);
  const wchar_t *root_end = way + root_length(way);
  for (wchar_t *slash = wcsrchr(way, L'\\'); slash >= root_end; slash = wcsrchr(way, L'\\')) {
    slash[slash == root_end ? 1 : 0] = L'\0'; // a root keeps its slash
    DWORD attributes = GetFileAttributesW(way);
    if (attributes != INVALID_FILE_ATTRIBUTES)
      return fail_with(attributes & FILE_ATTRIBUTE_DIRECTORY ? ENOENT : ENOTDIR);
    lun_windows_fail();
    if (errno != ENOENT) return false;
    *slash = L'\0';
  }
  return fail_with(ENODEV);
}

bool lun_windows_widen(const char *text, lun_wide_path wide) {
  return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, LUN_PATH_SIZE) ||
         lun_windows_fail();
}

bool lun_windows_narrow(const wchar_t *wide, char text[LUN_PATH_SIZE]) {
  return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, LUN_PATH_SIZE, NULL, NULL) || lun_windows_fail();
}

// Adds each name after a backslash, and carries out "." and "..", which mean nothing after \\?\.
static bool add_names(lun_wide_path path, const wchar_t *names) {
  size_t root = root_length(path);
  size_t size = wcslen(path);
  while (*names) {
    size_t length = wcscspn(names, L"\\");
    // After a colon comes the name of one of a file's alternate streams.
    if (wmemchr(names, L':', length)) return fail_with(ENOENT);
    if (size + length + 2 >= LUN_PATH_SIZE) return fail_with(ENAMETOOLONG);
    if (length == 2 && starts_with(names, L"..")) {
      if (size > root) size = (size_t)(wcsrchr(path, L'\\') - path);
    } else if (length > 1 || (length == 1 && *names != L'.')) {
      path[size++] = L'\\';
      wmemcpy(path + size, names, length);
      size += length;
    }
    path[size] = L'\0';
    names += names[length] ? length + 1 : length;
  }
  return true;
}

static bool has_drive(const wchar_t *path) { return path[0] && path[1] == L':'; }

// `absolute` starts with C:\, \\server\share or \\?\.
static bool make_literal(const wchar_t *absolute, lun_wide_path path) {
  if (starts_with(absolute, L"\\\\.\\")) return fail_with(ENOENT); // the folder of the devices
  if (wcslen(absolute) + wcslen(LITERAL_SHARE) >= LUN_PATH_SIZE) return fail_with(ENAMETOOLONG);
  const wchar_t *prefix = LITERAL;
  if (starts_with(absolute, LITERAL)) {
    absolute += wcslen(LITERAL);
  } else if (!has_drive(absolute)) {
    prefix = LITERAL_SHARE;
    absolute += 2;
  }
  wcscpy(path, prefix);
  wcscat(path, absolute);
  size_t root = root_length(path);
  path[root] = L'\0';
  return add_names(path, absolute + (root - wcslen(prefix)));
}

// GetFullPathName is asked only for the working directory. Given the whole path, it would drop the dots and
// spaces at the ends of names, and turn "con.lua" into the console.
static bool join_to_working_directory(const wchar_t *given, lun_wide_path path) {
  wchar_t start[] = {L'.', L'\0', L'\0', L'\0'};
  if (has_drive(given)) {
    // Each drive has a working directory of its own.
    wmemcpy(start, given, 2);
    start[2] = L'.';
    given += 2;
  } else if (given[0] == L'\\') {
    start[0] = L'\\';
  }
  lun_wide_path folder;
  DWORD size = GetFullPathNameW(start, LUN_PATH_SIZE, folder, NULL);
  if (!size) return lun_windows_fail();
  if (size >= LUN_PATH_SIZE) return fail_with(ENAMETOOLONG);
  return make_literal(folder, path) && add_names(path, given);
}

bool lun_windows_path(const char *path, lun_wide_path wide) {
  lun_wide_path given;
  if (!*path) return fail_with(ENOENT);
  if (!lun_windows_widen(path, given)) return false;
  for (wchar_t *slash = wcschr(given, L'/'); slash; slash = wcschr(slash, L'/')) *slash = L'\\';
  bool is_absolute = starts_with(given, L"\\\\") || (has_drive(given) && given[2] == L'\\');
  if (!(is_absolute ? make_literal(given, wide) : join_to_working_directory(given, wide))) return false;
  // Without its slash, a drive's name means the volume, and not the folder at its top.
  if (!wide[root_length(wide)]) wcscat(wide, L"\\");
  return true;
}

bool lun_windows_plain_path(const wchar_t *wide, char path[LUN_PATH_SIZE]) {
  bool is_share = starts_with(wide, LITERAL_SHARE);
  if (is_share)
    wide += wcslen(LITERAL_SHARE) - 2; // these two become the slashes before the server
  else if (starts_with(wide, LITERAL))
    wide += wcslen(LITERAL);
  if (!lun_windows_narrow(wide, path)) return false;
  if (is_share) path[0] = '/';
  for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
  return true;
}
