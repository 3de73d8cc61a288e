# The toolchain for a browser: emscripten, with no threads, so that a page needs no special headers.
#
# emcc takes as long to start as clang takes over a small file, and emscripten's own toolchain file starts it again for
# each test of the compiler. So this one compiles with emcc's clang and emcc's flags, and leaves emcc only the linking.
# Its settings (-s) therefore go in link options. A game can use either file.
include(${CMAKE_CURRENT_LIST_DIR}/static.cmake)

macro(ask_emscripten variable)
  if(NOT ${variable})
    execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} ${answer} CACHE INTERNAL "")
  endif()
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ${variable})
endmacro()
ask_emscripten(EMCC_LLVM_VERSION em-config CLANG_ADD_VERSION)
ask_emscripten(EMCC_FLAGS emcc --cflags)

set(EMSCRIPTEN ON)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-${EMCC_LLVM_VERSION})
set(CMAKE_CXX_COMPILER clang++-${EMCC_LLVM_VERSION})
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
foreach(language C CXX)
  set(CMAKE_${language}_COMPILE_OBJECT
    "<CMAKE_${language}_COMPILER> ${EMCC_FLAGS} -msign-ext -mnontrapping-fptoint <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
  set(CMAKE_${language}_LINK_EXECUTABLE "emcc <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>" CACHE STRING "")
  set(CMAKE_EXECUTABLE_SUFFIX_${language} .js)
endforeach()

set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
