# The program with which sdl_gpu_spec.lua compares the demo's pictures with Vulkan's.
find_package(Vulkan REQUIRED)

set(host_game ${PROJECT_SOURCE_DIR}/demos/host_game)
set(shaders "")
lunette_compile_shader(shaders ${PROJECT_SOURCE_DIR}/demos/sdl_gpu/lantern.frag)
lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/lantern_shader.c vulkan_lantern_shader ${shaders})
add_executable(compare_sdl_gpu compare.c ${host_game}/gpu.c ${CMAKE_CURRENT_BINARY_DIR}/lantern_shader.c)
target_include_directories(compare_sdl_gpu PRIVATE ${host_game} ../../c)
target_link_libraries(compare_sdl_gpu PRIVATE lanterns Vulkan::Vulkan)
target_link_options(compare_sdl_gpu PRIVATE LINKER:--wrap=lun_get_shader)
if(LUNETTE_SANITIZE)
  target_sources(compare_sdl_gpu PRIVATE ../../support/keep_libraries.c)
endif()
