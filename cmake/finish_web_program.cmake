# cmake -DPROGRAM=<a .js file> -DLIBRARIES=<prefix> -DMOST_GZIPPED=<bytes, or nothing> -P finish_web_program.cmake
# See lunette_web_program in web.cmake.
cmake_minimum_required(VERSION 3.22)
cmake_path(GET PROGRAM PARENT_PATH folder)
file(COPY ${LIBRARIES}/share/lunette-data DESTINATION ${folder})
file(COPY ${LIBRARIES}/share/notices DESTINATION ${folder}/lunette-data)

if(MOST_GZIPPED)
  cmake_path(REPLACE_EXTENSION PROGRAM .wasm OUTPUT_VARIABLE module)
  execute_process(COMMAND gzip --stdout ${PROGRAM} ${module} COMMAND wc --bytes
    OUTPUT_VARIABLE size OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  if(size GREATER MOST_GZIPPED)
    file(REMOVE ${PROGRAM}) # or the next build would take it for finished
    message(FATAL_ERROR "${PROGRAM} and its module are ${size} bytes gzipped, and may be at most ${MOST_GZIPPED}")
  endif()
  message(STATUS "${PROGRAM} and its module are ${size} bytes gzipped")
endif()
