# A game's project in C++, which takes each of ADAPTERS from an installed Lunette.
cmake_minimum_required(VERSION 3.22)
project(game CXX)

find_package(lunette REQUIRED COMPONENTS ${ADAPTERS})
configure_file(game.c game.cpp COPYONLY)
foreach(adapter ${ADAPTERS})
  add_executable(${adapter}_game ${PROJECT_BINARY_DIR}/game.cpp)
  target_compile_definitions(${adapter}_game PRIVATE WITH_${adapter})
  target_link_libraries(${adapter}_game lunette::${adapter})
endforeach()
