# Outside this repository, begin with find_package(lunette REQUIRED COMPONENTS opengl sdl2).
if(NOT TARGET lunette::sdl2 OR NOT LUNETTE_OPENGL)
  return()
endif()

add_executable(sdl_opengl main.c)
set_target_properties(sdl_opengl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(sdl_opengl PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" SDL_MAIN_HANDLED)
target_link_libraries(sdl_opengl PRIVATE lunette::sdl2)
if(LUNETTE_SANITIZE)
  target_sources(sdl_opengl PRIVATE ${PROJECT_SOURCE_DIR}/spec/support/keep_libraries.c)
endif()
