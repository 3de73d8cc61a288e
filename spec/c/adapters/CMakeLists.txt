# A test of each adapter that was built. adapters_spec.lua runs them.

# lunette_add_adapter_test(<adapter> <source>)
function(lunette_add_adapter_test adapter source)
  if(NOT TARGET lunette::${adapter})
    return()
  endif()
  add_executable(${adapter}_adapter_test ${source} pads.c)
  target_include_directories(${adapter}_adapter_test PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
  target_compile_definitions(${adapter}_adapter_test PRIVATE GLFW_INCLUDE_NONE $<$<STREQUAL:${adapter},sdl2>:LUN_SDL2>)
  target_link_libraries(${adapter}_adapter_test PRIVATE lunette::${adapter})
  if(LUNETTE_SANITIZE)
    target_sources(${adapter}_adapter_test PRIVATE ../../support/keep_libraries.c)
  endif()
endfunction()

lunette_add_adapter_test(sdl2 "sdl.c;sdl_pads.c")
lunette_add_adapter_test(sdl3 "sdl.c;sdl_pads.c")
# Its stand-ins take the place of functions in a shared GLFW.
if(NOT WIN32)
  lunette_add_adapter_test(glfw glfw.c)
endif()
