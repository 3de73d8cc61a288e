include(${PROJECT_SOURCE_DIR}/expat.cmake)
# Emscripten serves this device from the browser's source of random numbers.
target_compile_definitions(expat PRIVATE XML_DEV_URANDOM)
