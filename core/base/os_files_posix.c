// Files and folders. The build for a browser has these too, on emscripten's file system in memory.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#define _DEFAULT_SOURCE   // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include "base/os.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

_Static_assert(LUN_PATH_SIZE >= PATH_MAX, "realpath writes up to PATH_MAX bytes");

lun_path_kind lun_os_stat(const char *path, lun_file_stamp *stamp) {
  struct stat status;
  *stamp = (lun_file_stamp){0};
  if (stat(path, &status) != 0) return LUN_PATH_MISSING;
  *stamp = (lun_file_stamp){.modified = status.st_mtim.tv_sec * 1000000000LL + status.st_mtim.tv_nsec,
                            .size = status.st_size,
                            .identity = (int64_t)status.st_ino};
  if (S_ISDIR(status.st_mode)) return LUN_PATH_FOLDER;
  return S_ISREG(status.st_mode) ? LUN_PATH_FILE : LUN_PATH_OTHER;
}

bool lun_os_resolve(const char *path, char resolved[LUN_PATH_SIZE]) {
  return realpath(path, resolved) != NULL;
}

bool lun_os_list(const char *folder, void (*visit)(void *user, const char *name), void *user) {
  DIR *listing = opendir(folder);
  if (!listing) return false;
  for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) visit(user, entry->d_name);
  closedir(listing);
  return true;
}

FILE *lun_os_open(const char *path, bool to_write) { return fopen(path, to_write ? "wb" : "rb"); }
FILE *lun_os_open_as(const char *path, const char *mode) { return fopen(path, mode); }
bool lun_os_remove(const char *path) { return remove(path) == 0; }
bool lun_os_rename(const char *from, const char *to) { return rename(from, to) == 0; }

bool lun_os_library_path(const char *path, char native[LUN_PATH_SIZE]) {
  if (snprintf(native, LUN_PATH_SIZE, "%s", path) < LUN_PATH_SIZE) return true;
  errno = ENAMETOOLONG;
  return false;
}

bool lun_os_map_file(const char *path, lun_os_mapping *mapping) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  struct stat status;
  void *data = MAP_FAILED;
  if (fstat(file, &status) == 0) data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (data == MAP_FAILED) return false;
  *mapping = (lun_os_mapping){.data = data, .size = (size_t)status.st_size};
  return true;
}

void lun_os_unmap_file(lun_os_mapping mapping) { munmap((void *)mapping.data, mapping.size); }

void lun_os_make_folders_for(const char *path, bool are_private) {
  char folder[LUN_PATH_SIZE];
  if (!*path || snprintf(folder, sizeof folder, "%s", path) >= LUN_PATH_SIZE) return;
  for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(folder, are_private ? 0700 : 0777);
    *slash = '/';
  }
}

static bool write_all(int file, const char *data, size_t size) {
  while (size) {
    ssize_t written = write(file, data, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) return false;
    data += written;
    size -= (size_t)written;
  }
#ifdef F_FULLFSYNC
  // On macOS, fsync leaves the data in the drive's cache. Not every file system has this.
  if (fcntl(file, F_FULLFSYNC) == 0) return true;
#endif
  return fsync(file) == 0;
}

// On a file system that has no locks, saving without one is better than not saving.
static void wait_for_lock(int file) {
  while (flock(file, LOCK_EX) != 0 && errno == EINTR) continue;
}

static bool has_lost_its_name(int file, const char *path) {
  struct stat held, named;
  if (stat(path, &named) != 0) return errno == ENOENT;
  return fstat(file, &held) == 0 && held.st_ino != named.st_ino;
}

// The temporary file always has the same name, so that those of killed games do not pile up. Its lock makes
// writers take turns.
static int open_temporary(const char *path) {
  for (;;) {
    int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0) return file;
    wait_for_lock(file);
    // The writer that held the lock may have renamed or removed the file.
    if (!has_lost_its_name(file, path)) return file;
    close(file);
  }
}

// A file's new name lasts through a power cut only once its folder is on the disk too.
static void flush_folder(const char *folder) {
  int listing = open(folder, O_RDONLY | O_CLOEXEC);
  if (listing < 0) return;
  fsync(listing);
  close(listing);
}

bool lun_os_replace_file(const char *folder, const char *name, const void *data, size_t size) {
  char path[LUN_PATH_SIZE], temporary[LUN_PATH_SIZE];
  if (snprintf(path, sizeof path, "%s/%s", folder, name) >= LUN_PATH_SIZE ||
      snprintf(temporary, sizeof temporary, "%s/.%s.new", folder, name) >= LUN_PATH_SIZE) {
    errno = ENAMETOOLONG;
    return false;
  }
  lun_os_make_folders_for(path, true);
  int file = open_temporary(temporary);
  if (file < 0) return false;
  bool ok = ftruncate(file, 0) == 0 && write_all(file, data, size) && rename(temporary, path) == 0;
  int cause = errno;
  if (!ok) unlink(temporary);
  close(file);
  if (ok) flush_folder(folder);
  errno = cause;
  return ok;
}

bool lun_os_lock_folder(const char *folder, lun_os_lock *lock) {
  char inside[LUN_PATH_SIZE];
  if (snprintf(inside, sizeof inside, "%s/", folder) >= LUN_PATH_SIZE) {
    errno = ENAMETOOLONG;
    return false;
  }
  lun_os_make_folders_for(inside, true);
  int listing = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
  if (listing < 0) return false;
  wait_for_lock(listing);
  lock->handle = listing;
  return true;
}

void lun_os_unlock_folder(lun_os_lock lock) {
  // Closing is not enough if the game has forked meanwhile, since the child then shares the lock.
  flock((int)lock.handle, LOCK_UN);
  close((int)lock.handle);
}
