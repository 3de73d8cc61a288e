# The build that `tools/package linux` and `tools/package windows` make: it needs nothing installed.
# CMAKE_PREFIX_PATH is what tools/packaging/build-libraries has filled.

lunette_name_files(busted_files ${CMAKE_PREFIX_PATH}/share/busted *.lua)
lunette_embed(${PROJECT_BINARY_DIR}/busted_files.c busted_files ${busted_files})
target_sources(lunette_command PRIVATE tools/command/busted.c ${PROJECT_BINARY_DIR}/busted_files.c)
target_compile_definitions(lunette_command PRIVATE HAS_BUSTED)
foreach(module filesystem system term)
  target_link_libraries(lunette_command PRIVATE ${CMAKE_PREFIX_PATH}/lib/liblua-${module}.a)
endforeach()
target_link_libraries(lunette_command PRIVATE lunette::lua)
