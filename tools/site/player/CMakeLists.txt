# The WebAssembly program that the playground and the gallery run. player.js and spec_worker.js are its two users.

lunette_embed(${CMAKE_CURRENT_BINARY_DIR}/player_files.c player_files run_specs.lua=${CMAKE_CURRENT_SOURCE_DIR}/run_specs.lua)
add_executable(lunette_player player.c room.c specs.c ${CMAKE_CURRENT_BINARY_DIR}/player_files.c)
set_target_properties(lunette_player PROPERTIES OUTPUT_NAME lunette LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
target_link_libraries(lunette_player PRIVATE lunette::web lunette::testing)
target_link_options(lunette_player PRIVATE
  --no-entry --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sEXPORTED_RUNTIME_METHODS=ccall,FS
  -sDYNAMIC_EXECUTION=0) # the pages' Content-Security-Policy forbids eval
lunette_add_busted(lunette_player)
lunette_web_program(lunette_player MOST_GZIPPED 4000000)
