library(lua-system src/*.c)
target_include_directories(lua-system PRIVATE ${CMAKE_INSTALL_PREFIX}/include/lua5.4)
