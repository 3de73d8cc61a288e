#include "opengl/context.h"

#include "base/os.h"

enum { MOST_DEVICES = 16 };

static lun_os_function from_glx(const char *name) {
  return lun_os_library_function((lun_os_library){.posix = "libGLX.so.0"}, name);
}

static lun_glx load_glx(void) {
  return (lun_glx){.GetCurrentDisplay = (void *(*)(void))from_glx("glXGetCurrentDisplay"),
                   .GetCurrentContext = (void *(*)(void))from_glx("glXGetCurrentContext"),
                   .GetCurrentDrawable = (unsigned long (*)(void))from_glx("glXGetCurrentDrawable"),
                   .GetCurrentReadDrawable = (unsigned long (*)(void))from_glx("glXGetCurrentReadDrawable"),
                   .MakeContextCurrent = (int (*)(void *, unsigned long, unsigned long, void *))from_glx(
                       "glXMakeContextCurrent")};
}

// EGL cannot make a context current on a thread that has one of GLX's.
static lun_glx_binding interrupt_glx(const lun_glx *glx) {
  if (!glx->GetCurrentContext || !glx->GetCurrentContext()) return (lun_glx_binding){0};
  lun_glx_binding old = {.display = glx->GetCurrentDisplay(),
                         .context = glx->GetCurrentContext(),
                         .draw = glx->GetCurrentDrawable(),
                         .read = glx->GetCurrentReadDrawable()};
  glx->MakeContextCurrent(old.display, 0, 0, NULL);
  return old;
}

static void resume_glx(const lun_glx *glx, lun_glx_binding old) {
  if (old.context) glx->MakeContextCurrent(old.display, old.draw, old.read, old.context);
}

bool lun_gl_context_enter(lun_gl_context *context, lun_error *error) {
  context->interrupted_glx = interrupt_glx(&context->glx);
  context->interrupted = (lun_egl_binding){.display = context->GetCurrentDisplay(),
                                           .context = context->GetCurrentContext(),
                                           .draw = context->GetCurrentSurface(EGL_DRAW),
                                           .read = context->GetCurrentSurface(EGL_READ)};
  if (context->MakeCurrent(context->own.display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->own.context))
    return true;
  resume_glx(&context->glx, context->interrupted_glx);
  return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "EGL could not make its context current");
}

void lun_gl_context_leave(const lun_gl_context *context) {
  const lun_egl_binding *old = &context->interrupted;
  context->MakeCurrent(old->context ? old->display : context->own.display, old->draw, old->read,
                       old->context);
  resume_glx(&context->glx, context->interrupted_glx);
}

// The display is never terminated, since every context of the process on that device shares it.
void lun_gl_context_close(lun_gl_context *context) {
  if (context->own.context) context->DestroyContext(context->own.display, context->own.context);
  context->own = (lun_egl_binding){0};
}

static EGLContext create_context(const lun_gl_context *context, EGLDisplay display, bool is_es) {
  static const EGLint ES[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  // A profile is core unless another is asked for.
  static const EGLint DESKTOP[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  EGLenum old_api = context->QueryAPI();
  if (!context->BindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) return EGL_NO_CONTEXT;
  EGLContext created =
      context->CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, is_es ? ES : DESKTOP);
  context->BindAPI(old_api);
  return created;
}

// Opens a context, and keeps it if its device has the name that is wanted.
static bool try_display(lun_gl_context *context, EGLenum platform, void *native,
                        const lun_offscreen_device *wanted) {
  EGLDisplay display = context->GetPlatformDisplay(platform, native, NULL);
  if (!display || !context->Initialize(display, NULL, NULL)) return false;
  bool is_es = strcmp(wanted->renderer, "opengl-es") == 0;
  context->own = (lun_egl_binding){.display = display, .context = create_context(context, display, is_es)};
  if (context->own.context && lun_gl_context_enter(context, NULL)) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)context->loader("glGetString");
    snprintf(context->device_name, sizeof context->device_name, "%s", (const char *)get_string(GL_RENDERER));
    lun_gl_context_leave(context);
    if (!wanted->name || strstr(context->device_name, wanted->name)) return true;
  }
  lun_gl_context_close(context);
  return false;
}

static bool try_devices(lun_gl_context *context, const lun_offscreen_device *wanted, bool only_software) {
  EGLDeviceEXT devices[MOST_DEVICES];
  EGLint count = 0;
  if (!context->QueryDevicesEXT(MOST_DEVICES, devices, &count)) return false;
  for (EGLint i = 0; i < count; i++) {
    const char *extensions = context->QueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
    bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
    if (only_software && !is_software) continue;
    if (try_display(context, EGL_PLATFORM_DEVICE_EXT, devices[i], wanted)) return true;
  }
  return false;
}

bool lun_gl_context_open(lun_gl_context *context, const lun_offscreen_device *device, lun_error *error) {
  lun_os_library egl = {.posix = "libEGL.so.1"};
  *context = (lun_gl_context){.loader = (lun_opengl_loader)lun_os_library_function(egl, "eglGetProcAddress")};
  if (!context->loader)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "no OpenGL device: EGL (libegl1) is not installed");
#define LOAD(name, type)                                                                                     \
  context->name = (PFNEGL##type##PROC)context->loader("egl" #name);                                          \
  if (!context->name)                                                                                        \
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "no OpenGL device: EGL lacks egl" #name);
  LUN_EGL_FUNCTIONS(LOAD)
#undef LOAD
  context->glx = load_glx();
  lun_offscreen_device wanted = *device;
  char value[LUN_PATH_SIZE];
  if (!wanted.name) wanted.name = lun_os_variable("LUNETTE_DEVICE", value);
  if (wanted.prefers_software && try_devices(context, &wanted, true)) return true;
  if (try_display(context, EGL_PLATFORM_SURFACELESS_MESA, NULL, &wanted)) return true;
  if (try_devices(context, &wanted, false)) return true;
  if (wanted.name)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                       "no OpenGL device that can draw has '%.200s' in its name", wanted.name);
  return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED,
                     "no OpenGL device: install your GPU's EGL driver, or Mesa's llvmpipe (libegl-mesa0 and "
                     "libgl1-mesa-dri) to draw without one");
}
