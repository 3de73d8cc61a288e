/* Lets instances keep one copy of each font file that their mods load. */
#ifndef LUNETTE_FONTS_H
#define LUNETTE_FONTS_H

#include "types.h"

LUN_BEGIN_API

struct lun_ui;

/* Holds the font files of several instances. Any thread may use it, and so the instances that share it may
 * run on different threads at once. */
typedef struct lun_font_pool lun_font_pool;

/* Makes an empty pool. `allocator` may be NULL. It is called on the threads of the instances, until the last
 * of them is gone. */
LUN_API lun_font_pool *lun_font_pool_create(const lun_allocator *allocator, lun_error *error);
/* Gives up the game's reference to the pool. Instances that use it keep it alive. */
LUN_API void lun_font_pool_release(lun_font_pool *pool);
/* The size of the font files in the pool. Each goes with the last instance that has loaded it. */
LUN_API size_t lun_font_pool_bytes(const lun_font_pool *pool);

/* The font files that the instance loads from now on are kept in the pool, or (NULL) in the instance. */
LUN_API void lun_use_font_pool(struct lun_ui *ui, lun_font_pool *pool);

LUN_END_API

#endif
