#include "vulkan/device.h"

#include "base/host_call.h"
#include "base/os.h"

enum { MOST_DEVICES = 16, MOST_QUEUE_FAMILIES = 16, MOST_EXTENSIONS = 16, OWN_EXTENSIONS = 4 };
enum { HIGHEST_RANK = 5 };

// Its macro is only in the headers of provisional extensions.
#define PORTABILITY_SUBSET "VK_KHR_portability_subset"

#define INSTALL_A_DRIVER                                                                                     \
  "install your GPU's Vulkan driver, or Mesa's lavapipe (mesa-vulkan-drivers) to draw without one"

static VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT type,
                                                  const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                  void *env) {
  (void)severity;
  (void)type;
  lun_log(env, LUN_LOG_ERROR, data->pMessage);
  return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT messenger_info(lun_env *env) {
  return (VkDebugUtilsMessengerCreateInfoEXT){
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType =
          VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = log_message,
      .pUserData = env};
}

// Those of the physical device, or of the loader while none is chosen.
static VkResult list_extensions(const lun_gpu *gpu, uint32_t *count, VkExtensionProperties *extensions) {
  if (gpu->physical) return gpu->EnumerateDeviceExtensionProperties(gpu->physical, NULL, count, extensions);
  PFN_vkEnumerateInstanceExtensionProperties list =
      (PFN_vkEnumerateInstanceExtensionProperties)gpu->find_function(
          NULL, "vkEnumerateInstanceExtensionProperties");
  return list(NULL, count, extensions);
}

static bool find_extension(const lun_gpu *gpu, const char *name, bool *is_found, lun_error *error) {
  *is_found = false;
  uint32_t count = 0;
  if (!lun_vulkan_ok(list_extensions(gpu, &count, NULL), "list its extensions", error)) return false;
  if (!count) return true;
  size_t size = count * sizeof(VkExtensionProperties);
  VkExtensionProperties *extensions = lun_allocate(&gpu->env->heap, size);
  if (!extensions) return lun_out_of_memory(error);
  bool is_listed = lun_vulkan_ok(list_extensions(gpu, &count, extensions), "list its extensions", error);
  for (uint32_t i = 0; is_listed && i < count; i++)
    if (strcmp(extensions[i].extensionName, name) == 0) *is_found = true;
  lun_free(&gpu->env->heap, extensions, size);
  return is_listed;
}

// The loader hides drivers such as MoltenVK, which have only a subset of Vulkan, unless it is asked for them.
// Their devices need the second of these extensions.
static bool ask_for_portability(const lun_gpu *gpu, VkInstanceCreateInfo *info, const char **extensions,
                                lun_error *error) {
  static const char *const WANTED[] = {VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME,
                                       VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME};
  for (size_t i = 0; i < LUN_COUNT(WANTED); i++) {
    bool is_found;
    if (!find_extension(gpu, WANTED[i], &is_found, error)) return false;
    if (!is_found) continue;
    extensions[info->enabledExtensionCount++] = WANTED[i];
    if (i == 0) info->flags |= VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
  }
  return true;
}

static bool create_instance(lun_gpu *gpu, const lun_vulkan_device_options *options, bool validates,
                            lun_error *error) {
  if (options->extension_count > MOST_EXTENSIONS)
    return LUN_FAIL(error, "extension_count: expected at most %d, got %u", MOST_EXTENSIONS,
                    options->extension_count);
  const char *extensions[MOST_EXTENSIONS + OWN_EXTENSIONS];
  const char *layer = "VK_LAYER_KHRONOS_validation";
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .pEngineName = "Lunette",
                                   .apiVersion = VK_API_VERSION_1_0};
  VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                               .pApplicationInfo = &application,
                               .enabledExtensionCount = options->extension_count,
                               .ppEnabledExtensionNames = extensions,
                               .ppEnabledLayerNames = &layer};
  for (uint32_t i = 0; i < options->extension_count; i++) extensions[i] = options->extensions[i];
  if (!ask_for_portability(gpu, &info, extensions, error)) return false;
  // This messenger hears only what is said while the instance is made and destroyed.
  VkDebugUtilsMessengerCreateInfoEXT messenger = messenger_info(gpu->env);
  VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                      .pNext = &messenger,
                                      .enabledValidationFeatureCount = 1,
                                      .pEnabledValidationFeatures = &synchronisation};
  if (validates) {
    info.pNext = &features;
    info.enabledLayerCount = 1;
    extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    extensions[info.enabledExtensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
  }
  PFN_vkCreateInstance create = (PFN_vkCreateInstance)gpu->find_function(NULL, "vkCreateInstance");
  VkInstance instance;
  VkResult result = create(&info, NULL, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
    return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "no Vulkan device: " INSTALL_A_DRIVER);
  const char *action = validates ? "start with its validation layer (vulkan-validationlayers)" : "start";
  if (!lun_vulkan_ok(result, action, error)) return false;
  gpu->instance = instance;
  lun_gpu_load_instance(gpu);
  return true;
}

static bool create_messenger(lun_device *device, lun_error *error) {
  const lun_gpu *gpu = &device->gpu;
  PFN_vkCreateDebugUtilsMessengerEXT create =
      (PFN_vkCreateDebugUtilsMessengerEXT)gpu->find_function(gpu->instance, "vkCreateDebugUtilsMessengerEXT");
  VkDebugUtilsMessengerCreateInfoEXT info = messenger_info(gpu->env);
  VkDebugUtilsMessengerEXT messenger;
  if (!lun_vulkan_ok(create(gpu->instance, &info, NULL, &messenger), "create a debug messenger", error))
    return false;
  device->messenger = messenger;
  return true;
}

// The device with the highest rank is tried first, and one of rank 0 never.
static int rank_of(const lun_gpu *gpu, VkPhysicalDevice physical, const lun_vulkan_device_options *options) {
  VkPhysicalDeviceProperties properties;
  gpu->GetPhysicalDeviceProperties(physical, &properties);
  if (options->name && !strstr(properties.deviceName, options->name)) return 0;
  switch (properties.deviceType) {
  case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
  case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
  case VK_PHYSICAL_DEVICE_TYPE_CPU: return options->prefers_software ? HIGHEST_RANK : 1;
  default: return 2;
  }
}

typedef struct present_call {
  const lun_vulkan_device_options *options;
  VkInstance instance;
  VkPhysicalDevice physical;
  uint32_t family;
  bool can_present;
} present_call;

static void run_can_present(void *data) {
  present_call *call = data;
  call->can_present = call->options->can_present(call->instance, call->physical, call->family) != 0;
}

static bool find_queue_family(const lun_gpu *gpu, VkPhysicalDevice physical,
                              const lun_vulkan_device_options *options, uint32_t *found) {
  VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES];
  uint32_t count = MOST_QUEUE_FAMILIES;
  gpu->GetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
  for (uint32_t family = 0; family < count; family++) {
    if (!(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) continue;
    present_call call = {
        .options = options, .instance = gpu->instance, .physical = physical, .family = family};
    if (options->can_present) lun_call_host(gpu->env, "can_present", run_can_present, &call);
    if (options->can_present && !call.can_present) continue;
    *found = family;
    return true;
  }
  return false;
}

static bool create_device(lun_device *device, bool presents, lun_error *error) {
  lun_gpu *gpu = &device->gpu;
  const char *extensions[2];
  uint32_t extension_count = 0;
  bool is_subset;
  if (!find_extension(gpu, PORTABILITY_SUBSET, &is_subset, error)) return false;
  // A device that has this extension must be opened with it.
  if (is_subset) extensions[extension_count++] = PORTABILITY_SUBSET;
  if (presents) extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  float priority = 1;
  VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                   .queueFamilyIndex = device->queue_family,
                                   .queueCount = 1,
                                   .pQueuePriorities = &priority};
  VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                             .queueCreateInfoCount = 1,
                             .pQueueCreateInfos = &queue,
                             .enabledExtensionCount = extension_count,
                             .ppEnabledExtensionNames = extensions};
  VkDevice handle;
  if (!lun_vulkan_ok(gpu->CreateDevice(gpu->physical, &info, NULL, &handle), "open the device", error))
    return false;
  gpu->device = handle;
  lun_gpu_load_device(gpu);
  gpu->GetDeviceQueue(handle, device->queue_family, 0, &device->queue);
  return true;
}

static bool refuse_all(const lun_vulkan_device_options *options, uint32_t count, lun_error *error) {
  if (count && options->name)
    return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "no Vulkan device that can draw has '%.200s' in its name",
                       options->name);
  return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "no Vulkan device%s: " INSTALL_A_DRIVER,
                     count && options->can_present ? " can draw to this display" : "");
}

// If none opens, the error is that of the last one tried.
static bool open_best_device(lun_device *device, const lun_vulkan_device_options *options, lun_error *error) {
  lun_gpu *gpu = &device->gpu;
  VkPhysicalDevice candidates[MOST_DEVICES];
  uint32_t count = MOST_DEVICES;
  VkResult result = gpu->EnumeratePhysicalDevices(gpu->instance, &count, candidates);
  // This is how the loader says that it has no driver that works.
  if (result == VK_ERROR_INITIALIZATION_FAILED)
    count = 0;
  else if (!lun_vulkan_ok(result, "list the devices", error))
    return false;
  for (int rank = HIGHEST_RANK; rank > 0; rank--) {
    for (uint32_t i = 0; i < count; i++) {
      if (rank_of(gpu, candidates[i], options) != rank) continue;
      if (!find_queue_family(gpu, candidates[i], options, &device->queue_family)) continue;
      gpu->physical = candidates[i];
      if (create_device(device, options->can_present != NULL, error)) return true;
    }
  }
  return gpu->physical ? false : refuse_all(options, count, error);
}

// macOS has no loader of its own. The Vulkan SDK puts one where programs no longer look by default, as does
// Homebrew, and a game may ship only MoltenVK, which works without one.
static PFN_vkGetInstanceProcAddr load_loader(void) {
  static const lun_os_library LIBRARIES[] = {
      {.posix = "libvulkan.so.1", .windows = "vulkan-1.dll", .macos = "libvulkan.1.dylib"},
#ifdef __APPLE__
      {.macos = "/usr/local/lib/libvulkan.1.dylib"},
      {.macos = "/opt/homebrew/lib/libvulkan.1.dylib"},
      {.macos = "libMoltenVK.dylib"},
#endif
  };
  lun_os_function found = NULL;
  for (size_t i = 0; i < LUN_COUNT(LIBRARIES) && !found; i++)
    found = lun_os_library_function(LIBRARIES[i], "vkGetInstanceProcAddr");
  return (PFN_vkGetInstanceProcAddr)found;
}

bool lun_device_open(lun_device *device, lun_env *env, const lun_vulkan_device_options *options,
                     bool validates, lun_error *error) {
  lun_gpu *gpu = &device->gpu;
  *device = (lun_device){.gpu = {.env = env, .find_function = options->get_instance_proc_addr}};
  if (!gpu->find_function) gpu->find_function = load_loader();
  if (!gpu->find_function)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                       "no Vulkan device: the Vulkan loader (libvulkan1) is not installed");
  if (!create_instance(gpu, options, validates, error)) return false;
  if (validates && !create_messenger(device, error)) return false;
  lun_vulkan_device_options wanted = *options;
  char chosen[LUN_PATH_SIZE];
  if (!wanted.name) wanted.name = lun_os_variable("LUNETTE_DEVICE", chosen);
  return open_best_device(device, &wanted, error);
}

void lun_device_close(lun_device *device) {
  lun_gpu *gpu = &device->gpu;
  if (gpu->device) gpu->DestroyDevice(gpu->device, NULL);
  if (device->messenger) {
    PFN_vkDestroyDebugUtilsMessengerEXT destroy = (PFN_vkDestroyDebugUtilsMessengerEXT)gpu->find_function(
        gpu->instance, "vkDestroyDebugUtilsMessengerEXT");
    destroy(gpu->instance, device->messenger, NULL);
  }
  if (gpu->instance) gpu->DestroyInstance(gpu->instance, NULL);
  *device = (lun_device){0};
}

lun_vulkan_device lun_device_handles(const lun_device *device) {
  return (lun_vulkan_device){.get_instance_proc_addr = device->gpu.find_function,
                             .instance = device->gpu.instance,
                             .physical_device = device->gpu.physical,
                             .device = device->gpu.device,
                             .queue = device->queue,
                             .queue_family = device->queue_family};
}
