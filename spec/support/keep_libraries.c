// Linked into sanitized builds. Once a Vulkan driver has been unloaded, what its globals held looks leaked.
#include <lunette/types.h>

LUN_API int dlclose(void *library);

int dlclose(void *library) {
  (void)library;
  return 0;
}
