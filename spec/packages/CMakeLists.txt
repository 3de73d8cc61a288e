# A game that is built against a portable package alone. tools/packaging/check builds and runs it.
cmake_minimum_required(VERSION 3.22)
project(packaged_host LANGUAGES C)

find_package(lunette 0.1 REQUIRED)
add_executable(host host.c)
target_link_libraries(host PRIVATE lunette::lunette)
