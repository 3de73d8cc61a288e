-- In a checkout: luarocks --lua-version 5.4 make
rockspec_format = "3.0"
package = "lunette"
version = "dev-1"
source = { url = "git+file://." }
description = {
  summary = "A game UI framework: the modules lunette and lunette.testing",
  detailed = "Needs CMake, and the libraries that tools/packages.sh lists.",
}
dependencies = { "lua ~> 5.4" }
build = {
  type = "cmake",
  variables = {
    LUNETTE_WINDOW = "OFF",
    LUNETTE_INSTALL = "OFF",
    LUNETTE_MODULE_FOLDER = "$(LIBDIR)",
  },
}
