// Draws Lunette's frames with SDL_GPU. It needs only the public headers, so copy it into your game.
// A call that fails returns false or NULL, and SDL_GetError says why.
#pragma once

#include <lunette/render.h>

#include <SDL3/SDL.h>

typedef struct ui_renderer ui_renderer;

// For a render pass with one colour target of that format, one sample and no depth. It makes every pipeline
// now, so that no frame waits for one. The device must take SPIR-V.
ui_renderer *ui_renderer_create(lun_ui *ui, SDL_GPUDevice *device, SDL_GPUTextureFormat format,
                                lun_color_space color_space);
void ui_renderer_destroy(ui_renderer *self);
// What makes its frames, and has the viewport and paper white.
lun_frame_source *ui_renderer_source(const ui_renderer *self);

// Outside any pass, for each frame of the source in turn: records its uploads and its layers. The commands
// must then be submitted. After a failure the frame has no UI, and a later one starts over.
bool ui_renderer_prepare(ui_renderer *self, const lun_frame *frame, SDL_GPUCommandBuffer *commands);
// Inside your pass: draws the frame that was prepared. Release the frame after this.
void ui_renderer_draw(const ui_renderer *self, SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass);

// Shows a texture of yours wherever a view has src = "host:<name>". The description needs no `handle`.
bool ui_renderer_set_texture(ui_renderer *self, const char *name, SDL_GPUTexture *texture,
                             lun_frame_texture description);
// Hands over what you draw behind the UI, for views with `backdrop_blur`. Draw it before ui_renderer_prepare.
// NULL takes it away.
bool ui_renderer_set_scene(ui_renderer *self, SDL_GPUTexture *texture, lun_frame_texture description);
// For the views that have pipeline = "<name>", on a target of LUN_COLOR_SRGB. The code is the SPIR-V of a
// fragment shader that includes <lunette/pipeline.glsl>, compiled with -DLUN_FOR_SDL_GPU. Its own uniform
// buffers are in the slots from 1 on, and you push them to the command buffer before ui_renderer_prepare.
bool ui_renderer_add_pipeline(ui_renderer *self, const char *name, const void *code, size_t size,
                              Uint32 own_uniform_buffers);
