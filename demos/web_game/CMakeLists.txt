# Outside this repository, begin with add_subdirectory(lunette), as docs/browser.md shows.
add_executable(web_game main.c)
target_link_libraries(web_game PRIVATE lunette::web)
lunette_web_program(web_game MOST_GZIPPED 4000000)

# The mod goes into emscripten's file system, as /ui.
set(mod ${CMAKE_CURRENT_SOURCE_DIR}/../sdl_opengl/ui)
file(GLOB mod_files CONFIGURE_DEPENDS ${mod}/*)
target_link_options(web_game PRIVATE "SHELL:--embed-file ${mod}@/ui" -sENVIRONMENT=web)
set_target_properties(web_game PROPERTIES LINK_DEPENDS "${mod_files}")
configure_file(index.html index.html COPYONLY)
