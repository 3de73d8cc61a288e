#include "opengl/gl.h"

#include "base/host_call.h"

#include <stdlib.h>

static bool check_version(lun_gl *gl, lun_error *error) {
  static const char ES[] = "OpenGL ES ";
  if (!gl->GetString)
    return LUN_FAIL_AS(error, LUN_ERROR_DEVICE,
                       "the loader did not find glGetString: no OpenGL context is current, or the loader is "
                       "wglGetProcAddress alone, which lacks the functions of opengl32.dll");
  const char *version = (const char *)gl->GetString(GL_VERSION);
  if (!version) return LUN_FAIL_AS(error, LUN_ERROR_DEVICE, "no OpenGL context is current");
  gl->is_es = strncmp(version, ES, strlen(ES)) == 0;
  char *dot;
  long major = strtol(gl->is_es ? version + strlen(ES) : version, &dot, 10);
  long minor = *dot == '.' ? strtol(dot + 1, NULL, 10) : 0;
  if (major > 3 || (major == 3 && (gl->is_es || minor >= 3))) return true;
  return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "expected OpenGL 3.3 or OpenGL ES 3.0, got %.200s",
                     version);
}

typedef struct loading {
  lun_opengl_loader loader;
  const char *name;
  lun_opengl_function function;
  const char *missing; // a function that was not found
} loading;

static void run_loader(void *data) {
  loading *job = data;
  job->function = job->loader(job->name);
}

// A loader that throws has not found the function.
static lun_opengl_function load(lun_env *env, loading *job, const char *name) {
  job->name = name;
  job->function = NULL;
  lun_try_host(env->guard, run_loader, job, NULL);
  if (!job->function) job->missing = name;
  return job->function;
}

bool lun_gl_load(lun_gl *gl, lun_env *env, lun_opengl_loader loader, lun_error *error) {
  *gl = (lun_gl){.env = env};
  loading job = {.loader = loader};
#define LOAD(name, type) gl->name = (PFNGL##type##PROC)load(env, &job, "gl" #name);
  LUN_GL_FUNCTIONS(LOAD)
#undef LOAD
  if (!check_version(gl, error)) return false;
  if (!gl->is_es) gl->PolygonMode = (void(GL_APIENTRY *)(GLenum, GLenum))load(env, &job, "glPolygonMode");
  if (job.missing)
    return LUN_FAIL_AS(error, LUN_ERROR_UNSUPPORTED, "get_proc_address did not find %s", job.missing);
  gl->largest_side = (uint32_t)lun_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
  return true;
}

GLint lun_gl_integer(const lun_gl *gl, GLenum name) {
  GLint value = 0;
  gl->GetIntegerv(name, &value);
  return value;
}

void lun_gl_set_enabled(const lun_gl *gl, GLenum capability, bool is_enabled) {
  if (is_enabled)
    gl->Enable(capability);
  else
    gl->Disable(capability);
}
