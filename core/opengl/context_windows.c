#include "opengl/context.h"

#include "base/os.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// From WGL_ARB_create_context and WGL_EXT_create_context_es2_profile.
enum { MAJOR_VERSION = 0x2091, MINOR_VERSION = 0x2092, PROFILE = 0x9126, CORE_PROFILE = 1, ES_PROFILE = 4 };

typedef HGLRC(WINAPI *create_function)(HDC device);
typedef HGLRC(WINAPI *create_with_function)(HDC device, HGLRC shared, const int *attributes);
typedef BOOL(WINAPI *delete_function)(HGLRC context);
typedef BOOL(WINAPI *make_current_function)(HDC device, HGLRC context);
typedef void *(WINAPI *get_current_function)(void);
typedef lun_opengl_function(WINAPI *get_address_function)(const char *name);

static lun_os_function from_library(const char *name) {
  return lun_os_library_function((lun_os_library){.windows = "opengl32.dll"}, name);
}

// The library has the functions of OpenGL 1.1, and the driver of the current context has the rest.
static lun_opengl_function load(const char *name) {
  lun_os_function function = from_library(name);
  return function ? function : ((get_address_function)from_library("wglGetProcAddress"))(name);
}

static bool make_current(lun_wgl_binding binding) {
  return ((make_current_function)from_library("wglMakeCurrent"))(binding.device, binding.context);
}

static void delete_context(HGLRC context) {
  if (context) ((delete_function)from_library("wglDeleteContext"))(context);
}

bool lun_gl_context_enter(lun_gl_context *context, lun_error *error) {
  context->interrupted.device = ((get_current_function)from_library("wglGetCurrentDC"))();
  context->interrupted.context = ((get_current_function)from_library("wglGetCurrentContext"))();
  return make_current(context->own) ||
         LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "WGL could not make its context current");
}

void lun_gl_context_leave(const lun_gl_context *context) { make_current(context->interrupted); }

void lun_gl_context_close(lun_gl_context *context) {
  delete_context(context->own.context);
  if (context->own.device) ReleaseDC(context->window, context->own.device);
  if (context->window) DestroyWindow(context->window);
  context->own = (lun_wgl_binding){0};
  context->window = NULL;
}

// All drawing goes to textures, so any format will do.
static bool open_hidden_window(lun_gl_context *context) {
  context->window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, NULL, NULL);
  if (!context->window) return false;
  HDC device = GetDC(context->window);
  context->own.device = device;
  PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                  .nVersion = 1,
                                  .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                  .iPixelType = PFD_TYPE_RGBA,
                                  .cColorBits = 32};
  return device && SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
}

// The function that makes a context of a later version can be had only from one of the first.
static bool create_context(lun_gl_context *context, bool is_es) {
  HGLRC first = ((create_function)from_library("wglCreateContext"))(context->own.device);
  context->own.context = first;
  if (!first || !lun_gl_context_enter(context, NULL)) return false;
  create_with_function create = (create_with_function)load("wglCreateContextAttribsARB");
  static const int ES[] = {MAJOR_VERSION, 3, MINOR_VERSION, 0, PROFILE, ES_PROFILE, 0};
  static const int DESKTOP[] = {MAJOR_VERSION, 3, MINOR_VERSION, 3, PROFILE, CORE_PROFILE, 0};
  context->own.context = create ? create(context->own.device, NULL, is_es ? ES : DESKTOP) : NULL;
  lun_gl_context_leave(context);
  delete_context(first);
  return context->own.context != NULL;
}

static bool open_context(lun_gl_context *context, const lun_offscreen_device *device, lun_error *error) {
  bool is_es = strcmp(device->renderer, "opengl-es") == 0;
  // The library must be loaded before a format is chosen.
  if (!from_library("wglCreateContext") || !open_hidden_window(context) || !create_context(context, is_es))
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                       "no OpenGL device: install a graphics driver that has %s",
                       is_es ? "OpenGL ES 3.0" : "OpenGL 3.3");
  if (!lun_gl_context_enter(context, error)) return false;
  PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)load("glGetString");
  snprintf(context->device_name, sizeof context->device_name, "%s", (const char *)get_string(GL_RENDERER));
  lun_gl_context_leave(context);
  // Windows chooses the device, so its name can only be checked.
  char value[LUN_PATH_SIZE];
  const char *name = device->name ? device->name : lun_os_variable("LUNETTE_DEVICE", value);
  return !name || strstr(context->device_name, name) ||
         LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "no OpenGL device that can draw has '%.200s' in its name",
                     name);
}

bool lun_gl_context_open(lun_gl_context *context, const lun_offscreen_device *device, lun_error *error) {
  *context = (lun_gl_context){.loader = load};
  if (open_context(context, device, error)) return true;
  lun_gl_context_close(context);
  return false;
}
