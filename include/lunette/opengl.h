/* Draws an instance in the game's own context of OpenGL 3.3 or OpenGL ES 3.0, or a later one.
 *
 * Every call needs that context to be current, and puts back the state that it changes. This header includes
 * none of OpenGL's, so any loader will do. */
#ifndef LUNETTE_OPENGL_H
#define LUNETTE_OPENGL_H

#include "render.h"

LUN_BEGIN_API

/* A renderer in the game's OpenGL context. */
typedef struct lun_opengl lun_opengl;

/* Any function of OpenGL, as a loader gives it. */
typedef void (*lun_opengl_function)(void);
/* Looks up a function of OpenGL by its name, such as glfwGetProcAddress, eglGetProcAddress or
 * SDL_GL_GetProcAddress. SDL 2's returns `void *`, so give it as (lun_opengl_loader)SDL_GL_GetProcAddress. */
typedef lun_opengl_function (*lun_opengl_loader)(const char *name);

/* The target that a renderer draws to. Zero means the default. */
typedef struct lun_opengl_config {
  lun_opengl_loader get_proc_address;
  uint32_t color_space; /* a lun_color_space. LUN_COLOR_LINEAR is for an sRGB or a float framebuffer */
  bool top_down;        /* the target's first row is the top one, which in a window it is not */
  bool own_texture;     /* it draws into a texture of the display's size, and redraws only what changed */
  bool opaque;          /* that texture is cleared to opaque black, instead of to nothing */
  bool mipmapped;       /* that texture has every mip level, for UI that is seen from afar */
  uint64_t reserved[16];
} lun_opengl_config;

/* Makes a renderer in the context that is current. */
LUN_API lun_opengl *lun_opengl_create(lun_ui *ui, const lun_opengl_config *config, lun_error *error);
/* Frees the renderer. The instance keeps all its state, and a new renderer in any context shows it as it
 * was. */
LUN_API void lun_opengl_destroy(lun_opengl *renderer);
/* Compiles every program that it could need. Otherwise each is compiled when a frame first needs it. */
LUN_API bool lun_opengl_make_pipelines(lun_opengl *renderer, lun_error *error);
/* What makes its frames: for the viewport, for paper white, and for a render thread. */
LUN_API lun_frame_source *lun_opengl_frame_source(lun_opengl *renderer);

/* Once a frame, after lun_update: draws over the framebuffer that is bound, or into its own texture.
 * After a failure the frame has no UI, and the next one tries again. */
LUN_API bool lun_opengl_draw(lun_opengl *renderer, lun_error *error);
/* For a render thread, in place of that. It takes each frame of the renderer's source in turn, and does not
 * touch the instance. */
LUN_API bool lun_opengl_draw_frame(lun_opengl *renderer, const lun_frame *frame, lun_error *error);
/* The name of its own GL_TEXTURE_2D, with premultiplied alpha. It changes only when the display's size does,
 * and is 0 until a frame has been drawn. */
LUN_API uint32_t lun_opengl_own_texture(const lun_opengl *renderer);

/* An OpenGL texture of the game's. */
typedef struct lun_opengl_texture {
  uint32_t name; /* of a GL_TEXTURE_2D */
  uint32_t width, height;
  uint32_t alpha; /* a lun_alpha_mode */
  bool is_linear; /* its format is sRGB or float */
  bool bottom_up; /* its first row is the bottom one, as when a scene was drawn into it */
  bool mipmapped; /* it has all its mip levels */
  uint64_t reserved[4];
} lun_opengl_texture;

/* Shows a texture of yours wherever a view has src = "host:<name>", from the next frame. NULL takes it away.
 * This call belongs to the instance's thread, and needs no context. */
LUN_API bool lun_opengl_set_texture(lun_opengl *renderer, const char *name, const lun_opengl_texture *texture,
                                    lun_error *error);
/* Hands over what you draw behind the UI, for views with `backdrop_blur`: see lun_frame_source_set_scene. It
 * too needs no context. NULL takes it away. */
LUN_API bool lun_opengl_set_scene(lun_opengl *renderer, const lun_opengl_texture *scene, lun_error *error);

/* The first texture unit that Lunette leaves to a shader of the game's. */
enum { LUN_OPENGL_FIRST_FREE_UNIT = 12 };

/* A fragment shader of the game's. */
typedef struct lun_opengl_pipeline {
  /* GLSL with no #version line, which defines `vec4 lun_shade()`. It can call what <lunette/pipeline.glsl>
   * defines, without including it. */
  const char *source;
  /* Called before each draw with the program in use, to set your uniforms. Your textures go in the units from
   * LUN_OPENGL_FIRST_FREE_UNIT on. It may be NULL. */
  void (*bind)(void *user, uint32_t program);
  void *user;
  uint64_t reserved[4];
} lun_opengl_pipeline;

/* Adds a shader for the views that have pipeline = "<name>". It lasts as long as the renderer. */
LUN_API bool lun_opengl_add_pipeline(lun_opengl *renderer, const char *name,
                                     const lun_opengl_pipeline *pipeline, lun_error *error);

LUN_END_API

#endif
