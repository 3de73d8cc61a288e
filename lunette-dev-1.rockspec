-- In a checkout: luarocks --lua-version 5.4 make
rockspec_format = "3.0"
package = "lunette"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "A game UI framework: the modules lunette and lunette.testing",
  license = "MIT",
  detailed = [[
    Needs CMake, and the packages that tools/packages.sh lists. It links those of libfreetype-dev, libharfbuzz-dev,
    libicu-dev, libjansson-dev, libjpeg-dev, libpng-dev, libwebp-dev and libexpat1-dev.]],
}
dependencies = { "lua ~> 5.4" }
build = {
  type = "cmake",
  variables = {
    LUNETTE_WINDOW = "OFF",
    LUNETTE_INSTALL = "OFF",
    LUNETTE_ALL_SHADERS = "OFF",
    LUNETTE_PRIVATE_LUA = "OFF",
    LUNETTE_OPENGL = "OFF",
    LUNETTE_MODULE_FOLDER = "$(LIBDIR)",
  },
}
