enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

add_library(bench_harness STATIC harness.c)
target_link_libraries(bench_harness PUBLIC m)

add_executable(lunette_driver lunette_driver.c)
target_compile_definitions(lunette_driver PRIVATE WORKLOAD_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/workloads")
target_link_libraries(lunette_driver PRIVATE bench_harness lunette)

add_executable(imgui_driver imgui_driver.cpp)
target_compile_definitions(imgui_driver PRIVATE FONT_PATH="${LUNETTE_REGULAR_FONT}")
target_link_libraries(imgui_driver PRIVATE bench_harness PkgConfig::IMGUI)
