enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

add_library(bench_harness STATIC harness.c)
target_link_libraries(bench_harness PUBLIC m)

add_library(bench_host OBJECT lunette_host.c player.c)
target_compile_definitions(bench_host PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(bench_host PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(bench_host PUBLIC bench_harness)

foreach(name lunette hitch check vulkan data mod game)
  add_executable(${name}_driver ${name}_driver.c)
  target_link_libraries(${name}_driver PRIVATE bench_host lunette)
endforeach()

# It turns shortcuts off, and the libraries of games do not show the functions behind the public API.
add_executable(instruction_driver instruction_driver.c)
target_include_directories(instruction_driver PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
target_link_libraries(instruction_driver PRIVATE bench_host lunette_testing lunette_internal lunette::dependencies)

# The host game, without its window and its scene.
find_package(Vulkan REQUIRED)
set(game ${PROJECT_SOURCE_DIR}/demos/host_game)
lunette_compile_shader(shaders ${game}/shaders/orb.frag)
lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/shader_files.c shader_files ${shaders})
target_sources(game_driver PRIVATE ${game}/battle.c ${game}/camera.c ${game}/gpu.c ${game}/interface.c
  ${game}/minimap.c ${game}/models.c ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c)
target_include_directories(game_driver PRIVATE ${game})
target_compile_definitions(game_driver PRIVATE GAME_FOLDER="${game}")
target_link_libraries(game_driver PRIVATE Vulkan::Vulkan)

foreach(name imgui imgui_everyday)
  add_executable(${name}_driver ${name}_driver.cpp)
  target_compile_definitions(${name}_driver PRIVATE FONT_PATH="${LUNETTE_REGULAR_FONT}")
  target_link_libraries(${name}_driver PRIVATE bench_harness PkgConfig::IMGUI)
endforeach()
