# The `lunette` command, with its scripts, the files that `lunette new` writes, and the demos built in.

set(command ${PROJECT_SOURCE_DIR}/tools/command)
lunette_name_files(command_files ${command} *)
list(FILTER command_files INCLUDE REGEX "^(scripts|starter)/")
lunette_name_files(types ${PROJECT_SOURCE_DIR}/assets/editor *)
list(TRANSFORM types PREPEND types/)
# Its own annotations are the types of lunette.testing.
set(testing_types ${testing_scripts})
list(FILTER testing_types EXCLUDE REGEX "^(spec_runner|testing/assertions)\\.")
list(TRANSFORM testing_types PREPEND types/lunette/)
list(APPEND types ${testing_types})
lunette_embed(${PROJECT_BINARY_DIR}/command_files.c command_files ${command_files} ${types})
add_executable(lunette_command ${command}/main.c ${PROJECT_BINARY_DIR}/command_files.c)
# It is installed on a system and opens strangers' files, so it must get that system's fixes to the decoders.
set_target_properties(lunette_command PROPERTIES LUNETTE_FOLLOWS_SYSTEM ON)

foreach(demo camp peddler controls languages drawing)
  lunette_name_files(demo_files ${PROJECT_SOURCE_DIR}/demos/${demo} *)
  lunette_embed(${PROJECT_BINARY_DIR}/demo_${demo}.c demo_${demo} ${demo_files})
  target_sources(lunette_command PRIVATE ${PROJECT_BINARY_DIR}/demo_${demo}.c)
endforeach()

set_target_properties(lunette_command PROPERTIES OUTPUT_NAME lunette)
# A portable package has the demos at its top, and knows nothing of where it was built.
target_compile_definitions(lunette_command PRIVATE
  DEMO_FOLDER="$<$<NOT:$<BOOL:${LUNETTE_PORTABLE}>>:${PROJECT_SOURCE_DIR}/>demos")
target_link_libraries(lunette_command PRIVATE lunette_command_window lunette_testing)
if(WIN32)
  # Its import library, which nothing uses, would be called as the DLL's is.
  set_target_properties(lunette_command PROPERTIES ARCHIVE_OUTPUT_NAME lunette_command)
  target_sources(lunette_command PRIVATE ${command}/lunette.rc)
  set_source_files_properties(${command}/lunette.rc PROPERTIES OBJECT_DEPENDS ${command}/lunette.manifest)
endif()
if(LUNETTE_SANITIZE)
  target_sources(lunette_command PRIVATE spec/support/keep_libraries.c)
endif()
