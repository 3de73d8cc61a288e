# The build that `tools/package linux` and `tools/package windows` make: it needs nothing installed.
# CMAKE_PREFIX_PATH is what tools/packaging/build-libraries has filled.

lunette_name_files(busted_files ${CMAKE_PREFIX_PATH}/share/busted *.lua)
lunette_embed(${PROJECT_BINARY_DIR}/busted_files.c busted_files ${busted_files})
target_sources(lunette_command PRIVATE tools/command/busted.c ${PROJECT_BINARY_DIR}/busted_files.c)
target_compile_definitions(lunette_command PRIVATE HAS_BUSTED)
foreach(module filesystem system term zlib)
  target_link_libraries(lunette_command PRIVATE ${CMAKE_PREFIX_PATH}/lib/liblua-${module}.a)
endforeach()
target_link_libraries(lunette_command PRIVATE lunette::lua)
if(NOT WIN32)
  # GLFW's pkg-config file leaves it out. It opens X11's other libraries at run time.
  target_link_libraries(PkgConfig::LUNETTE_GLFW INTERFACE X11)
endif()

# A game may have a FreeType, a zlib or a C++ runtime of its own.
target_link_options(lunette_shared PRIVATE LINKER:--exclude-libs,ALL LINKER:--no-undefined LINKER:--gc-sections)

add_custom_target(lunette_portable DEPENDS lunette_command lunette_shared)

set(package lib/cmake/lunette)
install(TARGETS lunette_command DESTINATION bin)
install(TARGETS lunette_shared RUNTIME DESTINATION bin LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
# The libraries behind these two need a Lua or a GLFW on the machine.
install(DIRECTORY include/lunette DESTINATION include PATTERN testing.h EXCLUDE PATTERN window.h EXCLUDE)
install(DIRECTORY docs demos DESTINATION .)
# The manual sends modders to these, to restyle or copy a control.
install(DIRECTORY assets/themes DESTINATION assets)
install(DIRECTORY lua/lunette/controls DESTINATION lua/lunette)
install(CODE "set(checkout [[${PROJECT_SOURCE_DIR}]])
  set(beside_manual .)
  set(left_out [[^(demos|include)]])")
install(SCRIPT cmake/install_linked.cmake)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)
install(DIRECTORY ${CMAKE_PREFIX_PATH}/share/icu DESTINATION share)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(lunette-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/lunette-config-version.cmake DESTINATION ${package})
configure_file(tools/packaging/lunette-config.cmake.in lunette-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lunette-config.cmake cmake/adapters.cmake cmake/adapter-components.cmake DESTINATION ${package})
install(DIRECTORY bindings/adapter bindings/glfw bindings/sdl DESTINATION ${package}/sources)
