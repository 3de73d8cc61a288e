# The adapters for a window that the game owns. Each must be compiled against the game's own SDL or GLFW, so Lunette
# installs their sources, and this file runs again in the game's build.

# lunette_list_adapter_sources(<variable> <folder that has adapter/, glfw/ and sdl/> <glfw, sdl2 or sdl3>...)
function(lunette_list_adapter_sources variable folder)
  set(patterns adapter ${ARGN})
  list(TRANSFORM patterns REPLACE "[23]$" "")
  list(TRANSFORM patterns PREPEND ${folder}/)
  list(TRANSFORM patterns APPEND /*.c)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# lunette_find_adapted(<variable> <glfw, sdl2 or sdl3>) gives the target of that library, or nothing. One that the game
# has made or found already comes first.
function(lunette_find_adapted variable name)
  set(glfw_targets glfw PkgConfig::LUNETTE_GLFW)
  set(glfw_package glfw3 3.3)
  set(sdl2_targets SDL2::SDL2 SDL2::SDL2-static)
  set(sdl2_package SDL2 2.26)
  set(sdl3_targets SDL3::SDL3)
  set(sdl3_package SDL3 3.2)
  foreach(has_searched FALSE TRUE)
    if(has_searched)
      find_package(${${name}_package} CONFIG QUIET)
    endif()
    foreach(target ${${name}_targets})
      if(TARGET ${target})
        set(${variable} ${target} PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
  set(${variable} "" PARENT_SCOPE)
endfunction()

# lunette_add_adapter(<glfw, sdl2 or sdl3> <folder of the sources>) makes lunette::<name>, if the library
# that it adapts is found.
function(lunette_add_adapter name folder)
  lunette_find_adapted(adapted ${name})
  if(NOT adapted OR TARGET lunette_${name})
    return()
  endif()
  lunette_list_adapter_sources(sources ${folder} ${name})
  add_library(lunette_${name} STATIC ${sources})
  add_library(lunette::${name} ALIAS lunette_${name})
  set_target_properties(lunette_${name} PROPERTIES C_STANDARD 11 POSITION_INDEPENDENT_CODE ON
    INTERPROCEDURAL_OPTIMIZATION OFF INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
  target_compile_definitions(lunette_${name} PRIVATE GLFW_INCLUDE_NONE $<$<STREQUAL:${name},sdl2>:LUN_SDL2>)
  target_include_directories(lunette_${name} PRIVATE ${folder})
  target_link_libraries(lunette_${name} PUBLIC lunette::lunette ${adapted} PRIVATE $<$<PLATFORM_ID:Linux>:m>)
endfunction()
