# Runs during an install, and copies the sources that the manual links to, so that its links work in a package too.
# `checkout` is the source tree, `beside_manual` the installed folder that has docs/, and `left_out` a pattern of paths.

cmake_path(ABSOLUTE_PATH beside_manual BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
file(GLOB pages "${checkout}/docs/*.md")
foreach(page IN LISTS pages)
  file(READ "${page}" text)
  string(REGEX MATCHALL "\\(\\.\\./[A-Za-z0-9_./-]+" links "${text}")
  list(TRANSFORM links REPLACE "^\\(\\.\\./" "")
  list(FILTER links EXCLUDE REGEX "${left_out}")
  foreach(path IN LISTS links)
    cmake_path(GET path PARENT_PATH folder)
    file(INSTALL "${checkout}/${path}" DESTINATION "${beside_manual}/${folder}")
  endforeach()
endforeach()
