include(${PROJECT_SOURCE_DIR}/icu.cmake)
foreach(target icuuc icui18n)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()

# ICU looks for a file before it looks in the data that is built in. It opens each through a function of
# core/locale/icu_files_web.c, which fetches those that the site has.
target_compile_definitions(icuuc PRIVATE U_HAVE_MMAP=0 ICU_DATA_DIR="icu")
set_source_files_properties(${SOURCE}/source/common/umapfile.cpp PROPERTIES
  COMPILE_DEFINITIONS fopen=lun_open_icu_file SKIP_PRECOMPILE_HEADERS ON)
