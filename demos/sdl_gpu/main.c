// Lanterns: a puzzle in a window of SDL's, which SDL_GPU draws. Its rules are in ui/init.lua.
#include "art.h"

#include <lunette/sdl.h>

#include <SDL3/SDL_main.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

typedef struct game {
  SDL_Window *window;
  SDL_GPUDevice *device;
  lun_ui *ui;
  lun_sdl *input;
  ui_renderer *renderer;
  SDL_GPUTexture *night;
} game;

static bool pass_on(const lun_error *error) { return SDL_SetError("%s", error->message); }

static bool open_game(game *self) {
  if (!SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD)) return false;
  self->window =
      SDL_CreateWindow("Lanterns", WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  if (!self->window) return false;
  self->device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL);
  if (!self->device || !SDL_ClaimWindowForGPUDevice(self->device, self->window)) return false;

  lun_error error;
  lun_config config = {.display = {.design_width = WIDTH, .design_height = HEIGHT}};
  self->ui = lun_create(&config, &error);
  if (!self->ui) return pass_on(&error);
  self->input = lun_sdl_attach(self->ui, self->window, NULL, &error);
  if (!self->input) return pass_on(&error);
  SDL_GPUTextureFormat format = SDL_GetGPUSwapchainTextureFormat(self->device, self->window);
  self->renderer = ui_renderer_create(self->ui, self->device, format, LUN_COLOR_SRGB);
  if (!self->renderer) return false;
  self->night = art_load(self->device, self->renderer);
  if (!self->night) return false;
  return lun_load_mod(self->ui, GAME_FOLDER "/ui", NULL, &error) || pass_on(&error);
}

static void close_game(const game *self) {
  ui_renderer_destroy(self->renderer);
  lun_sdl_detach(self->input);
  lun_destroy(self->ui);
  if (self->device) {
    SDL_ReleaseGPUTexture(self->device, self->night);
    SDL_DestroyGPUDevice(self->device);
  }
  SDL_DestroyWindow(self->window);
  SDL_Quit();
}

static bool record(const game *self, SDL_GPUCommandBuffer *commands) {
  SDL_GPUColorTargetInfo target = {.clear_color.a = 1, .load_op = SDL_GPU_LOADOP_CLEAR};
  Uint32 width;
  Uint32 height;
  if (!SDL_WaitAndAcquireGPUSwapchainTexture(commands, self->window, &target.texture, &width, &height))
    return false;
  // A hidden window has no texture. One that is being resized may have one that is too small for the display.
  lun_display display = lun_get_display(self->ui);
  if (!target.texture || (int)width < display.width || (int)height < display.height) return true;
  lun_error error;
  const lun_frame *frame = lun_frame_source_next(ui_renderer_source(self->renderer), &error);
  if (!frame) return pass_on(&error);
  bool is_prepared = ui_renderer_prepare(self->renderer, frame, commands);
  SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &target, 1, NULL);
  ui_renderer_draw(self->renderer, commands, pass);
  SDL_EndGPURenderPass(pass);
  lun_frame_release(frame);
  return is_prepared;
}

static bool draw(const game *self) {
  SDL_GPUCommandBuffer *commands = SDL_AcquireGPUCommandBuffer(self->device);
  if (!commands) return false;
  bool is_recorded = record(self, commands);
  return SDL_SubmitGPUCommandBuffer(commands) && is_recorded;
}

static bool play(const game *self) {
  for (Uint64 last = SDL_GetTicksNS();;) {
    // Nothing is presented while the window is minimised, so nothing else would slow this loop.
    if (SDL_GetWindowFlags(self->window) & SDL_WINDOW_MINIMIZED) SDL_WaitEventTimeout(NULL, 100);
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
      if (event.type == SDL_EVENT_QUIT) return true;
      lun_sdl_event(self->input, &event);
    }
    Uint64 now = SDL_GetTicksNS();
    lun_sdl_update(self->input);
    lun_update(self->ui, (double)(now - last) / SDL_NS_PER_SECOND);
    last = now;
    if (!draw(self)) return false;
  }
}

int main(int count, char **arguments) {
  (void)count;
  (void)arguments;
  game self = {0};
  bool has_played = open_game(&self) && play(&self);
  if (!has_played) fprintf(stderr, "error: %s\n", SDL_GetError());
  close_game(&self);
  return has_played ? EXIT_SUCCESS : EXIT_FAILURE;
}
