#include "text/woff.h"

#include "base/package.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_MODULE_H
#include FT_TRUETYPE_TABLES_H
#include <stdlib.h>

enum { TAG_SIZE = 4, WHOLE_FILE = 0 };

bool lun_is_woff(const char *file, size_t size) {
  return size >= (size_t)2 * TAG_SIZE &&
         (memcmp(file, "wOFF", TAG_SIZE) == 0 || memcmp(file, "wOF2", TAG_SIZE) == 0);
}

// A header may lie about the size of what follows it, so the limit is kept by the allocator, whose `user`
// notes a refusal.
static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
  (void)old_size;
  if (size <= LUN_MAX_FILE_SIZE) return realloc(block, (size_t)size);
  *(bool *)memory->user = true;
  return NULL;
}

static void *allocate(FT_Memory memory, long size) { return reallocate(memory, 0, size, NULL); }

static void release(FT_Memory memory, void *block) {
  (void)memory;
  free(block);
}

static FT_Error unpack(FT_Library library, lun_heap *heap, const char *file, size_t size,
                       lun_bytes *unpacked) {
  FT_Face face;
  FT_ULong length = 0;
  FT_Error result = FT_New_Memory_Face(library, (const FT_Byte *)file, (FT_Long)size, 0, &face);
  if (result == FT_Err_Ok) result = FT_Load_Sfnt_Table(face, WHOLE_FILE, 0, NULL, &length);
  if (result != FT_Err_Ok) return result;
  if (!LUN_RESERVE(heap, *unpacked, length)) return FT_Err_Out_Of_Memory;
  unpacked->count = (uint32_t)length;
  return FT_Load_Sfnt_Table(face, WHOLE_FILE, 0, (FT_Byte *)unpacked->items, &length);
}

bool lun_woff_unpack(lun_heap *heap, const char *file, size_t size, lun_bytes *unpacked, lun_error *error) {
  assert(lun_is_woff(file, size));
  *unpacked = (lun_bytes){0};
  const char *name = file[TAG_SIZE - 1] == '2' ? "WOFF2" : "WOFF";
  if (memcmp(file + TAG_SIZE, "ttcf", TAG_SIZE) == 0)
    return LUN_FAIL(error, "it is a collection of fonts packed as %s; use the TTC file", name);
  bool is_too_large = false;
  struct FT_MemoryRec_ memory = {
      .user = &is_too_large, .alloc = allocate, .free = release, .realloc = reallocate};
  FT_Library library;
  if (FT_New_Library(&memory, &library) != FT_Err_Ok) return lun_out_of_memory(error);
  FT_Add_Default_Modules(library);
  FT_Error result = FT_ERROR_BASE(unpack(library, heap, file, size, unpacked));
  FT_Done_Library(library); // and with it the face
  if (result == FT_Err_Ok) return true;
  if (is_too_large) return LUN_FAIL(error, "it would unpack to more than %d MB", LUN_MAX_FILE_SIZE >> 20);
  if (result == FT_Err_Out_Of_Memory) return lun_out_of_memory(error);
  if (result == FT_Err_Unimplemented_Feature)
    return LUN_FAIL(error, "it is a %s font, which this build of FreeType cannot unpack; use the TTF file",
                    name);
  return LUN_FAIL(error, "it is a damaged %s font", name);
}
