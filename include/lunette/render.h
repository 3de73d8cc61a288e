/* Frames as plain data, for a renderer on any graphics API, and the shaders that draw them.
 * docs/renderers.md says how to carry one out. Lunette's own renderers carry out the same frames.
 *
 * Later versions take their new members out of `reserved`, which is zero. The structs that are marked as
 * fixed will never change. */
#ifndef LUNETTE_RENDER_H
#define LUNETTE_RENDER_H

#include "lunette.h"

LUN_BEGIN_API

/* The sizes that a renderer must provide for. */
enum {
  LUN_MAX_FRAME_TEXTURES = 8192, /* every texture's id is below this */
  LUN_MAX_PROGRAMS = 256,        /* and every program's below this */
  LUN_DRAW_TEXTURES = 9,         /* that each draw samples: an array texture, then plain 2D ones */
  LUN_DATA_TEXTURE_WIDTH = 1024  /* texels of 16 bytes, where GLSL reads a buffer from a texture */
};

/* A frame's four buffers. The shaders read the first three. The last holds 32-bit indices of triangles. */
enum { LUN_BUFFER_NODES, LUN_BUFFER_QUADS, LUN_BUFFER_ORDER, LUN_BUFFER_INDICES, LUN_BUFFER_COUNT };

/* A rectangle of whole pixels. The struct is fixed. */
typedef struct lun_pixel_rect {
  uint32_t x, y, width, height;
} lun_pixel_rect;

/* Bytes to copy into a buffer. In the buffers that the shaders read, the offset and the size are multiples of
 * 16. The struct is fixed. */
typedef struct lun_buffer_range {
  uint32_t offset, size;
  const void *bytes;
} lun_buffer_range;

/* What a frame changes in one buffer. */
typedef struct lun_buffer_update {
  uint32_t new_size; /* unless it is 0, first replace the buffer by one of this many bytes */
  uint32_t range_count;
  const lun_buffer_range *ranges;
  uint64_t reserved[2];
} lun_buffer_update;

/* Drop the texture, if you have it. Unless the width is 0, make an RGBA8 UNORM one with one level instead. */
typedef struct lun_texture_change {
  uint32_t texture;
  uint32_t width, height;
  uint32_t pages; /* the elements of an array texture; 0 for a plain 2D one */
  bool is_target; /* passes draw into it, and nothing is uploaded to it */
  uint64_t reserved[2];
} lun_texture_change;

/* Pixels to copy into a texture. */
typedef struct lun_texture_upload {
  uint32_t texture, page;
  lun_pixel_rect area;
  const uint32_t *pixels; /* from the area's top left */
  uint32_t row_length;    /* pixels from one row to the next */
  /* None of the `buffer_sets` - 1 frames before this one draws with the texture, so you need not wait. */
  bool is_idle;
  uint64_t reserved[2];
} lun_texture_upload;

/* A texture that a draw samples. The struct is fixed. */
typedef struct lun_draw_texture {
  uint64_t host_handle; /* as given to lun_frame_source_set_texture */
  uint32_t texture;     /* one that a frame made; 0 if it is the game's */
} lun_draw_texture;

/* One indexed draw call, with no vertex buffer. */
typedef struct lun_frame_draw {
  uint32_t first_index, index_count;
  uint32_t program;       /* for lun_get_shader. None is used both on the screen and in a texture pass */
  uint32_t uniform_size;  /* bytes: a multiple of 16, and at most 128 */
  const void *uniforms;   /* for both stages */
  uint64_t host_pipeline; /* as given to lun_frame_source_set_pipeline; 0 for Lunette's own shaders */
  const lun_draw_texture *textures; /* LUN_DRAW_TEXTURES of them */
  uint64_t reserved[2];
} lun_frame_draw;

/* Draws that share a target, a viewport and a scissor. */
typedef struct lun_frame_pass {
  uint32_t target;                  /* a texture, or 0 for the screen */
  lun_pixel_rect viewport, scissor; /* in the target's pixels, from the first of its first row */
  uint32_t draw_count;
  const lun_frame_draw *const *draws;
  uint64_t reserved[2];
} lun_frame_pass;

/* All that a renderer has to do for one frame. Carry it out in the order of its members. */
typedef struct lun_frame {
  uint64_t number;        /* one more than that of the last frame that had pixels */
  uint32_t width, height; /* of the display. At 0x0 the frame asks for nothing */
  bool starts_over;       /* first drop all the buffers and textures that earlier frames made */
  bool is_partial;        /* the screen passes cover only what changed */

  uint32_t buffer_set;                     /* the one that this frame updates and draws with */
  const lun_buffer_update *const *buffers; /* LUN_BUFFER_COUNT of them */

  uint32_t texture_change_count;
  const lun_texture_change *const *texture_changes;
  uint32_t texture_upload_count;
  const lun_texture_upload *const *texture_uploads;

  /* Each first clears its whole target to zero. */
  uint32_t texture_pass_count;
  const lun_frame_pass *const *texture_passes;
  /* There is one unless the frame is partial. With `keeps_pixels`, each first clears its scissor. */
  uint32_t screen_pass_count;
  const lun_frame_pass *const *screen_passes;
  uint64_t reserved[8];
} lun_frame;

/* What the shaders write to the screen. */
typedef enum lun_color_space {
  LUN_COLOR_SRGB,   /* encoded sRGB, for a UNORM target */
  LUN_COLOR_LINEAR, /* linear light with white at 1, for an sRGB or a float target */
  LUN_COLOR_SCRGB,  /* linear light with 1 at 80 nits, for a float target */
  LUN_COLOR_HDR10   /* BT.2020 with the PQ curve, for a UNORM target */
} lun_color_space;

/* Makes the frames of one renderer. Each builds on those before it, so all must be carried out, in order.
 * Its calls belong to the instance's thread, unless they say otherwise. */
typedef struct lun_frame_source lun_frame_source;

/* What the renderer can do, and what it draws to. Zero means the default. */
typedef struct lun_frame_source_config {
  uint32_t largest_texture; /* the device's limit, in pixels a side: at least 1024; 2048 */
  /* Your number of frames in flight; 1. Frames take turns with that many sets of buffers, and with up to that
   * many copies of the atlas, so that no upload waits for an earlier frame. */
  uint32_t buffer_sets;
  uint32_t color_space; /* a lun_color_space */
  bool keeps_pixels;    /* the screen is a texture that nothing else draws to, so frames may be partial */
  bool bottom_up;       /* the screen's first row is shown at the bottom, as in an OpenGL window */
  bool opaque;          /* with `keeps_pixels`: you clear to opaque black, and not to zero */
  uint64_t reserved[8];
} lun_frame_source_config;

/* Makes the source for one renderer. Its first frame starts from nothing. */
LUN_API lun_frame_source *lun_frame_source_create(lun_ui *ui, const lun_frame_source_config *config,
                                                  lun_error *error);
/* Frees the source. Its frames go with it, released or not. It must be gone before the instance is
 * destroyed. */
LUN_API void lun_frame_source_destroy(lun_frame_source *source);

/* Makes the next frame. Call it after lun_update. The frame holds all that it points to and never changes, so
 * any thread may read it while the instance goes on. It is NULL when out of memory, and the next call tries
 * again. */
LUN_API const lun_frame *lun_frame_source_next(lun_frame_source *source, lun_error *error);
/* Gives a frame back once it has been read. Any thread may do so. It takes no lock and calls no allocator. */
LUN_API void lun_frame_release(const lun_frame *frame);
/* Has the source start over, after a frame that was not carried out whole. Any thread may do so. Skip the
 * frames that follow, until one has `starts_over`. */
LUN_API void lun_frame_source_restart(lun_frame_source *source);
/* Whether a frame made now could differ from the last. */
LUN_API bool lun_frame_source_needs_frame(lun_frame_source *source);

/* Sets where the display lies in a larger screen, in pixels from the first of the screen's first row. */
LUN_API bool lun_frame_source_set_viewport(lun_frame_source *source, uint32_t x, uint32_t y,
                                           lun_error *error);
/* Sets how bright white is in scRGB and HDR10: 1 to 10,000 nits, and 203 at first. */
LUN_API bool lun_frame_source_set_paper_white(lun_frame_source *source, float nits, lun_error *error);

/* What the alpha of a texture means. */
typedef enum lun_alpha_mode { LUN_ALPHA_STRAIGHT, LUN_ALPHA_PREMULTIPLIED, LUN_ALPHA_OPAQUE } lun_alpha_mode;

/* A texture of the game's, for a renderer of its own. */
typedef struct lun_frame_texture {
  uint64_t handle; /* anything but 0, by which your renderer knows the texture */
  uint32_t width, height;
  uint32_t alpha; /* a lun_alpha_mode */
  bool is_linear; /* sampling gives linear light, as with sRGB and float formats */
  bool bottom_up; /* its first row is the bottom one */
  uint64_t reserved[4];
} lun_frame_texture;

/* Shows a texture of yours wherever a view has src = "host:<name>", from the next frame. NULL takes it away.
 */
LUN_API bool lun_frame_source_set_texture(lun_frame_source *source, const char *name,
                                          const lun_frame_texture *texture, lun_error *error);
/* Gives just the size of a texture of yours. That needs no renderer, so mods can load and be laid out while
 * the game does. */
LUN_API bool lun_declare_texture(lun_ui *ui, const char *name, uint32_t width, uint32_t height,
                                 lun_error *error);
/* Hands over what the game draws behind the UI, stretched over the display, for views with `backdrop_blur`.
 * The texture passes sample it, so draw it first. Its alpha is not used. NULL takes it away. */
LUN_API bool lun_frame_source_set_scene(lun_frame_source *source, const lun_frame_texture *scene,
                                        lun_error *error);
/* Says that the scene changes only when it is handed over again, as in a pause. It is then blurred just once.
 */
LUN_API void lun_frame_source_set_scene_still(lun_frame_source *source, bool is_still);
/* The draws of views that have pipeline = "<name>" carry this handle. 0 takes it away. */
LUN_API bool lun_frame_source_set_pipeline(lun_frame_source *source, const char *name, uint64_t handle,
                                           lun_error *error);

/* From any thread: lists the programs that draws on the screen, or in texture passes, may ask for. Returns
 * how many there are. The first is the one that the game's pipelines are drawn with. */
LUN_API uint32_t lun_frame_source_list_programs(const lun_frame_source *source, bool for_textures,
                                                uint32_t programs[LUN_MAX_PROGRAMS]);

/* What a colour or an alpha is multiplied by in blending. */
typedef enum lun_blend_factor {
  LUN_FACTOR_ZERO,
  LUN_FACTOR_ONE,
  LUN_FACTOR_ONE_MINUS_SOURCE_ALPHA,
  LUN_FACTOR_ONE_MINUS_SOURCE_COLOR,
  LUN_FACTOR_TARGET_COLOR,
  LUN_FACTOR_ONE_MINUS_TARGET_ALPHA
} lun_blend_factor;

/* How a draw is blended. Each is a lun_blend_factor, and the two products are added. The struct is fixed. */
typedef struct lun_blend_state {
  uint32_t source_color, target_color, source_alpha, target_alpha;
} lun_blend_state;

/* From any thread: how the draws of a program are blended. */
LUN_API lun_blend_state lun_get_blend_state(uint32_t program);

/* The languages that lun_get_shader has. */
typedef enum lun_shader_language {
  LUN_SHADER_SPIRV, /* 1.0, with the bindings of SDL_GPU */
  LUN_SHADER_GLSL_330,
  LUN_SHADER_GLSL_ES_300,
  LUN_SHADER_HLSL, /* shader model 5.1 */
  LUN_SHADER_MSL   /* 2.0 */
} lun_shader_language;

/* The stages that lun_get_shader has. */
typedef enum lun_shader_stage {
  LUN_STAGE_VERTEX,
  LUN_STAGE_FRAGMENT,
  LUN_STAGE_PIPELINE /* only in GLSL: a fragment shader, to which the game's `vec4 lun_shade()` is appended */
} lun_shader_stage;

/* Gives one stage of a program, on any thread. It returns the bytes that the shader takes, and writes it if
 * `capacity` is at least that. Text ends with a zero byte, which is counted. It returns 0 if this build has
 * no such shader. */
LUN_API size_t lun_get_shader(lun_shader_language language, lun_shader_stage stage, uint32_t program,
                              void *code, size_t capacity);

/* Which device an offscreen image is drawn on. Zero means the default. */
typedef struct lun_offscreen_device {
  const char *renderer;  /* "vulkan", which is the default, "opengl" or "opengl-es" */
  const char *name;      /* a part of the device's name */
  bool prefers_software; /* so that pictures agree between machines */
  uint64_t reserved[4];
} lun_offscreen_device;

/* As lun_offscreen_create, on a device of your choice. */
LUN_API lun_offscreen *lun_offscreen_create_on(lun_ui *ui, const lun_offscreen_device *device,
                                               const lun_offscreen_options *options, lun_error *error);

LUN_END_API

#endif
