// A Vulkan device for a program that has none of its own.
#include "host/ui.h"

#include "vulkan/device.h"

typedef struct opened_device {
  lun_vulkan_device handles; // the part that the caller sees
  lun_device device;
} opened_device;

lun_vulkan_device *lun_vulkan_open_device(lun_ui *ui, const lun_vulkan_device_options *options,
                                          lun_error *error) {
  if (!LUN_GIVEN(ui, error)) return NULL;
  lun_vulkan_device_options given = options ? *options : (lun_vulkan_device_options){0};
  lun_env *env = lun_instance_env(ui->instance);
  opened_device *opened = lun_allocate(&env->heap, sizeof *opened);
  if (!opened) {
    lun_out_of_memory(error);
    return NULL;
  }
  if (!lun_device_open(&opened->device, env, &given, ui->validate_vulkan, error)) {
    lun_vulkan_close_device(&opened->handles);
    return NULL;
  }
  opened->handles = lun_device_handles(&opened->device);
  return &opened->handles;
}

void lun_vulkan_close_device(lun_vulkan_device *device) {
  if (!device) return;
  opened_device *opened = LUN_CONTAINER(device, opened_device, handles);
  lun_heap *heap = &opened->device.gpu.env->heap;
  lun_device_close(&opened->device);
  lun_free(heap, opened, sizeof *opened);
}
