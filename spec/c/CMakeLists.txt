# Each is run by spec/c/programs_spec.lua.
foreach(name ascii_shaping host_api host_text measuring)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE lunette lunette_internal)
endforeach()
