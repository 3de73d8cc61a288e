find_package(Vulkan REQUIRED)

foreach(shader board.vert board.frag box.vert box.frag orb.frag)
  lunette_compile_shader(shaders ${CMAKE_CURRENT_SOURCE_DIR}/shaders/${shader})
endforeach()
lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/shader_files.c shader_files ${shaders})

add_executable(host_game battle.c camera.c controls.c display.c gpu.c graphics.c interface.c main.c minimap.c models.c scene.c
  snapshot.c ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c)
set_target_properties(host_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(host_game PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}" GLFW_INCLUDE_VULKAN)
target_link_libraries(host_game PRIVATE lunette::lunette Vulkan::Vulkan PkgConfig::LUNETTE_GLFW m)
if(LUNETTE_SANITIZE)
  target_sources(host_game PRIVATE ${PROJECT_SOURCE_DIR}/spec/support/keep_libraries.c)
endif()
