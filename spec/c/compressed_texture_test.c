// A BC1 atlas that the image hook hands to OpenGL as it is, and that is never decoded on the way.
#include "host.h"

#include "opengl/context.h"

enum { SIDE = 16, BC1_FORMAT = 0x83f0 };

#define FILE_OF(name, text)                                                                                  \
  { name, (const unsigned char *)(text), sizeof(text) - 1 }

// The image is a red block and a blue one, of 4x4 pixels each.
static const lun_file bundle[] = {
    FILE_OF("init.lua", UI "ui.overlay { view = function() return ui.view { align = 'start',"
                           "  ui.image { src = 'art.bc1', width = 16, height = 8 },"
                           "  ui.image { src = 'art.json#blue', width = 16, height = 8 } } end }"),
    FILE_OF("art.json", "{ \"meta\": { \"image\": \"art.bc1\" },"
                        "  \"frames\": { \"blue\": { \"frame\": { \"x\": 4, \"w\": 4, \"h\": 4 } } } }"),
    FILE_OF("art.bc1", "\x00\xf8\0\0\0\0\0\0\x1f\0\0\0\0\0\0\0"),
    {0}};

static test_host host;
static lun_gl_context context;
static lun_gl gl;
static lun_opengl *renderer;
static GLuint texture;

static bool request(void *user, const lun_image_request *asked, lun_error *error) {
  (void)user;
  CHECK(!texture);
  gl.GenTextures(1, &texture);
  gl.BindTexture(GL_TEXTURE_2D, texture);
  PFNGLCOMPRESSEDTEXIMAGE2DPROC upload =
      (PFNGLCOMPRESSEDTEXIMAGE2DPROC)context.loader("glCompressedTexImage2D");
  upload(GL_TEXTURE_2D, 0, BC1_FORMAT, 8, 4, 0, (GLsizei)asked->file_size, asked->file);
  lun_supplied_image image = {.texture = &(lun_frame_texture){.handle = texture, .width = 8, .height = 4},
                              .source = lun_opengl_frame_source(renderer),
                              .texture_bytes = asked->file_size};
  return lun_supply_image(host.ui, asked->id, &image, error);
}

static void release(void *user, uint64_t id) {
  (void)user;
  (void)id;
  gl.DeleteTextures(1, &texture);
  texture = 0;
}

static bool has_color(int x, int y, uint8_t red, uint8_t blue) {
  uint8_t got[4];
  gl.ReadPixels(x, SIDE - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, got);
  return memcmp(got, (uint8_t[]){red, 0, blue, 255}, sizeof got) == 0;
}

int main(void) {
  static lun_env env;
  lun_offscreen_device device = {.renderer = "opengl", .prefers_software = true};
  CHECK(lun_gl_context_open(&context, &device, NULL));
  CHECK(lun_gl_context_enter(&context, NULL) && lun_gl_load(&gl, &env, context.loader, NULL));
  host_open(&host, SIDE, SIDE);
  renderer = lun_opengl_create(
      host.ui, &(lun_opengl_config){.get_proc_address = context.loader, .own_texture = true}, NULL);
  lun_image_hook hook = {.request = request, .release = release, .extensions = "bc1"};
  CHECK(renderer && lun_set_image_hook(host.ui, &hook, NULL));
  CHECK(lun_load_mod(host.ui, "game", &(lun_mod_options){.time_limit = 60, .bundle = bundle}, NULL));
  lun_update(host.ui, 0);
  CHECK(lun_opengl_draw(renderer, NULL) && lun_get_stats(host.ui).image_bytes == 16);

  GLuint framebuffer;
  gl.GenFramebuffers(1, &framebuffer);
  gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                          lun_opengl_own_texture(renderer), 0);
  CHECK(has_color(2, 4, 255, 0) && has_color(13, 4, 0, 255) && has_color(0, 12, 0, 255));
  lun_opengl_destroy(renderer);
  CHECK(!texture && gl.GetError() == GL_NO_ERROR);
  host_close(&host);
  lun_gl_context_leave(&context);
  lun_gl_context_close(&context);
  return 0;
}
