# Each is run by spec/c/programs_spec.lua.
foreach(name ascii_shaping host_api host_text measuring)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE lunette lunette_internal)
endforeach()
if(LUNETTE_SANITIZE)
  target_sources(measuring_test PRIVATE ../support/keep_libraries.c)
endif()
