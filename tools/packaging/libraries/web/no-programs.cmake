# An initial cache for a library that cannot be told to leave its programs out. It installs some without their suffix.
set(CMAKE_C_LINK_EXECUTABLE "touch <TARGET> && basename <TARGET> .js | xargs touch" CACHE STRING "")
