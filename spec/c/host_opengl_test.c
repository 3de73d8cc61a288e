// The renderer in a game's own context, as OpenGL and as OpenGL ES.
#include "host.h"

#include "opengl/context.h"
#include "opengl/state.h"

#include <math.h>

enum { SIDE = 128, CELL = 8, LEFT = 16, BOTTOM = 32, WIDTH = 96, HEIGHT = 64, ICONS = 10 };

static const char SCRIPT[] =
    UI "local function cell(props) props.width, props.height = 8, 8 return ui.view(props) end "
       "ui.push { view = function() local icons = ui.row {}"
       "  for i = 0, 9 do icons:add(cell { src = 'host:icon' .. i }) end"
       "  return ui.column { width = '100%', height = '100%', ui.row {"
       "    cell { background = ui.bind('color') }, cell { pipeline = 'swatch', parameters = { 1, 0.2 } },"
       "    cell { layer = true, cell { pipeline = 'swatch', parameters = { 1, 1 }, src = 'host:icon8' } },"
       "    cell { layer = true, clip = true, radius = 2, cell { background = '#0f0' } },"
       "    cell { src = 'host:panel' }, cell { src = 'host:mipped' } }, icons } end }";
// Its top is yellow, and its bottom blue.
static const char PANEL[] =
    UI "ui.push { view = function() return ui.column { width = '100%', height = '100%',"
       "  background = '#00f', ui.view { height = 48, background = '#ff0' } } end }";
static const char WHITE[] =
    UI "ui.push { view = function() return ui.view { width = 8, height = 8, background = '#fff' } end }";
static const char SHADE[] =
    "uniform float blue;\n"
    "vec4 lun_shade() { return vec4(lun_parameters().xy, blue, 1.0) * lun_image(lun_uv()); }";

static lun_gl_context context;
static lun_gl gl;

static GLuint make_texture(GLsizei side, uint32_t color) {
  static uint32_t pixels[SIDE * SIDE];
  for (int i = 0; i < side * side; i++) pixels[i] = color;
  GLuint name;
  gl.GenTextures(1, &name);
  gl.BindTexture(GL_TEXTURE_2D, name);
  gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  return name;
}

static void attach(GLuint texture, GLint level) {
  GLuint framebuffer;
  gl.GenFramebuffers(1, &framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, level);
}

static void check_pixel(int x, int y, uint32_t abgr) {
  uint8_t got[4];
  gl.ReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, got);
  for (int i = 0; i < 4; i++) {
    int error = abs(got[i] - (int)(abgr >> 8 * i & 255));
    if (error > 1) fprintf(stderr, "%d, %d: channel %d is %d, in %08x\n", x, y, i, got[i], abgr);
    CHECK(error <= 1);
  }
}

static void check_cell(int column, int row, uint32_t abgr) {
  check_pixel(LEFT + column * CELL + CELL / 2, BOTTOM + HEIGHT - row * CELL - CELL / 2, abgr);
}

static void set_blue(void *user, uint32_t program) {
  ((PFNGLUNIFORM1FPROC)context.loader("glUniform1f"))(gl.GetUniformLocation(program, "blue"), *(float *)user);
}

static void give(lun_opengl *renderer, const char *name, GLuint texture, uint32_t side, bool is_scene) {
  lun_opengl_texture given = {
      .name = texture, .width = side, .height = side, .bottom_up = is_scene, .mipmapped = is_scene};
  CHECK(lun_opengl_set_texture(renderer, name, &given, NULL));
}

static void give_resources(lun_opengl *renderer) {
  static float blue = 0.6F;
  for (uint32_t i = 0; i < ICONS; i++) {
    char name[16];
    snprintf(name, sizeof name, "icon%u", i);
    give(renderer, name, make_texture(1, 0xff000000 | 0x101010 * i), 1, false);
  }
  // Only its first level is red, and it is shown at a quarter of its size.
  GLuint mipped = make_texture(4 * CELL, 0xffff00ff);
  gl.GenerateMipmap(GL_TEXTURE_2D);
  attach(mipped, 0);
  gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 0, 0, 1});
  give(renderer, "mipped", mipped, 4 * CELL, true);

  lun_error error;
  lun_opengl_pipeline pipeline = {.source = SHADE, .bind = set_blue, .user = &blue};
  CHECK(lun_opengl_add_pipeline(renderer, "swatch", &pipeline, &error));
  pipeline.source = "\nnonsense";
  CHECK(!lun_opengl_add_pipeline(renderer, "junk", &pipeline, &error) && strstr(error.message, "0:2"));
}

// State that would spoil the picture, if the renderer left it as it is.
static void set_awkward_state(void) {
  gl.Enable(GL_CULL_FACE);
  gl.Enable(GL_RASTERIZER_DISCARD);
  gl.BlendFuncSeparate(GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_SRC_ALPHA);
  gl.BlendEquationSeparate(GL_MIN, GL_MAX);
  gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
  gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 3);
  gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 2);
  gl.Viewport(1, 2, 3, 4);
  gl.Scissor(5, 6, 7, 8);
  gl.ActiveTexture(GL_TEXTURE3);
  gl.BindTexture(GL_TEXTURE_2D, 1);
}

static void draw_and_check_state(lun_opengl *renderer, const lun_frame *frame) {
  static lun_gl_state before;
  static lun_gl_state after;
  set_awkward_state();
  lun_gl_enter(&gl, &before);
  lun_gl_leave(&gl, &before);
  CHECK(lun_opengl_draw_frame(renderer, frame, NULL));
  CHECK(gl.IsEnabled(GL_CULL_FACE) && lun_gl_integer(&gl, GL_UNPACK_ROW_LENGTH) == 3);
  CHECK(lun_gl_integer(&gl, GL_ACTIVE_TEXTURE) == GL_TEXTURE3 &&
        lun_gl_integer(&gl, GL_TEXTURE_BINDING_2D) == 1);
  CHECK(!lun_gl_integer(&gl, GL_CURRENT_PROGRAM) && !lun_gl_integer(&gl, GL_SAMPLER_BINDING));
  lun_gl_enter(&gl, &after);
  gl.Disable(GL_SCISSOR_TEST);
  CHECK(memcmp(before.enabled, after.enabled, sizeof before.enabled) == 0);
  size_t numbers =
      offsetof(lun_gl_state, color_mask) + sizeof before.color_mask - offsetof(lun_gl_state, unpack);
  CHECK(memcmp((char *)&before + offsetof(lun_gl_state, unpack),
               (char *)&after + offsetof(lun_gl_state, unpack), numbers) == 0);
}

static lun_opengl *create(test_host *host, lun_opengl_config config) {
  config.get_proc_address = context.loader;
  lun_opengl *renderer = lun_opengl_create(host->ui, &config, NULL);
  CHECK(renderer);
  return renderer;
}

static const lun_frame *make_frame(test_host *host, lun_opengl *renderer, const char *color) {
  CHECK(lun_set_data(host->ui, "color", lun_data_text(color), NULL));
  lun_update(host->ui, 1);
  return lun_frame_source_next(lun_opengl_frame_source(renderer), NULL);
}

static void draw_in_a_viewport(void) {
  test_host hud;
  test_host panel;
  host_open(&hud, WIDTH, HEIGHT);
  host_open(&panel, HEIGHT, HEIGHT);
  host_load(&panel, "panel", PANEL);
  lun_opengl *renderer = create(&hud, (lun_opengl_config){0});
  lun_opengl *world = create(&panel, (lun_opengl_config){.own_texture = true, .mipmapped = true});
  give_resources(renderer);
  CHECK(lun_opengl_draw(world, NULL));
  give(renderer, "panel", lun_opengl_own_texture(world), HEIGHT, true);
  CHECK(lun_frame_source_set_viewport(lun_opengl_frame_source(renderer), LEFT, BOTTOM, NULL));
  host_load(&hud, "hud", SCRIPT);
  attach(make_texture(SIDE, 0xff333333), 0);

  const lun_frame *first = make_frame(&hud, renderer, "#f00");
  const lun_frame *second = make_frame(&hud, renderer, "#00f");
  draw_and_check_state(renderer, first);
  const uint32_t colors[] = {0xff0000ff, 0xff9933ff, 0xff4d8080, 0xff00ff00,
                             0xff00ffff, 0xffff00ff, 0xff333333};
  for (int i = 0; i < 7; i++) check_cell(i, 0, colors[i]);
  for (int i = 0; i < ICONS; i++) check_cell(i, 1, 0xff000000 | 0x101010 * (uint32_t)i);
  check_pixel(LEFT + 4 * CELL + 1, BOTTOM + HEIGHT - CELL, 0xffff0000);
  check_pixel(LEFT - 1, BOTTOM + HEIGHT - 1, 0xff333333);
  check_pixel(LEFT, BOTTOM + HEIGHT, 0xff333333);
  CHECK(lun_opengl_draw_frame(renderer, second, NULL));
  check_cell(0, 0, 0xffff0000);

  // After a frame that is left out, the next has no UI and the one after that is whole.
  lun_frame_release(make_frame(&hud, renderer, "#0f0"));
  CHECK(lun_opengl_draw_frame(renderer, make_frame(&hud, renderer, "#0f0"), NULL));
  check_cell(0, 0, 0xffff0000);
  CHECK(lun_opengl_draw(renderer, NULL));
  check_cell(0, 0, 0xff00ff00);
  lun_opengl_destroy(renderer);
  lun_opengl_destroy(world);
  CHECK(!lun_get_stats(hud.ui).device_bytes);
  host_close(&hud);
  host_close(&panel);
}

static const char GLASS[] = UI "ui.push { view = function() return ui.view { width = '100%', height = '100%',"
                               "  ui.view { width = 32, height = '100%', backdrop_blur = 2 } } end }";

// The scene's top is blue and its bottom red. Glass covers the left of a display that lies in a viewport.
static void blur_the_scene(void) {
  test_host host;
  host_open(&host, WIDTH, HEIGHT);
  host_load(&host, "glass", GLASS);
  lun_opengl *renderer = create(&host, (lun_opengl_config){0});
  CHECK(lun_frame_source_set_viewport(lun_opengl_frame_source(renderer), LEFT, BOTTOM, NULL));
  lun_opengl_texture scene = {
      .name = make_texture(SIDE, 0xff0000ff), .width = SIDE, .height = SIDE, .bottom_up = true};
  attach(scene.name, 0);
  gl.Enable(GL_SCISSOR_TEST);
  gl.Scissor(0, SIDE / 2, SIDE, SIDE / 2);
  gl.ClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 1, 1});
  gl.Disable(GL_SCISSOR_TEST);
  attach(make_texture(SIDE, 0xff333333), 0);
  CHECK(lun_opengl_draw(renderer, NULL));
  check_cell(1, 0, 0xff333333);
  CHECK(lun_opengl_set_scene(renderer, &scene, NULL) && lun_opengl_draw(renderer, NULL));
  check_cell(1, 0, 0xffff0000);
  check_cell(1, 7, 0xff0000ff);
  check_cell(5, 0, 0xff333333);
  // Half a pixel above the middle, a Gaussian with a deviation of 2 has 60% of its weight on that side.
  check_pixel(LEFT + CELL, BOTTOM + HEIGHT / 2, 0xff990066);
  lun_opengl_destroy(renderer);
  host_close(&host);
}

static float white_in(lun_color_space space, float nits) {
  test_host host;
  host_open(&host, CELL, CELL);
  host_load(&host, "white", WHITE);
  lun_opengl *renderer = create(&host, (lun_opengl_config){.color_space = space, .own_texture = true});
  CHECK(lun_opengl_draw(renderer, NULL));
  CHECK(lun_frame_source_set_paper_white(lun_opengl_frame_source(renderer), nits, NULL));
  CHECK(lun_opengl_draw(renderer, NULL));
  GLfloat pixel[4];
  attach(lun_opengl_own_texture(renderer), 0);
  gl.ReadPixels(1, 1, 1, 1, GL_RGBA, GL_FLOAT, pixel);
  lun_opengl_destroy(renderer);
  host_close(&host);
  return pixel[1];
}

int main(void) {
  static lun_env env;
  const char *const kinds[] = {"opengl", "opengl-es"};
  for (int i = 0; i < 2; i++) {
    CHECK(lun_gl_context_open(&context,
                              &(lun_offscreen_device){.renderer = kinds[i], .prefers_software = true}, NULL));
    lun_error error;
    CHECK(!lun_gl_load(&gl, &env, context.loader, &error) && strstr(error.message, "no OpenGL context"));
    CHECK(lun_gl_context_enter(&context, NULL) && lun_gl_load(&gl, &env, context.loader, NULL));
    CHECK(gl.is_es == (i == 1));
    draw_in_a_viewport();
    blur_the_scene();
    CHECK(fabsf(white_in(LUN_COLOR_SCRGB, 240) - 3) < 0.01F);
    // SMPTE ST 2084 puts 100 nits at 0.508.
    CHECK(fabsf(white_in(LUN_COLOR_HDR10, 100) - 0.508F) < 0.002F);
    CHECK(gl.GetError() == GL_NO_ERROR);
    lun_gl_context_leave(&context);
    lun_gl_context_close(&context);
  }
  return EXIT_SUCCESS;
}
