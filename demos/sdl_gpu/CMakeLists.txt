if(NOT TARGET lunette::sdl3)
  return()
endif()

lunette_compile_shader(shaders ${CMAKE_CURRENT_SOURCE_DIR}/lantern.frag DEFINE LUN_FOR_SDL_GPU)
lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/lantern_shader.c lantern_shader ${shaders})

# All but the window, which the specs draw without.
add_library(lanterns OBJECT art.c night.c renderer.c ${CMAKE_CURRENT_BINARY_DIR}/lantern_shader.c)
target_include_directories(lanterns PUBLIC .)
target_link_libraries(lanterns PUBLIC lunette::lunette SDL3::SDL3 m)

add_executable(sdl_gpu main.c)
set_target_properties(sdl_gpu PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(sdl_gpu PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(sdl_gpu PRIVATE lanterns lunette::sdl3)
if(LUNETTE_SANITIZE)
  target_sources(sdl_gpu PRIVATE ${PROJECT_SOURCE_DIR}/spec/support/keep_libraries.c)
endif()
