enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

add_library(bench_harness STATIC harness.c)
target_link_libraries(bench_harness PUBLIC m)

add_library(bench_host OBJECT lunette_host.c)
target_compile_definitions(bench_host PRIVATE WORKLOAD_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(bench_host PUBLIC bench_harness lunette)

foreach(name lunette check vulkan data)
  add_executable(${name}_driver ${name}_driver.c)
  target_link_libraries(${name}_driver PRIVATE bench_host)
endforeach()

add_executable(imgui_driver imgui_driver.cpp)
target_compile_definitions(imgui_driver PRIVATE FONT_PATH="${LUNETTE_REGULAR_FONT}")
target_link_libraries(imgui_driver PRIVATE bench_harness PkgConfig::IMGUI)
