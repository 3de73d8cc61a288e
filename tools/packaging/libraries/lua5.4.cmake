# Debian's luaconf.h includes this header, for a folder that only Debian has.
set(multiarch ${PROJECT_BINARY_DIR}/lua5.4-deb-multiarch.h)
file(WRITE ${multiarch} "#define DEB_HOST_MULTIARCH \"${CMAKE_LIBRARY_ARCHITECTURE}\"\n")
library(lua5.4 src/*.c EXCEPT "lua|luac")
target_include_directories(lua5.4 PRIVATE ${PROJECT_BINARY_DIR})
# As in Debian's build, so that scripts find the same functions.
target_compile_definitions(lua5.4 PRIVATE LUA_COMPAT_5_3 $<$<PLATFORM_ID:Linux>:LUA_USE_LINUX>)
headers(lua5.4 src/lua.h src/luaconf.h src/lualib.h src/lauxlib.h)
install(FILES ${multiarch} DESTINATION include/lua5.4)
pkg_config(lua5.4 "-I\${prefix}/include/lua5.4" "-llua5.4 -lm")
