include(${PROJECT_SOURCE_DIR}/harfbuzz.cmake)
target_compile_definitions(harfbuzz PRIVATE HB_NO_MT)
target_compile_options(harfbuzz PRIVATE -Os)
