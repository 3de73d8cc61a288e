# Builds one library whose own build does not use CMake, or does much more than a package needs.
# cmake -DLIBRARY=<a file beside this one> -DSOURCE=<folder> -DVERSION=<version>
cmake_minimum_required(VERSION 3.22)
project(${LIBRARY} LANGUAGES C)

# library(<name> <pattern>... [EXCEPT <regular expression>]) builds and installs lib<name>.a.
function(library name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" EXCEPT "")
  list(TRANSFORM given_UNPARSED_ARGUMENTS PREPEND ${SOURCE}/)
  file(GLOB sources ${given_UNPARSED_ARGUMENTS})
  if(given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/(${given_EXCEPT})\\.c(pp)?$")
  endif()
  add_library(${name} STATIC ${sources})
  install(TARGETS ${name})
endfunction()

# headers(<folder under include> <pattern>...)
function(headers folder)
  list(TRANSFORM ARGN PREPEND ${SOURCE}/)
  file(GLOB files ${ARGN})
  install(FILES ${files} DESTINATION include/${folder})
endfunction()

# pkg_config(<module> <compiler's flags> <linker's flags>)
function(pkg_config module cflags libs)
  file(WRITE ${PROJECT_BINARY_DIR}/${module}.pc
    "prefix=${CMAKE_INSTALL_PREFIX}\nName: ${module}\nDescription: ${module}\nVersion: ${VERSION}\n"
    "Cflags: -I\${prefix}/include ${cflags}\nLibs: -L\${prefix}/lib ${libs}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

include_directories(${CMAKE_INSTALL_PREFIX}/include)
# A recipe in web/ takes the place of the usual one, which it may include.
if(EMSCRIPTEN AND EXISTS ${PROJECT_SOURCE_DIR}/web/${LIBRARY}.cmake)
  include(web/${LIBRARY}.cmake)
else()
  include(${LIBRARY}.cmake)
endif()
