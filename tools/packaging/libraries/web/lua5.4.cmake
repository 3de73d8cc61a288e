include(${PROJECT_SOURCE_DIR}/lua5.4.cmake)
# WebAssembly has no computed goto, and the compiler's stand-in is slower than a switch.
target_compile_definitions(lua5.4 PRIVATE LUA_USE_JUMPTABLE=0)

# Lua follows a chain of __call in a loop that calls no hook, so a table that is its own could hang a page for minutes.
# This build has the limit of Lua 5.5.
file(READ ${SOURCE}/src/ldo.c original)
set(check "luaG_callerror(L, s2v(func));  /* nothing to call */")
string(REPLACE "${check}" "${check}
  const TValue *link = tm;
  for (int length = 1; !ttisfunction(link) && !ttisnil(link); length++) {
    if (length == 15) luaG_runerror(L, \"'__call' chain too long\");
    link = luaT_gettmbyobj(L, link, TM_CALL);
  }" bounded "${original}")
if(bounded STREQUAL original)
  message(FATAL_ERROR "luaD_tryfuncTM has changed, so the limit on chains of __call has no place")
endif()
file(WRITE ${PROJECT_BINARY_DIR}/ldo.c "${bounded}")
set_source_files_properties(${SOURCE}/src/ldo.c PROPERTIES HEADER_FILE_ONLY ON)
target_sources(lua5.4 PRIVATE ${PROJECT_BINARY_DIR}/ldo.c)
target_include_directories(lua5.4 PRIVATE ${SOURCE}/src)
