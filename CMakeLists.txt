cmake_minimum_required(VERSION 3.22)
project(lunette LANGUAGES C)

option(LUNETTE_WINDOW "Build the GLFW window and the lunette command" ON)
option(LUNETTE_TESTS "Build the C tests" OFF)
option(LUNETTE_BENCH "Build the benchmarks, which need Dear ImGui" OFF)
option(LUNETTE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LUNETTE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -fno-math-errno -fno-plt $<$<BOOL:${LUNETTE_WERROR}>:-Werror>)
if(LUNETTE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# The stages call each other's small functions for every view.
include(CheckIPOSupported)
if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET freetype2 harfbuzz icu-uc jansson)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua=5.4)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(FONTCONFIG_INCLUDE_DIR fontconfig/fontconfig.h REQUIRED) # it and ICU's i18n part are opened at run time
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan.h REQUIRED) # the loader is opened at run time
include(cmake/assets.cmake)

# Sees the headers behind the public ones.
add_library(lunette_internal INTERFACE)
target_include_directories(lunette_internal INTERFACE include core assets)
target_include_directories(lunette_internal SYSTEM INTERFACE ${STB_INCLUDE_DIR} ${FONTCONFIG_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_link_libraries(lunette_internal INTERFACE PkgConfig::CORE Threads::Threads m ${CMAKE_DL_LIBS})

file(GLOB core_sources CONFIGURE_DEPENDS core/*/*.c)
add_library(lunette_core OBJECT ${core_sources} ${PROJECT_BINARY_DIR}/embedded_files.c)
target_link_libraries(lunette_core PRIVATE lunette_internal)
# stb_image declares functions for the formats that are left out.
set_source_files_properties(core/image/codec.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)

file(GLOB binding_sources CONFIGURE_DEPENDS bindings/lua/*.c bindings/host/*.c bindings/testing/*.c)
add_library(lunette_bindings OBJECT ${binding_sources})
target_include_directories(lunette_bindings PRIVATE bindings)
target_include_directories(lunette_bindings SYSTEM PRIVATE ${LUA_INCLUDE_DIRS})
target_link_libraries(lunette_bindings PRIVATE lunette_internal)

set(objects $<TARGET_OBJECTS:lunette_core> $<TARGET_OBJECTS:lunette_bindings>)
add_library(lunette STATIC ${objects})
add_library(lunette::lunette ALIAS lunette)
target_include_directories(lunette PUBLIC include)
target_link_libraries(lunette PRIVATE lunette_internal PkgConfig::LUA)

# For plain busted. It takes Lua from the interpreter that loads it.
add_library(lunette_module MODULE ${objects})
set_target_properties(lunette_module PROPERTIES OUTPUT_NAME lunette PREFIX "")
target_link_libraries(lunette_module PRIVATE lunette_internal)

if(LUNETTE_WINDOW)
  pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET glfw3)
  file(GLOB window_sources CONFIGURE_DEPENDS bindings/glfw/*.c)
  add_library(lunette_window STATIC ${window_sources})
  target_include_directories(lunette_window PRIVATE bindings)
  target_compile_definitions(lunette_window PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(lunette_window PUBLIC lunette PRIVATE lunette_internal PkgConfig::LUA PkgConfig::GLFW)

  set(demo ${PROJECT_SOURCE_DIR}/demos/camp)
  lunette_name_files(demo_files ${demo} *)
  lunette_embed(${PROJECT_BINARY_DIR}/demo_files.c demo_files ${demo_files})
  file(GLOB command_sources CONFIGURE_DEPENDS tools/command/*.c)
  add_executable(lunette_command ${command_sources} ${PROJECT_BINARY_DIR}/demo_files.c)
  set_target_properties(lunette_command PROPERTIES OUTPUT_NAME lunette)
  target_compile_definitions(lunette_command PRIVATE DEMO_FOLDER="${demo}")
  target_link_libraries(lunette_command PRIVATE lunette_window PkgConfig::LUA)
  if(LUNETTE_SANITIZE)
    target_sources(lunette_command PRIVATE spec/support/keep_libraries.c)
  endif()
endif()

if(LUNETTE_TESTS)
  add_subdirectory(spec/c)
  add_executable(property_reference cmake/property_reference.c)
  target_link_libraries(property_reference PRIVATE lunette lunette_internal)
endif()
if(LUNETTE_BENCH)
  add_subdirectory(bench)
endif()
