# What both toolchains share: pkg-config sees only the static libraries in CMAKE_PREFIX_PATH.
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_PREFIX_PATH}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static CACHE STRING "")
