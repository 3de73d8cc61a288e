// The files of a zip. One whose init.lua is inside a single folder is read as if that were its top.
#pragma once

#include "base/env.h"

typedef struct lun_archive lun_archive;

lun_archive *lun_archive_open(lun_heap *heap, const char *path, lun_error *error);
// The bytes must outlive it.
lun_archive *lun_archive_open_bytes(lun_heap *heap, const void *bytes, size_t size, lun_error *error);
void lun_archive_close(lun_archive *archive);
// NULL after the last. The index counts from 0.
const char *lun_archive_name(const lun_archive *archive, uint32_t index);
// `path` is tidy. False if there is no such file.
bool lun_archive_find(const lun_archive *archive, const char *path, uint64_t *entry, uint64_t *size);
// Fails unless the entry holds exactly `size` bytes, with the right checksum.
bool lun_archive_read(lun_archive *archive, uint64_t entry, char *bytes, size_t size, lun_error *error);
