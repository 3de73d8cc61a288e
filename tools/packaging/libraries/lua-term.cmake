library(lua-term core.c)
target_include_directories(lua-term PRIVATE ${CMAKE_INSTALL_PREFIX}/include/lua5.4)
