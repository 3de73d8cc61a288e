// A screen's pixels, drawn by the real renderer. Its device is opened when the first is asked for.
#include "testing/screen.h"

#include "base/os.h"
#include "lua/convert.h"

#include <lunette/render.h>

static lun_offscreen *create_on(const lun_screen *screen, const char *renderer, lun_error *error) {
  lun_offscreen_device device = {.renderer = renderer, .prefers_software = true};
  return lun_offscreen_create_on(screen->ui, &device, &screen->offscreen_options, error);
}

// Vulkan, or where the machine lacks that, OpenGL.
static lun_offscreen *create_on_any(const lun_screen *screen, lun_error *error) {
  lun_error of_vulkan, of_opengl;
  lun_offscreen *created = create_on(screen, "vulkan", &of_vulkan);
  if (created) return created;
  *error = of_vulkan;
  if (of_vulkan.code == LUN_ERROR_MEMORY) return NULL;
  created = create_on(screen, "opengl", &of_opengl);
  if (!created && strcmp(of_opengl.message, of_vulkan.message) != 0)
    lun_error_set_as(error, of_vulkan.code, "%.500s\nOpenGL failed too: %.500s", of_vulkan.message,
                     of_opengl.message);
  return created;
}

static void open_offscreen(lua_State *L, lun_screen *screen, const char *renderer) {
  lun_error error;
  lun_offscreen *opened = renderer ? create_on(screen, renderer, &error) : create_on_any(screen, &error);
  if (!opened) lun_raise(L, &error);
  lun_offscreen_destroy(screen->offscreen);
  screen->offscreen = opened;
}

// (renderer) returns the name of its device.
static int use_renderer(lua_State *L) {
  lun_screen *screen = lun_check_idle_screen(L);
  open_offscreen(L, screen, lun_check_name(L, 2));
  lua_pushstring(L, lun_offscreen_device_name(screen->offscreen));
  return 1;
}

static lun_screen *check_drawable(lua_State *L) {
  lun_screen *screen = lun_check_idle_screen(L);
  char value[LUN_PATH_SIZE];
  const char *renderer = lun_os_variable("LUNETTE_RENDERER", value);
  lun_finish_loading(screen->ui);
  if (!screen->offscreen) open_offscreen(L, screen, renderer && *renderer ? renderer : NULL);
  return screen;
}

const uint8_t *lun_screen_pixels(lua_State *L, lun_display *display) {
  const lun_screen *screen = check_drawable(L);
  lun_error error;
  const uint8_t *pixels = lun_offscreen_pixels(screen->offscreen, &error);
  if (!pixels) lun_raise(L, &error);
  *display = lun_get_display(screen->ui);
  return pixels;
}

static int pixel(lua_State *L) {
  double x = floor(luaL_checknumber(L, 2));
  double y = floor(luaL_checknumber(L, 3));
  lun_display display;
  const uint8_t *pixels = lun_screen_pixels(L, &display);
  bool is_inside = x >= 0 && y >= 0 && x < display.width && y < display.height;
  if (!is_inside) {
    lun_error error;
    lun_error_set(&error, "(%.0f, %.0f) is outside the %dx%d screen", x, y, display.width, display.height);
    lun_raise(L, &error);
  }
  for (size_t i = 0; i < 4; i++) lua_pushinteger(L, pixels[4 * (size_t)(y * display.width + x) + i]);
  return 4;
}

static int pixels(lua_State *L) {
  lun_display display;
  const uint8_t *bytes = lun_screen_pixels(L, &display);
  lua_pushlstring(L, (const char *)bytes, 4 * (size_t)display.width * (size_t)display.height);
  return 1;
}

static int save(lua_State *L) {
  const char *path = lun_check_name(L, 2);
  lun_error error;
  if (!lun_offscreen_save_png(check_drawable(L)->offscreen, path, &error)) lun_raise(L, &error);
  return 0;
}

static int draw(lua_State *L) {
  lun_draw_report report;
  lun_error error;
  if (!lun_offscreen_draw(check_drawable(L)->offscreen, lua_toboolean(L, 2), &report, &error))
    lun_raise(L, &error);
  lua_pushinteger(L, report.draws);
  lua_pushinteger(L, (lua_Integer)report.uploaded);
  return 2;
}

const luaL_Reg lun_screen_pixel_methods[] = {
    {"pixel", pixel}, {"pixels", pixels}, {"save", save}, {"draw", draw}, {"use_renderer", use_renderer},
    {NULL, NULL}};
