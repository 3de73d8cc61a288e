library(lua-filesystem src/lfs.c)
target_include_directories(lua-filesystem PRIVATE ${CMAKE_INSTALL_PREFIX}/include/lua5.4)
