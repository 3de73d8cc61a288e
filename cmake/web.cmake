# The build for a browser, with emscripten. CMAKE_PREFIX_PATH has what `tools/packaging/build-libraries web` made.
#
#   lunette::lunette  the core, its Lua and the OpenGL ES renderer
#   lunette::web      that, and the adapter for a canvas
#   lunette::testing  lunette.testing and the spec runner, to link beside either

find_path(LUNETTE_WEB_LIBRARIES share/lunette-data/fonts/index.txt PATHS ${CMAKE_PREFIX_PATH}
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The folder that `tools/packaging/build-libraries web` prints")
if(NOT LUNETTE_WEB_LIBRARIES)
  message(FATAL_ERROR "Run `tools/packaging/build-libraries web`, and give the folder that it prints as CMAKE_PREFIX_PATH.")
endif()
set(prefix ${LUNETTE_WEB_LIBRARIES})
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# The module is smaller than with -O3, and quicker to build.
string(REPLACE -O3 -O2 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")

set(LUNETTE_REGULAR_FONT ${prefix}/share/DejaVuSans.ttf CACHE FILEPATH "The default font")
set(LUNETTE_BOLD_FONT ${prefix}/share/DejaVuSans-Bold.ttf CACHE FILEPATH "The default bold font")
include(cmake/assets.cmake)

# lunette_add_web_library(<name> <pattern>...) adds lunette_<name> and lunette::<name>, of the C and the JavaScript
# that match.
function(lunette_add_web_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(scripts ${sources})
  list(FILTER scripts INCLUDE REGEX "\\.js$")
  list(FILTER sources INCLUDE REGEX "\\.c$")
  list(FILTER sources EXCLUDE REGEX "(_windows|/(os|catalog|context)_posix|/linkage_private|_offscreen)\\.c$")
  list(FILTER sources EXCLUDE REGEX "/(core/vulkan/|bindings/host/vulkan)[^/]*$")
  set(target lunette_${name})
  add_library(${target} STATIC ${sources})
  add_library(lunette::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC include PRIVATE core bindings)
  target_include_directories(${target} SYSTEM PUBLIC ${prefix}/include/lua5.4
    PRIVATE ${prefix}/include ${prefix}/include/freetype2 ${prefix}/include/harfbuzz ${prefix}/include/stb)
  target_compile_definitions(${target} PRIVATE U_STATIC_IMPLEMENTATION)
  set_target_properties(${target} PROPERTIES INTERFACE_LINK_DEPENDS "${scripts}")
  list(TRANSFORM scripts PREPEND --js-library=)
  target_link_options(${target} INTERFACE ${scripts})
endfunction()

lunette_add_web_library(lunette core/*/* bindings/lua/* bindings/host/*)
target_sources(lunette_lunette PRIVATE ${PROJECT_BINARY_DIR}/embedded_files.c)
set(libraries lua5.4 harfbuzz freetype brotlidec icui18n icuuc icudata expat jansson zip png jpeg webp z)
list(TRANSFORM libraries REPLACE ".+" "${prefix}/lib/lib\\0.a")
target_link_libraries(lunette_lunette PUBLIC ${libraries})
# emcc links ICU's C++ runtime only if it is told to. Without WASM_BIGINT it would rewrite the whole module, slowly.
target_link_options(lunette_lunette INTERFACE -sDEFAULT_TO_CXX -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sMAX_WEBGL_VERSION=2)

lunette_add_web_library(web bindings/web/* bindings/adapter/*)
target_link_libraries(lunette_web PUBLIC lunette_lunette)

lunette_embed(${PROJECT_BINARY_DIR}/testing_files.c lun_testing_files ${testing_scripts})
lunette_add_web_library(testing bindings/testing/*)
target_sources(lunette_testing PRIVATE ${PROJECT_BINARY_DIR}/testing_files.c)
target_link_libraries(lunette_testing PUBLIC lunette_lunette)
set_target_properties(lunette_testing PROPERTIES EXCLUDE_FROM_ALL ON)

# lunette_add_busted(<target>) builds busted into a program, which then calls preload_busted of tools/command/busted.h.
function(lunette_add_busted target)
  set(command ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../tools/command)
  lunette_name_files(files ${LUNETTE_WEB_LIBRARIES}/share/busted *.lua)
  lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/busted_files.c busted_files ${files})
  target_sources(${target} PRIVATE ${command}/busted.c ${CMAKE_CURRENT_BINARY_DIR}/busted_files.c)
  target_include_directories(${target} PRIVATE ${command})
  target_compile_definitions(${target} PRIVATE HAS_BUSTED)
  foreach(module filesystem system term zlib)
    target_link_libraries(${target} PRIVATE ${LUNETTE_WEB_LIBRARIES}/lib/liblua-${module}.a)
  endforeach()
endfunction()

# lunette_web_program(<target> [MOST_GZIPPED <bytes>]) puts the folder lunette-data beside the program. With a limit,
# the build fails if its .js and its .wasm are larger than that together.
function(lunette_web_program target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" MOST_GZIPPED "")
  add_custom_command(TARGET ${target} POST_BUILD
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${target}> -DLIBRARIES=${LUNETTE_WEB_LIBRARIES}
      -DMOST_GZIPPED=${given_MOST_GZIPPED} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/finish_web_program.cmake VERBATIM)
endfunction()

if(PROJECT_IS_TOP_LEVEL)
  # Above -O1, emcc optimises the linked module again. That takes half a minute, and saves little after gzip.
  add_link_options(-O1 LINKER:--compress-relocations,--strip-all)
  foreach(program demos/web_game tools/site/player)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${program}/CMakeLists.txt)
      add_subdirectory(${program})
    endif()
  endforeach()
endif()
