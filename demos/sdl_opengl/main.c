// A whole game on SDL 2 and OpenGL. It draws a sky and counts the miles, and ui/init.lua does the rest.
#include <lunette/opengl.h>
#include <lunette/sdl.h>

#include <SDL.h>
#include <SDL_opengl.h>

static lun_error error;

static lun_opengl_function load_gl(const char *name) {
  return (lun_opengl_function)SDL_GL_GetProcAddress(name);
}

static bool quit(void *user, lun_host_call *call) { // ui.host.quit()
  (void)user;
  (void)call;
  return SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT}) == 1;
}

static void draw_sky(double miles) {
  float dusk = 0.5F - 0.5F * SDL_cosf((float)miles / 8);
  ((void (*)(float, float, float, float))load_gl("glClearColor"))(0.05F + 0.2F * dusk, 0.08F, 0.22F, 1);
  ((void (*)(GLbitfield))load_gl("glClear"))(GL_COLOR_BUFFER_BIT);
}

static bool play(SDL_Window *window, lun_ui *ui, lun_sdl *input, lun_opengl *renderer) {
  double miles = 0;
  for (Uint64 then = SDL_GetTicks64();;) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
      if (lun_sdl_event(input, &event)) continue; // The UI took it.
      if (event.type == SDL_QUIT) return true;
      bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && !event.key.repeat;
      bool is_start =
          event.type == SDL_CONTROLLERBUTTONDOWN && event.cbutton.button == SDL_CONTROLLER_BUTTON_START;
      if ((is_escape || is_start) && !lun_push_menu(ui, "harbour", lun_data_nil(), &error)) return false;
    }
    Uint64 now = SDL_GetTicks64();
    double dt = (double)(now - then) / 1000;
    then = now;
    if (!lun_is_menu_open(ui, NULL)) miles += dt;
    if (!lun_set_data(ui, "miles", lun_data_number(miles), &error)) return false;
    lun_sdl_update(input);
    lun_update(ui, dt);
    draw_sky(miles);
    if (!lun_opengl_draw(renderer, &error)) return false;
    SDL_GL_SwapWindow(window);
  }
}

int main(void) {
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  SDL_Init(SDL_INIT_VIDEO);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  SDL_Window *window =
      SDL_CreateWindow("Night Ferry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540, flags);
  SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
  if (!context) lun_set_error(&error, LUN_ERROR_DEVICE, SDL_GetError());
  SDL_GL_SetSwapInterval(1);

  lun_config config = {.display = {.design_width = 960, .design_height = 540}, .watch_files = true};
  lun_opengl_config gl = {.get_proc_address = load_gl};
  lun_ui *ui = context ? lun_create(&config, &error) : NULL;
  lun_sdl *input = ui ? lun_sdl_attach(ui, window, NULL, &error) : NULL;
  lun_opengl *renderer = input ? lun_opengl_create(ui, &gl, &error) : NULL;
  bool ok = renderer && lun_register_function(ui, "quit", quit, NULL, NULL, &error) &&
            lun_load_mod(ui, GAME_FOLDER "/ui", NULL, &error) && play(window, ui, input, renderer);
  if (!ok) SDL_Log("%s", error.message);

  lun_opengl_destroy(renderer);
  lun_sdl_detach(input);
  lun_destroy(ui);
  SDL_GL_DeleteContext(context);
  SDL_Quit();
  return ok ? 0 : 1;
}
