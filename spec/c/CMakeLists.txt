# Each is run by spec/c/programs_spec.lua.
set(tests ascii_shaping host_api host_calls host_text host_views host_vulkan measuring)
if(LUNETTE_WINDOW)
  list(APPEND tests faults)
endif()
foreach(name ${tests})
  file(GLOB sources CONFIGURE_DEPENDS ${name}_test.c ${name}/*.c)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE lunette lunette_internal)
  if(LUNETTE_SANITIZE)
    target_sources(${name}_test PRIVATE ../support/keep_libraries.c)
  endif()
endforeach()

# It has the host game's helpers for its device.
find_package(Vulkan REQUIRED)
set(game ${PROJECT_SOURCE_DIR}/demos/host_game)
lunette_compile_shader(files ${CMAKE_CURRENT_SOURCE_DIR}/swatch.frag)
lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/test_files.c test_files ${files}
  red=${CMAKE_CURRENT_SOURCE_DIR}/red.png blue=${CMAKE_CURRENT_SOURCE_DIR}/blue.png)
target_sources(host_vulkan_test PRIVATE stage.c ${game}/gpu.c ${CMAKE_CURRENT_BINARY_DIR}/test_files.c)
target_include_directories(host_vulkan_test PRIVATE ${game})
target_link_libraries(host_vulkan_test PRIVATE Vulkan::Vulkan)

if(LUNETTE_WINDOW)
  target_include_directories(faults_test PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
  target_compile_definitions(faults_test PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(faults_test PRIVATE lunette_window)
endif()
