// The public call that lets instances share fonts. The pool's own calls are in core/text/font_pool.c.
#include "host/ui.h"

#include "text/font_pool.h"

void lun_use_font_pool(lun_ui *ui, lun_font_pool *pool) {
  if (!ui) return;
  lun_fonts *fonts = lun_instance_fonts(ui->instance);
  if (pool && fonts->env->guard) lun_font_pool_set_guard(pool, fonts->env->guard);
  lun_font_pool *old = fonts->pool;
  fonts->pool = lun_font_pool_retain(pool);
  lun_font_pool_release(old);
}
