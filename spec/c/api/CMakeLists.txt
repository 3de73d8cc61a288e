# The programs of api_spec.lua.
enable_language(CXX)
add_executable(exceptions_test exceptions.cpp)
target_compile_features(exceptions_test PRIVATE cxx_std_17)
target_link_libraries(exceptions_test PRIVATE lunette_testing) # which shares its Lua, for `prepare`

# It makes each call in a fork.
if(WIN32)
  return()
endif()
find_program(LUA_PROGRAM lua5.4 REQUIRED)
file(GLOB header_paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/lunette/*.h)
list(TRANSFORM header_paths REPLACE ".*/" "" OUTPUT_VARIABLE headers)
list(REMOVE_ITEM headers web.h) # which is built only for a browser
add_executable(sweep_test sweep.c sweep_cases.h)
target_include_directories(sweep_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sweep_test PRIVATE lunette_testing lunette_internal)
foreach(adapter glfw sdl2)
  if(TARGET lunette::${adapter})
    target_link_libraries(sweep_test PRIVATE lunette::${adapter})
  else()
    string(REPLACE sdl2 sdl name ${adapter})
    list(REMOVE_ITEM headers ${name}.h)
  endif()
endforeach()
if(LUNETTE_WINDOW)
  target_link_libraries(sweep_test PRIVATE lunette_window)
else()
  list(REMOVE_ITEM headers window.h)
endif()
if(NOT LUNETTE_OPENGL)
  list(REMOVE_ITEM headers opengl.h)
endif()
add_custom_command(OUTPUT sweep_cases.h
  COMMAND ${LUA_PROGRAM} spec/c/api/write_sweep.lua ${CMAKE_CURRENT_BINARY_DIR}/sweep_cases.h ${headers}
  DEPENDS write_sweep.lua headers.lua ${header_paths}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
