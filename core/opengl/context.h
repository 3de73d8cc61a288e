// An OpenGL context of Lunette's own, for screenshots. It comes from EGL, with no window, or on Windows from
// WGL, with a hidden one. Either library is opened at run time.
#pragma once

#include "opengl/gl.h"

#ifdef _WIN32
// An HDC and an HGLRC.
typedef struct lun_wgl_binding {
  void *device, *context;
} lun_wgl_binding;

typedef struct lun_gl_context {
  lun_opengl_loader loader;
  void *window;
  lun_wgl_binding own;
  lun_wgl_binding interrupted; // what was current before
  char device_name[256];
} lun_gl_context;

#else
#define EGL_EGL_PROTOTYPES 0
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

// clang-format off
#define LUN_EGL_FUNCTIONS(X) \
  X(GetPlatformDisplay, GETPLATFORMDISPLAY) X(Initialize, INITIALIZE) X(BindAPI, BINDAPI) \
  X(QueryAPI, QUERYAPI) X(CreateContext, CREATECONTEXT) X(DestroyContext, DESTROYCONTEXT) \
  X(MakeCurrent, MAKECURRENT) X(GetCurrentDisplay, GETCURRENTDISPLAY) \
  X(GetCurrentContext, GETCURRENTCONTEXT) X(GetCurrentSurface, GETCURRENTSURFACE) \
  X(QueryDevicesEXT, QUERYDEVICESEXT) X(QueryDeviceStringEXT, QUERYDEVICESTRINGEXT)
// clang-format on

#define LUN_DECLARE_EGL_FUNCTION(name, type) PFNEGL##type##PROC name;

typedef struct lun_egl_binding {
  EGLDisplay display;
  EGLContext context;
  EGLSurface draw, read;
} lun_egl_binding;

// What a game on X11 may have current instead. These are GLX's types, without X11's headers.
typedef struct lun_glx_binding {
  void *display, *context;
  unsigned long draw, read;
} lun_glx_binding;

// All NULL on a system that has no GLX.
typedef struct lun_glx {
  void *(*GetCurrentDisplay)(void);
  void *(*GetCurrentContext)(void);
  unsigned long (*GetCurrentDrawable)(void);
  unsigned long (*GetCurrentReadDrawable)(void);
  int (*MakeContextCurrent)(void *display, unsigned long draw, unsigned long read, void *context);
} lun_glx;

typedef struct lun_gl_context {
  lun_opengl_loader loader;
  LUN_EGL_FUNCTIONS(LUN_DECLARE_EGL_FUNCTION)
  lun_egl_binding own;
  lun_egl_binding interrupted; // what was current before
  lun_glx glx;
  lun_glx_binding interrupted_glx;
  char device_name[256];
} lun_gl_context;
#endif

// The device's `renderer` is "opengl" or "opengl-es". After a failure there is nothing to close.
bool lun_gl_context_open(lun_gl_context *context, const lun_offscreen_device *device, lun_error *error);
void lun_gl_context_close(lun_gl_context *context);
// Makes it current on this thread, until it is left.
bool lun_gl_context_enter(lun_gl_context *context, lun_error *error);
void lun_gl_context_leave(const lun_gl_context *context);
