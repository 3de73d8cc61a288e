// What the game gives its UI: the texture "night" and the pipeline "lantern".
#pragma once

#include "renderer.h"

// Returns the texture, which is the caller's to release. NULL on failure.
SDL_GPUTexture *art_load(SDL_GPUDevice *device, ui_renderer *renderer);
