# Specs make their zips and PNGs with it.
library(lua-zlib lua_zlib.c)
target_include_directories(lua-zlib PRIVATE ${CMAKE_INSTALL_PREFIX}/include/lua5.4)
