// Font files that instances share. Their bytes never change, so only the list of them needs a lock.
#pragma once

#include "base/env.h"

#include <lunette/fonts.h>

struct hb_blob_t;

// `pool` may be NULL.
lun_font_pool *lun_font_pool_retain(lun_font_pool *pool);
// For its allocator, which may throw while an instance loads a font.
void lun_font_pool_set_guard(lun_font_pool *pool, lun_exception_guard guard);
// A blob of the pool's copy of these bytes, which lasts as long as any such blob. NULL when out of memory.
struct hb_blob_t *lun_font_pool_share(lun_font_pool *pool, const char *bytes, uint32_t size);
