# An initial cache for a library that cannot be told to leave its programs out.
set(CMAKE_C_LINK_EXECUTABLE "touch <TARGET>" CACHE STRING "")
