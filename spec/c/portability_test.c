// Opens a device through a loader that behaves as it does with MoltenVK, whose one device has a subset of
// Vulkan.
#include "host.h"

#include <lunette/vulkan.h>

#define SUBSET "VK_KHR_portability_subset"

static PFN_vkGetInstanceProcAddr find_real_function;
static VkInstance opened;
static bool was_opened_as_subset;

#define REAL(name) ((PFN_vk##name)find_real_function(opened, "vk" #name))

static bool has_name(const char *const *names, uint32_t count, const char *name) {
  for (uint32_t i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0) return true;
  return false;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *instance) {
  const char *const *names = info->ppEnabledExtensionNames;
  if (!(info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR)) return VK_ERROR_INCOMPATIBLE_DRIVER;
  CHECK(has_name(names, info->enabledExtensionCount, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME));
  CHECK(has_name(names, info->enabledExtensionCount, VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME));
  VkResult result = REAL(CreateInstance)(info, allocator, instance);
  opened = *instance;
  return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL list_device_extensions(VkPhysicalDevice physical, const char *layer,
                                                             uint32_t *count,
                                                             VkExtensionProperties *extensions) {
  (void)physical;
  (void)layer;
  *count = 1;
  if (extensions) *extensions = (VkExtensionProperties){.extensionName = SUBSET, .specVersion = 1};
  return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device) {
  was_opened_as_subset = has_name(info->ppEnabledExtensionNames, info->enabledExtensionCount, SUBSET);
  VkDeviceCreateInfo plain = *info;
  plain.enabledExtensionCount = 0;
  return REAL(CreateDevice)(physical, &plain, allocator, device);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_function(VkInstance instance, const char *name) {
  if (strcmp(name, "vkCreateInstance") == 0) return (PFN_vkVoidFunction)create_instance;
  if (strcmp(name, "vkEnumerateDeviceExtensionProperties") == 0)
    return (PFN_vkVoidFunction)list_device_extensions;
  if (strcmp(name, "vkCreateDevice") == 0) return (PFN_vkVoidFunction)create_device;
  return find_real_function(instance, name);
}

int main(void) {
  test_host host;
  host_open(&host, 1, 1);
  lun_vulkan_device *plain = lun_vulkan_open_device(host.ui, NULL, NULL);
  CHECK(plain);
  find_real_function = plain->get_instance_proc_addr;
  lun_vulkan_close_device(plain);
  lun_vulkan_device_options options = {.get_instance_proc_addr = find_function};
  lun_vulkan_device *device = lun_vulkan_open_device(host.ui, &options, NULL);
  CHECK(device && was_opened_as_subset);
  lun_vulkan_close_device(device);
  host_close(&host);
  return EXIT_SUCCESS;
}
