// Frees the images that nothing shows.
#include "instance/parts.h"

#include "asset/upkeep.h"
#include "view/dirty.h"

size_t lun_instance_purge_images(lun_instance *instance) {
  size_t unused_bytes = lun_library_image_usage(&instance->library).unused_bytes;
  lun_library_trim(&instance->library, true);
  if (!unused_bytes) return 0;
  // The atlas holds their pixels too. One that is full is emptied by the next paint, and given what is in
  // sight.
  instance->painter.list.atlas.is_full = true;
  lun_mark_dirty(&instance->tree, instance->tree.canvas, 0);
  lun_instance_display_list(instance);
  return unused_bytes;
}
