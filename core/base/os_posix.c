#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#define _DEFAULT_SOURCE   // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include "base/os.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#define st_mtim st_mtimespec
#else
#include <sys/auxv.h>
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

#ifdef __APPLE__
static bool find_executable(char path[LUN_PATH_SIZE]) {
  char given[LUN_PATH_SIZE];
  uint32_t size = sizeof given;
  return _NSGetExecutablePath(given, &size) == 0 && lun_os_resolve(given, path);
}

static const char DATA_IN_HOME[] = "Library/Application Support";
#else
// Once an update has replaced the executable, the link leads nowhere, and Linux adds a mark to its text.
static bool find_executable(char path[LUN_PATH_SIZE]) {
  static const char MARK[] = " (deleted)";
  ssize_t size = readlink("/proc/self/exe", path, LUN_PATH_SIZE - 1);
  // A chroot may have no /proc. The path that the program was started by is then the best that there is.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (size <= 0) return lun_os_resolve((const char *)getauxval(AT_EXECFN), path);
  path[size] = '\0';
  ssize_t mark_at = size - (ssize_t)strlen(MARK);
  if (mark_at > 0 && strcmp(path + mark_at, MARK) == 0 && access(path, F_OK) != 0) path[mark_at] = '\0';
  return path[0] == '/';
}

static const char DATA_IN_HOME[] = ".local/share";
#endif

bool lun_os_data_folder(char folder[LUN_PATH_SIZE]) {
  const char *data = getenv("XDG_DATA_HOME");
  const char *home = getenv("HOME");
  char program[LUN_PATH_SIZE];
  if (!find_executable(program)) return false;
  const char *name = strrchr(program, '/') + 1;
  if (data && data[0] == '/') return snprintf(folder, LUN_PATH_SIZE, "%s/%s", data, name) < LUN_PATH_SIZE;
  if (!home || !*home) return false;
  return snprintf(folder, LUN_PATH_SIZE, "%s/%s/%s", home, DATA_IN_HOME, name) < LUN_PATH_SIZE;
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

const char *lun_os_variable(const char *name, char value[LUN_PATH_SIZE]) {
  const char *found = getenv(name);
  return found && snprintf(value, LUN_PATH_SIZE, "%s", found) < LUN_PATH_SIZE ? value : NULL;
}

void lun_os_list_arguments(char **given, void (*visit)(void *user, const char *argument), void *user) {
  for (int i = 1; given[0] && given[i]; i++) visit(user, given[i]);
}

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

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void lun_os_expect_writes(void *start, size_t size) {
#ifdef MADV_POPULATE_WRITE
  size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
  int kept_errno = errno;
  (void)madvise((char *)start - into_page, size + into_page, MADV_POPULATE_WRITE);
  errno = kept_errno;
#else
  (void)start;
  (void)size;
#endif
}

double lun_os_seconds(void) { return read_clock(CLOCK_MONOTONIC); }
double lun_os_thread_seconds(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
double lun_os_thread_clock_step(void) { return 0; }

int32_t lun_os_utc_offset(int64_t seconds) {
  time_t moment = (time_t)seconds;
  struct tm local;
  return localtime_r(&moment, &local) ? (int32_t)local.tm_gmtoff : 0;
}

// Every language puts "a" before "B", and the order of bytes does not.
static bool is_plain_locale(void) { return *nl_langinfo(RADIXCHAR) == '.' && strcoll("a", "B") > 0; }

static locale_t make_plain_locale(void) {
  locale_t copy = duplocale(uselocale((locale_t)0));
  if (!copy) return (locale_t)0;
  locale_t plain = newlocale(LC_NUMERIC_MASK | LC_COLLATE_MASK, "C", copy);
  if (!plain) freelocale(copy);
  return plain;
}

bool lun_os_locale_begin(void **cache, lun_os_locale *saved) {
  if (!*cache && !is_plain_locale()) *cache = make_plain_locale();
  if (!*cache) return false;
  saved->previous = uselocale(*cache);
  return saved->previous != NULL;
}

void lun_os_locale_end(const lun_os_locale *saved) { uselocale(saved->previous); }

void lun_os_locale_free(void **cache) {
  if (*cache) freelocale(*cache);
  *cache = NULL;
}

struct lun_os_thread {
  pthread_t id;
};

lun_os_thread *lun_os_thread_start(lun_heap *heap, void *(*run)(void *argument), void *argument) {
  lun_os_thread *thread = lun_allocate(heap, sizeof *thread);
  // The new thread inherits this mask, so the host's signals never go to it.
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  bool started = thread && pthread_create(&thread->id, NULL, run, argument) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (!started) lun_free(heap, thread, sizeof *thread);
  return started ? thread : NULL;
}

void lun_os_thread_join(lun_heap *heap, lun_os_thread *thread) {
  pthread_join(thread->id, NULL);
  lun_free(heap, thread, sizeof *thread);
}

lun_os_function lun_os_library_function(lun_os_library library, const char *name) {
#ifdef __APPLE__
  const char *file = library.macos;
#else
  const char *file = library.posix;
#endif
  void *module = file ? dlopen(file, RTLD_NOW | RTLD_LOCAL) : NULL;
  void *symbol = module ? dlsym(module, name) : NULL;
  lun_os_function function;
  memcpy(&function, &symbol, sizeof function);
  return function;
}
