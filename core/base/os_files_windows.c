#include "base/os_path_windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

// Windows refuses a file that another program holds, where POSIX would go on or wait. These say how often it
// is tried again. "Access denied" gets less patience, since it usually means just that, but it is also the
// answer for a file that is being deleted, or that is open when another is to replace it.
enum { TRIES_WHEN_SHARED = 200, TRIES_WHEN_DENIED = 5, PAUSE_MS = 10 };

// After a call has failed: pauses if that may pass, and returns whether to try again.
static bool wait_while_busy(int *tries) {
  DWORD cause = GetLastError();
  int most = 0;
  if (cause == ERROR_SHARING_VIOLATION) most = TRIES_WHEN_SHARED;
  if (cause == ERROR_ACCESS_DENIED) most = TRIES_WHEN_DENIED;
  if (*tries >= most) return false;
  *tries += 1;
  Sleep(PAUSE_MS);
  return true;
}

typedef struct opening {
  DWORD access, sharing, disposition, flags;
} opening;

// NULL on failure, and errno says why.
static HANDLE open_handle(const char *path, opening how) {
  lun_wide_path wide;
  if (!lun_windows_path(path, wide)) return NULL;
  int tries = 0;
  do {
    HANDLE file = CreateFileW(wide, how.access, how.sharing, NULL, how.disposition, how.flags, NULL);
    if (file != INVALID_HANDLE_VALUE) return file;
  } while (how.access && wait_while_busy(&tries));
  lun_windows_fail_at(wide);
  return NULL;
}

// Opens a file or a folder that exists, and keeps no other program from it. No access is enough to ask about
// it.
static HANDLE open_existing(const char *path, DWORD access) {
  return open_handle(path, (opening){.access = access,
                                     .sharing = SHARE_ALL,
                                     .disposition = OPEN_EXISTING,
                                     .flags = FILE_FLAG_BACKUP_SEMANTICS});
}

static bool format_path(char path[LUN_PATH_SIZE], const char *format, ...) LUN_PRINTF(2, 3);

static bool format_path(char path[LUN_PATH_SIZE], const char *format, ...) {
  va_list parts;
  va_start(parts, format);
  int size = vsnprintf(path, LUN_PATH_SIZE, format, parts);
  va_end(parts);
  if (size >= LUN_PATH_SIZE) errno = ENAMETOOLONG;
  return size < LUN_PATH_SIZE;
}

static int64_t join(DWORD high, DWORD low) { return (int64_t)((uint64_t)high << 32 | low); }

lun_path_kind lun_os_stat(const char *path, lun_file_stamp *stamp) {
  BY_HANDLE_FILE_INFORMATION about;
  HANDLE file = open_existing(path, 0);
  *stamp = (lun_file_stamp){0};
  if (!file) return LUN_PATH_MISSING;
  bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
  CloseHandle(file);
  if (!is_on_disk) return LUN_PATH_OTHER;
  *stamp = (lun_file_stamp){
      .modified = join(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
      .size = join(about.nFileSizeHigh, about.nFileSizeLow),
      .identity = join(about.nFileIndexHigh, about.nFileIndexLow)};
  return about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? LUN_PATH_FOLDER : LUN_PATH_FILE;
}

// Wine, and so Proton, gives up on a path beyond MAX_PATH. Its kernel has the whole path, which
// there starts with \??\. Returns the length, or 0.
static DWORD ask_wine_for_long_path(HANDLE file, lun_wide_path path) {
  enum { OBJECT_NAME = 1, PREFIX = 4 };
  typedef LONG(WINAPI * query_object)(HANDLE object, int what, void *answer, ULONG size, ULONG *needed);
  struct {
    USHORT bytes, room;
    wchar_t *text;
    lun_wide_path storage;
  } name = {0};
  query_object query =
      (query_object)lun_os_library_function((lun_os_library){.windows = "ntdll.dll"}, "NtQueryObject");
  bool is_named = query(file, OBJECT_NAME, &name, sizeof name, NULL) == 0 && name.text;
  if (!is_named || wcsncmp(name.text, L"\\??\\", PREFIX) != 0) return 0;
  DWORD size = name.bytes / sizeof(wchar_t);
  wmemcpy(path, name.text, size + 1);
  path[1] = L'\\';
  return size;
}

// The system names the file that was opened, so junctions and links are followed and short names spelt out.
bool lun_os_resolve(const char *path, char resolved[LUN_PATH_SIZE]) {
  lun_wide_path wide;
  HANDLE file = open_existing(path, 0);
  if (!file) return false;
  DWORD size = GetFinalPathNameByHandleW(file, wide, LUN_PATH_SIZE, FILE_NAME_NORMALIZED);
  if (!size && GetLastError() == ERROR_MORE_DATA) size = ask_wine_for_long_path(file, wide);
  if (!size) lun_windows_fail();
  if (size >= LUN_PATH_SIZE) errno = ENAMETOOLONG;
  CloseHandle(file);
  return size > 0 && size < LUN_PATH_SIZE && lun_windows_plain_path(wide, resolved);
}

bool lun_os_library_path(const char *path, char native[LUN_PATH_SIZE]) {
  lun_wide_path wide;
  return lun_windows_path(path, wide) && lun_windows_narrow(wide, native);
}

FILE *lun_os_open(const char *path, bool to_write) { return lun_os_open_as(path, to_write ? "wb" : "rb"); }

// _wfopen would keep an editor from replacing the file, and hand it on to the programs that the game starts.
FILE *lun_os_open_as(const char *path, const char *mode) {
  opening how = {.access = GENERIC_WRITE, .sharing = SHARE_ALL, .flags = FILE_ATTRIBUTE_NORMAL};
  int flags = strchr(mode, 'b') ? 0 : _O_TEXT;
  if (mode[0] == 'r') {
    how.access = GENERIC_READ;
    how.disposition = OPEN_EXISTING;
  } else if (mode[0] == 'a') {
    how.disposition = OPEN_ALWAYS;
    flags |= _O_APPEND;
  } else {
    how.disposition = CREATE_ALWAYS;
  }
  if (strchr(mode, '+')) how.access = GENERIC_READ | GENERIC_WRITE;
  HANDLE handle = open_handle(path, how);
  if (!handle) return NULL;
  int descriptor = _open_osfhandle((intptr_t)handle, flags);
  if (descriptor < 0) {
    CloseHandle(handle);
    return NULL;
  }
  FILE *file = _fdopen(descriptor, mode);
  if (!file) _close(descriptor);
  return file;
}

bool lun_os_map_file(const char *path, lun_os_mapping *mapping) {
  HANDLE file = open_existing(path, GENERIC_READ);
  if (!file) return false;
  LARGE_INTEGER size;
  HANDLE section = NULL;
  if (GetFileSizeEx(file, &size)) section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
  CloseHandle(file);
  if (!section) return false;
  const char *data = MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(section);
  *mapping = (lun_os_mapping){.data = data, .size = (size_t)size.QuadPart};
  return data != NULL;
}

void lun_os_unmap_file(lun_os_mapping mapping) { UnmapViewOfFile(mapping.data); }

bool lun_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
  char name[LUN_PATH_SIZE];
  lun_wide_path pattern;
  WIN32_FIND_DATAW entry;
  if (!*folder) errno = ENOENT;
  // A second slash after the one of "/" would start the name of a server.
  const char *slash = *folder && strchr("/\\", folder[strlen(folder) - 1]) ? "" : "/";
  if (!*folder || !format_path(name, "%s%s*", folder, slash) || !lun_windows_path(name, pattern))
    return false;
  HANDLE listing = FindFirstFileW(pattern, &entry);
  // Only the top of a drive can be so empty that it lacks even ".".
  if (listing == INVALID_HANDLE_VALUE)
    return GetLastError() == ERROR_FILE_NOT_FOUND || lun_windows_fail_at(pattern);
  do {
    if (lun_windows_narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
      visit(user, name);
  } while (FindNextFileW(listing, &entry));
  FindClose(listing);
  return true;
}

// A folder takes its permissions from the one around it.
void lun_os_make_folders_for(const char *path, bool are_private) {
  (void)are_private;
  lun_wide_path wide;
  char inside[LUN_PATH_SIZE];
  // The path may end with a slash, and the name before that is then a folder's too.
  if (!*path || !format_path(inside, "%s_", path) || !lun_windows_path(inside, wide)) return;
  for (wchar_t *slash = wcschr(wide + wcslen(L"\\\\?\\C:\\"), L'\\'); slash;
       slash = wcschr(slash + 1, L'\\')) {
    *slash = L'\0';
    CreateDirectoryW(wide, NULL);
    *slash = L'\\';
  }
}

bool lun_os_remove(const char *path) {
  lun_wide_path wide;
  if (!lun_windows_path(path, wide)) return false;
  DWORD attributes = GetFileAttributesW(wide);
  if (attributes == INVALID_FILE_ATTRIBUTES) return lun_windows_fail_at(wide);
  bool is_folder = attributes & FILE_ATTRIBUTE_DIRECTORY;
  return (is_folder ? RemoveDirectoryW(wide) : DeleteFileW(wide)) || lun_windows_fail();
}

// FILE_RENAME_INFO with room for the name. Not every SDK declares its flags, or the request that takes them.
typedef struct renaming {
  DWORD flags;
  HANDLE folder;
  DWORD name_size; // in bytes
  lun_wide_path name;
} renaming;

enum { RENAME_WITH_FLAGS = 22, REPLACES = 1, EVEN_IF_OPEN = 2 };

static bool try_renaming(HANDLE file, renaming *request) {
  // NTFS, from Windows 10 on, can replace a file that is open, as POSIX does, unless its holder forbade that.
  request->flags = REPLACES | EVEN_IF_OPEN;
  if (SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)RENAME_WITH_FLAGS, request,
                                 sizeof *request))
    return true;
  request->flags = REPLACES;
  return SetFileInformationByHandle(file, FileRenameInfo, request, sizeof *request);
}

// Windows denies access to a file that is open just as to one that may not be written.
static bool fail_to_replace(const wchar_t *path) {
  lun_windows_fail_at(path);
  if (errno != EACCES) return false;
  DWORD attributes = GetFileAttributesW(path);
  if (attributes == INVALID_FILE_ATTRIBUTES) return false;
  if (attributes & FILE_ATTRIBUTE_DIRECTORY)
    errno = EISDIR;
  else if (!(attributes & FILE_ATTRIBUTE_READONLY))
    errno = EBUSY;
  return false;
}

// A holder of the old file is waited for only briefly, since a frame may be waiting too.
static bool rename_open_file(HANDLE file, const char *to) {
  renaming request = {0};
  if (!lun_windows_path(to, request.name)) return false;
  request.name_size = (DWORD)(wcslen(request.name) * sizeof(wchar_t));
  for (int tries = 0; !try_renaming(file, &request); tries++) {
    fail_to_replace(request.name);
    if (errno != EBUSY || tries == TRIES_WHEN_DENIED) return false;
    Sleep(PAUSE_MS);
  }
  return true;
}

bool lun_os_rename(const char *from, const char *to) {
  lun_wide_path wide;
  if (!lun_windows_path(from, wide)) return false;
  HANDLE file = CreateFileW(wide, DELETE, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
  if (file == INVALID_HANDLE_VALUE) return lun_windows_fail_at(wide);
  bool ok = rename_open_file(file, to);
  CloseHandle(file);
  return ok;
}

static bool write_all(HANDLE file, const char *data, size_t size) {
  enum { LARGEST_WRITE = 1 << 30 };
  while (size) {
    DWORD written;
    if (!WriteFile(file, data, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &written, NULL))
      return lun_windows_fail();
    data += written;
    size -= written;
  }
  return FlushFileBuffers(file) || lun_windows_fail();
}

// The temporary file is renamed while it is still open. So writers take turns, and a virus scanner, which
// opens each file as it is closed, cannot get in between.
bool lun_os_replace_file(const char *folder, const char *name, const void *data, size_t size) {
  char path[LUN_PATH_SIZE], temporary[LUN_PATH_SIZE];
  if (!format_path(path, "%s/%s", folder, name) || !format_path(temporary, "%s/.%s.new", folder, name))
    return false;
  lun_os_make_folders_for(path, true);
  HANDLE file = open_handle(temporary, (opening){.access = GENERIC_WRITE | DELETE,
                                                 .sharing = FILE_SHARE_READ,
                                                 .disposition = CREATE_ALWAYS,
                                                 .flags = FILE_ATTRIBUTE_NORMAL});
  if (!file) return false;
  bool ok = write_all(file, data, size) && rename_open_file(file, path);
  if (ok)
    FlushFileBuffers(file); // the new name too
  else
    SetFileInformationByHandle(file, FileDispositionInfo, &(FILE_DISPOSITION_INFO){TRUE},
                               sizeof(FILE_DISPOSITION_INFO));
  CloseHandle(file);
  return ok;
}

// A folder cannot be locked, so a file in it is. Others may open that, and so a scanner is never in the way.
bool lun_os_lock_folder(const char *folder, lun_os_lock *lock) {
  char path[LUN_PATH_SIZE];
  if (!format_path(path, "%s/.lock", folder)) return false;
  lun_os_make_folders_for(path, true);
  HANDLE file = open_handle(path, (opening){.access = GENERIC_READ,
                                            .sharing = FILE_SHARE_READ | FILE_SHARE_WRITE,
                                            .disposition = OPEN_ALWAYS,
                                            .flags = FILE_ATTRIBUTE_HIDDEN});
  if (!file) return false;
  // On a file system that has no locks, saving without one is better than not saving.
  LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
  lock->handle = (intptr_t)file;
  return true;
}

void lun_os_unlock_folder(lun_os_lock lock) {
  UnlockFileEx((HANDLE)lock.handle, 0, 1, 0, &(OVERLAPPED){0});
  CloseHandle((HANDLE)lock.handle);
}
